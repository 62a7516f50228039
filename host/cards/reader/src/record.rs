//! What the text asks about how a spell was cast, and about the mana spent on it.

use super::build::{not, this_turn};
use super::parser::{Parser, require};
use hotcast_model::{
    Amount, CastAmount, CastCondition, CastFact, ChoiceCondition, Comparison, Condition, Filter, Happening,
    Name, Pip, Ref, Step, Zone,
};

pub fn cast_with(name: &str) -> Condition {
    CastCondition::CastWith { name: Name::new(name) }.into()
}

/// The name of the optional cost that has none of its own.
pub const ADDITIONAL: &str = "additional";

/// The name of one of several kicker costs.
pub fn kicker_name(cost: &hotcast_model::ManaCost) -> String {
    format!("kicker {cost}")
}

impl Parser<'_> {
    /// The spell or permanent that is asked about. An "it" with nothing before it is the card itself.
    pub fn spell_asked_about(&mut self) -> Option<Ref> {
        self.attempt(Self::known_object).or_else(|| {
            // A card that names several characters is "they".
            if self.said.mentions.iter().all(|it| it.reference == Ref::This)
                && self.has_just_said("~", 8)
                && self.eat("they|them")
            {
                return Some(Ref::This);
            }
            require(!self.said.mentions.iter().any(|mention| mention.sort.object))?;
            self.need("it").map(|()| Ref::This)
        })
    }

    /// The name of the keyword that comes next.
    pub fn way(&mut self) -> Option<String> {
        let name = self.word().replace('-', "_");
        require(self.keywords.keyword(&name).is_some() || matches!(&*name, "bestow" | "disturb" | "mutate"))?;
        self.skip(1);
        Some(name)
    }

    pub fn casting_condition(&mut self) -> Option<Condition> {
        let fixed = self.lookup(&[
            ("the gift was promised", cast_with("gift")),
            ("the gift was not promised", not(cast_with("gift"))),
            (
                "tribute was not paid",
                not(ChoiceCondition::Chose { word: Name::new("paying_tribute") }.into()),
            ),
            ("it|~ devoured a creature", super::build::at_least(Amount::ChosenNumber, 1)),
            ("evidence was collected", cast_with("evidence")),
            ("~|its 's? additional cost was paid", cast_with(ADDITIONAL)),
        ]);
        if fixed.is_none() && self.eat("you cast ~ during your main phase") {
            // A phase can't end while the spell, or an ability that it set off, is on the stack.
            let main = [Step::MAIN1, Step::MAIN2].map(|step| Condition::During { step });
            let cast = Condition::Is { what: Ref::This, filter: CastFact::WasCast.into() };
            return Some(Condition::All(vec![cast, Condition::YourTurn, Condition::Either(main.into())]));
        }
        if self.attempt(|p| p.aside(Self::indefinite).filter(|_| p.eat("was beheld"))).is_some() {
            return Some(cast_with(ADDITIONAL));
        }
        fixed.or_else(|| self.first_of(&[Self::how_cast, Self::what_was_spent, Self::casting_history]))
    }

    fn casting_history(&mut self) -> Option<Condition> {
        if self.eat("~ is the first spell you have cast this game") {
            let cast = CastAmount::SpellsThisGame { by: Ref::You }.into();
            return Some(Condition::Compare(cast, Comparison::Equal, Amount::Number(0)));
        }
        self.need("a spell was warped this turn")?;
        let what = CastFact::CastWith { name: Name::new("warp") }.into();
        Some(super::build::at_least(this_turn(Happening::Cast { what, by: Filter::Anything, from: None }), 1))
    }

    /// The test that something was cast, from the place that follows if there is one.
    fn cast_from_there(&mut self) -> Filter {
        let was_cast = CastFact::WasCast.into();
        match self.attempt(Self::cast_origin) {
            // A copy wasn't cast from anywhere (rule 707.10).
            Some(elsewhere @ Filter::Not { .. }) => Filter::all([was_cast, elsewhere]),
            origin => origin.unwrap_or(was_cast),
        }
    }

    fn how_cast(&mut self) -> Option<Condition> {
        let with = |what: Ref, name: &str| match what {
            Ref::This => cast_with(name),
            what => Condition::Is { what, filter: CastFact::CastWith { name: Name::new(name) }.into() },
        };
        if let Some(is_cast) = self.lookup(&[("you cast", true), ("you didn't cast", false)]) {
            let what = self.spell_asked_about()?;
            let is_yours = what == Ref::This || self.has_said("you control");
            let caster = if is_yours { Filter::Anything } else { Filter::Yours };
            let filter = Filter::all([self.cast_from_there(), caster]);
            let condition = Condition::Is { what, filter };
            return (!self.peek("during|this")).then(|| if is_cast { condition } else { not(condition) });
        }
        if let Some(name) = self.attempt(|p| {
            (p.eat("its") || p.eat("~ 's")).then(|| p.way().filter(|_| p.eat("cost was paid")))?
        }) {
            self.said.name(Ref::This, self.said.this);
            return Some(cast_with(&name));
        }
        if let Some(what) = self.after("none of", |p| p.known_object().filter(|_| p.eat("were cast"))) {
            return Some(not(Condition::Is { what, filter: CastFact::WasCast.into() }));
        }
        let what = self.spell_asked_about()?;
        if self.eat("escaped") {
            return Some(with(what, "escape"));
        }
        if what == Ref::This && self.said.targets.is_empty() && self.eat("targets") {
            let noun = self.aside(Self::indefinite)?;
            return Some(CastCondition::Targets { filter: Box::new(noun.located()?) }.into());
        }
        self.need("was|is|were")?;
        let is_negated = self.eat("not");
        let condition = if let Some(name) = self.lookup(&[("bargained", "bargain"), ("foretold", "foretell")])
        {
            with(what, name)
        } else if let Some(cost) = self.after("kicked with its", |p| p.mana().filter(|_| p.eat("kicker"))) {
            with(what, &kicker_name(&cost))
        } else if let Some(name) = self
            .after("cast using", Self::way)
            .or_else(|| self.after("cast for its", |p| p.way().filter(|_| p.eat("cost"))))
        {
            with(what, &name)
        } else {
            self.need("cast")?;
            let filter = self.cast_from_there();
            require(!self.peek("this|during"))?;
            Condition::Is { what, filter }
        };
        Some(if is_negated { not(condition) } else { condition })
    }

    /// "no mana was spent to cast it", "{W}{W} was spent to cast it"
    fn what_was_spent(&mut self) -> Option<Condition> {
        let spell = |p: &mut Self| p.after("was spent to cast", Self::spell_asked_about);
        if let Some(amount) = self.attempt(Self::mana_from) {
            return Some(super::build::at_least(amount, 1));
        }
        if let Some(condition) = self.attempt(|p| {
            let (comparison, bound) = p.bound()?;
            Some(Condition::Compare(p.mana_from()?, comparison, bound))
        }) {
            return Some(condition);
        }
        if self.eat("at least three mana of the same color") {
            let what = spell(self)?;
            let three = |kind: &hotcast_model::ManaType| {
                CastFact::Spent {
                    mana: hotcast_model::ManaCost { pips: vec![Pip::Plain(*kind); 3], ..Default::default() },
                }
                .into()
            };
            return Some(Condition::Is {
                what,
                filter: Filter::either(hotcast_model::ManaType::ALL[..5].iter().map(three)),
            });
        }
        if let Some(mana) = self.attempt(Self::mana) {
            require(
                mana.generic == 0 && mana.x == 0 && mana.pips.iter().all(|pip| matches!(pip, Pip::Plain(_))),
            )?;
            let unspent = self.after("was not spent to cast", Self::spell_asked_about);
            let is_spent = unspent.is_none();
            let condition = Condition::Is {
                what: unspent.or_else(|| spell(self))?,
                filter: CastFact::Spent { mana }.into(),
            };
            return Some(if is_spent { condition } else { not(condition) });
        }
        let (comparison, bound) = self.bound()?;
        if let Some(color) = self.color() {
            let (Comparison::AtLeast, Amount::Number(count @ 1..=20)) = (comparison, bound) else {
                return None;
            };
            let pips = vec![Pip::Plain(hotcast_model::ManaType::of_color(color)); count as usize];
            let mana = hotcast_model::ManaCost { pips, ..Default::default() };
            self.need("mana")?;
            return Some(Condition::Is { what: spell(self)?, filter: CastFact::Spent { mana }.into() });
        }
        let is_colored = bound == Amount::Number(0) && self.eat("colored");
        let of = self.need("mana").and_then(|()| spell(self))?;
        let amount = if is_colored { CastAmount::ColorsSpent { of } } else { CastAmount::ManaSpent { of } };
        Some(Condition::Compare(amount.into(), comparison, bound))
    }

    /// "mana from a Treasure that was spent to cast it", "{S} spent to cast this spell"
    fn mana_from(&mut self) -> Option<Amount> {
        let source = if self.eat("{s}") {
            Filter::Type(hotcast_model::Types::SNOW)
        } else {
            self.need("mana from a|an?")?;
            let source = self.aside(Self::noun)?.filter;
            self.eat("source+");
            require(matches!(source, Filter::Type(_) | Filter::Subtype(_))).map(|()| source)?
        };
        self.need("that? was? spent to")?;
        let of = if self.eat("activate this ability") {
            Ref::This
        } else {
            self.after("cast", Self::spell_asked_about)?
        };
        Some(CastAmount::ManaFrom { source: Box::new(source), of }.into())
    }

    pub fn casting_amount(&mut self) -> Option<Amount> {
        if let Some(amount) = self.after("the amount of", Self::mana_from) {
            return Some(amount);
        }
        if self.eat("the amount of {e}|life|mana paid this way") {
            return (self.said.scope.last_done == "paid").then_some(Amount::AmountDone);
        }
        let of = self.after("the amount of mana spent to cast", Self::spell_asked_about)?;
        Some(CastAmount::ManaSpent { of }.into())
    }

    /// What is counted, after "the number of" or "for each".
    pub fn casting_tally(&mut self) -> Option<Amount> {
        if self.eat("target beyond the first") {
            return Some(Amount::Minus(Box::new(CastAmount::TargetCount.into()), Amount::one()));
        }
        if self.eat("creature+ it|~ devoured") {
            return Some(Amount::ChosenNumber);
        }
        if let Some(amount) = self.first_of(&[Self::tally_of_payment, Self::mana_from]) {
            return Some(amount);
        }
        if let Some(of) = self.after("creature+ that convoked", Self::spell_asked_about) {
            return Some(CastAmount::HelpersUsed { of }.into());
        }
        let of = self.after("color+ of mana spent to cast", Self::spell_asked_about)?;
        Some(CastAmount::ColorsSpent { of }.into())
    }

    /// "that could produce {C}"
    pub fn casting_quality(&mut self) -> Option<Filter> {
        Some(CastFact::CouldProduce { mana: self.after("that could produce", Self::mana)? }.into())
    }

    /// "This creature escapes with two +1/+1 counters on it."
    pub fn escapes_with(&mut self) -> Option<Vec<hotcast_model::Ability>> {
        require(self.said.this.zone == Zone::BATTLEFIELD)?;
        let (count, kind) = (self.after("~ escapes with", Self::count)?, self.counter_kind()?);
        self.need("on it").and_then(|()| self.full_stop())?;
        let enter = hotcast_model::Edit::EnterWith { kind, count }.into();
        let entering = hotcast_model::Reaction::new(Happening::Enters { what: super::build::THIS }, enter);
        Some(vec![hotcast_model::Ability::Replacement(hotcast_model::Reaction {
            condition: Some(cast_with("escape")),
            ..entering
        })])
    }
}
