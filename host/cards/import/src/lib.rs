//! Cards from other programs' files: Scryfall and MTGJSON data, spoilers, and Forge's classic records.

pub mod card_data;
pub mod classic;
mod file_kind;

pub use file_kind::FileKind;
