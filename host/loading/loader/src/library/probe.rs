//! Trying libraries in a child process first, where a crash or a hang costs nothing.
//!
//! Starting a process costs more than loading a library, so one child tries them all in turn. The
//! host loads each one that has passed while the child goes on to the next.

use super::LoadError;
use std::hash::{BuildHasher, RandomState};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

/// The first argument of a probe. The token follows, and then each library and its entry symbols.
const FLAG: &str = "--probe-plugin-library";
/// Between symbols, which come from file names.
const SEPARATOR: &str = "/";

/// The answer for a library that passes, but has left a thread running.
const STARTS_THREADS: &str = "+threads";

static SERVES_PROBES: AtomicBool = AtomicBool::new(false);

/// Call this first in `main`. If the process was started as a probe, it answers and exits;
/// otherwise it notes that this program can be one.
pub fn serve_probe() {
    let mut arguments = std::env::args_os().skip(1);
    let (Some(true), Some(token)) = (arguments.next().map(|first| first == FLAG), arguments.next()) else {
        return SERVES_PROBES.store(true, Ordering::Relaxed);
    };
    while let (Some(library), Some(symbols)) = (arguments.next(), arguments.next()) {
        let symbols: Vec<String> = symbols.to_string_lossy().split(SEPARATOR).map(str::to_owned).collect();
        let threads = || std::fs::read_dir("/proc/self/task").map_or(0, Iterator::count);
        let before = threads();
        let fault = match super::open(Path::new(&library), &symbols) {
            Ok(_) if threads() > before => STARTS_THREADS.to_owned(),
            Ok(_) => String::new(),
            Err(fault) => fault.to_string(),
        };
        // The library may have left half a line of its own.
        if writeln!(std::io::stdout(), "\n{}{}", token.display(), fault.replace('\n', " ")).is_err() {
            std::process::exit(1);
        }
    }
    std::process::exit(0);
}

/// How libraries are tried out.
#[derive(Clone, Debug)]
pub struct Prober {
    /// A program that calls [`serve_probe`]; by default this one, if it has. Without one, no
    /// library is loaded.
    pub program: Option<PathBuf>,
    /// How long a library may take to load.
    pub time_limit: Duration,
}

impl Default for Prober {
    fn default() -> Prober {
        // On Linux this link still works once a rebuild has replaced the program's file.
        let this_program = || {
            Some(PathBuf::from("/proc/self/exe"))
                .filter(|link| link.exists())
                .or(std::env::current_exe().ok())
        };
        let program = SERVES_PROBES.load(Ordering::Relaxed).then(this_program).flatten();
        Prober { program, time_limit: Duration::from_secs(5) }
    }
}

/// A library to try, and the symbols that may be its entry.
pub(super) struct Candidate {
    pub library: PathBuf,
    pub symbols: Vec<String>,
}

impl Prober {
    pub(super) fn probe<'a>(&'a self, candidates: &'a [&'a Candidate]) -> Probe<'a> {
        Probe { prober: self, waiting: candidates, child: None }
    }

    fn start(&self, candidates: &[&Candidate]) -> Result<Trial, LoadError> {
        let program = self.program.as_ref().ok_or(LoadError::NoProber)?;
        // An exit status of 0 proves nothing: a library may have called `exit` itself.
        let token = format!("{:016x}", RandomState::new().hash_one(program));
        let mut command = Command::new(program);
        command.args([FLAG, &token]);
        for candidate in candidates {
            command.arg(&candidate.library).arg(candidate.symbols.join(SEPARATOR));
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut process = command.spawn().map_err(|error| LoadError::ProbeNotStarted(error.into()))?;

        let (sender, answers) = mpsc::channel();
        let output = process.stdout.take();
        std::thread::spawn(move || {
            output
                .into_iter()
                .flat_map(|output| read_answers(output, &token))
                .try_for_each(|it| sender.send(it))
        });
        Ok(Trial { process, answers })
    }
}

pub(super) struct Passed {
    pub starts_threads: bool,
}

/// Gives the verdicts on some libraries in order.
pub(super) struct Probe<'a> {
    prober: &'a Prober,
    waiting: &'a [&'a Candidate],
    /// One in which every library so far has passed. A failure may have left it in any state.
    child: Option<Trial>,
}

impl Probe<'_> {
    pub fn next_verdict(&mut self) -> Result<Passed, LoadError> {
        let verdict = self.try_first();
        self.waiting = self.waiting.get(1..).unwrap_or_default();
        verdict
    }

    fn try_first(&mut self) -> Result<Passed, LoadError> {
        let is_alone = self.child.is_none();
        let mut child = self.child.take().map_or_else(|| self.prober.start(self.waiting), Ok)?;
        let limit = self.prober.time_limit;
        match child.answers.recv_timeout(limit) {
            Ok(answer) if answer.is_empty() || answer == STARTS_THREADS => {
                self.child = Some(child);
                Ok(Passed { starts_threads: !answer.is_empty() })
            }
            Ok(fault) => Err(LoadError::Reported(fault)),
            Err(RecvTimeoutError::Timeout) => Err(LoadError::Hung(limit)),
            // The crash may be an earlier library's doing, so this one gets a child of its own.
            Err(RecvTimeoutError::Disconnected) if !is_alone => self.try_first(),
            Err(RecvTimeoutError::Disconnected) => {
                Err(child.end().map_or_else(|error| LoadError::ProbeLost(error.into()), LoadError::Crashed))
            }
        }
    }
}

/// A child process that is trying libraries.
struct Trial {
    process: Child,
    answers: Receiver<String>,
}

impl Trial {
    fn end(&mut self) -> std::io::Result<ExitStatus> {
        // A child that has already crashed keeps its own status.
        let _ = self.process.kill();
        self.process.wait()
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        let _ = self.end();
    }
}

/// What follows each token: nothing for success.
fn read_answers(output: ChildStdout, token: &str) -> impl Iterator<Item = String> {
    let lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
    lines.filter_map(|line| {
        Some(String::from_utf8_lossy(line.strip_prefix(token.as_bytes())?).trim().to_owned())
    })
}
