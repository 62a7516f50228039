//! Reading and writing the fields that several documents have.

use hotcast_rules::Step;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Debug, thiserror::Error)]
#[error("there is no step `{name}`{hint}")]
pub struct UnknownStep {
    name: String,
    hint: String,
}

pub(super) fn step_named(name: &str) -> Result<Step, UnknownStep> {
    let hint = || hotcast_model::did_you_mean(name, Step::NAMED.iter().map(|(_, known)| known));
    Step::from_name(name).ok_or_else(|| UnknownStep { name: name.to_owned(), hint: hint() })
}
