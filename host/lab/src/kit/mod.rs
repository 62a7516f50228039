//! The plugin kit: creating a plugin, and validating one.

mod examine;
mod scaffold;
mod soak;
mod validate;

pub use examine::examine;
pub use scaffold::{Kind, Scaffold};
pub use validate::{Finding, validate};
