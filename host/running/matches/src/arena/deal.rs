//! Which decks, seats and seeds each round has.

use super::{Format, Identity};
use crate::sim::game_seed;
use hotcast_plugin_api::Rng;

/// How one round is set up.
pub(super) struct Deal {
    /// By seat.
    pub decks: [usize; 2],
    /// Side `a` and side `b`.
    pub players: [usize; 2],
    /// By game.
    pub seeds: [u64; 2],
    /// Whether `a` takes the second seat in the second game.
    pub swaps_seats: bool,
}

impl Identity {
    /// The two sides of each pairing: players in an arena, and decks in a gauntlet.
    pub(super) fn pairings(&self) -> Vec<[usize; 2]> {
        let players = self.players.len();
        match self.format {
            Format::Gauntlet => (1..self.decks.len()).map(|deck| [0, deck]).collect(),
            _ => (0..players).flat_map(|a| (a + 1..players).map(move |b| [a, b])).collect(),
        }
    }

    pub(super) fn deal(&self, sides: [usize; 2], round: u64) -> Deal {
        let count = self.decks.len();
        if self.format == Format::Gauntlet {
            // Against one deck, these are the games of `sim`.
            let pair = round.wrapping_mul(count as u64 - 1).wrapping_add(sides[1] as u64 - 1);
            let seeds = [0, 1].map(|game| game_seed(self.seed, pair << 1 | game));
            return Deal { decks: sides, players: [0, 1], seeds, swaps_seats: false };
        }
        // Every pairing gets the same deals, so that their results can be compared closely.
        let seed = game_seed(self.seed, round);
        let mut draw = Rng::new(!seed);
        let first = draw.below(count);
        let second = match self.format {
            Format::Mirror => first,
            _ => (first + 1 + draw.below(count - 1)) % count,
        };
        Deal { decks: [first, second], players: sides, seeds: [seed; 2], swaps_seats: true }
    }
}

impl Deal {
    /// Side `a`'s seat in a game.
    pub fn seat(&self, game: usize) -> usize {
        if self.swaps_seats { game } else { 0 }
    }
}
