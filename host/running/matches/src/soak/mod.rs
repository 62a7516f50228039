//! Soaks: many seeded games, played to find faults. The results are the same on any number of threads.

mod cards;
mod decks;
mod explorer;

pub use cards::{CardReport, CardSoak};
pub use decks::{DeckPairing, DeckSoak, FieldReport};
