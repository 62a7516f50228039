//! An object's characteristics, as the layers leave them.

use crate::prelude::*;
use hotcast_model::{Face, subtypes};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Marks: u8 {
        const ALL_CREATURE_TYPES = 1 << 0;
        /// Its subtypes are in its own list and not its face's.
        const OWN_SUBTYPES = 1 << 1;
        /// It has only the abilities in its own list, and none of its face's.
        const OWN_ABILITIES = 1 << 2;
        /// Some effect with a filter restricts it.
        const RESTRICTED = 1 << 3;
        /// It has lost all abilities, the mana abilities of its basic land types among them.
        const LOST_ABILITIES = 1 << 4;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Traits {
    pub keywords: Keywords,
    /// The face that gives its name, mana cost and printed abilities.
    pub face: FaceId,
    pub types: Types,
    pub rules: Rules,
    pub power: i32,
    pub toughness: i32,
    pub colors: Colors,
    /// Its basic land types, by their colours.
    pub(crate) land_types: Colors,
    /// A bit for each type of mana that it can add one of just by tapping.
    pub(crate) mana: u8,
    pub(crate) marks: Marks,
    pub(crate) has: Has,
    /// The channels of its triggers and replacements, folded.
    pub(crate) listens: u32,
}

impl Traits {
    pub(crate) fn printed(id: FaceId, face: &Face, keywords: Keywords) -> Traits {
        let (power, toughness) = face.size.unwrap_or_default();
        let mut marks = Marks::empty();
        marks.set(Marks::ALL_CREATURE_TYPES, keywords.contains(Keywords::CHANGELING));
        Traits {
            face: id,
            types: face.types,
            colors: face.colors(),
            keywords,
            power,
            toughness,
            marks,
            ..Traits::default()
        }
    }

    /// The colours that it can add by having basic land types (rule 305.6).
    pub(crate) fn land_mana(&self) -> Colors {
        if self.marks.contains(Marks::LOST_ABILITIES) { Colors::empty() } else { self.land_types }
    }

    /// Works out the fields that only index the object's subtypes and abilities.
    pub(crate) fn summarise<'a>(
        &mut self,
        subtypes: &[Symbol],
        abilities: impl Iterator<Item = &'a AbilityDef>,
    ) {
        let basic =
            subtypes::BASIC_LAND_TYPES.iter().enumerate().filter(|(_, basic)| subtypes.contains(basic));
        self.land_types = basic.map(|(index, _)| Colors::from_bits_truncate(1 << index)).collect();
        self.mana = self.land_mana().bits();
        self.has = if self.mana == 0 { Has::empty() } else { Has::MANA };
        self.has.set(Has::AURA, subtypes.contains(&subtypes::AURA));
        self.has.set(Has::EQUIPMENT, subtypes.contains(&subtypes::EQUIPMENT));
        self.listens = 0;
        for ability in abilities {
            self.listens |= ability.listener().map_or(0, |listener| listener.channels.folded());
            self.has |= ability.has;
            self.mana |= ability.automatic_mana().map_or(0, |mana| mana.simple);
        }
    }
}
