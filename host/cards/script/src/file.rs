//! Splitting a file into named blocks, which is all that indexing it needs.

use super::{CompiledCard, compile, definitions};
use crate::limits;
use hotcast_model::closest;
use hotcast_model::syntax::{DefinitionKind, KeywordDefinition, KeywordSource};
use hotcast_text::{Diagnostic, MAX_NAME_CHARS, Severity};
use std::borrow::Cow;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// The version of the script language that this program reads and writes.
pub const VERSION: u32 = 1;
/// The extension of script files.
pub const EXTENSION: &str = "cards";
/// The most text in one card or keyword.
pub const MAX_BLOCK_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockKind {
    Card,
    Definition(DefinitionKind),
}

/// One card or definition of a file, not yet compiled.
#[derive(Clone, Debug)]
pub struct Block {
    pub kind: BlockKind,
    pub name: String,
    /// The line of its heading.
    pub line: u32,
    bytes: Range<usize>,
}

/// A script file and its index.
#[derive(Clone, Debug)]
pub struct ScriptFile {
    path: PathBuf,
    text: Cow<'static, str>,
    blocks: Vec<Block>,
    diagnostics: Vec<Diagnostic>,
}

impl ScriptFile {
    pub fn read(path: &Path) -> Result<ScriptFile, Diagnostic> {
        hotcast_text::read_file(path).map(|text| ScriptFile::split(path, text))
    }

    /// Indexes text that [`hotcast_text::decode`] has produced.
    pub fn split(path: impl Into<PathBuf>, text: impl Into<Cow<'static, str>>) -> ScriptFile {
        let (path, text) = (path.into(), text.into());
        let (blocks, diagnostics) = split(&path, &text);
        ScriptFile { path, text, blocks, diagnostics }
    }

