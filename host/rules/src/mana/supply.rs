//! A quick count of a player's mana, which settles most questions without the solver.

use super::{Due, Kinds, can_tap_for_mana, kinds_from};
use crate::prelude::*;

/// The unrestricted mana in a pool, and from sources that just tap for one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Supply {
    groups: SmallVec<[(Kinds, u32); 6]>,
    total: u32,
    /// The player may have mana that isn't counted here.
    has_more: bool,
}

impl Supply {
    #[inline]
    fn add(&mut self, kinds: Kinds, count: u32) {
        self.total = self.total.saturating_add(count);
        match self.groups.iter_mut().find(|(known, _)| *known == kinds) {
            Some((_, known)) => *known = known.saturating_add(count),
            None if count > 0 => self.groups.push((kinds, count)),
            None => {}
        }
    }

    /// Whether the cost can be paid, or `None` if only the solver can tell.
    #[inline]
    pub fn covers(&self, due: &Due) -> Option<bool> {
        const MOST_GROUPS: usize = 8;
        if due.total() > self.total || (due.groups.len() <= MOST_GROUPS && !self.has_the_kinds(due)) {
            return (!self.has_more).then_some(false);
        }
        (due.is_fixed() && due.groups.len() <= MOST_GROUPS).then_some(true)
    }

    /// Hall's theorem: each set of symbols must have enough mana that could pay one of them.
    #[inline]
    fn has_the_kinds(&self, due: &Due) -> bool {
        (1..1u32 << due.groups.len()).all(|subset| {
            let chosen = due.groups.iter().enumerate().filter(|(index, _)| subset & 1 << index != 0);
            let (kinds, needed) = chosen
                .fold((0, 0u32), |(all, sum), (_, (kinds, count))| (all | kinds, sum.saturating_add(*count)));
            let fitting = self.groups.iter().filter(|(own, _)| own & kinds != 0);
            fitting.fold(0u32, |sum, (_, count)| sum.saturating_add(*count)) >= needed
        })
    }
}

impl Game<'_> {
    pub(crate) fn supply(&self, player: Player) -> Supply {
        let has_more = self.pool.index.has_mana_triggers || self.substitutes(player).next().is_some();
        let mut supply = Supply { has_more, ..Supply::default() };
        for mana in &self.player(player).mana {
            match mana.only_for {
                Some(_) => supply.has_more = true,
                None => {
                    supply.add(kinds_from(self.object(mana.source), 1 << mana.kind as u8), mana.count as u32)
                }
            }
        }
        let is_source = |object: &Object| {
            (object.controller == player)
                & object.has(Has::MANA)
                & (!object.is_tapped() | object.has(Has::COMPLEX_MANA))
        };
        self.for_each_permanent(is_source, |_, object| {
            supply.has_more |= object.has(Has::COMPLEX_MANA);
            if object.traits.mana != 0 && can_tap_for_mana(object) {
                supply.add(kinds_from(object, object.traits.mana), 1);
            }
        });
        supply
    }
}
