//! The plugin kit: creating a plugin, and validating one.

pub mod check;
mod examine;
mod from_text;
pub mod import;
mod scaffold;
mod soak;
mod validate;

pub use examine::examine;
pub use from_text::SetFromText;
pub use scaffold::{Kind, Scaffold};
pub use validate::{Finding, validate};
