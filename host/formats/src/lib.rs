//! Text to card model and back: scripts, classic records, rules text and deck lists.

pub mod card_data;
pub mod checks;
pub mod classic;
pub mod deck;
mod diagnostic;
mod file_kind;
mod hash;
pub mod limits;
mod names;
pub mod oracle;
pub mod script;
pub mod text;

pub use diagnostic::{Diagnostic, Severity};
pub use file_kind::FileKind;
pub use hash::stable_hash;
pub use names::{MAX_NAME_CHARS, fold_name};
