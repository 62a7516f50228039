//! The transposition table: what is already known of a position that another order of moves reached.

use hotcast_plugin_api::prelude::*;
use hotcast_search::score;

/// What a stored score says of the true one. A search that is cut off learns only a bound.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Unknown,
    Exact,
    AtLeast,
    AtMost,
}

impl Bound {
    /// For a score that was searched for between `alpha` and `beta`.
    pub fn of(score: i32, alpha: i32, beta: i32) -> Bound {
        if score >= beta {
            Bound::AtLeast
        } else if score <= alpha {
            Bound::AtMost
        } else {
            Bound::Exact
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub key: u64,
    pub best: Move,
    pub score: i32,
    pub depth: u8,
    pub bound: Bound,
    /// No line below it was cut short, so searching deeper would add nothing.
    pub is_complete: bool,
}

impl Entry {
    /// Whether its score answers a search between `alpha` and `beta`.
    pub fn settles(&self, alpha: i32, beta: i32) -> bool {
        self.bound == Bound::Exact || self.bound == Bound::of(self.score, alpha, beta)
    }

    /// A win is scored by its distance from the root, but stored by its distance from here.
    fn moved(self, plies: i32) -> Entry {
        let shift = if score::is_proven(self.score) { self.score.signum() * plies } else { 0 };
        Entry { score: self.score + shift, ..self }
    }
}

/// Empty, it finds and stores nothing.
#[derive(Default)]
pub struct Table(Vec<Entry>);

impl Table {
    /// Grows to hold `entries`, or as many as fit in `megabytes`. Growing forgets everything.
    pub fn make_room(&mut self, entries: u64, megabytes: usize) {
        let size = entries.clamp(1, ((megabytes << 20) / size_of::<Entry>()) as u64) as usize;
        if size > self.0.len() {
            self.0 = vec![Entry::default(); size];
        }
    }

    pub fn is_in_use(&self) -> bool {
        !self.0.is_empty()
    }

    /// A game's hash may be no more than a small number, so it is mixed first.
    fn slot(&self, key: u64) -> usize {
        ((u128::from(key.wrapping_mul(0x9e37_79b9_7f4a_7c15)) * self.0.len() as u128) >> 64) as usize
    }

    pub fn find(&self, key: u64, ply: u32) -> Option<Entry> {
        let entry =
            self.0.get(self.slot(key)).filter(|entry| entry.key == key && entry.bound != Bound::Unknown);
        entry.map(|entry| entry.moved(-(ply as i32)))
    }

    pub fn store(&mut self, entry: Entry, ply: u32) {
        let slot = self.slot(entry.key);
        if let Some(old) = self.0.get_mut(slot) {
            *old = entry.moved(ply as i32);
        }
    }
}
