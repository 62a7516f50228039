//! Tokens to a [`Term`]: the inverse of a term's `Display`.

use super::lexer::{Kind, Token, Tokens};
use hotcast_model::syntax::{Argument, Clause, Operator, Position, Read, ReadError, Shape, Sign, Term};

/// How deeply brackets may nest in one ability.
pub const MAX_NESTING: usize = 32;
/// How many of `+`, `-` and `*` one ability may hold, since each deepens the tree.
pub const MAX_ARITHMETIC: usize = 64;

const ARGUMENT: u8 = 1;

/// Parses one ability, or any other term. Line ends count as spaces.
pub fn parse_term(text: &str) -> Read<Term> {
    let mut tokens = Tokens::default();
    (1..).zip(text.lines()).try_for_each(|(number, line)| tokens.push_line(number, line))?;
    parse_tokens(&tokens)
}

pub(super) fn parse_tokens(tokens: &Tokens) -> Read<Term> {
    if let Some(&at) = tokens.open.last() {
        return Err(ReadError { at, message: "this bracket isn't closed".to_owned() });
    }
    let mut parser = Parser { rest: &tokens.list, end: tokens.end, depth: 0, arithmetic: 0, in_head: false };
    let term = parser.ability()?;
    if parser.rest.is_empty() { Ok(term) } else { Err(parser.expected("the end of the line")) }
}

