//! A choice of a word as a permanent enters, with an ability for each word (rule 614.12c).

use super::build::THIS;
use super::parser::{Parser, require};
use hotcast_model::{Ability, ChoiceCondition, ChoiceEffect, Happening, Reaction};

impl Parser<'_> {
    /// "As this enchantment enters, choose Khans or Dragons. • Khans — ..."
    pub fn anchored_abilities(&mut self) -> Option<Vec<Ability>> {
        let words = self.after("as ~ enters , choose", |p| p.list("or", Self::option_word))?;
        self.need(".")?;
        let choice = ChoiceEffect::Word { words: words.clone() }.into();
        let mut abilities =
            vec![Ability::Replacement(Reaction::new(Happening::Enters { what: THIS }, choice))];
        for word in words {
            require(self.after("•", Self::option_word)? == word && self.eat("—"))?;
            let length = self.rest().iter().position(|it| it.text == "•").unwrap_or(self.rest().len());
            let mut line = Parser::new(self.face, self.keywords);
            line.start_line(self.rest()[..length].to_vec());
            let chosen = ChoiceCondition::Chose { word }.into();
            for ability in line.line()? {
                abilities.push(super::wordings::only_while(&chosen, ability)?);
            }
            self.skip(length);
        }
        Some(abilities)
    }
}
