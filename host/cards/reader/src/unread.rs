//! Why a line wasn't understood: the stage that refused it, and the words at fault.

use std::fmt;

/// The stages of reading, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The line is too long, or too tangled, to try.
    Words,
    /// No rule of the grammar takes the next word.
    English,
    /// A phrase such as "that creature" could mean nothing that was spoken of, or two things.
    Reference,
    /// The words were known, but the card model can't say exactly that.
    Model,
}

impl Stage {
    const ALL: [Stage; 4] = [Stage::Words, Stage::English, Stage::Reference, Stage::Model];

    pub fn name(self) -> &'static str {
        ["words", "english", "reference", "model"][self as usize]
    }

    /// What a to-do ends with.
    fn note(self) -> &'static str {
        [" (too long to read)", " (unknown wording)", " (unclear reference)", " (no script word says this)"]
            [self as usize]
    }
}

/// A line that wasn't understood.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    /// The line without its reminder text.
    pub line: String,
    pub stage: Stage,
    /// Where the words at fault start in `line`, in bytes.
    pub offset: usize,
}

impl Unread {
    /// What stands before the words at fault in a to-do.
    pub const MARK: &str = ">>>";

    /// A line that was read and can't be carried out.
    pub(crate) fn whole(line: String) -> Unread {
        Unread { line, stage: Stage::Model, offset: 0 }
    }

    /// Reads back a to-do that the reader wrote. One that names no stage stopped at its English.
    pub fn from_todo(todo: &str) -> Option<Unread> {
        let named = Stage::ALL.into_iter().find_map(|stage| Some((todo.strip_suffix(stage.note())?, stage)));
        let (text, stage) = named.unwrap_or((todo, Stage::English));
        let (before, rest) = text.split_once(Unread::MARK)?;
        Some(Unread { line: format!("{before}{rest}"), stage, offset: before.len() })
    }

    /// The line from the words at fault on.
    pub fn rest(&self) -> &str {
        &self.line[self.offset..]
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}{}", &self.line[..self.offset], Unread::MARK, self.rest(), self.stage.note())
    }
}
