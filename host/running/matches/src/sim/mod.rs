//! Matches: many games between two decks, on many workers, with the same result on any number.

mod duel;
mod linked;
mod matchup;
mod record;
mod runner;
mod simulation;
mod tally;

pub use duel::{Duel, game_seed};
pub(crate) use linked::LinkedMatch;
pub use matchup::Matchup;
pub use record::GameRecord;
pub(crate) use runner::Runner;
pub use simulation::{GameObserver, Games, MatchSettings, Observers, Simulation, Swap, Version};
pub use tally::{Incident, MAX_INCIDENTS, Tally};
