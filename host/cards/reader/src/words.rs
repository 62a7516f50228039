//! Rules text as lines of words.

use hotcast_model::{Face, Symbol, Types, subtypes};
use std::borrow::Cow;

/// The word for the object that has the text.
pub const SELF: &str = "~";

/// A word, number, symbol or mark of punctuation.
#[derive(Clone, Debug)]
pub struct Word<'a> {
    /// In lower case and today's wording.
    pub text: Cow<'a, str>,
    pub written: &'a str,
    /// Where it starts in its line, in bytes.
    pub offset: usize,
    /// It is the card's own name, as opposed to "this creature".
    pub is_name: bool,
}

/// The lines of `text` without reminder text, with plain punctuation, and with each list of modes
/// joined to the line that introduces it.
pub fn lines(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for written in text.split(['\n', '\r']) {
        let line = plain(written);
        match lines.last_mut() {
            _ if line.is_empty() => {}
            Some(head) if crate::modes::is_item_of(head, &line) => crate::modes::add_item(head, &line),
            _ => lines.push(line),
        }
    }
    lines
}

fn plain(written: &str) -> String {
    let mut line = String::with_capacity(written.len());
    let mut rest = written;
    while let Some(c) = rest.chars().next() {
        rest = &rest[c.len_utf8()..];
        match c {
            '(' if let Some(after) = after_reminder(rest) => {
                line.truncate(line.trim_end().len());
                rest = after;
            }
            '’' | '‘' => line.push('\''),
            '“' | '”' => line.push('"'),
            '−' => line.push('-'),
            '–' if rest.starts_with(|c: char| c.is_ascii_digit()) => line.push('-'),
            '–' => line.push('—'),
            '-' if rest.starts_with('-') => {
                rest = rest.trim_start_matches('-');
                line.push('—');
            }
            '-' if line.ends_with(' ') && (rest.is_empty() || rest.starts_with(' ')) => line.push('—'),
            '*' if line.is_empty() && rest.starts_with(' ') => line.push('•'),
            c if c.is_whitespace() && (line.is_empty() || line.ends_with(' ')) => {}
            c if c.is_whitespace() => line.push(' '),
            c => line.push(c),
        }
    }
    line.truncate(line.trim_end().len());
    line
}

/// What follows the bracket that closes one just opened. Reminder text is short, so the search is too.
fn after_reminder(text: &str) -> Option<&str> {
    let mut depth = 1;
    let (end, _) = text.char_indices().take(1000).find(|(_, c)| {
        depth += i32::from(*c == '(') - i32::from(*c == ')');
        depth == 0
    })?;
    Some(&text[end + 1..])
}

/// What the card may call itself, longest first: a legend goes by its short name too (rule 201.5c).
pub fn own_names(face: &Face) -> Vec<&str> {
    let name = face.name.as_str();
    let mut names = vec![name, "CARDNAME"];
    if face.types.contains(Types::LEGENDARY) {
        let title = [", ", " the ", " of "].into_iter().filter_map(|mark| Some(name.split_once(mark)?.0));
        let first_word = name.split([' ', ',']).next().filter(|word| word.len() > 2 && *word != "The");
        names.extend(title.chain(first_word));
    }
    names.retain(|name| !name.is_empty());
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    names
}

/// Whether a short name such as "Falcon" is the subtype here. It is the name only as a subject or after a preposition.
fn is_subtype(before: &str, name: &str, after: &str) -> bool {
    let symbol = Symbol::of(name);
    if subtypes::known_name(symbol).is_none() || subtypes::card_types_of(symbol) == Types::PLANESWALKER {
        return false;
    }
    let (last, next) =
        (before.split_whitespace().last().unwrap_or("."), after.split(' ').nth(1).unwrap_or(""));
    let leads =
        ["when", "whenever", "as", "if", "on", "to", "from", "sacrifice", "untap", "transform", "return"];
    let is_list = last.ends_with(',') && (after.starts_with(',') || matches!(next, "and" | "or" | "and/or"));
    let is_led = last.ends_with(['.', ',', ':', '—']) || leads.contains(&&*last.to_lowercase());
    let heads = ["creature", "card", "spell", "token", "permanent", "you", "offering"];
    let is_adjective = after.starts_with(' ')
        && (heads.iter().any(|head| next.starts_with(head)) || next.starts_with(char::is_uppercase));
    !is_led || is_list || is_adjective
}

/// Splits a line. `'s`, each mana symbol and each size such as `+1/+1` is one word.
pub fn split<'a>(line: &'a str, names: &[&str]) -> Vec<Word<'a>> {
    let mut words = Vec::new();
    let mut offset = 0;
    while offset < line.len() && words.len() <= super::MAX_WORDS {
        let rest = &line[offset..];
        if rest.starts_with(' ') {
            offset += 1;
            continue;
        }
        let is_short = |name: &str| names.iter().any(|whole| *whole != name && whole.starts_with(name));
        let name = names.iter().find(|name| {
            rest.strip_prefix(**name).is_some_and(|after| {
                let is_whole = !after.starts_with(|c| c != '\'' && is_letter(c));
                is_whole && !(is_short(name) && is_subtype(&line[..offset], name, after))
            })
        });
        let written = &rest[..name.map_or_else(|| word_length(rest), |name| name.len())];
        let text = match written {
            _ if name.is_some() => Cow::Borrowed(SELF),
            "'" => Cow::Borrowed("'s"),
            _ if written.chars().any(char::is_uppercase) => Cow::Owned(written.to_lowercase()),
            _ => Cow::Borrowed(written),
        };
        words.push(Word { text, written, offset, is_name: name.is_some() });
        offset += written.len();
    }
    words
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '+' | '-' | '/' | '\'' | '*')
}

fn word_length(text: &str) -> usize {
    let run = text.find(|c| !is_letter(c)).unwrap_or(text.len());
    if run == 0 {
        let symbol = text.starts_with('{').then(|| text.bytes().take(12).position(|byte| byte == b'}'));
        return symbol.flatten().map_or_else(|| text.chars().next().map_or(1, char::len_utf8), |end| end + 1);
    }
    let word = &text[..run];
    let stem = word.strip_suffix("'s").or(word.strip_suffix('\'')).filter(|stem| !stem.is_empty());
    stem.map_or(run, str::len)
}
