//! Matches: many games between two decks, on many threads, with the same result on any number.

mod duel;
mod matchup;
mod simulation;
mod tally;
mod worker;

pub use duel::{Duel, GameRecord, game_seed};
pub use matchup::Matchup;
pub use simulation::{Games, MatchSettings, Simulation, Swap};
pub use tally::{Incident, MAX_INCIDENTS, Tally};
pub use worker::Observer;
