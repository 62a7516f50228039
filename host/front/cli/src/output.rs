//! What commands print: text for people, or one JSON document.

use anstyle::{AnsiColor, Style};
use hotcast_loader::UnknownName;
use hotcast_text::{Diagnostic, Severity};
use serde::Serialize;
use serde_json::Value;
use std::fmt::Display;
use std::io::{ErrorKind, Write};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub const STRONG: Style = Style::new().bold();

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success = 0,
    /// The check or test found faults.
    Faults = 1,
    Unusable = 2,
    /// A signal ended the work early, and the result is of what was done. Shells use the same number.
    Interrupted = 130,
}

impl Status {
    pub fn faults_if(found: bool) -> Status {
        if found { Status::Faults } else { Status::Success }
    }
}

/// What a command has to say, in both forms.
pub struct Report {
    pub status: Status,
    /// May have colours, which reach only a terminal.
    pub lines: Vec<String>,
    pub json: Value,
}

impl Report {
    /// `reply` is what `--json` prints. A `Path` in it must be given as lossy text.
    pub fn new(status: Status, lines: Vec<String>, reply: impl Serialize) -> Report {
        Report { status, lines, json: document(&reply) }
    }

    pub fn success(lines: Vec<String>, reply: impl Serialize) -> Report {
        Report::new(Status::Success, lines, reply)
    }
}

/// Why a command couldn't do its work at all.
#[derive(Default)]
pub struct Unusable {
    message: Option<String>,
    diagnostics: Vec<Diagnostic>,
}

pub type Outcome = Result<Report, Unusable>;

#[derive(Serialize)]
struct ErrorReply {
    error: String,
    diagnostics: Value,
}

impl Unusable {
    /// For `map_err`.
    pub fn because(cause: impl Display) -> Unusable {
        cause.to_string().into()
    }

    pub fn print(&self) {
        self.diagnostics.iter().for_each(|fault| note(diagnostic_text(fault)));
        self.message.iter().for_each(|message| note(format!("{}: {message}", paint(BAD, "error"))));
    }

    pub fn text(&self) -> String {
        let messages = self.diagnostics.iter().map(Diagnostic::to_string).chain(self.message.clone());
        messages.collect::<Vec<_>>().join("\n")
    }

    pub fn json(&self) -> Value {
        document(&ErrorReply { error: self.text(), diagnostics: diagnostics_json(&self.diagnostics) })
    }
}

impl From<String> for Unusable {
    fn from(message: String) -> Unusable {
        Unusable { message: Some(message), ..Unusable::default() }
    }
}

impl From<UnknownName> for Unusable {
    fn from(unknown: UnknownName) -> Unusable {
        unknown.to_string().into()
    }
}

impl From<Vec<Diagnostic>> for Unusable {
    fn from(diagnostics: Vec<Diagnostic>) -> Unusable {
        Unusable { diagnostics, ..Unusable::default() }
    }
}

impl From<Diagnostic> for Unusable {
    fn from(fault: Diagnostic) -> Unusable {
        vec![fault].into()
    }
}

/// A reply that JSON can't hold becomes an error's document.
fn document(reply: &impl Serialize) -> Value {
    serde_json::to_value(reply)
        .unwrap_or_else(|error| Unusable::from(format!("can't write the result as JSON: {error}")).json())
}

pub fn print_json(reply: &impl Serialize) -> bool {
    print_lines(&[document(reply).to_string()])
}

/// Writes to standard output. Returns false if nobody is reading it any more.
pub fn print_lines(lines: &[String]) -> bool {
    let text: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Ok(()) => true,
        Err(error) if error.kind() == ErrorKind::BrokenPipe => false,
        Err(error) => {
            note(format!("{}: can't write the output: {error}", paint(BAD, "error")));
            std::process::exit(Status::Unusable as i32)
        }
    }
}

/// Writes a line to standard error, if that is still there.
pub fn note(text: impl Display) {
    let _ = anstream::stderr().lock().write_all(format!("{text}\n").as_bytes());
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Text from a file, made safe to show on a terminal.
pub fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

pub fn warning(text: &str) -> String {
    format!("{}: {}", paint(DOUBTFUL, "warning"), plain(text))
}

pub fn indented(text: &str) -> String {
    plain(text).lines().map(|line| format!("  {line}")).collect::<Vec<_>>().join("\n")
}

/// `1 card`, `2 cards`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Rows with their columns lined up.
pub fn table<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("{:width$}  ", plain(cell)));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

pub fn diagnostic_text(fault: &Diagnostic) -> String {
    let style = match fault.severity {
        Severity::Error => BAD,
        Severity::Warning => DOUBTFUL,
        Severity::Note => STRONG,
    };
    let severity = fault.severity;
    plain(&fault.to_string()).replacen(
        &format!(": {severity}: "),
        &format!(": {}: ", paint(style, severity)),
        1,
    )
}

pub fn diagnostics_json(faults: &[Diagnostic]) -> Value {
    document(&faults)
}
