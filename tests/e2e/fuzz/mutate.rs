//! Seeded changes to sample files: of bytes, of words, and of whole lines.

use hotcast_plugin_api::Rng;

const NUMBERS: [&str; 10] =
    ["0", "1", "-1", "33", "256", "65536", "2147483647", "2147483648", "4294967296", "99999999999999999999"];
const MARKS: &str = "()[]{}\"':;,./\\-+*$<>&#|=~\n\t éÆ—’•İ\u{301}\u{feff}😀";

pub struct Mutator {
    rng: Rng,
    samples: Vec<String>,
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

impl Mutator {
    pub fn new(seed: u64, samples: Vec<String>) -> Mutator {
        assert!(!samples.is_empty());
        Mutator { rng: Rng::new(seed), samples }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.rng.below(bound)
    }

    fn sample(&mut self) -> String {
        let index = self.below(self.samples.len());
        self.samples[index].clone()
    }

    /// A sample with a few changes. Most keep it close enough to valid to get past the first checks.
    pub fn input(&mut self) -> Vec<u8> {
        let mut text = self.sample();
        for _ in 0..[1, 1, 2, 4][self.below(4)] {
            text = if self.below(4) == 0 { self.change_lines(&text) } else { self.change_tokens(&text) };
        }
        let mut bytes = text.into_bytes();
        match (self.below(30), self.below(bytes.len().max(1))) {
            (0, at) => bytes.truncate(at),
            (1, at) => bytes.insert(at, self.below(256) as u8),
            _ => {}
        }
        bytes
    }

    fn change_lines(&mut self, text: &str) -> String {
        let donor = self.sample();
        let (mut lines, others): (Vec<&str>, Vec<&str>) =
            (text.split('\n').collect(), donor.split('\n').collect());
        let (at, other) = (self.below(lines.len()), self.below(lines.len()));
        match self.below(4) {
            0 => drop(lines.remove(at)),
            1 => lines.swap(at, other),
            _ => lines.insert(at + 1, others[self.below(others.len())]),
        }
        lines.join("\n")
    }

    fn change_tokens(&mut self, text: &str) -> String {
        let donor = self.sample();
        let (own, others) = (tokens(text), tokens(&donor));
        let is_number = |token: &str| token.starts_with(|c: char| c.is_ascii_digit());
        let is_word = |token: &str| token.starts_with(char::is_alphabetic);
        let mut place = |tokens: &[&str], wanted: &dyn Fn(&str) -> bool| {
            (0..50).map(|_| self.below(tokens.len())).find(|at| wanted(tokens[*at])).unwrap_or(0)
        };
        let (number, word, other_word) =
            (place(&own, &is_number), place(&own, &is_word), place(&others, &is_word));
        let at = self.below(own.len());
        let span = at..own.len().min(at + 1 + self.below(6));
        let (replaced, with) = match self.below(10) {
            0 | 1 => (number..number + 1, NUMBERS[self.below(NUMBERS.len())].to_owned()),
            2..=4 => (word..word + 1, others[other_word].to_owned()),
            5 => (span, others[other_word..others.len().min(other_word + 1 + self.below(10))].concat()),
            6 => (at..at, own[span].concat().repeat([1, 2, 70][self.below(3)])),
            7 => (span, String::new()),
            8 => (at..at + 1, String::new()),
            _ => (at..at, MARKS.chars().skip(self.below(MARKS.chars().count())).take(1).collect()),
        };
        [own[..replaced.start].concat(), with, own[replaced.end..].concat()].concat()
    }
}
