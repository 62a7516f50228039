//! From a plugin's [`Part`] to the engine's [`NativePart`].

use super::Magic;
use abi_stable::std_types::{RResult, RString};
use hotcast_loader::plugins::Provided;
use hotcast_model::syntax::KeywordSource;
use hotcast_plugin_api::abi::{Part, PartKind};
use hotcast_plugin_api::glue::Fault;
use hotcast_plugin_api::magic::*;
use hotcast_rules::{NativeCode, NativeKind, NativePart, View};
use hotcast_script::parse_fragment;
use std::sync::Arc;

/// Why the engine can't use a plugin's part.
#[derive(Debug, thiserror::Error)]
pub enum PartError {
    #[error("a native static can't change anything in the layer `{}`", .0.name())]
    ClosedLayer(Layer),
    #[error("it subscribes to no event")]
    NoEvents,
    #[error("its kind, layer or events are from a later plugin API than this host's")]
    LaterApi,
    #[error("in its fragment `{text}`: {cause}")]
    Fragment { text: String, cause: String },
}

pub fn native_part(provided: &Provided<Part>, keywords: &dyn KeywordSource) -> Result<NativePart, PartError> {
    let part = provided.entry;
    let is_known_hook = HookMode::from_name(part.mode.name()).is_some()
        && part.events.iter().all(|event| EventKind::from_name(event.name()).is_some());
    let kind = match part.kind {
        PartKind::EFFECT => NativeKind::Effect,
        PartKind::CONDITION => NativeKind::Condition,
        PartKind::AMOUNT => NativeKind::Amount,
        PartKind::STATIC if matches!(part.layer, Layer::COPY | Layer::CONTROL | Layer::SWITCH_SIZE) => {
            return Err(PartError::ClosedLayer(part.layer));
        }
        PartKind::STATIC if Layer::from_name(part.layer.name()).is_some() => NativeKind::Static(part.layer),
        PartKind::HOOK if part.events.is_empty() => return Err(PartError::NoEvents),
        PartKind::HOOK if is_known_hook => NativeKind::Hook { mode: part.mode, events: part.events.to_vec() },
        _ => return Err(PartError::LaterApi),
    };
    let fragments = part.fragments.iter().map(|text| {
        parse_fragment(text, keywords)
            .map_err(|error| PartError::Fragment { text: text.to_string(), cause: error.to_string() })
    });
    Ok(NativePart {
        kind,
        fragments: fragments.collect::<Result<_, _>>()?,
        summary: part.summary.to_vec(),
        code: Arc::new(Bridge(provided.clone())),
    })
}

struct Bridge(Provided<Part>);

impl Bridge {
    #[inline]
    fn call<R>(&self, view: &View, call: impl FnOnce(&MagicRef) -> RResult<R, RString>) -> Result<R, String> {
        let fault = Fault::default();
        let result = self.0.caller.call(|| call(&Magic::whole(view.game, &fault).as_view())).into_result();
        match fault.get() {
            None => result.map_err(|error| format!("{}: {error}", self.0.label)),
            Some(panic) => Err(format!("{}: in answering it, the host {panic}", self.0.label)),
        }
    }
}

impl NativeCode for Bridge {
    fn step(&self, view: &View, call: &Call, frame: &mut Frame, answer: Answer) -> Result<Next, String> {
        self.call(view, |game| self.0.entry.code.step(game, call, frame, answer))
    }

    fn test(&self, view: &View, call: &Call) -> Result<bool, String> {
        self.call(view, |game| self.0.entry.code.test(game, call))
    }

    fn amount(&self, view: &View, call: &Call) -> Result<i32, String> {
        self.call(view, |game| self.0.entry.code.amount(game, call))
    }

    fn change(&self, view: &View, call: &Call) -> Result<Change, String> {
        let change = self.call(view, |game| self.0.entry.code.change(game, call))?;
        // The engine would pass over a bit that it doesn't know, and the card would seem to work.
        let is_known = Types::all().contains(change.types)
            && Colors::all().contains(change.colors)
            && Keywords::all().contains(change.keywords)
            && Rules::all().contains(change.rules);
        let unknown = || format!("{}: its change is from a later plugin API than this host's", self.0.label);
        is_known.then_some(change).ok_or_else(unknown)
    }
}
