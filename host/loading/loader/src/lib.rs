//! Finding plugins in some [`Sources`], and checking and loading their libraries.

mod error;
pub mod files;
mod library;
pub mod plugins;
mod sources;
pub mod toml_file;

pub use error::{PluginError, UnknownName};
pub use files::{SourceFile, files_under, is_card_file, is_deck_file};
pub use hotcast_plugin_api::glue::Export;
pub use library::{Prober, serve_probe};
pub use plugins::Plugin;
pub use sources::{Bundle, Sources, data_folder};
