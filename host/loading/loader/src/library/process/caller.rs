//! Noting which plugin a thread is calling, so that a crash can be laid at its door.

use super::page::{DEPTH, SLOT, Slot, own_page};
use super::{Culprit, system};
use crate::library::Library;
use std::sync::atomic::Ordering::Relaxed;

/// The way in to one strategy, evaluator or native part. It keeps the library loaded.
#[derive(Clone)]
pub struct Caller {
    number: u32,
    library: Library,
}

/// Puts back the call that a thread was in before.
struct Outer(&'static Slot, u32);

impl Drop for Outer {
    #[inline]
    fn drop(&mut self) {
        let Outer(slot, call) = *self;
        slot.call.store(call, Relaxed);
        slot.outermost.store(slot.outermost.load(Relaxed).min(call), Relaxed);
    }
}

impl Caller {
    pub(crate) fn new(culprit: Culprit, library: Library) -> Caller {
        Caller { number: culprit.number(), library }
    }

    /// All calls to a plugin's code go through this. Outside a worker, its library is from then on never unloaded.
    #[inline]
    pub fn call<R>(&self, call: impl FnOnce() -> R) -> R {
        let _outer = self.enter();
        call()
    }

    #[inline]
    fn enter(&self) -> Option<Outer> {
        let Some(slot) = SLOT.get().or_else(|| own_page().map(system::enrol_thread)) else {
            self.library.pin();
            return None;
        };
        let outer = Outer(slot, slot.call.load(Relaxed));
        slot.call.store((outer.1 / DEPTH * DEPTH).wrapping_add(DEPTH + self.number), Relaxed);
        Some(outer)
    }

    pub fn is_built_in(&self) -> bool {
        self.library.is_built_in()
    }
}
