//! What the words of an ability refer to.

use super::Match;
use crate::game::state::Memory;
use crate::prelude::*;
use hotcast_model::Ref;

// Slots below these hold the targets.
pub(crate) const IT: u32 = Ref::MAX_TARGETS as u32;
pub(crate) const SEEN: u32 = IT + 1;
pub(crate) const PAID: u32 = IT + 2;
/// The objects that an ongoing effect is locked to.
pub(crate) const AFFECTED: u32 = IT + 3;
/// What the caster has picked to pay for mana with.
pub(crate) const HELPERS: u32 = IT + 4;
/// Everything that a "one or more" trigger matched.
pub(crate) const THOSE: u32 = IT + 5;
pub(crate) const FIRST_TEMPORARY: u32 = IT + 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Binding {
    pub slot: u32,
    /// A target's share, a loop's count, or which chooser or cost picked it.
    pub number: i32,
    pub entity: Entity,
}

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Scope {
    pub source: Entity,
    pub controller: Player,
    /// The player who is choosing, for `theirs`.
    pub chooser: Player,
    pub did: bool,
    /// Set while a printed `*` is worked out, so that it can't depend on itself.
    pub defining: bool,
    pub done: i32,
    /// A bit for each chosen mode.
    pub modes: u32,
    pub memory: Memory,
    pub event: Event,
    pub that: Entity,
    pub other: Entity,
    pub affected: Entity,
    pub bindings: SmallVec<[Binding; 2]>,
}

impl Clone for Scope {
    #[inline]
    fn clone(&self) -> Scope {
        Scope { bindings: copy_of(&self.bindings), ..*self }
    }
}

impl Scope {
    #[inline]
    pub fn new(source: Entity, controller: Player) -> Scope {
        Scope { source, controller, chooser: controller, ..Scope::default() }
    }

    /// The scope of an ability of `object`.
    #[inline]
    pub fn of(source: Entity, object: &Object) -> Scope {
        Scope { memory: object.memory(), ..Scope::new(source, object.controller) }
    }

    pub fn about(&self, affected: Entity) -> Scope {
        Scope { affected, ..self.clone() }
    }

    pub fn react_to(&mut self, event: &Event, found: Match) {
        self.event = *event;
        // A delayed trigger that waits for a step still knows what its maker was about.
        if event.kind != EventKind::BEGIN_STEP || self.that.is_none() {
            (self.that, self.other) = (found.that, found.other);
        }
    }

    #[inline]
    pub fn bound(&self, slot: u32) -> impl Iterator<Item = Entity> + '_ {
        self.bindings.iter().filter(move |binding| binding.slot == slot).map(|binding| binding.entity)
    }

    pub fn targets(&self) -> impl Iterator<Item = Entity> + '_ {
        self.bindings.iter().filter(|binding| binding.slot < IT).map(|binding| binding.entity)
    }

    pub fn add(&mut self, slot: u32, entity: Entity, number: i32) {
        self.bindings.push(Binding { slot, number, entity });
    }

    pub fn unbind(&mut self, slot: u32) {
        self.bindings.retain(|binding| binding.slot != slot);
    }

    pub fn bind(&mut self, slot: u32, entities: impl IntoIterator<Item = Entity>) {
        self.unbind(slot);
        self.bindings.extend(entities.into_iter().map(|entity| Binding { slot, number: 0, entity }));
    }

    pub fn report(&mut self, done: i32) {
        (self.did, self.done) = (done > 0, done);
    }

    pub fn mentions(&self, entity: Entity) -> bool {
        [self.source, self.that, self.other].contains(&entity)
            || self.bindings.iter().any(|binding| binding.entity == entity)
    }
}
