//! One block to a card or a keyword.

use super::fields::{FIELDS, LAYOUT_FIELDS, read_field, read_layout};
use super::file::{Block, BlockKind, MAX_BLOCK_BYTES, ScriptFile, first_word, without_comment};
use super::lexer::Tokens;
use super::parser::{parse_term, parse_tokens};
use crate::{checks, english, limits};
use hotcast_model::syntax::{
    Clause, Context, KeywordSource, Node, Operator, Position, Read, ReadError, Shape, Term,
};
use hotcast_model::{
    Ability, COPY, Card, Face, LOSE_FLIP, Layout, ROLL, Rules, SEARCH, Types, WIN_FLIP, closest,
};
use hotcast_text::{Diagnostic, Severity};

/// A card with what is wrong with it. Each error is also in the card's `todo`, so it can't be played.
#[derive(Clone, Debug)]
pub struct CompiledCard {
    pub card: Card,
    pub diagnostics: Vec<Diagnostic>,
}

impl CompiledCard {
    pub fn new(mut card: Card, diagnostics: Vec<Diagnostic>) -> CompiledCard {
        let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        card.todo.extend(errors.map(|error| format!("line {}: {}", error.line, error.message)));
        CompiledCard { card, diagnostics }
    }
}

pub(super) enum Line<'a> {
    Field { name: &'static str, value: &'a str, at: Position },
    Abilities(Read<Term>),
}

fn indent(line: &str) -> &str {
    &line[..line.len() - line.trim_start().len()]
}

fn field(line: &str) -> Option<(&'static str, &str)> {
    let (word, value) = first_word(line);
    let word = word.strip_suffix(':').unwrap_or(word);
    let word = if word == "colour" { "color" } else { word };
    let with_value = LAYOUT_FIELDS.into_iter().filter(|_| !without_comment(value).is_empty());
    FIELDS
        .into_iter()
        .chain(with_value)
        .find(|name| name.eq_ignore_ascii_case(word))
        .map(|name| (name, value))
}

/// The lines under a block's heading, each ability joined with the lines that continue it.
pub(super) fn body<'a>(source: &'a str, block: &Block) -> Vec<Line<'a>> {
    if source.len() > MAX_BLOCK_BYTES {
        let message = format!("a card or keyword is at most {} KB", MAX_BLOCK_BYTES >> 10);
        return vec![Line::Abilities(Err(ReadError { at: Position::default(), message }))];
    }
    // A definition has fields of its own, and may well have a parameter called `cost`.
    let field = |line| match block.kind {
        BlockKind::Card => field(line),
        BlockKind::Definition(kind) => {
            let (word, value) = first_word(line);
            let is_text = word != "says" || !value.is_empty();
            kind.settings()
                .iter()
                .chain(&["todo"])
                .find(|name| **name == word && is_text)
                .map(|name| (*name, value))
        }
    };
    let numbered = (block.line..).zip(source.lines()).skip(1);
    let mut rest = numbered.filter(|(_, line)| !without_comment(line).is_empty()).peekable();
    let mut lines = Vec::new();
    while let Some((number, first)) = rest.next() {
        if let Some((name, value)) = field(first) {
            let column = first[..first.trim_end().len() - value.len()].chars().count() as u32 + 1;
            lines.push(Line::Field { name, value, at: Position { line: number, column } });
            continue;
        }
        let mut tokens = Tokens::default();
        let mut lexed = tokens.push_line(number, first);
        let is_deeper = |line| indent(line).strip_prefix(indent(first)).is_some_and(|more| !more.is_empty());
        while let Some((number, line)) = rest.next_if(|(_, line)| {
            field(line).is_none() && (is_deeper(line) || (lexed.is_ok() && !tokens.open.is_empty()))
        }) {
            lexed = lexed.and_then(|()| tokens.push_line(number, line));
        }
        lines.push(Line::Abilities(lexed.and_then(|()| parse_tokens(&tokens)).map_err(|error| {
            let at = Position { line: number, column: indent(first).chars().count() as u32 + 1 };
            misspelt_field(first_word(first).0, at).filter(|_| block.kind == BlockKind::Card).unwrap_or(error)
        })));
    }
    lines
}

