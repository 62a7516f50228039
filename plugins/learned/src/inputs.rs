//! What a model is given: every feature of the active player, then of the other, in hundredths.

use hotcast_features::{Feature, Survey};
use hotcast_plugin_api::prelude::*;

pub const PER_SIDE: usize = Feature::NAMES.len();
pub const COUNT: usize = 2 * PER_SIDE;
/// `hotcast train` stores an input in 16 bits.
const LARGEST: f32 = i16::MAX as f32;

pub type Inputs = [f32; COUNT];

#[inline]
pub fn of(survey: &Survey) -> Inputs {
    let mut inputs = [0.0; COUNT];
    for (inputs, side) in inputs.chunks_exact_mut(PER_SIDE).zip(&survey.sides) {
        for (input, feature) in inputs.iter_mut().zip(side.0) {
            *input = (100.0 * feature).clamp(-LARGEST, LARGEST);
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
            score: survey.sign(player) * crate::rounded(input),
        };
        Ok(self.names.iter().zip(of(&survey)).map(term).collect())
    }
}
