//! Names, and the parts of a card that the engine numbers when it links a match.

use crate::syntax::{Context, Node, Read, Shape, Sign, Term, Visitor};
use crate::{Keywords, Symbol};
use std::fmt;
use std::sync::Arc;

/// A subtype, keyword or kind of counter, with the id that the engine compares it by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    symbol: Symbol,
    text: Arc<str>,
}

impl Name {
    pub fn new(text: &str) -> Name {
        Name { symbol: Symbol::of(text), text: text.into() }
    }

    #[inline]
    pub fn symbol(&self) -> Symbol {
        self.symbol
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Node for Name {
    fn read(term: &Term, _: &Context) -> Read<Self> {
        match (&term.shape, term.as_word()) {
            (Shape::Text(text), _) => Ok(Name::new(text)),
            (_, Some(word)) => Ok(Name::new(word)),
            _ => Err(term.error(format!("expected a name, not `{term}`"))),
        }
    }

    fn write(&self) -> Term {
        let is_word = self.text.starts_with(char::is_alphabetic)
            && self.text.ends_with(char::is_alphanumeric)
            && self.text.chars().all(|c| c.is_alphanumeric() || "_-'".contains(c));
        if is_word { Term::word(self.as_str()) } else { self.text.to_string().write() }
    }
}

/// A kind of counter: a word, or a change of size such as `+1/+1`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CounterKind(pub Name);

impl CounterKind {
    /// The keywords that a counter of the same name gives (rule 122.1b).
    pub const KEYWORDS: Keywords = Keywords::FLYING
        .union(Keywords::FIRST_STRIKE)
        .union(Keywords::DOUBLE_STRIKE)
        .union(Keywords::DEATHTOUCH)
        .union(Keywords::HASTE)
        .union(Keywords::HEXPROOF)
        .union(Keywords::INDESTRUCTIBLE)
        .union(Keywords::LIFELINK)
        .union(Keywords::MENACE)
        .union(Keywords::REACH)
        .union(Keywords::SHADOW)
        .union(Keywords::TRAMPLE)
        .union(Keywords::VIGILANCE);

    pub fn new(name: &str) -> CounterKind {
        CounterKind(Name::new(name))
    }

    /// What each such counter adds to power and toughness (rule 122.1a).
    pub fn size_change(&self) -> Option<(i32, i32)> {
        let (power, toughness) = self.0.as_str().split_once('/')?;
        Some((power.parse().ok()?, toughness.parse().ok()?))
    }
}

impl Node for CounterKind {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        let Shape::Pair(power, toughness) = &term.shape else {
            return Name::read(term, context).map(CounterKind);
        };
        for half in [power, toughness] {
            i32::read(half, context)?;
            if !matches!(half.shape, Shape::Signed(..)) {
                return Err(term.error("a counter's size needs its signs, as in `+1/+1`"));
            }
        }
        Ok(CounterKind::new(&term.to_string()))
    }

    fn write(&self) -> Term {
        let half = |text: &str| {
            let (sign, digits) = match text.split_at_checked(1)? {
                ("+", digits) => (Sign::Plus, digits),
                ("-", digits) => (Sign::Minus, digits),
                _ => return None,
            };
            Some(Term::signed(sign, digits.parse::<i32>().ok()?.write()))
        };
        let size =
            self.0.as_str().split_once('/').and_then(|(power, toughness)| half(power).zip(half(toughness)));
        size.map_or_else(|| self.0.write(), |(power, toughness)| Term::pair(power, toughness))
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        self.0.walk(visitor);
    }
}

/// A part that outlives the effect that makes it (a token, a granted ability), so game state must
/// refer to it by number. The engine fills in `id` on its own copy; it is no part of the card.
#[derive(Clone, Debug)]
pub struct Linked<T> {
    pub value: Box<T>,
    pub id: u32,
}

impl<T> From<T> for Linked<T> {
    fn from(value: T) -> Self {
        Linked { value: Box::new(value), id: u32::MAX }
    }
}

impl<T: PartialEq> PartialEq for Linked<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Node> Node for Linked<T> {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        T::read(term, context).map(Linked::from)
    }

    fn write(&self) -> Term {
        self.value.write()
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        self.value.walk(visitor);
    }
}

/// The name of a plugin's native part, in double quotes.
pub type Native = Linked<String>;

/// A keyword that an effect looks for or removes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeywordName {
    Builtin(crate::Keywords),
    Scripted(Name),
}

impl KeywordName {
    /// The words of the ability vocabulary that are keywords in the rules.
    const ABILITY_WORDS: [&str; 9] =
        ["boast", "enchant", "exhaust", "kicker", "landwalk", "morph", "power_up", "protection", "unlock"];

    pub fn new(name: &str) -> KeywordName {
        crate::Keywords::from_word(name)
            .map_or_else(|| KeywordName::Scripted(Name::new(name)), KeywordName::Builtin)
    }
}

impl Node for KeywordName {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        let word = term.to_string();
        let name = KeywordName::new(&word);
        let scripted =
            context.keywords().keyword(&word).is_some() || Self::ABILITY_WORDS.contains(&word.as_str());
        if scripted || matches!(name, KeywordName::Builtin(_)) {
            return Ok(name);
        }
        let known = crate::Keywords::all().words().chain(context.keywords().keyword_names());
        Err(term.error(format!("unknown keyword `{word}`{}", crate::did_you_mean(&word, known))))
    }

    fn write(&self) -> Term {
        match self {
            KeywordName::Builtin(keyword) => keyword.write(),
            KeywordName::Scripted(name) => name.write(),
        }
    }
}
