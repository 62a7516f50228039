//! What a script defines besides cards, as it was written.

use super::{Shape, Term};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    Keyword,
    Action,
    Token,
    Designation,
    AbilityWord,
}

impl DefinitionKind {
    pub const ALL: [DefinitionKind; 5] =
        [Self::Keyword, Self::Action, Self::Token, Self::Designation, Self::AbilityWord];

    /// The word that begins its block.
    pub fn word(self) -> &'static str {
        ["keyword", "action", "token", "designation", "ability_word"][self as usize]
    }

    /// The lines that its block may have besides its body.
    pub fn settings(self) -> &'static [&'static str] {
        match self {
            Self::Keyword => &["says", "kind_of"],
            Self::Action => &["says", "costs"],
            Self::Token => &["back"],
            Self::Designation => &["on", "is", "has", "unique", "one_each", "lasts", "group", "leads_to"],
            Self::AbilityWord => &["says", "while"],
        }
    }

    /// What a definition is filed under. Each kind has names of its own.
    pub fn key(self, name: &str) -> String {
        if self == Self::Keyword { name.to_owned() } else { format!("{} {name}", self.word()) }
    }

    /// The entries of this kind, in a table that is filed by key.
    pub fn among<T>(self, table: &BTreeMap<String, T>) -> impl Iterator<Item = &T> {
        let prefix = self.key("");
        let entries = table.range(prefix.clone()..).take_while(move |(key, _)| key.starts_with(&prefix));
        entries.filter(move |(key, _)| self != Self::Keyword || !key.contains(' ')).map(|(_, entry)| entry)
    }
}

/// What a parameter stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    Amount,
    Object,
    Player,
    /// The permanent that does the action.
    Subject,
    Subtype,
    Filter,
    Cost,
    /// For a keyword: in rules text, the abilities that are printed below it.
    Below,
}

impl Takes {
    pub const NAMED: [(Takes, &str); 8] = [
        (Takes::Amount, "amount"),
        (Takes::Object, "object"),
        (Takes::Player, "player"),
        (Takes::Subject, "subject"),
        (Takes::Subtype, "subtype"),
        (Takes::Filter, "filter"),
        (Takes::Cost, "cost"),
        (Takes::Below, "abilities_below"),
    ];
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placeholder {
    pub name: String,
    /// As the heading gives it, if it does.
    pub declared: Option<Takes>,
}

impl Placeholder {
    /// One whose kind isn't given is an amount, unless its name is a kind.
    pub fn takes(&self) -> Takes {
        let named = Takes::NAMED.iter().find(|(_, word)| *word == self.name).map(|(takes, _)| *takes);
        self.declared.or(named).unwrap_or(Takes::Amount)
    }
}

/// A `keyword`, `action`, `token`, `designation` or `ability_word` block.
#[derive(Clone, Debug, PartialEq)]
pub struct KeywordDefinition {
    pub kind: DefinitionKind,
    pub name: String,
    pub parameters: Vec<Placeholder>,
    /// Each of [`DefinitionKind::settings`] that is given, with its value if it takes one.
    pub settings: Vec<(&'static str, Option<Term>)>,
    pub body: Vec<Term>,
}

impl KeywordDefinition {
    pub fn key(&self) -> String {
        self.kind.key(&self.name)
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.settings.iter().any(|(known, _)| *known == name)
    }

    pub fn setting(&self, name: &str) -> Option<&Term> {
        self.settings.iter().find(|(known, _)| *known == name)?.1.as_ref()
    }

    /// The values of the lines such as `says "..."` that begin with `name`.
    pub fn texts<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.settings.iter().filter(move |(known, _)| *known == name).filter_map(|(_, value)| {
            if let Shape::Text(text) = &value.as_ref()?.shape { Some(text.as_str()) } else { None }
        })
    }

    /// Its English, with `{name}` for a parameter. Without a `says` line that is its name and its arguments.
    pub fn wordings(&self) -> Vec<String> {
        if self.is_set("says") {
            return self.texts("says").map(str::to_owned).collect();
        }
        let slots = |is_subject: bool| {
            let fitting =
                self.parameters.iter().filter(move |it| (it.takes() == Takes::Subject) == is_subject);
            fitting.map(|it| format!("{{{}}}", it.name))
        };
        let words = slots(true).chain([self.name.replace('_', " ")]).chain(slots(false));
        vec![words.collect::<Vec<_>>().join(" ")]
    }

    /// A wording with the arguments in it.
    pub(crate) fn worded(&self, wording: &str, arguments: &[Term]) -> String {
        let argument =
            |name| Some(arguments[self.parameters.iter().position(|it| it.name == name)?].to_string());
        let text = |piece| match piece {
            Piece::Words(words) => words.to_owned(),
            Piece::Slot(name) => argument(name).unwrap_or_default(),
        };
        pieces(wording).map(text).collect()
    }

    /// How a use of it is written.
    pub fn form(&self) -> Term {
        Term::call(&self.name, self.parameters.iter().map(|it| Term::word(&it.name)))
    }
}

/// A piece of a wording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Words(&'a str),
    /// `{name}`. A mana symbol, which begins with a capital or a digit, is one of the words.
    Slot(&'a str),
}

pub fn pieces(mut wording: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        let slot = wording.match_indices('{').find_map(|(start, _)| {
            let (name, _) = wording[start + 1..].split_once('}')?;
            name.starts_with(char::is_lowercase).then_some((start, name))
        });
        let (piece, length) = match slot {
            _ if wording.is_empty() => return None,
            Some((0, name)) => (Piece::Slot(name), name.len() + 2),
            Some((start, _)) => (Piece::Words(&wording[..start]), start),
            None => (Piece::Words(wording), wording.len()),
        };
        wording = &wording[length..];
        Some(piece)
    })
}

/// Where definitions are looked up.
pub trait KeywordSource {
    /// By [key](DefinitionKind::key), which for a keyword is its name.
    fn keyword(&self, key: &str) -> Option<&KeywordDefinition>;

    /// In order of name.
    fn definitions(&self, kind: DefinitionKind) -> Vec<&KeywordDefinition>;

    fn defined(&self, kind: DefinitionKind, name: &str) -> Option<&KeywordDefinition> {
        self.keyword(&kind.key(name))
    }

    fn names_of(&self, kind: DefinitionKind) -> Vec<String> {
        self.definitions(kind).into_iter().map(|definition| definition.name.clone()).collect()
    }

    fn keyword_names(&self) -> Vec<String> {
        self.names_of(DefinitionKind::Keyword)
    }

    /// A copy of every definition, by key.
    fn table(&self) -> BTreeMap<String, KeywordDefinition> {
        let all = DefinitionKind::ALL.into_iter().flat_map(|kind| self.definitions(kind));
        all.map(|definition| (definition.key(), definition.clone())).collect()
    }
}

impl KeywordSource for BTreeMap<String, KeywordDefinition> {
    fn keyword(&self, key: &str) -> Option<&KeywordDefinition> {
        self.get(key)
    }

    fn definitions(&self, kind: DefinitionKind) -> Vec<&KeywordDefinition> {
        kind.among(self).collect()
    }
}
