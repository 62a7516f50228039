//! The `learned` evaluator: a small network that `hotcast train` fits to the results of self-play.

mod file;
mod inputs;
mod model;

use hotcast_features::{Feature, Survey, USUAL_WEIGHTS, WON, result, rounded};
use hotcast_plugin_api::prelude::*;
use inputs::{Inputs, PER_SIDE};
use model::Model;
use std::sync::{Arc, LazyLock};

const USUAL_PRIOR: f32 = 0.4;

static SHIPPED: LazyLock<Result<Arc<Model>, String>> = LazyLock::new(|| {
    let model = file::parse(include_str!("../shipped.model"));
    model.map(Arc::new).map_err(|(line, why)| format!("shipped.model:{line}: {why}"))
});

struct Learned {
    model: Arc<Model>,
    /// The share of the score that is `weighted`'s. A search seeks out a model's errors, which are
    /// largest where self-play seldom goes, and the plain weights damp them.
    prior: f32,
}

impl Learned {
    /// The score for the active player.
    #[inline]
    fn blend(&self, survey: &Survey, inputs: &Inputs) -> i32 {
        let usual = USUAL_WEIGHTS.score(survey, survey.active) as f32;
        bounded((1.0 - self.prior) * self.model.score(inputs) + self.prior * usual)
    }
}

/// A game in progress never scores as much as one that is won.
#[inline]
fn bounded(score: f32) -> i32 {
    rounded(score).clamp(1 - WON, WON - 1)
}

impl Evaluator for Learned {
    fn new(settings: &Settings) -> Result<Self> {
        let model = match settings.path("model")? {
            Some(path) => {
                Arc::new(file::read(&path).map_err(|why| format!("the `model` can't be used: {why}"))?)
            }
            None => SHIPPED.clone()?,
        };
        match settings.get("prior", USUAL_PRIOR)? {
            prior @ 0.0..=1.0 => Ok(Learned { model, prior }),
            _ => Err("the setting `prior` must be from 0 to 1".into()),
        }
    }

    fn score(&self, position: &Position, player: Player) -> Result<i32> {
        let survey = Survey::detailed(position)?;
        let predicted = || survey.sign(player) * self.blend(&survey, &inputs::of(&survey));
        Ok(result(position, player).unwrap_or_else(predicted))
    }

    /// Each feature's term is its slope summed along the way from an even position, in which both
    /// players have the mean of their features. What that position scores is the term `turn`.
    fn explain(&self, position: &Position, player: Player) -> Result<Vec<Term>> {
        const STEPS: usize = 16;
        let survey = Survey::detailed(position)?;
        if let Some(score) = result(position, player) {
            return Ok(vec![Term { name: "result".into(), score }]);
        }
        let inputs = inputs::of(&survey);
        let mut leads: Inputs =
            std::array::from_fn(|index| (inputs[index] - inputs[(index + PER_SIDE) % inputs::COUNT]) / 2.0);
        // Only the active player can have these, so they belong to the turn.
        for feature in [Feature::BeforeCombat, Feature::BeforeEnd] {
            (leads[feature as usize], leads[feature as usize + PER_SIDE]) = (0.0, 0.0);
        }
        let mut parts = [0.0; PER_SIDE];
        for step in 0..STEPS {
            let back = (step as f32 + 0.5) / STEPS as f32;
            let slopes = self.model.slopes(&std::array::from_fn(|index| inputs[index] - back * leads[index]));
            for (index, (slope, lead)) in slopes.iter().zip(leads).enumerate() {
                parts[index % PER_SIDE] += (1.0 - self.prior) * slope * lead / STEPS as f32;
            }
        }
        for (feature, term) in USUAL_WEIGHTS.terms(&survey, survey.active) {
            parts[feature as usize] += self.prior * term as f32;
        }
        let parts = parts.map(bounded);
        let turn = self.blend(&survey, &inputs) - parts.iter().sum::<i32>();
        let terms = Feature::NAMES.iter().copied().zip(parts).chain([("turn", turn)]);
        Ok(terms
            .map(|(name, score)| Term { name: name.into(), score: survey.sign(player) * score })
            .collect())
    }
}

fn register(plugin: &mut Plugin) {
    plugin
        .evaluator::<Learned>("learned")
        .evaluator::<inputs::Features>("features")
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "learned", register);
