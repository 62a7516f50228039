//! Finding the keyword that an unknown line was meant to be.

use super::context::Untranslated;
use super::forms::{FORMS, SPECIAL_FORMS};
use super::record::MAX_LINE_CHARS;
use super::{effects, notation};
use hotcast_model::{Keywords, closest};
use std::sync::LazyLock;

struct Form {
    written: String,
    /// What a line is compared with.
    skeleton: String,
}

impl AsRef<str> for Form {
    fn as_ref(&self) -> &str {
        &self.skeleton
    }
}

/// Every form as its author would write it on a card of this name.
fn all_forms(card_name: &str) -> Vec<Form> {
    let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
    let builtin =
        Keywords::all().words().map(|word| word.split('_').map(capitalised).collect::<Vec<_>>().join(" "));
    let forms = FORMS.iter().map(|(form, _)| *form).chain(SPECIAL_FORMS);
    let named = forms.flat_map(|form| {
        ["this card", "this creature", card_name].map(|name| {
            let form = form.replace('~', name);
            if form.starts_with("this") { capitalised(&form) } else { form }
        })
    });
    builtin
        .chain(named)
        .chain(effects::forms())
        .map(|written| Form { skeleton: skeleton(&written), written })
        .collect()
}

/// The words of a line or a form, without its blanks, numbers and costs.
fn skeleton(line: &str) -> String {
    let words = line.split([' ', ':', ',']).map(|word| word.trim_end_matches('.'));
    let is_cost = |word: &str| word.eq_ignore_ascii_case("tap") || notation::activation_cost(word).is_ok();
    words
        .filter(|word| !word.is_empty() && !word.starts_with('<') && !is_cost(word))
        .collect::<Vec<_>>()
        .join(" ")
}

/// The form nearest to the whole line, or failing that to its first words.
fn nearest<'a>(line: &str, forms: &'a [Form]) -> Option<&'a Form> {
    let whole = skeleton(line);
    let beginning = |words| whole.split(' ').take(words).collect::<Vec<_>>().join(" ");
    let takes_more = || forms.iter().filter(|form| form.written.ends_with('>'));
    closest(&whole, forms)
        .or_else(|| [2, 1].into_iter().find_map(|words| closest(&beginning(words), takes_more())))
}

/// What is said of a fault on the card of this name.
pub fn message(fault: &Untranslated, card_name: &str) -> String {
    let Untranslated::UnknownKeyword(line) = fault else { return fault.to_string() };
    let hint = nearest(line, &all_forms(card_name)).map(|form| format!("; did you mean `{}`?", form.written));
    format!("{fault}{}", hint.unwrap_or_default())
}

/// Whether a line is a keyword or nearly one, and so not the name of a card.
pub fn resembles_keyword(line: &str) -> bool {
    static ANY_CARD: LazyLock<Vec<Form>> = LazyLock::new(|| all_forms("CARDNAME"));
    line.len() <= MAX_LINE_CHARS && (line.contains(':') || nearest(line, &ANY_CARD).is_some())
}
