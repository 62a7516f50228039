//! How other chess programs talk to Hotcast: [`pgn`] files and the [`uci`] protocol.
//!
//! It may depend on `games` and whatever that does. The rules of chess are in the `chess` plugin.

pub mod book;
pub mod pgn;
pub mod uci;
