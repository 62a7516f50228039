//! Where deals and AIs get their seeds.

use hotcast_plugin_api::Rng;
use serde::{Deserialize, Serialize};

/// From the system, so that no player can work out a deal from the ones before it.
pub fn random_seed() -> u64 {
    getrandom::u64().expect("the system has a source of randomness")
}

/// A table's seed, and how many more have been drawn from it.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Seeds {
    pub first: u64,
    pub drawn: u32,
}

impl Seeds {
    pub fn draw(&mut self) -> u64 {
        let mut rng = Rng::new(self.first);
        self.drawn += 1;
        (0..self.drawn).fold(0, |_, _| rng.next_u64())
    }
}
