//! PGN's tokens, in the forms that people and programs really write.

use hotcast_text::Diagnostic;
use std::path::Path;

/// How much of a line an error quotes.
const MAX_QUOTED_BYTES: usize = 400;

/// The usual signs for numeric annotation glyphs.
#[rustfmt::skip]
const SIGNS: [(&str, u32); 23] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("□", 7), ("=", 10), ("∞", 13),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15), ("+/-", 16), ("±", 16),
    ("-/+", 17), ("∓", 17), ("+-", 18), ("-+", 19), ("~", 13), ("N", 146),
];

pub(super) enum Token<'t> {
    Tag(&'t str, String),
    /// What stands between braces.
    Comment(&'t str),
    /// The rest of a line, from its `;` or `%`.
    Remark(&'t str),
    /// `1.`, which may start a game. Other move numbers tell nothing, and are passed over.
    FirstNumber,
    /// Any word that is nothing else.
    Move(&'t str),
    Nag(u32),
    Open,
    Close,
    Result(&'static str),
    Fault(&'static str),
}

/// Where a token starts.
#[derive(Clone, Copy, Default)]
pub(super) struct Place<'t> {
    line: u32,
    /// The text from the start of that line on, and the token's offset in it.
    from_line: &'t str,
    offset: usize,
    /// Whether an empty line comes just before.
    pub follows_gap: bool,
}

impl Place<'_> {
    pub fn error(&self, path: &Path, message: String) -> Diagnostic {
        let fault = Diagnostic::error(path, self.line, message);
        let shown = &self.from_line[..self.from_line.floor_char_boundary(MAX_QUOTED_BYTES)];
        match shown.get(..self.offset) {
            Some(before) => fault.quoting(first_line(shown), before.chars().count() as u32 + 1),
            None => fault,
        }
    }
}

pub(super) struct Lexer<'t> {
    rest: &'t str,
    line: u32,
    from_line: &'t str,
    /// Whether only move numbers have come since an empty line.
    follows_gap: bool,
}

impl<'t> Lexer<'t> {
    pub fn new(text: &'t str) -> Lexer<'t> {
        Lexer { rest: text, line: 1, from_line: text, follows_gap: false }
    }

    fn take(&mut self, length: usize) -> &'t str {
        let (taken, rest) = self.rest.split_at(length);
        if let Some(last) = taken.rfind('\n') {
            self.line += taken.matches('\n').count() as u32;
            self.from_line = &self.rest[last + 1..];
        }
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'t str {
        self.take(self.rest.find(|c| !belongs(c)).unwrap_or(self.rest.len()))
    }

    /// Nothing for what has no meaning.
    fn token(&mut self, first: char, starts_line: bool) -> Option<Token<'t>> {
        Some(match first {
            ';' | '%' if first == ';' || starts_line => {
                Token::Remark(self.take_while(|c| c != '\n').trim_end())
            }
            '[' => self.tag().unwrap_or_else(|| {
                self.take_while(|c| c != '\n');
                Token::Fault("a tag is written like [Event \"Name\"]")
            }),
            '{' => match self.rest.find('}') {
                Some(end) => Token::Comment(&self.take(end + 1)[1..end]),
                None => self.skip(self.rest.len(), Token::Fault("this comment isn't closed")),
            },
            '}' | ']' => self.skip(1, Token::Fault("this bracket closes nothing")),
            '(' => self.skip(1, Token::Open),
            ')' => self.skip(1, Token::Close),
            '*' => self.skip(1, Token::Result("*")),
            '$' => {
                self.take(1);
                let number = self.take_while(|c| c.is_ascii_digit()).parse();
                number.map_or(Token::Fault("`$` needs a small number after it"), Token::Nag)
            }
            '!' | '?' => {
                let marks = self.rest.bytes().take(2).take_while(|mark| b"!?".contains(mark)).count();
                Token::Nag(nag(self.take(marks))?)
            }
            '.' | '…' | ',' => self.skip(first.len_utf8(), None)?,
            _ => return self.word(),
        })
    }

    fn skip<T>(&mut self, length: usize, token: T) -> T {
        self.take(length);
        token
    }

    fn word(&mut self) -> Option<Token<'t>> {
        let ends_word = |c: char| c.is_whitespace() || "{}()[];$!?*,".contains(c);
        let after_digits = self.rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_number = self.rest.starts_with(|c| matches!(c, '1'..='9'))
            && after_digits.chars().next().is_none_or(|next| ends_word(next) || ".…".contains(next));
        if is_number {
            let is_first = self.take(self.rest.len() - after_digits.len()) == "1";
            let is_blacks = self.rest.trim_start_matches('.').trim_start().starts_with(['.', '…'])
                || self.rest.starts_with("..");
            return (is_first && !is_blacks).then_some(Token::FirstNumber);
        }
        let word = self.take_while(|c| !ends_word(c));
        let word = word.strip_suffix("e.p.").unwrap_or(word);
        let known = result(word).map(Token::Result).or_else(|| nag(word).map(Token::Nag));
        known.or((!word.is_empty()).then_some(Token::Move(word)))
    }

    /// A quotation mark that isn't escaped ends the value only if the bracket follows.
    fn tag(&mut self) -> Option<Token<'t>> {
        let blank = [' ', '\t'];
        let inside = self.rest[1..].trim_start_matches(blank);
        let (name, rest) = inside.split_at(inside.find(|c: char| c.is_whitespace() || "\"[]".contains(c))?);
        let mut chars =
            rest.trim_start_matches(blank).strip_prefix('"').filter(|_| !name.is_empty())?.chars();
        let mut value = String::new();
        loop {
            match chars.next().filter(|c| *c != '\n')? {
                '\\' if chars.as_str().starts_with(['\\', '"']) => value.extend(chars.next()),
                '"' if let Some(after) = chars.as_str().trim_start_matches(blank).strip_prefix(']') => {
                    return Some(self.skip(self.rest.len() - after.len(), Token::Tag(name, value)));
                }
                other => value.push(other),
            }
        }
    }
}

impl<'t> Iterator for Lexer<'t> {
    type Item = (Place<'t>, Token<'t>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.follows_gap |= self.take_while(char::is_whitespace).matches('\n').nth(1).is_some();
            let Lexer { line, from_line, follows_gap, rest } = *self;
            let place = Place { line, from_line, offset: from_line.len() - rest.len(), follows_gap };
            if let Some(token) = self.token(rest.chars().next()?, place.offset == 0) {
                self.follows_gap = false;
                return Some((place, token));
            }
        }
    }
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap_or_default()
}

fn nag(sign: &str) -> Option<u32> {
    SIGNS.iter().find(|(known, _)| *known == sign).map(|(_, number)| *number)
}

/// A result in its standard form.
pub(super) fn result(word: &str) -> Option<&'static str> {
    match word {
        "1-0" | "1–0" | "1:0" => Some("1-0"),
        "0-1" | "0–1" | "0:1" => Some("0-1"),
        "1/2-1/2" | "1/2" | "½-½" | "½–½" | "½:½" => Some("1/2-1/2"),
        _ => None,
    }
}
