//! What every format's reader feeds: it looks names up, adds up copies and keeps to the limits.

use crate::board::Board;
use crate::card_name;
use crate::deck::{Deck, Entry, MAX_DECK_CARDS, size};
use crate::names::CardNames;
use hotcast_text::{Diagnostic, MAX_NAME_CHARS, Severity, fold_name};
use std::collections::HashMap;
use std::path::Path;

/// A file with this many unreadable lines is no deck list.
const MAX_FAULTS: usize = 50;
/// A suggestion searches every name, so a long list of unknown cards gets only so many.
const MAX_SUGGESTIONS: usize = 100;
/// With its commanders, of which there are one or two.
const COMMANDER_DECK_SIZE: u32 = 100;

pub struct Builder<'a> {
    path: &'a Path,
    lines: Vec<&'a str>,
    pub names: &'a dyn CardNames,
    pub title: Option<String>,
    cards: Vec<(Board, Entry)>,
    total: u32,
    searches: usize,
    diagnostics: Vec<Diagnostic>,
    stopped: bool,
}

impl<'a> Builder<'a> {
    pub fn new(path: &'a Path, text: &'a str, names: &'a dyn CardNames) -> Self {
        let lines = text.lines().collect();
        let (cards, diagnostics) = (Vec::new(), Vec::new());
        Builder { path, lines, names, title: None, cards, total: 0, searches: 0, diagnostics, stopped: false }
    }

    /// Whether a limit was passed, so that reading on is pointless.
    pub fn stopped(&self) -> bool {
        self.stopped
    }

    fn diagnostic(&self, severity: Severity, line: u32, message: String) -> Diagnostic {
        let source = self.lines.get((line as usize).wrapping_sub(1)).unwrap_or(&"");
        Diagnostic::new(severity, self.path, line, message).quoting(source, 0)
    }

    pub fn report(&mut self, severity: Severity, line: u32, message: impl Into<String>) {
        if self.stopped {
            return;
        }
        self.stopped = self.diagnostics.len() == MAX_FAULTS;
        self.diagnostics.push(match self.stopped {
            true => self.diagnostic(Severity::Error, line, format!("stopped after {MAX_FAULTS} faults")),
            false => self.diagnostic(severity, line, message.into()),
        });
    }

    /// Whether an unknown name is close to a card's. Only so many are looked into.
    pub fn resembles_card(&mut self, name: &str) -> bool {
        self.searches += 1;
        self.searches <= MAX_SUGGESTIONS && self.names.suggest(name).is_some()
    }

    pub fn error(&mut self, line: u32, message: impl Into<String>) {
        self.report(Severity::Error, line, message);
    }

