//! The formats in which a card may be played.

use serde::ser::{Serialize, Serializer};
use serde_json::Value;
use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Legality {
    /// Some sources don't tell this from being banned.
    #[default]
    NotLegal,
    Legal,
    Restricted,
    Banned,
}

const MARKS: [(Legality, char, &str); 4] = [
    (Legality::NotLegal, '-', "not_legal"),
    (Legality::Legal, 'L', "legal"),
    (Legality::Restricted, 'R', "restricted"),
    (Legality::Banned, 'B', "banned"),
];

/// Printed as a mark for each of [`Legalities::FORMATS`], as in `--LLR-L`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Legalities([Legality; Legalities::FORMATS.len()]);

impl Legalities {
    /// Stored marks are in this order, so a new format goes last.
    pub const FORMATS: [&str; 7] =
        ["standard", "pioneer", "modern", "legacy", "vintage", "pauper", "commander"];

    pub fn by_format(self) -> impl Iterator<Item = (&'static str, Legality)> {
        Self::FORMATS.into_iter().zip(self.0)
    }

    /// None from no marks, or from one that is unknown.
    pub fn from_marks(marks: &str) -> Option<Legalities> {
        let mut legalities = Legalities::default();
        for (legality, mark) in legalities.0.iter_mut().zip(marks.chars()) {
            *legality = MARKS.iter().find(|(_, known, _)| *known == mark)?.0;
        }
        (!marks.is_empty()).then_some(legalities)
    }

    /// From Scryfall's or MTGJSON's `legalities`, if the card has any.
    pub(super) fn from_json(value: &Value) -> Option<Legalities> {
        let formats = value.as_object().filter(|formats| !formats.is_empty())?;
        let legality = |format: &str| {
            let given = formats.get(format)?.as_str()?;
            Some(MARKS.iter().find(|(.., word)| word.eq_ignore_ascii_case(given))?.0)
        };
        Some(Legalities(Self::FORMATS.map(|format| legality(format).unwrap_or_default())))
    }
}

impl fmt::Display for Legalities {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|legality| write!(f, "{}", MARKS[*legality as usize].1))
    }
}

impl Serialize for Legalities {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.by_format())
    }
}
