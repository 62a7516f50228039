//! Putting, removing and moving counters.

use crate::build::ONE;
use crate::parser::Parser;
use hotcast_model::{Alteration, Amount, CounterKind, Effect, Ref};

impl Parser<'_> {
    pub(super) fn put_counters(&mut self) -> Option<Effect> {
        self.need("put+")?;
        let placings =
            self.list("and", |p| p.first_of(&[Self::placing, Self::several_kinds, Self::same_counters]))?;
        Some(Effect::sequence(placings))
    }

    /// "two +1/+1 counters on it"
    fn placing(&mut self) -> Option<Effect> {
        let count = if self.eat("a number of") {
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
        let from = self.possessor(false).filter(|_| self.eat("counters"))?;
        let on = self.after("on", Self::permanents)?;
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
        let count = if self.eat("all") { None } else { Some(self.count()?) };
        let kind = self.counter_kind()?;
        let from = self.after("from", Self::permanents)?;
        let count = count.unwrap_or_else(|| Amount::Counters { kind: kind.clone(), on: Ref::Affected });
        self.done(Effect::RemoveCounters { from, kind, count })
    }

    /// Rule 122.5.
    pub(super) fn move_counters(&mut self) -> Option<Effect> {
        self.need("move")?;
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
}
