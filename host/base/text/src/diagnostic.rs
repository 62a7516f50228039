//! A fault in a file, with where it is.

use serde::{Serialize, Serializer};
use std::fmt;
use std::path::{Path, PathBuf};

/// How much of a source line or a message is shown.
const MAX_SHOWN_CHARS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing; nothing is wrong.
    Note,
    /// Probably a mistake, but the input is usable.
    Warning,
    /// The card, deck or file can't be used.
    Error,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Note => "note",
            Severity::Warning => "warning",
            Severity::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// It serialises as commands give it under `--json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    #[serde(serialize_with = "lossy")]
    pub path: PathBuf,
    /// Counted from 1; 0 if it is about the whole file.
    pub line: u32,
    /// In characters, counted from 1; 0 if it is about the whole line.
    pub column: u32,
    pub severity: Severity,
    pub message: String,
    /// The text of that line, or nothing.
    #[serde(skip)]
    pub source_line: String,
}

fn lossy<S: Serializer>(path: &Path, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&path.to_string_lossy())
}

impl Diagnostic {
    pub fn new(severity: Severity, path: &Path, line: u32, message: impl Into<String>) -> Diagnostic {
        let message = shortened(&message.into());
        Diagnostic { path: path.to_owned(), line, column: 0, severity, message, source_line: String::new() }
    }

    pub fn error(path: &Path, line: u32, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, path, line, message)
    }

    /// An error at a byte offset into a file's text, quoting that line.
    pub fn error_at(path: &Path, text: &str, offset: usize, message: impl Into<String>) -> Diagnostic {
        let (before, after) = text.split_at(text.floor_char_boundary(offset));
        let start = before.rsplit('\n').next().unwrap_or_default();
        let line = [start, after.lines().next().unwrap_or_default()].concat();
        Diagnostic::error(path, before.matches('\n').count() as u32 + 1, message)
            .quoting(&line, start.chars().count() as u32 + 1)
    }

    /// Shows `source_line` under the message, with a caret at `column` unless that is 0.
    pub fn quoting(self, source_line: &str, column: u32) -> Diagnostic {
        Diagnostic { source_line: shortened(source_line.trim_end()), column, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Control characters become spaces, so that a file's text can't drive the terminal.
fn shortened(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() && c != '\n' { ' ' } else { c });
    let shown: String = chars.by_ref().take(MAX_SHOWN_CHARS).collect();
    if chars.next().is_some() { shown + "..." } else { shown }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        for number in [self.line, self.column].into_iter().take_while(|number| *number > 0) {
            write!(f, ":{number}")?;
        }
        write!(f, ": {}: {}", self.severity, self.message)?;
        if !self.source_line.is_empty() {
            write!(f, "\n    | {}", self.source_line)?;
            if (1..=MAX_SHOWN_CHARS).contains(&(self.column as usize)) {
                write!(f, "\n    | {:>1$}", "^", self.column as usize)?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}
