//! A cursor over one line's words, with backtracking.

use super::discourse::{Discourse, Mention};
use super::lexicon::Lexicon;
use super::unread::Stage;
use super::words::Word;
use hotcast_model::syntax::KeywordSource;
use hotcast_model::{Effect, Face, Types};
use std::cell::Cell;
use std::ops::Range;

/// How many rules may be tried on one line, and how deeply; real lines stay far below both.
const MAX_ATTEMPTS: u32 = 200_000;
const MAX_DEPTH: u32 = 60;
/// The words that begin a phrase for something already spoken of.
const ANAPHORS: [&str; 9] = ["it", "its", "they", "them", "their", "that", "those", "the", "~"];

/// A rule of the grammar. After `None` the parser may be anywhere: see [`Parser::attempt`].
pub type Rule<'a, T> = fn(&mut Parser<'a>) -> Option<T>;

pub struct Parser<'a> {
    pub face: &'a Face,
    pub keywords: &'a dyn KeywordSource,
    pub lexicon: Lexicon<'a>,
    pub said: Discourse,
    /// The instructions of an instant or sorcery so far: its lines are one ability and one discourse.
    pub spell: Vec<Effect>,
    /// An additional cost or a kicker cost has an X in it.
    pub x_in_other_cost: bool,
    /// What an earlier line offers in place of the mana cost.
    pub alternative: Option<hotcast_model::Cost>,
    /// What an additional cost was paid with.
    pub paid: Vec<Mention>,
    words: Vec<Word<'a>>,
    position: usize,
    furthest: usize,
    /// The last place at which a rule looked for a word.
    sought: Cell<usize>,
    /// The phrase that got furthest among those that referred to nothing.
    dangling: Range<usize>,
    attempts: u32,
    depth: u32,
}

impl<'a> Parser<'a> {
    pub fn new(face: &'a Face, keywords: &'a dyn KeywordSource) -> Self {
        let (said, spell, words) = (Discourse::of_spell(face), Vec::new(), Vec::new());
        Parser {
            face,
            keywords,
            lexicon: Lexicon::new(keywords),
            said,
            spell,
            x_in_other_cost: false,
            alternative: None,
            paid: Vec::new(),
            words,
            position: 0,
            furthest: 0,
            sought: Cell::new(0),
            dangling: 0..0,
            attempts: 0,
            depth: 0,
        }
    }

    pub fn start_line(&mut self, words: Vec<Word<'a>>) {
        let too_long = words.len() > super::MAX_WORDS;
        self.attempts = if too_long { MAX_ATTEMPTS } else { 0 };
        self.furthest = if too_long { super::MAX_WORDS } else { 0 };
        (self.words, self.position, self.sought, self.dangling) = (words, 0, Cell::new(0), 0..0);
    }

    /// Whether the line was given up on, so that an optional part may have been passed over.
    pub fn is_exhausted(&self) -> bool {
        self.attempts >= MAX_ATTEMPTS
    }

    /// Which stage refused the line, and the offset of the words at fault.
    pub fn refusal(&self) -> (Stage, Option<usize>) {
        let stop = self.furthest.min(self.words.len());
        let is_whole = self.words.get(stop).is_none_or(|word| word.text == ".") || self.sought.get() < stop;
        let (stage, place) = if self.is_exhausted() {
            (Stage::Words, stop)
        } else if !self.dangling.is_empty() && self.dangling.end == stop {
            (Stage::Reference, self.dangling.start)
        } else if is_whole {
            let before = &self.words[..stop.saturating_sub(1)];
            (
                Stage::Model,
                before
                    .iter()
                    .rposition(|word| matches!(&*word.text, "." | ":" | "•"))
                    .map_or(0, |end| end + 1),
            )
        } else {
            (Stage::English, stop)
        };
        (stage, self.words.get(place).map(|word| word.offset))
    }

    /// Remembers a phrase from `start` to here, if it is one that points back and it found nothing.
    #[cold]
    fn note_dangling(&mut self, start: usize) {
        let points_back = |word: &Word| ANAPHORS.contains(&&*word.text);
        let phrase =
            self.words.get(start..self.position).and_then(|words| words.iter().rposition(points_back));
        if let Some(first) = phrase.filter(|_| self.position > self.dangling.end) {
            self.dangling = start + first..self.position;
        }
    }

    pub fn is_spell_card(&self) -> bool {
        self.face.types.intersects(Types::INSTANT | Types::SORCERY)
    }

    /// The word `ahead` places on, or "" past the end.
    pub fn ahead(&self, ahead: usize) -> &str {
        self.sought.set(self.sought.get().max(self.position));
        self.words.get(self.position + ahead).map_or("", |word| &word.text)
    }

    pub fn word(&self) -> &str {
        self.ahead(0)
    }

    pub fn previous_word(&self) -> &str {
        self.word_back(1)
    }

    pub fn word_back(&self, back: usize) -> &str {
        self.position.checked_sub(back).map_or("", |index| &self.words[index].text)
    }

    /// The words from here on.
    pub fn rest(&self) -> &[Word<'a>] {
        &self.words[self.position..]
    }

    /// The words from here to the end of the sentence, leaving out quoted abilities.
    pub fn rest_of_sentence(&self) -> impl Iterator<Item = &str> {
        let (mut quoted, within_quotes) = (false, self.said.is_quoted);
        let words = self.rest().iter().map(|word| &*word.text);
        let outside = words.take_while(move |word| !(within_quotes && *word == "\"")).filter(move |word| {
            quoted ^= *word == "\"";
            !quoted
        });
        outside.take_while(|word| *word != ".")
    }