struct Parser<'a> {
    rest: &'a [Token],
    end: Position,
    depth: usize,
    arithmetic: usize,
    /// Before a clause's colon and outside brackets, where `if`, `from` and `only` begin options.
    in_head: bool,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Option<&'a Kind> {
        self.rest.first().map(|token| &token.kind)
    }

    fn at(&self) -> Position {
        self.rest.first().map_or(self.end, |token| token.at)
    }

    fn advance(&mut self) {
        self.rest = &self.rest[1..];
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.peek() == Some(&kind);
        if found {
            self.advance();
        }
        found
    }

    fn error(&self, message: String) -> ReadError {
        ReadError { at: self.at(), message }
    }

    fn expected(&self, what: &str) -> ReadError {
        let found = match self.peek() {
            None => return self.error(format!("expected {what}, but the line ends")),
            Some(Kind::Word(text) | Kind::Symbols(text)) => text.clone(),
            Some(Kind::Text(text)) => format!("{text:?}"),
            Some(Kind::Number(number)) => number.to_string(),
            Some(Kind::Operator(operator)) => operator.text().to_owned(),
            Some(Kind::Mark(mark)) => mark.to_string(),
        };
        let hint = if found == ":" { "; an ability inside another goes in square brackets" } else { "" };
        self.error(format!("expected {what}, not `{found}`{hint}"))
    }

    /// Whether the word that comes next has a bracket right after it.
    fn at_call(&self) -> bool {
        self.rest.get(1).is_some_and(|next| next.kind == Kind::Mark('(') && !next.spaced)
    }

    fn at_word(&self, words: &[&str]) -> Option<&'a String> {
        match self.peek() {
            Some(Kind::Word(word)) if words.contains(&word.as_str()) => Some(word),
            _ => None,
        }
    }

    fn at_option(&self) -> Option<&'a String> {
        self.at_word(&Clause::OPTIONS).filter(|_| self.in_head && !self.at_call())
    }

    fn colon_ahead(&self) -> bool {
        let mut depth = 0;
        for token in self.rest {
            match token.kind {
                Kind::Mark(':') if depth == 0 => return true,
                Kind::Mark(')' | ']') if depth == 0 => break,
                Kind::Mark('(' | '[') => depth += 1,
                Kind::Mark(')' | ']') => depth -= 1,
                _ => {}
            }
        }
        false
    }

    fn ability(&mut self) -> Read<Term> {
        if !self.colon_ahead() {
            return self.expression(0);
        }
        let at = self.at();
        let lead = self.at_word(&Clause::LEADS).cloned().inspect(|_| self.advance());
        self.in_head = true;
        let has_head = self.peek() != Some(&Kind::Mark(':')) && self.at_option().is_none();
        let head = has_head.then(|| self.expression(0)).transpose()?;
        let mut options = Vec::new();
        while let Some(name) = self.at_option() {
            self.advance();
            options.push((name.clone(), self.expression(ARGUMENT)?));
        }
        self.in_head = false;
        if !self.eat(Kind::Mark(':')) {
            return Err(self.expected("`:`"));
        }
        let body = self.expression(0)?;
        Ok(Term { shape: Shape::Clause(Box::new(Clause { lead, head, options, body })), at })
    }

    /// The operator that joins what was just read to what comes next.
    fn operator_ahead(&self) -> Option<Operator> {
        let [token, after @ ..] = self.rest else { return None };
        match token.kind {
            Kind::Operator(Operator::Plus | Operator::Minus)
                if token.spaced && after.first().is_some_and(|next| !next.spaced) =>
            {
                Some(Operator::Beside)
            }
            Kind::Operator(operator) => Some(operator),
            Kind::Mark(')' | ']' | ':' | '/') => None,
            _ => self.at_option().is_none().then_some(Operator::Beside),
        }
    }

    fn expression(&mut self, loosest: u8) -> Read<Term> {
        let at = self.at();
        let mut left = self.pair()?;
        while let Some(operator) = self.operator_ahead().filter(|ahead| ahead.precedence() >= loosest) {
            let is_list = operator.precedence() <= Operator::Beside.precedence();
            self.arithmetic += usize::from(operator.precedence() >= Operator::Plus.precedence());
            if self.arithmetic > MAX_ARITHMETIC {
                return Err(self.error(format!("an ability has at most {MAX_ARITHMETIC} sums and products")));
            }
            let mut operands = vec![left];
            while self.operator_ahead() == Some(operator) && (is_list || operands.len() < 2) {
                if operator != Operator::Beside {
                    self.advance();
                }
                operands.push(self.expression(operator.precedence() + 1)?);
            }
            let is_comparison = |operator: Operator| operator.precedence() == Operator::Less.precedence();
            if is_comparison(operator) && self.operator_ahead().is_some_and(is_comparison) {
                return Err(self.error("comparisons can't be chained; join them with `and`".to_owned()));
            }
            left = Term { shape: Shape::Infix(operator, operands), at };
        }
        Ok(left)
    }

    fn pair(&mut self) -> Read<Term> {
        let first = self.signed()?;
        if !self.eat(Kind::Mark('/')) {
            return Ok(first);
        }
        Ok(Term { at: first.at, ..Term::pair(first, self.signed()?) })
    }

    fn signed(&mut self) -> Read<Term> {
        let at = self.at();
        let sign = match self.peek() {
            Some(Kind::Operator(Operator::Plus)) => Sign::Plus,
            Some(Kind::Operator(Operator::Minus)) => Sign::Minus,
            _ => return self.atom(),
        };
        self.advance();
        Ok(Term { at, ..Term::signed(sign, self.atom()?) })
    }

    fn atom(&mut self) -> Read<Term> {
        let at = self.at();
        let shape = match self.peek() {
            Some(Kind::Mark('(')) => return self.bracketed(')', |parser| parser.expression(0)),
            Some(Kind::Mark('[')) => return self.bracketed(']', Parser::ability),
            Some(Kind::Word(word)) if self.at_call() => {
                self.advance();
                let arguments = self.bracketed(')', Parser::arguments)?;
                return Ok(Term { shape: Shape::Word(word.clone(), arguments), at });
            }
            Some(Kind::Word(word)) => Shape::Word(word.clone(), Vec::new()),
            Some(Kind::Number(number)) => Shape::Number(*number),
            Some(Kind::Text(text)) => Shape::Text(text.clone()),
            Some(Kind::Symbols(symbols)) => Shape::Symbols(symbols.clone()),
            _ => return Err(self.expected("a word, a number or a symbol")),
        };
        self.advance();
        Ok(Term { shape, at })
    }

    fn bracketed<T>(&mut self, closing: char, inside: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        if self.depth == MAX_NESTING {
            return Err(self.error(format!("brackets nest at most {MAX_NESTING} deep")));
        }
        self.advance();
        self.depth += 1;
        let in_head = std::mem::take(&mut self.in_head);
        let value = inside(self)?;
        self.in_head = in_head;
        self.depth -= 1;
        if self.eat(Kind::Mark(closing)) { Ok(value) } else { Err(self.expected(&format!("`{closing}`"))) }
    }

    fn arguments(&mut self) -> Read<Vec<Argument>> {
        let mut arguments = Vec::new();
        while self.peek() != Some(&Kind::Mark(')')) {
            let name = match self.rest {
                [Token { kind: Kind::Word(name), .. }, Token { kind: Kind::Mark(':'), .. }, rest @ ..] => {
                    self.rest = rest;
                    Some(name.clone())
                }
                _ => None,
            };
            arguments.push(Argument { name, value: self.expression(ARGUMENT)? });
            if !self.eat(Kind::Operator(Operator::Comma)) {
                break;
            }
        }
        Ok(arguments)
    }
}
