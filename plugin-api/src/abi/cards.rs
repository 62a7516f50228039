//! Native card parts and rules hooks.

use crate::ids::open_id;
use crate::magic::{Answer, Call, Change, EffectSummary, EventKind, Frame, HookMode, Layer, MagicRef, Next};
use abi_stable::std_types::{RBox, RResult, RStr, RString, RVec};
use abi_stable::{StableAbi, sabi_trait};

open_id! {
    /// Where a script may use a [`Part`], and which methods of its code are called.
    PartKind(u8) {
        /// `step`.
        EFFECT = 0 "effect",
        /// `test`.
        CONDITION = 1 "condition",
        /// `amount`.
        AMOUNT = 2 "amount",
        /// `change`.
        STATIC = 3 "static",
        /// `test`, then `step`.
        HOOK = 4 "hook",
    }
}

/// Native code that a script calls by name.
#[repr(C)]
#[derive(StableAbi)]
pub struct Part {
    /// The name in `native("...")` or `hook("...")`.
    pub name: RStr<'static>,
    /// What it is.
    pub kind: PartKind,
    /// The layer of a static.
    pub layer: Layer,
    /// When a hook runs.
    pub mode: HookMode,
    /// The events that a hook is offered.
    pub events: RVec<EventKind>,
    /// Effects in the script language, compiled at load, for [`Next::run`].
    pub fragments: RVec<RStr<'static>>,
    /// What it does, for AIs.
    pub summary: RVec<EffectSummary>,
    /// The code.
    pub code: RawPart_TO<'static, RBox<()>>,
}

/// The code of a [`Part`]. Any number of threads call it at once. An error ends that game.
#[sabi_trait]
pub trait RawPart: Send + Sync {
    /// The next step of an effect or hook.
    fn step(
        &self,
        game: &MagicRef<'_>,
        call: &Call<'_>,
        frame: &mut Frame,
        answer: Answer,
    ) -> RResult<Next, RString>;

    /// Whether a condition holds, or a hook applies to the call's event.
    fn test(&self, game: &MagicRef<'_>, call: &Call<'_>) -> RResult<bool, RString>;

    /// The value of an amount.
    fn amount(&self, game: &MagicRef<'_>, call: &Call<'_>) -> RResult<i32, RString>;

    /// What a static does to the affected object.
    #[sabi(last_prefix_field)]
    fn change(&self, game: &MagicRef<'_>, call: &Call<'_>) -> RResult<Change, RString>;
}