    pub fn skip(&mut self, count: usize) {
        self.position = (self.position + count).min(self.words.len());
        self.furthest = self.furthest.max(self.position);
        self.said.missed.set(false);
    }

    pub fn step_back(&mut self, count: usize) {
        self.position -= count;
    }

    /// Takes the next word if `read` makes something of it.
    pub fn take<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let value = read(self.word())?;
        self.skip(1);
        Some(value)
    }

    /// How many words fit the pattern, and whether all of it was met. In a pattern, `a|b` is either
    /// word, `a?` may be left out, and `draw+` is "draw" or "draws".
    fn fit(&self, pattern: &str) -> (usize, bool) {
        let (mut count, mut rest) = (0, pattern.as_bytes());
        while !rest.is_empty() {
            let (is_next, length) = fit_item(rest, self.ahead(count).as_bytes());
            if is_next {
                count += 1;
            } else if rest[length - 1] != b'?' {
                return (count, false);
            }
            rest = rest.get(length + 1..).unwrap_or_default();
        }
        (count, true)
    }

    pub fn peek(&self, pattern: &str) -> bool {
        self.fit(pattern).1
    }

    /// Takes the words of `pattern` if they all come next.
    pub fn eat(&mut self, pattern: &str) -> bool {
        let (count, whole) = self.fit(pattern);
        if whole {
            self.skip(count);
        }
        whole
    }

    /// Takes a noun that narrows nothing: "card", "permanent", or a type that the line has named.
    pub fn eat_repeated_noun(&mut self) -> bool {
        let was_said = |noun: &str| {
            self.words[..self.position].iter().any(|word| word.text.trim_end_matches('s') == noun)
        };
        let said = ["creature", "artifact"].into_iter().filter(|noun| was_said(noun)).collect::<Vec<_>>();
        ["card", "permanent"].into_iter().chain(said).any(|noun| self.eat(&format!("{noun}+")))
    }

    pub fn need(&mut self, pattern: &str) -> Option<()> {
        self.eat(pattern).then_some(())
    }

    /// The value of the first row whose pattern comes next.
    pub fn lookup<T: Clone>(&mut self, table: &[(&str, T)]) -> Option<T> {
        table.iter().find(|(pattern, _)| self.eat(pattern)).map(|(_, value)| value.clone())
    }

    /// Tries a rule, and leaves no trace if it fails.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth >= MAX_DEPTH {
            self.attempts = MAX_ATTEMPTS;
        }
        if self.is_exhausted() {
            return None;
        }
        self.attempts += 1;
        self.depth += 1;
        let (position, mark) = (self.position, self.said.mark());
        let value = rule(self);
        self.depth -= 1;
        let has_missed = self.said.missed.take();
        if value.is_none() {
            if has_missed && self.position == self.furthest {
                self.note_dangling(position);
            }
            self.position = position;
            self.said.rewind(mark);
        }
        value
    }

    /// Whether a rule fits here, without taking its words.
    pub fn sees<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> bool {
        let mut fits = false;
        self.attempt(|p| {
            fits = rule(p).is_some();
            None::<()>
        });
        fits
    }

    /// Tries `pattern` followed by a rule.
    pub fn after<T>(&mut self, pattern: &str, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if !self.peek(pattern) {
            return None;
        }
        self.attempt(|p| p.need(pattern).and_then(|()| rule(p)))
    }

    pub fn first_of<T>(&mut self, rules: &[Rule<'a, T>]) -> Option<T> {
        rules.iter().find_map(|rule| self.attempt(rule))
    }

    /// `a`, `a and b` or `a, b, and c`, joined by a word that fits `conjunction`.
    pub fn list<T>(
        &mut self,
        conjunction: &str,
        mut item: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        let more = self.attempt(|p| {
            let mut more = Vec::new();
            while let Some(next) = p.after(",", &mut item) {
                more.push(next);
            }
            if !more.is_empty() {
                p.eat(",");
            }
            p.need(conjunction)?;
            more.push(item(p)?);
            Some(more)
        });
        items.extend(more.into_iter().flatten());
        Some(items)
    }

    /// Whether the ability's text is over.
    pub fn at_end(&self) -> bool {
        self.word().is_empty() || (self.said.is_quoted && (self.peek("\"") || self.peek(", \"")))
    }

    /// A full stop, which a closing quotation mark may hide or stand for.
    pub fn full_stop(&mut self) -> Option<()> {
        let inside_quotes = self.word_back(2) == ".";
        (self.eat(".") || self.at_end() || (inside_quotes && self.previous_word() == "\"")).then_some(())
    }
}

/// Whether `word` fits the first item of a pattern, and that item's length. Most of the reader's time is spent here.
fn fit_item(pattern: &[u8], word: &[u8]) -> (bool, usize) {
    let (mut fits, mut start, mut end) = (false, 0, 0);
    loop {
        while end < pattern.len() && pattern[end] != b' ' && pattern[end] != b'|' {
            end += 1;
        }
        let is_last = end == pattern.len() || pattern[end] == b' ';
        if !fits && (word.is_empty() || pattern.get(start) == word.first()) {
            let choice = &pattern[start..end];
            let choice = choice.strip_suffix(b"?").filter(|_| is_last).unwrap_or(choice);
            fits = match choice.strip_suffix(b"+") {
                Some(stem) => word.strip_prefix(stem).is_some_and(|end| matches!(end, b"" | b"s" | b"es")),
                None => choice == word,
            };
        }
        if is_last {
            return (fits, end);
        }
        (start, end) = (end + 1, end + 1);
    }
}

/// Goes on only if `condition` holds.
pub fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
