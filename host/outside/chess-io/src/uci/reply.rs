//! What the engine says to the other program besides moves, and why it refuses a command.

use hotcast_loader::PluginError;
use hotcast_text::Diagnostic;
use std::fmt::Display;

/// Sends one line to the other program, from any thread.
pub type Say<'a> = &'a (dyn Fn(&str) + Sync);

pub(super) fn tell(say: Say, text: impl Display) {
    say(&format!("info string {}", hotcast_text::single_spaced(&text.to_string())));
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Refusal {
    #[error("unknown command `{0}`")]
    UnknownCommand(String),
    #[error("write it like `setoption name Threads value 2`")]
    NoOptionName,
    #[error("there is no option `{0}`")]
    UnknownOption(String),
    #[error("{name} is a whole number from {least} to {most}")]
    OutOfRange { name: String, least: u64, most: u64 },
    #[error("Ponder is true or false")]
    NotTrueOrFalse,
    #[error("a position is `startpos` or `fen FEN`, and then any `moves`")]
    NotAPosition,
    #[error("the move {text}: {why}")]
    BadMove { text: String, why: String },
    #[error("the last position was refused")]
    NoPosition,
    #[error("can't start a search: {0}")]
    NoThread(#[from] std::io::Error),
    #[error(transparent)]
    File(#[from] Diagnostic),
    #[error(transparent)]
    Plugin(#[from] PluginError),
}
