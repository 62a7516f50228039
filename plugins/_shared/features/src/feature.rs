//! What is measured of each player. Worth is counted in cards: a plain 2/2 is 0.9.

use std::ops::{Index, IndexMut};

macro_rules! features {
    ($($(#[$doc:meta])* $feature:ident $name:literal,)*) => {
        /// One number about one player. Models refer to it by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Feature {
            $($(#[$doc])* $feature,)*
        }

        impl Feature {
            /// In the order of [`Side`].
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn name(self) -> &'static str {
                Feature::NAMES[self as usize]
            }
        }
    };
}

features! {
    Life "life",
    /// The square of what is missing from 20 life, over 20.
    LowLife "low_life",
    /// What is missing from 6 life.
    Danger "danger",
    /// The square of the poison counters, over 10.
    Poison "poison",
    /// From 0 with 16 cards in the library to 1 with none, rising ever faster.
    Decking "decking",

    Lands "lands",
    /// Lands, and other permanents that make mana, up to 4.
    EarlyMana "early_mana",
    /// The same up to 7.
    Mana "mana",
    ManaPermanents "mana_permanents",
    Creatures "creatures",
    /// What can't attack counts in part.
    Power "power",
    Toughness "toughness",
    /// Power that is hard to block.
    Evasion "evasion",
    /// The worth of other keywords, protection and landwalk.
    Keywords "keywords",
    /// The worth of permanents' other abilities.
    Abilities "abilities",
    /// Artifacts and enchantments that aren't creatures or attached.
    Permanents "permanents",
    /// Their mana value.
    PermanentCost "permanent_cost",
    /// Auras and equipment that are attached.
    Attachments "attachments",
    Planeswalkers "planeswalkers",
    Loyalty "loyalty",

    /// Cards in hand other than lands.
    Spells "spells",
    /// Their mana value, each up to 6.
    SpellCost "spell_cost",
    HandLands "hand_lands",

    /// The share of the opponent's life that the next all-out attack takes despite chump blocks.
    Clock "clock",
    /// That attack kills, and comes before the opponent's.
    Lethal "lethal",
    /// That attack kills, but the opponent attacks first.
    Threat "threat",

    // The rest are complete only in a detailed survey.
    /// The turn is this player's, and attackers are yet to be declared.
    BeforeCombat "before_combat",
    /// The turn is this player's, and they can still cast creatures and sorceries.
    BeforeEnd "before_end",
    /// They have a land to play this turn.
    LandDrop "land_drop",
    /// Lands and other sources of mana that are untapped.
    OpenMana "open_mana",
    /// The square of what is missing from 5 sources of mana, counting lands in hand, over 5.
    LandShortage "land_shortage",
    Colors "colors",
    /// The worth of lands' other abilities.
    LandAbilities "land_abilities",

    /// Creatures, up to 2.
    FirstCreatures "first_creatures",
    CreatureCost "creature_cost",
    /// The worth of the best creature.
    BestCreature "best_creature",
    Tokens "tokens",
    /// Creatures with toughness 1.
    Fragile "fragile",
    /// Creatures that can block but not attack.
    Walls "walls",
    /// The toughness of creatures that can block fliers.
    AirDefence "air_defence",
    /// Creatures with protection, shroud, hexproof or indestructible.
    Resilient "resilient",
    FaceDown "face_down",
    /// Equipment, attached or not.
    Equipment "equipment",
    /// Auras on the opponent's permanents.
    Curses "curses",

    // The worth of permanents' abilities, by role.
    BoardRemoval "board_removal",
    BoardSweep "board_sweep",
    BoardDisruption "board_disruption",
    BoardCards "board_cards",
    BoardTokens "board_tokens",
    BoardPump "board_pump",
    BoardShield "board_shield",
    BoardDrain "board_drain",
    BoardHealing "board_healing",
    BoardOther "board_other",
    BoardDrawback "board_drawback",
    /// Static abilities that reach beyond their own permanent.
    Statics "statics",
    /// What abilities give when their permanent leaves or is sacrificed.
    Legacy "legacy",

    // The worth of cards in hand, by role.
    HandRemoval "hand_removal",
    HandSweep "hand_sweep",
    HandDisruption "hand_disruption",
    HandCards "hand_cards",
    HandTokens "hand_tokens",
    HandPump "hand_pump",
    HandShield "hand_shield",
    HandDrain "hand_drain",
    HandHealing "hand_healing",
    HandOther "hand_other",
    HandDrawback "hand_drawback",
    HandCounters "hand_counters",
    HandCreatures "hand_creatures",
    /// Their worth, less for those that must wait for mana.
    HandBodies "hand_bodies",
    HandPlaneswalkers "hand_planeswalkers",
    /// Spells that the next turn's mana pays for, each taken by itself.
    Castable "castable",
    /// Spells that need more lands than are in play and in hand.
    TooDear "too_dear",
    /// Spells that need a colour that is neither in play nor in hand.
    OffColor "off_color",
    /// The mana that can still be spent on permanents this turn.
    SpendNow "spend_now",
    /// The mana that can be spent next turn on those that are left.
    SpendNext "spend_next",
    /// The worth of the creatures that removal in hand could kill.
    Answers "answers",
    /// What a sweeper in hand would gain.
    SweepGain "sweep_gain",
    /// The share of the opponent's life that the cards in hand could take.
    Burn "burn",
    /// Those cards and the next attack together kill.
    Reach "reach",

    /// The power of the creatures that can make the next attack.
    Ready "ready",
    /// That power as a share of the opponent's life, up to 1.
    Pressure "pressure",
    /// The power of those that nothing can block.
    Unblockable "unblockable",
    /// The power of those that no one blocker kills.
    Safe "safe",
    /// That power as a share of the opponent's life, up to 1.
    SafeClock "safe_clock",
    /// The power of those that some blocker kills and survives.
    Outclassed "outclassed",
    /// Creatures that can block the opponent's next attack.
    Blockers "blockers",
}

/// Every feature of one player.
#[derive(Clone, Debug, PartialEq)]
pub struct Side(pub [f32; Feature::NAMES.len()]);

impl Default for Side {
    fn default() -> Side {
        Side([0.0; Feature::NAMES.len()])
    }
}

impl Index<Feature> for Side {
    type Output = f32;

    #[inline]
    fn index(&self, feature: Feature) -> &f32 {
        &self.0[feature as usize]
    }
}

impl IndexMut<Feature> for Side {
    #[inline]
    fn index_mut(&mut self, feature: Feature) -> &mut f32 {
        &mut self.0[feature as usize]
    }
}
