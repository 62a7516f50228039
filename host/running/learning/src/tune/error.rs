//! Why a profile wasn't tuned.

use hotcast_matches::arena::ContestError;
use hotcast_text::Diagnostic;

#[derive(Debug, thiserror::Error)]
pub enum TuneError {
    #[error("to tune `{profile}`, first save it as a profile that names `{evaluator}`")]
    Unsaved { profile: String, evaluator: String },
    #[error(
        "`{profile}` has no numeric settings to tune in its evaluator, or without one in its strategy; see --only"
    )]
    NoWeights { profile: String },
    #[error("neither the strategy nor the evaluator has a numeric setting `{name}`{hint}")]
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
