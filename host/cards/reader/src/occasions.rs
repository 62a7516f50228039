//! When an event counts, and for how long it is waited for: "for the first time each turn", "when you next".

use super::build::{THIS, YOU, at_least, not, this_turn, uses};
use super::parser::{Parser, require};
use super::triggers::either;
use hotcast_model::{
    Amount, Comparison, Condition, CounterKind, DefinedEffect, Duration, Effect, Filter, Happening, Name,
    ONCE_EACH_TURN, Ref, Zone,
};

pub fn provided(event: Happening, condition: Condition) -> Happening {
    Happening::Provided { event: Box::new(event), condition: Box::new(condition) }
}

/// Makes the one optional effect note that it was done, and returns the test that it hasn't been (rule 603.2h).
pub fn limit_to_once(effect: &mut Effect) -> Option<Condition> {
    let (Effect::May { effect: chosen, .. } | Effect::IfPaid { effect: chosen, .. }) = effect else {
        return None;
    };
    let action = Name::new(ONCE_EACH_TURN);
    let note = DefinedEffect::Announce { action: action.clone(), who: Ref::This };
    **chosen = Effect::sequence([note.into(), std::mem::replace(&mut **chosen, Effect::Nothing)]);
    Some(not(at_least(this_turn(Happening::Does { who: THIS, action }), 1)))
}

impl Parser<'_> {
    /// Whether a sentence comes next that limits how often a trigger works.
    pub fn at_limit(&self) -> bool {
        self.peek("this ability triggers") || self.peek("do this only once")
    }

    /// "first", "fourth"
    pub fn place_in_order(&mut self) -> Option<i32> {
        let words =
            ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];
        self.take(|word| Some(words.iter().position(|it| *it == word)? as i32 + 1))
    }

    /// The event with what follows it to narrow down when it counts.
    pub fn occasion(&mut self, mut event: Happening, is_by_player: bool) -> Option<Happening> {
        if let Some(time) = self.after("for the", |p| p.place_in_order().filter(|_| p.eat("time each turn")))
        {
            // The times are counted for the player concerned, who isn't always the one that does it.
            let is_batch = matches!(event, Happening::OneOrMore { .. });
            let is_unclear = |part: &Happening| {
                matches!(part, Happening::PutsCounters { .. } | Happening::State { .. })
                    || (is_batch && matches!(part, Happening::DealsDamage { .. }))
            };
            require(
                !super::build::has_own(&mut event, is_unclear)
                    && (!is_batch || uses(&mut event, &Filter::Yours)),
            )?;
            event = Happening::Nth { event: Box::new(event), time, per_object: !is_by_player && !is_batch };
        }
        let turns = [
            ("during your turn", Condition::YourTurn),
            ("during each of your turns", Condition::YourTurn),
            ("during an|each opponent 's turn", not(Condition::YourTurn)),
        ];
        let condition = self.lookup(&turns).or_else(|| self.after("while", |p| p.aside(Self::condition)));
        Some(match condition {
            Some(condition) => provided(event, condition),
            None => event,
        })
    }

    /// "+1/+1 counters", or "counters" of any kind.
    pub fn some_counters(&mut self) -> Option<Option<CounterKind>> {
        if self.eat("counters") { Some(None) } else { self.counter_kind().map(Some) }
    }

    /// "one or more +1/+1 counters are put on this creature", "the fourth plan counter is put on it"
    pub fn counter_event(&mut self) -> Option<Happening> {
        let place = self.after("the", Self::place_in_order);
        require(place.is_some() || self.eat("one or more"))?;
        let kind = Some(self.counter_kind()?);
        let is_put = self.lookup(&[("is|are put on", true), ("are removed from", false)])?;
        let (what, sort, _) = self.event_subject().filter(|(_, _, several)| !several)?;
        self.note_subject(&what, sort, Zone::BATTLEFIELD);
        self.said.scope.that_much = Some(Amount::ThatMuch);
        if !is_put {
            return place.is_none().then_some(Happening::LosesCounters { what, kind });
        }
        let event = Happening::GetsCounters { what, kind: kind.clone(), by_effect: false };
        let Some(place) = place else { return Some(event) };
        // Rule 122.7.
        let now = Amount::Counters { kind: kind?, on: Ref::That };
        let before = Amount::Minus(Box::new(now.clone()), Box::new(Amount::ThatMuch));
        let was_short = Condition::Compare(before, Comparison::Less, Amount::Number(place));
        Some(provided(event, Condition::All(vec![at_least(now, place), was_short])))
    }

    /// "Whenever a creature dies this turn, ...", as an instruction (rule 603.7b).
    pub fn trigger_for_now(&mut self) -> Option<Effect> {
        let repeating = self.peek("whenever");
        require(self.peek("when|whenever"))?;
        let event = match self.eat("when you next") {
            true => either(self.list("or", |p| p.player_verb_of_event(YOU, Ref::You))?),
            false => self.trigger_head()?,
        };
        let until = self.duration().or_else(|| self.said.scope.duration.take())?;
        // Only a printed ability adds its mana without using the stack (rule 605.1b).
        require(
            !matches!(event.core(), Happening::BecomesTapped { for_mana: true, .. })
                && until != Duration::Forever,
        )?;
        self.need(",")?;
        let (first, mut steps) = (self.said.targets.len(), Vec::new());
        if self.next_sentence_depends() {
            self.sentences(&mut steps)?;
            require(self.at_end())?;
        } else {
            steps.push(self.statement()?);
            // Any other sentence might belong to the trigger or not.
            require(matches!(self.ahead(1), "" | "•" | "activate") || self.at_end() || self.peek(". \""))?;
        }
        let own = self.said.targets.split_off(first);
        let effect = super::targets::declare(Effect::sequence(steps), &own, first);
        Some(Effect::Later { event, effect: effect.into(), until, repeating })
    }

    /// Whether just one more sentence follows this one, and can only be about what this one does.
    fn next_sentence_depends(&mut self) -> bool {
        self.sees(|p| {
            let length = p.rest().iter().position(|word| word.text == ".")?;
            require(p.rest().iter().filter(|word| word.text == ".").count() == 2)?;
            p.skip(length + 1);
            let openings = [
                "you may choose new targets",
                "if|when you do ,",
                "sacrifice|exile it|them",
                "it|they gain+",
            ];
            require(openings.iter().any(|opening| p.peek(opening)))
        })
    }
}
