//! A plugin's strategy in a seat.
//!
//! A [`Profile`] binds a strategy to its evaluator, settings and [`Book`]. An [`Agent`] plays one seat
//! with it, showing it the game through the ABI.

mod agent;
mod book;
mod guard;
pub mod magic;
mod profile;

pub use agent::{Agent, ProfileSource};
pub use book::Book;
pub use guard::{STACK_BYTES, contain};
pub use hotcast_plugin_api::glue::SearchControl;
pub use magic::{MAGIC, with_seat_position};
pub use profile::{Profile, Profiles};
