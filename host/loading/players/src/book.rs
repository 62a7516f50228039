//! Known positions and the moves to make in them. `docs/books.md` has the file format.

use hotcast_plugin_api::{Move, Position, Rng};
use hotcast_text::Diagnostic;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

const VERSION: u32 = 1;
/// Adding a move searches those that its position has.
const MAX_MOVES_OF_POSITION: usize = 1_000;

/// One game's positions, by the hash of what the player to move sees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Book {
    game: String,
    positions: BTreeMap<u64, Vec<Entry>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Entry {
    /// Only tells apart moves that are written alike.
    number: Move,
    text: String,
    weight: u32,
}

impl Book {
    pub fn new(game: &str) -> Book {
        Book { game: game.to_owned(), positions: BTreeMap::new() }
    }

    pub fn game(&self) -> &str {
        &self.game
    }

    pub fn positions(&self) -> usize {
        self.positions.len()
    }

    pub fn moves(&self) -> usize {
        self.positions.values().map(Vec::len).sum()
    }

    /// Adds to the weight of a move in the position with this hash. `text` is its `move_text`.
    pub fn add(&mut self, hash: u64, number: Move, text: &str, weight: u32) {
        let (entries, text) = (self.positions.entry(hash).or_default(), hotcast_text::single_spaced(text));
        match entries.iter_mut().find(|entry| entry.number == number && entry.text == text) {
            Some(entry) => entry.weight = entry.weight.saturating_add(weight),
            None => entries.push(Entry { number, text, weight }),
        }
    }

    /// Forgets the moves that weigh less than this.
    pub fn prune(&mut self, least: u32) {
        self.positions.retain(|_, entries| {
            entries.retain(|entry| entry.weight >= least);
            !entries.is_empty()
        });
    }

    /// One of the legal moves that it has for the position, each as likely as its weight.
    pub fn pick(&self, position: &Position, seed: u64) -> Option<Move> {
        let hash = position.hash();
        let entries = self.positions.get(&hash).filter(|_| position.game() == self.game)?;
        let legal: Vec<(Move, String)> = position
            .moves()
            .iter()
            .map(|&mv| (mv, hotcast_text::single_spaced(&position.move_text(mv))))
            .collect();
        let meaning = |entry: &Entry| {
            let alike = legal.iter().filter(|(_, text)| *text == entry.text).map(|(mv, _)| *mv);
            Some((alike.min_by_key(|mv| *mv != entry.number)?, u64::from(entry.weight)))
        };
        let known: Vec<(Move, u64)> = entries.iter().filter_map(meaning).collect();
        let mut lot =
            Rng::new(seed ^ hash).next_u64().checked_rem(known.iter().map(|(_, weight)| weight).sum())?;
        let drawn =
            known.into_iter().find(|(_, weight)| lot.checked_sub(*weight).map(|rest| lot = rest).is_none());
        drawn.map(|(mv, _)| mv)
    }

    pub fn read(path: &Path) -> Result<Book, Diagnostic> {
        let text = hotcast_text::read_file(path)?;
        let mut lines = (1..).zip(text.lines().map(str::trim));
        let mut lines = lines.by_ref().filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        let fault = |(number, line), message| Diagnostic::error(path, number, message).quoting(line, 0);
        let header = lines.next().unwrap_or((0, ""));
        let (mut book, count) = read_header(header.1).map_err(|error| fault(header, error.to_string()))?;
        let mut found = 0;
        for line in lines {
            let expected =
                || fault(line, "expected a hash, a weight, a move's number and its text".to_owned());
            let hash = book.read_entry(line.1).ok_or_else(expected)?;
            if book.positions[&hash].len() > MAX_MOVES_OF_POSITION {
                return Err(fault(line, format!("a position has at most {MAX_MOVES_OF_POSITION} moves")));
            }
            found += 1;
        }
        if found != count {
            return Err(fault(header, format!("the book should have {count} moves, and has {found}")));
        }
        Ok(book)
    }

    /// Returns the hash of its position.
    fn read_entry(&mut self, line: &str) -> Option<u64> {
        let mut fields = line.split_whitespace();
        let hash = u64::from_str_radix(fields.next().filter(|hash| hash.len() == 16)?, 16).ok()?;
        let weight = fields.next()?.parse().ok()?;
        let number = Move(u64::from_str_radix(fields.next()?, 16).ok()?);
        let text = fields.collect::<Vec<_>>().join(" ");
        (!text.is_empty()).then(|| self.add(hash, number, &text, weight))?;
        Some(hash)
    }
}

#[derive(Debug, thiserror::Error)]
enum HeaderError {
    #[error("a book starts with `hotcast-book {VERSION} GAME MOVES`; `hotcast book` makes one")]
    Unknown,
    #[error("this book is in format {0}, and this program reads up to {VERSION}")]
    Later(u32),
}

/// An empty book for the game, and how many moves follow.
fn read_header(line: &str) -> Result<(Book, usize), HeaderError> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let ["hotcast-book", version, rest @ ..] = &fields[..] else { return Err(HeaderError::Unknown) };
    match (version.parse(), rest) {
        (Ok(VERSION), [game @ .., count]) if !game.is_empty() => {
            Ok((Book::new(&game.join(" ")), count.parse().map_err(|_| HeaderError::Unknown)?))
        }
        (Ok(later), _) if later > VERSION => Err(HeaderError::Later(later)),
        _ => Err(HeaderError::Unknown),
    }
}

/// The book as its file holds it.
impl fmt::Display for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "hotcast-book {VERSION} {} {}", self.game, self.moves())?;
        for (hash, entries) in &self.positions {
            for Entry { number, text, weight } in entries {
                writeln!(f, "{hash:016x} {weight} {:x} {text}", number.0)?;
            }
        }
        Ok(())
    }
}
