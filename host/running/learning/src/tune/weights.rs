//! An evaluator's numeric settings, as one list of numbers.

use super::TuneError;
use hotcast_model::did_you_mean;
use hotcast_players::Profile;
use hotcast_plugin_api::{Setting, Value};

/// One setting: a number, or a list of numbers.
pub struct Weight {
    pub key: String,
    pub start: Vec<f64>,
    /// How far a trial moves each number.
    pub step: f64,
    is_list: bool,
    is_whole: bool,
}

impl Weight {
    /// The profile's numeric settings, or those of them in `only`. Each step is `share` of the
    /// setting's size, in the profile or by default, whichever is greater.
    pub fn all_of(
        profile: &Profile,
        defaults: &Profile,
        only: &[String],
        share: f64,
    ) -> Result<Vec<Weight>, TuneError> {
        let mut weights: Vec<Weight> = profile.evaluator_settings().iter().filter_map(Weight::of).collect();
        let is_known = |name: &&String| weights.iter().any(|weight| weight.key == **name);
        if let Some(name) = only.iter().find(|name| !is_known(name)) {
            let hint = did_you_mean(name, weights.iter().map(|it| it.key.as_str()));
            return Err(TuneError::UnknownWeight { name: name.clone(), hint });
        }
        weights.retain(|weight| only.is_empty() || only.contains(&weight.key));
        for weight in &mut weights {
            let usual = defaults.evaluator_settings().iter().find(|usual| usual.key == weight.key.as_str());
            let usual = usual.and_then(Weight::of).map(|usual| usual.start).unwrap_or_default();
            let size =
                weight.start.iter().chain(&usual).fold(0.0, |most: f64, number| most.max(number.abs()));
            let step = share * if size > 0.0 { size } else { 1.0 };
            weight.step = if weight.is_whole { step.max(1.0) } else { step };
        }
        Ok(weights)
    }

    fn of(setting: &Setting) -> Option<Weight> {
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
        Some(Weight { key: setting.key.to_string(), start, step: 0.0, is_list, is_whole })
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
