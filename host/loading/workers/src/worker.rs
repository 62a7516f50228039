//! One worker process: starting it, the lines of JSON that pass each way, and its post-mortem.

use crate::watchdog::{Hang, TICK, Watchdog, is_asleep};
use crate::{Cause, Crash, Limits, Stop, backtrace, is_stopped, note_progress, resting};
use hotcast_loader::process::{Child, Socket, fork};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, BufRead, BufReader, ErrorKind, Write};
use std::time::{Duration, Instant};

const MOST_STARTS: usize = 100;
/// How long a worker that is being stopped has to take its backtrace.
const GRACE: Duration = Duration::from_secs(2);

/// It must stay on the thread that started it, with which it dies.
pub(crate) struct Worker {
    child: Child,
    reports: BufReader<Socket>,
    /// As much of the next report as has come.
    line: Vec<u8>,
    limits: Limits,
    watchdog: Watchdog,
    /// Why and when it was told to abort.
    doom: Option<(Hang, Instant)>,
}

enum Heard {
    Line,
    Nothing,
    End,
}

impl Worker {
    pub fn start(limits: Limits, work: &(dyn Fn(Socket) + Sync)) -> io::Result<Worker> {
        let greet_and_work = |mut socket: Socket| socket.write_all(b"\n").map_or((), |()| work(socket));
        for _ in 0..MOST_STARTS {
            let (child, socket) = fork(limits.megabytes.saturating_mul(1 << 20), &greet_and_work)?;
            socket.set_read_timeout(Some(TICK))?;
            let (reports, watchdog) = (BufReader::new(socket), Watchdog::new(limits.hang));
            let mut worker = Worker { child, reports, line: Vec::new(), limits, watchdog, doom: None };
            if worker.greets() {
                return Ok(worker);
            }
        }
        Err(io::Error::other("it never got going"))
    }

    /// False if it was killed, or forked while another thread held a lock that starting a thread takes.
    fn greets(&mut self) -> bool {
        let mut was_asleep = false;
        loop {
            match self.listen() {
                Heard::Line => {
                    self.line.clear();
                    return true;
                }
                Heard::Nothing if !was_asleep => was_asleep = is_asleep(&self.child),
                Heard::Nothing | Heard::End => return false,
            }
        }
    }

    fn listen(&mut self) -> Heard {
        match self.reports.read_until(b'\n', &mut self.line) {
            Ok(_) if self.line.ends_with(b"\n") => Heard::Line,
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                Heard::Nothing
            }
            _ => Heard::End,
        }
    }

    pub fn socket(&self) -> &Socket {
        self.reports.get_ref()
    }

    pub fn jobs_begun(&self) -> u64 {
        self.child.page().jobs_begun()
    }

    /// Its next report, or none once `stop` is set. After a crash it has no more.
    pub fn receive<R: DeserializeOwned>(&mut self, stop: Stop) -> Option<Result<R, Box<Crash>>> {
        while !is_stopped(stop) {
            match self.listen() {
                Heard::Line => {
                    let report = serde_json::from_slice(&self.line);
                    self.line.clear();
                    return Some(
                        report.map_err(|error| self.examine(Some(Cause::Garbled(error.to_string())))),
                    );
                }
                Heard::Nothing if self.doom.as_ref().is_none_or(|(_, since)| since.elapsed() < GRACE) => {
                    // If this process is a worker too, it is no more stuck than this one.
                    note_progress();
                    if let Some(hang) = self.watchdog.look(&self.child) {
                        self.child.abort_thread(hang.thread);
                        self.doom.get_or_insert((hang, Instant::now()));
                    }
                }
                Heard::Nothing | Heard::End => {
                    // The signal that stops a run may have reached its workers too.
                    return (!is_stopped(stop)).then(|| Err(self.examine(None)));
                }
            }
        }
        None
    }

    fn examine(&mut self, known: Option<Cause>) -> Box<Crash> {
        let ended = self.child.end();
        let (page, megabytes) = (self.child.page(), self.limits.megabytes);
        let words = page.last_words();
        let (hang, hung) = self.doom.take().map(|(hang, _)| (hang.cause, hang.culprit)).unzip();
        let cause = hang.or(known).unwrap_or_else(|| match (&words, ended.signal) {
            (Some(words), _) if words.overflowed => Cause::StackOverflow,
            (Some(words), _) if words.lacked_memory => Cause::OutOfMemory { megabytes },
            (Some(words), _) => Cause::of_signal(words.signal),
            (None, Some(signal)) => Cause::of_signal(signal),
            (None, None) => Cause::Exited(ended.code.unwrap_or_default()),
        });
        let backtrace = words.as_ref().map(|words| backtrace::describe(&words.frames)).unwrap_or_default();
        // A thread that a plugin started itself has noted nothing, but the one that waits for it has.
        let crashed = || words.and_then(|words| words.culprit).or_else(|| Some(page.calls().pop()?.culprit));
        let culprit = hung.unwrap_or_else(crashed);
        let (plugin, label) = culprit.map(|culprit| (culprit.plugin, culprit.label)).unzip();
        Box::new(Crash { plugin, label, cause, backtrace, trail: page.trail() })
    }
}

/// Adds a message's line to `bytes`.
pub(crate) fn encode(message: &impl Serialize, bytes: &mut Vec<u8>) {
    serde_json::to_writer(&mut *bytes, message).expect("a message can be written as JSON");
    bytes.push(b'\n');
}

/// If the other end has gone, whoever reads from it finds out.
pub(crate) fn send(mut socket: &Socket, message: &impl Serialize) {
    let mut bytes = Vec::new();
    encode(message, &mut bytes);
    let _ = socket.write_all(&bytes);
}

/// What a worker is sent, until its parent hangs up.
pub(crate) fn orders<O: DeserializeOwned>(socket: &Socket) -> impl Iterator<Item = O> {
    let lines = BufReader::new(socket).split(b'\n').map_while(Result::ok);
    lines.map(|line| serde_json::from_slice(&line).expect("an order can be read back from its JSON"))
}

/// Writes in a worker, whose parent may be slow to read.
pub(crate) fn flush(mut socket: &Socket, bytes: &mut Vec<u8>) {
    let _resting = resting();
    let _ = socket.write_all(bytes);
    bytes.clear();
}
