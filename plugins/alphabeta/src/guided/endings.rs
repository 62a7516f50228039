//! A transposition table for playouts. Many lines are the same play in another order, so a playout
//! that begins a turn as an earlier one did takes its score and stops.

use hotcast_plugin_api::prelude::*;
use hotcast_search::Horizon;
use std::collections::HashMap;

/// About 10 MB. A longer search starts the table again.
const MOST_ENTRIES: usize = 400_000;

#[derive(Default)]
pub struct Endings {
    is_in_use: bool,
    scores: HashMap<u64, i32>,
    /// A position's hash leaves out the luck to come, which the deal's seed fixes.
    seed: u64,
    /// The keys that the playout under way has passed.
    trail: Vec<u64>,
}

impl Endings {
    pub fn new(is_in_use: bool) -> Endings {
        Endings { is_in_use, ..Endings::default() }
    }

    pub fn clear(&mut self) {
        self.scores.clear();
    }

    pub fn turn_to(&mut self, seed: u64) {
        self.seed = seed;
    }

    pub fn set_out(&mut self) {
        self.trail.clear();
    }

    /// The score of a playout that has been here before, if there is one.
    pub fn pass(&mut self, deal: &Playable, horizon: &Horizon) -> Option<i32> {
        let key = self.is_in_use.then(|| deal.hash() ^ self.seed ^ horizon.hash())?;
        self.trail.push(key);
        self.scores.get(&key).copied()
    }

    pub fn arrive(&mut self, score: i32) {
        if self.scores.len() >= MOST_ENTRIES {
            self.clear();
        }
        self.scores.extend(self.trail.drain(..).map(|key| (key, score)));
    }
}
