//! Which side of a card is up: double-faced and flip cards, Rooms and prepare spells.

mod day;
mod face_down;
mod merging;
mod stages;

use crate::pool::Role;
use crate::prelude::*;
use hotcast_model::{FaceAmount, FaceFact, FaceRule, Layout, Modification, face_actions};

/// The designations and the progress that a permanent has by its layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stage {
    /// How far above level 1 it is.
    pub levels_gained: i32,
    pub solved: bool,
    pub prepared: bool,
    /// While it is face down: it can be turned up for its mana cost, and it has ward {2}.
    pub manifested: bool,
    pub warded: bool,
    /// The number of lore counters up to which its chapters have triggered.
    pub lore_told: i32,
    /// A position began with this turn's lore counter already on it.
    pub has_todays_lore: bool,
    /// When it last transformed.
    pub turned_at: u32,
}

impl Game<'_> {
    /// Shows another side of the object. It is the same object, and effects go on applying to it.
    pub(crate) fn turn_to(&mut self, slot: Slot, face: FaceId) {
        self.at_mut(slot).copied = face;
        self.reprint(slot);
    }

    /// Works out again what the object is before continuous effects, which then apply afresh.
    fn reprint(&mut self, slot: Slot) {
        let pool = self.pool;
        self.edit(slot, |object| {
            let controller = object.controller;
            object.reset_traits(pool);
            object.controller = controller;
        });
        self.touch(Reads::all());
    }

    pub(crate) fn change_stage(&mut self, slot: Slot, change: impl FnOnce(&mut Stage)) {
        self.edit(slot, |object| change(&mut object.more_mut().stage));
        self.touch(Reads::EFFECTS);
    }

    /// The event by which triggers hear of one of [`face_actions`].
    pub(crate) fn announcement(&self, action: &str, slot: Slot) -> Event {
        let entity = self.entity(slot);
        Event { detail: Symbol::of(action).0, source: entity, ..self.event(EventKind::ACTION, entity) }
    }

    pub(crate) fn is_face_fact(&self, fact: &FaceFact, object: &Object) -> bool {
        let (card, stage) = (&self.pool.face(object.card).sides, object.stage());
        match fact {
            FaceFact::Transformed => {
                card.layout.turns_over()
                    && object.zone == Zone::BATTLEFIELD
                    && card.get(Role::Back) == Some(object.copied)
            }
            FaceFact::DoubleFaced => {
                (card.layout.turns_over() || card.layout == Layout::Meld) && !object.is_face_down()
            }
            FaceFact::HasAdventure => self.pool.face(object.traits.face).sides.layout == Layout::Adventure,
            FaceFact::HasCost { cost } => {
                self.pool.face(object.traits.face).written.cost.as_ref() == Some(cost)
            }
            FaceFact::Prepared => stage.prepared,
            FaceFact::IsSolved => stage.solved,
            FaceFact::WithOpenDoor { door } => self.is_open(object, *door),
            FaceFact::ReachedLevel { level } => object.level() >= *level,
        }
    }

    pub(crate) fn face_amount(&self, amount: &FaceAmount, scope: &Scope) -> i32 {
        match amount {
            FaceAmount::SpellsLastTurn { by } => {
                self.players_in(by, scope).map(|it| self.turn.spells_last_turn[it]).sum()
            }
        }
    }

    /// As a turn begins, while the history is still that of the one before.
    #[inline]
    pub(crate) fn count_last_turns_spells(&mut self) {
        if self.pool.layouts.counts_spells {
            let casts = || self.history.iter().filter(|event| event.kind == EventKind::CAST);
            self.turn.spells_last_turn =
                PerPlayer::from_fn(|player| casts().filter(|it| it.player == player).count() as i32);
        }
    }

    fn is_forbidden(&self, slot: Slot, rule: FaceRule) -> bool {
        self.restrictions(self.at(slot))
            .any(|(change, _)| matches!(change, Modification::Faces(own) if *own == rule))
    }

    /// The face that the permanent would transform into (rules 701.27c, 701.27d and 712.15a).
    fn other_side(&self, slot: Slot) -> Option<FaceId> {
        let object = self.at(slot);
        let sides = &self.pool.face(object.card).sides;
        let (front, back) = (sides.get(Role::Front)?, sides.get(Role::Back)?);
        let other = [(front, back), (back, front)].into_iter().find(|(up, _)| *up == object.copied)?.1;
        let can = sides.layout.turns_over()
            && !object.is_face_down()
            && self.pool.face(other).traits.types.intersects(Types::PERMANENT)
            && !self.is_forbidden(slot, FaceRule::CantTransform);
        can.then_some(other)
    }

    /// Transforms the permanent if it can, and gives the event that says so.
    pub(crate) fn transform(&mut self, slot: Slot) -> Option<Event> {
        let (face, entity) = (self.other_side(slot)?, self.entity(slot));
        self.note(|game| format!("{} transforms into {}", game.label(entity), game.pool.face(face).name));
        // Rule 613.7g.
        let now = self.tick();
        self.at_mut(slot).timestamp = now;
        self.change_stage(slot, |stage| stage.turned_at = now);
        self.turn_to(slot, face);
        Some(self.announcement(face_actions::TRANSFORM, slot))
    }

    /// The object ceases to be bestowed or mutating.
    pub(crate) fn revert_to_creature(&mut self, slot: Slot) {
        self.at_mut(slot).attached_to = Entity::NONE;
        self.turn_to(slot, self.pool.card_of(self.at(slot).copied));
        self.refresh_layers();
    }

    /// Rule 710.4.
    pub(crate) fn flip(&mut self, slot: Slot) {
        let (sides, entity) = (&self.pool.face(self.at(slot).copied).sides, self.entity(slot));
        if let (Layout::Flip, Role::Front, Some(face)) = (sides.layout, sides.role, sides.get(Role::Back)) {
            self.note(|game| format!("{} flips to {}", game.label(entity), game.pool.face(face).name));
            self.turn_to(slot, face);
        }
    }

    /// Unlocks the first or second door of the Room, and gives the events that say so (rules 709.5h and 709.5i).
    pub(crate) fn unlock(&mut self, slot: Slot, door: i32) -> Vec<Event> {
        let sides = &self.pool.face(self.at(slot).copied).sides;
        let (own, other) = if door == 1 { (Role::Front, Role::Back) } else { (Role::Back, Role::Front) };
        let role = match sides.role {
            _ if sides.layout != Layout::Room || !(1..=2).contains(&door) => return Vec::new(),
            Role::Locked => own,
            role if role == other => Role::Whole,
            _ => return Vec::new(),
        };
        let (Some(face), Some(opened)) = (sides.get(role), sides.get(own)) else { return Vec::new() };
        let player = Entity::player(self.at(slot).controller);
        self.note(|game| format!("{} unlocks {}", game.label(player), game.pool.face(opened).name));
        self.turn_to(slot, face);
        let fully = (role == Role::Whole).then(|| self.announcement(face_actions::FULLY_UNLOCK, slot));
        [self.door_announcement(slot, own)].into_iter().chain(fully).collect()
    }

    /// Rule 709.5g.
    pub(crate) fn lock(&mut self, slot: Slot, door: i32) {
        let sides = &self.pool.face(self.at(slot).copied).sides;
        let other = if door == 1 { Role::Back } else { Role::Front };
        let rest = sides.get(if sides.role == Role::Whole { other } else { Role::Locked });
        if let Some(face) = rest.filter(|_| self.is_open(self.at(slot), door)) {
            self.note(|game| format!("a door of {} is locked", game.label(game.entity(slot))));
            self.turn_to(slot, face);
        }
    }

    pub(crate) fn is_open(&self, room: &Object, door: i32) -> bool {
        let sides = &self.pool.face(room.copied).sides;
        let own = if door == 1 { Role::Front } else { Role::Back };
        room.zone == Zone::BATTLEFIELD
            && sides.layout == Layout::Room
            && [own, Role::Whole].contains(&sides.role)
    }

    fn door_announcement(&self, slot: Slot, door: Role) -> Event {
        let number = if door == Role::Front { 1 } else { 2 };
        self.announcement(&format!("{}{number}", face_actions::UNLOCK_DOOR), slot)
    }

    /// Rules 722.3a and 722.3c.
    pub(crate) fn prepare(&mut self, slot: Slot) {
        let (object, entity) = (self.at(slot), self.entity(slot));
        let sides = &self.pool.face(object.traits.face).sides;
        let spell =
            sides.get(Role::Back).filter(|_| sides.layout == Layout::Prepare && !object.stage().prepared);
        let (Some(spell), controller) = (spell, object.controller) else { return };
        self.note(|game| format!("{} becomes prepared", game.label(entity)));
        self.change_stage(slot, |stage| stage.prepared = true);
        let copy = self.allocate(spell, controller, Status::TOKEN).slot;
        self.edit(copy, |copy| (copy.zone, copy.partner) = (Zone::EXILE, entity));
        self.exile.push(copy);
        self.touch(Reads::all());
    }

    /// The permanent, if it is still there, ceases to be prepared, and its copy in exile to exist.
    pub(crate) fn unprepare(&mut self, entity: Entity) {
        if self.permanent(entity).is_some_and(|object| object.stage().prepared) {
            self.change_stage(entity.slot, |stage| stage.prepared = false);
        }
        let is_its_copy =
            |slot: &Slot| self.at(*slot).partner == entity && self.is_prepare_spell(self.at(*slot));
        if let Some(copy) = self.exile.iter().copied().find(is_its_copy) {
            self.release(copy);
        }
    }

    fn is_prepare_spell(&self, object: &Object) -> bool {
        let sides = &self.pool.face(object.card).sides;
        (sides.layout, sides.role) == (Layout::Prepare, Role::Back)
    }

    /// What a change of zone means for a card's sides, once it has been made.
    #[cold]
    pub(crate) fn settle_sides(&mut self, event: &Event) {
        let (slot, was) = (event.subject.slot, self.object(event.subject));
        let (was_prepared, keeper) = (was.stage().prepared, was.partner);
        if event.from == Zone::BATTLEFIELD {
            self.separate(event);
            if was_prepared {
                self.unprepare(event.subject);
            }
        } else if event.from == Zone::EXILE && self.is_prepare_spell(self.at(slot)) {
            self.unprepare(keeper);
        }
        if event.to == Zone::STACK && self.at(slot).is_face_down() {
            self.disguise(slot);
        } else if event.to == Zone::BATTLEFIELD {
            self.absorb_meld_partner(slot);
            self.arrive_by_night(slot);
            self.open_on_arrival(slot, event.from);
        }
    }

    /// Only the door that was cast is unlocked (rule 709.5d).
    fn open_on_arrival(&mut self, slot: Slot, from: Zone) {
        let (pool, object) = (self.pool, self.at(slot));
        let sides = &pool.face(object.copied).sides;
        let was_cast = from == Zone::STACK && pool.card_of(object.card) == pool.card_of(object.copied);
        match (sides.get(Role::Locked), sides.role) {
            (None, _) => {}
            (Some(_), Role::Front | Role::Back) if was_cast => {
                self.flow.deferred.push(self.door_announcement(slot, sides.role))
            }
            (Some(locked), _) => self.turn_to(slot, locked),
        }
    }
}
