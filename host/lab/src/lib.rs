//! What runs games: matches between AIs, their statistics, case files, and the plugin kit.

pub mod arena;
pub mod cases;
pub mod check;
pub mod complexity;
mod deck;
pub mod english;
pub mod fetch;
pub mod games;
mod guard;
pub mod import;
pub mod kit;
pub mod own_files;
pub mod pgn;
pub mod pictures;
pub mod plot;
mod save;
pub mod sim;
pub mod soak;
mod stats;
pub mod table;
pub mod train;
pub mod tune;
pub mod uci;
pub mod workshop;

pub use deck::DeckFile;
pub use save::{check_writable, write_atomically};
pub use stats::Rate;
