//! Finding the faults of card files and deck lists.

use hotcast_decks::{Deck, MAX_JSON_DECK_BYTES};
use hotcast_import::{FileKind, unpack};
use hotcast_loader::{SourceFile, files_under, is_card_file, is_deck_file};
use hotcast_registry::{CardEntry, DeckFile, Registry};
use hotcast_text::Diagnostic;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// What is in some files, and what is wrong with it.
#[derive(Default)]
pub struct Checked<'r> {
    pub cards: Vec<&'r CardEntry>,
    pub decks: Vec<CheckedDeck>,
    /// Those of the registry too, such as a plugin that didn't load.
    pub diagnostics: Vec<Diagnostic>,
    /// Why a file that was named outright couldn't be read at all.
    pub unreadable: Option<Diagnostic>,
}

pub struct CheckedDeck {
    pub path: PathBuf,
    pub deck: Deck,
    /// The cards that are unknown or not playable.
    pub missing: Vec<String>,
}

/// Whether the registry that [`check`] is given must have this path among its sources of cards.
pub fn holds_cards(path: &Path) -> bool {
    let is_no_deck =
        || hotcast_text::read_file(path).is_ok_and(|text| FileKind::of(path, &text) != FileKind::Deck);
    match FileKind::of(path, "") {
        _ if path.is_dir() || is_card_file(path) => true,
        // A pipe can be read only once.
        FileKind::Deck => path.is_file() && is_no_deck(),
        FileKind::CardData => !is_json_deck(path),
        _ => true,
    }
}

/// MTGJSON's deck files are named like its card data.
fn is_json_deck(path: &Path) -> bool {
    let is_small = |file: std::fs::Metadata| file.is_file() && file.len() <= MAX_JSON_DECK_BYTES as u64;
    path.metadata().is_ok_and(is_small)
        && unpack::read_text(path).is_ok_and(|text| hotcast_decks::is_json_deck(&text))
}

/// Checks files, folders, bundled decks by name, and for `-` a deck on standard input.
pub fn check<'r>(registry: &'r Registry, paths: &[PathBuf]) -> Checked<'r> {
    let mut checked = Checked { diagnostics: registry.diagnostics().to_vec(), ..Checked::default() };
    for path in paths {
        if !registry.sources().cards.contains(path) {
            let deck = match path.extension().is_some_and(|extension| extension == "toml") {
                true => Err(Diagnostic::error(
                    path,
                    0,
                    "`check` reads cards and decks; `hotcast test` runs cases",
                )),
                false => DeckFile::open(path, registry),
            };
            checked.unreadable = checked.unreadable.or(deck.as_ref().err().cloned());
            checked.add_deck(deck, registry);
            continue;
        }
        let known = checked.cards.len();
        checked.cards.extend(registry.cards_in(path));
        if checked.cards.len() == known && FileKind::of(path, "") == FileKind::CardData {
            let refusal = registry.diagnostics().iter().find(|fault| fault.path == *path && fault.is_error());
            checked.unreadable = checked.unreadable.or(refusal.cloned());
        }
        if path.is_dir() {
            let decks = files_under(path)
                .into_iter()
                .flatten()
                .filter(|file| is_deck_file(file) && !is_card_file(file));
            decks.for_each(|file| {
                checked.add_deck(SourceFile::read(&file).and_then(|file| DeckFile::of(&file)), registry)
            });
        }
    }
    checked.tidy();
    checked
}

impl<'r> Checked<'r> {
    pub fn has_faults(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error) || self.cards.iter().any(|card| !card.is_playable())
    }

    fn add_deck(&mut self, file: Result<DeckFile, Diagnostic>, registry: &Registry) {
        let file = match file {
            Ok(file) => file,
            Err(fault) => return self.diagnostics.push(fault),
        };
        let deck = file.read(registry);
        let entries = [&deck.main[..], &deck.sideboard].concat();
        self.diagnostics.extend(deck.diagnostics.iter().cloned().chain(file.unplayable(&entries, registry)));
        let mut missing: Vec<String> = deck.missing().into_iter().map(str::to_owned).collect();
        for entry in entries.into_iter().filter(|entry| entry.known) {
            if registry.find_card(&entry.name).is_some_and(|card| !registry.admits(card))
                && !missing.contains(&entry.name)
            {
                missing.push(entry.name);
            }
        }
        self.decks.push(CheckedDeck { path: file.path, deck, missing });
    }

    /// Adds the cards' own faults. Paths may overlap, so each card and fault is then kept once.
    fn tidy(&mut self) {
        let mut seen = HashSet::new();
        self.cards.retain(|card| seen.insert((&card.source().path, card.source().line, card.name())));
        self.diagnostics.extend(self.cards.iter().flat_map(|card| card.diagnostics().to_vec()));
        let mut seen = HashSet::new();
        self.diagnostics.retain(|fault| seen.insert(fault.to_string()));
        self.diagnostics.sort_by(|a, b| (&a.path, a.line).cmp(&(&b.path, b.line)));
    }
}
