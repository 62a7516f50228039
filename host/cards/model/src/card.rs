//! A whole card.

use crate::{Ability, Colors, ManaCost, Name, Types};

/// A card as its script describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub front: Face,
    /// What wasn't understood or isn't written yet. A card with any of these is not playable.
    pub todo: Vec<String>,
}

/// The printed characteristics of one face of a card, or of a token.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Face {
    pub name: String,
    /// `None` for a card with no mana cost, which can't be cast by paying it (rule 202.1b).
    pub cost: Option<ManaCost>,
    pub types: Types,
    pub subtypes: Vec<Name>,
    /// Its colours, where they aren't those of its cost.
    pub color_indicator: Option<Colors>,
    /// Power and toughness; a printed `*` is 0 here, with a `defined_size` ability.
    pub size: Option<(i32, i32)>,
    pub loyalty: Option<i32>,
    pub abilities: Vec<Ability>,
}

impl Card {
    pub fn name(&self) -> &str {
        &self.front.name
    }
}

impl From<Face> for Card {
    fn from(front: Face) -> Card {
        Card { front, todo: Vec::new() }
    }
}

impl Face {
    pub fn colors(&self) -> Colors {
        self.color_indicator.or(self.cost.as_ref().map(ManaCost::colors)).unwrap_or_default()
    }

    /// `Legendary Creature - Human Wizard`
    pub fn type_line(&self) -> String {
        let types = self.types.words().map(|word| word[..1].to_uppercase() + &word[1..]);
        let dash = (!self.subtypes.is_empty()).then(|| "-".to_owned());
        types.chain(dash).chain(self.subtypes.iter().map(Name::to_string)).collect::<Vec<_>>().join(" ")
    }
}
