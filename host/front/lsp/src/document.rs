//! A script as it is in the editor.

use hotcast_script::{Block, ScriptFile};
use lsp_types::{Position, Range};
use std::path::Path;

pub struct Document {
    pub script: ScriptFile,
    /// With line feeds alone, and a space for a byte-order mark, so that every position is the editor's.
    text: String,
    line_starts: Vec<usize>,
    /// What ends its lines in the editor.
    pub line_end: &'static str,
}

impl Document {
    pub fn new(path: &Path, typed: &str) -> Document {
        let has_returns = typed.contains('\r');
        let mut text =
            if has_returns { typed.replace("\r\n", "\n").replace('\r', "\n") } else { typed.to_owned() };
        if text.starts_with('\u{feff}') {
            text.replace_range(..'\u{feff}'.len_utf8(), " ");
        }
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let line_end = if has_returns && typed.contains("\r\n") { "\r\n" } else { "\n" };
        Document { script: ScriptFile::split(path, text.clone()), text, line_starts, line_end }
    }

    /// The same with `text` in place of a range, or with none of everything.
    pub fn edited(&self, range: Option<Range>, text: &str) -> Document {
        let Some(Range { start, end }) = range else { return Document::new(self.script.path(), text) };
        let byte = |position: Position| match self.line_starts.get(position.line as usize) {
            Some(line) => line + self.byte_in_line(position),
            None => self.text.len(),
        };
        let (start, end) = (byte(start), byte(end));
        let whole = [&self.text[..start], text, &self.text[end.max(start)..]].concat();
        let edited = Document::new(self.script.path(), &whole);
        if text.contains('\n') { edited } else { Document { line_end: self.line_end, ..edited } }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// From 0. Past the end it is empty.
    pub fn line(&self, number: u32) -> &str {
        let start = self.line_starts.get(number as usize).copied().unwrap_or(self.text.len());
        self.text[start..].lines().next().unwrap_or_default()
    }

    /// The block that a line is in, or that it would continue.
    pub fn block_at(&self, line: u32) -> Option<&Block> {
        let blocks = self.script.blocks();
        blocks[..blocks.partition_point(|block| block.line - 1 <= line)].last()
    }

    /// Some bytes of a line, in the protocol's UTF-16 units.
    pub fn range(&self, line: u32, bytes: std::ops::Range<usize>) -> Range {
        let at = |byte: usize| Position::new(line, self.line(line)[..byte].encode_utf16().count() as u32);
        Range::new(at(bytes.start), at(bytes.end))
    }

    /// The byte of its line that a position is at.
    pub fn byte_in_line(&self, position: Position) -> usize {
        let (line, mut units) = (self.line(position.line), 0);
        let reached = line.char_indices().find(|(_, letter)| {
            units += letter.len_utf16();
            units > position.character as usize
        });
        reached.map_or(line.len(), |(byte, _)| byte)
    }

    pub fn whole(&self) -> Range {
        let last = self.line_starts.len() as u32 - 1;
        Range::new(Position::new(0, 0), self.range(last, 0..self.line(last).len()).end)
    }
}

pub fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

pub fn words_of(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
}

/// The letters of a line of abilities that are outside quotes, up to any comment, and whether the line ends
/// in quotes or a comment.
pub fn code_of(line: &str) -> (Vec<(usize, char)>, bool) {
    let (mut code, mut is_quoted, mut letters) = (Vec::new(), false, line.char_indices());
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            '"' | '“' | '”' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '#' => return (code, true),
            _ => code.push((at, letter)),
        }
    }
    (code, is_quoted)
}
