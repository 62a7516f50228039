//! What is at a position of a script, and what may be written there. The text needn't parse.

use crate::document::{Document, code_of, is_in_word};
use crate::words::{ABILITY, EFFECT, EVENT, MODIFICATION, REFERENCE, Word, built_in_words};
use hotcast_model::syntax::{DefinitionKind, KeywordSource};
use hotcast_script::{Block, BlockKind, FIELDS, LAYOUT_FIELDS};
use lsp_types::{Position, Range};

pub struct Cursor<'d> {
    pub block: Option<&'d Block>,
    /// The whole word there, which may be empty, and its part before the position.
    pub word: &'d str,
    pub typed: &'d str,
    pub range: Range,
    pub place: Place,
}

pub enum Place {
    /// A name, a comment, a quotation or a number.
    Text,
    /// The first word of a line that isn't indented.
    Heading,
    /// The first word of an ability, or of a line such as `cost`.
    LineStart,
    /// After such a line's first word.
    Field(&'static str),
    /// Among abilities: the category that is expected if that is known, and the word whose argument begins here.
    Term { wanted: Option<String>, argument_of: Option<Word> },
}

/// An ability, or what is in one pair of its brackets, as far as the position.
#[derive(Default)]
struct Level<'t> {
    /// The word before the bracket.
    callee: &'t str,
    argument: usize,
    /// The words of the argument or ability so far, and how many of them were before a colon.
    words: Vec<&'t str>,
    colon: Option<usize>,
    is_ability: bool,
}

/// The words that begin a line of this block without being an ability.
pub fn fields_of(block: &Block) -> Vec<&'static str> {
    match block.kind {
        BlockKind::Card => FIELDS.into_iter().chain(LAYOUT_FIELDS).collect(),
        BlockKind::Definition(kind) => kind.settings().to_vec(),
    }
}

pub fn field_of(line: &str, block: &Block) -> Option<&'static str> {
    let first = line.split_whitespace().next()?.trim_end_matches(':');
    fields_of(block).into_iter().find(|field| field.eq_ignore_ascii_case(first))
}

pub fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

impl<'d> Cursor<'d> {
    pub fn at(document: &'d Document, position: Position, keywords: &dyn KeywordSource) -> Cursor<'d> {
        let (line, byte) = (document.line(position.line), document.byte_in_line(position));
        let start = line[..byte].trim_end_matches(is_in_word).len();
        let end = line.len() - line[byte..].trim_start_matches(is_in_word).len();
        let (before, block) = (&line[..start], document.block_at(position.line));
        let place = match block {
            _ if before.is_empty() => Place::Heading,
            Some(block) if block.line - 1 < position.line && !code_of(before).1 => {
                match field_of(before, block) {
                    Some(field) => Place::Field(field),
                    None => {
                        place_in(&ability_before(document, block, position.line, before), block, keywords)
                    }
                }
            }
            _ => Place::Text,
        };
        let range = document.range(position.line, start..end);
        Cursor { block, word: &line[start..end], typed: &line[start..byte], range, place }
    }

    /// The category that is expected here, if that is known.
    pub fn wanted(&self) -> Option<&str> {
        match (&self.place, self.block.map(|block| block.kind)) {
            (Place::LineStart, Some(kind)) => Some(lines_of(kind)),
            (Place::Term { wanted, .. }, _) => wanted.as_deref(),
            _ => None,
        }
    }
}

/// What the lines of a block are.
fn lines_of(kind: BlockKind) -> &'static str {
    if kind == BlockKind::Definition(DefinitionKind::Action) { EFFECT } else { ABILITY }
}

