//! The instructions that change which face or stage of a card applies.

use super::{Frame, Then};
use crate::game::events::Batch;
use crate::pool::Role;
use crate::prelude::*;
use hotcast_model::{FaceEffect, Ref, face_actions};

fn arrival_flags(tapped: bool, attacking: bool) -> EventFlags {
    let mut flags = EventFlags::empty();
    flags.set(EventFlags::TAPPED, tapped);
    flags.set(EventFlags::ATTACKING, attacking);
    flags
}

impl Game<'_> {
    pub(super) fn change_faces(
        &mut self,
        frame: &mut Frame,
        effect: &FaceEffect,
        answer: Option<Choice>,
    ) -> Then {
        let scope = &mut frame.scope;
        match effect {
            FaceEffect::Transform { what } => {
                // Rule 701.27f.
                let (source, since) = (scope.source, self.stack.last().map(|item| self.at(item.slot)));
                let since = since.filter(|it| it.is_ability()).map_or(u32::MAX, |it| it.timestamp);
                self.change_sides(what, scope, |game, slot| {
                    let is_stale = game.entity(slot) == source && game.at(slot).stage().turned_at > since;
                    let may = !is_stale && !game.is_bound_to_day_or_night(slot);
                    may.then(|| game.transform(slot)).flatten()
                })
            }
            FaceEffect::Flip { what } => self.change_quietly(what, scope, Self::flip),
            FaceEffect::TurnFaceDown { what } => self.change_quietly(what, scope, Self::turn_face_down),
            FaceEffect::Prepare { what } => self.change_quietly(what, scope, Self::prepare),
            FaceEffect::Unprepare { what } => {
                self.change_quietly(what, scope, |game, slot| game.unprepare(game.entity(slot)))
            }
            FaceEffect::Solve { what } => self.change_sides(what, scope, |game, slot| {
                (!game.at(slot).stage().solved).then(|| {
                    game.note(|game| format!("{} is solved", game.label(game.entity(slot))));
                    game.change_stage(slot, |stage| stage.solved = true);
                    game.announcement(face_actions::SOLVE, slot)
                })
            }),
            FaceEffect::SetLevel { what, level } => self.change_sides(what, scope, |game, slot| {
                game.note(|game| format!("{} becomes level {level}", game.label(game.entity(slot))));
                game.change_stage(slot, |stage| stage.levels_gained = level.saturating_sub(1));
                Some(game.announcement(&format!("{}{level}", face_actions::BECOME_LEVEL), slot))
            }),
            FaceEffect::UnlockDoor { what, door } => {
                self.change_sides(what, scope, |game, slot| game.unlock(slot, *door))
            }
            FaceEffect::LockDoor { what, door } => {
                self.change_quietly(what, scope, |game, slot| game.lock(slot, *door))
            }
            FaceEffect::TurnFaceUp { what } => {
                let objects = self.acted_on(self.find(what, scope), scope);
                self.tallied(EventKind::TURN_FACE_UP, |game, events| {
                    let turned = objects.into_iter().filter_map(|object| game.turning_up(object));
                    events.extend(turned.map(|event| Event { source: scope.source, ..event }))
                })
            }
            FaceEffect::PutTransformed { what, under, counter, tapped, attacking } => {
                let mut events = self.blank_events();
                for card in self.cards_to_turn(what, scope) {
                    let sides = &self.pool.face(self.object(card).card).sides;
                    // Rule 712.14a.
                    let Some(back) = sides.get(Role::Back).filter(|_| sides.layout.turns_over()) else {
                        continue;
                    };
                    let player = match under {
                        Ref::OwnerOf { .. } => self.object(card).owner,
                        _ => self.players_in(under, scope).next().unwrap_or(scope.controller),
                    };
                    self.turn_to(card.slot, back);
                    let arrival =
                        Event { player, ..self.arrival(card, arrival_flags(*tapped, *attacking), scope) };
                    events.push(arrival);
                    events.extend(
                        counter.as_ref().map(|kind| super::edits::entering_counters(&arrival, kind, 1)),
                    );
                }
                self.bring_in(events)
            }
            FaceEffect::Meld { what, tapped, attacking } => {
                let melded = self.pair_up(&self.objects_to_move(what, scope));
                let arrival =
                    melded.map(|card| self.arrival(card, arrival_flags(*tapped, *attacking), scope));
                self.bring_in(arrival.into_iter().collect())
            }
            FaceEffect::Manifest { what } | FaceEffect::Cloak { what } => {
                let cards = self.cards_to_turn(what, scope);
                cards
                    .iter()
                    .for_each(|card| self.cover(card.slot, matches!(effect, FaceEffect::Cloak { .. })));
                let arrivals = cards.into_iter().map(|card| self.arrival(card, EventFlags::FACE_DOWN, scope));
                self.bring_in(arrivals.collect())
            }
            FaceEffect::MergeWith { what } => {
                let (spell, player) = (scope.source, scope.controller);
                let is_spell =
                    self.live(spell).is_some_and(|it| it.zone == Zone::STACK && it.is(Types::PERMANENT));
                let host = self.permanents_in(what, scope).first().copied().filter(|_| is_spell);
                let Some(host) = host else { return Then::Next };
                let Some(top) = answer else {
                    let decision = frame.decision(DecisionKind::OBJECT, player);
                    let decision = Decision { purpose: Purpose::TO_TOP, min: 1, max: 1, ..decision };
                    return self.ask_among(decision, Entities::from_slice(&[spell, host]), false);
                };
                let event = self.merge(spell.slot, host.slot, top.entity == spell);
                self.refresh_layers();
                Then::Perform(Batch::new(vec![event]))
            }
        }
    }

    /// Changes each permanent, and performs the events that announce it. Those changed are what was done.
    fn change_sides<I: IntoIterator<Item = Event>>(
        &mut self,
        what: &Ref,
        scope: &mut Scope,
        change: impl Fn(&mut Self, Slot) -> I,
    ) -> Then {
        let mut events = self.blank_events();
        for permanent in self.acted_on(self.permanents_in(what, scope), scope) {
            events.extend(change(self, permanent.slot));
        }
        self.refresh_layers();
        self.tallied(EventKind::ACTION, |_, list| *list = events)
    }

    fn change_quietly(&mut self, what: &Ref, scope: &mut Scope, change: impl Fn(&mut Self, Slot)) -> Then {
        self.change_permanents(what, scope, change);
        Then::Next
    }

    /// The cards to put onto the battlefield. A source that its own cost exiled is found there (rule 400.7j).
    fn cards_to_turn(&self, what: &Ref, scope: &Scope) -> Entities {
        let mut cards = self.objects_to_move(what, scope);
        let next = Entity { generation: scope.source.generation + 1, ..scope.source };
        let is_paid = |it: &Object| it.zone == Zone::EXILE && it.partner == scope.source;
        if *what == Ref::This && cards.is_empty() && self.live(next).is_some_and(is_paid) {
            cards.push(next);
        }
        cards.retain(|card| self.object(*card).zone != Zone::BATTLEFIELD && !self.object(*card).is_token());
        cards
    }

    fn arrival(&self, card: Entity, flags: EventFlags, scope: &Scope) -> Event {
        Event {
            flags,
            player: scope.controller,
            source: scope.source,
            ..self.move_event(card, Zone::BATTLEFIELD)
        }
    }

    fn bring_in(&mut self, arrivals: Vec<Event>) -> Then {
        self.refresh_layers();
        self.tallied(EventKind::MOVE, |_, events| *events = arrivals)
    }
}
