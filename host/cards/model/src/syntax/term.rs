//! The generic syntax tree of a script line.

use super::ReadError;

/// A place in a script, counted from 1; 0 for a term that wasn't read from text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub shape: Shape,
    pub at: Position,
}

impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        self.shape == other.shape
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// `flying`, or `damage(self, 2)` with no space before the bracket.
    Word(String, Vec<Argument>),
    /// Never negative: a sign is a term of its own.
    Number(i32),
    /// `"Llanowar Elves"`, with `\"` and `\\` as escapes.
    Text(String),
    /// A run of symbols with its braces: `{2}{R}`, `{T}`.
    Symbols(String),
    /// `+1`, `-x`: a sign with no space after it.
    Signed(Sign, Box<Term>),
    /// `2/2`, `+1/+1`.
    Pair(Box<Term>, Box<Term>),
    /// Two or more operands; arithmetic and comparisons have exactly two and group to the left.
    Infix(Operator, Vec<Term>),
    /// An ability with a colon: a whole line, or in square brackets inside one.
    Clause(Box<Clause>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    pub name: Option<String>,
    pub value: Term,
}

/// `[lead] [head] [option value]...: body`
#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    /// One of [`Clause::LEADS`]; none for an activated ability, whose head is its cost.
    pub lead: Option<String>,
    pub head: Option<Term>,
    /// Each name is one of [`Clause::OPTIONS`].
    pub options: Vec<(String, Term)>,
    pub body: Term,
}

impl Clause {
    pub const LEADS: [&str; 4] = ["spell", "when", "replace", "static"];
    pub const OPTIONS: [&str; 3] = ["from", "if", "only"];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    /// `,` outside an argument list.
    Comma,
    /// `;`
    Then,
    Or,
    And,
    /// Words side by side: `tapped creature`.
    Beside,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    Plus,
    Minus,
    Times,
}

impl Operator {
    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        match self {
            Operator::Comma => 0,
            Operator::Then => 1,
            Operator::Or => 2,
            Operator::And => 3,
            Operator::Beside => 4,
            Operator::Plus | Operator::Minus => 6,
            Operator::Times => 7,
            _ => 5,
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Operator::Comma => ",",
            Operator::Then => ";",
            Operator::Or => "or",
            Operator::And => "and",
            Operator::Beside => "",
            Operator::Less => "<",
            Operator::AtMost => "<=",
            Operator::Equal => "=",
            Operator::Unequal => "!=",
            Operator::AtLeast => ">=",
            Operator::Greater => ">",
            Operator::Plus => "+",
            Operator::Minus => "-",
            Operator::Times => "*",
        }
    }
}

impl From<Shape> for Term {
    fn from(shape: Shape) -> Term {
        Term { shape, at: Position::default() }
    }
}

impl Term {
    pub fn word(word: impl Into<String>) -> Term {
        Shape::Word(word.into(), Vec::new()).into()
    }

    pub fn call(name: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
        let arguments = arguments.into_iter().map(|value| Argument { name: None, value });
        Shape::Word(name.to_owned(), arguments.collect()).into()
    }

    pub fn pair(first: Term, second: Term) -> Term {
        Shape::Pair(Box::new(first), Box::new(second)).into()
    }

    pub fn signed(sign: Sign, term: Term) -> Term {
        Shape::Signed(sign, Box::new(term)).into()
    }

    /// The operands joined by `operator`; a single operand stands alone, and none is `nothing`.
    pub fn join(operator: Operator, operands: impl IntoIterator<Item = Term>) -> Term {
        let mut operands: Vec<Term> = operands.into_iter().collect();
        match operands.len() {
            0 => Term::word("nothing"),
            1 => operands.remove(0),
            _ => Shape::Infix(operator, operands).into(),
        }
    }

    /// The word, if this is one without arguments.
    pub fn as_word(&self) -> Option<&str> {
        match &self.shape {
            Shape::Word(word, arguments) if arguments.is_empty() => Some(word),
            _ => None,
        }
    }

    /// The items of a list, however it is joined: `a, b`, `a and b` or `a b`.
    pub fn items(&self) -> Vec<&Term> {
        match &self.shape {
            Shape::Infix(Operator::Comma | Operator::And | Operator::Beside, operands) => {
                operands.iter().flat_map(Term::items).collect()
            }
            _ => vec![self],
        }
    }

    /// The alternatives of `a or b`.
    pub fn alternatives(&self) -> &[Term] {
        match &self.shape {
            Shape::Infix(Operator::Or, operands) => operands,
            _ => std::slice::from_ref(self),
        }
    }

    pub fn error(&self, message: impl Into<String>) -> ReadError {
        ReadError { at: self.at, message: message.into() }
    }

    pub(crate) fn children_mut(&mut self) -> Vec<&mut Term> {
        match &mut self.shape {
            Shape::Word(_, arguments) => arguments.iter_mut().map(|argument| &mut argument.value).collect(),
            Shape::Number(_) | Shape::Text(_) | Shape::Symbols(_) => Vec::new(),
            Shape::Signed(_, term) => vec![term],
            Shape::Pair(first, second) => vec![first, second],
            Shape::Infix(_, operands) => operands.iter_mut().collect(),
            Shape::Clause(clause) => {
                let options = clause.options.iter_mut().map(|(_, value)| value);
                clause.head.iter_mut().chain(options).chain([&mut clause.body]).collect()
            }
        }
    }
}