    /// Adds copies of a card. `name` may carry a set code or tags.
    pub fn add(&mut self, board: Board, line: u32, count: &str, name: &str) {
        let count = count.trim();
        // A spreadsheet may have 4 as 4.0 or 4x.
        let whole = [".0", ".00", "x", "X"].iter().find_map(|end| count.strip_suffix(end)).unwrap_or(count);
        if whole.is_empty() || !whole.bytes().all(|byte| byte.is_ascii_digit()) {
            self.error(line, format!("`{count}` is not a number of cards"));
            return;
        }
        let count = whole.parse().unwrap_or(u32::MAX);
        let (name, known) = card_name::resolve(name, self.names);
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
            self.error(line, format!("expected a card's name, of at most {MAX_NAME_CHARS} characters"));
            return;
        }
        if count == 0 || board == Board::Outside {
            return;
        }
        self.total = self.total.saturating_add(count);
        if self.total > MAX_DECK_CARDS {
            self.error(line, format!("a deck has at most {MAX_DECK_CARDS} cards"));
            self.stopped = true;
            return;
        }
        self.cards.push((board, Entry { name, count, line, known }));
    }

    /// In the order of the file.
    pub fn main_entries(&self) -> impl Iterator<Item = &Entry> {
        self.cards.iter().filter(|(board, _)| *board == Board::Main).map(|(_, entry)| entry)
    }

    /// Whether the list marks a commander.
    pub fn has_commander(&self) -> bool {
        self.cards.iter().any(|(board, _)| *board == Board::Commander)
    }

    /// Moves the main deck's cards from this line on to the sideboard.
    pub fn begin_sideboard_at(&mut self, line: u32) {
        let moved =
            self.cards.iter_mut().filter(|(board, entry)| *board == Board::Main && entry.line >= line);
        moved.for_each(|(board, _)| *board = Board::Side);
    }

    fn merged(&self, wanted: &[Board]) -> Vec<Entry> {
        let (mut entries, mut places) = (Vec::<Entry>::new(), HashMap::new());
        for (_, entry) in self.cards.iter().filter(|(board, _)| wanted.contains(board)) {
            let place = *places.entry(fold_name(&entry.name)).or_insert(entries.len());
            match entries.get_mut(place) {
                Some(earlier) => earlier.count += entry.count,
                None => entries.push(entry.clone()),
            }
        }
        entries
    }

    /// A card with a similar name, or else the one whose name the text begins with.
    fn suggestion(&self, text: &str) -> Option<String> {
        let mut beginnings = text.rmatch_indices(' ').map(|(end, _)| text[..end].trim_end_matches(','));
        self.names.suggest(text).or_else(|| beginnings.find_map(|name| self.names.find(name)))
    }

    fn unknown_cards(&self, entries: &[Entry]) -> Vec<Diagnostic> {
        let unknown = entries.iter().filter(|entry| !entry.known).enumerate().map(|(index, entry)| {
            let meant = (index < MAX_SUGGESTIONS).then(|| self.suggestion(&entry.name)).flatten();
            let hint = meant.map_or_else(String::new, |meant| format!("; did you mean `{meant}`?"));
            self.diagnostic(Severity::Error, entry.line, format!("unknown card `{}`{hint}", entry.name))
        });
        unknown.collect()
    }

    /// Those that the list marks. MTGO, Cockatrice and XMage can't, and keep them in the sideboard.
    fn commanders(&self, main: &[Entry], sideboard: &[Entry]) -> Vec<Entry> {
        let [main, side] = [main, sideboard].map(size);
        let is_in_sideboard =
            main + side == COMMANDER_DECK_SIZE && side <= 2 && side as usize == sideboard.len();
        if is_in_sideboard && !self.has_commander() {
            sideboard.to_vec()
        } else {
            self.merged(&[Board::Commander])
        }
    }

    pub fn finish(mut self) -> Deck {
        let (main, mut sideboard) =
            (self.merged(&[Board::Main, Board::Commander]), self.merged(&[Board::Side]));
        let commanders = self.commanders(&main, &sideboard);
        for companion in self.merged(&[Board::Companion]) {
            if !sideboard.iter().any(|entry| fold_name(&entry.name) == fold_name(&companion.name)) {
                sideboard.push(companion);
            }
        }
        if main.is_empty() && !self.diagnostics.iter().any(Diagnostic::is_error) {
            self.error(0, "the list has no cards in its main deck");
        }
        let reading_faults = self.diagnostics.iter().filter(|fault| fault.is_error()).cloned().collect();
        let sideboard_faults = self.unknown_cards(&sideboard);
        let refusal = commanders.first().map(|Entry { name, line, .. }| {
            let message = format!(
                "`{name}` is this list's commander, and Commander can't be played yet; \
                 for an ordinary game with 20 life, list it with the other cards"
            );
            self.diagnostic(Severity::Error, *line, message)
        });
        let mut diagnostics =
            [Vec::from_iter(refusal), self.unknown_cards(&main), sideboard_faults.clone(), self.diagnostics]
                .concat();
        diagnostics.sort_by_key(|diagnostic| diagnostic.line);
        let file_name = || self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let name = self.title.filter(|title| !title.is_empty()).unwrap_or_else(file_name);
        let commanders = commanders.into_iter().map(|entry| entry.name).collect();
        Deck { name, main, sideboard, commanders, diagnostics, sideboard_faults, reading_faults }
    }
}
