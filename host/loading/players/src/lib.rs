//! A plugin's strategy in a seat.
//!
//! A [`Profile`] binds a strategy to its evaluator, settings and [`Book`]. An [`Agent`] plays one seat
//! with it, showing it the game through the ABI.
//!
//! It joins the engine to the loader and its workers, and may depend on those, on the cards and on `host/base`. Where profiles
//! come from is the registry's business, and who plays whom that of `host/running`.

mod agent;
mod book;
mod contain;
pub mod magic;
mod profile;

pub use agent::{Agent, ProfileSource};
pub use book::Book;
pub use contain::contain;
pub use hotcast_plugin_api::glue::SearchControl;
pub use hotcast_workers::STACK_BYTES;
pub use magic::{MAGIC, with_seat_position};
pub use profile::{Profile, Profiles, limits_text};
