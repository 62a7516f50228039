//! What translating one line of a record takes and gives.

use hotcast_model::syntax::{KeywordSource, Node};
use hotcast_model::{Ability, Colors, Effect, Face};

/// What a keyword line adds to its card.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "nearly every piece is an ability, and none is kept")]
pub enum Piece {
    Ability(Ability),
    /// From an `sp` line.
    Spell(Effect),
    /// `Draw a card.` or `Scry`: done after the spell's other effects, or when the permanent enters.
    Rider(Effect),
    Color(Colors),
    Loyalty(i32),
    /// Says only that the text line holds a landfall ability.
    Landfall,
    /// From the text line: the limit on the ability of the one `ab` line.
    OnceEachTurn,
}

/// Why a line couldn't be translated.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Untranslated {
    /// It is in no known form, and isn't rules text either.
    #[error("unknown keyword `{0}`")]
    UnknownKeyword(String),
    /// It is in a known form, and this is what is wrong with it.
    #[error("{0}")]
    Faulty(String),
}

impl From<String> for Untranslated {
    fn from(cause: String) -> Untranslated {
        Untranslated::Faulty(cause)
    }
}

pub type Translated<T> = Result<T, Untranslated>;

/// What translating a line needs to know of its record.
pub struct Context<'a> {
    /// The name, cost, types and size.
    pub face: &'a Face,
    /// The `SVar` lines, as name and value.
    pub variables: Vec<(&'a str, &'a str)>,
    pub keywords: &'a dyn KeywordSource,
}

impl Context<'_> {
    pub fn parse<T: Node>(&self, script: &str) -> Translated<T> {
        hotcast_script::parse(script, self.keywords).map_err(|error| error.message.into())
    }
}

/// What follows `prefix`, which may be in any letter case.
pub fn after<'a>(prefix: &str, text: &'a str) -> Option<&'a str> {
    hotcast_text::strip_prefix_ignoring_case(text, prefix)
}
