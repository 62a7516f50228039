//! How a permanent enters (rules 614.1c and 614.1d).

use super::build::{THIS, gains, give, may, not, when};
use super::parser::{Parser, require};
use hotcast_model::{Condition, Duration, Edit, Effect, Filter, Happening, Reaction, Ref, Zone};

impl Parser<'_> {
    /// "This land enters tapped unless ...", "Each other Elf you control enters with ..."
    pub fn entering(&mut self) -> Option<Reaction> {
        let leading = self.after("if", |p| p.condition().filter(|_| p.eat(",")));
        let subject = self.subject_object().filter(|subject| subject.sort.zone == Zone::BATTLEFIELD)?;
        let what = super::build::filter_of(subject.reference)?;
        self.need("enter+")?;
        let mut effect = self.manner_of_entering(what == THIS)?;
        if self.peek(", where") {
            self.where_x_is(&mut effect)?;
        }
        let trailing = |p: &mut Self| {
            p.after("if", Self::condition).or_else(|| p.after("unless", Self::condition).map(not))
        };
        let condition: Option<Condition> = leading.or_else(|| trailing(self));
        // A static ability doesn't apply to its own permanent's entering unless it names it (rule 614.12).
        let what = if what == THIS || super::build::uses(&mut what.clone(), &Filter::Other) {
            what
        } else {
            Filter::all([Filter::Other, what])
        };
        Some(Reaction { condition, ..Reaction::new(Happening::Enters { what }, effect) })
    }

    /// What follows "enters": "tapped", "with two +1/+1 counters on it and with flying".
    pub fn manner_of_entering(&mut self, is_self: bool) -> Option<Effect> {
        let mut steps = Vec::new();
        if self.eat("tapped") {
            steps.push(Effect::Replacing(Edit::EnterTapped));
        } else if self.eat("untapped") {
            steps.push(Effect::Replacing(Edit::EnterUntapped));
        }
        steps.extend(self.after("and? with", Self::entering_counters));
        if is_self && let Some(abilities) = self.after("and? with", |p| p.granted(p.said.this)) {
            steps.extend([
                Effect::Replacing(Edit::Afterwards),
                give(Ref::That, abilities.into_iter().map(gains).collect(), Duration::Forever),
            ]);
        }
        (!steps.is_empty()).then(|| Effect::sequence(steps))
    }

    /// "That creature enters with an additional +1/+1 counter on it", of a spell that has just been cast.
    pub fn entering_later(&mut self) -> Option<Effect> {
        let spell = self.definite().filter(|it| it.reference == Ref::That && it.sort.zone == Zone::STACK)?;
        let mut instead = self.after("enters", |p| p.manner_of_entering(false))?;
        // The shield has an event of its own.
        require(!super::build::uses(&mut instead, &Ref::That))?;
        let event = Happening::Enters { what: Filter::Is(spell.reference) };
        Some(Effect::Shield {
            event,
            instead: instead.into(),
            points: None,
            until: Duration::EndOfTurn,
            once: true,
        })
    }

    fn entering_counters(&mut self) -> Option<Effect> {
        let count = if self.eat("a number of") { None } else { Some(self.count()?) };
        self.eat("additional");
        let kind = self.counter_kind()?;
        self.need("on it|them|~")?;
        let count = match count {
            Some(count) => self.scaled(count),
            None => self.after("equal to", Self::amount)?,
        };
        Some(Effect::Replacing(Edit::EnterWith { kind, count }))
    }

    pub fn as_it_enters(&mut self) -> Option<Reaction> {
        let event = Happening::Enters { what: THIS };
        if self.eat("you may have ~ enter tapped? as a copy of") {
            let tapped =
                (self.word_back(5) == "tapped").then(|| when(Condition::Did, Edit::EnterTapped.into()));
            let noun = self.need("any|a|an").and_then(|()| self.noun())?;
            let of = Ref::choose(noun.located()?);
            let except = self.copy_exceptions(noun.sort);
            let steps = [Edit::EnterAsCopy { of, except }.into()].into_iter().chain(tapped);
            return Some(Reaction::new(event, may(Ref::You, Effect::sequence(steps))));
        }
        self.need("as")?;
        require(self.definite()?.reference == Ref::This)?;
        self.need("enters ,")?;
        self.said.scope.is_entering = true;
        let mut steps = Vec::new();
        self.sentences(&mut steps)?;
        Some(Reaction::new(event, Effect::sequence(steps)))
    }
}
