//! Sentences that only add a detail to the instruction before them.

use super::build::{last_action, visit_own};
use super::discourse::Sort;
use super::parser::{Parser, require};
use hotcast_model::{Effect, Modification, Ref, Zone};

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
            counter @ Effect::Counter { .. } => {
                self.need("if that|the spell is countered this way ,")?;
                let (zone, then) = self.place_for_spell()?;
                self.need("instead of putting? it? into its|that owner|player 's graveyard")?;
                if let Effect::Counter { to, .. } = counter {
                    *to = zone;
                }
                super::build::append(counter, then);
                if self.will_say("it") {
                    self.said.introduce_result(Sort::object(hotcast_model::Types::empty(), zone));
                }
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
            self.need("it|they").or_else(|| self.need("that|those|the creature+"))?;
        }
        self.need("can't be regenerated")
    }

    /// Where a countered spell goes, and what is done with it there.
    fn place_for_spell(&mut self) -> Option<(Zone, Effect)> {
        if self.eat("exile it") {
            let counters = self.after("with", |p| p.counters_on_card(Ref::It));
            return Some((Zone::EXILE, counters.unwrap_or(Effect::Nothing)));
        }
        require(self.eat("put it") || self.eat("put that card"))?;
        let put = self.destination(Ref::It, Zone::STACK)?;
        let Effect::Put { to, .. } = super::deeds::main_action(&put) else { return None };
        require(to != Zone::BATTLEFIELD)?;
        Some((to, if put == Effect::put(Ref::It, to) { Effect::Nothing } else { put }))
    }
}
