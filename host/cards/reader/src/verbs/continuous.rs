//! Instructions that start a continuous effect (rule 611.2).

use crate::build::{gains, give, last_action, times, uses};
use crate::discourse::Mention;
use crate::parser::{Parser, require};
use crate::predicates::{basic_land_types, changes_rules, rule_changes};
use hotcast_model::{
    Ability, ChoiceEffect, Duration, Effect, Filter, Keywords, Modification, Modifications, Ref, Rules,
    TurnEffect, Zone,
};

impl Parser<'_> {
    /// "gets +1/+1 and gains flying until end of turn"
    pub(super) fn change(&mut self, subject: &Mention) -> Option<Effect> {
        let to = self.on_battlefield(subject)?;
        if self.eat("phase+ out") {
            return self.done(TurnEffect::PhaseOut { what: to }.into());
        }
        if let Some((changes, until)) = self.attempt(|p| p.predicate_for_now(&to)) {
            return self.done(give(to, changes, until));
        }
        if let Some((copy, until)) = self.after("become+ a? copy|copies of", |p| p.copy_effect(&to)) {
            return self.done(give(to, vec![copy], until));
        }
        if let Some(effect) = self.after("gain+ your choice of", |p| p.chosen_keyword(&to)) {
            return Some(effect);
        }
        if let Some(effect) = self.attempt(|p| p.chosen_land_type(&to)) {
            return Some(effect);
        }
        if let Some(effect) = self.attempt(|p| p.chosen_change(to.clone())) {
            return Some(effect);
        }
        // "Is" and "has" describe; only a stated duration makes them an instruction.
        let describes = self.peek("is|are|has|have");
        let mut changes = self.predicates(subject.sort)?;
        let until = self.lasting().filter(|until| !describes || *until != Duration::Forever)?;
        // One effect has one duration, so it can't end for each of several objects in turn.
        require(!subject.sort.plural || !uses(&mut until.clone(), &to))?;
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

    /// What follows "becomes a copy of".
    fn copy_effect(&mut self, subject: &Ref) -> Option<(Modification, Duration)> {
        let (what, sort) = self.object_besides(subject)?;
        let until = self.duration();
        let mut keeps_ability = false;
        let exceptions = self.after(",? except", |p| {
            p.list("and", |p| match p.eat("it|~ has this ability") {
                true => Some(Vec::new()).inspect(|_| keeps_ability = true),
                false => p.copy_exception(sort),
            })
        });
        let except = exceptions
            .map(|all| all.concat())
            .filter(|all| !all.is_empty())
            .map(|all| Modifications(all).into());
        Some((Modification::CopyOf { what, except, keeps_ability }, until.or_else(|| self.lasting())?))
    }

    /// "It's a Zombie in addition to its other types", of what `last` puts onto the battlefield (rule 611.2e).
    pub fn arrives_as(&mut self, last: &mut Effect) -> Option<()> {
        let subject = self.subject_object().filter(|it| it.moved && it.sort.zone == Zone::BATTLEFIELD)?;
        require(self.said.handle(&subject)? == Ref::It && self.peek("is|are"))?;
        let changes = self.predicates(subject.sort)?;
        let entry = last_action(last);
        let Effect::Put { what, to: Zone::BATTLEFIELD, .. } = entry else { return None };
        let cards = match what {
            Ref::Choose { .. } => std::mem::replace(what, Ref::It),
            _ => what.clone(),
        };
        *entry = Effect::sequence([give(cards, changes, Duration::AfterEntering), entry.clone()]);
        Some(())
    }

    /// "double its power until end of turn" (rule 701.10b)
    pub(super) fn double_size(&mut self) -> Option<Effect> {
        self.need("double+")?;
        let halves =
            [("power and toughness", (true, true)), ("power", (true, false)), ("toughness", (false, true))];
        let (to, (power, toughness)) = match self.after("the", |p| p.lookup(&halves)) {
            Some(halves) => (self.after("of", Self::permanents)?, halves),
            None => (self.possessor(false)?, self.lookup(&halves)?),
        };
        let until = self.lasting().filter(|until| *until != Duration::Forever)?;
        self.done(give(to, vec![Modification::Doubled { power, toughness }], until))
    }

    /// "can't gain life for the rest of the game"
    pub(super) fn lasting_player_rule(&mut self) -> Option<Effect> {
        let changes = self.player_rule()?;
        let until = self.stated_duration()?;
        self.done(give(self.actor(), changes, until))
    }

    fn stated_duration(&mut self) -> Option<Duration> {
        self.duration().or_else(|| self.said.scope.duration.clone())
    }

    /// What follows "gains your choice of".
    fn chosen_keyword(&mut self, to: &Ref) -> Option<Effect> {
        require(!matches!(to, Ref::Choose { .. }))?;
        let keywords = self.list("or", |p| match &p.keyword()?[..] {
            [Ability::Builtin(keyword)] => Some(*keyword),
            _ => None,
        })?;
        let until = self.lasting().filter(|_| keywords.len() > 1)?;
        let option = |keyword: Keywords| {
            (
                keyword.words().collect(),
                give(to.clone(), vec![gains(Ability::Builtin(keyword))], until.clone()),
            )
        };
        self.done(super::choices::either(Ref::You, keywords.into_iter().map(option)))
    }

    fn chosen_land_type(&mut self, to: &Ref) -> Option<Effect> {
        self.need("become+ the basic land type of your choice")?;
        let change = Modification::ChosenType { also: self.eat("in addition to its|their other types") };
        let until = self.lasting()?;
        let given = self.done(give(to.clone(), vec![change], until))?;
        Some(Effect::sequence([ChoiceEffect::Type { among: basic_land_types() }.into(), given]))
    }

    /// "gains protection from the color of your choice", "becomes the creature type of your choice"
    fn chosen_change(&mut self, to: Ref) -> Option<Effect> {
        let protection = Ability::Protection { from: Filter::ChosenColor };
        let (choice, change) = self.lookup(&[
            ("gain+ protection from the color", (Effect::ChooseColor, gains(protection))),
            ("become+ the color", (Effect::ChooseColor, Modification::ChosenColor { also: false })),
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
        let parts = self.standing_rule()?;
        let until = self.stated_duration()?;
        let steps = parts.into_iter().map(|(to, changes)| self.done(give(to, changes, until.clone())));
        steps.collect::<Option<Vec<_>>>().map(Effect::sequence)
    }

    /// "it enters tapped", among what is done as a permanent enters.
    pub(super) fn enter(&mut self, subject: &Mention) -> Option<Effect> {
        require(self.said.scope.is_entering && subject.reference == Ref::This)?;
        self.after("enters", |p| p.manner_of_entering(false)).inspect(|_| _ = self.eat("instead"))
    }
}
