//! Deck lists, as Forge, Arena, MTGO, Moxfield, Archidekt, Cockatrice, XMage and people write them.
//!
//! ```
//! let known = ["Forest".to_owned(), "Marsh Hawk".to_owned()];
//! let deck = hotcast_decks::read("hawks.txt".as_ref(), "4x marsh hawk (ABC) 12\nSB: 2 Forest", &known.to_vec());
//! assert_eq!((deck.main[0].count, deck.main[0].name.as_str()), (4, "Marsh Hawk"));
//! assert_eq!(deck.sideboard[0].count, 2);
//! ```

mod builder;
mod card_name;
mod lines;
mod table;
mod xml;

use builder::Builder;
use hotcast_text::{Diagnostic, fold_name};
use std::path::Path;

/// The largest deck list.
pub const MAX_DECK_BYTES: usize = 2 << 20;
/// The most cards in a deck, with its sideboard.
pub const MAX_DECK_CARDS: u32 = 10_000;

/// The cards that a deck may name.
pub trait CardNames {
    /// The proper spelling of the card whose [`fold_name`] is that of `name`.
    fn find(&self, name: &str) -> Option<String>;

    /// The card that an unknown name was probably meant to be.
    fn suggest(&self, name: &str) -> Option<String>;
}

impl CardNames for Vec<String> {
    fn find(&self, name: &str) -> Option<String> {
        let folded = fold_name(name);
        self.iter().find(|known| fold_name(known) == folded).cloned()
    }

    fn suggest(&self, name: &str) -> Option<String> {
        hotcast_model::closest(name, self).cloned()
    }
}

/// All the copies of one card in the main deck or the sideboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The proper spelling if the card is known, and otherwise the file's.
    pub name: String,
    pub count: u32,
    /// The first line that names it.
    pub line: u32,
    pub known: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    /// The name that the list gives, or else the file's.
    pub name: String,
    /// In the order of the file. A commander is part of the main deck.
    pub main: Vec<Entry>,
    pub sideboard: Vec<Entry>,
    /// Every fault, unknown names included, in the order of the file.
    pub diagnostics: Vec<Diagnostic>,
    /// The errors among them that are only an unknown card in the sideboard.
    sideboard_faults: Vec<Diagnostic>,
}

impl Deck {
    /// The unknown names, each once.
    pub fn missing(&self) -> Vec<&str> {
        let mut seen = std::collections::HashSet::new();
        let unknown = self.main.iter().chain(&self.sideboard).filter(|entry| !entry.known);
        unknown.map(|entry| entry.name.as_str()).filter(|name| seen.insert(fold_name(name))).collect()
    }

    /// The errors that keep the main deck from being played.
    pub fn faults_for_play(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|fault| fault.is_error() && !self.sideboard_faults.contains(fault))
    }

    /// The list as a Forge `.dck` file.
    pub fn to_dck(&self) -> String {
        let line = |entry: &Entry| format!("{} {}\n", entry.count, entry.name);
        // A deck can be played with unknown cards in its sideboard, and `1 Deck` would end that list.
        let mark = |entry: &Entry| if !entry.known && lines::is_heading(&entry.name) { "SB: " } else { "" };
        let main: String = self.main.iter().map(line).collect();
        let side: String = self.sideboard.iter().map(|entry| mark(entry).to_owned() + &line(entry)).collect();
        let name = hotcast_text::single_spaced(&self.name);
        format!("[metadata]\nName={name}\n[Main]\n{main}[Sideboard]\n{side}")
    }
}

/// Reads the deck list in a file, or on standard input if `path` is `-`.
pub fn read_file(path: &Path, names: &dyn CardNames) -> Result<Deck, Diagnostic> {
    let text = match path.to_str() {
        Some("-") => hotcast_text::read(std::io::stdin().lock()).map_err(|error| error.in_file(path)),
        _ => hotcast_text::read_file(path),
    };
    Ok(read(path, &text?, names))
}

/// Reads text that [`hotcast_text::decode`] has produced. The format is told from the text, not the path.
pub fn read(path: &Path, text: &str, names: &dyn CardNames) -> Deck {
    let mut builder = Builder::new(path, text, names);
    if text.len() > MAX_DECK_BYTES {
        builder.error(0, format!("a deck list is at most {} MB", MAX_DECK_BYTES >> 20));
    } else if text.trim_start().starts_with('<') {
        xml::read(text, &mut builder);
    } else if let Some(header) = table::Header::find(text) {
        table::read(text, &header, &mut builder);
    } else {
        lines::read(text, &mut builder);
    }
    builder.finish()
}
