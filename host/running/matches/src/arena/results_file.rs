//! The results file: a header, then a line of JSON for each round and each change of goal.
//!
//! Lines are only ever appended, each in one write. Whatever interrupts a run can therefore spoil
//! only the last, which is dropped when the run resumes.

use super::round::Round;
use super::{ContestError, Goal, Identity, Shard};
use hotcast_text::Diagnostic;
use serde::{Deserialize, Serialize};
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

const KIND: &str = "hotcast results";
const VERSION: u64 = 1;
const MOST_LINE_BYTES: u64 = 16 << 20;
/// The most play that a power cut can cost.
const SYNC_PERIOD: Duration = Duration::from_secs(10);

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    kind: String,
    version: u64,
    pub shard: Shard,
    pub run: Identity,
}

impl Header {
    pub fn new(run: Identity, shard: Shard) -> Header {
        Header { kind: KIND.to_owned(), version: VERSION, shard, run }
    }

    fn parse(line: &[u8]) -> Result<Header, BadHeader> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let header: serde_json::Value = serde_json::from_slice(line).unwrap_or_default();
        if header["kind"] != KIND {
            return Err(BadHeader::Foreign);
        }
        if header["version"] != VERSION {
            return Err(BadHeader::Version(header["version"].clone()));
        }
        let header: Header = serde_json::from_value(header)?;
        header.run.format.check(header.run.players.len(), header.run.decks.len())?;
        Ok(header)
    }

    /// Says why a file with this header can't be added to by the run that is `wanted`.
    fn difference(&self, wanted: &Header) -> Option<String> {
        let shards = || format!("it holds shard {}, not {}", self.shard, wanted.shard);
        self.run.difference(&wanted.run).or_else(|| (self.shard != wanted.shard).then(shards))
    }
}

#[derive(Debug, thiserror::Error)]
enum BadHeader {
    #[error("it isn't a results file as `arena --out` and `gauntlet --out` write them")]
    Foreign,
    #[error("it is in version {0} of the format, and this program reads {VERSION}")]
    Version(serde_json::Value),
    #[error("the header is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
    #[error(transparent)]
    Contest(#[from] ContestError),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Entry<R = Round> {
    /// The last one in a file holds.
    Goal(Goal),
    Pair(R),
}

pub(super) fn line_of(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    Ok(line)
}

/// Reads a results file in constant memory.
pub(super) struct Reader<'a> {
    path: &'a Path,
    source: BufReader<&'a File>,
    line: Vec<u8>,
    number: u32,
    /// The bytes up to the end of the last whole line.
    whole: u64,
    /// Whether that line has its line break.
    ends_line: bool,
}

impl<'a> Reader<'a> {
    pub fn new(path: &'a Path, file: &'a File) -> Reader<'a> {
        Reader { path, source: BufReader::new(file), line: Vec::new(), number: 0, whole: 0, ends_line: true }
    }

    pub fn header(&mut self) -> Result<Header, Diagnostic> {
        self.read_line()?;
        let header = Header::parse(&self.line).map_err(|why| self.fault(why.to_string()))?;
        self.accept_line();
        Ok(header)
    }

    /// Hands over each round after the header, and returns the goal.
    pub fn rounds(
        &mut self,
        header: &Header,
        mut take: impl FnMut(Round),
    ) -> Result<Option<Goal>, Diagnostic> {
        let (pairings, mut goal) = (header.run.pairings().len(), None);
        while self.read_line()? {
            match serde_json::from_slice(&self.line) {
                Ok(Entry::Goal(new)) => {
                    goal = Some(new.check().map(|()| new).map_err(|why| self.fault(why.to_string()))?)
                }
                Ok(Entry::Pair(round @ Round { .. }))
                    if round.pairing < pairings && header.shard.has(round.round) =>
                {
                    take(round);
                }
                Ok(Entry::Pair(_)) => return Err(self.fault("the line belongs to another run or shard")),
                Err(_) if !self.line.ends_with(b"\n") => break,
                Err(_) if self.line.trim_ascii().is_empty() => {}
                Err(_) => {
                    return Err(self.fault("the line is damaged; delete it, and the run will play it again"));
                }
            }
            self.accept_line();
        }
        Ok(goal)
    }

    fn read_line(&mut self) -> Result<bool, Diagnostic> {
        self.line.clear();
        self.number = self.number.saturating_add(1);
        match self.source.by_ref().take(MOST_LINE_BYTES).read_until(b'\n', &mut self.line) {
            Ok(length) if length as u64 == MOST_LINE_BYTES => {
                Err(self.fault(format!("a line of a results file is under {} MB", MOST_LINE_BYTES >> 20)))
            }
            Ok(length) => Ok(length > 0),
            Err(error) => Err(Diagnostic::error(self.path, 0, format!("can't read it: {error}"))),
        }
    }

    fn accept_line(&mut self) {
        self.whole += self.line.len() as u64;
        self.ends_line = self.line.ends_with(b"\n");
    }

    fn fault(&self, why: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.path, self.number, why)
    }
}

