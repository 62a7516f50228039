//! Quoted abilities that stand inside others, or that call a token by its name.

use super::words::{SELF, Word};
use std::borrow::Cow;

pub fn untangle(mut words: Vec<Word<'_>>) -> Vec<Word<'_>> {
    if words.iter().any(|word| word.text == "\"") {
        rename_token(&mut words);
        open_inner_quotes(&mut words);
    }
    words
}

/// In "create Beau, a legendary ... token with ...", the quoted "Beau" is that token.
fn rename_token(words: &mut Vec<Word>) {
    let is_apposition = |it: &[Word]| it[0].text == "," && it[2].text == "legendary";
    let Some(end) = words.windows(3).position(is_apposition) else { return };
    let Some(verb) = words[..end].iter().rposition(|word| word.text == "create") else { return };
    let name: Vec<&str> = words[verb + 1..end].iter().map(|word| word.written).collect();
    let (mut index, mut is_quoted) = (end, false);
    while !name.is_empty() && index + name.len() <= words.len() {
        is_quoted ^= words[index].text == "\"";
        if is_quoted && words[index..].iter().zip(&name).all(|(word, part)| word.written == *part) {
            words.drain(index + 1..index + name.len());
            (words[index].text, words[index].is_name) = (Cow::Borrowed(SELF), false);
        }
        index += 1;
    }
}

/// Makes double quotation marks of single ones, unless the card's name stands between them.
fn open_inner_quotes(words: &mut Vec<Word>) {
    let opens =
        |it: &[Word]| it[1].written.starts_with('\'') && it[1].offset > it[0].offset + it[0].written.len();
    let closes = |it: &[Word]| it[0].written == "'" && it[1].text == "\"";
    let Some(open) = words.windows(2).position(opens).map(|before| before + 1) else { return };
    let Some(close) = words[open + 1..].windows(2).position(closes).map(|length| open + 1 + length) else {
        return;
    };
    if words[open..close].iter().any(|word| word.is_name) {
        return;
    }
    let mark = |word: &mut Word| word.text = Cow::Borrowed("\"");
    mark(&mut words[close]);
    let written = &words[open].written[1..];
    if !written.is_empty() {
        let first = Word {
            text: Cow::Owned(written.to_lowercase()),
            written,
            offset: words[open].offset + 1,
            is_name: false,
        };
        words.insert(open + 1, first);
    }
    mark(&mut words[open]);
}
