//! What passes between a table's clients, its keeper, and the worker that plays its game.

use crate::ai::SearchResult;
use crate::journal::event::Event;
use crate::replay::Replay;
use crate::request::{Command, Refusal, Viewer};
use crate::state::{LogLine, State};
use hotcast_registry::Registry;
use hotcast_workers::Crash;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::sync::mpsc::Sender;

pub(crate) type Reply = Sender<Result<Arc<State>, Refusal>>;

/// To a table's thread.
pub(crate) enum Message {
    Command {
        viewer: Viewer,
        command: Command,
        reply: Reply,
    },
    Reload(Arc<Registry>),
    Record(Sender<Replay>),
    Log(Viewer, Sender<Vec<LogLine>>),
    /// `done` is told once the journal is free for another table to take, or deleted.
    Close {
        discards: bool,
        done: Sender<()>,
    },
    /// From the table's worker with this number.
    Heard(u64, Box<Result<Report, Box<Crash>>>),
}

/// To a worker.
#[derive(Serialize, Deserialize)]
pub(crate) enum Order {
    /// The number comes back with its answer.
    Request(u64, Request),
    /// The answer to [`Report::Keep`], with the cause if the journal couldn't be written.
    Kept(Option<String>),
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Request {
    Command {
        viewer: Viewer,
        command: Box<Command>,
        /// The flag of the command's profile, which isn't serialised with it.
        is_local: bool,
    },
    Record,
    Log(Viewer),
}

/// From a worker.
#[derive(Serialize, Deserialize)]
pub(crate) enum Report {
    /// The journal's next line, and the commands that are in it. The worker waits for [`Order::Kept`].
    Keep {
        events: Vec<Event>,
        is_promise: bool,
        obeyed: Vec<u64>,
    },
    /// Each viewer's state, which answers the commands that have been kept.
    Shown(Vec<(Viewer, State)>),
    Refused(u64, Refusal),
    Record(u64, Box<Replay>),
    Log(u64, Vec<LogLine>),
    /// An AI's profile is broken or gone, so it has that of the earlier registry.
    UsesEarlierProfile,
    /// The worker can't go on.
    Failed(String),
}

/// What wakes a worker's game.
pub(crate) enum Cue {
    Request(u64, Request),
    Searched(Box<SearchResult>),
    Dismissed,
}
