//! Why a position can't be set up, counted or searched.

use hotcast_loader::{PluginError, UnknownName};
use hotcast_plugin_api::IllegalMove;
use hotcast_registry::Unplayable;
use hotcast_text::Diagnostic;

#[derive(Debug, thiserror::Error)]
pub enum GameError {
    #[error("`{0}` is not KEY=VALUE; a position of Magic is like `p1=elves,p2=merfolk,seed=3,turn=5`")]
    NotKeyAndValue(String),
    #[error("a position of Magic has {known}, not `{key}`{hint}")]
    UnknownKey { key: String, known: String, hint: String },
    #[error("`{key}` is a whole number, not `{value}`")]
    NotANumber { key: &'static str, value: String },
    #[error("the game ends before that, in turn {turn}")]
    EndsSooner { turn: u32 },
    #[error("there is no move to find, because the game is over: {result}")]
    Over { result: &'static str },
    #[error("taking a move back changed the legal moves")]
    BadUndo,
    /// The game's own account of an error.
    #[error("{0}")]
    Broke(String),
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Files(Vec<Diagnostic>),
    #[error(transparent)]
    UnknownGame(#[from] UnknownName),
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error(transparent)]
    Plugin(#[from] PluginError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error(transparent)]
    IllegalInMagic(#[from] hotcast_rules::IllegalMove),
}

impl From<Diagnostic> for GameError {
    fn from(fault: Diagnostic) -> GameError {
        GameError::Files(vec![fault])
    }
}
