//! A score that is a weighted sum of features.

use crate::{Feature, Survey};
use hotcast_plugin_api::{Player, Scorer};

/// Each feature with its early and its late weight.
#[derive(Clone, Debug)]
pub struct Weights(pub [(Feature, [f32; 2]); 26]);

/// Set by judgement.
pub const USUAL_WEIGHTS: Weights = Weights([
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
]);

/// With this many lands on the battlefield, only the late weights count.
const LATE_LANDS: f32 = 14.0;

impl Weights {
    /// What each feature adds for `player`.
    #[inline]
    pub fn terms(&self, survey: &Survey, player: Player) -> impl Iterator<Item = (Feature, i32)> {
        let [active, other] = &survey.sides;
        let lateness = ((active[Feature::Lands] + other[Feature::Lands]) / LATE_LANDS).min(1.0);
        let (sign, limit) = (survey.sign(player), Scorer::LIMIT as f32);
        self.0.iter().map(move |&(feature, [early, late])| {
            let term = (active[feature] - other[feature]) * (early + (late - early) * lateness);
            (feature, sign * rounded(term.clamp(-limit, limit)))
        })
    }

    #[inline]
    pub fn score(&self, survey: &Survey, player: Player) -> i32 {
        self.terms(survey, player).map(|(_, term)| term).sum()
    }
}

/// The nearest whole number, without a call to the platform's `round`.
#[inline]
pub fn rounded(number: f32) -> i32 {
    (number + 0.5f32.copysign(number)) as i32
}
