//! Splitting the file into records.

use super::record::{HEADER_LINES, Line, MAX_RECORD_LINES, Record};
use super::{compile, notation, suggestions};
use hotcast_model::syntax::KeywordSource;
use hotcast_model::{Card, Types};
use hotcast_script::{CompiledCard, limits, type_named};
use hotcast_text::{Diagnostic, MAX_NAME_CHARS, Severity};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct ClassicFile {
    path: PathBuf,
    records: Vec<Record>,
    diagnostics: Vec<Diagnostic>,
}

impl ClassicFile {
    pub fn read(path: &Path) -> Result<ClassicFile, Diagnostic> {
        hotcast_text::read_file(path).map(|text| ClassicFile::split(path, text))
    }

    /// Indexes text that [`hotcast_text::decode`] has produced.
    pub fn split(path: impl Into<PathBuf>, text: impl AsRef<str>) -> ClassicFile {
        let mut file = ClassicFile { path: path.into(), records: Vec::new(), diagnostics: Vec::new() };
        if let Some(message) = limits::too_many_lines(text.as_ref()) {
            return file.refused(message);
        }
        let lines: Vec<Line> = lines(text.as_ref()).collect();
        let mut start = 0;
        for end in 1..=lines.len() {
            if end == lines.len() || starts_record(&lines[end..], &lines[start..end]) {
                file.push(&lines[start..end]);
                start = end;
            }
            if file.records.len() > limits::MAX_CARDS {
                return file.refused(limits::too_many_cards());
            }
        }
        if lines.is_empty() {
            file.diagnostics.push(Diagnostic::new(
                Severity::Warning,
                &file.path,
                0,
                "the file has no records",
            ));
        }
        file
    }

    fn refused(self, message: String) -> ClassicFile {
        let diagnostics = vec![Diagnostic::error(&self.path, 0, message)];
        ClassicFile { path: self.path, records: Vec::new(), diagnostics }
    }

    fn report(&mut self, line: &Line, message: impl Into<String>) {
        if self.diagnostics.len() < limits::MAX_FILE_FAULTS {
            self.diagnostics.push(line.diagnostic(Severity::Error, &self.path, message));
        }
    }

    fn push(&mut self, lines: &[Line]) {
        let first = &lines[0];
        if first.text.chars().count() > MAX_NAME_CHARS {
            let message = format!("a name has at most {MAX_NAME_CHARS} characters");
            self.report(first, message);
        } else if lines.len() == 1 {
            let message = "this line is in no record; a record has a name, a cost, types and a text line";
            self.report(first, message);
        } else {
            self.records.push(Record { name: first.text.clone(), line: first.number, lines: lines.to_vec() });
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Faults that lie outside every record.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Compiles a record of this file into the card to use for its name.
    ///
    /// `bundled` is the card that the name would otherwise have. It stands in for an unedited record
    /// of Forge's, and supplies what an edited one left to Java. A record with faults comes back
    /// too, unplayable.
    pub fn compile(
        &self,
        record: &Record,
        keywords: &dyn KeywordSource,
        bundled: Option<&Card>,
    ) -> CompiledCard {
        compile::with_bundled(&self.path, record, keywords, bundled)
    }

    /// Compiles only what the record itself says, even if Forge left part of the card to Java.
    pub fn compile_alone(&self, record: &Record, keywords: &dyn KeywordSource) -> CompiledCard {
        compile::alone(&self.path, record, keywords)
    }
}

/// The lines that say something. `End` only parts records, so one added after it isn't lost.
fn lines(text: &str) -> impl Iterator<Item = Line> {
    let mut after_blank = true;
    (1..).zip(text.lines().map(str::trim)).filter_map(move |(number, line)| {
        if line.is_empty() || line.eq_ignore_ascii_case("end") {
            after_blank = true;
            return None;
        }
        let is_comment = line.starts_with('#') || line.starts_with("//");
        (!is_comment).then(|| Line {
            number,
            text: hotcast_text::single_spaced(line).replace('’', "'").replace(['“', '”'], "\""),
            after_blank: std::mem::take(&mut after_blank),
        })
    })
}

/// Whether the second line is a cost, and whether the third is a type line.
fn header_signs(lines: &[Line]) -> (bool, bool) {
    let is_type_line = |line: &Line| {
        let mut types = line.text.split(' ').map_while(type_named);
        let is_sentence = line.text.contains(['.', ':']);
        !is_sentence && types.any(|types| !Types::SUPERTYPES.contains(types))
    };
    (
        lines.get(1).is_some_and(|line| notation::card_cost(&line.text).is_ok()),
        lines.get(2).is_some_and(is_type_line),
    )
}

/// A blank line parts records, but a missing one mustn't join two, nor a stray one cut a card short.
fn starts_record(ahead: &[Line], current: &[Line]) -> bool {
    let first = &ahead[0];
    match header_signs(ahead) {
        (true, true) => true,
        _ if !first.after_blank => false,
        (true, _) | (_, true) => true,
        _ => {
            let continues =
                notation::size(&first.text).is_some() || suggestions::resembles_keyword(&first.text);
            let stands_alone = ahead.get(1).is_none_or(|next| next.after_blank);
            current.len() >= HEADER_LINES && !continues && !stands_alone && ahead.len() >= HEADER_LINES
        }
    }
}

/// Whether the text begins like a classic card file.
pub(crate) fn has_record(text: &str) -> bool {
    let lines: Vec<Line> = lines(text).take(MAX_RECORD_LINES).collect();
    lines.windows(3).any(|lines| header_signs(lines) == (true, true))
}

/// A spoiler may be laid out just like a record, but never says `no text`, and has braces in its
/// costs or dashes in its type lines.
pub(crate) fn is_unmistakable(text: &str) -> bool {
    let is_as_printed = || text.contains(['{', '—', '–']) || text.contains("Creature -");
    text.lines().any(|line| line.trim().eq_ignore_ascii_case("no text"))
        || (has_record(text) && !is_as_printed())
}
