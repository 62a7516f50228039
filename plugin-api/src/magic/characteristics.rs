//! The characteristics that fit in bit sets.

use crate::ids::bit_set;

bit_set! {
    /// Supertypes and card types.
    Types(u32) {
        BASIC = 0,
        LEGENDARY = 1,
        SNOW = 2,
        WORLD = 3,
        KINDRED = 4,
        ENCHANTMENT = 5,
        ARTIFACT = 6,
        LAND = 7,
        CREATURE = 8,
        PLANESWALKER = 9,
        INSTANT = 10,
        SORCERY = 11,
        BATTLE = 12,
    }
}

impl Types {
    /// The supertypes (rule 205.4a).
    pub const SUPERTYPES: Types = Types::BASIC.union(Types::LEGENDARY).union(Types::SNOW).union(Types::WORLD);
    /// The types that a permanent can have (rule 110.4).
    pub const PERMANENT: Types = Types::ENCHANTMENT
        .union(Types::ARTIFACT)
        .union(Types::LAND)
        .union(Types::CREATURE)
        .union(Types::PLANESWALKER)
        .union(Types::BATTLE);
}

bit_set! {
    /// Colours. The empty set is colourless.
    Colors(u8) {
        WHITE = 0,
        BLUE = 1,
        BLACK = 2,
        RED = 3,
        GREEN = 4,
    }
}

bit_set! {
    /// The keywords that the rules engine itself acts on. All others are defined in script and go
    /// by their [`Symbol`](crate::Symbol).
    Keywords(u64) {
        FLYING = 0,
        REACH = 1,
        FIRST_STRIKE = 2,
        DOUBLE_STRIKE = 3,
        DEATHTOUCH = 4,
        LIFELINK = 5,
        TRAMPLE = 6,
        VIGILANCE = 7,
        HASTE = 8,
        DEFENDER = 9,
        FLASH = 10,
        INDESTRUCTIBLE = 11,
        SHROUD = 12,
        HEXPROOF = 13,
        FEAR = 14,
        INTIMIDATE = 15,
        SHADOW = 16,
        HORSEMANSHIP = 17,
        MENACE = 18,
        SKULK = 19,
        WITHER = 20,
        INFECT = 21,
        CHANGELING = 22,
        /// "This spell can't be countered."
        UNCOUNTERABLE = 23,
        SPLIT_SECOND = 24,
    }
}

bit_set! {
    /// Changes to the rules for one object or player. They aren't abilities of that object, so it
    /// keeps them when it loses its abilities (rule 613.11).
    Rules(u32) {
        CANT_ATTACK = 0,
        CANT_BLOCK = 1,
        UNBLOCKABLE = 2,
        MUST_ATTACK = 3,
        MUST_BLOCK = 4,
        MUST_BE_BLOCKED = 5,
        /// Every creature able to block it does so.
        LURE = 6,
        CANT_ATTACK_ALONE = 7,
        CANT_BLOCK_ALONE = 8,
        /// It can't be blocked by more than one creature.
        ONE_BLOCKER_AT_MOST = 9,
        /// It can block creatures with shadow as though they didn't have shadow.
        BLOCKS_SHADOW = 10,
        /// It can attack as though it didn't have defender.
        IGNORES_DEFENDER = 11,
        DOESNT_UNTAP = 12,
        /// Its activated abilities can't be activated.
        CANT_ACTIVATE = 13,
        CANT_REGENERATE = 14,
        /// For a player.
        CANT_LOSE = 15,
        /// For a player.
        CANT_WIN = 16,
        /// For a player.
        CANT_GAIN_LIFE = 17,
        /// For a player.
        NO_MAXIMUM_HAND_SIZE = 18,
        /// It untaps during each other player's untap step too.
        UNTAPS_EVERY_TURN = 19,
    }
}

/// The kinds of counter that the rules themselves name.
pub mod counters {
    use crate::Symbol;

    /// A +1/+1 counter.
    pub const PLUS_ONE: Symbol = Symbol::of("+1/+1");
    /// A -1/-1 counter.
    pub const MINUS_ONE: Symbol = Symbol::of("-1/-1");
    /// A loyalty counter.
    pub const LOYALTY: Symbol = Symbol::of("loyalty");
    /// A poison counter.
    pub const POISON: Symbol = Symbol::of("poison");
    /// A stun counter, which is removed instead of untapping.
    pub const STUN: Symbol = Symbol::of("stun");
    /// A finality counter, which exiles a permanent that would be put into a graveyard.
    pub const FINALITY: Symbol = Symbol::of("finality");
}
