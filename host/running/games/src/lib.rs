//! Counting and searching in any game: Magic, or one that a plugin provides.
//!
//! It may depend on `matches` and whatever that does. It knows no game's rules, and writes no file.

pub mod book;
mod error;
mod magic;
mod perft;
mod solve;
mod start;
mod suite;

pub use error::GameError;
pub use perft::{Count, Perft};
pub use solve::{Solution, line_text, solve};
pub use start::{Board, Start};
pub use suite::{Suite, SuiteResult};

/// The game that PGN and UCI are about.
pub const CHESS: &str = "chess";
