//! Assigning units of mana to symbols: a bipartite matching that prefers the cheapest units.

use super::{ANY_TYPE, Due, GENERIC, Kinds};
use crate::prelude::*;

const COLORED: Kinds = 0b1_1111;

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
    /// The source or a target of what is being paid for.
    Involved,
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
    /// It can't pay a generic symbol.
    pub symbols_only: bool,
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
        let mut add = |kinds, count| (0..count).for_each(|_| needs.push(Need { kinds, step }));
        due.groups.iter().for_each(|(kinds, count)| add(*kinds, *count));
        add(ANY_TYPE | GENERIC, due.generic);
    }

    #[inline]
    fn takes(&self, unit: &Unit) -> bool {
        let is_allowed =
            if self.step == Need::BILL { unit.suits_bill } else { unit.only_for.is_none() && unit.is_mana() };
        unit.kinds & self.kinds != 0
            && unit.after <= self.step
            && is_allowed
            && !(unit.symbols_only && self.kinds & GENERIC != 0)
    }
}

/// Matches every need, if that can be done. `wanted` is how much of each colour the payer would like
/// to have left.
pub(super) fn assign(units: &[Unit], needs: &[Need], wanted: [i8; 5]) -> Option<Matching> {
    if needs.len() > units.len() {
        return None;
    }
    let mut matching: Matching = smallvec::smallvec![None; units.len()];
    let key = |unit: &Unit| (unit.kinds, unit.origin, unit.only_for, unit.after, unit.suits_bill);
    if units.iter().all(|unit| key(unit) == key(&units[0])) {
        // With one kind of land there is nothing to choose.
        (0..needs.len() as u32).zip(&mut matching).for_each(|(need, paid)| *paid = Some(need));
        return needs.iter().all(|need| need.takes(&units[0])).then_some(matching);
    }
    let mut shortage = wanted.map(|wanted| if wanted > 0 { i32::from(wanted) } else { i32::MIN / 2 });
    let choosy = if wanted == [0; 5] { 0 } else { COLORED };
    units.iter().for_each(|unit| bits(unit.kinds & choosy).for_each(|color| shortage[color] -= 1));
    let paid = &mut matching[..];
    for (index, need) in needs.iter().enumerate() {
        // The cheapest origin first, then the least missed, then the least flexible.
        let rank = |unit: &Unit| {
            let regret = bits(unit.kinds & choosy).fold(i32::MIN, |most, color| most.max(shortage[color]));
            (unit.origin as u64) << 40
                | u64::from(regret.abs_diff(i32::MIN)) << 8
                | bits(unit.kinds).count() as u64
        };
        let mut best = (u64::MAX, 0);
        for (position, unit) in units.iter().enumerate() {
            if paid[position].is_none() && need.takes(unit) && rank(unit) < best.0 {
                best = (rank(unit), position);
            }
        }
        if best.0 != u64::MAX {
            paid[best.1] = Some(index as u32);
            bits(units[best.1].kinds & choosy).for_each(|color| shortage[color] += 1);
        } else if !augment(units, needs, index, paid, &mut vec![false; units.len()]) {
            return None;
        }
    }
    Some(matching)
}

/// The index of each kind.
#[inline]
fn bits(mut kinds: Kinds) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let kind = (kinds != 0).then(|| kinds.trailing_zeros() as usize)?;
        kinds &= kinds - 1;
        Some(kind)
    })
}

/// Kuhn's augmenting path: frees a unit for `need` by moving other needs elsewhere.
fn augment(
    units: &[Unit],
    needs: &[Need],
    need: usize,
    matching: &mut [Option<u32>],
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
