//! How large the parts of a case file may be.

use std::ops::RangeInclusive;

/// The most cards in a position, and objects in a list.
pub(super) const MAX_CARDS: usize = 10_000;
/// The most objects that all the lists of one case name.
pub(super) const MAX_NAMED: usize = 100_000;
pub(super) const MAX_CASES: usize = 10_000;
pub(super) const ANY_AMOUNT: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;
pub(super) const ANY_COUNT: RangeInclusive<i64> = 0..=i32::MAX as i64;
