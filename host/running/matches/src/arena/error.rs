//! Why a contest can't be played as it was asked for.

use hotcast_registry::Unplayable;

#[derive(Debug, thiserror::Error)]
pub enum ContestError {
    #[error("a gauntlet needs two profiles, a deck and at least one more to play against")]
    NoField,
    #[error("an arena needs from 2 to {most} profiles")]
    Players { most: usize },
    #[error("there is no deck to play with")]
    NoDeck,
    #[error("a pairing plays at most {most} games")]
    Games { most: u64 },
    #[error("elo0 must be less than elo1, and both within ±{most}")]
    EloBounds { most: f64 },
    #[error("alpha and beta must be above 0 and below 0.5")]
    ErrorRates,
    #[error(transparent)]
    Unplayable(#[from] Unplayable),
}
