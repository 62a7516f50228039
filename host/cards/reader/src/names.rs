//! The names of cards and tokens.

use super::parser::{Parser, require};
use hotcast_model::{Filter, Name};

impl Parser<'_> {
    /// What follows "named": one name, or several that are alternatives.
    pub fn names(&mut self, is_plural: bool) -> Option<Filter> {
        let named = |p: &mut Self| p.proper_name().map(|name| Filter::Named { name: Name::new(&name) });
        // "Artifacts named A and B" may mean one of each.
        let is_each = (is_plural || self.word_back(2) == "equipment") && !self.has_just_said("control", 4);
        let all = self.attempt(|p| p.list("and", named).filter(|all| is_each && all.len() > 1));
        all.or_else(|| self.list("or", named)).map(Filter::either)
    }

    /// The card's own name, or capitalised words with the small words between them.
    pub fn proper_name(&mut self) -> Option<String> {
        let mut length = self.capitalised(0);
        require(length > 0)?;
        let title = if self.ahead(length) == "," { self.capitalised(length + 1) } else { 0 };
        if title > 0 && self.rest()[0].written != self.face.name {
            // After a comma in a cost stands the next verb.
            require(!self.rest_of_sentence().any(|word| word == ":"))?;
            let after = length + 1 + title;
            let is_list = self.ahead(after) == ","
                && matches!(self.ahead(after + 1), "and" | "or")
                && self.capitalised(after + 2) > 0;
            let is_in_list = self.previous_word() == "," || self.ahead(length + 1) == "and";
            if !is_list && !is_in_list {
                length = after;
            }
        }
        let words: Vec<_> = self.rest()[..length].iter().map(|word| word.written).collect();
        // "This creature" is no name.
        require(self.word() != "~" || self.rest()[0].is_name)?;
        let name = words.join(" ").replace(" '", "'").replace(" ,", ",");
        self.skip(length);
        Some(if name == "CARDNAME" { self.face.name.clone() } else { name })
    }

    /// How many words from the place `from` on can be a name.
    fn capitalised(&self, from: usize) -> usize {
        let words = self.rest();
        let is_capital =
            |index: usize| words.get(index).is_some_and(|word| word.written.starts_with(char::is_uppercase));
        let is_small = |index: usize| matches!(self.ahead(index), "of" | "the" | "'s") && !is_capital(index);
        let mut end = from;
        while let Some(next) =
            (end..end + 3).find(|index| !is_small(*index)).filter(|index| is_capital(*index))
        {
            end = next + 1;
        }
        end - from
    }
}
