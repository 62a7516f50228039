//! Why a table can't be opened.

use crate::ai::AiError;
use crate::film::FilmError;
use crate::follow::Misfit;
use crate::journal::file::JournalError;
use crate::replay::ReplayError;
use crate::request::{MAX_DELAY, Refusal};
use crate::scripts::LinkError;
use hotcast_loader::UnknownName;
use hotcast_text::Diagnostic;

/// Why a plan's deck can't be had.
#[derive(Debug, thiserror::Error)]
pub enum DeckError {
    #[error("{0}")]
    Unknown(UnknownName),
    #[error("{}", .0.message)]
    Unreadable(Diagnostic),
    #[error("{}", first_lines(.0))]
    Unplayable(Vec<Diagnostic>),
}

fn first_lines(faults: &[Diagnostic]) -> String {
    const MOST_FAULTS: usize = 5;
    let first_line = |fault| format!("{fault}").lines().next().unwrap_or_default().to_owned();
    faults.iter().take(MOST_FAULTS).map(first_line).collect::<Vec<_>>().join("\n")
}

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    #[error("only an `ai` seat has a profile")]
    ProfileWithoutAi,
    #[error("a table needs two `seats`")]
    NoSeats,
    #[error("each seat needs a `deck`")]
    NoDeck,
    #[error("a test table plays one game")]
    TestMatch,
    #[error("`best_of` is 1 or 3")]
    BestOf,
    #[error("`delay` is at most {MAX_DELAY}, and `first` is 0 or 1")]
    OutOfRange,
    #[error(transparent)]
    Deck(#[from] DeckError),
    #[error(transparent)]
    Ai(#[from] AiError),
    #[error(transparent)]
    Game(#[from] ReplayError),
    #[error(transparent)]
    Cards(#[from] LinkError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("that game is over")]
    Over,
    #[error(transparent)]
    Misfit(#[from] Misfit),
    #[error("this is not a usable replay: its `shown` is damaged: {0}")]
    Film(#[from] FilmError),
    #[error(transparent)]
    Journal(#[from] JournalError),
    #[error(transparent)]
    Crashed(Box<hotcast_workers::Crash>),
    #[error("can't start a table: {0}")]
    Thread(std::io::Error),
}
