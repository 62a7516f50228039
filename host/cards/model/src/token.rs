//! Tokens and lists of types, which scripts write as a row of words.

use crate::syntax::{Context, DefinitionKind, Node, Operator, Read, Shape, Term, Visitor};
use crate::{Ability, Colors, Face, Name, Types, did_you_mean, subtypes};

/// Reads a capitalised word as a subtype. A set may invent subtypes, so an unknown one is accepted
/// unless it is a near miss of a known one; double quotes insist on it.
pub(crate) fn read_subtype(term: &Term) -> Read<Name> {
    let word = term.to_string();
    match subtypes::probable_slip(&word) {
        Some(meant) => Err(term.error(format!(
            "unknown subtype `{word}`; did you mean `{meant}`? Write \"{word}\" in quotes if it is a new one"
        ))),
        None => Ok(Name::new(&word)),
    }
}

pub(crate) fn write_subtype(name: &Name) -> Term {
    let text = name.as_str();
    let bare = text.starts_with(char::is_uppercase) && subtypes::probable_slip(text).is_none();
    if bare { name.write() } else { text.to_owned().write() }
}

/// `legendary artifact creature Golem`, in any order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypeList {
    pub types: Types,
    pub subtypes: Vec<Name>,
}

impl TypeList {
    /// Adds the type or subtype that `term` is, and says whether it is one.
    fn absorb(&mut self, term: &Term) -> Read<bool> {
        match (&term.shape, term.as_word()) {
            (Shape::Text(text), _) => self.subtypes.push(Name::new(text)),
            (_, Some(word)) if word.starts_with(char::is_uppercase) => {
                self.subtypes.push(read_subtype(term)?)
            }
            (_, word) => match word.and_then(Types::from_word) {
                Some(types) => self.types |= types,
                None => return Ok(false),
            },
        }
        Ok(true)
    }

    fn terms(&self) -> impl Iterator<Item = Term> {
        self.subtypes.iter().map(write_subtype).chain(self.types.words().map(Term::word))
    }
}

impl Node for TypeList {
    fn read(term: &Term, _: &Context) -> Read<Self> {
        let mut list = TypeList::default();
        for item in term.items() {
            if !list.absorb(item)? {
                let hint = did_you_mean(&item.to_string(), Types::all().words());
                return Err(item.error(format!("unknown type `{item}`{hint}")));
            }
        }
        Ok(list)
    }

    fn write(&self) -> Term {
        Term::join(Operator::Beside, self.terms())
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        self.subtypes.walk(visitor);
    }
}

/// `1/1 black Faerie Rogue creature flying`, with `named("...")` if its subtypes aren't its name.
#[derive(Clone, Debug, Default)]
pub struct Token {
    /// The `token` block that it is, with nothing changed (rule 111.10).
    pub defined_as: Option<Name>,
    pub name: Option<String>,
    pub size: Option<(i32, i32)>,
    pub colors: Colors,
    pub types: TypeList,
    pub abilities: Vec<Ability>,
    /// What it transforms into (rule 111.10i).
    pub back: Option<Box<Token>>,
}

impl PartialEq for Token {
    fn eq(&self, other: &Token) -> bool {
        self.write() == other.write()
    }
}

impl Token {
    /// The characteristics that the token is created with (rule 111.4).
    pub fn face(&self) -> Face {
        let subtypes = &self.types.subtypes;
        let from_subtypes = || subtypes.iter().map(Name::as_str).collect::<Vec<_>>().join(" ");
        Face {
            name: self.name.clone().unwrap_or_else(from_subtypes),
            types: self.types.types,
            subtypes: subtypes.clone(),
            color_indicator: Some(self.colors),
            size: self.size,
            abilities: self.abilities.clone(),
            ..Face::default()
        }
    }
}

impl Token {
    fn described(term: &Term, items: Vec<&Term>, context: &Context) -> Read<Token> {
        let mut token = Token::default();
        for item in items {
            match &item.shape {
                Shape::Pair(power, toughness) if token.size.is_none() => {
                    token.size = Some((i32::read(power, context)?, i32::read(toughness, context)?));
                }
                Shape::Word(word, name) if word == "named" && name.len() == 1 && token.name.is_none() => {
                    token.name = Some(String::read(&name[0].value, context)?);
                }
                _ if token.types.absorb(item)? => {}
                _ => match Colors::read(item, context) {
                    Ok(color) => token.colors |= color,
                    Err(_) => token.abilities.push(Ability::read(item, context)?),
                },
            }
        }
        if !token.types.types.intersects(Types::PERMANENT) {
            let hint = did_you_mean(&term.to_string(), context.keywords().names_of(DefinitionKind::Token));
            return Err(term.error(format!("a token needs a permanent type, such as `creature`{hint}")));
        }
        if token.types.types.contains(Types::CREATURE) && token.size.is_none() {
            return Err(term.error("a creature token needs a size, such as `1/1`"));
        }
        Ok(token)
    }
}

impl Node for Token {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        let Some(definition) = term.as_word().and_then(|_| context.named_by(DefinitionKind::Token, term))
        else {
            return Token::described(term, term.items(), context);
        };
        context.inside(definition, term, || {
            let lines = definition.body.iter().map(|line| context.filled(line, definition, &[], term.at));
            let lines = lines.collect::<Read<Vec<Term>>>()?;
            let token = Token::described(term, lines.iter().flat_map(Term::items).collect(), context)?;
            let back = definition.setting("back").map(|line| {
                let line = context.filled(line, definition, &[], term.at)?;
                Token::described(term, line.items(), context).map(Box::new)
            });
            Ok(Token { defined_as: Some(Name::new(&definition.name)), back: back.transpose()?, ..token })
        })
    }

    fn write(&self) -> Term {
        if let Some(name) = &self.defined_as {
            return name.write();
        }
        let size = self.size.map(|(power, toughness)| Term::pair(power.write(), toughness.write()));
        let words = size.into_iter().chain(self.colors.words().map(Term::word)).chain(self.types.terms());
        let name = self.name.as_ref().map(|name| Term::call("named", [name.write()]));
        Term::join(Operator::Beside, words.chain(name).chain(self.abilities.iter().map(Node::write)))
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        self.types.walk(visitor);
        self.abilities.walk(visitor);
    }
}
