//! Text files as people save them, the names in them, and [`Diagnostic`]s that point at a line.
//!
//! Every other crate may use this one, and it depends on none of them.

mod diagnostic;
mod hash;
mod names;
mod text;

pub use diagnostic::{Diagnostic, Severity};
pub use hash::stable_hash;
pub use names::{MAX_NAME_CHARS, fold_name};
pub use text::{
    MAX_TEXT_BYTES, TextError, decode, decode_utf8, read, read_file, single_spaced,
    strip_prefix_ignoring_case,
};
