//! Finding, checking, loading and watching everything that a game can use.
//!
//! [`Registry::load`] reads some [`Sources`] into an immutable [`Registry`], which builds the cards
//! of a match and binds profiles to their strategies. An [`Agent`] plays one seat. A [`Watcher`]
//! builds the next registry whenever a file is saved.

mod agent;
mod book;
mod cards;
mod error;
mod files;
mod library;
mod magic;
mod plugins;
mod profile;
mod registry;
mod reload;
mod sources;
mod toml_file;

pub use agent::Agent;
pub use book::Book;
pub use cards::{CardEntry, CardSource, Rank};
pub use error::{PluginError, UnknownName, Unplayable};
pub use files::{SourceFile, files_under, is_card_file, is_deck_file};
pub use hotcast_plugin_api::glue::{Export, SearchControl};
pub use library::{Prober, serve_probe};
pub use magic::{MAGIC, with_seat_position};
pub use plugins::Plugin;
pub use profile::Profile;
pub use registry::Registry;
pub use reload::{Live, Reload, Watcher, build_plugin};
pub use sources::{Bundle, Sources, data_folder};
