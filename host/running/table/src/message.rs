//! What a table's thread is sent.

use crate::ai::SearchResult;
use crate::replay::Replay;
use crate::request::{Command, Refusal, Viewer};
use crate::state::{LogLine, State};
use hotcast_registry::Registry;
use std::sync::Arc;
use std::sync::mpsc::Sender;

pub(crate) type Reply = Sender<Result<Arc<State>, Refusal>>;

pub(crate) enum Message {
    Command {
        viewer: Viewer,
        command: Command,
        reply: Reply,
    },
    Searched(Box<SearchResult>),
    Reload(Arc<Registry>),
    Record(Sender<Replay>),
    Log(Viewer, Sender<Vec<LogLine>>),
    /// `done` is told once the journal is free for another table to take, or deleted.
    Close {
        discards: bool,
        done: Sender<()>,
    },
}
