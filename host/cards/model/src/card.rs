//! A whole card.

use crate::{Ability, Colors, ManaCost, Name, Types};

/// A card as its script describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub layout: Layout,
    /// Its only face, or its front, left or main one.
    pub front: Face,
    /// Its back, right or inset face. For a meld card, what the pair becomes.
    pub back: Option<Face>,
    /// `Front // Back`, if it goes by both names.
    whole_name: Option<String>,
    /// What wasn't understood or isn't written yet. A card with any of these is not playable.
    pub todo: Vec<String>,
}

/// How a card's faces relate. Sagas, Classes and the like have one face, and differ only in abilities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Layout {
    #[default]
    Normal,
    /// A nonmodal double-faced card (rule 712.2).
    Transform,
    /// A modal double-faced card (rule 712.3).
    Modal,
    /// Rule 709.
    Split,
    /// A split permanent card, whose halves are doors (rule 709.5).
    Room,
    /// Rule 715.
    Adventure,
    /// Rule 720.
    Omen,
    /// Rule 722.
    Prepare,
    /// Rule 710.
    Flip,
    /// Rule 712.4. Only the card of the pair that does the melding needs the second face.
    Meld,
}

impl Layout {
    pub const NAMED: [(Layout, &str); 10] = [
        (Layout::Normal, "normal"),
        (Layout::Transform, "transform"),
        (Layout::Modal, "modal"),
        (Layout::Split, "split"),
        (Layout::Room, "room"),
        (Layout::Adventure, "adventure"),
        (Layout::Omen, "omen"),
        (Layout::Prepare, "prepare"),
        (Layout::Flip, "flip"),
        (Layout::Meld, "meld"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].1
    }

    pub fn from_name(name: &str) -> Option<Layout> {
        Self::NAMED.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(layout, _)| *layout)
    }

    /// Whether such a card can transform (rule 712.9).
    pub fn turns_over(self) -> bool {
        matches!(self, Layout::Transform | Layout::Modal)
    }

    /// Whether the second face is cast for a mana cost of its own.
    pub fn has_two_costs(self) -> bool {
        !matches!(self, Layout::Normal | Layout::Transform | Layout::Flip | Layout::Meld)
    }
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
    pub defense: Option<i32>,
    pub abilities: Vec<Ability>,
}

impl Card {
    /// What stands between the names of two faces.
    pub const JOINT: &str = " // ";

    pub fn new(layout: Layout, front: Face, back: Option<Face>) -> Card {
        // What a meld pair becomes belongs to both of its cards, so neither is named for it.
        let named = back.as_ref().filter(|_| layout != Layout::Meld);
        let whole_name = named.map(|back| [&*front.name, &*back.name].join(Card::JOINT));
        Card { layout, front, back, whole_name, todo: Vec::new() }
    }

    /// The name that it is listed under.
    pub fn name(&self) -> &str {
        self.whole_name.as_ref().unwrap_or(&self.front.name)
    }

    pub fn faces(&self) -> impl Iterator<Item = &Face> {
        std::iter::once(&self.front).chain(&self.back)
    }
}

impl From<Face> for Card {
    fn from(front: Face) -> Card {
        Card::new(Layout::Normal, front, None)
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
