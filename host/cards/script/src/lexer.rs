//! Script text to tokens, a line at a time.

use hotcast_model::syntax::{Operator, Position, Read, ReadError};

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Word(String),
    Number(i32),
    Text(String),
    Symbols(String),
    Operator(Operator),
    /// One of `( ) [ ] : /`.
    Mark(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub at: Position,
    /// Whether white space or a line end comes just before it.
    pub spaced: bool,
}

/// The tokens of one ability, which may span lines.
#[derive(Default)]
pub struct Tokens {
    pub list: Vec<Token>,
    /// Just past the last token.
    pub end: Position,
    /// Where each bracket that is still open stands.
    pub open: Vec<Position>,
}

impl Tokens {
    pub fn push_line(&mut self, line: u32, text: &str) -> Read<()> {
        let mut cursor = Cursor { rest: text, at: Position { line, column: 1 } };
        let mut spaced = true;
        loop {
            spaced |= !cursor.take_while(char::is_whitespace).is_empty();
            let at = cursor.at;
            let Some(first) = cursor.rest.chars().next().filter(|c| *c != '#') else { return Ok(()) };
            let kind = cursor.token(first).map_err(|message| ReadError { at, message })?;
            match kind {
                Kind::Mark('(' | '[') => self.open.push(at),
                Kind::Mark(')' | ']') => drop(self.open.pop()),
                _ => {}
            }
            self.list.push(Token { kind, at, spaced });
            (self.end, spaced) = (cursor.at, false);
        }
    }
}

struct Cursor<'a> {
    rest: &'a str,
    at: Position,
}

impl<'a> Cursor<'a> {
    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.at.column += taken.chars().count() as u32;
        taken
    }

    fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !test(c)).unwrap_or(self.rest.len()))
    }

    fn next(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.take(c.len_utf8());
        Some(c)
    }

    fn token(&mut self, first: char) -> Result<Kind, String> {
        match first {
            '0'..='9' => self.number(),
            '"' | '“' => self.text(first),
            '{' => self.symbols(),
            _ if first.is_alphabetic() || first == '_' => Ok(self.word()),
            _ => self.punctuation(first),
        }
    }

    fn word(&mut self) -> Kind {
        let end = self.rest.find(|c: char| !c.is_alphanumeric() && !"_-'’".contains(c));
        let word = self.rest[..end.unwrap_or(self.rest.len())].trim_end_matches('-');
        match self.take(word.len()) {
            "or" => Kind::Operator(Operator::Or),
            "and" => Kind::Operator(Operator::And),
            word => Kind::Word(word.replace('’', "'")),
        }
    }

    fn number(&mut self) -> Result<Kind, String> {
        let text = self.take_while(char::is_alphanumeric);
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return text.parse().map(Kind::Number).map_err(|_| format!("a number is at most {}", i32::MAX));
        }
        Err(match text.parse::<hotcast_model::ManaCost>() {
            Ok(cost) => format!("mana needs its braces here; did you mean `{cost}`?"),
            Err(_) => format!("`{text}` is not a number"),
        })
    }

    fn text(&mut self, opening: char) -> Result<Kind, String> {
        self.next();
        let mut text = String::new();
        loop {
            match self.next().ok_or("this quotation mark isn't closed on its line")? {
                '"' => return Ok(Kind::Text(text)),
                '”' if opening == '“' => return Ok(Kind::Text(text)),
                '\\' => {
                    let escaped = self.next().filter(|c| matches!(c, '"' | '\\'));
                    text.push(escaped.ok_or(r#"the only escapes are `\"` and `\\`"#)?);
                }
                c => text.push(c),
            }
        }
    }

    fn symbols(&mut self) -> Result<Kind, String> {
        let mut symbols = String::new();
        while self.rest.starts_with('{') {
            self.next();
            let inside = self.take_while(|c| c.is_alphanumeric() || c == '/');
            if self.next() != Some('}') {
                return Err(format!("expected `}}` after `{{{inside}`"));
            }
            symbols.extend(["{", &inside.to_ascii_uppercase(), "}"]);
        }
        Ok(Kind::Symbols(symbols))
    }

    fn punctuation(&mut self, first: char) -> Result<Kind, String> {
        self.next();
        let or_equal = "<>!=".contains(first) && self.rest.starts_with('=') && self.next().is_some();
        Ok(Kind::Operator(match (first, or_equal) {
            ('(' | ')' | '[' | ']' | ':' | '/', _) => return Ok(Kind::Mark(first)),
            (',', _) => Operator::Comma,
            (';', _) => Operator::Then,
            ('+', _) => Operator::Plus,
            ('-' | '−' | '–', _) => Operator::Minus,
            ('*', _) => Operator::Times,
            ('=', _) => Operator::Equal,
            ('!', true) => Operator::Unequal,
            ('<', false) => Operator::Less,
            ('<', true) => Operator::AtMost,
            ('>', false) => Operator::Greater,
            ('>', true) => Operator::AtLeast,
            _ => return Err(format!("unexpected `{}`", first.escape_debug())),
        }))
    }
}
