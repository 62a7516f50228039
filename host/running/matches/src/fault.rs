//! Why a game has no result.

use hotcast_loader::PluginError;
use hotcast_registry::Unplayable;
use hotcast_rules::IllegalMove;
use hotcast_text::Diagnostic;
use hotcast_workers::Crash;
use serde::{Deserialize, Serialize};

#[derive(Debug, thiserror::Error)]
pub enum GameFault {
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error(transparent)]
    Plugin(#[from] PluginError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error(transparent)]
    Crash(Box<Crash>),
    /// The engine's own account of an error or a panic.
    #[error("{0}")]
    Engine(String),
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))]
    Unlinked(Vec<Diagnostic>),
    #[error("the game has no moves and no result")]
    Stuck,
    #[error("the run was stopped")]
    Stopped,
}

/// What is known of a crash besides its text. It is empty for any other error.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Blame {
    pub plugin: Option<String>,
    /// Innermost first.
    pub backtrace: Vec<String>,
}

impl From<&Crash> for Blame {
    fn from(crash: &Crash) -> Blame {
        Blame { plugin: crash.plugin.clone(), backtrace: crash.backtrace.clone() }
    }
}

impl GameFault {
    /// Runs `play`, turning a panic into a fault. The caller must drop whatever `play` changed.
    pub fn contain<T, E: From<GameFault>>(play: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        hotcast_players::contain(play).map_err(GameFault::Engine)?
    }
}
