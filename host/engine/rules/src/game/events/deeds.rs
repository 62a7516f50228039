//! Events that the rest of the engine brings about in passing: drawing several cards, crimes, resolutions.

use crate::pool::inner_kind;
use crate::prelude::*;

impl Game<'_> {
    /// An instruction to draw, whose number may be replaced before any card is drawn (rule 121.2a).
    #[inline]
    pub(crate) fn draw(&mut self, player: Player, count: i32) {
        if count > 0 && self.observes(Channels::kind(inner_kind::DRAW_CARDS)) {
            self.propose_one(Event {
                amount: count,
                ..self.event(inner_kind::DRAW_CARDS, Entity::player(player))
            })
        } else {
            self.draw_one_by_one(player, count)
        }
    }

    /// The crime that the player commits by announcing these events, if any (rule 700.13).
    pub(crate) fn crime_among(&self, events: &[Event], player: Player) -> Option<Event> {
        let is_hostile = |event: &&Event| {
            event.kind == EventKind::TARGETED
                && event.player != player
                && !matches!(self.object(event.subject).zone, Zone::EXILE | Zone::HAND | Zone::LIBRARY)
        };
        let source = events.iter().find(is_hostile)?.source;
        let crime = Event { source, ..self.event(inner_kind::CRIME, Entity::player(player)) };
        self.observes(Channels::kind(inner_kind::CRIME)).then_some(crime)
    }

    /// Shuffles all of a library but those cards. Triggers hear of it before anyone next gets priority.
    pub(crate) fn shuffle_around(&mut self, player: Player, set_aside: &[Entity]) {
        self.shuffle_library(player, set_aside);
        if self.observes(Channels::kind(EventKind::SHUFFLE)) {
            let shuffle = self.event(EventKind::SHUFFLE, Entity::player(player));
            self.flow.deferred.push(Event { amount: super::ALREADY_DONE, ..shuffle });
        }
    }

    /// Keeps in the turn's history that the ability is resolving, if some card counts that.
    #[inline]
    pub(crate) fn note_resolution(&mut self, ability: AbilityId, scope: &Scope) {
        if self.pool.index.history.intersects(Channels::kind(inner_kind::RESOLVE)) {
            let (kind, subject, player) = (inner_kind::RESOLVE, scope.source, scope.controller);
            self.history.push(Event { kind, subject, player, detail: ability.0, ..Event::default() });
        }
    }
}
