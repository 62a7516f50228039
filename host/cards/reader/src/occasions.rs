//! When an event counts, and for how long it is waited for: "for the first time each turn", "when you next".

use super::build::{THIS, YOU, at_least, not, this_turn, uses};
use super::parser::{Parser, require};
use hotcast_model::{
    Amount, Comparison, Condition, CounterKind, DefinedEffect, Duration, Effect, Filter, Happening, Name,
    ONCE_EACH_TURN, Ref, Step, Zone,
};

pub fn provided(event: Happening, condition: Condition) -> Happening {
    Happening::Provided { event: Box::new(event), condition: Box::new(condition) }
}

pub fn in_combat() -> Condition {
    use Step as S;
    let steps =
        [S::BEGIN_COMBAT, S::ATTACKERS, S::BLOCKERS, S::FIRST_STRIKE_DAMAGE, S::COMBAT_DAMAGE, S::END_COMBAT];
    Condition::Either(steps.map(|step| Condition::During { step }).into())
}

pub fn in_your_main_phase() -> Condition {
    let main = [Step::MAIN1, Step::MAIN2].map(|step| Condition::During { step });
    Condition::All(vec![Condition::YourTurn, Condition::Either(main.into())])
}

/// Whether the event's test is of an amount that is known only once its parts have been added up.
pub fn tests_a_total(event: &Happening) -> bool {
    let Happening::Provided { event, condition } = event else { return false };
    matches!(**event, Happening::DealsDamage { to: None, .. } | Happening::DealtDamage { by: None, .. })
        && uses(&mut (**condition).clone(), &Amount::ThatMuch)
}

