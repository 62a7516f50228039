//! Dropping events that can't happen (rule 101.2), and the replacements that the rules make themselves.

use crate::prelude::*;

impl Game<'_> {
    #[inline]
    pub(crate) fn admit(&mut self, event: &mut Event) {
        if self.pool.index.board.amends_events {
            self.amend(event);
        }
        let possible = match event.kind {
            EventKind::MOVE => self.admit_move(event),
            EventKind::DAMAGE => {
                if self.is_unpreventable(event) {
                    event.flags.insert(EventFlags::UNPREVENTABLE);
                }
                event.amount > 0 && self.can_be_damaged(event)
            }
            EventKind::DRAW => {
                // The turn's history tells by this which draws were in the draw step.
                event.detail = self.turn.step.0.into();
                true
            }
            EventKind::GAIN_LIFE => {
                event.amount > 0 && !self.object(event.subject).has_rule(Rules::CANT_GAIN_LIFE)
            }
            EventKind::LOSE_LIFE | EventKind::CREATE_TOKENS | EventKind::ADD_MANA => event.amount > 0,
            EventKind::TAP => self.permanent(event.subject).is_some_and(|object| !object.is_tapped()),
            EventKind::UNTAP => self.permanent(event.subject).is_some_and(|object| {
                // Rule 122.1d.
                if object.counters(counters::STUN) > 0 {
                    (event.kind, event.detail, event.amount) =
                        (EventKind::REMOVE_COUNTERS, counters::STUN.0, 1);
                }
                object.is_tapped()
            }),
            EventKind::ADD_COUNTERS => event.amount > 0 && self.live(event.subject).is_some(),
            EventKind::REMOVE_COUNTERS => {
                let present =
                    self.live(event.subject).map_or(0, |object| object.counters(Symbol(event.detail)));
                event.amount = event.amount.min(present);
                event.amount > 0
            }
            // Rule 701.3b.
            EventKind::ATTACH => self.permanent(event.source).is_some_and(|object| {
                object.attached_to != event.subject
                    && (event.subject.is_none() || self.can_attach(event.source, event.subject))
            }),
            EventKind::LOSE_GAME => !self.object(event.subject).has_rule(Rules::CANT_LOSE),
            _ => true,
        };
        if !possible {
            event.kind = EventKind::NOTHING;
        }
    }

    fn admit_move(&mut self, event: &mut Event) -> bool {
        let Some(object) = self.live(event.subject) else { return false };
        // Rule 111.8.
        let is_stray =
            object.is_token() && !matches!(object.zone, Zone::BATTLEFIELD | Zone::STACK | Zone::NOWHERE);
        if is_stray || object.zone == event.to || object.has_status(Status::PLAYER | Status::ABILITY) {
            return false;
        }
        if event.flags.contains(EventFlags::DESTROYED) {
            // Rule 702.12b.
            if object.has_keyword(Keywords::INDESTRUCTIBLE) {
                return false;
            }
            let may_regenerate = !event.flags.contains(EventFlags::NO_REGENERATION)
                && !object.has_rule(Rules::CANT_REGENERATE);
            if may_regenerate && object.more().is_some_and(|more| more.regeneration_shields > 0) {
                return self.regenerate(event);
            }
        }
        if object.has_status(Status::EXILE_FROM_STACK) && event.to != Zone::BATTLEFIELD {
            event.to = Zone::EXILE;
        }
        if object.has_status(Status::NOT_TO_GRAVEYARD) && event.to == Zone::GRAVEYARD {
            event.to = Zone::EXILE;
        }
        // Rule 122.1h.
        if event.to == Zone::GRAVEYARD && object.counters(counters::FINALITY) > 0 {
            event.to = Zone::EXILE;
        }
        if event.to == Zone::BATTLEFIELD {
            // Rules 304.4 and 307.4.
            if object.is(Types::INSTANT | Types::SORCERY) {
                return false;
            }
            // Replacements see it under the player that it will enter under (rule 614.12).
            let object = self.at_mut(event.subject.slot);
            (object.controller, object.base_controller) = (event.player, event.player);
        }
        if !matches!(event.to, Zone::HAND | Zone::LIBRARY) && !event.flags.contains(EventFlags::FACE_DOWN) {
            self.at_mut(event.subject.slot).known = PlayerSet::ALL;
        }
        true
    }

    /// Turns a destruction into tapping (rule 701.19a). Returns whether there is anything to tap.
    fn regenerate(&mut self, event: &mut Event) -> bool {
        let slot = event.subject.slot;
        self.note(|game| format!("{} regenerates", game.label(event.subject)));
        let object = self.at_mut(slot);
        object.more_mut().regeneration_shields -= 1;
        object.damage = 0;
        self.remove_from_combat(slot);
        *event = self.event(EventKind::TAP, event.subject);
        !self.at(slot).is_tapped()
    }

    /// Rules 120.1a and 702.16e.
    fn can_be_damaged(&self, event: &Event) -> bool {
        let is_damageable = event.subject.as_player().is_some()
            || self
                .permanent(event.subject)
                .is_some_and(|object| object.is(Types::CREATURE | Types::PLANESWALKER | Types::BATTLE));
        is_damageable
            && (event.flags.contains(EventFlags::UNPREVENTABLE)
                || !self.is_protected(event.subject, event.source))
    }
}
