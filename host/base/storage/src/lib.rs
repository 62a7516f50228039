//! Writing files: whole or not at all, and never over a user's work unasked.
//!
//! [`save`] and [`remove`] change a file that a user edits, and name the [`Version`] that they replace.
//! [`claim_output`] decides whether a command may write its result to a path.
//!
//! It depends on no other crate of the host but `hotcast-text`.

mod atomic;
mod error;
mod output;
mod versioned;

pub use atomic::{check_writable, folder_of, write_atomically};
pub use error::SaveError;
pub use output::claim_output;
pub use versioned::{Version, remove, save};
