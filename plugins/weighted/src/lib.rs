//! The `weighted` evaluator: a sum of named features, each with a weight that a profile can set.

use hotcast_features::{Survey, USUAL_WEIGHTS, Weights, result};
use hotcast_plugin_api::prelude::*;

const LARGEST_WEIGHT: f32 = 1e6;

struct Weighted(Weights);

/// A feature's early and late weight, from one number or a list of two.
fn weight(settings: &Settings, name: &str, default: [f32; 2]) -> Result<[f32; 2]> {
    let written = match default {
        [early, late] if early == late => settings.get(name, early).map(|both| vec![both; 2]).ok(),
        _ => None,
    };
    let written = written.or_else(|| settings.get(name, default.to_vec()).ok());
    let written = written.or_else(|| settings.get(name, 0.0).map(|both| vec![both; 2]).ok());
    match written.as_deref() {
        Some(&[early, late]) if early.abs().max(late.abs()) <= LARGEST_WEIGHT => Ok([early, late]),
        _ => Err(format!(
            "the setting `{name}` must be a number from -{LARGEST_WEIGHT} to {LARGEST_WEIGHT}, \
             or two of them as [early, late]"
        )
        .into()),
    }
}

impl Evaluator for Weighted {
    fn new(settings: &Settings) -> Result<Self> {
        let mut weights = USUAL_WEIGHTS;
        for (feature, weights) in &mut weights.0 {
            *weights = weight(settings, feature.name(), *weights)?;
        }
        Ok(Weighted(weights))
    }

    fn score(&self, position: &Position, player: Player) -> Result<i32> {
        let survey = Survey::brief(position)?;
        Ok(result(position, player).unwrap_or_else(|| self.0.score(&survey, player)))
    }

    fn explain(&self, position: &Position, player: Player) -> Result<Vec<Term>> {
        let survey = Survey::brief(position)?;
        if let Some(score) = result(position, player) {
            return Ok(vec![Term { name: "result".into(), score }]);
        }
        let terms = self.0.terms(&survey, player);
        Ok(terms.map(|(feature, score)| Term { name: feature.name().into(), score }).collect())
    }
}

fn register(plugin: &mut Plugin) {
    plugin
        .evaluator::<Weighted>("weighted")
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "weighted", register);
