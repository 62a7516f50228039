//! Assigning units of mana to symbols: a bipartite matching that prefers the cheapest units.

use super::{ANY_TYPE, Due, GENERIC, Kinds};
use crate::prelude::*;

/// Where a unit comes from. Earlier ones are used first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    /// Something that the payer has picked to tap or exile in place of mana.
    Picked,
    RestrictedPool,
    Pool,
    /// One of the plan's activations.
    Made,
    Land,
    /// A permanent that has other uses for being untapped.
    Useful,
    Creature,
    /// Something else that could be tapped or exiled in place of mana.
    Helper,
}

/// One mana that is in the pool or can be had.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unit {
    pub kinds: Kinds,
    pub origin: Origin,
    pub source: Entity,
    pub only_for: Option<u32>,
    /// How many of the plan's activations must come first.
    pub after: u16,
    /// It may be spent on the cost itself, and not only on mana abilities.
    pub suits_bill: bool,
}

/// One symbol to pay.
#[derive(Clone, Copy, Debug)]
pub(super) struct Need {
    pub kinds: Kinds,
    /// The activation whose cost it is part of, or [`Need::BILL`].
    pub step: u16,
}

pub(super) type Units = SmallVec<[Unit; 16]>;
pub(super) type Needs = SmallVec<[Need; 8]>;
/// For each unit, the need that it pays.
pub(super) type Matching = SmallVec<[Option<u32>; 16]>;

impl Unit {
    #[inline]
    pub fn is_mana(&self) -> bool {
        self.kinds & GENERIC == 0
    }
}

impl Need {
    pub const BILL: u16 = u16::MAX;

    /// Adds a need for each symbol, the most particular first.
    pub fn list(due: &Due, step: u16, needs: &mut Needs) {
        for (kinds, count) in due.groups.iter().copied().chain([(ANY_TYPE | GENERIC, due.generic)]) {
            needs.extend((0..count).map(|_| Need { kinds, step }));
        }
    }

    #[inline]
    fn takes(&self, unit: &Unit) -> bool {
        let is_allowed =
            if self.step == Need::BILL { unit.suits_bill } else { unit.only_for.is_none() && unit.is_mana() };
        unit.kinds & self.kinds != 0 && unit.after <= self.step && is_allowed
    }
}

/// Matches every need, if that can be done. `wanted` is how much of each colour the payer would like
/// to have left.
pub(super) fn assign(units: &[Unit], needs: &[Need], wanted: [i8; 5]) -> Option<Matching> {
    if needs.len() > units.len() {
        return None;
    }
    let key = |unit: &Unit| (unit.kinds, unit.origin, unit.only_for, unit.after, unit.suits_bill);
    if units.iter().all(|unit| key(unit) == key(&units[0])) {
        // With one kind of land there is nothing to choose.
        let in_order = (0..units.len()).map(|index| (index < needs.len()).then_some(index as u32));
        return needs.iter().all(|need| need.takes(&units[0])).then(|| in_order.collect());
    }
    let mut shortage = wanted.map(|wanted| if wanted > 0 { i32::from(wanted) } else { i32::MIN / 2 });
    let colors = |unit: &Unit| {
        let kinds = unit.kinds;
        (0..5).filter(move |color| kinds & 1 << color != 0)
    };
    let choosy = wanted != [0; 5];
    if choosy {
        units.iter().flat_map(colors).for_each(|color| shortage[color] -= 1);
    }
    let mut matching: Matching = smallvec::smallvec![None; units.len()];
    for (index, need) in needs.iter().enumerate() {
        let free = (0..units.len()).filter(|unit| matching[*unit].is_none() && need.takes(&units[*unit]));
        let regret =
            |unit: &Unit| if choosy { colors(unit).map(|color| shortage[color]).max() } else { None };
        match free
            .min_by_key(|unit| (units[*unit].origin, regret(&units[*unit]), units[*unit].kinds.count_ones()))
        {
            Some(unit) => {
                matching[unit] = Some(index as u32);
                colors(&units[unit]).for_each(|color| shortage[color] += 1);
            }
            None if augment(units, needs, index, &mut matching, &mut vec![false; units.len()]) => {}
            None => return None,
        }
    }
    Some(matching)
}

/// Kuhn's augmenting path: frees a unit for `need` by moving other needs elsewhere.
fn augment(
    units: &[Unit],
    needs: &[Need],
    need: usize,
    matching: &mut Matching,
    visited: &mut [bool],
) -> bool {
    let fitting = (0..units.len()).filter(|unit| !visited[*unit] && needs[need].takes(&units[*unit]));
    let mut fitting: Vec<usize> = fitting.collect();
    fitting.sort_by_key(|unit| matching[*unit].is_some());
    // Marking them all now keeps the search shallow however many are alike.
    fitting.iter().for_each(|unit| visited[*unit] = true);
    fitting.into_iter().any(|unit| {
        let is_free =
            matching[unit].is_none_or(|other| augment(units, needs, other as usize, matching, visited));
        if is_free {
            matching[unit] = Some(need as u32);
        }
        is_free
    })
}
