//! Changing a file that a user, another tab or another process may have changed meanwhile.

use crate::{SaveError, folder_of, write_atomically};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::Path;

/// Held while a file of its folder is compared and changed.
const LOCK: &str = ".hotcast.lock";

/// Stands for a file's contents.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, ts_rs::TS)]
pub struct Version(String);

impl Version {
    pub fn of(contents: &[u8]) -> Version {
        Version(format!("{:016x}", hotcast_text::stable_hash(contents.iter().copied())))
    }
}

/// Writes a file that is still at the version that it `replaces`, or with `None` a new one.
pub fn save(path: &Path, contents: &[u8], replaces: Option<&Version>) -> Result<Version, SaveError> {
    let _lock = lock_at(path, replaces)?;
    write_atomically(path, |out| out.write_all(contents)).map_err(SaveError::writing(path))?;
    Ok(Version::of(contents))
}

/// Deletes a file that is still at this version.
pub fn remove(path: &Path, version: &Version) -> Result<(), SaveError> {
    let _lock = lock_at(path, Some(version))?;
    fs::remove_file(path).map_err(SaveError::writing(path))
}

/// Keeps other savers out until the result is dropped, provided that the file is as `expected`.
fn lock_at(path: &Path, expected: Option<&Version>) -> Result<File, SaveError> {
    let (folder, failed) = (folder_of(path), SaveError::writing(path));
    fs::create_dir_all(folder).map_err(&failed)?;
    let lock = File::options().create(true).append(true).open(folder.join(LOCK)).map_err(&failed)?;
    lock.lock().map_err(&failed)?;
    let current = match path.symlink_metadata() {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(failed(error)),
        // A link could lead out of the folder.
        Ok(metadata) if !metadata.is_file() => return Err(SaveError::NotAFile(path.to_owned())),
        Ok(_) => Some(Version::of(&fs::read(path).map_err(&failed)?)),
    };
    match expected {
        _ if current.as_ref() == expected => Ok(lock),
        None => Err(SaveError::Exists(path.to_owned())),
        Some(_) => Err(SaveError::Changed(path.to_owned())),
    }
}
