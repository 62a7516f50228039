//! Strategies and evaluators whose every call is noted, also when one plugin calls another's.

use abi_stable::sabi_trait::TD_Opaque;
use abi_stable::std_types::{RResult, RString};
use hotcast_loader::process::Caller;
use hotcast_plugin_api::abi::{
    EvaluatorBox, PositionRef, RawEvaluator, RawEvaluator_TO, RawStrategy, RawStrategy_TO, SearchRef,
    StrategyBox,
};
use hotcast_plugin_api::{Move, Player, RVec, Term};

struct Watched<T> {
    /// None only while it is dropped.
    code: Option<T>,
    caller: Caller,
}

pub(super) fn strategy(code: StrategyBox, caller: &Caller) -> StrategyBox {
    RawStrategy_TO::from_value(Watched { code: Some(code), caller: caller.clone() }, TD_Opaque)
}

pub(super) fn evaluator(code: EvaluatorBox, caller: &Caller) -> EvaluatorBox {
    RawEvaluator_TO::from_value(Watched { code: Some(code), caller: caller.clone() }, TD_Opaque)
}

const IN_USE: &str = "it hasn't been dropped";

impl RawStrategy for Watched<StrategyBox> {
    fn new_game(&mut self, seed: u64) -> RResult<(), RString> {
        self.caller.call(|| self.code.as_mut().expect(IN_USE).new_game(seed))
    }

    fn choose(&mut self, position: PositionRef<'_>, search: SearchRef<'_>) -> RResult<Move, RString> {
        self.caller.call(|| self.code.as_mut().expect(IN_USE).choose(position, search))
    }
}

impl RawEvaluator for Watched<EvaluatorBox> {
    fn score(&self, position: PositionRef<'_>, player: Player) -> RResult<i32, RString> {
        self.caller.call(|| self.code.as_ref().expect(IN_USE).score(position, player))
    }

    fn explain(&self, position: PositionRef<'_>, player: Player) -> RResult<RVec<Term>, RString> {
        self.caller.call(|| self.code.as_ref().expect(IN_USE).explain(position, player))
    }
}

impl<T> Drop for Watched<T> {
    fn drop(&mut self) {
        self.caller.call(|| self.code = None);
    }
}
