//! One record of the file, as lines of text.

use hotcast_text::{Diagnostic, Severity};
use std::path::Path;

/// The longest line of a record.
pub const MAX_LINE_CHARS: usize = 2000;
/// The most lines in a record.
pub const MAX_RECORD_LINES: usize = 100;

/// Name, cost, types and text.
pub(super) const HEADER_LINES: usize = 4;

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub number: u32,
    pub text: String,
    pub after_blank: bool,
}

impl Line {
    pub fn diagnostic(&self, severity: Severity, path: &Path, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(severity, path, self.number, message).quoting(&self.text, 0)
    }
}

/// One card of the file, not yet compiled.
#[derive(Clone, Debug)]
pub struct Record {
    pub name: String,
    pub line: u32,
    /// Every line, the name first.
    pub(super) lines: Vec<Line>,
}
