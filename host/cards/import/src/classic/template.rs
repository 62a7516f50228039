//! Matching a line to the form of a keyword, such as `Cycling:<cost>`.
//!
//! Letter case, a final full stop and the spaces around punctuation make no difference. In a form,
//! `~` is the card itself, `:` may also be written as a space, and `<kind>` is a blank to fill in.

use super::context::after;

/// The blanks of a form, as kind and text.
pub type Blanks<'a> = Vec<(&'static str, &'a str)>;

const SELF_NAMES: [&str; 8] = [
    "this card",
    "this creature",
    "this permanent",
    "this land",
    "this artifact",
    "this enchantment",
    "this spell",
    "CARDNAME",
];

pub fn fit<'a>(form: &'static str, line: &'a str, card_name: &str) -> Option<Blanks<'a>> {
    let Some(first) = form.chars().next() else { return matches!(line, "" | ".").then(Vec::new) };
    let rest = &form[first.len_utf8()..];
    let then = |line: &'a str| fit(rest, line, card_name);
    match first {
        '~' => SELF_NAMES.iter().chain([&card_name]).find_map(|name| then(after(name, line)?)),
        ':' | ',' => {
            let punctuated = line.trim_start().strip_prefix(first);
            let line = punctuated.or(line.strip_prefix(' ').filter(|_| first == ':'))?;
            fit(rest.trim_start(), line.trim_start(), card_name)
        }
        '<' => {
            let (kind, rest) = rest.split_once('>')?;
            // A blank stops short of a colon, which keeps the search small and the fields apart.
            let limit = line.find(':').unwrap_or(line.len());
            (1..=limit).filter(|end| line.is_char_boundary(*end)).find_map(|end| {
                let mut blanks = fit(rest, &line[end..], card_name)?;
                blanks.insert(0, (kind, line[..end].trim()));
                Some(blanks)
            })
        }
        _ => {
            let (literal, rest) = form.split_at(form.find(['~', ':', ',', '<']).unwrap_or(form.len()));
            fit(rest, after(literal, line)?, card_name)
        }
    }
}