/// Whether it is the kind of event that an instruction waits for without saying how long: what befalls a known permanent.
fn ends_a_tie(event: &Happening) -> bool {
    use Happening::*;
    match event {
        Either(parts) => parts.iter().all(ends_a_tie),
        Leaves { what } | Dies { what } | BecomesUntapped { what } | ChangesControl { what, .. } => {
            matches!(what, Filter::Is(Ref::This | Ref::Targeted(_)))
        }
        _ => false,
    }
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
        let words = [
            "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth",
            "eleventh", "twelfth",
        ];
        self.take(|word| Some(words.iter().position(|it| *it == word)? as i32 + 1))
    }

    /// The event with what follows it to narrow down when it counts.
    pub fn occasion(&mut self, mut event: Happening, is_by_player: bool) -> Option<Happening> {
        if let Some(time) = self.after("for the", |p| {
            p.place_in_order().filter(|_| {
                p.eat("time each turn") || (p.eat("time") && p.peek("during each of your|their turns"))
            })
        }) {
            // The times are counted for the player concerned, who isn't always the one that does it.
            let is_batch = matches!(event, Happening::OneOrMore { .. });
            let is_unclear = |part: &Happening| {
                matches!(part, Happening::PutsCounters { .. } | Happening::State { .. })
                    || (is_batch && matches!(part, Happening::DealsDamage { .. }))
            };
            require(
                !super::build::has_own(&mut event, is_unclear)
                    && (!is_batch
                        || uses(&mut event, &Filter::Yours)
                        || uses(&mut event, &Filter::OwnedBy { who: Ref::You })),
            )?;
            event = Happening::Nth { event: Box::new(event), time, per_object: !is_by_player && !is_batch };
        }
        let condition = self.time_of_turn().or_else(|| self.after("while", |p| p.aside(Self::condition)));
        if let Some(condition) = condition {
            event = provided(event, condition);
        }
        Some(self.attempt(|p| p.not_the_first(&event)).map_or(event.clone(), |test| provided(event, test)))
    }

    /// "during your turn", "during combat"
    fn time_of_turn(&mut self) -> Option<Condition> {
        require(self.peek("during"))?;
        let yours = |step| Condition::All(vec![Condition::YourTurn, Condition::During { step }]);
        let theirs = Condition::Is { what: Ref::ThatPlayer, filter: Filter::Is(Ref::ActivePlayer) };
        self.lookup(&[
            ("during each? of? your turn+", Condition::YourTurn),
            ("during an|each opponent 's turn", not(Condition::YourTurn)),
            ("during each? of? their turn+", theirs),
            ("during combat", in_combat()),
            ("during your main phase", in_your_main_phase()),
            ("during your untap step", yours(Step::UNTAP)),
            ("during your upkeep", yours(Step::UPKEEP)),
            ("during your end step", yours(Step::END)),
            ("during the declare attackers step", Condition::During { step: Step::ATTACKERS }),
        ])
    }

    /// "other than your first spell each turn"
    fn not_the_first(&mut self, event: &Happening) -> Option<Condition> {
        let Happening::Cast { by, .. } = event.core() else { return None };
        let by = if *by == YOU { YOU } else { Filter::Is(Ref::ThatPlayer) };
        let what = self.after("other than your|their|the first", Self::noun)?.filter;
        _ = self.eat("you|they cast") || self.eat("that player casts");
        self.need("each|that turn")?;
        Some(at_least(super::history::earlier(Happening::Cast { what, by, from: None }), 1))
    }

    /// "+1/+1 counters", or "counters" of any kind.
    pub fn some_counters(&mut self) -> Option<Option<CounterKind>> {
        if self.eat("counter+") { Some(None) } else { self.counter_kind().map(Some) }
    }

    /// "one or more +1/+1 counters are put on this creature", "the fourth plan counter is put on it"
    pub fn counter_event(&mut self) -> Option<Happening> {
        let place = self.after("the", Self::place_in_order);
        let is_last = self.eat("the last");
        let is_each =
            place.is_none() && !is_last && self.lookup(&[("a|an", true), ("one or more", false)])?;
        let kind = self.some_counters()?;
        let is_put = self.lookup(&[("is|are put on", true), ("is|are removed from", false)])?;
        let event = self.counters_change(is_put, kind.clone(), is_each)?;
        if is_last {
            let none_left = super::history::exactly(Amount::Counters { kind: kind?, on: Ref::That }, 0);
            return (!is_put).then(|| provided(event, none_left));
        }
        let Some(place) = place else { return Some(event) };
        require(is_put)?;
        // Rule 122.7.
        let now = Amount::Counters { kind: kind?, on: Ref::That };
        let before = Amount::Minus(Box::new(now.clone()), Box::new(Amount::ThatMuch));
        let was_short = Condition::Compare(before, Comparison::Less, Amount::Number(place));
        Some(provided(event, Condition::All(vec![at_least(now, place), was_short])))
    }

    /// What counters are put on or removed from. With `is_each`, it is an event for each counter.
    pub fn counters_change(
        &mut self,
        is_put: bool,
        kind: Option<CounterKind>,
        is_each: bool,
    ) -> Option<Happening> {
        let (what, sort, several) = self.event_subject().filter(|(_, _, several)| !(*several && is_each))?;
        self.note_subject(&what, sort, Zone::BATTLEFIELD);
        if what == THIS && self.eat("while it is exiled") {
            self.works_from(Zone::EXILE, sort)?;
        }
        self.said.scope.that_much = (!several).then_some(Amount::ThatMuch);
        let event = Box::new(match is_put {
            true => Happening::GetsCounters { what, kind, by_effect: false },
            false => Happening::LosesCounters { what, kind },
        });
        Some(match (several, is_each) {
            (true, _) => Happening::OneOrMore { event },
            (_, true) => Happening::OneByOne { event },
            _ => *event,
        })
    }

    /// "Whenever a creature dies this turn, ...", as an instruction (rule 603.7b).
    pub fn trigger_for_now(&mut self) -> Option<Effect> {
        let repeating = !self.peek("when");
        require(self.peek("when|whenever") || self.peek("at the beginning of each"))?;
        let follows_sentence = self.previous_word() == ".";
        let event = match self.eat("when you next") {
            true => self.player_verbs(YOU, Ref::You)?,
            false => self.trigger_head()?,
        };
        require(!super::build::has_own(&mut event.clone(), tests_a_total))?;
        let stated = self.duration().or_else(|| self.said.scope.duration.take());
        require(stated.is_some() || (!repeating && follows_sentence && ends_a_tie(&event)))?;
        let is_open = stated.is_none();
        let until = stated.unwrap_or(Duration::Forever);
        // Only a printed ability adds its mana without using the stack (rule 605.1b).
        require(
            !matches!(event.core(), Happening::BecomesTapped { for_mana: true, .. })
                && (is_open || until != Duration::Forever),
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
