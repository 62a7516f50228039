//! Script-defined keywords, which expand while a term is read.

use super::{Node, Position, Read, Shape, Term};
use crate::{Ability, KeywordUse, Name};
use std::cell::Cell;
use std::collections::BTreeMap;

/// How deeply keywords may be defined in terms of other keywords.
pub const MAX_KEYWORD_DEPTH: u32 = 8;
/// How many terms the keywords of one card may expand to.
pub const MAX_EXPANDED_TERMS: usize = 5_000;

/// `keyword name(parameters)` and the abilities that it is shorthand for.
#[derive(Clone, Debug, PartialEq)]
pub struct KeywordDefinition {
    pub name: String,
    pub parameters: Vec<String>,
    pub body: Vec<Term>,
}

/// Where the reader looks keywords up.
pub trait KeywordSource {
    fn keyword(&self, name: &str) -> Option<&KeywordDefinition>;

    fn keyword_names(&self) -> Vec<String>;
}

impl KeywordSource for BTreeMap<String, KeywordDefinition> {
    fn keyword(&self, name: &str) -> Option<&KeywordDefinition> {
        self.get(name)
    }

    fn keyword_names(&self) -> Vec<String> {
        self.keys().cloned().collect()
    }
}

/// What reading a term needs besides the term.
pub struct Context<'a> {
    keywords: &'a dyn KeywordSource,
    depth: Cell<u32>,
    expanded_terms: Cell<usize>,
}

impl<'a> Context<'a> {
    pub fn new(keywords: &'a dyn KeywordSource) -> Self {
        Context { keywords, depth: Cell::new(0), expanded_terms: Cell::new(0) }
    }

    pub fn keywords(&self) -> &'a dyn KeywordSource {
        self.keywords
    }

    /// Expands `term` if it names a script-defined keyword.
    pub fn expand(&self, term: &Term) -> Option<Read<KeywordUse>> {
        let Shape::Word(name, arguments) = &term.shape else { return None };
        let definition = self.keywords.keyword(name)?;
        if arguments.len() != definition.parameters.len()
            || arguments.iter().any(|given| given.name.is_some())
        {
            let form = Term::call(name, definition.parameters.iter().map(Term::word));
            return Some(Err(term.error(format!("this keyword is written `{form}`"))));
        }
        let depth = self.depth.get();
        if depth >= MAX_KEYWORD_DEPTH {
            let message =
                format!("`{name}` expands to itself, or through more than {MAX_KEYWORD_DEPTH} keywords");
            return Some(Err(term.error(message)));
        }
        let arguments: Vec<Term> = arguments.iter().map(|given| given.value.clone()).collect();
        self.depth.set(depth + 1);
        let abilities = definition.body.iter().map(|line| {
            let mut line = line.clone();
            self.substitute(&mut line, &definition.parameters, &arguments, term.at)?;
            Ability::read(&line, self)
        });
        let abilities: Read<Vec<Ability>> = abilities.collect();
        self.depth.set(depth);
        Some(match abilities {
            Ok(abilities) => Ok(KeywordUse { name: Name::new(name), arguments, abilities }),
            Err(error) if depth == 0 => Err(term.error(format!("in the keyword `{name}`: {error}"))),
            Err(error) => Err(error),
        })
    }

    fn substitute(
        &self,
        term: &mut Term,
        parameters: &[String],
        arguments: &[Term],
        at: Position,
    ) -> Read<()> {
        term.at = at;
        self.expanded_terms.set(self.expanded_terms.get() + 1);
        if self.expanded_terms.get() > MAX_EXPANDED_TERMS {
            return Err(term.error(format!("the card expands to more than {MAX_EXPANDED_TERMS} terms")));
        }
        let parameter = term.as_word().and_then(|word| parameters.iter().position(|name| name == word));
        if let Some(index) = parameter {
            *term = arguments[index].clone();
        }
        // An argument is walked only to be counted: its words aren't this keyword's parameters.
        let parameters = if parameter.is_some() { &[] } else { parameters };
        term.children_mut()
            .into_iter()
            .try_for_each(|child| self.substitute(child, parameters, arguments, at))
    }
}
