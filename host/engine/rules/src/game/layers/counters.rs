//! What counters do to the objects that they are on (rule 122.1).

use super::apply::{boost, resummarise};
use crate::Pool;
use crate::game::state::Grant;
use crate::pool::SHIELD;
use crate::prelude::*;

impl Game<'_> {
    /// Records that the object has got such counters, or lost them if `change` is negative.
    #[inline]
    pub(crate) fn note_counters(&mut self, slot: Slot, kind: Symbol, change: i32) {
        let board = &self.pool.index.board;
        let keyword = board.keyword_counters.iter().find(|(known, _)| *known == kind);
        if let Some((_, keyword)) = keyword.filter(|_| change > 0) {
            // Rule 613.7c.
            let now = self.tick();
            let times = &mut self.at_mut(slot).more_mut().keyword_times;
            times.retain(|(known, _)| known != keyword);
            times.push((*keyword, now));
        }
        self.touch(Reads::EFFECTS.only_if(keyword.is_some() || kind == SHIELD));
    }

    /// Rule 613.4c.
    pub(super) fn apply_size_counters(&mut self, slot: Slot) {
        for (kind, (power, toughness)) in &self.pool.size_counters {
            let count = self.at(slot).counters(*kind);
            if count > 0 {
                boost(self.modify(slot), (power.saturating_mul(count), toughness.saturating_mul(count)));
            }
        }
    }

    /// Rules 122.1b and 122.1c. An effect that takes abilities away spares those of [later counters](given_after).
    pub(super) fn apply_ability_counters(&mut self, slot: Slot) {
        let pool = self.pool;
        let keywords = given_by_counters(self.at(slot), pool);
        if !keywords.is_empty() {
            self.modify(slot).traits.keywords |= keywords;
        }
        if let Some(shield) = pool.index.board.shield.filter(|_| self.at(slot).counters(SHIELD) > 0) {
            let object = self.modify(slot);
            object.more_mut().grants.push(Grant::plain(shield));
            resummarise(object, pool);
            self.reindex(slot);
        }
    }
}

fn given_by_counters(object: &Object, pool: &Pool) -> Keywords {
    let present = pool.index.board.keyword_counters.iter().filter(|(kind, _)| object.counters(*kind) > 0);
    present.map(|(_, keyword)| *keyword).collect()
}

/// The keywords that the object has from counters with a later timestamp.
pub(super) fn given_after(object: &Object, pool: &Pool, timestamp: u32) -> Keywords {
    let times = object.more().into_iter().flat_map(|more| &more.keyword_times);
    let later: Keywords =
        times.filter(|(_, since)| *since > timestamp).map(|(keyword, _)| *keyword).collect();
    later & given_by_counters(object, pool)
}