/// The code of the ability that a line is part of, up to the end of `before`.
fn ability_before(document: &Document, block: &Block, line: u32, before: &str) -> String {
    let (mut ability, mut margin) = (String::new(), 0);
    let above = (block.line..line).map(|number| document.line(number));
    let above = above.filter(|line| !line.trim_start().is_empty() && !line.trim_start().starts_with('#'));
    for line in above.chain([before]) {
        let is_open = ability.matches(['(', '[']).count() > ability.matches([')', ']']).count();
        if ability.is_empty() || !(is_open || indent_of(line) > margin) {
            (ability, margin) = (String::new(), indent_of(line));
        }
        match field_of(line, block) {
            Some(_) => ability.clear(),
            None => ability.extend(code_of(line).0.into_iter().map(|(_, letter)| letter)),
        }
    }
    ability
}

fn place_in(ability: &str, block: &Block, keywords: &dyn KeywordSource) -> Place {
    if ability.trim().is_empty() {
        return Place::LineStart;
    }
    let (mut outer, mut level) = (Vec::new(), Level { is_ability: true, ..Level::default() });
    for piece in ability.split_inclusive(|letter| !is_in_word(letter)) {
        let word = piece.trim_end_matches(|letter| !is_in_word(letter));
        level.words.extend(Some(word).filter(|word| !word.is_empty()));
        match &piece[word.len()..] {
            "(" => outer.push(std::mem::replace(&mut level, Level { callee: word, ..Level::default() })),
            "[" => outer.push(std::mem::replace(&mut level, Level { is_ability: true, ..Level::default() })),
            ")" | "]" => level = outer.pop().unwrap_or(level),
            ":" => level.colon = Some(level.words.len()),
            "," if !level.is_ability => {
                level = Level { callee: level.callee, argument: level.argument + 1, ..Level::default() }
            }
            _ => {}
        }
    }
    outer.push(level);
    let (mut wanted, mut argument_of) = (Some(lines_of(block.kind).to_owned()), None);
    for (depth, level) in outer.iter().enumerate() {
        argument_of = None;
        if level.is_ability && (depth > 0 || wanted.as_deref() == Some(ABILITY)) {
            wanted = level.wanted_in_ability().map(str::to_owned);
        } else if !level.callee.is_empty() {
            let callee = meanings(level.callee, wanted.as_deref(), keywords).into_iter().next();
            wanted = callee.as_ref().and_then(|callee| level.wanted_by(callee));
            argument_of = callee.filter(|_| level.words.is_empty());
        }
    }
    Place::Term { wanted, argument_of }
}

impl Level<'_> {
    fn wanted_in_ability(&self) -> Option<&'static str> {
        let option = self.words.iter().rev().find(|word| ["from", "if", "only"].contains(*word));
        match (self.words.first().copied(), self.colon, option.copied()) {
            (Some("static"), Some(_), _) => Some(MODIFICATION),
            (_, Some(_), _) => Some(EFFECT),
            (.., Some("from")) => Some("zone"),
            (.., Some("if")) => Some("condition"),
            (.., Some(_)) => None,
            (Some("when" | "replace"), ..) => Some(EVENT),
            (Some("static"), ..) => Some(REFERENCE),
            _ => Some(ABILITY),
        }
    }

    fn wanted_by(&self, callee: &Word) -> Option<String> {
        let slot = match self.colon {
            Some(1) => callee.arguments.iter().find(|slot| slot.name == self.words[0]),
            _ => callee.arguments.iter().filter(|slot| slot.takes != "flag").nth(self.argument),
        };
        slot.map(|slot| slot.takes.clone())
    }
}

/// What a word can mean: only what fits the `wanted` category, if anything does.
pub fn meanings(name: &str, wanted: Option<&str>, keywords: &dyn KeywordSource) -> Vec<Word> {
    let defined =
        DefinitionKind::ALL.into_iter().filter_map(|kind| keywords.defined(kind, name)).map(Word::defined);
    let built_in = built_in_words().iter().filter(|word| word.name == name).cloned();
    let mut meanings: Vec<Word> = defined.chain(built_in).collect();
    if let Some(wanted) = wanted.filter(|wanted| meanings.iter().any(|word| word.fits(wanted))) {
        meanings.retain(|word| word.fits(wanted));
    }
    meanings
}
