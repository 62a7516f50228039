//! The plugin kit: creating a plugin, and validating one.
//!
//! A [`Scaffold`] is a new plugin's files. [`validate`] builds a plugin and watches a child process
//! [`examine`] it, so that a crash or a hang is a [`Finding`] like any other. [`check`] and [`import`]
//! check card files and write them from rules text.
//!
//! It may depend on the cards, loading, cases and matches, but on no table, server or network code.

pub mod check;
mod examine;
mod finding;
mod from_text;
pub mod import;
mod progress;
mod scaffold;
mod soak;
mod validate;

pub use examine::examine;
pub use finding::{Finding, Stage};
pub use from_text::SetFromText;
pub use scaffold::{Kind, Scaffold};
pub use validate::{Validation, validate};
