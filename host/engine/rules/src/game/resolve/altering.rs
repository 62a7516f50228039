//! The instructions that alter a spell on the stack, or counters of whatever kind.

use super::{Frame, Then};
use crate::prelude::*;
use hotcast_model::Alteration;

impl Game<'_> {
    pub(super) fn alter(&mut self, frame: &mut Frame, effect: &Alteration, answer: Option<Choice>) -> Then {
        let (scope, source) = (&frame.scope, frame.scope.source);
        let change = |kind, object, (counter, amount): (Symbol, i32)| Event {
            amount,
            source,
            detail: counter.0,
            ..self.event(kind, object)
        };
        let (mut events, mut tally) = (Vec::new(), EventKind::ADD_COUNTERS);
        let acted_on = match effect {
            Alteration::NewTargets { of } => return self.choose_new_targets(frame, of, answer),
            Alteration::ChangeTargetTo { of, to } => return self.change_target(frame, of, Some(to), answer),
            Alteration::TakeSpell { what } => {
                self.take_spells(what, &mut frame.scope);
                return Then::Next;
            }
            Alteration::MoveCounters { from, to, kind, count } => {
                let most = count.as_ref().map_or(i32::MAX, |count| self.quantity(count, scope));
                let mut takers = self.permanents_in(to, scope);
                takers.truncate(1);
                for taker in &takers {
                    for giver in self.permanents_in(from, scope).into_iter().filter(|giver| giver != taker) {
                        let present = self.object(giver).all_counters().iter();
                        for (counter, amount) in
                            present.filter(|it| kind.as_ref().is_none_or(|kind| kind.0.symbol() == it.0))
                        {
                            let moved = (*counter, most.min(*amount));
                            events.push(change(EventKind::REMOVE_COUNTERS, giver, moved));
                            events.push(change(EventKind::ADD_COUNTERS, *taker, moved));
                        }
                    }
                }
                takers
            }
            Alteration::SameCounters { from, on } => {
                let takers = self.permanents_in(on, scope);
                for model in self.find(from, scope) {
                    for counters in self.object(model).all_counters() {
                        events.extend(
                            takers.iter().map(|taker| change(EventKind::ADD_COUNTERS, *taker, *counters)),
                        );
                    }
                }
                takers
            }
            Alteration::RemoveDamage { from } => {
                for permanent in self.permanents_in(from, scope) {
                    self.edit(permanent.slot, |object| object.damage = 0);
                }
                self.touch(Reads::DAMAGE);
                return Then::Next;
            }
            Alteration::RemoveAllCounters { from } => {
                tally = EventKind::REMOVE_COUNTERS;
                let objects = self.find(from, scope);
                for object in &objects {
                    events.extend(
                        self.object(*object).all_counters().iter().map(|it| change(tally, *object, *it)),
                    );
                }
                objects
            }
            Alteration::RemoveACounter { from }
            | Alteration::MoveACounter { from, .. }
            | Alteration::AnotherCounter { on: from } => {
                let objects: Entities = self.find(from, scope).into_iter().take(1).collect();
                let present =
                    objects.iter().filter_map(|object| self.live(*object)).flat_map(Object::all_counters);
                let kinds: Vec<Symbol> = present.map(|(kind, _)| *kind).collect();
                if answer.is_none() && kinds.len() > 1 {
                    return self.ask_word(frame, frame.scope.controller, kinds);
                }
                let kind = answer.map(|choice| Symbol(choice.number as u32)).or(kinds.first().copied());
                let (giver, taker) = if let Alteration::MoveACounter { to, .. } = effect {
                    // Rule 122.5.
                    let can_take = |taker: &Entity| {
                        !objects.contains(taker)
                            && kind.is_some_and(|kind| !self.refuses_counters(*taker, kind))
                    };
                    let taker = self.permanents_in(to, scope).into_iter().find(can_take);
                    (taker.and(objects.first().copied()), taker)
                } else if matches!(effect, Alteration::AnotherCounter { .. }) {
                    (None, objects.first().copied())
                } else {
                    tally = EventKind::REMOVE_COUNTERS;
                    (objects.first().copied(), None)
                };
                events.extend(
                    kind.zip(giver).map(|(kind, giver)| change(EventKind::REMOVE_COUNTERS, giver, (kind, 1))),
                );
                events.extend(
                    kind.zip(taker).map(|(kind, taker)| change(EventKind::ADD_COUNTERS, taker, (kind, 1))),
                );
                taker.map_or(objects, |taker| std::iter::once(taker).collect())
            }
        };
        self.acted_on(acted_on, &mut frame.scope);
        self.tallied(tally, |_, list| *list = events)
    }
}
