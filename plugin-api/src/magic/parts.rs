//! Writing native card code and rules hooks.
//!
//! Games on many threads share one part, and a search runs the same step many times. So a part
//! must be a pure function of its arguments.

use super::{Answer, Call, Change, EffectSummary, EventKind, Frame, HookMode, Layer, MagicRef, Next};

/// An effect that a script calls as `native("name")`.
///
/// The engine calls [`step`](NativeEffect::step) until it returns [`Next::done`], doing what it
/// asks in between.
///
/// ```
/// use hotcast_plugin_api::prelude::*;
///
/// /// "Choose a number from 0 to 3. You lose that much life and draw that many cards."
/// struct Bargain;
///
/// impl NativeEffect for Bargain {
///     const FRAGMENTS: &[&str] = &["lose_life(you, x); draw(you, x)"];
///
///     fn summary(&self) -> Vec<EffectSummary> {
///         vec![EffectSummary::new(EffectKind::DRAW, Whom::YOU).with_amount(2)]
///     }
///
///     fn step(&self, _: &MagicRef, call: &Call, frame: &mut Frame, answer: Answer) -> Next {
///         frame.stage += 1;
///         match frame.stage {
///             1 => Next::ask_number(call.controller, 0, 3),
///             2 => Next::run(0).with_x(answer.number),
///             _ => Next::done(),
///         }
///     }
/// }
/// ```
pub trait NativeEffect: Send + Sync + 'static {
    /// The actions that it can take: effects in the script language, for [`Next::run`].
    const FRAGMENTS: &'static [&'static str];

    /// What it does, so that an AI knows when to use it and at what. It is asked once, at load.
    fn summary(&self) -> Vec<EffectSummary>;

    /// What comes next, given what came of the last step.
    fn step(&self, game: &MagicRef, call: &Call, frame: &mut Frame, answer: Answer) -> Next;
}

/// A continuous effect that a script calls as `static each(creature): native("name")`.
///
/// ```
/// use hotcast_plugin_api::prelude::*;
///
/// /// "...gets +1/+0 for each of its colours."
/// struct Prismatic;
///
/// impl NativeStatic for Prismatic {
///     const LAYER: Layer = Layer::MODIFY_SIZE;
///
///     fn summary(&self) -> Vec<EffectSummary> {
///         vec![EffectSummary::new(EffectKind::BOOST, Whom::EACH)]
///     }
///
///     fn change(&self, game: &MagicRef, call: &Call) -> Change {
///         let colors = game.object(call.affected).colors;
///         Change { power: colors.iter().count() as i32, ..Change::default() }
///     }
/// }
/// ```
pub trait NativeStatic: Send + Sync + 'static {
    /// Where it applies (rule 613). It sees objects as the earlier layers left them. A [`Change`] can't
    /// speak of `COPY`, `CONTROL` or `SWITCH_SIZE`, so the host refuses those.
    const LAYER: Layer;

    /// What it does, for AIs.
    fn summary(&self) -> Vec<EffectSummary>;

    /// What it does to `call.affected`. It is asked again whenever the game may have changed.
    fn change(&self, game: &MagicRef, call: &Call) -> Change;
}

/// Code that replaces events or reacts to them. A card puts it in force with `hook("name")`, and a
/// whole run with `--rule name`.
///
/// ```
/// use hotcast_plugin_api::prelude::*;
///
/// /// All life gain is doubled.
/// struct Plenty;
///
/// impl Hook for Plenty {
///     const MODE: HookMode = HookMode::REPLACE;
///     const EVENTS: &[EventKind] = &[EventKind::GAIN_LIFE];
///     const FRAGMENTS: &[&str] = &["set_amount(x)"];
///
///     fn applies(&self, _: &MagicRef, _: &Call) -> bool {
///         true
///     }
///
///     fn step(&self, _: &MagicRef, call: &Call, frame: &mut Frame, _: Answer) -> Next {
///         frame.once(|| Next::run(0).with_x(call.event.amount.saturating_mul(2)))
///     }
/// }
/// ```
pub trait Hook: Send + Sync + 'static {
    /// Whether it runs before the event or after.
    const MODE: HookMode;
    /// The kinds of event that it is offered. Others cost it nothing.
    const EVENTS: &'static [EventKind];
    /// The actions that it can take: effects in the script language, for [`Next::run`].
    const FRAGMENTS: &'static [&'static str];

    /// What it does on a card, for AIs.
    fn summary(&self) -> Vec<EffectSummary> {
        Vec::new()
    }

    /// Whether it cares about `call.event`. It may be asked more than once about one event.
    fn applies(&self, game: &MagicRef, call: &Call) -> bool;

    /// What comes next, as for a [`NativeEffect`].
    fn step(&self, game: &MagicRef, call: &Call, frame: &mut Frame, answer: Answer) -> Next;
}

impl Frame {
    /// For an effect with a single action: that action on the first step, and then done.
    ///
    /// ```
    /// use hotcast_plugin_api::magic::{Frame, Next};
    /// let mut frame = Frame::default();
    /// assert_eq!(frame.once(|| Next::run(0)), Next::run(0));
    /// assert_eq!(frame.once(|| Next::run(0)), Next::done());
    /// ```
    pub fn once(&mut self, action: impl FnOnce() -> Next) -> Next {
        if std::mem::replace(&mut self.stage, 1) == 0 { action() } else { Next::done() }
    }
}