fn misspelt_field(word: &str, at: Position) -> Option<ReadError> {
    let meant = closest(word, FIELDS)?;
    Some(ReadError { at, message: format!("unknown word `{word}`; did you mean `{meant}`?") })
}

/// The abilities of one line: `flying, trample` is two.
pub(super) fn listed(term: &Term) -> &[Term] {
    match &term.shape {
        Shape::Infix(Operator::Comma, items) => items,
        _ => std::slice::from_ref(term),
    }
}

pub(super) fn read_ability(term: &Term, context: &Context) -> Read<Ability> {
    let ability =
        Ability::read(term, context).map_err(|error| better_error(term, context).unwrap_or(error))?;
    misspelt_action(&ability, context).map_or(Ok(ability), |message| Err(term.error(message)))
}

/// Any name can be announced, so `does` refuses only one that is nearly an action's.
fn misspelt_action(ability: &Ability, context: &Context) -> Option<String> {
    let (mut fault, kind) = (None, hotcast_model::syntax::DefinitionKind::Action);
    ability.any_node(|event: &hotcast_model::Happening| {
        if let hotcast_model::Happening::Does { action, .. } = event
            && !hotcast_model::face_actions::contains(action.as_str())
            && ![SEARCH, COPY, WIN_FLIP, LOSE_FLIP, ROLL].contains(&action.as_str())
            && context.keywords().defined(kind, action.as_str()).is_none()
        {
            let meant = closest(action.as_str(), context.keywords().names_of(kind));
            fault = meant.map(|meant| format!("unknown action `{action}`; did you mean `{meant}`?"));
        }
        fault.is_some()
    });
    fault
}

/// Recognises the usual ways of getting a whole line wrong.
fn better_error(term: &Term, context: &Context) -> Option<ReadError> {
    if term.as_word().and_then(Rules::from_word).is_some() {
        return Some(term.error(format!("`{term}` is not an ability; did you mean `static self: {term}`?")));
    }
    let Shape::Infix(_, _) = &term.shape else { return None };
    let items = term.items();
    let text = term.to_string();
    let first = text.split([' ', '(']).next()?;
    if Clause::LEADS.contains(&first) {
        return Some(term.error(format!("a `{first}` line needs a colon before what it does")));
    }
    let rest: Vec<String> = items[1..].iter().map(ToString::to_string).collect();
    let lower_case = first.to_lowercase();
    let guesses = [
        text.to_lowercase().replace(' ', "_"),
        format!("{lower_case}({})", rest.join(" ").trim_start_matches("from ")),
        text.replace(' ', ", "),
    ];
    let reads = |guess: &&String| {
        parse_term(guess)
            .is_ok_and(|term| listed(&term).iter().all(|item| Ability::read(item, context).is_ok()))
    };
    match guesses.iter().find(reads) {
        Some(meant) => Some(term.error(format!("`{text}` is not an ability; did you mean `{meant}`?"))),
        None => misspelt_field(first, term.at).or_else(|| Ability::read(items[0], context).err()),
    }
}

/// A face being read, with the fields that it has been given.
struct Draft<'a> {
    face: Face,
    given: Vec<(&'a str, &'a str)>,
    text: Vec<(Position, &'a str)>,
}

impl Draft<'_> {
    fn named(name: &str) -> Self {
        Draft { face: Face { name: name.to_owned(), ..Face::default() }, given: Vec::new(), text: Vec::new() }
    }

    /// What only the way that it was written can show.
    fn faults(&self, is_cast: bool) -> Vec<(Severity, String)> {
        let value = |field| self.given.iter().find(|(name, _)| *name == field).map(|(_, value)| *value);
        let mut found = Vec::new();
        if is_cast && value("cost").is_none() && !self.face.types.contains(Types::LAND) {
            let message = "it has no `cost`, so it can't be cast; write `cost none` if that is meant";
            found.push((Severity::Warning, message.to_owned()));
        }
        if value("size").is_some_and(|size| size.contains('*')) && !checks::defines_size(&self.face) {
            found.push((Severity::Error, "a `*` in its size needs a `defined_size` line".to_owned()));
        }
        found
    }
}

