//! Making a batch of events happen.

use super::{ALREADY_DONE, Batch};
use crate::game::eval::{IT, Moment};
use crate::game::flow::Outcome;
use crate::game::mana::Mana;
use crate::game::resolve::StackItem;
use crate::pool::inner_kind;
use crate::prelude::*;
use hotcast_model::ManaType;

impl Game<'_> {
    pub(super) fn perform(&mut self, batch: &mut Batch) {
        let channels = Channels::of_events(&batch.events);
        let is_heard = self.pool.index.triggers.intersects(channels);
        let mut triggered = Vec::new();
        let may_look_back = |event: &Event| {
            event.kind == EventKind::MOVE
                && (matches!(event.from, Zone::BATTLEFIELD | Zone::GRAVEYARD)
                    || event.flags.contains(EventFlags::DISCARDED))
        };
        if is_heard && batch.events.iter().any(may_look_back) {
            for event in batch.events.iter_mut().filter(|event| event.kind == EventKind::MOVE) {
                event.result = Entity { generation: event.subject.generation + 1, ..event.subject };
            }
            self.detect_triggers(&batch.events, channels, Moment::Before, &mut triggered);
        }
        if channels.intersects(Channels::kind(EventKind::SHUFFLE)) {
            // A shuffle makes new objects of a library's cards, so those that are leaving it go first.
            batch.events.sort_by_key(|event| event.kind == EventKind::SHUFFLE);
        }
        if self.pool.index.past.asks_excess && channels.intersects(Channels::kind(EventKind::DAMAGE)) {
            self.measure_excess(&mut batch.events);
        }
        // Layers wait until the end, so that each object's last known information is from before.
        let mut shuffling = PlayerSet::NONE;
        for event in &mut batch.events {
            if self.log.is_some() {
                self.note_event(event);
            }
            self.carry_out(event, batch.rider);
            if !batch.attacked.is_none() && self.live(event.result).is_some_and(Object::is_attacking) {
                self.at_mut(event.result.slot).partner = batch.attacked;
            }
            if event.kind == EventKind::MOVE
                && event.flags.contains(EventFlags::SHUFFLED)
                && event.to == Zone::LIBRARY
            {
                shuffling |= PlayerSet::only(self.object(event.result).owner);
            }
        }
        let after = Moment::After(self.history.len());
        if self.pool.index.history.intersects(channels) {
            let remembered = |event: &&Event| Channels::of_event(event).intersects(self.pool.index.history);
            self.history.extend(batch.events.iter().filter(remembered));
            self.touch(Reads::HISTORY);
        }
        if !self.phased_out.is_empty() {
            self.phase_in();
        }
        self.conclude_events();
        if batch.tally != EventKind::NOTHING {
            self.report(batch);
        }
        if is_heard {
            self.detect_triggers(&batch.events, channels, after, &mut triggered);
            if !triggered.is_empty() {
                self.confirm_triggers(triggered);
            }
        }
        while let Some(mut frame) = batch.afterwards.pop() {
            let scope = &mut frame.scope;
            if scope.event.to == Zone::BATTLEFIELD {
                // What was about to enter is now a permanent.
                (scope.source, scope.that) =
                    (self.follow(scope.source, scope), self.follow(scope.that, scope));
            }
            self.push(Task::Run(Box::new(frame)));
        }
        self.recycle_events(std::mem::take(&mut batch.events));
        if !shuffling.is_empty() {
            let players = self.turn_order().into_iter().filter(|player| shuffling.contains(*player));
            self.queue(
                players.map(|player| self.event(EventKind::SHUFFLE, Entity::player(player))).collect(),
            );
        }
        if channels.intersects(Channels::kind(EventKind::LOSE_GAME)) {
            // Rules 104.2a and 104.4a.
            let survivor = self.turn_order().into_iter().find(|player| !self.player(*player).has_lost);
            self.end_game(survivor.map_or(Outcome::Draw, Outcome::Win));
        }
    }

    /// Brings the game up to date with what has just happened.
    #[inline]
    pub(crate) fn conclude_events(&mut self) {
        self.touch(Reads::EVENTS);
        self.refresh_layers();
        // What is earned "any time" is had in the middle of a resolution too (rule 702.131d).
        self.settle_designations();
        if self.pool.index.recalls_objects {
            self.remember_objects();
        }
        self.show_top_cards();
        if self.pool.index.board.shows_objects {
            self.show_what_is_seen();
        }
    }

    /// Keeps how the objects of the newest events in the turn's history look now.
    fn remember_objects(&mut self) {
        for index in self.history_objects.len()..self.history.len() {
            let event = &self.history[index];
            let entity = match event.kind {
                EventKind::DAMAGE | EventKind::TARGETED => Some(event.source),
                EventKind::ATTACK => Some(event.subject),
                EventKind::MOVE if event.to == Zone::BATTLEFIELD => Some(event.result),
                _ => None,
            };
            self.history_objects.push(entity.map(|entity| (entity, self.object(entity).clone())));
        }
    }

    /// Tells the effect that proposed the batch what came of it.
    fn report(&mut self, batch: &Batch) {
        let asks_excess = self.pool.index.past.asks_excess;
        let Some(frame) = self.innermost_frame() else { return };
        if asks_excess && batch.tally == EventKind::DAMAGE {
            frame.scope.report_excess(&batch.events);
        }
        let counted = batch.events.iter().filter(|event| event.kind == batch.tally);
        if batch.tally == EventKind::MOVE {
            frame.scope.bind(IT, counted.clone().map(|event| event.result));
        }
        frame.scope.report(counted.map(super::size_of_event).fold(0, i32::saturating_add));
    }

    /// A replacement may have done other things since the event was admitted, so each is checked
    /// once more for an object that has gone.
    #[inline]
    fn carry_out(&mut self, event: &mut Event, rider: Option<u32>) {
        if event.flags.contains(EventFlags::ENTERING) {
            event.subject.generation += 1;
            let zone = if event.to == Zone::EXILE { Zone::EXILE } else { Zone::BATTLEFIELD };
            if self.live(event.subject).is_none_or(|object| object.zone != zone) || self.enters_without(event)
            {
                event.kind = EventKind::NOTHING;
            }
        }
        let (slot, player) = (event.subject.slot, event.player);
        let is_there = self.live(event.subject).is_some();
        match event.kind {
            EventKind::ATTACH => {
                event.result = self.object(event.source).attached_to;
                self.attach(event.source, event.subject)
            }
            EventKind::ADD_MANA => {
                let kind = ManaType::of_color(Colors::from_bits_truncate(event.detail as u8));
                self.add_to_pool(
                    player,
                    Mana { kind, count: event.amount, source: event.subject, only_for: rider },
                );
            }
            EventKind::CAST | EventKind::ACTIVATE | EventKind::TARGETED | EventKind::ACTION => {}
            _ if !is_there => event.kind = EventKind::NOTHING,
            EventKind::MOVE => self.carry_out_move(event),
            EventKind::NOTHING if event.to == Zone::BATTLEFIELD => self.stay_behind(slot),
            EventKind::DAMAGE => self.mark_damage(event),
            EventKind::GAIN_LIFE => self.change_life(player, event.amount),
            EventKind::LOSE_LIFE => self.change_life(player, -event.amount),
            EventKind::DRAW => self.player_mut(player).drew_from_nothing |= event.result.is_none(),
            inner_kind::DRAW_CARDS => self.push(Task::DrawOneByOne { player, count: event.amount }),
            EventKind::TAP => self.set_tapped(slot, true),
            EventKind::UNTAP => self.set_tapped(slot, false),
            EventKind::ADD_COUNTERS => self.change_counters(slot, Symbol(event.detail), event.amount),
            EventKind::REMOVE_COUNTERS => self.change_counters(slot, Symbol(event.detail), -event.amount),
            EventKind::ATTACK => self.join_attack(slot, event.source),
            EventKind::BLOCK => self.join_block(slot, event.source),
            EventKind::BEGIN_TURN => self.turn.next_is_allowed = Some(true),
            EventKind::BEGIN_STEP => self.turn.step_begun = true,
            EventKind::EMPTY_MANA => self.empty_pool(player),
            EventKind::TURN_FACE_UP => self.turn_face_up(slot),
            EventKind::SHUFFLE if event.amount == ALREADY_DONE => {}
            EventKind::SHUFFLE => self.shuffle_library(player, &[]),
            EventKind::LOSE_GAME => self.player_mut(player).has_lost = true,
            EventKind::REVEAL => self.show(event.subject, PlayerSet::ALL),
            _ => {}
        }
    }

    #[inline]
    pub(super) fn carry_out_move(&mut self, event: &mut Event) {
        event.result = self.relocate(event);
        let slot = event.result.slot;
        if event.to == Zone::STACK {
            let scope = Scope::new(event.result, event.player);
            self.stack.push(StackItem { slot, ability: AbilityId::NONE, scope });
        } else if event.flags.contains(EventFlags::ATTACKING) && event.to == Zone::BATTLEFIELD {
            // Rules 506.3 and 508.4.
            if self.turn.step.is_combat()
                && event.player == self.turn.active
                && self.at(slot).is(Types::CREATURE)
            {
                self.join_attack(slot, Entity::player(self.defending_player()));
            }
        }
    }

    /// Undoes what was prepared for an object that doesn't enter the battlefield after all.
    fn stay_behind(&mut self, slot: Slot) {
        let pool = self.pool;
        let object = self.at_mut(slot);
        match object.zone {
            Zone::NOWHERE if object.is_token() => self.strays.push(slot),
            Zone::NOWHERE | Zone::BATTLEFIELD | Zone::STACK => {}
            _ => {
                object.base_controller = object.owner;
                object.start_afresh(false);
                object.reset_traits(pool);
            }
        }
        self.touch(Reads::EFFECTS);
    }

    fn mark_damage(&mut self, event: &Event) {
        let source = self.object(event.source).traits.keywords;
        let object = self.at_mut(event.subject.slot);
        if object.is(Types::CREATURE) {
            if !source.intersects(Keywords::WITHER | Keywords::INFECT) {
                object.damage = object.damage.saturating_add(event.amount);
            }
            if source.contains(Keywords::DEATHTOUCH) {
                object.status.insert(Status::DEATHTOUCHED);
            }
            self.touch(Reads::DAMAGE);
        }
    }

    fn change_life(&mut self, player: Player, change: i32) {
        self.player_mut(player).life = self.life(player).saturating_add(change);
        self.touch(Reads::LIFE);
    }

    fn change_counters(&mut self, slot: Slot, kind: Symbol, change: i32) {
        self.edit(slot, |object| object.change_counters(kind, change));
        self.note_counters(slot, kind, change);
        let has_size = self.pool.size_counters.iter().any(|(known, _)| *known == kind);
        self.touch(if has_size { Reads::COUNTERS | Reads::EFFECTS } else { Reads::COUNTERS });
    }

    fn attach(&mut self, attachment: Entity, host: Entity) {
        if self.permanent(attachment).is_some() {
            // Rule 613.7e.
            let timestamp = self.tick();
            self.edit(attachment.slot, |object| (object.attached_to, object.timestamp) = (host, timestamp));
            self.touch(Reads::ATTACHMENTS | Reads::EFFECTS);
        }
    }

    /// Rules 613.7f and 708.8.
    fn turn_face_up(&mut self, slot: Slot) {
        let (pool, timestamp) = (self.pool, self.tick());
        let object = self.at_mut(slot);
        let controller = object.controller;
        object.status.remove(Status::FACE_DOWN);
        object.reset_traits(pool);
        (object.controller, object.known, object.timestamp) = (controller, PlayerSet::ALL, timestamp);
        self.reindex(slot);
        self.touch(Reads::EFFECTS);
    }
}
