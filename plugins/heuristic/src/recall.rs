//! The host's answers about pairs of objects. They hold for a whole decision, and one decision may
//! ask the same thing thousands of times.

use hotcast_plugin_api::magic::Entity;
use std::cell::Cell;

const ENTRIES: usize = 512;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Topic {
    #[default]
    CanBlock,
    CombatPrevention,
    OtherPrevention,
}

/// The number of the decision, and what was asked in it.
type Key = (u64, Topic, Entity, Entity);

pub struct Recall {
    decision: Cell<u64>,
    /// A new answer takes the place of any that it collides with.
    answers: Box<[Cell<(Key, i32)>; ENTRIES]>,
}

impl Default for Recall {
    fn default() -> Self {
        Recall { decision: Cell::new(0), answers: Box::new([(); ENTRIES].map(|()| Cell::default())) }
    }
}

impl Recall {
    pub fn begin_decision(&self) {
        self.decision.set(self.decision.get() + 1);
    }

    #[inline]
    pub fn answer(&self, topic: Topic, first: Entity, second: Entity, ask: impl FnOnce() -> i32) -> i32 {
        let key = (self.decision.get(), topic, first, second);
        let mixed = (first.slot << 18 ^ second.slot << 2 ^ topic as u32).wrapping_mul(0x9e37_79b9);
        let entry = &self.answers[(mixed >> (u32::BITS - ENTRIES.ilog2())) as usize];
        if entry.get().0 != key {
            entry.set((key, ask()));
        }
        entry.get().1
    }
}