    /// One card's block, which starts at this line of its file.
    pub fn excerpt(path: impl Into<PathBuf>, block: &'static str, line: u32) -> ScriptFile {
        let mut file = ScriptFile::split(path, block);
        file.blocks.iter_mut().for_each(|block| block.line += line - 1);
        file
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    pub fn cards(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().filter(|block| block.kind == BlockKind::Card)
    }

    /// Faults that lie outside every block.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// A block of this file as it was written.
    pub fn source(&self, block: &Block) -> &str {
        &self.text[block.bytes.clone()]
    }

    /// Compiles a card of this file. One with faults comes back too, unplayable.
    pub fn compile_card(&self, block: &Block, keywords: &dyn KeywordSource) -> CompiledCard {
        compile::card(self, block, keywords)
    }

    /// Parses every definition of this file, whose words are checked where it is used. A stub, which
    /// has a `todo` in place of its meaning, defines nothing yet.
    pub fn definitions(&self) -> impl Iterator<Item = (&Block, Result<KeywordDefinition, Diagnostic>)> {
        self.blocks.iter().filter_map(|block| match block.kind {
            BlockKind::Card => None,
            BlockKind::Definition(kind) => {
                Some((block, definitions::definition(self, block, kind).transpose()?))
            }
        })
    }

    /// The same, without their blocks.
    pub fn keywords(&self) -> impl Iterator<Item = Result<KeywordDefinition, Diagnostic>> {
        self.definitions().map(|(_, definition)| definition)
    }

    /// A diagnostic about a line of `block`, quoting it.
    pub fn diagnostic(
        &self,
        block: &Block,
        severity: Severity,
        (line, column): (u32, u32),
        message: impl Into<String>,
    ) -> Diagnostic {
        let line = line.max(block.line);
        let source = self.source(block).lines().nth((line - block.line) as usize).unwrap_or("");
        Diagnostic::new(severity, &self.path, line, message).quoting(source, column)
    }
}

/// The first word of a line and what follows it.
pub(super) fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The text before a comment, which on a line of free text is a `#` at the start of a word.
pub(super) fn without_comment(text: &str) -> &str {
    let starts_word = |index: &usize| text[..*index].chars().next_back().is_none_or(char::is_whitespace);
    text[..text.match_indices('#').map(|(index, _)| index).find(starts_word).unwrap_or(text.len())].trim()
}

fn split(path: &Path, text: &str) -> (Vec<Block>, Vec<Diagnostic>) {
    let refusal = |message| (Vec::new(), vec![Diagnostic::error(path, 0, message)]);
    if let Some(message) = limits::too_many_lines(text) {
        return refusal(message);
    }
    let (mut blocks, mut diagnostics) = (Vec::<Block>::new(), Vec::new());
    // How far the last heading was indented, and whether it opened a block.
    let (mut margin, mut in_block) = (None, false);
    let mut end = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let start = end;
        end += line.len();
        let content = line.trim_start();
        if content.is_empty() || content.starts_with('#') {
            continue;
        }
        let indent = line.len() - content.len();
        let is_inside = margin.is_some_and(|margin| indent > margin) && !is_indented_card(content);
        let heading = if is_inside { Heading::None } else { heading(content) };
        let mut report = |message| {
            if diagnostics.len() < limits::MAX_FILE_FAULTS {
                diagnostics.push(Diagnostic::error(path, number, message).quoting(line, indent as u32 + 1));
            }
        };
        match heading {
            Heading::None if margin.is_some() => {
                if let Some(block) = blocks.last_mut().filter(|_| in_block) {
                    block.bytes.end = end;
                }
                continue;
            }
            Heading::Block(..) if blocks.len() == limits::MAX_CARDS => {
                return refusal(limits::too_many_cards());
            }
            Heading::Block(kind, name) => {
                blocks.push(Block { kind, name, line: number, bytes: start..end });
                (margin, in_block) = (Some(indent), true);
                continue;
            }
            Heading::Version(Some(1..=VERSION)) => continue,
            Heading::Version(version) => {
                report(match version {
                    Some(later @ 1..) => format!(
                        "this file is in version {later} of the script language; this program reads up to {VERSION}"
                    ),
                    _ => format!("expected a version number, as in `version {VERSION}`"),
                });
                return (Vec::new(), diagnostics);
            }
            Heading::Faulty(message) => report(message),
            Heading::None => report("expected `card Name` or `keyword name`".to_owned()),
        }
        (margin, in_block) = (Some(indent), false);
    }
    (blocks, diagnostics)
}

/// `card` is also a filter, so an indented one is a heading only before a capital and no brackets.
fn is_indented_card(content: &str) -> bool {
    let name = content.strip_prefix("card ");
    name.is_some_and(|name| name.starts_with(char::is_uppercase) && !name.contains(['(', ')']))
}

enum Heading {
    None,
    Block(BlockKind, String),
    Version(Option<u32>),
    Faulty(String),
}

fn heading(content: &str) -> Heading {
    let (word, rest) = first_word(content);
    let rest = without_comment(rest);
    let defined = DefinitionKind::ALL.into_iter().find(|kind| word.eq_ignore_ascii_case(kind.word()));
    let (kind, name) = match word.to_ascii_lowercase().as_str() {
        "card" => (BlockKind::Card, hotcast_text::single_spaced(rest).replace("\\#", "#")),
        _ if let Some(kind) = defined => {
            (BlockKind::Definition(kind), rest.split('(').next().unwrap_or(rest).trim().to_owned())
        }
        "version" => return Heading::Version(rest.parse().ok()),
        // Any other line stays in its block, where a lost indent can't drop an ability silently.
        _ => {
            let meant = closest(word, ["card", "keyword", "version"]);
            return meant.map_or(Heading::None, |meant| {
                Heading::Faulty(format!("unknown word `{word}`; did you mean `{meant}`?"))
            });
        }
    };
    match name.chars().count() {
        0 => Heading::Faulty(format!("`{word}` needs a name")),
        1..=MAX_NAME_CHARS => Heading::Block(kind, name),
        _ => Heading::Faulty(format!("a name has at most {MAX_NAME_CHARS} characters")),
    }
}
