//! What events lead to, in the same batch.

use super::Batch;
use crate::game::flow::{Outcome, limits};
use crate::prelude::*;

/// The `from` of tokens that a replacement adds, which get none of the exceptions of the others.
pub(crate) const ADDED: Zone = Zone::OUTSIDE;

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

    /// Whether the tokens of a creation will fit the filter.
    pub(crate) fn would_create(&self, what: &hotcast_model::Filter, creation: &Event, scope: &Scope) -> bool {
        let mut token = Object::new(self.pool, FaceId(creation.detail), creation.player, Zone::BATTLEFIELD);
        token.status = Status::TOKEN;
        self.object_fits(what, Entity::NONE, &token, scope)
    }

    /// Rule 111.2.
    fn add_tokens(&mut self, creation: &Event, batch: &mut Batch) {
        if self.object_count().saturating_add(creation.amount as usize) > limits::OBJECTS {
            return self.end_game(Outcome::Unfinished);
        }
        // For a copy, the event's result is what is copied.
        let mut exceptions = self.copiable_values(creation.result).1;
        let is_own = creation.from != ADDED;
        exceptions.extend(batch.rider.filter(|_| is_own).map(|changes| (changes, batch.rider_x)));
        for _ in 0..creation.amount {
            let token = self.allocate(FaceId(creation.detail), creation.player, Status::TOKEN);
            if !exceptions.is_empty() {
                self.at_mut(token.slot).more_mut().copy_changes.clone_from(&exceptions);
            }
            self.at_mut(token.slot).attached_to = if is_own { batch.host } else { Entity::NONE };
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

    /// Adds tokens to the creation at the cursor. With `once`, the replacement that does so is spent on all
    /// that the player is creating.
    pub(crate) fn add_creation(&mut self, more: Event, once: bool) {
        let is_alike =
            |(_, other): &(usize, &Event)| once && (other.kind, other.player) == (more.kind, more.player);
        let later = self.events.iter().enumerate().skip(self.cursor + 1).filter(is_alike);
        self.inherited.extend(later.filter_map(|(place, _)| Some((place, *self.applied.last()?))));
        self.split_off(Event { from: ADDED, result: Entity::NONE, ..more });
    }
}
