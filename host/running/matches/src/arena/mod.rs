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
mod deal;
mod decks;
mod error;
mod identity;
mod merge;
mod pentanomial;
mod plan;
mod plot;
mod rating;
mod results_file;
mod round;
mod run;
mod shard;
mod standings;
mod summary;

pub use contest::Contest;
pub use decks::{Gathered, LeftOutDeck, gather_decks, gather_field};
pub use error::ContestError;
pub use identity::{Fingerprint, Identity};
pub use merge::{MergeOptions, merge};
pub use pentanomial::{Elo, Pentanomial, Sprt, SprtVerdict};
pub use plan::{Entrant, Format, Plan};
pub use rating::Rating;
pub use round::Thinking;
pub use run::Options;
pub use shard::{BadShard, Shard};
pub use standings::{Goal, Pairing, SeatedIncident, Standings};
pub use summary::Summary;
