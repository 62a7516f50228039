//! A language server for card scripts: faults as they are typed, completion, hover, definitions and formatting.
//!
//! An edit compiles only the blocks that it changed, and those that use a definition that it changed. No other
//! card is looked at, and no library is loaded from the folder that is being edited.
//!
//! It may depend on the cards, the engine and loading.

mod complete;
mod cursor;
mod document;
mod faults;
mod format;
mod hover;
mod project;
mod server;
mod uri;
mod words;
mod workspace;

pub use server::{LspError, serve, serve_stdio};
pub use words::{Word, built_in_words};
