//! Sample files with a few changes, for proptest: of bytes, of words, and of whole lines. A failure shrinks
//! to the fewest changes that still fail.
//!
//! `PROPTEST_CASES` makes a run longer, and `PROPTEST_RNG_SEED` makes it another.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{RngSeed, TestError, TestRunner};
use std::cell::{Cell, RefCell};

const NUMBERS: [&str; 10] =
    ["0", "1", "-1", "33", "256", "65536", "2147483647", "2147483648", "4294967296", "99999999999999999999"];
const MARKS: &str = "()[]{}\"':;,./\\-+*$<>&#|=~\n\t éÆ—’•İ\u{301}\u{feff}😀";

/// Gives `read` `cases` mutants of the samples. It returns whether it accepted one, and panics at a fault.
#[track_caller]
pub fn fuzz(cases: u32, samples: Vec<String>, read: impl FnMut(&[u8]) -> bool) {
    let mut config = ProptestConfig { failure_persistence: None, ..ProptestConfig::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    let (total, accepted, read) = (config.cases, Cell::new(0), RefCell::new(read));
    let outcome = TestRunner::new(config).run(&mutant(), |mutant| {
        let is_accepted = read.borrow_mut()(&mutant.of(&samples));
        accepted.update(|count| count + u32::from(is_accepted));
        Ok(())
    });
    if let Err(TestError::Fail(why, mutant)) = &outcome {
        panic!("{why}\nfor this input:\n{}", String::from_utf8_lossy(&mutant.of(&samples)));
    }
    outcome.unwrap();
    println!("{} of {total} inputs were accepted", accepted.get());
    assert!((1..total).contains(&accepted.get()), "the inputs should fall on both sides");
}

#[derive(Clone, Debug)]
struct Mutant {
    sample: Index,
    edits: Vec<Edit>,
    /// Where the file is cut short, or gets this stray byte.
    damage: Option<(Index, Option<u8>)>,
}

#[derive(Clone, Debug)]
struct Edit {
    change: Change,
    at: Index,
    /// The sample that words and lines are taken from, and the place in it.
    donor: (Index, Index),
    /// In tokens.
    length: usize,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Drop,
    Mark(char),
    Number(&'static str),
    Word,
    Phrase,
    Repeat(usize),
    DropLine,
    SwapLines,
    AddLine,
}

/// Most are close enough to valid to get past a reader's first checks.
fn mutant() -> impl Strategy<Value = Mutant> {
    let change = prop_oneof![
        2 => Just(Change::Drop),
        1 => select(Vec::from_iter(MARKS.chars())).prop_map(Change::Mark),
        2 => select(&NUMBERS[..]).prop_map(Change::Number),
        3 => Just(Change::Word),
        1 => Just(Change::Phrase),
        1 => select(&[1, 2, 70][..]).prop_map(Change::Repeat),
        3 => select(&[Change::DropLine, Change::SwapLines, Change::AddLine, Change::AddLine][..]),
    ];
    let edit = (change, any::<Index>(), any::<(Index, Index)>(), 1..=6_usize)
        .prop_map(|(change, at, donor, length)| Edit { change, at, donor, length });
    let damage = prop::option::weighted(0.07, any::<(Index, Option<u8>)>());
    (any::<Index>(), prop::collection::vec(edit, 1..=3), damage).prop_map(|(sample, edits, damage)| Mutant {
        sample,
        edits,
        damage,
    })
}

impl Mutant {
    fn of(&self, samples: &[String]) -> Vec<u8> {
        let edited = |text: String, edit: &Edit| edit.apply(&text, edit.donor.0.get(samples).as_str());
        let mut bytes = self.edits.iter().fold(self.sample.get(samples).clone(), edited).into_bytes();
        match self.damage.map(|(at, byte)| (at.index(bytes.len() + 1), byte)) {
            Some((at, Some(byte))) => bytes.insert(at, byte),
            Some((at, None)) => bytes.truncate(at),
            None => {}
        }
        bytes
    }
}

impl Edit {
    fn apply(&self, text: &str, donor: &str) -> String {
        let (own, others) = (tokens(text), tokens(donor));
        let at = self.at.index(own.len());
        let span = at..own.len().min(at + self.length);
        let one = |place: usize| place..place + 1;
        let borrowed = place(&others, self.donor.1, char::is_alphabetic);
        let (replaced, with) = match self.change {
            Change::Drop => (span, String::new()),
            Change::Mark(mark) => (at..at, mark.to_string()),
            Change::Number(number) => (one(place(&own, self.at, |c| c.is_ascii_digit())), number.to_owned()),
            Change::Word => (one(place(&own, self.at, char::is_alphabetic)), others[borrowed].to_owned()),
            Change::Phrase => (span, others[borrowed..].iter().take(2 * self.length).copied().collect()),
            Change::Repeat(times) => (at..at, own[span].concat().repeat(times)),
            Change::DropLine | Change::SwapLines | Change::AddLine => {
                return self.apply_to_lines(text, donor);
            }
        };
        [own[..replaced.start].concat(), with, own[replaced.end..].concat()].concat()
    }

    fn apply_to_lines(&self, text: &str, donor: &str) -> String {
        let (mut lines, others) = (Vec::from_iter(text.split('\n')), Vec::from_iter(donor.split('\n')));
        let (at, other) = (self.at.index(lines.len()), self.donor.1.index(lines.len()));
        match self.change {
            Change::DropLine => drop(lines.remove(at)),
            Change::SwapLines => lines.swap(at, other),
            _ => lines.insert(at + 1, *self.donor.1.get(&others)),
        }
        lines.join("\n")
    }
}

/// The place of one of the tokens that begin so, or of the first token if none does.
fn place(tokens: &[&str], pick: Index, begins: fn(char) -> bool) -> usize {
    let places = Vec::from_iter((0..tokens.len()).filter(|at| tokens[*at].starts_with(begins)));
    if places.is_empty() { 0 } else { *pick.get(&places) }
}

/// Runs of letters or of digits, and each other character by itself.
fn tokens(text: &str) -> Vec<&str> {
    let joins = |a: char, b: char| match a {
        _ if a.is_ascii_digit() => b.is_ascii_digit(),
        _ => [a, b].iter().all(|c| c.is_alphabetic() || *c == '_'),
    };
    let (mut tokens, mut start, mut previous) = (Vec::new(), 0, None);
    for (at, c) in text.char_indices() {
        if previous.replace(c).is_some_and(|previous| !joins(previous, c)) {
            tokens.push(&text[std::mem::replace(&mut start, at)..at]);
        }
    }
    tokens.push(&text[start..]);
    tokens
}
