//! Designations that scripts define, emblems, and counters on players.

use super::build::{ONE, THIS, may, not};
use super::discourse::Sort;
use super::parser::{Parser, require};
use super::wordings::Form;
use hotcast_model::syntax::{Context, DefinitionKind, Node};
use hotcast_model::{
    Ability, Amount, Condition, CounterKind, DefinedAmount, DefinedEffect, DefinedFact, Designation,
    DesignationName, Edit, Effect, Filter, Happening, Holder, Name, Reaction, Ref, Types, Zone,
};

fn designated(designation: DesignationName) -> Filter {
    Filter::Defined(DefinedFact::Designated { designation })
}

impl Parser<'_> {
    /// The designation whose words come next, among those that such a holder is, or has.
    fn designation(&mut self, holder: Holder, is_had: bool) -> Option<DesignationName> {
        let mut fitting: Vec<DesignationName> = self
            .lexicon
            .beginning(DefinitionKind::Designation, self.word())
            .filter_map(|definition| DesignationName::of(definition).ok())
            .filter(|called| (called.holder, called.is_had) == (holder, is_had))
            .collect();
        fitting.sort_by_key(|called| std::cmp::Reverse(called.phrase.len()));
        fitting.into_iter().find(|called| self.say(&called.phrase, Form::Exact).is_some())
    }

    fn designate(&mut self, who: Ref, called: DesignationName) -> Option<Effect> {
        let designation = Designation::read(&called.write(), &Context::new(self.keywords)).ok()?;
        self.said.record(&Effect::Nothing);
        Some(DefinedEffect::Designate { who, designation, rank: ONE }.into())
    }

    /// "become the monarch", "get {E}{E}", "get an emblem with ...", "it becomes night"
    pub fn player_gains(&mut self) -> Option<Effect> {
        let who = self.actor();
        if self.eat("it becomes") {
            let called = self.designation(Holder::Game, false).filter(|_| who == Ref::You)?;
            return self.designate(who, called);
        }
        let is_had = self.lookup(&[("become+", false), ("get+", true)])?;
        if let Some(called) = self.designation(Holder::Player, is_had) {
            return self.designate(who, called);
        }
        require(is_had)?;
        if self.eat("an emblem with") {
            let abilities = self.granted(Sort::object(Types::empty(), Zone::BATTLEFIELD))?;
            let works = |it: &Ability| {
                matches!(it, Ability::Static(_) | Ability::Triggered(_) | Ability::Replacement(_))
            };
            require(abilities.iter().all(works))?;
            // An emblem doesn't remember what was chosen as it was made, and a continuous effect does.
            let is_choice =
                |part: &Filter| matches!(part, Filter::ChosenType | Filter::ChosenColor | Filter::ChosenName);
            if abilities.iter().any(|it| super::build::has_own(&mut it.clone(), is_choice)) {
                let [Ability::Static(only)] = &abilities[..] else { return None };
                require(who == Ref::You && only.condition.is_none())?;
                let (to, changes) = (only.affects.clone(), only.changes.clone());
                return Some(Effect::Give { to, changes, until: hotcast_model::Duration::Emblem });
            }
            return Some(DefinedEffect::Emblem { emblem: abilities.into(), who }.into());
        }
        let (kind, count) = self.attempt(Self::energy).or_else(|| {
            let count = self.count()?;
            Some((self.counter_kind()?, self.scaled(count)))
        })?;
        let effect = Effect::AddCounters { on: who, kind, count };
        self.said.record(&effect);
        Some(effect)
    }

    /// "{E}{E}", "X {E}", "an amount of {E} equal to its power" (rule 107.14)
    fn energy(&mut self) -> Option<(CounterKind, Amount)> {
        let count = match self.after("an amount of {e} equal to", Self::amount) {
            Some(count) => count,
            None => {
                let stated = self.attempt(|p| p.count().filter(|_| p.eat("{e}")));
                let symbols = std::iter::from_fn(|| self.need("{e}")).count() as i32;
                require(stated.is_some() == (symbols == 0))?;
                self.scaled(stated.unwrap_or(Amount::Number(symbols)))
            }
        };
        Some((CounterKind::new("energy"), count))
    }

    /// "becomes saddled until end of turn", "is no longer suspected"
    pub fn permanent_becomes(&mut self, who: Ref) -> Option<Effect> {
        let gains = self.lookup(&[("become+", true), ("is|are no longer", false)])?;
        let designation = self.designation(Holder::Permanent, false)?;
        if !gains {
            self.said.record(&Effect::Nothing);
            return Some(DefinedEffect::Undesignate { who, designation }.into());
        }
        let definition = self.keywords.defined(DefinitionKind::Designation, designation.name.as_str())?;
        let tenure = definition.setting("lasts").and_then(|tenure| tenure.as_word());
        require(self.eat("until end of turn") == (tenure == Some("end_of_turn")))?;
        self.designate(who, designation)
    }

    /// "becomes monstrous", "become the monarch", as the action that announces it.
    pub fn gaining(&mut self, by_permanent: bool) -> Option<Name> {
        let is_had = self.lookup(&[("become+", false), ("get+", true)])?;
        Some(self.designation(if by_permanent { Holder::Permanent } else { Holder::Player }, is_had)?.event())
    }

    /// "it becomes night"
    pub fn change_of_game(&mut self) -> Option<Happening> {
        let changes = self.list("or", |p| {
            let earlier = if p.eat("it") { None } else { Some(p.designation(Holder::Game, false)?) };
            let called = p.after("becomes", |p| p.designation(Holder::Game, false))?;
            Some(Happening::Does {
                who: Filter::Anything,
                action: match earlier {
                    Some(earlier) => called.event_after(&earlier),
                    None => called.event(),
                },
            })
        })?;
        Some(super::triggers::either(changes))
    }

    /// "If it's neither day nor night, it becomes day as this enters", "You may exert this as it attacks"
    pub fn defined_replacement(&mut self) -> Option<Vec<Ability>> {
        if self.peek("you may") {
            return self.as_it_attacks().map(|reaction| vec![Ability::Replacement(reaction)]);
        }
        let condition =
            self.after("if", Self::designation_condition).filter(|_| self.peek(", it becomes"))?;
        let effect = self.after(",", Self::player_gains).filter(|_| self.eat("as ~ enters"))?;
        let reaction = Reaction::new(Happening::Enters { what: THIS }, effect);
        Some(vec![Ability::Replacement(Reaction { condition: Some(condition), ..reaction })])
    }

    /// An action that is an optional cost to attack, with the trigger that is linked to it (rule 701.43d).
    fn as_it_attacks(&mut self) -> Option<Reaction> {
        let action = self.after("you may", Self::defined_verb).filter(|_| self.eat("as it|~ attacks"))?;
        let reward = if self.eat(". when you do ,") { Some(self.ability_effect(false)?) } else { None };
        // The trigger has declared them.
        self.said.targets.clear();
        let effect = Effect::sequence(
            [action].into_iter().chain(reward.map(|it| Effect::Trigger { effect: it.into() })),
        );
        let attack = Happening::Attacks { what: THIS, whom: Filter::Anything, alone: false };
        Some(Reaction::new(attack, Effect::sequence([Edit::Afterwards.into(), may(Ref::You, effect)])))
    }

    /// "monstrous", "your Ring-bearer"
    pub fn designation_adjective(&mut self) -> Option<Filter> {
        let is_possessed = self.peek("your");
        let filter = self.designation(Holder::Permanent, false).map(designated)?;
        // One that has left the battlefield is yours no longer.
        let yours = super::build::in_zone_of(hotcast_model::Zone::BATTLEFIELD, Ref::You);
        Some(if is_possessed { Filter::all([filter, yours]) } else { filter })
    }

    /// "the monarch"
    pub fn designated_player(&mut self) -> Option<Ref> {
        require(self.peek("the"))?;
        Some(Ref::each(Filter::all([Filter::Player, designated(self.designation(Holder::Player, false)?)])))
    }

    /// "your speed"
    pub fn rank(&mut self) -> Option<Amount> {
        let of = self.players_possessive()?;
        Some(DefinedAmount::Rank { designation: self.designation(Holder::Player, true)?, of }.into())
    }

    /// "you're the monarch", "you haven't completed a dungeon", "it's night", and "saddled" after "while".
    pub fn designation_condition(&mut self) -> Option<Condition> {
        let test = |what, filter, holds: bool| {
            let condition = Condition::Is { what, filter };
            if holds { condition } else { not(condition) }
        };
        if self.previous_word() == "while"
            && let Some(filter) = self.designation_adjective()
        {
            return Some(test(Ref::Affected, filter, true));
        }
        if self.eat("it is neither") {
            let first = self.designation(Holder::Game, false)?;
            let second = self.after("nor", |p| p.designation(Holder::Game, false))?;
            return Some(test(Ref::You, Filter::either([first, second].map(designated)), false));
        }
        if self.eat("it is") {
            let holds = !self.eat("not");
            return Some(test(Ref::You, designated(self.designation(Holder::Game, false)?), holds));
        }
        let who = if self.eat("an opponent") { Ref::Opponent } else { self.player()? };
        let (is_had, holds) = self.lookup(&[
            ("is|are not", (false, false)),
            ("is|are", (false, true)),
            ("don't|doesn't have", (true, false)),
            ("haven't|hasn't", (true, false)),
            ("has|have", (true, true)),
        ])?;
        let filter = designated(self.designation(Holder::Player, is_had)?);
        // `is` asks about any one of them.
        require(who == Ref::You || (holds && who != Ref::EachPlayer))?;
        Some(test(who, filter, holds))
    }
}
