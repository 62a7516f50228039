//! Reading and appending to a journal's file, which only one table has at a time.

use super::event::{Event, History};
use hotcast_storage::folder_of;
use serde::{Deserialize, Serialize};
use std::fs::{DirBuilder, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

pub const JOURNAL_EXTENSION: &str = "journal";
/// Where journals are kept in the data folder.
pub const JOURNAL_FOLDER: &str = "tables";
const FORMAT: &str = "hotcast-journal";
const VERSION: u64 = 1;
const MAX_LINE_BYTES: u64 = 256 << 20;

#[derive(Debug, thiserror::Error)]
pub enum JournalError {
    #[error("this game is open in another Hotcast; stop that one first")]
    InUse,
    #[error("can't read {}: {cause}", path.display())]
    Io { path: PathBuf, cause: io::Error },
    #[error("{}:{line}: this journal is damaged: {cause}", path.display())]
    Damaged { path: PathBuf, line: usize, cause: String },
    #[error("{}: this journal is of version {version}, and this Hotcast reads {VERSION}; update Hotcast", path.display())]
    Version { path: PathBuf, version: u64 },
    #[error("{} holds no game", .0.display())]
    Empty(PathBuf),
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

/// Makes a new file that only this user can read, and likewise its folder.
pub fn create_private(path: &Path) -> io::Result<File> {
    let (folder, mut file) = (folder_of(path), File::options());
    std::fs::create_dir_all(folder_of(folder))?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    }
    builder.recursive(true).create(folder)?;
    let file = file.write(true).create_new(true).open(path)?;
    // So that the name outlasts a power cut, on the systems where a folder can be opened.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(file)
}

pub(crate) struct Journal {
    path: PathBuf,
    /// Locked. There is none until the first line is written.
    file: Option<File>,
    /// Where its last whole line ends.
    length: u64,
    pending: Vec<Event>,
}

impl Journal {
    pub fn new(path: &Path) -> Journal {
        Journal { path: path.to_owned(), file: None, length: 0, pending: Vec::new() }
    }

    /// Takes over a journal, and reads it. Nothing is changed until the next line is written.
    pub fn open(path: &Path) -> Result<(Journal, History), JournalError> {
        let unreadable = |cause| JournalError::Io { path: path.to_owned(), cause };
        let file = File::options().read(true).write(true).open(path).map_err(unreadable)?;
        file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => JournalError::InUse,
            TryLockError::Error(cause) => unreadable(cause),
        })?;
        let (mut reader, mut history, mut length) = (BufReader::new(&file), History::default(), 0);
        for line in 1.. {
            let damaged = |cause: String| JournalError::Damaged { path: path.to_owned(), line, cause };
            let mut text = Vec::new();
            let read = (&mut reader).take(MAX_LINE_BYTES).read_until(b'\n', &mut text).map_err(unreadable)?;
            if read as u64 == MAX_LINE_BYTES {
                return Err(damaged(format!("a line has at most {} MB", MAX_LINE_BYTES >> 20)));
            } else if !text.ends_with(b"\n") {
                // A line that was cut short was never shown to anyone.
                break;
            } else if line == 1 {
                let header = serde_json::from_slice::<Header>(&text).ok().filter(|it| it.format == FORMAT);
                let Header { version, .. } = header.ok_or_else(|| damaged("it has no header".into()))?;
                if version != VERSION {
                    return Err(JournalError::Version { path: path.to_owned(), version });
                }
            } else {
                let events: Vec<Event> =
                    serde_json::from_slice(&text).map_err(|error| damaged(error.to_string()))?;
                let added = events.into_iter().try_for_each(|event| history.add(event));
                added.ok_or_else(|| damaged("an event makes no sense there".into()))?;
            }
            length += read as u64;
        }
        Ok((Journal { file: Some(file), length, ..Journal::new(path) }, history))
    }

    pub fn push(&mut self, event: Event) {
        self.pending.push(event);
    }

    /// Appends the pending events as one line; if `is_promise`, all the way to the disk. After a failure
    /// they are still pending.
    pub fn commit(&mut self, is_promise: bool) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let file = create_private(&self.path)?;
                file.lock()?;
                none.insert(file)
            }
        };
        let mut text = Vec::new();
        if self.length == 0 {
            serde_json::to_writer(&mut text, &Header { format: FORMAT.into(), version: VERSION })?;
            text.push(b'\n');
        }
        serde_json::to_writer(&mut text, &self.pending)?;
        text.push(b'\n');
        // Over any line that was cut short.
        if file.seek(SeekFrom::End(0))? != self.length {
            file.set_len(self.length)?;
            file.seek(SeekFrom::Start(self.length))?;
        }
        file.write_all(&text)?;
        if is_promise {
            file.sync_data()?;
        }
        self.length += text.len() as u64;
        self.pending.clear();
        Ok(())
    }

    pub fn discard(self) {
        // One that can't be removed only takes up room.
        let _ = std::fs::remove_file(&self.path);
    }
}