pub(super) fn card(file: &ScriptFile, block: &Block, keywords: &dyn KeywordSource) -> CompiledCard {
    let context = Context::new(keywords);
    let (mut layout, mut todo, mut faults) = (None, Vec::new(), Vec::new());
    let (mut front, mut back) = (Draft::named(&block.name), None);
    let error = |error: ReadError| (Severity::Error, error.at, error.message);
    for line in body(file.source(block), block) {
        if faults.len() >= limits::MAX_CARD_FAULTS {
            faults.push((
                Severity::Error,
                Position::default(),
                format!("stopped after {} faults", faults.len()),
            ));
            break;
        }
        let has_back = back.is_some();
        let Draft { face, given, text } = back.as_mut().unwrap_or(&mut front);
        match line {
            Line::Field { name: "todo", value, at } => {
                todo.push(hotcast_text::single_spaced(value));
                faults.push((Severity::Warning, at, format!("{} is not playable yet: {value}", block.name)));
            }
            Line::Field { name: "text", value, at } => text.push((at, value)),
            Line::Field { name: "face", at, .. } if has_back => {
                faults.push((Severity::Error, at, "a card has at most two faces".to_owned()));
            }
            Line::Field { name: "face", value, .. } => {
                let name = hotcast_text::single_spaced(without_comment(value)).replace("\\#", "#");
                back = Some(Draft::named(&name));
            }
            Line::Field { name: "layout", value, at } if layout.is_none() => {
                match read_layout(without_comment(value)) {
                    Ok(read) => layout = Some(read),
                    Err(message) => faults.push((Severity::Error, at, message)),
                }
            }
            Line::Field { name, at, .. }
                if name == "layout" || given.iter().any(|(earlier, _)| *earlier == name) =>
            {
                faults.push((Severity::Error, at, format!("`{name}` is given twice")));
            }
            Line::Field { name, value, at } => {
                given.push((name, without_comment(value)));
                let read = read_field(face, name, without_comment(value));
                faults.extend(read.err().map(|message| (Severity::Error, at, message)));
            }
            Line::Abilities(Err(fault)) => faults.push(error(fault)),
            Line::Abilities(Ok(term)) => {
                for item in listed(&term) {
                    match read_ability(item, &context) {
                        Ok(ability) => face.abilities.push(ability),
                        Err(fault) => faults.push(error(fault)),
                    }
                }
            }
        }
    }
    let layout = layout.unwrap_or_default();
    if let Some((first, _)) = block.name.split_once(Card::JOINT).filter(|_| back.is_some()) {
        front.face.name = first.to_owned();
    }
    for Draft { face, text, .. } in std::iter::once(&mut front).chain(&mut back) {
        for (at, unread) in english::read_into(face, text, keywords) {
            faults.push((Severity::Warning, at, format!("{} is not playable yet: {unread}", block.name)));
            todo.push(unread);
        }
    }
    let mut found = front.faults(true);
    found.extend(back.iter().flat_map(|back| back.faults(layout.has_two_costs())));
    let mut card = Card::new(layout, front.face, back.map(|back| back.face));
    card.todo = todo;
    // A card that is already known to be incomplete would only fail these for the same reason.
    if faults.is_empty() {
        found.splice(..0, checks::card_faults(&card));
        if layout != Layout::Normal && card.name() != block.name {
            found.push((Severity::Error, format!("its heading must be `card {}`", card.name())));
        }
        let about_card =
            |(severity, text)| (severity, Position::default(), format!("{}: {text}", block.name));
        faults.extend(found.into_iter().map(about_card));
    }
    let located = |(severity, at, message): (Severity, Position, String)| {
        file.diagnostic(block, severity, (at.line, at.column), message)
    };
    CompiledCard::new(card, faults.into_iter().map(located).collect())
}
