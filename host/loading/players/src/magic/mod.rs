//! Magic as plugins see it, and plugins' card code as the engine sees it.

mod natives;
mod position;
mod view;

pub use natives::{PartError, native_part};
pub(crate) use position::Magic;
pub use position::with_seat_position;

/// What commands, profiles and books call the host's own game.
pub const MAGIC: &str = <Magic as hotcast_plugin_api::Game>::NAME;
