//! Instructions that start a continuous effect (rule 611.2).

use crate::build::{gains, give, times, uses};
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
        let is_either =
            self.word_back(3) == "spell" && self.word_back(2) == "or" && self.previous_word() == "permanent";
        if subject.sort.zone == Zone::STACK || is_either {
            return self.change_spell(subject);
        }
        // "If it's a creature" has ruled out a player.
        let is_creature = (1..=4).map(|back| self.word_back(back)).eq(["it", ",", "creature", "a"])
            || self.word_back(2) == "that";
        let to = self.on_battlefield(subject).or_else(|| {
            self.said.handle(subject).filter(|_| is_creature && subject.sort.object && subject.sort.player)
        })?;
        if self.eat("phase+ out") {
            if self.said.this.zone == Zone::BATTLEFIELD
                && !self.said.is_quoted
                && self.eat("until ~ leaves the battlefield")
            {
                let tapped = self.eat(". tap that creature as it phases in this way");
                return self.done(TurnEffect::PhaseOutWhileHere { what: to, tapped }.into());
            }
            return self.done(TurnEffect::PhaseOut { what: to }.into());
        }
        if self.eat("become+ blocked") {
            let blocked = TurnEffect::BecomeBlocked { what: to.clone() }.into();
            self.said.record(&Effect::Pick { what: to });
            return Some(blocked);
        }
        if let Some(effect) = self.attempt(|p| p.rule_in_next_turn(subject, &to)) {
            return Some(effect);
        }
        if let Some(effect) = self.attempt(|p| p.one_of_changes(subject, &to)) {
            return Some(effect);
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
        let describes =
            self.peek("is|are|has|have") && !self.peek("is|are no longer") && !self.peek("is|are goaded");
        let mut changes = self.predicates(subject.sort)?;
        if changes.contains(&Modification::LosesThisAbility) {
            return self.become_aura(to, changes);
        }
        let until = self.shared_duration(&changes).or_else(|| self.lasting());
        let until = until.filter(|until| !describes || *until != Duration::Forever)?;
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
        keeps_ability |= exceptions.is_some() && self.eat("and has? this ability");
        // Such a condition is for the exception alone.
        require(exceptions.is_none() || !self.peek("if"))?;
        let except = exceptions
            .map(|all| all.concat())
            .filter(|all| !all.is_empty())
            .map(|all| Modifications(all).into());
        Some((Modification::CopyOf { what, except, keeps_ability }, until.or_else(|| self.lasting())?))
    }

    /// "double its power until end of turn" (rule 701.10b)
    pub(super) fn double_size(&mut self) -> Option<Effect> {
        self.need("double+")?;
        let halves =
            [("power and toughness", (true, true)), ("power", (true, false)), ("toughness", (false, true))];
        let (to, (power, toughness)) = match self.after("the", |p| p.lookup(&halves)) {
            Some(halves) => (self.after("of", Self::permanents)?, halves),
            None if self.peek("your|their|target|that player? 's? life total") => return self.double_life(),
            None => (self.possessor_of_size()?, self.lookup(&halves)?),
        };
        let until = self.lasting().filter(|until| *until != Duration::Forever)?;
        self.done(give(to, vec![Modification::Doubled { power, toughness }], until))
    }

    /// "can't gain life for the rest of the game"
    pub(super) fn lasting_player_rule(&mut self) -> Option<Effect> {
        let changes = self.player_rule()?;
        if let Some(who) = self.attempt(|p| p.whose_next_turn().filter(|who| *who == p.actor())) {
            return self.in_next_turn(who.clone(), give(who, changes, Duration::EndOfTurn));
        }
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
    pub(super) fn chosen_change(&mut self, to: Ref) -> Option<Effect> {
        let protection = Ability::Protection { from: Filter::ChosenColor };
        let (mut choice, mut change) = self.lookup(&[
            ("gain+ protection from the color", (Effect::ChooseColor, gains(protection))),
            (
                "become+ the color or colors",
                (ChoiceEffect::Colors.into(), Modification::ChosenColor { also: false }),
            ),
            ("become+ the color", (Effect::ChooseColor, Modification::ChosenColor { also: false })),
            (
                "become+ the creature type",
                (Effect::ChooseCreatureType, Modification::ChosenType { also: false }),
            ),
        ])?;
        if matches!(to, Ref::Targeted(_)) && self.eat("of its controller 's choice") {
            choice = Effect::By { who: crate::build::controller_of(to.clone()), effect: Box::new(choice) };
        } else {
            self.need("of your choice")?;
        }
        if let Modification::ChosenType { also } = &mut change {
            *also = self.eat("in addition to its|their other types");
        }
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
        let to = self.after("switch", Self::possessor_of_size).filter(|_| self.eat("power and toughness"))?;
        let until = self.lasting()?;
        self.done(give(to, vec![Modification::SwitchSize], until))
    }

    /// "All creatures able to block it this turn do so."
    pub(super) fn rule_this_turn(&mut self) -> Option<Effect> {
        if let Some(effect) = self.first_of(&[
            Self::during_next_turn,
            Self::change_damaged,
            Self::resize,
            Self::in_a_later_step,
            Self::extra_beginning,
        ]) {
            return Some(effect);
        }
        if self.peek("if") && self.previous_word() == "and" {
            return self.replacement_for_now();
        }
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

    pub(super) fn possessor_of_size(&mut self) -> Option<Ref> {
        self.attempt(|p| p.possessor(false)).or_else(|| self.plain_subject().filter(|_| self.eat("'s")))
    }

    /// Rule 701.10d.
    fn double_life(&mut self) -> Option<Effect> {
        let who = self
            .players_possessive()
            .filter(|who| !matches!(who, Ref::Affected) && self.eat("life total"))?;
        let amount =
            times(hotcast_model::Amount::Number(2), hotcast_model::Amount::Life { of: Ref::Affected });
        self.done(Effect::SetLife { who, amount })
    }

    /// A bonus or a keyword that has no duration takes the one that ends its sentence.
    fn shared_duration(&self, changes: &[Modification]) -> Option<Duration> {
        let rest: Vec<&str> = self.rest_of_sentence().collect();
        let ["and" | ",", between @ .., "until", "end", "of", "turn"] = &rest[..] else { return None };
        let is_plain = between
            .iter()
            .all(|word| !matches!(*word, "until" | "turn" | "long" | "then" | "if" | "when" | "whenever"));
        let is_bonus = |change: &Modification| matches!(change, Modification::Boost(..));
        (is_plain && changes.iter().any(is_bonus) && self.said.scope.duration.is_none())
            .then_some(Duration::EndOfTurn)
    }
}
