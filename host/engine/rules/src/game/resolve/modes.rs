//! Which modes may still be chosen, where they repeat, have weights or mustn't have been chosen before (rule 700.2).

use crate::pool::ModeLimits;
use crate::prelude::*;

/// The modes that a permanent's ability has had chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UsedModes {
    ability: AbilityId,
    /// 0 if the turn doesn't matter.
    turn: u32,
    modes: u32,
}

impl<'p> Game<'p> {
    fn mode_limits(&self, ability: AbilityId) -> Option<(&'p ModeLimits, u32)> {
        let def = self.pool.ability(ability);
        Some((def.mode_limits.as_ref()?, def.modes?.available))
    }

    fn turn_that_counts(&self, limits: &ModeLimits) -> u32 {
        if limits.new { 0 } else { self.turn.number }
    }

    /// How much the chosen modes count for.
    pub(crate) fn modes_spent(&self, ability: AbilityId, scope: &Scope) -> i32 {
        let Some((limits, available)) = self.mode_limits(ability) else {
            return scope.modes.count_ones() as i32;
        };
        let chosen = (0..u32::BITS).filter(|bit| scope.modes >> bit & 1 != 0);
        chosen.map(|bit| limits.weight(bit % available)).fold(0, i32::saturating_add)
    }

    /// The bit that choosing the mode once more would set, if it can be chosen with `room` left.
    pub(crate) fn next_mode_bit(
        &self,
        ability: AbilityId,
        mode: u32,
        room: i32,
        scope: &Scope,
    ) -> Option<u32> {
        let is_free = |bit: &u32| scope.modes & bit == 0;
        let Some((limits, available)) = self.mode_limits(ability) else {
            return Some(1 << mode).filter(is_free);
        };
        let most = limits.most.as_ref().map_or(i32::MAX, |most| self.quantity(most, scope));
        let room = room.min(most.saturating_sub(self.modes_spent(ability, scope)));
        let earlier = self.object(scope.source).more().into_iter().flat_map(|more| &more.used_modes);
        let was_used = earlier
            .filter(|used| used.ability == ability && used.turn == self.turn_that_counts(limits))
            .any(|used| used.modes >> mode & 1 != 0);
        let mut bits = (0..limits.copies).map(|copy| 1 << (mode + copy * available));
        bits.find(is_free).filter(|_| !was_used && limits.weight(mode) <= room)
    }

    /// Keeps the modes that have been chosen, if they mustn't be again.
    #[inline]
    pub(crate) fn use_up_modes(&mut self, ability: AbilityId, scope: &Scope) {
        let limits = (scope.modes != 0).then(|| self.mode_limits(ability)).flatten();
        let Some((limits, _)) = limits.filter(|(limits, _)| limits.new || limits.new_this_turn) else {
            return;
        };
        let used = UsedModes { ability, turn: self.turn_that_counts(limits), modes: scope.modes };
        self.edit_as_last_known(scope.source, |source| {
            let list = &mut source.more_mut().used_modes;
            list.retain(|earlier| earlier.ability != ability || earlier.turn == used.turn);
            list.push(used);
        });
    }
}
