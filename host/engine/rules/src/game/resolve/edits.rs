//! The instructions with which a replacement effect changes its event (rules 614 and 615).

use super::{Frame, Role, Then};
use crate::game::eval::Moment;
use crate::game::flow::Offer;
use crate::prelude::*;
use hotcast_model::{Amount, CounterKind, Edit};

/// Counters that an object enters with, as an event in the same batch as its arrival (rule 122.6).
pub(super) fn entering_counters(arrival: &Event, kind: &CounterKind, amount: i32) -> Event {
    let (subject, player, source) = (arrival.subject, arrival.player, arrival.source);
    let flags = EventFlags::ENTERING;
    Event {
        kind: EventKind::ADD_COUNTERS,
        subject,
        player,
        source,
        flags,
        amount,
        detail: kind.0.symbol().0,
        ..Event::default()
    }
}

impl Game<'_> {
    pub(super) fn edit_event(&mut self, frame: &mut Frame, effect: &Edit, answer: Option<Choice>) -> Then {
        let (Role::Replacing { shield } | Role::Fragment { shield }) = frame.role else { return Then::Next };
        let scope = &mut frame.scope;
        let is_entering = scope.event.kind == EventKind::MOVE && scope.event.to == Zone::BATTLEFIELD;
        match effect {
            Edit::Skip => scope.event.kind = EventKind::NOTHING,
            Edit::SetAmount { amount } => scope.event.amount = self.quantity(amount, scope),
            Edit::Prevent { amount } => {
                let is_preventable = scope.event.kind == EventKind::DAMAGE
                    && !scope.event.flags.contains(EventFlags::UNPREVENTABLE);
                let wanted = amount.as_ref().map_or(i32::MAX, |amount| self.quantity(amount, scope));
                let wanted = if is_preventable { wanted.min(scope.event.amount) } else { 0 };
                if let (None, Some((min, max))) = (answer, self.share_of_shield(shield, &scope.event, wanted))
                {
                    let (player, subject, mut choices) =
                        (scope.event.player, scope.event.subject, self.blank_choices());
                    choices.numbers(min, max);
                    return Then::Ask(
                        Decision { subject, min, max, ..frame.decision(DecisionKind::NUMBER, player) },
                        choices,
                    );
                }
                let prevented = self.take_points(shield, answer.map_or(wanted, |choice| choice.number));
                self.note(|game| {
                    format!("{prevented} damage to {} is prevented", game.label(scope.event.subject))
                });
                scope.event.amount -= prevented;
                scope.report(prevented);
            }
            Edit::Redirect { to } => {
                // Rule 614.9.
                let is_there =
                    |entity: &Entity| entity.as_player().is_some() || self.permanent(*entity).is_some();
                if let Some(subject) = self
                    .find(to, scope)
                    .into_iter()
                    .find(is_there)
                    .filter(|_| scope.event.kind == EventKind::DAMAGE)
                {
                    let taken = self.take_points(shield, scope.event.amount);
                    let rest = Event { amount: scope.event.amount - taken, ..scope.event };
                    self.batch_being_replaced()
                        .into_iter()
                        .filter(|_| rest.amount > 0)
                        .for_each(|it| it.split_off(rest));
                    scope.event =
                        Event { subject, player: self.object(subject).controller, amount: taken, ..rest };
                }
            }
            Edit::ExileWith { kind, count } if scope.event.kind == EventKind::MOVE => {
                let counters = entering_counters(&scope.event, kind, self.quantity(count, scope));
                self.divert(scope, Zone::EXILE);
                if let Some(batch) = self.batch_being_replaced().filter(|_| counters.amount > 0) {
                    batch.events.push(Event { to: Zone::EXILE, ..counters });
                }
            }
            Edit::Divert { to, bottom, shuffled, revealed } if scope.event.kind == EventKind::MOVE => {
                self.divert(scope, *to);
                scope.event.flags.set(EventFlags::BOTTOM, *bottom);
                scope.event.flags.set(EventFlags::SHUFFLED, *shuffled);
                scope.event.flags.set(EventFlags::REVEALED, *revealed);
            }
            Edit::EnterTapped => scope.event.flags.insert(EventFlags::TAPPED),
            Edit::EnterUntapped => scope.event.flags.remove(EventFlags::TAPPED),
            Edit::EnterWith { kind, count } if is_entering => {
                let count = self.quantity(count, &scope.about(scope.event.subject));
                let event = entering_counters(&scope.event, kind, count);
                if let Some(batch) = self.batch_being_replaced().filter(|_| event.amount > 0) {
                    batch.events.push(event);
                }
            }
            Edit::EnterAsCopy { of, except } if is_entering && self.live(scope.event.subject).is_some() => {
                if let Some(model) = self.acted_on(self.find(of, scope), scope).first() {
                    let (pool, (face, mut exceptions)) = (self.pool, self.copiable_values(*model));
                    exceptions.extend(except.as_ref().map(|changes| (changes.id, scope.memory.x)));
                    let object = self.at_mut(scope.event.subject.slot);
                    (object.copied, object.more_mut().copy_changes) = (face, exceptions);
                    object.reset_traits(pool);
                }
            }
            Edit::EnterUnder { who } if is_entering => {
                let player = self.players_in(who, scope).next().unwrap_or(scope.event.player);
                scope.event.player = player;
                if self.live(scope.event.subject).is_some() {
                    let object = self.at_mut(scope.event.subject.slot);
                    (object.controller, object.base_controller) = (player, player);
                }
            }
            Edit::EnterAs { changes } if is_entering && self.live(scope.event.subject).is_some() => {
                self.at_mut(scope.event.subject.slot)
                    .more_mut()
                    .copy_changes
                    .push((changes.id, scope.memory.x));
            }
            Edit::CreateToo { token, count } if scope.event.kind == EventKind::CREATE_TOKENS => {
                let more = Event { amount: self.quantity(count, scope), detail: token.id, ..scope.event };
                let is_fixed = matches!(count, Amount::Number(_));
                self.batch_being_replaced().into_iter().for_each(|batch| batch.add_creation(more, is_fixed));
            }
            Edit::CreateAsCopies { of } if scope.event.kind == EventKind::CREATE_TOKENS => {
                if let Some(&model) = self.find(of, scope).first() {
                    let face = self.copiable_values(model).0;
                    scope.event = Event {
                        result: model,
                        detail: face.0,
                        from: crate::game::events::ADDED,
                        ..scope.event
                    };
                }
            }
            Edit::Afterwards | Edit::AfterwardsOnce => {
                let is_own = |earlier: &Frame| {
                    (earlier.ability, earlier.scope.source) == (frame.ability, frame.scope.source)
                };
                if *effect == Edit::AfterwardsOnce
                    && self.batch_being_replaced().is_some_and(|batch| batch.afterwards.iter().any(is_own))
                {
                    return Then::Stop;
                }
                let mut rest = Frame { role: Role::Plain, ..frame.clone() };
                rest.go_to(frame.pc + 1);
                self.batch_being_replaced().into_iter().for_each(|batch| batch.afterwards.push(rest.clone()));
                return Then::Stop;
            }
            // An earlier instruction has made the event one that these don't apply to.
            Edit::Divert { .. }
            | Edit::ExileWith { .. }
            | Edit::EnterWith { .. }
            | Edit::EnterAsCopy { .. }
            | Edit::EnterUnder { .. }
            | Edit::EnterAs { .. }
            | Edit::CreateAsCopies { .. }
            | Edit::CreateToo { .. } => {}
            // These are consulted, not carried out.
            Edit::OneMoreTime | Edit::Produce { .. } => {}
        }
        Then::Next
    }

    fn divert(&mut self, scope: &mut Scope, to: Zone) {
        let event = &mut scope.event;
        if event.to == Zone::BATTLEFIELD && event.from == to && to != Zone::LIBRARY {
            // It stays where it is.
            event.kind = EventKind::NOTHING;
            return;
        }
        if to == Zone::EXILE && scope.source != event.subject {
            // Rule 607.2b.
            event.source = scope.source;
        }
        event.to = to;
    }

    /// The least and most of `damage` that a shield may prevent, if it can't also cover what others
    /// are about to be dealt at the same time, so that a player must share it out (rule 615.7).
    fn share_of_shield(&mut self, shield: u32, damage: &Event, wanted: i32) -> Option<(i32, i32)> {
        let effect = self.ongoing.iter().find(|effect| effect.timestamp == shield)?;
        let (points, scope) = (effect.points?, effect.scope.clone());
        let pattern = &self.pool.ability(effect.waiting_ability(self.pool)?).listener()?.event;
        let batch = self.batch_being_replaced()?;
        let waiting = batch.events[batch.cursor + 1..].to_vec();
        let covered = waiting.iter().filter(|other| {
            other.subject != damage.subject
                && other.player == damage.player
                && self.matches(pattern, other, &scope, Moment::Proposed).is_some()
        });
        let rest = covered.map(|other| other.amount).fold(0, i32::saturating_add);
        Some(((points - rest).max(0), points.min(wanted))).filter(|(least, most)| least < most)
    }

    /// Puts the edited event back in its batch, where other replacements may then apply to it.
    pub(super) fn finish_replacement(&mut self, frame: &Frame) {
        let mut event = frame.scope.event;
        // A card that would go back to the library that it is in only needs the shuffle.
        if event.kind == EventKind::MOVE
            && event.from == event.to
            && event.flags.contains(EventFlags::SHUFFLED)
        {
            event = self.event(EventKind::SHUFFLE, Entity::player(self.object(event.subject).owner));
        }
        // Whether it can be destroyed was settled before any replacement applied.
        let destroyed = event.flags & EventFlags::DESTROYED;
        event.flags -= destroyed;
        self.admit(&mut event);
        event.flags |= destroyed;
        if let Some(batch) = self.batch_being_replaced() {
            batch.events[batch.cursor] = event;
        }
    }
}
