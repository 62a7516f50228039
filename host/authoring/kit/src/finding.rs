//! What each stage of validating a plugin finds.

use hotcast_loader::UnknownName;
use hotcast_text::Diagnostic;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Build,
    Load,
    Cards,
    Suite,
    Soak,
    Coverage,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub stage: Stage,
    pub ok: bool,
    pub message: String,
}

/// Why a stage failed.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("{}", lines(.0))]
    Files(Vec<Diagnostic>),
    #[error("there is no plugin here")]
    NoPlugin,
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    #[error("{} of {total} failed\n{}", failures.len(), lines(failures))]
    Cases { total: usize, failures: Vec<String> },
    #[error("no playable card of it uses {}, so no case or game can; if its cards are in its folder, name that", .0.join(", "))]
    UnusedParts(Vec<String>),
    #[error("nothing of it was tried: it has no case, and nothing to play a game with")]
    Untried,
    #[error("{0}")]
    Uncovered(String),
    #[error("{}", lines(.0))]
    Games(Vec<String>),
    #[error("plugin `{plugin}` hung {doing}, and was stopped after {limit:?}")]
    Hung { plugin: String, doing: String, limit: Duration },
    #[error("plugin `{plugin}` crashed {doing} ({status})")]
    Crashed { plugin: String, doing: String, status: std::process::ExitStatus },
    #[error("the check couldn't be run: {0}")]
    NotRun(std::io::Error),
}

impl Finding {
    pub(crate) fn new(stage: Stage, verdict: Result<String, Flaw>) -> Finding {
        Finding { stage, ok: verdict.is_ok(), message: verdict.unwrap_or_else(|flaw| flaw.to_string()) }
    }
}

impl Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

fn lines(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}
