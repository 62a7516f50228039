//! What the search plugins share. It is a plain library, not a plugin, and knows no game.

mod meter;
mod playout;
pub mod score;
mod settings;

pub use meter::{Halt, Meter, Searched, unless_spent};
pub use playout::{Horizon, describe};
pub use settings::{Effort, within};
