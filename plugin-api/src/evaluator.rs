//! Scoring positions.

use crate::abi::EvaluatorBox;
use crate::{Player, Position, Result, Settings};
use abi_stable::StableAbi;
use abi_stable::pointer_trait::AsPtr;
use abi_stable::std_types::RString;
use std::sync::Arc;

/// A score for positions, which any strategy can use. Threads share it.
///
/// 0 is even, and 100 is about a pawn or a card: a lead of 400 wins ten games for each that it
/// loses. Scores stay within [`Scorer::LIMIT`], so that a search has room for proven results.
///
/// ```
/// use hotcast_plugin_api::prelude::*;
///
/// struct LifeLead {
///     per_life: i32,
/// }
///
/// impl Evaluator for LifeLead {
///     fn new(settings: &Settings) -> Result<Self> {
///         Ok(LifeLead { per_life: settings.get("per_life", 25)? })
///     }
///
///     fn score(&self, position: &Position, player: Player) -> Result<i32> {
///         let game = position.magic().ok_or("it scores only Magic")?;
///         let lead = game.player(player).life - game.player(Player(1 - player.0)).life;
///         Ok(lead.saturating_mul(self.per_life))
///     }
/// }
/// ```
pub trait Evaluator: Sized + Send + Sync + 'static {
    /// Reads the profile's `[evaluator_settings]`. It is called for each seat and thread.
    fn new(settings: &Settings) -> Result<Self>;

    /// How good the position is for `player`, who may not be the one to move. The game may be over,
    /// or in the middle of an action.
    fn score(&self, position: &Position, player: Player) -> Result<i32>;

    /// That score, term by term.
    fn explain(&self, position: &Position, player: Player) -> Result<Vec<Term>> {
        Ok(vec![Term { name: "score".into(), score: self.score(position, player)? }])
    }
}

/// One named part of a score.
#[repr(C)]
#[derive(StableAbi, Clone, Debug, Default, PartialEq, Eq)]
pub struct Term {
    /// What is being valued.
    pub name: RString,
    /// What it adds to the score.
    pub score: i32,
}

/// The [`Evaluator`] that a profile gives its strategy, from whichever plugin.
#[derive(Clone)]
pub struct Scorer(Arc<EvaluatorBox>);

impl From<EvaluatorBox> for Scorer {
    fn from(evaluator: EvaluatorBox) -> Scorer {
        Scorer(Arc::new(evaluator))
    }
}

impl Scorer {
    /// No score is further from 0 than this.
    pub const LIMIT: i32 = 1_000_000;

    /// How good the position is for `player`.
    #[inline]
    pub fn score<P: AsPtr<PtrTarget = ()>>(&self, position: &Position<'_, P>, player: Player) -> Result<i32> {
        Ok(self.0.score(position.raw(), player).into_result().map_err(RString::into_string)?)
    }

    /// That score, term by term.
    pub fn explain<P: AsPtr<PtrTarget = ()>>(
        &self,
        position: &Position<'_, P>,
        player: Player,
    ) -> Result<Vec<Term>> {
        Ok(self.0.explain(position.raw(), player).into_result().map_err(RString::into_string)?.into_vec())
    }
}
