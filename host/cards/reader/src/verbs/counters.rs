//! Putting, removing and moving counters.

use crate::build::{ONE, may};
use crate::parser::{Parser, require};
use hotcast_model::{Alteration, Amount, CounterKind, Effect, Ref, Zone};

impl Parser<'_> {
    pub(super) fn put_counters(&mut self) -> Option<Effect> {
        self.need("put+")?;
        if let Some(effect) = self.attempt(Self::counter_of_choice) {
            return Some(effect);
        }
        let placings =
            self.list("and", |p| p.first_of(&[Self::placing, Self::several_kinds, Self::same_counters]))?;
        Some(Effect::sequence(placings))
    }

    /// "two +1/+1 counters on it"
    fn placing(&mut self) -> Option<Effect> {
        let is_bare = self.ahead(1) == "counters" && self.peek("+1/+1|-1/-1");
        let count = if is_bare || self.eat("a number of") {
            None
        } else {
            Some(if self.eat("another") { ONE } else { self.count()? })
        };
        self.eat("additional");
        let kind = self.counter_kind()?;
        let early = self.after("equal to", Self::amount);
        let on = self.after("on", Self::permanents)?;
        let count = match count {
            Some(count) => early.is_none().then(|| self.scaled(count))?,
            None => early.or_else(|| self.after("equal to", Self::amount))?,
        };
        if count == ONE && matches!(on, Ref::This | Ref::Targeted(_)) && self.eat("or remove one from it") {
            let options = [
                ("add".to_owned(), Effect::AddCounters { on: on.clone(), kind: kind.clone(), count: ONE }),
                ("remove".to_owned(), Effect::RemoveCounters { from: on, kind, count }),
            ];
            return self.done(super::choices::either(self.actor(), options));
        }
        self.done(Effect::AddCounters { on, kind, count })
    }

    /// "three time counters", "an additional +1/+1 counter"
    pub(super) fn number_of_counters(&mut self) -> Option<(Amount, CounterKind)> {
        let count = self.count()?;
        self.eat("additional");
        Some((count, self.counter_kind()?))
    }

    /// "a +1/+1 counter and a flying counter on target creature"
    fn several_kinds(&mut self) -> Option<Effect> {
        let kinds = self.list("and", Self::number_of_counters)?;
        let mut on = self.after("on", Self::permanents)?;
        let mut steps = Vec::new();
        for (count, kind) in kinds {
            // Those that are chosen, or fit a description, are the same for every kind.
            let same = if matches!(on, Ref::Choose { .. } | Ref::Each { .. }) { Ref::It } else { on.clone() };
            steps.push(self.done(Effect::AddCounters {
                on: std::mem::replace(&mut on, same),
                kind,
                count,
            })?);
        }
        Some(Effect::sequence(steps))
    }

    /// "its counters on target creature" (rule 122.8)
    fn same_counters(&mut self) -> Option<Effect> {
        let from = self.possessor(false)?;
        let kind = if self.eat("counters") { None } else { Some(self.counter_kind()?) };
        let on = self.after("on", Self::permanents)?;
        if let Some(kind) = kind {
            return self.done(Effect::AddCounters {
                on,
                kind: kind.clone(),
                count: Amount::Counters { kind, on: from },
            });
        }
        self.done(Alteration::SameCounters { from, on }.into())
    }

    pub(super) fn distribute_counters(&mut self) -> Option<Effect> {
        let total = self.after("distribute", Self::count)?;
        let kind = self.counter_kind()?;
        let on = self.after("among", |p| p.divided(total))?;
        self.done(Effect::AddCounters { on, kind, count: Amount::Share })
    }

    pub(super) fn remove_counters(&mut self) -> Option<Effect> {
        self.need("remove+")?;
        if let Some(from) = self.after("all counters from", Self::permanents) {
            return self.done(Alteration::RemoveAllCounters { from }.into());
        }
        if let Some(holder) = self.after("a counter from", Self::objects_in_play) {
            let from = self
                .on_battlefield(&holder)
                .filter(|from| !holder.sort.plural && !matches!(from, Ref::Each { .. }))?;
            self.only_you()?;
            return self.done(Alteration::RemoveACounter { from }.into());
        }
        if let Some(effect) = self.first_of(&[Self::remove_some, Self::remove_all_of_them]) {
            return Some(effect);
        }
        let count = if self.eat("all") { None } else { Some(self.count()?) };
        let kind = self.counter_kind()?;
        let from = self.after("from", Self::permanents)?;
        let count = count.unwrap_or_else(|| Amount::Counters { kind: kind.clone(), on: Ref::Affected });
        self.done(Effect::RemoveCounters { from, kind, count })
    }

    /// Rule 122.5.
    pub(super) fn move_counters(&mut self) -> Option<Effect> {
        self.need("move")?;
        if let Some(effect) = self.after("any number of", Self::move_some) {
            return Some(effect);
        }
        if let Some(from) = self.after("a counter from", Self::permanents) {
            self.only_you()?;
            let to = self.after("onto", Self::permanents).filter(|to| *to != from)?;
            require([&from, &to].iter().all(|it| matches!(it, Ref::This | Ref::That | Ref::Targeted(_))))?;
            return self.done(Alteration::MoveACounter { from, to }.into());
        }
        let count = if self.eat("all") { None } else { Some(self.count()?) };
        let kind = if count.is_none() && self.eat("counters") { None } else { Some(self.counter_kind()?) };
        let from = self.after("from", Self::permanents)?;
        let taker = self.after("onto", Self::objects_in_play).filter(|taker| !taker.sort.plural)?;
        let to = self.on_battlefield(&taker).filter(|to| *to != from && !matches!(to, Ref::Each { .. }))?;
        self.done(Alteration::MoveCounters { from, to, kind, count }.into())
    }

    /// "double the number of +1/+1 counters on it" (rule 701.10e)
    pub(super) fn double(&mut self) -> Option<Effect> {
        if let Some(on) = self.after("double the number of each kind of counter on", Self::permanents) {
            return self.done(Effect::DoubleCounters { on });
        }
        let kind = self.after("double the number of", Self::counter_kind)?;
        let on = self.after("on", Self::permanents)?;
        self.done(Effect::AddCounters {
            on,
            kind: kind.clone(),
            count: Amount::Counters { kind, on: Ref::Affected },
        })
    }

    /// "your choice of a flying counter or a reach counter", "your choice of a +1/+1, flying, or reach counter"
    pub fn kinds_to_choose_from(&mut self) -> Option<Vec<CounterKind>> {
        self.eat("your choice of");
        let bare = |p: &mut Self| {
            let kind = p.lookup(&[
                ("first strike", "first_strike"),
                ("double strike", "double_strike"),
                ("+1/+1", "+1/+1"),
            ]);
            let keyword = |word: &str| {
                hotcast_model::Keywords::from_word(word)
                    .filter(|it| CounterKind::KEYWORDS.contains(*it))
                    .map(|_| CounterKind::new(word))
            };
            kind.map(CounterKind::new).or_else(|| p.take(keyword))
        };
        require(self.peek("a|an"))?;
        let kind = |p: &mut Self| {
            p.eat("a|an");
            p.attempt(Self::counter_kind).or_else(|| bare(p))
        };
        self.list("or", kind).filter(|kinds| kinds.len() > 1 && self.previous_word() == "counter")
    }

    /// The choice among an instruction for each kind.
    pub fn for_one_kind(kinds: Vec<CounterKind>, effect: impl Fn(CounterKind) -> Effect) -> Effect {
        super::choices::either(Ref::You, kinds.into_iter().map(|kind| (kind.0.to_string(), effect(kind))))
    }

    fn counter_of_choice(&mut self) -> Option<Effect> {
        self.only_you()?;
        let kinds = self.kinds_to_choose_from()?;
        let on = self.after("on", Self::permanents).filter(|on| !matches!(on, Ref::Choose { .. }))?;
        self.said.record(&Effect::Pick { what: on.clone() });
        Some(Self::for_one_kind(kinds, |kind| Effect::AddCounters { on: on.clone(), kind, count: ONE }))
    }

    /// "up to three counters from target creature", "any number of charge counters from it"
    fn remove_some(&mut self) -> Option<Effect> {
        self.only_you()?;
        let is_exact = !self.peek("any|up");
        let most = if self.eat("any number of") {
            None
        } else {
            self.eat("up to");
            Some(self.number()?)
        };
        let kind = if self.eat("counters") { None } else { Some(self.counter_kind()?) };
        let holder = self.after("from", Self::objects_in_play).filter(|it| !it.sort.plural)?;
        let from = self
            .on_battlefield(&holder)
            .filter(|it| matches!(it, Ref::This | Ref::Targeted(_) | Ref::That))?;
        let Some(kind) = kind else {
            self.said.record(&Effect::Nothing);
            let times = most.unwrap_or_else(|| Amount::AllCounters { on: from.clone() });
            let removal = Alteration::RemoveACounter { from }.into();
            let effect = Box::new(if is_exact { removal } else { may(Ref::You, removal) });
            return Some(Effect::Repeat { times, effect });
        };
        require(!is_exact)?;
        let high = most.unwrap_or_else(|| Amount::Counters { kind: kind.clone(), on: from.clone() });
        let removal = self.done(Effect::RemoveCounters { from, kind, count: Amount::ChosenNumber })?;
        Some(Effect::sequence([Effect::ChooseNumber { low: Amount::Number(0), high }, removal]))
    }

    /// "if it has five or more time counters on it, remove all of them"
    fn remove_all_of_them(&mut self) -> Option<Effect> {
        let back = (1..9).find(|back| self.word_back(*back) == "counters")?;
        require(self.word_back(back - 1) == "on" && matches!(self.word_back(back - 2), "it" | "~"))?;
        let kind = CounterKind::new(self.word_back(back + 1));
        require(self.word_back(back + 2) == "more")?;
        self.need("all of them")?;
        let holder = self.it(|_| true).filter(|it| it.reference == Ref::This)?;
        self.eat("from it");
        let count = Amount::Counters { kind: kind.clone(), on: Ref::Affected };
        let effect = self.done(Effect::RemoveCounters { from: holder.reference, kind, count });
        self.said.scope.that_much = Some(Amount::AmountDone);
        effect
    }

    /// What follows "move any number of". Where there are several on one side, each is asked about in turn.
    fn move_some(&mut self) -> Option<Effect> {
        self.only_you()?;
        let kind = self.counter_kind()?;
        let mut from = self.after("from", Self::permanents)?;
        let mut to = self.after("onto", Self::permanents).filter(|to| *to != from)?;
        let several = [&mut from, &mut to]
            .into_iter()
            .find(|it| matches!(it, Ref::Each { .. }))
            .map(|it| std::mem::replace(it, Ref::Item));
        require([&from, &to].iter().all(|it| matches!(it, Ref::This | Ref::Targeted(_) | Ref::Item)))?;
        let high = Amount::Counters { kind: kind.clone(), on: from.clone() };
        let moved =
            Alteration::MoveCounters { from, to, kind: Some(kind), count: Some(Amount::ChosenNumber) };
        let effect = Effect::sequence([
            Effect::ChooseNumber { low: Amount::Number(0), high },
            self.done(moved.into())?,
        ]);
        let Some(Ref::Each { filter }) = several else { return Some(effect) };
        let what = crate::objects::Quantity {
            pick: hotcast_model::Pick::AnyNumber,
            ..crate::objects::Quantity::ONE
        }
        .choose(*filter, Ref::You, false);
        Some(Effect::ForEach { what, effect: Box::new(effect) })
    }

    /// "loses all poison counters"
    pub(super) fn lose_counters(&mut self) -> Option<Effect> {
        self.need("lose+ all")?;
        let from = self.actor();
        if self.eat("counters") {
            return self.done(Alteration::RemoveAllCounters { from }.into());
        }
        let kind = self.counter_kind()?;
        let effect = self.done(Effect::RemoveCounters {
            from,
            kind: kind.clone(),
            count: Amount::Counters { kind, on: Ref::Affected },
        });
        self.said.scope.that_much = Some(Amount::AmountDone);
        effect
    }

    /// "Choose a counter on target permanent. Put an additional counter of that kind on that permanent."
    pub(super) fn another_counter(&mut self) -> Option<Effect> {
        self.only_you()?;
        let on = self
            .after("choose a counter on", Self::targeted)
            .filter(|it| !it.sort.plural && it.sort.zone == Zone::BATTLEFIELD)?
            .reference;
        require(
            self.eat(". put an additional counter of that kind on that permanent")
                || self.eat(". give that permanent or player another counter of that kind"),
        )?;
        self.done(Alteration::AnotherCounter { on }.into())
    }
}
