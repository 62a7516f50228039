//! Why a game has no result.

use hotcast_loader::PluginError;
use hotcast_registry::Unplayable;
use hotcast_rules::IllegalMove;

#[derive(Debug, thiserror::Error)]
pub enum GameFault {
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
    #[error(transparent)]
    Plugin(#[from] PluginError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// The engine's own account of an error or a panic.
    #[error("{0}")]
    Engine(String),
    #[error("the game has no moves and no result")]
    Stuck,
    #[error("the run was stopped")]
    Stopped,
}

impl GameFault {
    /// Runs `play`, turning a panic into a fault. The caller must drop whatever `play` changed.
    pub fn contain<T, E: From<GameFault>>(play: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        hotcast_players::contain(play).map_err(GameFault::Engine)?
    }
}
