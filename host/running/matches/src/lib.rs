//! Many games between AIs, summed up: two decks in [`sim`], several AIs or decks in [`arena`], and a
//! search for faults in [`soak`].

pub mod arena;
pub mod sim;
pub mod soak;
mod stats;

pub use stats::Rate;
