//! The game as plain data, and the few functions that change it.

mod battlefield;
mod copying;
mod hash;
mod hidden;
mod inspect;
mod object;
mod objects;
mod phasing;
mod resume;
mod revise;
mod rng;
mod setup;
mod traits;
mod zones;

pub(crate) use battlefield::{Group, Row};
pub(crate) use copying::{clone_fields, copy_of};
pub use object::Object;
pub(crate) use object::{Grant, Memory, Restriction, Status};
pub(crate) use objects::Objects;
pub use resume::Remains;
pub use revise::NotAtPriority;
pub use setup::{Placement, Position, Setup, Side};
pub(crate) use traits::Marks;
pub use traits::Traits;

use crate::combat::Combat;
use crate::events::Triggered;
use crate::flow::{Flow, Turn};
use crate::layers::Layers;
use crate::mana::Mana;
use crate::prelude::*;
use crate::resolve::{Ongoing, StackItem};
use crate::{Pool, Shortcuts};
use rng::Rng;

pub const PLAYERS: usize = 2;

/// An index into the game's objects. The players come first, then one blank that stands for nothing.
pub(crate) type Slot = u32;

const NOTHING: usize = PLAYERS;

/// A game of Magic. At every decision, in mid-resolution too, it is data that can be cloned.
pub struct Game<'p> {
    pub(crate) pool: &'p Pool,
    pub(crate) objects: Objects,
    /// Slots whose token or ability has ceased to exist.
    free_slots: Vec<Slot>,
    /// Tokens and copies that have left the battlefield or the stack (rule 704.5d).
    pub(crate) strays: Vec<Slot>,
    /// Objects as they last were before changing zones this turn.
    last_known: Vec<(Entity, Object)>,
    /// The choices of spells with triggers that left the stack this turn, for copies of them.
    pub(crate) departed_spells: Vec<(Entity, StackItem)>,
    pub(crate) phased_out: Vec<phasing::PhasedOut>,
    pub(crate) players: [PlayerState; PLAYERS],
    pub(crate) battlefield: battlefield::Battlefield,
    pub(crate) exile: Vec<Slot>,
    pub(crate) stack: Vec<StackItem>,
    pub(crate) turn: Turn,
    pub(crate) combat: Combat,
    pub(crate) ongoing: Vec<Ongoing>,
    /// Abilities that have triggered and aren't on the stack yet.
    pub(crate) triggered: Vec<Triggered>,
    /// This turn's events, of the kinds that some card asks about.
    pub(crate) history: Vec<Event>,
    /// For each of those, what dealt the damage or entered, as it was then. Empty if no card asks.
    pub(crate) history_objects: Vec<Option<(Entity, Object)>>,
    pub(crate) layers: Layers,
    pub(crate) flow: Flow,
    pub(crate) shortcuts: [Shortcuts; PLAYERS],
    pub(crate) rng: Rng,
    clock: u32,
    pub(crate) log: Option<Box<crate::text::Log>>,
}

clone_fields!(Game<'p>:
    pool, objects, free_slots, strays, last_known, departed_spells, phased_out, players, battlefield, exile,
    stack, turn, combat, ongoing, triggered, history, history_objects, layers, flow, shortcuts, rng, clock, log,
);

#[derive(Debug, Default)]
pub(crate) struct PlayerState {
    pub life: i32,
    /// The top card is last.
    pub library: Vec<Slot>,
    pub hand: Vec<Slot>,
    pub graveyard: Vec<Slot>,
    pub mana: Vec<Mana>,
    pub lands_played: i32,
    pub turns_taken: i32,
    pub mulligans: i32,
    pub drew_from_nothing: bool,
    pub has_lost: bool,
}

clone_fields!(PlayerState:
    life, library, hand, graveyard, mana, lands_played, turns_taken, mulligans, drew_from_nothing, has_lost,
);

impl<'p> Game<'p> {
    #[inline]
    pub fn pool(&self) -> &'p Pool {
        self.pool
    }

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
        &self.players[player.index()]
    }

    #[inline]
    pub(crate) fn player_mut(&mut self, player: Player) -> &mut PlayerState {
        &mut self.players[player.index()]
    }

    /// The object, if it hasn't changed zones since it was `entity`.
    #[inline]
    pub fn live(&self, entity: Entity) -> Option<&Object> {
        self.objects.get(entity.slot as usize).filter(|object| object.generation == entity.generation)
    }

    #[inline]
    pub(crate) fn permanent(&self, entity: Entity) -> Option<&Object> {
        self.live(entity).filter(|object| object.zone == Zone::BATTLEFIELD)
    }

    /// The object as it is, or as it last was (rule 608.2h). A card that left a hidden zone unseen
    /// answers as it is now, and anything forgotten or made up is a blank.
    #[inline]
    pub fn object(&self, entity: Entity) -> &Object {
        self.live(entity).unwrap_or_else(|| self.departed(entity))
    }

    fn departed(&self, entity: Entity) -> &Object {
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

    /// How many players, cards, tokens and abilities there are.
    pub fn object_count(&self) -> usize {
        self.objects.len() - self.free_slots.len()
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
