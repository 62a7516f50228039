//! Why the workshop left the user's files as they were, in words for the person at the page.

use hotcast_storage::SaveError;
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum WorkshopError {
    #[error("line {line}: {message}")]
    Faulty { line: u32, message: String },
    #[error("there is no card to save")]
    Empty,
    #[error("there is no data folder to keep cards in; set HOTCAST_DATA to one")]
    NoFolder,
    #[error("you have no script of your own for {0}")]
    NotOwn(String),
    /// The request named no version.
    #[error("you already have your own {0}; to change it, name the version that you are replacing")]
    Exists(String),
    #[error("your {0} isn't the version that you started from, so it is left as it is")]
    Changed(String),
    #[error("your card files are being changed by something else; try again")]
    Busy,
    #[error("the headings aren't indented like the others in the file, so one block would run into the next")]
    Misaligned,
    #[error("{file} can't be changed: {cause}")]
    Unwritable { file: String, cause: String },
}

impl WorkshopError {
    /// Whether the request would lose something that its sender hasn't seen.
    pub fn is_conflict(&self) -> bool {
        matches!(self, WorkshopError::Exists(_) | WorkshopError::Changed(_) | WorkshopError::Busy)
    }
}

impl From<SaveError> for WorkshopError {
    fn from(error: SaveError) -> WorkshopError {
        let unwritable = |path: &Path, cause: String| WorkshopError::Unwritable {
            file: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            cause,
        };
        match error {
            SaveError::Exists(_) | SaveError::Occupied(_) | SaveError::Changed(_) => WorkshopError::Busy,
            SaveError::NotAFile(path) => unwritable(&path, "it is not a plain file".to_owned()),
            SaveError::Io { path, cause } => unwritable(&path, cause.kind().to_string()),
        }
    }
}
