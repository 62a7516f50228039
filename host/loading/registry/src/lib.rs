//! Everything that a game can use, as one value.
//!
//! [`Registry::load`] reads some sources into an immutable [`Registry`], which links the cards of a
//! match and finds decks and profiles by name. A [`Watcher`] builds the next one whenever a file is saved.
//!
//! It may depend on the crates of `base`, `cards`, `engine` and `loading`.

mod cards;
mod deck_file;
mod departures;
mod lazy;
mod origins;
pub mod own_files;
mod registry;
mod reload;
mod sideboard;
mod unplayable;

pub use cards::{CardEntry, CardSource, Rank};
pub use deck_file::DeckFile;
pub use departures::{Departures, overrides_notice, partial_notice};
pub use registry::Registry;
pub use reload::{Live, Reload, Watcher, build_plugin};
pub use unplayable::Unplayable;
