//! What a model is given: every feature of the active player, then of the other, in hundredths.
//!
//! A large number counts for less and less, so that a few huge boards don't decide the weights.

use hotcast_features::{Feature, Survey, rounded};
use hotcast_plugin_api::prelude::*;

pub const PER_SIDE: usize = Feature::NAMES.len();
pub const COUNT: usize = 2 * PER_SIDE;
/// What an endless feature counts as. One of this size counts half.
const CEILING: f32 = 40.0;

pub type Inputs = [f32; COUNT];

#[inline]
pub fn of(survey: &Survey) -> Inputs {
    let mut inputs = [0.0; COUNT];
    for (inputs, side) in inputs.chunks_exact_mut(PER_SIDE).zip(&survey.sides) {
        for (input, feature) in inputs.iter_mut().zip(side.0) {
            *input = 100.0 * CEILING * feature / (CEILING + feature.abs());
        }
    }
    inputs
}

pub fn names() -> impl Iterator<Item = String> {
    ["active", "other"]
        .into_iter()
        .flat_map(|side| Feature::NAMES.iter().map(move |name| format!("{side}.{name}")))
}

/// The `features` evaluator, whose terms are the inputs. It is for `hotcast train`, not for play.
pub struct Features {
    names: Vec<String>,
}

impl Evaluator for Features {
    fn new(_: &Settings) -> Result<Self> {
        Ok(Features { names: names().collect() })
    }

    fn score(&self, position: &Position, player: Player) -> Result<i32> {
        Ok(self.explain(position, player)?.iter().map(|term| term.score).sum())
    }

    fn explain(&self, position: &Position, player: Player) -> Result<Vec<Term>> {
        let survey = Survey::detailed(position)?;
        let term = |(name, input): (&String, f32)| Term {
            name: name.as_str().into(),
            score: survey.sign(player) * rounded(input),
        };
        Ok(self.names.iter().zip(of(&survey)).map(term).collect())
    }
}
