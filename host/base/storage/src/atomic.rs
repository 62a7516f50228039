//! Writing a file so that it is never seen half-written.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

/// Replaces the file at `path` in one step, creating its folder. If `write` fails, the old one stays.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        // A pipe or a device such as /dev/stdout must be written to, not replaced.
        return write(&mut File::options().write(true).open(path)?);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = folder_of(&path);
    std::fs::create_dir_all(folder)?;
    // Made by `File::create_new`, so that it has the permissions of an ordinary file.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        // Some file systems have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    let mut out = BufWriter::new(draft.as_file_mut());
    write(&mut out)?;
    out.into_inner()?.sync_all()?;
    draft.persist(&path).map(drop).map_err(|failure| failure.error)
}

/// Fails now if [`write_atomically`] would fail after a long job. It leaves nothing behind.
pub fn check_writable(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if path.exists() && !path.is_file() {
        return Ok(());
    }
    let nearest = folder_of(path).ancestors().find(|folder| folder.exists());
    tempfile::tempfile_in(nearest.unwrap_or(Path::new("."))).map(drop)
}

/// The folder that holds a file, which for a bare name is the current one.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
