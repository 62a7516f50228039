//! Recording which abilities have had an effect, for a soak. No game reads the record.

use super::Pool;
use crate::prelude::*;
use std::sync::atomic::Ordering;

impl Pool {
    /// From now on, notes each ability that any game of this pool uses.
    pub fn record_use(&mut self) {
        self.used.resize_with(self.abilities.len(), Default::default);
    }

    /// Whether it has resolved, replaced an event, applied to something, been paid or obeyed in
    /// casting, or, for protection and landwalk, ruled something out.
    pub fn was_used(&self, id: AbilityId) -> bool {
        self.used.get(id.0 as usize).is_some_and(|used| used.load(Ordering::Relaxed))
    }

    #[inline]
    pub(crate) fn is_recording_use(&self) -> bool {
        !self.used.is_empty()
    }

    #[inline]
    pub(crate) fn note_use(&self, id: AbilityId) {
        if let Some(used) = self.used.get(id.0 as usize) {
            used.store(true, Ordering::Relaxed);
        }
    }

    /// Notes a use if the ability `applies`, and passes that on.
    #[inline]
    pub(crate) fn note_use_if(&self, id: AbilityId, applies: bool) -> bool {
        if applies {
            self.note_use(id);
        }
        applies
    }
}
