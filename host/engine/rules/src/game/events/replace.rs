//! Replacement and prevention effects (rules 614 to 616).

use super::Batch;
use super::listeners::Listening;
use crate::game::eval::Moment;
use crate::game::flow::Offer;
use crate::game::resolve::{Frame, Role};
use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::Edit;

enum Interruption {
    Ask(Decision, Vec<Choice>),
    Run(Box<Frame>),
}

impl Game<'_> {
    #[inline]
    pub(super) fn may_interrupt(&self, events: &[Event]) -> bool {
        let replaceable = self.pool.index.replacements;
        (replaceable != Channels::default() && Channels::of_events(events).intersects(replaceable))
            || events.iter().any(|event| self.is_homeless_aura(event))
    }

    /// Works through the events. Returns true when none is left to replace, and otherwise takes the
    /// batch and leaves it as a task.
    #[inline(never)]
    pub(super) fn replace_events(&mut self, batch: &mut Batch, mut answer: Option<Choice>) -> bool {
        while batch.pass < PLAYERS {
            while let Some(event) = batch.events.get(batch.cursor) {
                let is_their_turn =
                    event.player == self.turn_order()[batch.pass] || !batch.applied.is_empty();
                let is_due = event.kind != EventKind::NOTHING && is_their_turn;
                let Some(interruption) = is_due.then(|| self.interruption(batch, answer.take())).flatten()
                else {
                    // An event that has come to concern another player comes up again in their pass (rule 614.5).
                    if !batch.applied.is_empty()
                        && batch.events[batch.cursor].player != self.turn_order()[batch.pass]
                    {
                        let place = batch.cursor;
                        batch.inherited.extend(batch.applied.iter().map(|listening| (place, *listening)));
                    }
                    batch.cursor += 1;
                    batch.applied.clear();
                    continue;
                };
                self.push(Task::Batch(Box::new(std::mem::take(batch))));
                match interruption {
                    Interruption::Ask(decision, choices) => self.ask(decision, choices),
                    Interruption::Run(frame) => self.push(Task::Run(frame)),
                }
                return false;
            }
            (batch.pass, batch.cursor) = (batch.pass + 1, batch.start);
        }
        true
    }

    fn interruption(&mut self, batch: &mut Batch, answer: Option<Choice>) -> Option<Interruption> {
        let event = batch.events[batch.cursor];
        let mut candidates =
            self.with_arrival_previewed(&event, |game| game.applicable_replacements(&event, batch));
        if candidates.is_empty() {
            return self.find_home_for_aura(&mut batch.events[batch.cursor], answer);
        }
        let shortcuts = self.shortcuts[event.player];
        let alike = candidates
            .iter()
            .all(|(other, _)| other.ability == candidates[0].0.ability && other.ongoing == 0);
        // The affected player chooses which applies first (rule 616.1).
        if answer.is_none()
            && candidates.len() > 1
            && !shortcuts.auto_order
            && !(alike && shortcuts.merge_alike)
        {
            let mut choices = self.blank_choices();
            for (number, (listening, _)) in (0..).zip(&candidates) {
                choices.offer(ChoiceKind::ABILITY, listening.source, listening.ability, number);
            }
            let (kind, player, subject) = (DecisionKind::ORDER_REPLACEMENTS, event.player, event.subject);
            return Some(Interruption::Ask(
                Decision { kind, player, subject, ..Decision::default() },
                choices,
            ));
        }
        let (listening, scope) = candidates.swap_remove(answer.map_or(0, |choice| choice.number as usize));
        batch.applied.push(listening);
        // "The next time" covers all the damage that is dealt at once (rule 615.8).
        if event.kind == EventKind::DAMAGE {
            batch.used_shields.extend((listening.ongoing != 0).then_some(listening.ongoing));
        } else {
            self.use_waiting_effect(listening.ongoing);
        }
        let role = Role::Replacing { shield: listening.ongoing };
        Some(Interruption::Run(Frame::new(listening.ability, scope, role)))
    }

    fn applicable_replacements(&self, event: &Event, batch: &Batch) -> Vec<(Listening, Scope)> {
        let channels = Channels::of_event(event);
        let mut listeners = self.listeners(Has::REPLACEMENT, channels);
        self.for_each_roaming(event.subject, Has::REPLACEMENT, channels, |listening| {
            listeners.push(listening)
        });
        if listeners.is_empty() {
            return Vec::new();
        }
        // What a replacement does instead isn't replaced by it again either (rule 614.5).
        let enclosing = self
            .flow
            .tasks
            .iter()
            .filter_map(|task| if let Task::Batch(outer) = task { Some(&**outer) } else { None });
        let is_spent = |listening: &Listening| {
            enclosing.clone().chain([batch]).any(|batch| {
                batch.applied.contains(listening) || batch.inherited.contains(&(batch.cursor, *listening))
            })
        };
        let applicable =
            listeners.into_iter().filter(|listening| !is_spent(listening)).filter_map(|listening| {
                let listener = self.pool.ability(listening.ability).listener()?;
                if listener.is_selfish && !listening.takes_part_in(event) {
                    return None;
                }
                let mut scope = self.scope_of_listener(&listening);
                if listening.source.is_none() {
                    scope.controller = event.player;
                }
                let found = self.matches(&listener.event, event, &scope, Moment::Proposed)?;
                scope.react_to(event, found);
                self.allows(&listener.condition, &scope).then_some((listening, scope))
            });
        let mut candidates: Vec<_> = applicable.collect();
        if candidates.len() > 1 {
            let has = |listening: &Listening, is_it: fn(&Edit) -> bool| {
                let mut program = self.pool.ability(listening.ability).program.iter();
                program.any(|op| matches!(op, Op::Act(Act::Replacing(edit)) if is_it(edit)))
            };
            // A change of controller comes first, and then becoming a copy (rules 616.1b and 616.1c).
            let early: [fn(&Edit) -> bool; 2] = [
                |edit| matches!(edit, Edit::EnterUnder { .. }),
                |edit| matches!(edit, Edit::EnterAsCopy { .. }),
            ];
            if let Some(is_it) =
                early.into_iter().find(|is_it| candidates.iter().any(|(it, _)| has(it, *is_it)))
            {
                candidates.retain(|(it, _)| has(it, is_it));
            }
            // The order that is offered first leaves a permanent untapped.
            candidates.sort_by_key(|(it, _)| has(it, |edit| *edit == Edit::EnterUntapped));
        }
        candidates
    }

    #[inline]
    pub(super) fn is_homeless_aura(&self, event: &Event) -> bool {
        let is_homeless = |aura: &Object| aura.has(Has::AURA) && aura.attached_to.is_none();
        event.to == Zone::BATTLEFIELD
            && event.kind == EventKind::MOVE
            && is_homeless(self.object(event.subject))
    }

    /// An Aura that enters without having been cast (rules 303.4f and 303.4g).
    fn find_home_for_aura(&mut self, event: &mut Event, answer: Option<Choice>) -> Option<Interruption> {
        if !self.is_homeless_aura(event) {
            return None;
        }
        if let Some(choice) = answer {
            self.at_mut(event.subject.slot).attached_to = choice.entity;
            return None;
        }
        let mut choices = self.blank_choices();
        for zone in [Zone::NOWHERE, Zone::BATTLEFIELD, Zone::GRAVEYARD] {
            self.for_each_in(zone, |slot| {
                if self.can_attach(event.subject, self.entity(slot)) {
                    choices.entity(self.entity(slot));
                }
            });
        }
        if choices.is_empty() {
            event.kind = EventKind::NOTHING;
            return None;
        }
        let (kind, player, purpose, source) =
            (DecisionKind::OBJECT, event.player, Purpose::ENCHANT, event.subject);
        let ability = self.pool.face(self.object(source).traits.face).spell;
        let decision =
            Decision { kind, player, purpose, source, ability, min: 1, max: 1, ..Decision::default() };
        Some(Interruption::Ask(decision, choices))
    }
}
