//! Cards by name. Files are only indexed at start; a card is compiled when it is first needed.

mod bundled;
mod entry;
mod file;
mod index;
mod lookup;
mod overrides;
mod partial;
mod vocabulary;

pub use entry::CardEntry;
pub(crate) use file::{CardFile, Shelf};
pub use file::{CardSource, Rank};
pub(crate) use index::CardIndex;
pub(crate) use vocabulary::Vocabulary;
