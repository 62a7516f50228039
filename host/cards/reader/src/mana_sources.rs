//! What the text asks about where the mana that was spent came from.

use super::build::at_least;
use super::conditions::bounded;
use super::parser::{Parser, require};
use hotcast_model::{Amount, CastAmount, Condition, Filter, PastAmount, Ref, Types};

impl Parser<'_> {
    /// "mana from a Treasure was spent to cast it", "three or more mana from creatures was spent to cast it"
    pub fn mana_condition(&mut self) -> Option<Condition> {
        let bound = self.attempt(Self::bound);
        require(self.rest_of_sentence().any(|word| word == "was"))?;
        let spent = self.mana_spent_from().filter(|it| matches!(it, Amount::Past(_)))?;
        Some(bound.map_or(at_least(spent.clone(), 1), |bound| bounded(spent, bound)))
    }

    /// "mana from a Cave spent to cast it", "{S} spent to cast this spell"
    pub fn mana_spent_from(&mut self) -> Option<Amount> {
        let sources = if self.eat("{s}") {
            // Rule 107.4h.
            Some(Filter::Type(Types::SNOW))
        } else {
            self.need("mana")?;
            self.after("from", |p| p.aside(|p| p.attempt(Self::indefinite).or_else(|| p.noun())))
                .map(|it| it.filter)
        };
        self.need("that? was? spent to")?;
        if self.eat("activate this ability") {
            return Some(PastAmount::SpentFrom { sources: sources?, on: None }.into());
        }
        let of: Ref = self.after("cast", Self::spell_asked_about)?;
        Some(match sources {
            Some(sources) => PastAmount::SpentFrom { sources, on: Some(of) }.into(),
            None => CastAmount::ManaSpent { of }.into(),
        })
    }
}
