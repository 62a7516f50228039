//! Why a file was left as it is.

use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} is already there", .0.display())]
    Exists(PathBuf),
    #[error("{} is already there; choose another name, or give --force to replace it", .0.display())]
    Occupied(PathBuf),
    #[error("{} has changed since it was read", .0.display())]
    Changed(PathBuf),
    #[error("{} is not a plain file, so it is left alone", .0.display())]
    NotAFile(PathBuf),
    #[error("can't write {}: {cause}", path.display())]
    Io { path: PathBuf, cause: std::io::Error },
}

impl SaveError {
    /// For `map_err`.
    pub fn writing(path: &Path) -> impl Fn(std::io::Error) -> SaveError {
        move |cause| SaveError::Io { path: path.to_owned(), cause }
    }
}
