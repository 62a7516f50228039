//! What can go wrong once everything is loaded. Faults in files are `Diagnostic`s instead.

use hotcast_model::closest;
use std::fmt;

/// A plugin's code failed, panicked or broke the rules. The text names the plugin.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PluginError(pub String);

/// Nothing of some kind has this name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    pub kind: &'static str,
    pub name: String,
    pub suggestion: Option<String>,
    /// All the names that there are, if they are few enough to show.
    known: Vec<String>,
}

impl UnknownName {
    const MOST_SHOWN: usize = 12;

    pub fn new<'a>(kind: &'static str, name: &str, known: impl IntoIterator<Item = &'a str>) -> UnknownName {
        let known: Vec<&str> = known.into_iter().collect();
        let suggestion =
            closest(name, &known).or_else(|| completion(name, &known)).map(|meant| meant.to_string());
        let few = if known.len() <= Self::MOST_SHOWN { &known[..] } else { &[] };
        UnknownName {
            kind,
            name: name.to_owned(),
            suggestion,
            known: few.iter().map(ToString::to_string).collect(),
        }
    }
}

/// The first name that goes on from this one after a comma, as those of legends do.
fn completion<'a>(name: &str, known: &'a [&'a str]) -> Option<&'a &'a str> {
    let rest = |known| hotcast_text::strip_prefix_ignoring_case(known, name);
    known.iter().find(|known| rest(known).is_some_and(|rest| rest.starts_with(',')))
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} `{}`", self.kind, self.name)?;
        match &self.suggestion {
            Some(meant) => write!(f, "; did you mean `{meant}`?"),
            None if self.known.is_empty() => Ok(()),
            None => write!(f, " (known: {})", self.known.join(", ")),
        }
    }
}

impl std::error::Error for UnknownName {}
