//! Cards from other programs' files.
//!
//! - [`card_data`]: Scryfall's and MTGJSON's JSON, plain-text spoilers, and the store of downloaded cards
//! - [`classic`]: Forge's `cards.txt`
//! - [`other_names`]: the names that MTGO and Arena give paper cards
//! - [`unpack`]: gzip, xz, bzip2 and zip, within limits
//! - [`FileKind`]: which of these a file holds
//!
//! It may depend on `host/base` and on the model, the script language and the reader of English. It knows
//! nothing of the engine, the registry or the network.

pub mod card_data;
pub mod classic;
mod file_kind;
pub mod other_names;
pub mod unpack;

pub use file_kind::FileKind;
