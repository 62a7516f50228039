//! A deck list that has been read, and writing it again.

use crate::board::is_heading;
use hotcast_text::{Diagnostic, fold_name};

/// The most cards in a deck, with its sideboard.
pub const MAX_DECK_CARDS: u32 = 10_000;

/// All the copies of one card in the main deck or the sideboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The proper spelling if the card is known, and otherwise the file's.
    pub name: String,
    pub count: u32,
    /// The first line that names it, or 0 in JSON.
    pub line: u32,
    pub known: bool,
}

/// How many cards these are.
pub fn size(entries: &[Entry]) -> u32 {
    entries.iter().map(|entry| entry.count).sum()
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Deck {
    /// The name that the list gives, or else the file's.
    pub name: String,
    /// In the order of the file.
    pub main: Vec<Entry>,
    pub sideboard: Vec<Entry>,
    /// They are in `main` too, or in `sideboard` if the list has them there, as MTGO's do.
    pub commanders: Vec<String>,
    /// Every fault, unknown names included, in the order of the file.
    pub diagnostics: Vec<Diagnostic>,
    /// The errors among them that are only an unknown card in the sideboard.
    pub(crate) sideboard_faults: Vec<Diagnostic>,
    pub(crate) reading_faults: Vec<Diagnostic>,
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

    /// The errors that mean that the entries aren't what the list says: a line that wasn't read, or a
    /// sideboard that can't be told from the deck. Writing such a deck would lose something.
    pub fn reading_faults(&self) -> &[Diagnostic] {
        &self.reading_faults
    }

    /// The list as a Forge `.dck` file.
    pub fn to_dck(&self) -> String {
        let name = hotcast_text::single_spaced(&self.name);
        let [commanders, main, side] = self.boards();
        let commanders =
            if commanders.is_empty() { commanders } else { format!("[Commander]\n{commanders}") };
        format!("[metadata]\nName={name}\n{commanders}[Main]\n{main}[Sideboard]\n{side}")
    }

    /// The list as plain text, with only the headings that it needs.
    pub fn to_text(&self) -> String {
        let [commanders, main, side] = self.boards();
        let top = if commanders.is_empty() { commanders } else { format!("Commander\n{commanders}\nDeck\n") };
        let side = if side.is_empty() { side } else { format!("\nSideboard\n{side}") };
        top + &main + &side
    }

    /// The lines of the commanders, of the rest of the main deck, and of the sideboard.
    fn boards(&self) -> [String; 3] {
        let line = |entry: &Entry| format!("{} {}\n", entry.count, entry.name);
        // A deck can be played with unknown cards in its sideboard, and `1 Deck` would end that list.
        let mark = |entry: &Entry| if !entry.known && is_heading(&entry.name) { "SB: " } else { "" };
        let (commanders, main): (Vec<_>, Vec<_>) =
            self.main.iter().partition(|entry| self.commanders.contains(&entry.name));
        let side = self.sideboard.iter().map(|entry| mark(entry).to_owned() + &line(entry)).collect();
        [commanders.into_iter().map(line).collect(), main.into_iter().map(line).collect(), side]
    }
}
