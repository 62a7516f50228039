//! The bridge between the model and script text.
//!
//! Text is parsed into generic [`Term`]s, which know nothing about Magic. [`Node::read`] turns a term
//! into the model and [`Node::write`] turns it back; a term prints as script text.

mod arguments;
mod context;
mod declare;
mod definition;
mod leaves;
mod print;
mod term;

pub use arguments::Arguments;
pub use context::{Context, MAX_DESIGNATION_DEPTH, MAX_EXPANDED_TERMS, MAX_KEYWORD_DEPTH};
pub(crate) use declare::vocabulary;
pub use definition::{DefinitionKind, KeywordDefinition, KeywordSource, Piece, Placeholder, Takes, pieces};
pub use term::{Argument, Clause, Operator, Position, Shape, Sign, Term};

use std::any::Any;

/// Why a term couldn't be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    pub at: Position,
    pub message: String,
}

pub type Read<T> = Result<T, ReadError>;

/// Called on each node of a tree, parents first. It returns whether to go on into the children.
pub type Visitor<'a> = dyn FnMut(&mut dyn Any) -> bool + 'a;

/// A part of the model that has a script form.
pub trait Node: Sized + 'static {
    /// Whether an argument of this type is written as a bare word when it is on.
    const IS_FLAG: bool = false;

    fn read(term: &Term, context: &Context) -> Read<Self>;

    fn write(&self) -> Term;

    fn walk_children(&mut self, _visitor: &mut Visitor) {}

    fn walk(&mut self, visitor: &mut Visitor) {
        if visitor(self) {
            self.walk_children(visitor);
        }
    }

    /// Whether `test` holds for some node of type `T` in this tree.
    fn any_node<T: 'static>(&self, mut test: impl FnMut(&T) -> bool) -> bool
    where
        Self: Clone,
    {
        let mut found = false;
        self.clone().walk(&mut |node| {
            found |= node.downcast_ref().is_some_and(&mut test);
            !found
        });
        found
    }
}

/// A category of the script language whose words are declared with `vocabulary!`.
pub trait Vocabulary {
    const CATEGORY: &'static str;

    fn entries() -> Vec<Entry>;

    /// Its English, if that is declared with the word.
    fn saying(&self) -> Option<Saying<'_>>;
}

/// The English of one use of a word.
///
/// In the pattern, `{name}` is that argument in English, and `{name?text}` is the text if the argument is on
/// or given. A player takes a verb, as in `{who:gain}`, or `{who:'s}`. A filter is "a creature", or with
/// `{what:s}` "creatures", or with `{what:-}` "creature". An amount takes a noun, as in `{count:card}`.
pub struct Saying<'a> {
    pub pattern: &'static str,
    pub parts: Vec<(&'static str, &'a dyn Any)>,
}

/// The forms of a category that aren't a word with arguments, such as `a or b` and `+1/+1`.
pub(crate) trait Special: Sized {
    /// Tried before the declared words.
    fn read_first(_term: &Term, _context: &Context) -> Option<Read<Self>> {
        None
    }

    /// Tried when no declared word fits; `None` if the term isn't one of these forms either.
    fn read_special(_term: &Term, _context: &Context) -> Option<Read<Self>> {
        None
    }

    fn write_special(&self) -> Option<Term> {
        None
    }

    /// Words that these forms accept, to suggest.
    fn special_words(_context: &Context) -> Vec<String> {
        Vec::new()
    }
}

/// One word of the script language, for the reference page.
#[derive(Clone, Debug)]
pub struct Entry {
    pub name: &'static str,
    pub description: String,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: &'static str,
    /// The Rust type as declared, such as `Ref` or `Option<Filter>`.
    pub kind: &'static str,
    /// The value when it is left out, as script text; `None` if it is required.
    pub default: Option<String>,
}
