//! The Magic extension of the game-neutral interface: the words that host and plugins share.

mod characteristics;
mod decision;
mod entity;
mod event;
mod native;
mod parts;
mod summary;
mod view;

pub use characteristics::{Colors, Keywords, Rules, Types, counters};
pub use decision::{Choice, ChoiceKind, Decision, DecisionKind, Purpose};
pub use entity::{AbilityId, Entity, FaceId, Step, Zone};
pub use event::{Event, EventFlags, EventKind};
pub use native::{Answer, Call, Change, Frame, HookMode, Layer, Next, NextKind};
pub use parts::{Hook, NativeEffect, NativeStatic};
pub use summary::{
    AbilityKind, AbilitySummary, CostFlags, CostSummary, EffectFlags, EffectKind, EffectSummary, FaceSummary,
    Intent, Lasting, ManaSummary, Timing, Whom,
};
pub use view::{
    Forecast, MagicRef, MagicView, MagicView_TO, ManaView, ObjectView, PlayerView, Status, TargetView,
    TurnView, Use,
};