/// A results file that this process alone is adding to.
pub(super) struct ResultsFile {
    path: PathBuf,
    file: File,
    goal: Option<Goal>,
    synced: Instant,
}

impl ResultsFile {
    /// Creates the file, or hands over the rounds that it has. Any other file is left as it is,
    /// unless the user said to `force` it.
    pub fn open(
        path: &Path,
        header: &Header,
        force: bool,
        take: impl FnMut(Round),
    ) -> Result<ResultsFile, Diagnostic> {
        let unwritable = |error| unwritable(path, error);
        let mut file = lock(path)?;
        let first_line = line_of(header).map_err(unwritable)?;
        let mut reader = Reader::new(path, &file);
        let stored = reader.header();
        let misfit = match &stored {
            Ok(stored) => stored.difference(header),
            Err(fault) if fault.line == 0 => return Err(fault.clone()),
            // The file is new, or its header was cut short.
            Err(_) if first_line.starts_with(&reader.line) => None,
            Err(fault) => Some(fault.message.clone()),
        };
        let (goal, whole, addition) = match (stored, misfit) {
            (_, Some(why)) if !force => {
                return Err(Diagnostic::error(
                    path,
                    0,
                    format!("{why}; give another file, or --force to replace it"),
                ));
            }
            (Ok(stored), None) => {
                let goal = reader.rounds(&stored, take)?;
                (goal, reader.whole, if reader.ends_line { Vec::new() } else { vec![b'\n'] })
            }
            _ => (None, 0, first_line),
        };
        file.set_len(whole).map_err(unwritable)?;
        file.seek(SeekFrom::Start(whole)).and_then(|_| file.write_all(&addition)).map_err(unwritable)?;
        Ok(ResultsFile { path: path.to_owned(), file, goal, synced: Instant::now() })
    }

    pub fn aim_at(&mut self, goal: Goal) -> Result<(), Diagnostic> {
        if self.goal.replace(goal) == Some(goal) { Ok(()) } else { self.write(Entry::Goal(goal)) }
    }

    pub fn append(&mut self, round: &Round) -> Result<(), Diagnostic> {
        self.write(Entry::Pair(round))
    }

    fn write(&mut self, entry: Entry<&Round>) -> Result<(), Diagnostic> {
        let written = line_of(&entry).and_then(|line| self.file.write_all(&line));
        written.map_err(|error| self.interrupted(error))?;
        if self.synced.elapsed() > SYNC_PERIOD { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<(), Diagnostic> {
        self.synced = Instant::now();
        self.file.sync_data().map_err(|error| self.interrupted(error))
    }

    fn interrupted(&self, error: io::Error) -> Diagnostic {
        let message = format!("can't write it: {error}. What it holds is safe, and the same command resumes");
        Diagnostic::error(&self.path, 0, message)
    }
}

/// Opens or creates a file that no other run is writing. The lock ends with the process.
pub(super) fn lock(path: &Path) -> Result<File, Diagnostic> {
    if path.exists() && !path.is_file() {
        return Err(Diagnostic::error(path, 0, "results need an ordinary file"));
    }
    let file = std::fs::create_dir_all(hotcast_storage::folder_of(path))
        .and_then(|()| File::options().read(true).write(true).create(true).truncate(false).open(path))
        .map_err(|error| unwritable(path, error))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Diagnostic::error(path, 0, "another run is writing to it")),
        // Some network file systems have no locks.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

pub(super) fn unwritable(path: &Path, error: io::Error) -> Diagnostic {
    Diagnostic::error(path, 0, format!("can't write it: {error}"))
}
