//! The `weighted` evaluator: a sum of named features, each with a weight that a profile can set.

use hotcast_features::{Feature, Survey, result};
use hotcast_plugin_api::prelude::*;

/// Each feature with its early and its late weight.
const DEFAULTS: [(Feature, [f32; 2]); 26] = [
    (Feature::Life, [5.0, 5.0]),
    (Feature::LowLife, [-7.0, -7.0]),
    (Feature::Danger, [-10.0, -10.0]),
    (Feature::Poison, [-28.0, -28.0]),
    (Feature::Decking, [-500.0, -500.0]),
    (Feature::Lands, [14.0, 14.0]),
    (Feature::EarlyMana, [35.0, 35.0]),
    (Feature::Mana, [22.0, 16.0]),
    (Feature::ManaPermanents, [5.0, 0.0]),
    (Feature::Creatures, [45.0, 45.0]),
    (Feature::Power, [18.0, 16.0]),
    (Feature::Toughness, [10.0, 10.0]),
    (Feature::Evasion, [9.0, 10.0]),
    (Feature::Keywords, [100.0, 100.0]),
    (Feature::Abilities, [70.0, 70.0]),
    (Feature::Permanents, [40.0, 35.0]),
    (Feature::PermanentCost, [8.0, 8.0]),
    (Feature::Attachments, [40.0, 35.0]),
    (Feature::Planeswalkers, [90.0, 90.0]),
    (Feature::Loyalty, [14.0, 14.0]),
    (Feature::Spells, [40.0, 35.0]),
    (Feature::SpellCost, [2.0, 5.0]),
    (Feature::HandLands, [25.0, 6.0]),
    (Feature::Clock, [60.0, 80.0]),
    (Feature::Lethal, [400.0, 400.0]),
    (Feature::Threat, [40.0, 40.0]),
];

/// With this many lands on the battlefield, only the late weights count.
const LATE_LANDS: f32 = 14.0;
const LARGEST_WEIGHT: f32 = 1e6;

struct Weighted {
    weights: [[f32; 2]; DEFAULTS.len()],
}

fn name(feature: Feature) -> &'static str {
    Feature::NAMES[feature as usize]
}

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

impl Weighted {
    /// What each feature adds for `player`.
    #[inline]
    fn terms(&self, survey: &Survey, player: Player) -> impl Iterator<Item = i32> {
        let [active, other] = &survey.sides;
        let lateness = ((active[Feature::Lands] + other[Feature::Lands]) / LATE_LANDS).min(1.0);
        let (sign, limit) = (survey.sign(player), Scorer::LIMIT as f32);
        DEFAULTS.iter().zip(&self.weights).map(move |(&(feature, _), [early, late])| {
            let term = (active[feature] - other[feature]) * (early + (late - early) * lateness);
            sign * (term.clamp(-limit, limit) + 0.5f32.copysign(term)) as i32
        })
    }
}

impl Evaluator for Weighted {
    fn new(settings: &Settings) -> Result<Self> {
        let mut weights = [[0.0; 2]; DEFAULTS.len()];
        for (weights, (feature, default)) in weights.iter_mut().zip(DEFAULTS) {
            *weights = weight(settings, name(feature), default)?;
        }
        Ok(Weighted { weights })
    }

    fn score(&self, position: &Position, player: Player) -> Result<i32> {
        let survey = Survey::brief(position)?;
        Ok(result(position, player).unwrap_or_else(|| self.terms(&survey, player).sum()))
    }

    fn explain(&self, position: &Position, player: Player) -> Result<Vec<Term>> {
        let survey = Survey::brief(position)?;
        if let Some(score) = result(position, player) {
            return Ok(vec![Term { name: "result".into(), score }]);
        }
        let terms = DEFAULTS.iter().zip(self.terms(&survey, player));
        Ok(terms.map(|((feature, _), score)| Term { name: name(*feature).into(), score }).collect())
    }
}

fn register(plugin: &mut Plugin) {
    plugin.evaluator::<Weighted>("weighted").file("plugin.toml", include_bytes!("../plugin.toml"));
}

export_plugin!(linkable "weighted", register);
