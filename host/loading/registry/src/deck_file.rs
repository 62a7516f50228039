//! Deck lists, from a file or by the name of a bundled one.

use crate::Registry;
use hotcast_decks::{CardNames, Deck};
use hotcast_loader::SourceFile;
use hotcast_model::Types;
use hotcast_text::Diagnostic;
use std::path::{Path, PathBuf};

/// The text of a deck list. Which cards it means depends on the registry that reads it.
#[derive(Clone, Debug)]
pub struct DeckFile {
    pub path: PathBuf,
    text: String,
}

impl DeckFile {
    /// Opens a file, standard input for `-`, or else a bundled deck.
    pub fn open(name: &Path, registry: &Registry) -> Result<DeckFile, Diagnostic> {
        if name == Path::new("-") {
            let text = hotcast_text::read(std::io::stdin().lock()).map_err(|error| error.in_file(name))?;
            return Ok(DeckFile { path: name.to_owned(), text });
        }
        if name.exists() && !name.is_dir() {
            return Ok(DeckFile { path: name.to_owned(), text: hotcast_import::unpack::read_text(name)? });
        }
        DeckFile::of(registry.deck(&name.to_string_lossy()).map_err(|unknown| {
            let advice = match unknown.suggestion {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => "`hotcast decks` lists those".to_owned(),
            };
            Diagnostic::error(name, 0, format!("it is neither a file nor a bundled deck; {advice}"))
        })?)
    }

    pub fn of(file: &SourceFile) -> Result<DeckFile, Diagnostic> {
        Ok(DeckFile { path: file.path.clone(), text: file.text()?.into_owned() })
    }

    pub fn read(&self, registry: &Registry) -> Deck {
        hotcast_decks::read(&self.path, &self.text, registry)
    }

    /// An error for each known card among `entries` that can't be played.
    pub fn unplayable(&self, entries: &[hotcast_decks::Entry], registry: &Registry) -> Vec<Diagnostic> {
        let fault = |entry: &hotcast_decks::Entry| {
            let problem = registry.refusal(registry.find_card(&entry.name)?)?;
            let message = format!("`{}` is not playable: {problem}", entry.name);
            let line = entry.line.checked_sub(1).and_then(|index| self.text.lines().nth(index as usize));
            Some(Diagnostic::error(&self.path, entry.line, message).quoting(line.unwrap_or_default(), 0))
        };
        entries.iter().filter(|entry| entry.known).filter_map(fault).collect()
    }

    /// The deck, or every fault that keeps it from being played.
    pub fn playable(&self, registry: &Registry) -> Result<Deck, Vec<Diagnostic>> {
        let deck = self.read(registry);
        let mut faults: Vec<Diagnostic> = deck.faults_for_play().cloned().collect();
        faults.extend(self.unplayable(&deck.main, registry));
        if faults.is_empty() && deck.main.is_empty() {
            faults.push(Diagnostic::error(&self.path, 0, "the main deck has no cards"));
        }
        faults.sort_by_key(|fault| fault.line);
        if faults.is_empty() { Ok(deck) } else { Err(faults) }
    }
}

impl CardNames for Registry {
    fn find(&self, name: &str) -> Option<String> {
        self.find_card(name).map(|entry| entry.name().to_owned())
    }

    fn suggest(&self, name: &str) -> Option<String> {
        self.card(name).err()?.suggestion
    }

    fn is_land(&self, name: &str) -> bool {
        self.find_card(name).is_some_and(|entry| entry.card().front.types.contains(Types::LAND))
    }
}
