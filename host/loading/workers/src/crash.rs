//! How a worker died, and whether what it was doing is to blame.

use serde::{Deserialize, Serialize};
use std::fmt;

/// How often in a row the same work may be killed before that is taken for its own doing.
const MOST_KILLS: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crash {
    /// The plugin that was being called, if any.
    pub plugin: Option<String>,
    /// "plugin `p`, strategy `s`"
    pub label: Option<String>,
    pub cause: Cause,
    /// Innermost first. Empty if the worker had no chance to take one.
    pub backtrace: Vec<String>,
    /// The last lines that the job gave to [`note_trail`](crate::note_trail).
    pub trail: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Eq, thiserror::Error)]
pub enum Cause {
    #[error("crashed with {}", signal_name(*.0))]
    Signal(i32),
    #[error("aborted")]
    Abort,
    #[error("overflowed its stack")]
    StackOverflow,
    #[error("ran out of memory (--memory-limit is {megabytes} MB)")]
    OutOfMemory { megabytes: u64 },
    #[error("hung, and was stopped after {millis} ms of CPU time on one decision (see --hang-limit)")]
    Endless { millis: u64 },
    #[error("hung, and was stopped after blocking for {millis} ms (see --hang-limit)")]
    Blocked { millis: u64 },
    #[error("ended its process with status {0}")]
    Exited(i32),
    #[error("was killed by {}", signal_name(*.0))]
    Killed(i32),
    #[error("sent a result that can't be read: {0}")]
    Garbled(String),
}

const SIGABRT: i32 = 6;

/// Those that code brings on itself, by the numbers that most of Linux's machines give them.
const FAULTS: [(i32, &str); 6] = [
    (4, "an illegal instruction (SIGILL)"),
    (5, "a trap (SIGTRAP)"),
    (7, "a bus error (SIGBUS)"),
    (8, "an arithmetic fault (SIGFPE)"),
    (11, "a segmentation fault (SIGSEGV)"),
    (31, "a bad system call (SIGSYS)"),
];

fn signal_name(signal: i32) -> String {
    let known = FAULTS.iter().find(|(number, _)| *number == signal);
    known.map_or_else(|| format!("signal {signal}"), |(_, name)| (*name).to_owned())
}

impl Cause {
    pub(crate) fn of_signal(signal: i32) -> Cause {
        match signal {
            SIGABRT => Cause::Abort,
            _ if FAULTS.iter().any(|(number, _)| *number == signal) => Cause::Signal(signal),
            _ => Cause::Killed(signal),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.label {
            Some(label) => write!(f, "{label}: it {}", self.cause),
            None => write!(f, "the engine {}", self.cause),
        }
    }
}

impl std::error::Error for Crash {}

/// The workers that one piece of work has cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Attempts {
    crashes: u32,
    kills: u32,
}

impl Attempts {
    /// Counts a death, and says whether the work should be tried again in a new worker.
    ///
    /// A crash gets one more try, since earlier work or a signal from outside may have caused it. Only the work itself
    /// can have spent the CPU time of an endless loop.
    pub fn may_retry(&mut self, crash: &Crash) -> bool {
        match crash.cause {
            Cause::Endless { .. } => false,
            Cause::Killed(_) => {
                self.kills += 1;
                self.kills < MOST_KILLS
            }
            _ => {
                self.crashes += 1;
                self.crashes < 2
            }
        }
    }

    pub fn has_crashed(&self) -> bool {
        self.crashes > 0
    }
}
