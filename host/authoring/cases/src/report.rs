//! What came of running cases.

use crate::exercised::Exercised;
use crate::wire;
use hotcast_text::Diagnostic;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

/// How many options of a decision a failure lists.
const MAX_SHOWN_OPTIONS: usize = 40;

/// One case, or a whole file that couldn't be read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    #[serde(serialize_with = "wire::lossy")]
    pub path: PathBuf,
    pub line: u32,
    pub time: Duration,
    pub verdict: Verdict,
    /// The cards of its position.
    pub cards: BTreeSet<String>,
    /// Empty unless it passed as part of a plugin's suite.
    pub exercised: Exercised,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Verdict {
    Passed,
    Failed(Failure),
    /// It wasn't run, because it doesn't follow the format.
    Malformed(#[serde(with = "wire::Error")] Diagnostic),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Failure {
    /// `None` if the position couldn't be set up.
    pub step: Option<FailedStep>,
    pub mismatches: Vec<Mismatch>,
    pub log: Vec<String>,
    /// Only a case that crashed its worker has one, though it may be empty.
    pub backtrace: Option<Vec<String>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailedStep {
    /// From 1.
    pub number: usize,
    pub line: u32,
    pub text: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mismatch {
    pub expected: String,
    pub found: String,
    /// What the open decision offered, if that is what went wrong.
    pub options: Vec<String>,
    /// The effects behind a permanent's characteristic, in the order that they applied.
    pub layers: Vec<String>,
}

impl CaseResult {
    pub fn is_ok(&self) -> bool {
        matches!(self.verdict, Verdict::Passed)
    }

    /// What went wrong, in one line.
    pub fn summary(&self) -> Option<String> {
        match &self.verdict {
            Verdict::Passed => None,
            Verdict::Malformed(diagnostic) => Some(diagnostic.message.clone()),
            Verdict::Failed(failure) => {
                let parts = failure
                    .mismatches
                    .iter()
                    .map(|it| format!("expected {}, found {}", it.expected, it.found));
                Some(parts.collect::<Vec<_>>().join("; "))
            }
        }
    }

    /// What went wrong, with where and the game log.
    pub fn details(&self) -> Option<String> {
        match &self.verdict {
            Verdict::Passed => None,
            Verdict::Malformed(diagnostic) => Some(diagnostic.to_string()),
            Verdict::Failed(failure) => {
                let line = failure.step.as_ref().map_or(self.line, |step| step.line);
                Some(format!("{}:{line}: {failure}", self.path.display()))
            }
        }
    }
}

impl Mismatch {
    pub(super) fn new(expected: impl Into<String>, found: impl Into<String>) -> Mismatch {
        Mismatch { expected: expected.into(), found: found.into(), options: Vec::new(), layers: Vec::new() }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.step {
            Some(step) => write!(f, "step {}: {}", step.number, step.text)?,
            None if self.backtrace.is_some() => f.write_str("a crash")?,
            None => f.write_str("the position")?,
        }
        for Mismatch { expected, found, options, layers } in &self.mismatches {
            write!(f, "\n  expected: {expected}\n  found:    {found}")?;
            for (index, option) in options.iter().take(MAX_SHOWN_OPTIONS).enumerate() {
                write!(f, "\n  {:10}{option}", if index == 0 { "options:" } else { "" })?;
            }
            if options.len() > MAX_SHOWN_OPTIONS {
                write!(f, "\n  {:10}and {} more", "", options.len() - MAX_SHOWN_OPTIONS)?;
            }
            for (index, step) in layers.iter().enumerate() {
                write!(f, "\n  {:10}{step}", if index == 0 { "because:" } else { "" })?;
            }
        }
        self.backtrace.iter().flatten().try_for_each(|frame| write!(f, "\n    in {frame}"))?;
        if !self.log.is_empty() {
            f.write_str("\n  game log:")?;
        }
        self.log.iter().try_for_each(|line| write!(f, "\n    {line}"))
    }
}
