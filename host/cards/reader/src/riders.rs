//! Sentences that only add a detail to the instruction before them.

use super::build::{last_action, visit_own};
use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::{Effect, Modification, Zone};

impl Parser<'_> {
    pub fn rider(&mut self, last: &mut Effect) -> Option<()> {
        if self.attempt(Self::still_what_it_was).is_some() {
            // The change of type has looked ahead to this.
            return require(super::build::has_own(last, |change| {
                matches!(change, Modification::AddTypes { .. })
            }));
        }
        if self.attempt(Self::no_regeneration).is_some() {
            let mut found = false;
            visit_own(last, |step| {
                if let Effect::Destroy { no_regeneration, .. } = step {
                    (*no_regeneration, found) = (true, true);
                }
            });
            return require(found);
        }
        if self.eat("you may choose a? new target+ for the|that|those copy|copies") {
            let mut found = false;
            visit_own(last, |step| {
                if let Effect::CopySpell { new_targets, .. } = step {
                    (*new_targets, found) = (true, true);
                }
            });
            return require(found);
        }
        match last_action(last) {
            Effect::Damage { unpreventable, .. } => {
                *unpreventable = self.need("the|this damage can't be prevented").map(|()| true)?
            }
            mana @ Effect::AddMana { .. } => self.mana_rider(mana)?,
            Effect::Counter { to, .. } => {
                self.need("if that spell is countered this way ,")?;
                *to = self.lookup(&[
                    ("exile it", Zone::EXILE),
                    ("put it into its owner 's hand", Zone::HAND),
                    ("put it on top of its owner 's library", Zone::LIBRARY),
                ])?;
                self.need("instead of putting? it? into its|that owner|player 's graveyard")?;
            }
            Effect::Create { token, .. } => {
                self.lookup(&[("it has", ()), ("they have", ()), ("the|those token+ has|have", ())])?;
                let sort = Sort::object(token.value.types.types, Zone::BATTLEFIELD);
                token.value.abilities.extend(self.granted(sort)?);
            }
            _ => return None,
        }
        Some(())
    }

    fn no_regeneration(&mut self) -> Option<()> {
        let destroyed = self.after("a?", |p| require(p.eat_repeated_noun() && p.eat("destroyed this way")));
        if destroyed.is_none() {
            self.need("it|they").or_else(|| self.need("that|those creature+"))?;
        }
        self.need("can't be regenerated")
    }
}
