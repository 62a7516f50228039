//! Decks from files, folders and names.

use hotcast_decks::Deck;
use hotcast_loader::{SourceFile, files_under, is_card_file, is_deck_file};
use hotcast_registry::{DeckFile, Registry};
use hotcast_text::{Diagnostic, Severity};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Gathered {
    pub decks: Vec<Deck>,
    /// For each deck, what `sim` takes for it: its file, or its name if it is bundled.
    pub sources: Vec<PathBuf>,
    pub left_out: Vec<LeftOutDeck>,
}

/// A deck of a folder or the bundle that can't be played, or a gauntlet deck's mirror.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOutDeck {
    pub name: String,
    pub path: String,
    /// 0 if no one line is the cause.
    pub line: u32,
    pub reason: String,
}

impl LeftOutDeck {
    fn new(path: &Path, line: u32, reason: &str) -> LeftOutDeck {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        LeftOutDeck { name, path: path.to_string_lossy().into_owned(), line, reason: reason.to_owned() }
    }

    pub fn warning(&self) -> Diagnostic {
        let message = format!("the deck is left out: {}", self.reason);
        Diagnostic::new(Severity::Warning, Path::new(&self.path), self.line, message)
    }
}

/// The playable decks in these files, folders and bundled names, or with none the bundled decks. A
/// deck that is named outright must be playable, and a folder must have one that is.
pub fn gather_decks(names: &[PathBuf], registry: &Registry) -> Result<Gathered, Vec<Diagnostic>> {
    Gatherer { registry, tried: None, gathered: Gathered::default() }.gather(names)
}

/// The opponents of `deck` in a gauntlet. Its mirror is left out, unless that is the one opponent named.
pub fn gather_field(
    deck: &Deck,
    names: &[PathBuf],
    registry: &Registry,
) -> Result<Gathered, Vec<Diagnostic>> {
    let is_duel = matches!(names, [only] if !only.is_dir());
    let tried = (!is_duel).then(|| main_deck(deck));
    Gatherer { registry, tried, gathered: Gathered::default() }.gather(names)
}

/// What makes two lists the same deck in a match.
pub(super) fn main_deck(deck: &Deck) -> BTreeSet<String> {
    deck.main.iter().map(|card| format!("{} {}", card.count, card.name)).collect()
}

struct Gatherer<'a> {
    registry: &'a Registry,
    /// The main deck that the others are to play against.
    tried: Option<BTreeSet<String>>,
    gathered: Gathered,
}

impl Gatherer<'_> {
    fn gather(mut self, names: &[PathBuf]) -> Result<Gathered, Vec<Diagnostic>> {
        let mut faults = Vec::new();
        if names.is_empty() {
            self.registry.decks().for_each(|(_, file)| _ = self.offer(Ok(file.clone())));
        }
        for name in names {
            if name.is_dir() {
                faults.extend(self.add_folder(name).err());
            } else {
                faults.extend(self.add(DeckFile::open(name, self.registry)).err().into_iter().flatten());
            }
        }
        match faults.is_empty() {
            true => Ok(self.gathered),
            false => Err(self.gathered.left_out.iter().map(LeftOutDeck::warning).chain(faults).collect()),
        }
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        let mut has_playable = false;
        for found in files_under(folder) {
            if found.as_ref().map_or(true, |path| is_deck_file(path) && !is_card_file(path)) {
                has_playable |= self.offer(found.and_then(|path| SourceFile::read(&path)));
            }
        }
        match has_playable {
            true => Ok(()),
            false => Err(Diagnostic::error(folder, 0, "the folder has no deck that can be played")),
        }
    }

    /// Returns whether the deck is playable.
    fn offer(&mut self, file: Result<SourceFile, Diagnostic>) -> bool {
        let Err(faults) = self.add(file.and_then(|file| DeckFile::of(&file))) else { return true };
        let left_out = faults.first().map(|fault| LeftOutDeck::new(&fault.path, fault.line, &fault.message));
        self.gathered.left_out.extend(left_out);
        false
    }

    fn add(&mut self, file: Result<DeckFile, Diagnostic>) -> Result<(), Vec<Diagnostic>> {
        let file = file.map_err(|fault| vec![fault])?;
        let deck = file.playable(self.registry)?;
        if self.tried.as_ref().is_some_and(|tried| *tried == main_deck(&deck)) {
            self.gathered.left_out.push(LeftOutDeck::new(&file.path, 0, "it is the tried deck's mirror"));
        } else {
            self.gathered.decks.push(deck);
            let name = file.path.file_stem().filter(|_| !file.path.is_file());
            self.gathered.sources.push(name.map_or_else(|| file.path.clone(), PathBuf::from));
        }
        Ok(())
    }
}
