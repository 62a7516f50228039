//! Why a table can't be opened.

use crate::film::FilmError;
use crate::follow::Misfit;
use crate::journal::file::JournalError;
use crate::request::Refusal;

#[derive(Debug, thiserror::Error)]
pub enum TableError {
    /// The plan or the saved game asks for something that can't be had.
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
    #[error("can't start a table: {0}")]
    Thread(std::io::Error),
}

impl From<String> for TableError {
    fn from(why: String) -> TableError {
        Refusal::Invalid(why).into()
    }
}
