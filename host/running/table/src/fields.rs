//! Reading and writing the fields that several documents have.

use hotcast_rules::Step;

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub(super) fn step_named(name: &str) -> Result<Step, String> {
    let hint = || hotcast_model::did_you_mean(name, Step::NAMED.iter().map(|(_, known)| known));
    Step::from_name(name).ok_or_else(|| format!("there is no step `{name}`{}", hint()))
}
