//! What events lead to, in the same batch.

use super::Batch;
use crate::game::flow::{Outcome, limits};
use crate::prelude::*;

impl Game<'_> {
    #[inline]
    pub(super) fn expand(&mut self, batch: &mut Batch) {
        for index in 0..batch.start {
            let event = batch.events[index];
            match event.kind {
                EventKind::DAMAGE => self.add_results_of_damage(&event, batch),
                EventKind::DRAW => {
                    if let Some(top) = self.player(event.player).library.last() {
                        let card = self.entity(*top);
                        batch.events[index].result = Entity { generation: card.generation + 1, ..card };
                        batch.events.push(self.move_event(card, Zone::HAND));
                    }
                }
                EventKind::CREATE_TOKENS => self.add_tokens(&event, batch),
                _ => {}
            }
        }
    }

    /// Rule 120.3.
    fn add_results_of_damage(&self, damage: &Event, batch: &mut Batch) {
        let (source, hit) = (self.object(damage.source), self.object(damage.subject));
        let flags = EventFlags::BY_DAMAGE | (damage.flags & EventFlags::COMBAT);
        let result = |kind, counter: Symbol| Event { kind, flags, detail: counter.0, ..*damage };
        if hit.has_status(Status::PLAYER) {
            match source.has_keyword(Keywords::INFECT) {
                true => batch.events.push(result(EventKind::ADD_COUNTERS, counters::POISON)),
                false => batch.merge(result(EventKind::LOSE_LIFE, Symbol::NONE), |_| true),
            }
        }
        if hit.is(Types::PLANESWALKER) {
            batch.merge(result(EventKind::REMOVE_COUNTERS, counters::LOYALTY), |_| true);
        }
        if hit.is(Types::BATTLE) {
            batch.merge(result(EventKind::REMOVE_COUNTERS, hotcast_model::DEFENSE), |_| true);
        }
        if hit.is(Types::CREATURE) && source.has_keyword(Keywords::WITHER | Keywords::INFECT) {
            batch.events.push(result(EventKind::ADD_COUNTERS, counters::MINUS_ONE));
        }
        if source.has_keyword(Keywords::LIFELINK) {
            // All that one source deals at once is one gain of life (rule 702.15e).
            let gain = self.event(EventKind::GAIN_LIFE, Entity::player(source.controller));
            let gain = Event { amount: damage.amount, source: damage.source, flags, ..gain };
            batch.merge(gain, |earlier| earlier.source == damage.source);
        }
    }

    /// Rule 111.2.
    fn add_tokens(&mut self, creation: &Event, batch: &mut Batch) {
        if self.object_count().saturating_add(creation.amount as usize) > limits::OBJECTS {
            return self.end_game(Outcome::Unfinished);
        }
        // For a copy, the event's result is what is copied.
        let mut exceptions = self.copiable_values(creation.result).1;
        exceptions.extend(batch.rider.map(|changes| (changes, batch.rider_x)));
        for _ in 0..creation.amount {
            let token = self.allocate(FaceId(creation.detail), creation.player, Status::TOKEN);
            if !exceptions.is_empty() {
                self.at_mut(token.slot).more_mut().copy_changes.clone_from(&exceptions);
            }
            self.at_mut(token.slot).attached_to = batch.host;
            let entry = self.move_event(token, Zone::BATTLEFIELD);
            batch.events.push(Event { flags: creation.flags, source: creation.source, ..entry });
        }
    }
}

impl Batch {
    /// Adds a result, or adds its amount to one of the same kind and subject that is `alike`.
    fn merge(&mut self, event: Event, alike: impl Fn(&Event) -> bool) {
        let same = |earlier: &&mut Event| {
            earlier.kind == event.kind && earlier.subject == event.subject && alike(earlier)
        };
        match self.events[self.start..].iter_mut().find(same) {
            Some(earlier) => earlier.amount = earlier.amount.saturating_add(event.amount),
            None => self.events.push(event),
        }
    }
}
