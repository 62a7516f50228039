//! Who, where and when.

use crate::Player;
use crate::ids::open_id;
use abi_stable::StableAbi;

/// A player or an object. An object that changes zones is a new entity (rule 400.7); the old one
/// still answers for its last known information until the turn ends.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entity {
    /// Where the host keeps it. It says nothing about which card this is.
    pub slot: u32,
    /// 0 for a player; otherwise it counts the objects that the slot has held.
    pub generation: u32,
}

impl Entity {
    /// Nobody and nothing.
    pub const NONE: Entity = Entity { slot: u32::MAX, generation: u32::MAX };

    /// The entity of a player.
    #[inline]
    pub const fn player(player: Player) -> Entity {
        Entity { slot: player.0 as u32, generation: 0 }
    }

    /// The player that this is, if it is one.
    #[inline]
    pub const fn as_player(self) -> Option<Player> {
        if self.generation == 0 { Some(Player(self.slot as u8)) } else { None }
    }

    /// Whether this is [`Entity::NONE`].
    #[inline]
    pub const fn is_none(self) -> bool {
        self.slot == u32::MAX
    }
}

// Only the slot counts, so that a position hashes the same however often its objects have moved.
impl std::hash::Hash for Entity {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u32(self.slot);
    }
}

impl Default for Entity {
    fn default() -> Self {
        Entity::NONE
    }
}

/// A card face or kind of token, numbered within one match.
#[repr(transparent)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FaceId(pub u32);

impl FaceId {
    /// No name, types or abilities: a player, an ability on the stack, or a card that can't be seen.
    pub const BLANK: FaceId = FaceId(0);
    /// The nameless 2/2 creature that a face-down spell or permanent is (rule 708.2).
    pub const FACE_DOWN: FaceId = FaceId(1);
}

/// The definition of an ability or of a spell's effect, numbered within one match.
#[repr(transparent)]
#[derive(StableAbi, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AbilityId(pub u32);

impl AbilityId {
    /// No ability.
    pub const NONE: AbilityId = AbilityId(u32::MAX);
}

impl Default for AbilityId {
    fn default() -> Self {
        AbilityId::NONE
    }
}

open_id! {
    /// Where an object is (rule 400.1).
    Zone(u8) {
        /// Players, and tokens before they enter or after they cease to exist.
        NOWHERE = 0 "nowhere",
        LIBRARY = 1 "library",
        HAND = 2 "hand",
        BATTLEFIELD = 3 "battlefield",
        GRAVEYARD = 4 "graveyard",
        STACK = 5 "stack",
        EXILE = 6 "exile",
        /// A sideboard card that a wish or its being a companion can bring into the game.
        OUTSIDE = 7 "outside",
    }
}

open_id! {
    /// A step of the turn, or a main phase. Those of API 1.0 compare in the order that they come; one
    /// that is added later gets the next number, wherever it comes.
    Step(u8) {
        UNTAP = 0 "untap",
        UPKEEP = 1 "upkeep",
        DRAW = 2 "draw",
        MAIN1 = 3 "main1",
        BEGIN_COMBAT = 4 "begin_combat",
        ATTACKERS = 5 "attackers",
        BLOCKERS = 6 "blockers",
        FIRST_STRIKE_DAMAGE = 7 "first_strike_damage",
        COMBAT_DAMAGE = 8 "combat_damage",
        END_COMBAT = 9 "end_combat",
        MAIN2 = 10 "main2",
        END = 11 "end",
        CLEANUP = 12 "cleanup",
    }
}

impl Step {
    /// Whether this is a main phase.
    #[inline]
    pub fn is_main(self) -> bool {
        self == Step::MAIN1 || self == Step::MAIN2
    }

    /// Whether this step is part of the combat phase.
    #[inline]
    pub fn is_combat(self) -> bool {
        (Step::BEGIN_COMBAT..=Step::END_COMBAT).contains(&self)
    }
}
