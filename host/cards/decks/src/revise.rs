//! Changing a list's name and cards in its own text, so that comments, printings and other sections stay.
//!
//! The reader is the judge: a changed text is used only if it reads as what was wanted.

use crate::{CardNames, Deck, Entry, read};
use hotcast_text::{Diagnostic, fold_name, single_spaced, strip_prefix_ignoring_case};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

/// Copies by [`fold_name`].
type Counts = BTreeMap<String, u32>;

/// What a list should become.
pub struct Revision<'a> {
    pub name: &'a str,
    /// The counts and names of the main deck and of the sideboard, if they are to change.
    pub cards: Option<[Vec<(u32, String)>; 2]>,
}

pub struct Revised {
    pub text: String,
    /// If not, the list had no lines to change, as in XML, and `text` is a Forge list of its cards alone.
    pub is_whole: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("{}{}", if .0.line > 0 { format!("line {}: ", .0.line) } else { String::new() }, .0.message)]
pub struct Misread(pub Diagnostic);

impl Revision<'_> {
    /// A list with [reading faults](Deck::reading_faults) is changed only where they all stay as they are.
    pub fn apply(&self, text: &str, names: &dyn CardNames) -> Result<Revised, Misread> {
        let read = |text: &str| read(Path::new(""), text, names);
        let (old, name) = (read(text), single_spaced(&self.name.replace(char::is_control, " ")));
        let mut new = match &self.cards {
            Some(cards) => read(&listed(cards)),
            None => old.clone(),
        };
        new.commanders.clone_from(&old.commanders);
        let is_blank = text.trim().is_empty();
        if let Some(fault) = new.reading_faults().first() {
            return Err(Misread(fault.clone()));
        }
        let is_wanted = |text: &String| {
            let found = read(text);
            found.name == name
                && commanders(&found) == commanders(&new)
                && boards(&found).map(counts) == boards(&new).map(counts)
                && found.reading_faults().len() == old.reading_faults().len()
        };
        let changed = |marks_sideboard| {
            let mut lines = Lines::new(text, &old, names);
            lines.change(&old, &new, marks_sideboard);
            lines.rename(&old.name, &name);
            lines.join()
        };
        // With other counts, a blank line may be read otherwise, unless the sideboard has a heading.
        match [false, true].into_iter().filter(|_| !is_blank).map(changed).find(is_wanted) {
            Some(text) => Ok(Revised { text, is_whole: true }),
            None => match old.reading_faults().first().filter(|_| !is_blank) {
                Some(fault) => Err(Misread(fault.clone())),
                None => Ok(Revised { text: Deck { name, ..new }.to_dck(), is_whole: is_blank }),
            },
        }
    }
}

/// The list as a Forge `.dck` file, unless it has a line that this wouldn't have.
pub fn as_forge(text: &str, names: &dyn CardNames) -> Option<String> {
    let deck = read(Path::new(""), text, names);
    let forge = deck.to_dck();
    let headings = ["", "Deck", "Sideboard", &format!("// Name: {}", deck.name)].map(fold_name);
    let kept: HashSet<String> = forge.lines().map(fold_name).chain(headings).collect();
    let is_whole =
        deck.reading_faults().is_empty() && text.lines().all(|line| kept.contains(&fold_name(line)));
    is_whole.then_some(forge)
}

fn listed([main, sideboard]: &[Vec<(u32, String)>; 2]) -> String {
    let lines = |cards: &[(u32, String)], mark| -> String {
        cards.iter().map(|(count, name)| format!("{mark}{count} {}\n", single_spaced(name))).collect()
    };
    format!("[Main]\n{}[Sideboard]\n{}", lines(main, ""), lines(sideboard, "SB: "))
}

fn boards(deck: &Deck) -> [&[Entry]; 2] {
    [&deck.main, &deck.sideboard]
}

/// Those under a heading of their own. Whether a sideboard is taken for one depends on the counts.
fn commanders(deck: &Deck) -> Counts {
    let marked = deck.main.iter().filter(|entry| deck.commanders.contains(&entry.name));
    counts(&marked.cloned().collect::<Vec<_>>())
}

fn counts(entries: &[Entry]) -> Counts {
    entries.iter().map(|entry| (fold_name(&entry.name), entry.count)).collect()
}

/// Spares a search for what an unknown name was meant to be.
struct NoSuggestions<'a>(&'a dyn CardNames);

impl CardNames for NoSuggestions<'_> {
    fn find(&self, name: &str) -> Option<String> {
        self.0.find(name)
    }

    fn suggest(&self, _: &str) -> Option<String> {
        None
    }
}

/// A line that gives copies of a card to the main deck (0) or the sideboard (1).
struct CardLine {
    index: usize,
    board: usize,
    card: Entry,
}

struct Lines<'a> {
    /// For each line of the list, the lines that now stand in its place.
    slots: Vec<Vec<String>>,
    cards: Vec<CardLine>,
    names: NoSuggestions<'a>,
}

