//! Permanents that transform with day and night (rule 702.145). Scripts define when it is which.

use crate::prelude::*;

const DAY: Symbol = Symbol::of("day");
const NIGHT: Symbol = Symbol::of("night");
const DAYBOUND: Symbol = Symbol::of("daybound");
const NIGHTBOUND: Symbol = Symbol::of("nightbound");

impl Game<'_> {
    pub(crate) fn is_bound_to_day_or_night(&self, slot: Slot) -> bool {
        [DAYBOUND, NIGHTBOUND]
            .into_iter()
            .any(|keyword| self.at(slot).has_scripted_keyword(self.pool, keyword))
    }

    fn is_out_of_time(&self, slot: Slot) -> bool {
        [(DAYBOUND, NIGHT), (NIGHTBOUND, DAY)].into_iter().any(|(keyword, time)| {
            self.at(slot).has_scripted_keyword(self.pool, keyword) && self.is_designated(Entity::NONE, time)
        })
    }

    /// Rules 702.145c and 702.145f. Triggers hear of it before anyone next gets priority.
    #[inline]
    pub(crate) fn follow_day_and_night(&mut self) {
        if self.pool.layouts.follows_day {
            self.transform_with_the_time();
        }
    }

    #[cold]
    fn transform_with_the_time(&mut self) {
        let due: SmallVec<[Slot; 4]> =
            self.battlefield.with(Group::Static).filter(|slot| self.is_out_of_time(*slot)).collect();
        for slot in due {
            let event = self.transform(slot);
            self.flow.deferred.extend(event);
        }
    }

    /// At night it enters transformed, which is not transforming (rule 702.145b).
    pub(super) fn arrive_by_night(&mut self, slot: Slot) {
        let is_due = self.pool.layouts.follows_day
            && self.at(slot).has_scripted_keyword(self.pool, DAYBOUND)
            && self.is_designated(Entity::NONE, NIGHT);
        if let Some(back) = is_due.then(|| self.other_side(slot)).flatten() {
            self.turn_to(slot, back);
        }
    }
}
