//! Shipping plugins: packing one into a file, installing it in the data folder, and removing it.
//!
//! [`Fetched`] is a plugin's folder, got from wherever it was, with none of its code run yet. It is built and
//! tried before it is [packed](Fetched::pack) or [installed](Fetched::install), so a failure changes nothing.
//!
//! It may depend on the cases and on loading. Its only way to the network is the user's own `git`.

mod archive;
mod error;
mod fetch;
mod files;
mod installed;
mod overrides;
mod ship;
mod trial;

pub use archive::is_pack;
pub use error::ShipError;
pub use fetch::Fetched;
pub use installed::{Removed, remove};
pub use overrides::Overrides;
pub use ship::{Installed, Packed};
