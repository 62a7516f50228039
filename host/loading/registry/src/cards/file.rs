//! Card files of every kind, indexed but not compiled.

use hotcast_import::FileKind;
use hotcast_import::card_data::{CardData, PrintedCard};
use hotcast_import::classic::ClassicFile;
use hotcast_import::other_names::OtherNames;
use hotcast_index::Index;
use hotcast_loader::SourceFile;
use hotcast_loader::files::{Contents, Role, Stamp, files_under, is_card_file};
use hotcast_model::Card;
use hotcast_model::syntax::{KeywordDefinition, KeywordSource};
use hotcast_script::{BlockKind, CompiledCard, ScriptFile};
use hotcast_text::Diagnostic;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Whose definition of a name is used: the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Rules text, which fills gaps, and takes the place of a generated script that it outdates.
    Imported,
    Bundled,
    Plugin,
    /// Given with `--cards`.
    User,
}

/// Where a card or keyword is defined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardSource {
    pub rank: Rank,
    pub plugin: Option<String>,
    pub path: PathBuf,
    pub line: u32,
}

impl fmt::Display for CardSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.path.display(), self.line)?;
        self.plugin.iter().try_for_each(|plugin| write!(f, " (plugin `{plugin}`)"))
    }
}

enum Reader {
    Script(ScriptFile),
    Classic(ClassicFile),
    /// Rules text. A file that may be too large to keep is known by its stamp, not by its bytes.
    Data(CardData, Option<Stamp>),
    /// Each other name, and the card that it means.
    OtherNames(Vec<(String, String)>),
    /// The bundle's index, whose cards are found by name and never listed.
    Indexed(Index),
    Unreadable,
}

pub(crate) struct CardFile {
    file: SourceFile,
    rank: Rank,
    plugin: Option<String>,
    reader: Reader,
    /// Each definition with its line.
    pub keywords: Vec<(Arc<KeywordDefinition>, u32)>,
    /// Its faults, other than those inside cards.
    pub diagnostics: Vec<Diagnostic>,
}

impl CardFile {
    fn new(file: SourceFile, rank: Rank, plugin: Option<&str>) -> CardFile {
        let text = match file.text() {
            Ok(text) => text,
            Err(fault) => return CardFile::unreadable(fault, rank),
        };
        let (mut keywords, mut diagnostics) = (Vec::new(), Vec::new());
        let kind = FileKind::of(&file.path, &text);
        let reader = if kind == FileKind::CardData {
            match CardData::from_reader(&file.path, &*file.bytes) {
                Ok(mut data) => {
                    diagnostics.append(&mut data.diagnostics);
                    Reader::Data(data, None)
                }
                Err(fault) => return CardFile::unreadable(fault, rank),
            }
        } else if kind == FileKind::OtherNames {
            let mut names = OtherNames::read(&file.path, &text);
            diagnostics.append(&mut names.diagnostics);
            Reader::OtherNames(names.pairs)
        } else if kind == FileKind::Classic {
            let classic = ClassicFile::split(&file.path, text);
            diagnostics.extend_from_slice(classic.diagnostics());
            Reader::Classic(classic)
        } else {
            let script = ScriptFile::split(&file.path, text.into_owned());
            diagnostics.extend_from_slice(script.diagnostics());
            for (block, definition) in script.definitions() {
                match definition {
                    Ok(keyword) => keywords.push((Arc::new(keyword), block.line)),
                    Err(fault) => diagnostics.push(fault),
                }
            }
            Reader::Script(script)
        };
        CardFile { file, rank, plugin: plugin.map(str::to_owned), reader, keywords, diagnostics }
    }

    fn streamed(path: &Path, stamp: Option<Stamp>) -> CardFile {
        let rank = Rank::Imported;
        let mut data = match CardData::read(path) {
            Ok(data) => data,
            Err(fault) => return CardFile::unreadable(fault, rank),
        };
        let file = SourceFile { path: path.to_owned(), bytes: Default::default() };
        let diagnostics = std::mem::take(&mut data.diagnostics);
        CardFile {
            file,
            rank,
            plugin: None,
            reader: Reader::Data(data, stamp),
            keywords: Vec::new(),
            diagnostics,
        }
    }

