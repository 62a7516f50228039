//! A file that a game is saved in, again and again.

use hotcast_storage::{SaveError, Version, claim_output, write_atomically};
use hotcast_table::Replay;
use std::path::{Path, PathBuf};

pub struct SavedGame {
    path: PathBuf,
    /// What it held when it was claimed or last written.
    version: Option<Version>,
}

fn version_of(path: &Path) -> Option<Version> {
    path.is_file().then(|| std::fs::read(path).ok()).flatten().map(|bytes| Version::of(&bytes))
}

pub fn are_one_file(one: &Path, other: &Path) -> bool {
    one == other || one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

impl SavedGame {
    /// A file that is there is replaced only with `force`.
    pub fn claim(path: &Path, force: bool) -> Result<SavedGame, SaveError> {
        claim_output(path, force, |_| false)?;
        Ok(SavedGame { path: path.to_owned(), version: version_of(path) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Refused once anything else has written to the file.
    pub fn write(&mut self, replay: &Replay) -> Result<(), SaveError> {
        if version_of(&self.path).is_some_and(|now| self.version != Some(now)) {
            return Err(SaveError::Changed(self.path.clone()));
        }
        let text = replay.to_text();
        write_atomically(&self.path, |out| out.write_all(text.as_bytes()))
            .map_err(SaveError::writing(&self.path))?;
        self.version = Some(Version::of(text.as_bytes()));
        Ok(())
    }
}
