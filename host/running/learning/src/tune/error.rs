//! Why a profile wasn't tuned.

use hotcast_matches::arena::ContestError;
use hotcast_text::Diagnostic;

#[derive(Debug, thiserror::Error)]
pub enum TuneError {
    #[error("`{profile}` names no evaluator to tune")]
    NoEvaluator { profile: String },
    #[error("to tune `{profile}`, first save it as a profile that names `{evaluator}`")]
    Unsaved { profile: String, evaluator: String },
    #[error("the evaluator `{evaluator}` has no numeric settings to tune")]
    NoWeights { evaluator: String },
    #[error("the evaluator has no numeric setting `{name}`{hint}")]
    UnknownWeight { name: String, hint: String },
    #[error("a game broke off: {0}")]
    Game(String),
    #[error("{}", .0.message())]
    Toml(#[from] toml::de::Error),
    #[error(transparent)]
    File(#[from] Diagnostic),
    #[error(transparent)]
    Contest(#[from] ContestError),
}
