//! Noting which plugin a thread is calling, so that a crash can be laid at its door.

use super::page::{SLOT, Slot, own_page};
use super::{Culprit, system};
use std::sync::atomic::Ordering::Relaxed;

/// The way in to one strategy, evaluator or native part.
#[derive(Clone)]
pub struct Caller {
    number: u32,
    is_built_in: bool,
}

/// Puts back the call that a thread was in before.
struct Outer(&'static Slot, u32);

impl Drop for Outer {
    #[inline]
    fn drop(&mut self) {
        self.0.culprit.store(self.1, Relaxed);
    }
}

impl Caller {
    pub(crate) fn new(culprit: Culprit, is_built_in: bool) -> Caller {
        Caller { number: culprit.number(), is_built_in }
    }

    /// All calls to a plugin's code go through this.
    #[inline]
    pub fn call<R>(&self, call: impl FnOnce() -> R) -> R {
        let _outer = self.enter();
        call()
    }

    #[inline]
    fn enter(&self) -> Option<Outer> {
        let slot = SLOT.get().or_else(|| own_page().map(system::enrol_thread))?;
        let outer = Outer(slot, slot.culprit.load(Relaxed));
        slot.culprit.store(self.number, Relaxed);
        Some(outer)
    }

    pub fn is_built_in(&self) -> bool {
        self.is_built_in
    }
}
