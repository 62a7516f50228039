//! The labels before a dash that mean nothing in the rules: ability words and flavor words (rule 207.2).

use super::parser::{Parser, require};
use super::{Unread, words};
use hotcast_model::syntax::{DefinitionKind, KeywordSource};

/// The labels that are keywords, which the grammar reads for what they mean or not at all.
const KEYWORDS: [&str; 9] =
    ["boast", "companion", "exhaust", "forecast", "power-up", "prize", "solved", "to solve", "visit"];
const LONGEST_FLAVOR: usize = 11;
/// An ability word has only its first word in capitals, as a sentence does, so it must be short.
const LONGEST_ABILITY_WORD: usize = 4;

impl Parser<'_> {
    /// Passes over a label, whether or not a script declares it.
    pub fn label(&mut self) {
        if self.attempt(|p| p.ability_word().filter(|it| !it.is_set("while"))).is_none()
            && let Some(length) = self.label_length()
        {
            self.skip(length + 1);
        }
    }

    fn label_length(&mut self) -> Option<usize> {
        let dash = self.rest().iter().take(LONGEST_FLAVOR + 1).position(|word| word.text == "—")?;
        require(dash > 0 && !self.sees(Self::ability_word))?;
        let (label, after) = self.rest().split_at(dash);
        let is_spaced =
            after.get(1).is_some_and(|next| next.offset > after[0].offset + "—".len() && next.text != "•");
        let is_capital =
            |word: &words::Word| word.written.starts_with(|c: char| c.is_uppercase() || c.is_ascii_digit());
        let last = label.iter().rfind(|word| word.written.starts_with(char::is_alphanumeric))?;
        let is_short = dash <= LONGEST_ABILITY_WORD && !label.iter().any(|word| word.text.starts_with("cho"));
        let is_chapter =
            label[0].written.chars().all(|c| "IVX".contains(c)) && (dash == 1 || label[1].text == ",");
        let is_text = label.iter().any(|word| word.text.starts_with(['{', '•', ':', '"', '|']));
        let name = label.iter().map(|word| &*word.text).collect::<Vec<_>>().join(" ");
        let is_keyword = self.previous_word() != "•" && KEYWORDS.contains(&&*name);
        let is_number = dash == 1 && label[0].written.bytes().all(|byte| byte.is_ascii_digit());
        let is_title = is_capital(&label[0]) && (is_capital(last) || is_short);
        (is_spaced && is_title && !(is_chapter || is_text || is_keyword || is_number)).then_some(dash)
    }
}

/// The lines whose label is a keyword that nothing defines. Only its reminder text tells it from an ability word,
/// by naming it or by limiting the ability.
pub fn unknown_keywords(text: &str, keywords: &dyn KeywordSource) -> Vec<Unread> {
    let unknown = |written: &str| {
        let (label, rest) = written.split_once(" — ")?;
        let (label, reminder) = (label.to_lowercase(), rest.rsplit_once('(')?.1.to_lowercase());
        require(label.starts_with(char::is_alphabetic) && label.len() > 4 && !KEYWORDS.contains(&&*label))?;
        let names_it = [" abilit", " cost"].iter().any(|noun| reminder.contains(&format!("{label}{noun}")));
        require(
            names_it
                || (reminder.starts_with("activate")
                    && rest.split_once(':').is_some_and(|(cost, _)| !cost.contains('('))),
        )?;
        let name = label.replace([' ', '-'], "_");
        require(keywords.defined(DefinitionKind::AbilityWord, &name).is_none())?;
        Some(Unread { line: words::lines(written).pop()?, stage: super::Stage::English, offset: 0 })
    };
    text.split(['\n', '\r']).filter_map(unknown).collect()
}
