//! A mana cost in the form that the solver works on.

use super::{ANY_TYPE, Kinds, SNOW};
use crate::prelude::*;
use hotcast_model::{ManaCost, ManaType, Pip};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Due {
    pub generic: u32,
    /// How many {X} there are.
    pub x: u32,
    /// Symbols that each take one mana of some kinds, and how many there are.
    pub(super) groups: SmallVec<[(Kinds, u32); 2]>,
    /// The sum of those counts.
    pub(super) symbols: u32,
    /// Symbols that can be paid in another way: `{2/W}` and `{W/P}`.
    pub(super) flexible: SmallVec<[Pip; 4]>,
}

impl Clone for Due {
    #[inline]
    fn clone(&self) -> Due {
        Due { groups: copy_of(&self.groups), flexible: copy_of(&self.flexible), ..*self }
    }
}

impl Due {
    pub fn of(cost: &ManaCost) -> Due {
        let mut due = Due::default();
        due.add(cost, 1);
        due
    }

    pub fn add(&mut self, cost: &ManaCost, times: u32) {
        self.generic = self.generic.saturating_add(cost.generic.saturating_mul(times));
        self.x = self.x.saturating_add(cost.x.saturating_mul(times));
        for pip in &cost.pips {
            match *pip {
                Pip::Plain(mana) => self.require(1 << mana as u8, times),
                Pip::Hybrid(first, second) => self.require(1 << first as u8 | 1 << second as u8, times),
                Pip::Snow => self.require(SNOW, times),
                Pip::OrTwo(_) | Pip::Phyrexian(_) | Pip::HybridPhyrexian(..) => {
                    self.flexible.extend((0..times.min(1_000)).map(|_| *pip))
                }
            }
        }
    }

    pub(super) fn require(&mut self, kinds: Kinds, count: u32) {
        self.symbols = self.symbols.saturating_add(count);
        match self.groups.iter_mut().find(|(known, _)| *known == kinds) {
            Some((_, known)) => *known = known.saturating_add(count),
            None if count > 0 => self.groups.push((kinds, count)),
            None => {}
        }
    }

    /// Whether there is only one way to read it.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.flexible.is_empty()
    }

    /// How much mana it takes, flexible symbols aside.
    #[inline]
    pub fn total(&self) -> u32 {
        self.generic.saturating_add(self.symbols)
    }

    #[inline]
    pub fn is_nothing(&self) -> bool {
        self.total() == 0 && self.is_fixed()
    }

    /// Takes away so many symbols that mana of these kinds could pay, and returns how many it didn't find.
    fn remove(&mut self, kinds: Kinds, mut count: u32, spare: impl Fn(Kinds) -> bool) -> u32 {
        for (_, own) in self.groups.iter_mut().filter(|(own, _)| own & kinds != 0 && !spare(*own)) {
            let taken = count.min(*own);
            (*own, count, self.symbols) = (*own - taken, count - taken, self.symbols - taken);
        }
        self.groups.retain(|(_, count)| *count > 0);
        count
    }

    /// A reduction by a colour that the cost lacks reduces its generic part (rule 118.7).
    pub fn reduce(&mut self, by: &Due, times: u32) {
        let missing = by
            .groups
            .iter()
            .map(|(kinds, count)| self.remove(*kinds, count.saturating_mul(times), |_| false));
        let generic = missing.fold(by.generic.saturating_mul(times), u32::saturating_add);
        self.generic = self.generic.saturating_sub(generic);
    }

    /// The same cost, paid with at least so much of this type, if it has room for that.
    pub(super) fn insisting_on(&self, kind: ManaType, count: u32) -> Option<Due> {
        let (mut due, bit) = (self.clone(), 1 << kind as u8);
        let more = count
            .saturating_sub(self.groups.iter().find(|(kinds, _)| *kinds == bit).map_or(0, |group| group.1));
        let from_generic = due.remove(bit, more, |kinds| kinds == bit);
        due.generic = due.generic.checked_sub(from_generic)?;
        due.require(bit, more);
        Some(due)
    }

    /// Lets any mana pay its coloured symbols, and with `colorless_too` its {C} (rule 609.4b).
    pub fn take_any_mana(&mut self, colorless_too: bool) {
        let kinds = if colorless_too { ANY_TYPE } else { Colors::all().bits() };
        let count = u32::MAX - self.remove(kinds, u32::MAX, |_| false);
        self.require(ANY_TYPE, count);
    }

    /// Increases or reduces the generic part (rule 118.7).
    pub fn adjust(&mut self, change: i32) {
        self.generic = self.generic.saturating_add_signed(change);
    }
}
