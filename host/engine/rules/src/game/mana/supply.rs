//! A quick count of a player's mana, which settles most questions without the solver.

use super::{Due, Kinds, kinds_from};
use crate::prelude::*;

/// With more kinds of symbol than this in a cost, only the solver can tell.
const MOST_GROUPS: usize = 8;

/// The unrestricted mana in a pool, and from sources that just tap for one.
#[derive(Clone, Copy)]
pub(crate) struct Supply {
    player: Player,
    total: u32,
    /// A byte for each kind, with how much of the mana could be of it. It holds while the total fits a byte.
    by_kind: u64,
    /// Some of the mana could be of several kinds.
    is_mixed: bool,
    /// The player may have mana that isn't counted here.
    has_more: bool,
}

impl Supply {
    /// No cost of more mana than this can be paid.
    #[inline]
    pub fn most(&self) -> u32 {
        if self.has_more { u32::MAX } else { self.total }
    }

    #[inline]
    fn add(&mut self, kinds: Kinds, count: u32) {
        // The multiplication moves each bit into a byte of its own.
        let spread = (u64::from(kinds) * 0x0002_0408_1020_4081) & 0x0101_0101_0101_0101;
        self.by_kind = self.by_kind.wrapping_add(spread.wrapping_mul(count.into()));
        self.total = self.total.saturating_add(count);
        self.is_mixed |= kinds & kinds.wrapping_sub(1) != 0;
    }

    /// Whether it has the kinds of mana that the cost needs, if the counts alone can tell.
    #[inline]
    fn has_the_kinds(&self, due: &Due) -> Option<bool> {
        let of_kind = |kind: u32| u32::from((self.by_kind >> (8 * kind)) as u8);
        let mut is_sure = true;
        if self.total > u8::MAX.into() {
            return None;
        }
        for &(kinds, count) in &due.groups {
            let is_plain = kinds & (kinds - 1) == 0;
            let able = of_kind(kinds.trailing_zeros()).max(of_kind(kinds.ilog2()));
            if is_plain && able < count {
                return Some(false);
            }
            is_sure &= able >= due.symbols || (is_plain && !self.is_mixed);
        }
        is_sure.then_some(true)
    }
}

impl Game<'_> {
    #[inline(always)]
    pub(crate) fn supply(&self, player: Player) -> Supply {
        let has_more = self.pool.index.has_mana_triggers
            || self.pool.index.casting.has_mana_in_hand
            || self.has_substitutes(player)
            || self.player(player).mana.iter().any(|mana| mana.only_for.is_some())
            || self.battlefield.select(|row| row.of(player) & row[Group::ComplexMana]).next().is_some();
        let mut supply = Supply { player, total: 0, by_kind: 0, is_mixed: false, has_more };
        self.for_each_plain_mana(player, |kinds, count| supply.add(kinds, count));
        supply
    }

    #[inline(always)]
    fn for_each_plain_mana(&self, player: Player, mut visit: impl FnMut(Kinds, u32)) {
        for mana in self.player(player).mana.iter().filter(|mana| mana.only_for.is_none()) {
            visit(kinds_from(self.object(mana.source), 1 << mana.kind as u8), mana.count as u32);
        }
        for slot in self.battlefield.select(|row| row.of(player) & row[Group::Mana] & !row[Group::Tapped]) {
            let source = self.at(slot);
            if source.traits.mana != 0 && self.can_tap_for_mana(source) {
                visit(kinds_from(source, source.traits.mana), 1);
            }
        }
    }

    /// Whether the cost can be paid, or `None` if only the solver can tell.
    #[inline(always)]
    pub(crate) fn covers(&self, supply: &Supply, due: &Due) -> Option<bool> {
        let is_simple = due.groups.len() <= MOST_GROUPS;
        let has_the_kinds =
            || supply.has_the_kinds(due).unwrap_or_else(|| self.can_match(supply.player, due));
        if due.total() > supply.total || (is_simple && !has_the_kinds()) {
            return (!supply.has_more).then_some(false);
        }
        (due.is_fixed() && is_simple).then_some(true)
    }

    /// Hall's theorem: each set of symbols must have enough mana that could pay one of them.
    #[inline(never)]
    fn can_match(&self, player: Player, due: &Due) -> bool {
        (1..1u32 << due.groups.len()).all(|subset| {
            let chosen = due.groups.iter().enumerate().filter(|(index, _)| subset & 1 << index != 0);
            let (kinds, mut needed) = chosen
                .fold((0, 0u32), |(all, sum), (_, (kinds, count))| (all | kinds, sum.saturating_add(*count)));
            self.for_each_plain_mana(player, |own, count| {
                needed = needed.saturating_sub(count * u32::from(own & kinds != 0))
            });
            needed == 0
        })
    }
}
