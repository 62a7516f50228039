//! Comparing AIs, or one deck with a field, on pairs of games.
//!
//! A [`Contest`] has pairings, and each plays rounds of two games. A round follows from the seed and
//! its number alone, and [`Standings`] count rounds in order. So threads, shards and interruptions
//! can't change a result.
//!
//! ```no_run
//! use hotcast_matches::arena::{Contest, Options, Plan, gather_decks};
//! # fn compare(registry: &hotcast_registry::Registry) -> Result<(), Box<dyn std::error::Error>> {
//! let profiles = [registry.profile("heuristic")?, registry.profile("random")?];
//! let decks = gather_decks(&[], registry).map_err(|faults| faults[0].clone())?.decks;
//! let contest = Contest::new(registry, Plan::arena(profiles, decks, 7))?;
//! let standings = contest.play(&Options::games(200))?;
//! println!("{:?}", standings.pairings[0].pairs.score());
//! # Ok(())
//! # }
//! ```

mod contest;
mod decks;
mod identity;
mod journal;
mod merge;
mod pentanomial;
mod rating;
mod report;
mod round;
mod run;
mod shard;
mod standings;

pub use contest::{Contest, Entrant, Format, Plan};
pub use decks::{Gathered, gather_decks};
pub use identity::{Identity, Named};
pub use merge::{Merge, merge};
pub use pentanomial::{Elo, Pentanomial, Sprt, Verdict};
pub use rating::Rating;
pub use round::Thinking;
pub use run::Options;
pub use shard::Shard;
pub use standings::{Goal, Incident, Pairing, Standings};
