//! Instructions that start a continuous effect (rule 611.2).

use crate::build::{gains, give, times};
use crate::discourse::Mention;
use crate::parser::{Parser, require};
use crate::predicates::{changes_rules, rule_changes};
use hotcast_model::{Ability, Duration, Effect, Filter, Modification, Ref, Rules};

impl Parser<'_> {
    /// "gets +1/+1 and gains flying until end of turn"
    pub(super) fn change(&mut self, subject: &Mention) -> Option<Effect> {
        let to = self.on_battlefield(subject)?;
        if let Some(changes) = self.predicate_for_this_turn() {
            return self.done(give(to, changes, Duration::EndOfTurn));
        }
        if let Some(effect) = self.attempt(|p| p.chosen_change(to.clone())) {
            return Some(effect);
        }
        // "Is" and "has" describe; only a stated duration makes them an instruction.
        let describes = self.peek("is|are|has|have");
        let mut changes = self.predicates(subject.sort)?;
        let until = self.lasting().filter(|until| !describes || *until != Duration::Forever)?;
        if let ([Modification::Boost(power, toughness)], true) = (&mut changes[..], self.peek("for each")) {
            let each = self.for_each()?;
            *power = times(power.clone(), each.clone());
            *toughness = times(toughness.clone(), each);
        }
        if let [Modification::Rule(Rules::UNBLOCKABLE)] = changes[..]
            && self.peek("by|except")
        {
            changes = vec![self.blocked_by()?];
        }
        // A change to the rules covers later arrivals and other changes don't (rule 611.2c).
        let (rules, others): (Vec<_>, Vec<_>) = changes.iter().cloned().partition(changes_rules);
        if matches!(to, Ref::Each { .. }) && !rules.is_empty() && !others.is_empty() {
            let first = give(to.clone(), rules, until.clone());
            return Some(Effect::sequence([first, self.done(give(to, others, until))?]));
        }
        self.done(give(to, changes, until))
    }

    /// "gains protection from the color of your choice", "becomes the creature type of your choice"
    fn chosen_change(&mut self, to: Ref) -> Option<Effect> {
        let protection = Ability::Protection { from: Filter::ChosenColor };
        let (choice, change) = self.lookup(&[
            ("gain+ protection from the color", (Effect::ChooseColor, gains(protection))),
            ("become+ the color", (Effect::ChooseColor, Modification::ChosenColor)),
            (
                "become+ the creature type",
                (Effect::ChooseCreatureType, Modification::ChosenType { also: false }),
            ),
        ])?;
        self.need("of your choice")?;
        let until = self.lasting()?;
        Some(Effect::sequence([choice, self.done(give(to, vec![change], until))?]))
    }

    pub(super) fn gain_control(&mut self) -> Option<Effect> {
        let who = self.actor();
        require(who != Ref::EachPlayer)?;
        let to = self.after("gain+ control of", Self::permanents)?;
        let until = self.lasting()?;
        self.done(give(to, vec![Modification::ControlledBy { who }], until))
    }

    pub(super) fn switch_size(&mut self) -> Option<Effect> {
        let to = self.after("switch", |p| p.possessor(false)).filter(|_| self.eat("power and toughness"))?;
        let until = self.lasting()?;
        self.done(give(to, vec![Modification::SwitchSize], until))
    }

    /// "All creatures able to block it this turn do so."
    pub(super) fn rule_this_turn(&mut self) -> Option<Effect> {
        if let Some(to) = self.after("all creatures able to block", Self::permanents) {
            self.need("this turn do so")?;
            return self.done(give(to, rule_changes(Rules::LURE), Duration::EndOfTurn));
        }
        let (to, changes) = self.rule_for_objects()?;
        let until = self.lasting().filter(|until| *until != Duration::Forever)?;
        self.done(give(to, changes, until))
    }

    /// "it enters tapped", among what is done as a permanent enters.
    pub(super) fn enter(&mut self, subject: &Mention) -> Option<Effect> {
        require(self.said.scope.is_entering && subject.reference == Ref::This)?;
        self.after("enters", |p| p.manner_of_entering(false)).inspect(|_| _ = self.eat("instead"))
    }
}
