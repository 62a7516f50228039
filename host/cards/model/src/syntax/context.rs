//! What scripts define, which expands while a term is read.

use super::{DefinitionKind, KeywordDefinition, KeywordSource, Node, Position, Read, Shape, Term};
use crate::{Ability, Designation, KeywordUse, Name};
use std::cell::{Cell, RefCell};

/// How deeply keywords, actions and tokens may be defined in terms of others.
pub const MAX_KEYWORD_DEPTH: u32 = 8;
/// How deeply designations may bring others, as each room of a dungeon does the next.
pub const MAX_DESIGNATION_DEPTH: usize = 12;
/// How many terms the definitions that one card uses may expand to.
pub const MAX_EXPANDED_TERMS: usize = 5_000;

/// What reading a term needs besides the term.
pub struct Context<'a> {
    keywords: &'a dyn KeywordSource,
    /// The definitions being expanded, the outermost first.
    open: RefCell<Vec<&'a KeywordDefinition>>,
    expanded_terms: Cell<usize>,
    /// Those that have been read, since many paths lead to the same room.
    pub(crate) designations: RefCell<Vec<Designation>>,
}

impl<'a> Context<'a> {
    pub fn new(keywords: &'a dyn KeywordSource) -> Self {
        let (open, designations) = Default::default();
        Context { keywords, open, expanded_terms: Cell::new(0), designations }
    }

    pub fn keywords(&self) -> &'a dyn KeywordSource {
        self.keywords
    }

    /// The definition of this kind that the term names.
    pub(crate) fn named_by(&self, kind: DefinitionKind, term: &Term) -> Option<&'a KeywordDefinition> {
        let Shape::Word(name, _) = &term.shape else { return None };
        self.keywords.defined(kind, name)
    }

    pub(crate) fn is_inside(&self, definition: &KeywordDefinition) -> bool {
        self.open.borrow().iter().any(|open| (open.kind, &open.name) == (definition.kind, &definition.name))
    }

    pub(crate) fn depth(&self) -> usize {
        self.open.borrow().len()
    }

    /// Expands `term` if it names a script-defined keyword.
    pub fn expand(&self, term: &Term) -> Option<Read<KeywordUse>> {
        let Shape::Word(name, arguments) = &term.shape else { return None };
        let definition = self.keywords.keyword(name)?;
        if arguments.len() != definition.parameters.len()
            || arguments.iter().any(|given| given.name.is_some())
        {
            return Some(Err(term.error(format!("this keyword is written `{}`", definition.form()))));
        }
        let arguments: Vec<Term> = arguments.iter().map(|given| given.value.clone()).collect();
        let abilities = self.inside(definition, term, || {
            let ability = |line| Ability::read(&self.filled(line, definition, &arguments, term.at)?, self);
            definition.body.iter().map(ability).collect()
        });
        let wording = definition.texts("says").next().map(|wording| definition.worded(wording, &arguments));
        let kind_of = definition.setting("kind_of").and_then(Term::as_word).map(Name::new);
        Some(abilities.map(|abilities| KeywordUse {
            name: Name::new(name),
            arguments,
            wording,
            kind_of,
            abilities,
        }))
    }

    /// A script's keyword that has the name of a word which the language gained later goes on meaning that
    /// keyword, wherever it can.
    pub(crate) fn expand_in_place_of_word(&self, term: &Term) -> Option<Read<KeywordUse>> {
        let definition = self.named_by(DefinitionKind::Keyword, term).filter(|it| !self.is_inside(it))?;
        let Shape::Word(_, arguments) = &term.shape else { return None };
        let fits = arguments.len() == definition.parameters.len();
        self.expand(term).filter(|_| fits && arguments.iter().all(|given| given.name.is_none()))
    }

    /// Reads the lines of a definition, for the use of it that `term` is.
    pub(crate) fn inside<T>(
        &self,
        definition: &'a KeywordDefinition,
        term: &Term,
        read: impl FnOnce() -> Read<T>,
    ) -> Read<T> {
        let (kind, name) = (definition.kind.word(), &definition.name);
        let is_designation = |open: &KeywordDefinition| open.kind == DefinitionKind::Designation;
        let (open, most) = match is_designation(definition) {
            true => {
                (self.open.borrow().iter().filter(|it| is_designation(it)).count(), MAX_DESIGNATION_DEPTH)
            }
            false => {
                let since = self.open.borrow().iter().rev().take_while(|it| !is_designation(it)).count();
                (since, MAX_KEYWORD_DEPTH as usize)
            }
        };
        if open >= most {
            return Err(
                term.error(format!("`{name}` expands to itself, or through more than {most} {kind}s"))
            );
        }
        self.open.borrow_mut().push(definition);
        let value = read();
        self.open.borrow_mut().pop();
        value.map_err(|error| match self.depth() {
            0 => term.error(format!("in the {kind} `{name}`: {error}")),
            _ => error,
        })
    }

    /// A line of a definition with the arguments in place of its parameters.
    pub(crate) fn filled(
        &self,
        line: &Term,
        definition: &KeywordDefinition,
        arguments: &[Term],
        at: Position,
    ) -> Read<Term> {
        let (mut line, names) = (line.clone(), definition.parameters.iter().map(|it| it.name.as_str()));
        self.substitute(&mut line, &names.collect::<Vec<_>>(), arguments, at).map(|()| line)
    }

    fn substitute(&self, term: &mut Term, parameters: &[&str], arguments: &[Term], at: Position) -> Read<()> {
        term.at = at;
        self.expanded_terms.set(self.expanded_terms.get() + 1);
        if self.expanded_terms.get() > MAX_EXPANDED_TERMS {
            return Err(term.error(format!("the card expands to more than {MAX_EXPANDED_TERMS} terms")));
        }
        let parameter = term.as_word().and_then(|word| parameters.iter().position(|name| *name == word));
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
