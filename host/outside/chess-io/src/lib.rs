//! How other chess programs talk to Hotcast: [`pgn`] files and the [`uci`] protocol.

pub mod book;
pub mod pgn;
pub mod uci;
