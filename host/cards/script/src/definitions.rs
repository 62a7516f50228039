//! One block to a keyword, an action, a token, a designation or an ability word.

use super::compile::{Line, body, listed};
use super::file::{Block, ScriptFile};
use super::lexer::Tokens;
use super::parser::parse_tokens;
use super::reserved::is_reserved;
use hotcast_model::syntax::{
    Argument, DefinitionKind, KeywordDefinition, Piece, Placeholder, Position, Read, ReadError, Shape, Takes,
    Term, pieces,
};
use hotcast_model::{Holder, Tenure, did_you_mean};
use hotcast_text::{Diagnostic, Severity};

/// The most words in a wording.
pub const MAX_WORDING_WORDS: usize = 20;

const FLAGS: [&str; 2] = ["unique", "one_each"];

pub(super) fn definition(
    file: &ScriptFile,
    block: &Block,
    kind: DefinitionKind,
) -> Result<Option<KeywordDefinition>, Diagnostic> {
    read(file.source(block), block, kind).map_err(|error| {
        file.diagnostic(block, Severity::Error, (error.at.line, error.at.column), error.message)
    })
}

fn read(source: &str, block: &Block, kind: DefinitionKind) -> Read<Option<KeywordDefinition>> {
    let mut tokens = Tokens::default();
    tokens.push_line(block.line, source.lines().next().unwrap_or(""))?;
    tokens.list.remove(0);
    let (heading, word) = (parse_tokens(&tokens)?, kind.word());
    let takes_arguments = matches!(kind, DefinitionKind::Keyword | DefinitionKind::Action);
    let (name, arguments) = match &heading.shape {
        Shape::Word(name, arguments) if takes_arguments || arguments.is_empty() => (name.clone(), arguments),
        _ if takes_arguments => {
            return Err(heading.error(format!("expected `{word} name` or `{word} name(parameter, ...)`")));
        }
        _ => return Err(heading.error(format!("expected `{word} name`, with `_` for a space in the name"))),
    };
    if is_reserved(kind, &name) {
        return Err(heading.error(format!("`{name}` is already a word of the script language")));
    }
    if kind == DefinitionKind::Token && !name.starts_with(char::is_uppercase) {
        return Err(heading.error("a token's name begins with a capital letter"));
    }
    let parameters = parameters(arguments)?;
    let mut definition = KeywordDefinition { kind, name, parameters, settings: Vec::new(), body: Vec::new() };
    let mut todo = None;
    for line in body(source, block) {
        match line {
            Line::Field { name: "todo", at, .. } => todo = Some(at),
            Line::Abilities(term) => definition.body.extend_from_slice(listed(&term?)),
            Line::Field { name, value, at } => {
                let value = setting(&definition, name, value, at)?;
                definition.settings.push((name, value));
            }
        }
    }
    match todo {
        Some(_) if definition.body.is_empty() && !definition.is_set("costs") => return Ok(None),
        Some(at) => {
            let message = format!("delete this `todo` once `{}` is written in full", definition.name);
            return Err(ReadError { at, message });
        }
        None => {}
    }
    let lacks = match (kind, definition.body.first()) {
        (DefinitionKind::AbilityWord, Some(line)) => {
            return Err(line.error("an ability word has only `says` and `while` lines"));
        }
        (DefinitionKind::Keyword, None) => "abilities",
        (DefinitionKind::Action, None) if !definition.is_set("costs") => "effects",
        (DefinitionKind::Token, None) => "description",
        _ => return Ok(Some(definition)),
    };
    Err(heading.error(format!("the {word} `{}` has no {lacks} under it", definition.name)))
}

/// `n`, or `who: subject`.
fn parameters(arguments: &[Argument]) -> Read<Vec<Placeholder>> {
    let mut parameters: Vec<Placeholder> = Vec::new();
    for Argument { name, value } in arguments {
        let kind = Takes::NAMED.iter().find(|(_, word)| value.as_word() == Some(word));
        let declared = name.as_ref().map(|_| {
            kind.map(|(takes, _)| *takes).ok_or_else(|| {
                let kinds = Takes::NAMED.map(|(_, word)| word).join("`, `");
                value.error(format!("`{value}` is no kind of parameter; the kinds are `{kinds}`"))
            })
        });
        let name =
            name.as_deref().or(value.as_word()).filter(|name| parameters.iter().all(|it| it.name != *name));
        let name = name.ok_or_else(|| value.error("each parameter is a different single word"))?.to_owned();
        parameters.push(Placeholder { name, declared: declared.transpose()? });
        if parameters.iter().filter(|it| it.declared == Some(Takes::Subject)).count() > 1 {
            return Err(value.error("an action has only one subject"));
        }
    }
    Ok(parameters)
}

fn setting(definition: &KeywordDefinition, name: &str, value: &str, at: Position) -> Read<Option<Term>> {
    let error = |message| Err(ReadError { at, message });
    if name != "says" && definition.is_set(name) {
        return error(format!("`{name}` is given twice"));
    }
    let mut tokens = Tokens::default();
    tokens.push_line(at.line, &format!("{}{value}", " ".repeat(at.column as usize - 1)))?;
    match (FLAGS.contains(&name), tokens.list.is_empty()) {
        (true, true) => return Ok(None),
        (true, false) => return error(format!("`{name}` stands alone on its line")),
        (false, true) => return error(format!("`{name}` needs a value")),
        (false, false) => {}
    }
    let term = parse_tokens(&tokens)?;
    match (name, &term.shape) {
        ("says" | "is" | "has", Shape::Text(text)) => {
            wording_fault(definition, text).map_or(Ok(()), |fault| Err(term.error(fault)))?
        }
        ("says" | "is" | "has", _) => return error(format!("`{name}` takes its English in double quotes")),
        ("on", _) => drop(Holder::read(Some(&term))?),
        ("lasts", _) => drop(Tenure::read(Some(&term))?),
        _ => {}
    }
    Ok(Some(term))
}

/// Why rules text couldn't be read by this wording, if it couldn't.
fn wording_fault(definition: &KeywordDefinition, wording: &str) -> Option<String> {
    let slots: Vec<&str> = pieces(wording)
        .filter_map(|piece| if let Piece::Slot(name) = piece { Some(name) } else { None })
        .collect();
    let names = || definition.parameters.iter().map(|it| it.name.as_str());
    if let Some(unknown) = slots.iter().find(|slot| names().all(|name| name != **slot)) {
        return Some(format!(
            "`{}` has no parameter `{unknown}`{}",
            definition.name,
            did_you_mean(unknown, names())
        ));
    }
    for parameter in &definition.parameters {
        let (name, uses) = (&parameter.name, slots.iter().filter(|slot| **slot == parameter.name).count());
        if uses > 1 || (uses == 0 && !matches!(parameter.takes(), Takes::Amount | Takes::Below)) {
            return Some(format!("the wording must have `{{{name}}}` once"));
        }
        if parameter.takes() == Takes::Subject && slots[0] != name {
            return Some(format!("the wording must begin with its subject, `{{{name}}}`"));
        }
    }
    let subject = definition.parameters.iter().any(|it| it.takes() == Takes::Subject);
    let verb = pieces(wording).nth(usize::from(subject));
    if !matches!(verb, Some(Piece::Words(words)) if !words.trim().is_empty()) {
        return Some("a wording begins with a word of its own, or with its subject and then one".to_owned());
    }
    (wording.split_whitespace().count() > MAX_WORDING_WORDS)
        .then(|| format!("a wording has at most {MAX_WORDING_WORDS} words"))
}
