//! The game as plain data, and the few functions that change it.

mod battlefield;
mod copying;
mod hash;
mod hidden;
mod inspect;
mod object;
mod objects;
mod outside;
mod phasing;
mod players;
mod resume;
mod revise;
mod rng;
mod setup;
mod traits;
mod zones;

pub(crate) use battlefield::{Battlefield, Group, Row};
pub(crate) use copying::{clone_fields, copy_of};
pub use object::Object;
pub(crate) use object::{Grant, Memory, Restriction, Status};
pub(crate) use objects::Objects;
pub(crate) use phasing::PhasedOut;
pub use players::PLAYERS;
pub(crate) use players::{PerPlayer, PlayerSet};
pub use resume::Remains;
pub use revise::NotAtPriority;
pub(crate) use setup::STARTING_LIFE;
pub use setup::{Placement, Position, Setup, Side};
pub(crate) use traits::Marks;
pub use traits::Traits;

use crate::game::mana::Mana;
use crate::prelude::*;
pub(crate) use rng::Rng;

/// An index into the game's objects. The players come first, then one blank that stands for nothing.
pub(crate) type Slot = u32;

const NOTHING: usize = PLAYERS;

#[derive(Debug, Default)]
pub(crate) struct PlayerState {
    pub life: i32,
    /// The top card is last.
    pub library: Vec<Slot>,
    pub hand: Vec<Slot>,
    pub graveyard: Vec<Slot>,
    pub outside: Vec<Slot>,
    pub mana: Vec<Mana>,
    /// Counted only if some card asks.
    pub spells_cast: i32,
    pub lands_played: i32,
    pub turns_taken: i32,
    pub mulligans: i32,
    pub drew_from_nothing: bool,
    pub has_lost: bool,
}

clone_fields!(PlayerState:
    life, library, hand, graveyard, outside, mana, spells_cast, lands_played, turns_taken, mulligans, drew_from_nothing, has_lost,
);

impl<'p> Game<'p> {
    #[inline]
    pub(crate) fn at(&self, slot: Slot) -> &Object {
        &self.objects[slot as usize]
    }

    #[inline]
    pub(crate) fn at_mut(&mut self, slot: Slot) -> &mut Object {
        &mut self.objects[slot as usize]
    }

    #[inline]
    pub(crate) fn entity(&self, slot: Slot) -> Entity {
        Entity { slot, generation: self.at(slot).generation }
    }

    #[inline]
    pub(crate) fn player(&self, player: Player) -> &PlayerState {
        &self.players[player]
    }

    #[inline]
    pub(crate) fn player_mut(&mut self, player: Player) -> &mut PlayerState {
        &mut self.players[player]
    }

    #[inline]
    pub(crate) fn permanent(&self, entity: Entity) -> Option<&Object> {
        self.live(entity).filter(|object| object.zone == Zone::BATTLEFIELD)
    }

    pub(super) fn departed(&self, entity: Entity) -> &Object {
        let blank = &self.objects[NOTHING];
        let Some(now) = self.objects.get(entity.slot as usize) else { return blank };
        let latest = self.last_known.get(now.last_known as usize).into_iter();
        match latest.chain(self.last_known.iter().rev()).find(|(was, _)| *was == entity) {
            Some((_, object)) => object,
            None if now.generation == entity.generation.wrapping_add(1) && now.zone != Zone::LIBRARY => now,
            None => blank,
        }
    }

    /// Changes the object, or if it has left, what is last known of it.
    pub(crate) fn edit_as_last_known(&mut self, entity: Entity, change: impl FnOnce(&mut Object)) {
        if self.live(entity).is_some() {
            self.edit(entity.slot, change);
        } else if let Some((_, object)) = self.last_known.iter_mut().rfind(|(was, _)| *was == entity) {
            change(object);
        }
    }

    /// The next timestamp (rule 613.7).
    #[inline]
    pub(crate) fn tick(&mut self) -> u32 {
        self.clock += 1;
        self.clock
    }

    /// Records that part of the game changed, for everything that is worked out only on a change.
    #[inline]
    pub(crate) fn touch(&mut self, what: Reads) {
        self.layers.changed |= what;
        self.flow.unchecked |= what;
        self.flow.instants.note(what);
    }

    #[inline]
    pub(crate) fn next_player(player: Player) -> Player {
        Player((player.0 + 1) % PLAYERS as u8)
    }

    /// The players in turn order, starting with the active one (rule 101.4).
    #[inline]
    pub(crate) fn turn_order(&self) -> [Player; PLAYERS] {
        std::array::from_fn(|offset| Player(((self.turn.active.index() + offset) % PLAYERS) as u8))
    }

    /// Drops last known information that nothing can ask for any more.
    pub(crate) fn forget_departed(&mut self) {
        self.departed_spells.clear();
        let ongoing = &self.ongoing;
        self.last_known.retain(|(entity, _)| ongoing.iter().any(|effect| effect.scope.mentions(*entity)));
    }
}
