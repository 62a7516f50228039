//! Finding a card's name among the set codes, numbers and tags that sites put around it.

use crate::board::Board;
use crate::names::CardNames;
use hotcast_text::single_spaced;

/// Longer than any name with its tags.
const MAX_DECORATED_BYTES: usize = 1000;

/// The card's name, and whether it is a known one. Decorations come off one at a time, and only
/// until a known name is left, so a name that looks decorated stays whole.
pub fn resolve(text: &str, names: &dyn CardNames) -> (String, bool) {
    let mut text = text.trim();
    while text.len() <= MAX_DECORATED_BYTES {
        if let Some(name) = names.find(text) {
            return (name, true);
        }
        match undecorated(text).map(str::trim).filter(|rest| !rest.is_empty()) {
            Some(rest) => text = rest,
            None => break,
        }
    }
    let commented = text.split_once("//").filter(|(_, after)| !may_be_name(after));
    let commented = commented.or(text.split_once(['#', ';']));
    match commented.map(|(before, _)| resolve(before, names)) {
        Some((name, true)) => (name, true),
        _ if text.contains("//") => (single_spaced(text), false),
        _ => (single_spaced(&text.replace('/', " // ")), false),
    }
}

/// Half of a split card may be the name of another card, so what follows `//` is a comment only if
/// it isn't written as a name is.
fn may_be_name(text: &str) -> bool {
    const LONGEST_SMALL_WORD: usize = 4;
    let text = text.trim_start_matches(['/', ' ']);
    let is_prose = |word: &str| word.starts_with(char::is_lowercase) && word.len() > LONGEST_SMALL_WORD;
    text.starts_with(char::is_uppercase) && !text.split_whitespace().any(is_prose)
}

fn undecorated(text: &str) -> Option<&str> {
    let enclosed = |open, close| text.strip_suffix(close)?.rsplit_once(open).map(|(before, _)| before);
    let tagged = text.split_once(" #").or(text.split_once("\t#")).or(text.split_once('|'));
    (text.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]")))
        .or(text.strip_prefix('[').and_then(|rest| rest.split_once(']')).map(|(_, after)| after))
        .or(tagged.map(|(before, _)| before))
        .or_else(|| enclosed('[', ']').or(enclosed('^', '^')).or(enclosed('*', '*')).or(enclosed('<', '>')))
        .or_else(|| without_printing(text))
        .or(text.strip_suffix(['+', ',', ';']))
        .or(text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')))
}

/// Takes off `(M10)`, `(m10) 146` or `[M10] 146`.
fn without_printing(text: &str) -> Option<&str> {
    let (before, rest) = text.rsplit_once(['(', '['])?;
    let (code, number) = rest.split_once([')', ']'])?;
    let is_code = code.len() <= 8 && code.chars().all(|c| c.is_ascii_alphanumeric() || "_-:".contains(c));
    let in_one_case = !code.contains(char::is_lowercase) || !code.contains(char::is_uppercase);
    let number = number.trim();
    let fits = match number {
        "" => in_one_case,
        _ => number.contains(|c: char| c.is_ascii_digit()) && !number.contains(' '),
    };
    (is_code && fits).then_some(before)
}

/// The board that Archidekt's first category puts a card in: `[Sideboard]`, `[Ideas{noDeck}]`. TappedOut
/// and Deckstats mark a commander in their own ways.
pub fn tagged_board(text: &str) -> Option<Board> {
    if text
        .split_whitespace()
        .any(|word| ["*CMDR*", "#!Commander"].iter().any(|tag| tag.eq_ignore_ascii_case(word)))
    {
        return Some(Board::Commander);
    }
    let category = text.rsplit_once(" [")?.1.split([',', ']']).next()?;
    match Board::named(category.split('{').next()?) {
        Some(board @ (Board::Side | Board::Commander)) => Some(board),
        // A category called Tokens holds the cards that make them.
        _ => (category.contains("{noDeck}") || category.eq_ignore_ascii_case("maybeboard"))
            .then_some(Board::Outside),
    }
}
