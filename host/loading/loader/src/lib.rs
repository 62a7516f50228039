//! Finding plugins in some [`Sources`], and checking and loading their libraries.
//!
//! It may depend on `base`, the card model and the plugin API, but not on the engine. All of the host's
//! `unsafe` is in its `library` module.

mod error;
pub mod files;
mod library;
pub mod plugins;
mod sources;
pub mod toml_file;

pub use error::{PluginError, UnknownName};
pub use files::{SourceFile, files_under, is_card_file, is_deck_file};
pub use hotcast_plugin_api::glue::Export;
pub use library::{LoadError, Prober, process, serve_probe};
pub use plugins::Plugin;
pub use sources::{Bundle, Sources, data_folder};
