//! The rarer continuous effects: on spells, in a later turn, by choice, or on what was damaged.

use crate::build::{gains, give, uses};
use crate::discourse::Mention;
use crate::parser::{Parser, require};
use crate::predicates::{changes_rules, rule_changes};
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Activated, Amount, BoardRule, CastEffect, Duration, Effect, Filter, Modification, Modifications,
    Ref, Rules, TurnEffect,
};

impl Parser<'_> {
    /// "becomes colorless", "can't be countered"
    pub(super) fn change_spell(&mut self, subject: &Mention) -> Option<Effect> {
        let to = self.said.handle(subject).filter(|it| matches!(it, Ref::Targeted(_) | Ref::That))?;
        if self.eat("can't be countered") {
            return self.done(give(to, vec![BoardRule::CantBeCountered.into()], Duration::Forever));
        }
        require(self.peek("becomes"))?;
        if let Some(effect) = self.attempt(|p| p.chosen_change(to.clone())) {
            return Some(effect);
        }
        let changes =
            self.predicates(subject.sort).filter(|it| matches!(it[..], [Modification::SetColors { .. }]))?;
        let until = self.lasting()?;
        self.done(give(to, changes, until))
    }

    /// "can't attack during its controller's next turn"
    pub(super) fn rule_in_next_turn(&mut self, subject: &Mention, to: &Ref) -> Option<Effect> {
        require(self.rest_of_sentence().any(|word| word == "during"))?;
        let must_attack = self.eat("attack+");
        let changes = match must_attack {
            true => match self.attempt(Self::player) {
                Some(Ref::You) => vec![BoardRule::MustAttackAt { defender: crate::build::YOU }.into()],
                Some(_) => return None,
                None => rule_changes(Rules::MUST_ATTACK),
            },
            false => self.predicates(subject.sort).filter(|changes| changes.iter().all(changes_rules))?,
        };
        let who = self.after("during", Self::players_possessive)?;
        let until =
            self.lookup(&[("next turn", Duration::EndOfTurn), ("next combat phase", Duration::EndOfCombat)])?;
        require(!must_attack || self.eat("if able"))?;
        if matches!(to, Ref::That | Ref::TheOther) {
            let name = hotcast_model::Name::new("creature");
            let (kept, mut who) = (Ref::The { name: name.clone() }, who);
            crate::build::substitute(&mut who, to, &kept);
            let later = self.in_next_turn(who, give(kept, changes, until))?;
            return Some(Effect::sequence([Effect::Let { name, what: to.clone() }, later]));
        }
        self.in_next_turn(who, give(to.clone(), changes, until))
    }

    /// "loses your choice of flying or trample", "becomes your choice of a Frog or an Octopus"
    pub(super) fn one_of_changes(&mut self, subject: &Mention, to: &Ref) -> Option<Effect> {
        require(!matches!(to, Ref::Choose { .. }))?;
        let options = self.after("lose+ your choice of", |p| {
            p.list("or", |p| {
                let keyword = p.keyword_name()?;
                Some((keyword.write().to_string(), vec![Modification::Loses { keyword }]))
            })
        });
        let options = options.or_else(|| self.after("become+ your choice of", |p| p.forms(subject.sort)));
        let options =
            options.or_else(|| self.attempt(|p| p.alternatives(subject.sort)).filter(|all| all.len() > 1))?;
        if self.said.scope.is_entering && *to == Ref::This {
            let form = |(word, changes)| {
                (word, hotcast_model::Edit::EnterAs { changes: Modifications(changes).into() }.into())
            };
            return Some(super::choices::either(Ref::You, options.into_iter().map(form)));
        }
        let until = self.lasting().filter(|_| options.len() > 1)?;
        let option = |(word, changes)| (word, give(to.clone(), changes, until.clone()));
        self.done(super::choices::either(Ref::You, options.into_iter().map(option)))
    }

    /// Alternatives to become, each called by its size.
    fn forms(&mut self, sort: crate::discourse::Sort) -> Option<Vec<(String, Vec<Modification>)>> {
        self.list("or", |p| {
            let changes = p.identity(sort)?;
            let size = changes.iter().find(|change| matches!(change, Modification::BaseSize(..)))?;
            Some((size.to_string(), changes))
        })
    }

    /// An Aura for as long as its controller likes (rule 116.2c).
    pub(super) fn become_aura(&mut self, to: Ref, mut changes: Vec<Modification>) -> Option<Effect> {
        require(to == Ref::This)?;
        let host = self.after(". attach it to", Self::targeted)?.reference;
        let cost = self.after(". you may pay", Self::mana).filter(|_| self.eat("to end this effect"))?;
        let end = Effect::sequence([CastEffect::SpecialAction.into(), TurnEffect::EndThisEffect.into()]);
        changes.push(gains(Ability::Activated(Activated::new(hotcast_model::Cost::mana(cost), end))));
        Some(Effect::sequence([
            give(to.clone(), changes, Duration::Forever),
            self.done(Effect::Attach { what: to, to: host })?,
        ]))
    }

    /// "A creature dealt damage this way can't block this turn."
    pub(super) fn change_damaged(&mut self) -> Option<Effect> {
        self.need("a? creature+")?;
        let hit = self.dealt_damage_this_way()?;
        let creatures = Filter::all([Filter::Type(hotcast_model::Types::CREATURE), hit]);
        let changes =
            self.predicates(crate::discourse::Sort::ANY_TARGET).filter(|it| it.iter().all(changes_rules))?;
        let until = self.duration()?;
        self.done(give(Ref::each(creatures), changes, until))
    }

    pub fn dealt_damage_this_way(&mut self) -> Option<Filter> {
        self.need("dealt damage this way")?;
        let (source, to) =
            self.said.scope.last_damage.clone().filter(|(source, _)| source.reference == Ref::This)?;
        let by_this = Filter::DamagedBy { source: Box::new(Filter::Is(source.reference)) };
        // A permanent may have dealt other damage this turn.
        match to {
            _ if self.is_spell_card() => Some(by_this),
            Ref::Targeted(_) => Some(Filter::all([Filter::Is(to), by_this])),
            _ => None,
        }
    }

    /// "gets +1/-1 or -1/+1", "becomes a Plains or an Island", "loses first strike or swampwalk"
    fn alternatives(&mut self, sort: crate::discourse::Sort) -> Option<Vec<(String, Vec<Modification>)>> {
        let verb =
            self.lookup(&[("get+", "get"), ("become+", "become"), ("lose+", "lose"), ("has|have", "have")])?;
        self.list("or", |p| {
            let word = if p.peek("first|double strike") {
                format!("{}_strike", p.word())
            } else {
                p.ahead(usize::from(verb == "become" || verb == "have")).to_owned()
            };
            let changes = match verb {
                "get" => {
                    p.size(true).map(|(power, toughness)| vec![Modification::Boost(power, toughness)])?
                }
                "lose" => vec![Modification::Loses { keyword: p.keyword_name()? }],
                "have" => p.base_size()?,
                _ => p.identity(sort).filter(|it| matches!(it[..], [Modification::SetTypes { .. }]))?,
            };
            Some((word, changes))
        })
    }

    /// "Its base power becomes equal to ...", "change its base power and toughness to ..."
    pub(super) fn resize(&mut self) -> Option<Effect> {
        let is_order = self.eat("change");
        let halves = [("base power and toughness", true), ("base power", false)];
        let (to, is_both) = match self.after("the", |p| p.lookup(&halves)) {
            Some(is_both) => (self.after("of", Self::permanents)?, is_both),
            None => (self.possessor_of_size()?, self.lookup(&halves)?),
        };
        require(!matches!(to, Ref::Choose { .. }))?;
        self.need(if is_order { "to" } else { "become+ equal? to?" })?;
        let sizes = if is_both { self.attempt(|p| p.list("or", |p| p.size(false))) } else { None };
        let both = |(power, toughness)| Modification::BaseSize(power, toughness);
        let mut options: Vec<Modification> = if let Some(sizes) = sizes {
            sizes.into_iter().map(both).collect()
        } else if let Some(of) = self.attempt(|p| p.model_of_size(&to).filter(|_| is_both)) {
            vec![both((Amount::Power { of: of.clone() }, Amount::Toughness { of }))]
        } else {
            let mut amount = self.aside(Self::amount).filter(|_| !self.peek("and"))?;
            // "That creature" would be the one that has just been named.
            require(!uses(&mut amount, &to) && !uses(&mut amount, &Ref::Affected))?;
            vec![if is_both { both((amount.clone(), amount)) } else { Modification::BasePower { amount } }]
        };
        let until = self.lasting()?;
        if options.len() == 1 {
            return self.done(give(to, vec![options.pop()?], until));
        }
        let option = |size: Modification| (size.to_string(), give(to.clone(), vec![size], until.clone()));
        self.done(super::choices::either(Ref::You, options.into_iter().map(option)))
    }

    /// "that creature's power and toughness", of another than `subject`.
    fn model_of_size(&mut self, subject: &Ref) -> Option<Ref> {
        if self.eat("the power and toughness of") {
            return Some(self.object_besides(subject)?.0);
        }
        let of = self.aside(|p| p.possessor(false)).filter(|of| of != subject && *of != Ref::Affected)?;
        self.need("power and toughness").map(|()| of)
    }
}
