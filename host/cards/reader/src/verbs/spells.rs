//! What is done to spells and abilities on the stack.

use crate::build::ONE;
use crate::parser::{Parser, require};
use hotcast_model::{Alteration, Amount, Effect, Ref, Zone};

impl Parser<'_> {
    fn on_stack(&mut self) -> Option<Ref> {
        if self.eat("that spell or ability") || self.eat("that ability") {
            return self
                .said
                .recall(|it| it.sort.zone == Zone::STACK && !matches!(it.reference, Ref::This | Ref::It))
                .map(|it| it.reference);
        }
        let mention =
            if self.eat("it") { self.said.recall(|it| it.sort.zone == Zone::STACK)? } else { self.object()? };
        require(mention.sort.zone == Zone::STACK)?;
        self.said.handle(&mention)
    }

    pub(super) fn counter(&mut self) -> Option<Effect> {
        let what = self.after("counter", Self::on_stack)?;
        self.done(Effect::Counter { what, to: Zone::GRAVEYARD })
    }

    pub(super) fn copy_spell(&mut self) -> Option<Effect> {
        let mut what = self.after("copy|copies", Self::on_stack)?;
        let who = self.actor();
        let is_fixed =
            matches!(what, Ref::This | Ref::That | Ref::TheOther | Ref::Targeted(_) | Ref::The { .. });
        self.eat("an additional time");
        let times = if self.eat("twice") {
            Some(Amount::Number(2))
        } else {
            self.attempt(|p| p.count().filter(|_| p.eat("times")))
        };
        let times = self.scaled(times.unwrap_or(ONE));
        require(crate::lines::is_sound(&mut what, true) && (is_fixed || (who == Ref::You && times == ONE)))?;
        let new_targets = self.eat(",? and you? may choose a? new target+ for that|the copy|copies");
        let mut effect = self.done(Effect::CopySpell { what, new_targets })?;
        if who != Ref::You {
            effect = Effect::By { who, effect: Box::new(effect) };
        }
        Some(if times == ONE { effect } else { Effect::Repeat { times, effect: Box::new(effect) } })
    }

    /// What follows "you may", which the instruction asks by itself.
    pub fn new_targets(&mut self) -> Option<Effect> {
        let of = self.after("choose new targets for", Self::on_stack)?;
        Some(Alteration::NewTargets { of }.into())
    }

    /// Rule 115.7a.
    pub(super) fn change_target(&mut self) -> Option<Effect> {
        self.only_you()?;
        let of = self.after("change the target of", Self::on_stack)?;
        match self.after("to", Self::permanents) {
            Some(to) => self.done(Alteration::ChangeTargetTo { of, to }.into()),
            None => self.done(Effect::ChangeTarget { of }),
        }
    }

    pub(super) fn take_spell(&mut self) -> Option<Effect> {
        self.only_you()?;
        let what = self.after("gain control of", Self::on_stack)?;
        self.done(Alteration::TakeSpell { what }.into())
    }
}
