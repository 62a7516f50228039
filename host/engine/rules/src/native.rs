//! What the engine needs of plugins' card code. The loader implements it over the ABI.

use crate::View;
use crate::prelude::*;
use hotcast_model::Effect;
use hotcast_plugin_api::magic::{Answer, Call, Change, EffectSummary, Frame, HookMode, Layer, Next};
use std::sync::Arc;

/// A native part's code. An error ends the game as [`Outcome::Error`](crate::Outcome::Error).
pub trait NativeCode: Send + Sync {
    /// One step of an effect or a hook.
    fn step(&self, view: &View, call: &Call, frame: &mut Frame, answer: Answer) -> Result<Next, String>;

    /// A condition, or whether a hook applies to the call's event.
    fn test(&self, view: &View, call: &Call) -> Result<bool, String>;

    fn amount(&self, view: &View, call: &Call) -> Result<i32, String>;

    /// What a static ability does to the call's affected object.
    fn change(&self, view: &View, call: &Call) -> Result<Change, String>;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NativeKind {
    Effect,
    Condition,
    Amount,
    Static(Layer),
    Hook { mode: HookMode, events: Vec<EventKind> },
}

impl NativeKind {
    pub fn noun(&self) -> &'static str {
        match self {
            NativeKind::Effect => "effect",
            NativeKind::Condition => "condition",
            NativeKind::Amount => "amount",
            NativeKind::Static(_) => "static",
            NativeKind::Hook { .. } => "hook",
        }
    }
}

#[derive(Clone)]
pub struct NativePart {
    pub kind: NativeKind,
    /// The actions that its steps can ask for, by index.
    pub fragments: Vec<Effect>,
    /// What it declares that it does, for AIs.
    pub summary: Vec<EffectSummary>,
    pub code: Arc<dyn NativeCode>,
}

/// Where the linker finds the native parts that scripts name.
pub trait NativeSource {
    fn find(&self, name: &str) -> Option<NativePart>;

    /// The names to suggest when one isn't found.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }
}

/// A source with no native parts.
pub struct NoNatives;

impl NativeSource for NoNatives {
    fn find(&self, _: &str) -> Option<NativePart> {
        None
    }
}

impl Game<'_> {
    /// Calls the native part `id`. If it fails, the game is doomed and the result is a default.
    pub(crate) fn call_native<T: Default>(
        &self,
        id: u32,
        scope: &Scope,
        function: impl FnOnce(&dyn NativeCode, &View, &Call) -> Result<T, String>,
    ) -> T {
        let targets: Entities = scope.targets().collect();
        let it: Entities = scope.bound(crate::game::eval::IT).collect();
        let call = Call {
            source: scope.source,
            controller: scope.controller,
            x: scope.memory.x,
            event: scope.event,
            affected: scope.affected,
            targets: targets.as_slice().into(),
            it: it.as_slice().into(),
        };
        let native = self.pool().native(id);
        self.pool().note_native_call(id);
        function(&*native.part.code, &self.view(None), &call).unwrap_or_else(|error| {
            self.fail(format!("native part `{}`: {error}", native.name));
            T::default()
        })
    }
}
