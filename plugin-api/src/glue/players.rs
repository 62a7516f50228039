//! Strategies, evaluators and games, as they cross the ABI.

use super::guard::{Contained, guard, guard_result};
use crate::abi::*;
use crate::{
    Budget, Evaluator, Game, Line, Move, Playable, Player, Position, Report, Result, Scorer, Search,
    Settings, Strategy, Term,
};
use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{ROption, RResult, RSlice, RStr, RString, RVec};
use std::sync::atomic::{AtomicBool, Ordering};

/// Runs an author's `new`, and hands back which settings it read.
fn configure<T>(
    configuration: &mut Configuration,
    new: impl FnOnce(&Settings) -> Result<T>,
) -> RResult<Contained<T>, RString> {
    let settings = Settings(std::mem::take(configuration).into());
    let made = guard_result(|| new(&settings).map(Contained::new));
    *configuration = settings.0.into_inner();
    made
}

pub(crate) extern "C" fn create_strategy<S: Strategy>(
    configuration: &mut Configuration,
    evaluator: ROption<EvaluatorBox>,
) -> RResult<StrategyBox, RString> {
    configure(configuration, |settings| S::new(settings, evaluator.into_option().map(Scorer::from)))
        .map(|strategy| RawStrategy_TO::from_value(strategy, TD_Opaque))
}

impl<S: Strategy> RawStrategy for Contained<S> {
    fn new_game(&mut self, seed: u64) -> RResult<(), RString> {
        guard(|| S::new_game(self, seed)).map_err(RString::from).into()
    }

    fn choose(&mut self, position: PositionRef<'_>, search: SearchRef<'_>) -> RResult<Move, RString> {
        guard_result(|| S::choose(self, &Position(position), &Search(search)))
    }
}

/// An evaluator's errors reach the host through another plugin's strategy, so they carry its name.
struct Labelled<E> {
    evaluator: Contained<E>,
    label: String,
}

impl<E> Labelled<E> {
    fn call<R>(&self, call: impl FnOnce(&E) -> Result<R>) -> RResult<R, RString> {
        guard_result(|| call(&self.evaluator)).map_err(|error| format!("{}: {error}", self.label).into())
    }
}

pub(crate) extern "C" fn create_evaluator<E: Evaluator>(
    configuration: &mut Configuration,
    label: RStr<'_>,
) -> RResult<EvaluatorBox, RString> {
    configure(configuration, E::new)
        .map(|evaluator| RawEvaluator_TO::from_value(Labelled { evaluator, label: label.into() }, TD_Opaque))
}

impl<E: Evaluator> RawEvaluator for Labelled<E> {
    fn score(&self, position: PositionRef<'_>, player: Player) -> RResult<i32, RString> {
        self.call(|evaluator| {
            Ok(evaluator.score(&Position(position), player)?.clamp(-Scorer::LIMIT, Scorer::LIMIT))
        })
    }

    fn explain(&self, position: PositionRef<'_>, player: Player) -> RResult<RVec<Term>, RString> {
        self.call(|evaluator| Ok(evaluator.explain(&Position(position), player)?.into()))
    }
}

pub(crate) extern "C" fn start_game<G: Game + 'static>(
    text: ROption<RStr<'_>>,
) -> RResult<PositionBox<'static>, RString> {
    guard_result(|| Ok(Playable::new(G::start(text.into_option().map(|text| text.as_str()))?).0))
}

/// The host's side of a [`Search`]. The default sets no limits and reads no reports.
#[derive(Clone, Copy, Default)]
pub struct SearchControl<'a> {
    /// Limits that replace the profile's.
    pub budget: Budget,
    /// Set from any thread to have the answer now.
    pub stop: Option<&'a AtomicBool>,
    /// Called with each report, on the search's own threads.
    pub on_report: Option<&'a (dyn Fn(&Report) + Sync)>,
    /// Called with the moves that were weighed, the chosen one first.
    pub on_lines: Option<&'a LineListener<'a>>,
    /// Makes the profile's guide.
    pub guide: Option<&'a (dyn Fn() -> Result<StrategyBox, String> + Sync)>,
}

type LineListener<'a> = dyn Fn(&[Line]) + Sync + 'a;

impl SearchControl<'_> {
    /// This as it crosses the ABI.
    #[inline]
    pub fn raw(&self) -> SearchRef<'_> {
        RawSearch_TO::from_ptr(self, TD_Opaque)
    }

    /// This as a strategy gets it, for calling one directly in a test.
    pub fn as_search(&self) -> Search<'_> {
        Search(self.raw())
    }
}

impl RawSearch for SearchControl<'_> {
    fn budget(&self) -> Budget {
        self.budget
    }

    fn stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
    }

    fn is_watched(&self) -> bool {
        self.on_report.is_some() || self.on_lines.is_some()
    }

    fn report(&self, report: &Report) {
        if let Some(Err(panic)) = self.on_report.map(|listen| guard(|| listen(report))) {
            tracing::error!("the listener to a search {panic}");
        }
    }

    fn consider(&self, lines: RSlice<'_, Line>) {
        if let Some(Err(panic)) = self.on_lines.map(|listen| guard(|| listen(&lines))) {
            tracing::error!("the listener to a search {panic}");
        }
    }

    fn guide(&self) -> ROption<RResult<StrategyBox, RString>> {
        self.guide.map(|make| guard_result(|| Ok(make()?))).into()
    }
}
