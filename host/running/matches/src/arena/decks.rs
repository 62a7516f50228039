//! Decks from files, folders and names.

use hotcast_decks::Deck;
use hotcast_loader::{SourceFile, files_under, is_card_file, is_deck_file};
use hotcast_registry::{DeckFile, Registry};
use hotcast_text::{Diagnostic, Severity};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Gathered {
    pub decks: Vec<Deck>,
    /// A warning for each deck of a folder or the bundle that can't be played.
    pub left_out: Vec<Diagnostic>,
}

/// The playable decks in these files, folders and bundled names, or with none the bundled decks. A
/// deck that is named outright must be playable, and a folder must have one that is.
pub fn gather_decks(names: &[PathBuf], registry: &Registry) -> Result<Gathered, Vec<Diagnostic>> {
    let (mut gathered, mut faults) = (Gathered::default(), Vec::new());
    if names.is_empty() {
        registry.decks().for_each(|(_, file)| gathered.offer(Ok(file.clone()), registry));
    }
    for name in names {
        if name.is_dir() {
            faults.extend(gathered.add_folder(name, registry).err());
            continue;
        }
        let file = DeckFile::open(name, registry).map_err(|fault| vec![fault]);
        match file.and_then(|file| file.playable(registry)) {
            Ok(deck) => gathered.decks.push(deck),
            Err(more) => faults.extend(more),
        }
    }
    if faults.is_empty() { Ok(gathered) } else { Err([gathered.left_out, faults].concat()) }
}

impl Gathered {
    fn add_folder(&mut self, folder: &Path, registry: &Registry) -> Result<(), Diagnostic> {
        let before = self.decks.len();
        for found in files_under(folder) {
            if found.as_ref().map_or(true, |path| is_deck_file(path) && !is_card_file(path)) {
                self.offer(found.and_then(|path| SourceFile::read(&path)), registry);
            }
        }
        match self.decks.len() > before {
            true => Ok(()),
            false => Err(Diagnostic::error(folder, 0, "the folder has no deck that can be played")),
        }
    }

    fn offer(&mut self, file: Result<SourceFile, Diagnostic>, registry: &Registry) {
        let file = file.and_then(|file| DeckFile::of(&file)).map_err(|fault| vec![fault]);
        match file.and_then(|file| file.playable(registry)) {
            Ok(deck) => self.decks.push(deck),
            Err(faults) => self.left_out.extend(faults.first().map(|fault| {
                let message = format!("the deck is left out: {}", fault.message);
                Diagnostic::new(Severity::Warning, &fault.path, fault.line, message)
            })),
        }
    }
}