impl<'a> Lines<'a> {
    fn new(text: &str, deck: &Deck, names: &'a dyn CardNames) -> Lines<'a> {
        let slots = text.lines().map(|line| vec![line.to_owned()]).collect();
        let mut lines = Lines { slots, cards: Vec::new(), names: NoSuggestions(names) };
        // An entry knows only its first line. Later lines with its name are its own until they add up.
        let firsts = boards(deck).into_iter().enumerate().flat_map(|(board, entries)| {
            entries.iter().map(move |entry| (entry.line as usize, (board, entry.count)))
        });
        let firsts: HashMap<_, _> = firsts.collect();
        let mut open = HashMap::<String, Vec<(usize, u32)>>::new();
        for (index, line) in text.lines().enumerate() {
            let Some(card) = lines.card_on(line) else { continue };
            let owners = open.entry(fold_name(&card.name)).or_default();
            owners.extend(firsts.get(&(index + 1)));
            if let Some((board, left)) = owners.iter_mut().rfind(|(_, left)| *left >= card.count) {
                *left -= card.count;
                lines.cards.push(CardLine { index, board: *board, card });
            }
        }
        lines
    }

    fn card_on(&self, line: &str) -> Option<Entry> {
        let mut deck = read(Path::new(""), &format!("[Main]\n{line}"), &self.names);
        deck.main.pop().or(deck.sideboard.pop())
    }

    fn change(&mut self, old: &Deck, new: &Deck, marks_sideboard: bool) {
        let commanders = &old.commanders;
        for (board, (old, new)) in boards(old).into_iter().zip(boards(new)).enumerate() {
            let (had, mut unplaced) = (counts(old), counts(new));
            let places: Vec<&CardLine> = self.cards.iter().filter(|line| line.board == board).collect();
            let lasts: HashMap<_, _> = places.iter().map(|line| (&line.card.name, line.index)).collect();
            let mark = match places.last().map(|last| self.slots[last.index][0].trim_start()) {
                Some(line) if strip_prefix_ignoring_case(line, "sb:").is_some() => "SB: ",
                _ => "",
            };
            for CardLine { index, card, .. } in &places {
                let left = unplaced.entry(fold_name(&card.name)).or_default();
                let count = if lasts[&card.name] == *index { *left } else { card.count.min(*left) };
                *left -= count;
                if count != card.count {
                    let line = (count > 0).then(|| self.recounted(&self.slots[*index][0], card, count));
                    self.slots[*index] = line.into_iter().collect();
                }
            }
            let added = new.iter().filter(|entry| !had.contains_key(&fold_name(&entry.name)));
            let mut added: Vec<_> =
                added.map(|entry| format!("{mark}{} {}", entry.count, entry.name)).collect();
            let is_empty_section =
                |slot: &Vec<String>| slot.iter().any(|line| line.trim_matches(['[', ']']) == "Sideboard");
            let ordinary = places.iter().filter(|line| board == 1 || !commanders.contains(&line.card.name));
            match (
                end_of_longest_run(&ordinary.map(|line| line.index).collect::<Vec<_>>()),
                self.slots.iter().position(is_empty_section),
            ) {
                _ if added.is_empty() => {}
                (Some(index), _) => self.slots[index].append(&mut added),
                (None, Some(index)) if board == 1 => self.slots[index].append(&mut added),
                _ => self
                    .slots
                    .push([vec![String::new(), ["Deck", "Sideboard"][board].into()], added].concat()),
            }
            match places.first() {
                _ if board == 0 || !marks_sideboard => {}
                Some(first) => self.slots[first.index].insert(0, "Sideboard".into()),
                None if new.is_empty() => self.slots.push(vec![String::new(), "Sideboard".into()]),
                None => {}
            }
        }
    }

    /// The line with another count, whether that stands before the name or after it.
    fn recounted(&self, line: &str, card: &Entry, count: u32) -> String {
        let old = card.count.to_string();
        let with = |(at, _): (usize, &str)| format!("{}{count}{}", &line[..at], &line[at + old.len()..]);
        let is_right =
            |line: &String| self.card_on(line).is_some_and(|new| new.name == card.name && new.count == count);
        let ends = line.match_indices(&old).take(1).chain(line.rmatch_indices(&old).take(1));
        ends.map(with).find(is_right).unwrap_or_else(|| format!("{count} {}", line.trim_start()))
    }

    fn rename(&mut self, old: &str, new: &str) {
        if old == new {
            return;
        }
        let before_name = |line: &str| {
            let start = line.trim_end().strip_suffix(old).filter(|_| !old.is_empty())?;
            strip_prefix_ignoring_case(start.trim_start_matches(['/', '#', ';', ' ']), "name")?;
            Some(start.to_owned())
        };
        match self.slots.iter_mut().flatten().find_map(|line| Some((before_name(line)?, line))) {
            Some((start, line)) => *line = start + new,
            None => self.slots.insert(0, vec![format!("// Name: {new}")]),
        }
    }

    fn join(self) -> String {
        self.slots.into_iter().flatten().map(|line| line + "\n").collect()
    }
}

/// Where new cards go: a short run of lines may be a section of its own, such as a companion's.
fn end_of_longest_run(lines: &[usize]) -> Option<usize> {
    let runs = lines.chunk_by(|a, b| a + 1 == *b);
    runs.max_by_key(|run| run.len())?.last().copied()
}
