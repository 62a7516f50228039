//! A profile's numeric settings, as one list of numbers.

use super::TuneError;
use hotcast_model::did_you_mean;
use hotcast_players::Profile;
use hotcast_plugin_api::{Setting, Value};

pub const EVALUATOR_SECTION: &str = "evaluator_settings";
pub const STRATEGY_SECTION: &str = "settings";
/// More of these is always better, so they are tuned only if they are asked for.
const RESOURCES: [&str; 4] = ["nodes", "depth", "millis", "threads"];

/// One setting: a number, or a list of numbers.
pub struct Weight {
    /// The profile's table that has it.
    pub section: &'static str,
    pub key: String,
    pub start: Vec<f64>,
    /// How far a trial moves each number.
    pub step: f64,
    is_list: bool,
    is_whole: bool,
}

pub fn section_of(profile: &Profile, key: &str) -> &'static str {
    if profile.evaluator_settings().iter().any(|setting| setting.key == key) {
        EVALUATOR_SECTION
    } else {
        STRATEGY_SECTION
    }
}

impl Weight {
    /// The numeric settings in `only`, or else the evaluator's, or without one the strategy's. Each step is `share` of the
    /// setting's size, in the profile or by default, whichever is greater.
    pub fn all_of(
        profile: &Profile,
        defaults: &Profile,
        only: &[String],
        share: f64,
    ) -> Result<Vec<Weight>, TuneError> {
        let mut weights: Vec<Weight> = Weight::numeric(profile);
        let is_known = |name: &&String| weights.iter().any(|weight| weight.key == **name);
        if let Some(name) = only.iter().find(|name| !is_known(name)) {
            let hint = did_you_mean(name, weights.iter().map(|it| it.key.as_str()));
            return Err(TuneError::UnknownWeight { name: name.clone(), hint });
        }
        weights.retain(|weight| match only {
            [] if profile.evaluator_name().is_some() => weight.section == EVALUATOR_SECTION,
            [] => !RESOURCES.contains(&weight.key.as_str()),
            _ => only.contains(&weight.key),
        });
        let defaults = Weight::numeric(defaults);
        for weight in &mut weights {
            let usual =
                defaults.iter().filter(|usual| usual.key == weight.key).flat_map(|usual| &usual.start);
            let size = weight.start.iter().chain(usual).fold(0.0, |most: f64, number| most.max(number.abs()));
            let step = share * if size > 0.0 { size } else { 1.0 };
            weight.step = if weight.is_whole { step.max(1.0) } else { step };
        }
        Ok(weights)
    }

    /// The evaluator's first. A key that both have means the evaluator's, as it does after an `@`.
    fn numeric(profile: &Profile) -> Vec<Weight> {
        let own = profile.settings().iter().filter(|own| section_of(profile, &own.key) == STRATEGY_SECTION);
        let all = profile.evaluator_settings().iter().chain(own);
        all.filter_map(|setting| Weight::of(section_of(profile, &setting.key), setting)).collect()
    }

    fn of(section: &'static str, setting: &Setting) -> Option<Weight> {
        let (values, is_list) = match &setting.value {
            Value::List(values) => (values.as_slice(), true),
            one => (std::slice::from_ref(one), false),
        };
        let number = |value: &Value| match *value {
            Value::Integer(number) => Some(number as f64),
            Value::Number(number) => Some(number),
            _ => None,
        };
        let start = values.iter().map(number).collect::<Option<_>>()?;
        let is_whole = matches!(values.first()?, Value::Integer(_));
        Some(Weight { section, key: setting.key.to_string(), start, step: 0.0, is_list, is_whole })
    }

    /// These numbers as the setting's value in TOML, to a hundredth of a step or better.
    pub fn written(&self, numbers: &[f64]) -> String {
        let shifts = std::iter::successors(Some(self.step), |step| Some(step * 10.0));
        let decimals =
            if self.is_whole { 0 } else { shifts.take(15).take_while(|step| *step < 100.0).count() };
        let numbers: Vec<_> = numbers.iter().map(|number| format!("{number:.decimals$}")).collect();
        if self.is_list { format!("[{}]", numbers.join(", ")) } else { numbers.concat() }
    }
}
