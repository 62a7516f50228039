//! Sagas and battles, which go through stages and then leave (rules 714 and 310).

use crate::prelude::*;
use hotcast_model::{DEFENSE, LORE, face_actions};

impl Game<'_> {
    /// The number of its last chapter, if it is a Saga with any (rule 714.2d).
    pub(crate) fn final_chapter(&self, object: &Object) -> Option<i32> {
        let own = self
            .pool
            .layouts
            .chapters
            .iter()
            .filter(|(id, _)| object.grants(self.pool).any(|it| it.ability == *id));
        own.map(|(_, number)| *number).max().filter(|_| object.has_subtype(self.pool, Symbol::of("Saga")))
    }

    /// The turn-based action of the first main phase (rule 714.3c).
    #[inline]
    pub(crate) fn advance_sagas(&mut self) {
        if !self.pool.layouts.chapters.is_empty() {
            self.add_lore();
        }
    }

    #[inline(never)]
    fn add_lore(&mut self) {
        let (active, mut events) = (self.turn.active, self.blank_events());
        self.visit_permanents(
            |row| row.of(active) & (row[Group::Listener] | row[Group::Irregular]),
            |game, slot| {
                if game.at(slot).stage().has_todays_lore {
                    game.change_stage(slot, |stage| stage.has_todays_lore = false);
                } else if game.final_chapter(game.at(slot)).is_some() {
                    let event = game.event(EventKind::ADD_COUNTERS, game.entity(slot));
                    events.push(Event { amount: 1, detail: LORE.0, ..event });
                }
            },
        );
        self.refresh_layers();
        self.propose(events);
    }

    /// The player who defends a battle: a Siege's is an opponent (rules 310.8a and 310.11a).
    pub(crate) fn protector_of(&self, slot: Slot) -> Option<Player> {
        let object = self.at(slot);
        let is_siege = object.has_subtype(self.pool, Symbol::of("Siege"));
        let protector =
            if is_siege { self.opponents(object.controller).next() } else { Some(object.controller) };
        protector.filter(|_| object.is(Types::BATTLE))
    }

    pub(crate) fn battles_protected_by(&self, player: Player) -> Entities {
        let battles =
            self.battlefield.with(Group::Irregular).filter(|slot| self.protector_of(*slot) == Some(player));
        battles.map(|slot| self.entity(slot)).collect()
    }

    /// Announces the chapters that the permanent has reached, and gives its departure if its time
    /// is up (rules 714.2b, 714.4 and 310.7).
    #[inline(never)]
    pub(crate) fn check_stage(&mut self, slot: Slot, events: &mut Vec<Event>) -> Option<Event> {
        let (entity, object) = (self.entity(slot), self.at(slot));
        let (lore, told, last) =
            (object.counters(LORE), object.stage().lore_told, self.final_chapter(object));
        if lore != told {
            // Rule 702.155a.
            let skips = object.has_status(Status::ENTERED_THIS_TURN)
                && object.has_scripted_keyword(self.pool, Symbol::of("read_ahead"));
            let first = if skips { lore.max(told + 1) } else { told + 1 };
            let reached =
                (first..=lore.min(last.unwrap_or(0))).map(|it| format!("{}{it}", face_actions::CHAPTER));
            let before = events.len();
            events.extend(reached.map(|chapter| self.announcement(&chapter, slot)));
            self.at_mut(slot).more_mut().stage.lore_told = lore;
            if events.len() > before {
                return None;
            }
        }
        let object = self.at(slot);
        let waiting = self.triggered.iter().map(|it| (it.ability, it.scope.source));
        let triggers = self.stack.iter().filter(|it| self.at(it.slot).has_status(Status::TRIGGERED_ABILITY));
        let mut pending = waiting
            .chain(triggers.map(|it| (it.ability, it.scope.source)))
            .filter(|(_, source)| *source == entity);
        let departure = self.move_event(entity, Zone::GRAVEYARD);
        if last.is_some_and(|last| lore >= last) {
            let is_chapter = |ability| self.pool.layouts.chapters.iter().any(|(id, _)| *id == ability);
            let is_over = !pending.any(|(ability, _)| is_chapter(ability));
            return is_over.then_some(Event { flags: EventFlags::SACRIFICED, ..departure });
        }
        (object.is(Types::BATTLE) && object.counters(DEFENSE) == 0 && pending.next().is_none())
            .then_some(departure)
    }
}