    pub(super) fn indexed(index: Index) -> CardFile {
        CardFile {
            file: SourceFile { path: PathBuf::new(), bytes: Default::default() },
            rank: Rank::Bundled,
            plugin: None,
            reader: Reader::Indexed(index),
            keywords: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    fn unreadable(fault: Diagnostic, rank: Rank) -> CardFile {
        let file = SourceFile { path: fault.path.clone(), bytes: Default::default() };
        CardFile {
            file,
            rank,
            plugin: None,
            reader: Reader::Unreadable,
            keywords: Vec::new(),
            diagnostics: vec![fault],
        }
    }

    pub fn path(&self) -> &Path {
        &self.file.path
    }

    /// Empty for a file that is streamed or unreadable.
    pub fn bytes(&self) -> &[u8] {
        &self.file.bytes
    }

    pub fn source(&self, line: u32) -> CardSource {
        CardSource { rank: self.rank, plugin: self.plugin.clone(), path: self.file.path.clone(), line }
    }

    /// Whether it may have been caught half written, so that what it lacks isn't meant to be gone.
    pub fn looks_unfinished(&self) -> bool {
        let is_empty = self.file.bytes.is_empty() && !matches!(self.reader, Reader::Data(..));
        is_empty || self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Each card's place in the file, name and line.
    pub fn cards(&self) -> Vec<(usize, &str, u32)> {
        match &self.reader {
            Reader::Script(script) => {
                let cards =
                    script.blocks().iter().enumerate().filter(|(_, block)| block.kind == BlockKind::Card);
                cards.map(|(place, block)| (place, block.name.as_str(), block.line)).collect()
            }
            Reader::Classic(classic) => classic
                .records()
                .iter()
                .enumerate()
                .map(|(place, record)| (place, record.name.as_str(), record.line))
                .collect(),
            Reader::Data(data, _) => data
                .cards
                .iter()
                .enumerate()
                .map(|(place, card)| (place, card.name.as_str(), card.line))
                .collect(),
            Reader::OtherNames(_) | Reader::Indexed(_) | Reader::Unreadable => Vec::new(),
        }
    }

    /// Each other name that it gives, and the card that this means.
    pub fn other_names(&self) -> Vec<(&str, &str)> {
        match &self.reader {
            Reader::OtherNames(pairs) => pairs.iter().map(|(other, card)| (&**other, &**card)).collect(),
            Reader::Data(data, _) => data
                .cards
                .iter()
                .flat_map(|card| card.other_names.iter().map(|other| (&**other, &*card.name)))
                .collect(),
            Reader::Script(_) | Reader::Classic(_) | Reader::Indexed(_) | Reader::Unreadable => Vec::new(),
        }
    }

    /// Whether a card is one that gives way to any other of its name, as a playtest card does.
    pub fn is_novelty(&self, place: usize) -> bool {
        matches!(&self.reader, Reader::Data(data, _) if data.cards[place].is_novelty)
    }

    /// The script of a card as it was written, if it was written as one.
    pub fn script(&self, place: usize) -> Option<&str> {
        match &self.reader {
            Reader::Script(script) => Some(script.source(&script.blocks()[place])),
            Reader::Indexed(index) => Some(index.card(place).script),
            _ => None,
        }
    }

    /// A card as printed, if it was imported as that.
    pub fn printed(&self, place: usize) -> Option<&PrintedCard> {
        if let Reader::Data(data, _) = &self.reader { Some(&data.cards[place]) } else { None }
    }

    /// `beneath` gives the card that the name would mean without this file.
    pub fn compile<'a>(
        &self,
        place: usize,
        keywords: &dyn KeywordSource,
        beneath: impl FnOnce() -> Option<&'a Card>,
    ) -> CompiledCard {
        match &self.reader {
            Reader::Script(script) => script.compile_card(&script.blocks()[place], keywords),
            Reader::Classic(classic) => classic.compile(&classic.records()[place], keywords, beneath()),
            Reader::Data(data, _) => data.compile(place, keywords),
            Reader::Indexed(index) => {
                let card = index.card(place);
                let file = ScriptFile::excerpt(format!("<bundled>/{}", card.path), card.script, card.line);
                file.compile_card(&file.blocks()[0], keywords)
            }
            Reader::OtherNames(_) | Reader::Unreadable => unreachable!("such a file lists no cards"),
        }
    }
}

/// Gathers card files, keeping the index of each that hasn't changed.
pub(crate) struct Shelf<'a> {
    previous: &'a [Arc<CardFile>],
    files: Vec<Arc<CardFile>>,
}

impl<'a> Shelf<'a> {
    pub fn new(previous: &'a [Arc<CardFile>]) -> Shelf<'a> {
        Shelf { previous, files: Vec::new() }
    }

    pub fn add_contents(&mut self, contents: &Contents, plugin: Option<&str>) {
        let rank = if plugin.is_some() { Rank::Plugin } else { Rank::Bundled };
        contents.with_role(Role::Cards).for_each(|file| self.add(Ok(file.clone()), rank, plugin));
        contents.unreadable.iter().for_each(|fault| self.add(Err(fault.clone()), rank, plugin));
    }

    /// A file or folder given with `--cards`.
    pub fn add_path(&mut self, path: &Path) {
        let mut found = if path.is_dir() { files_under(path) } else { vec![Ok(path.to_owned())] };
        found.retain(|found| found.as_ref().map_or(true, |file| file == path || is_card_file(file)));
        for file in found {
            match file {
                Ok(file) if FileKind::of(&file, "") == FileKind::CardData => self.add_data(&file),
                _ => {
                    let file = file.and_then(|file| SourceFile::read(&file));
                    let kind = |file: &SourceFile| Some(FileKind::of(&file.path, &file.text().ok()?));
                    let is_data = file.as_ref().ok().and_then(kind) == Some(FileKind::CardData);
                    self.add(file, if is_data { Rank::Imported } else { Rank::User }, None);
                }
            }
        }
    }

    /// A file of rules text, which is streamed.
    pub fn add_data(&mut self, path: &Path) {
        if self.files.iter().any(|known| known.path() == path) {
            return;
        }
        let stamp = Stamp::of(path);
        let is_same = |old: &&Arc<CardFile>| {
            old.path() == path && matches!(old.reader, Reader::Data(_, Some(old)) if Some(old) == stamp)
        };
        let unchanged = self.previous.iter().find(is_same).cloned();
        self.files.push(unchanged.unwrap_or_else(|| Arc::new(CardFile::streamed(path, stamp))));
    }

    fn add(&mut self, file: Result<SourceFile, Diagnostic>, rank: Rank, plugin: Option<&str>) {
        let path = file.as_ref().map_or_else(|fault| &fault.path, |file| &file.path);
        if self.files.iter().any(|known| known.path() == path && known.rank == rank) {
            return;
        }
        self.files.push(match file {
            Ok(file) => {
                let is_same = |old: &&Arc<CardFile>| {
                    old.file == file
                        && !file.bytes.is_empty()
                        && (old.rank, old.plugin.as_deref()) == (rank, plugin)
                };
                self.previous
                    .iter()
                    .find(is_same)
                    .cloned()
                    .unwrap_or_else(|| Arc::new(CardFile::new(file, rank, plugin)))
            }
            Err(fault) => Arc::new(CardFile::unreadable(fault, rank)),
        });
    }

    /// The files, the weakest first.
    pub fn finish(mut self) -> Vec<Arc<CardFile>> {
        self.files.sort_by_key(|file| file.rank);
        self.files
    }
}
