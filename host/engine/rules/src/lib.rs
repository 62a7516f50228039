//! The Magic engine. It has no files, no clock, no threads and no card names.
//!
//! A [`Pool`] holds the linked definitions of the cards in a match. A [`Game`] is plain data that
//! borrows one: it stops at each [`Decision`], and [`Game::apply`] runs on to the next.
//!
//! It depends only on the card model and the plugin API.

mod game;
mod native;
mod pool;
mod summary;

pub use game::Game;
pub use game::casting::Playing;
pub use game::designations::Held;
pub use game::flow::{IllegalMove, Outcome, Shortcuts, Stops, limits};
pub use game::layers::LayerStep;
pub use game::state::{NotAtPriority, Object, PLAYERS, Placement, Position, Remains, Setup, Side, Traits};
pub use game::text::SeatLine;
pub use game::view::View;
pub use native::{NativeCode, NativeKind, NativePart, NativeSource, NoNatives};
pub use pool::{AbilityDef, AbilityKind, FaceDef, LinkError, Play, Pool, PoolBuilder, Role, Sides};

pub use hotcast_plugin_api::magic::{
    AbilityId, Choice, ChoiceKind, Decision, DecisionKind, Entity, FaceId, Purpose, Step, Zone,
};
pub use hotcast_plugin_api::{Move, Player, Symbol};

/// The words that nearly every module of the engine uses.
mod prelude {
    pub(crate) use crate::game::Game;
    pub(crate) use crate::game::eval::{Entities, Scope};
    pub(crate) use crate::game::flow::Task;
    pub(crate) use crate::game::state::{
        Group, Object, PLAYERS, PerPlayer, PlayerSet, Slot, Status, clone_fields, copy_of,
    };
    pub(crate) use crate::pool::{AbilityDef, AbilityKind, Act, Channels, Has, Reads};
    pub(crate) use hotcast_plugin_api::magic::{
        AbilityId, Choice, ChoiceKind, Colors, Decision, DecisionKind, Entity, Event, EventFlags, EventKind,
        FaceId, Keywords, Purpose, Rules, Step, Types, Zone, counters,
    };
    pub(crate) use hotcast_plugin_api::{Move, Player, Symbol};
    pub(crate) use smallvec::SmallVec;

    /// Keeps work that is seldom needed out of line, so that the test before it can be inlined.
    #[cold]
    #[inline(never)]
    pub(crate) fn rarely<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
}
