//! What a player is asked, and the options.

use super::{AbilityId, Entity};
use crate::ids::open_id;
use crate::{Move, Player};
use abi_stable::StableAbi;

open_id! {
    /// What a [`Decision`] is about, and which kinds of [`Choice`] it offers.
    DecisionKind(u8) {
        /// `PASS`, `PLAY_LAND`, `CAST`, `CAST_FACE_DOWN`, `ACTIVATE`, `MANA` and `TURN_FACE_UP`.
        PRIORITY = 0 "priority",
        /// `YES` takes a mulligan, `NO` keeps; `picked` counts those taken so far.
        MULLIGAN = 1 "mulligan",
        /// A mode, as a `NUMBER` from 0, or `DONE`.
        MODE = 2 "mode",
        /// The value of X, a `NUMBER`.
        X = 3 "x",
        /// How many times to pay the kicker cost `ability`, a `NUMBER`.
        KICKER = 4 "kicker",
        /// An `ENTITY` for the target numbered `index` (from 0), or `DONE`.
        TARGET = 5 "target",
        /// The `NUMBER` that the target `subject` gets of a divided amount.
        DIVIDE = 6 "divide",
        /// An `ENTITY` to pay a cost with.
        COST = 7 "cost",
        /// An `ENTITY` for an effect or a rule, or `DONE`.
        OBJECT = 8 "object",
        /// An `ENTITY` from a library, or `DONE`. Failing to find is offered even where `min` is 1.
        SEARCH = 9 "search",
        /// `YES` or `NO` to an optional effect.
        MAY = 10 "may",
        /// `YES` pays a cost in mid-resolution; it is offered only if the cost can be paid.
        PAY = 11 "pay",
        /// A `COLOR`.
        COLOR = 12 "color",
        /// A `CREATURE_TYPE`.
        CREATURE_TYPE = 13 "creature_type",
        /// A `NUMBER` for an effect.
        NUMBER = 14 "number",
        /// Which `MANA_OUTPUT` to add.
        MANA = 15 "mana",
        /// The `ENTITY` that `subject` attacks, or `NO`.
        ATTACK = 16 "attack",
        /// The `ENTITY` that `subject` blocks, or `NO`.
        BLOCK = 17 "block",
        /// The `NUMBER` of combat damage that the attacker `source` assigns to the blocker `subject`.
        /// `max` is what is left to assign and `index` is lethal damage.
        DAMAGE = 18 "damage",
        /// The triggered `ABILITY` that resolves first of those left.
        ORDER_TRIGGERS = 19 "order_triggers",
        /// The replacement `ABILITY` that applies first.
        ORDER_REPLACEMENTS = 20 "order_replacements",
        /// The `ENTITY` that goes nearest to the top of the library of those left.
        ORDER_CARDS = 21 "order_cards",
        /// The `ENTITY` that stays under the legend rule.
        LEGEND = 22 "legend",
        /// A `CARD_NAME`. Only names that the player knows to be in the game are listed.
        CARD_NAME = 23 "card_name",
        /// An `OPTION`.
        OPTION = 24 "option",
    }
}

open_id! {
    /// What will happen to a chosen object, as far as the host can tell.
    Purpose(u8) {
        OTHER = 0 "other",
        SACRIFICE = 1 "sacrifice",
        DISCARD = 2 "discard",
        EXILE = 3 "exile",
        DESTROY = 4 "destroy",
        TAP = 5 "tap",
        UNTAP = 6 "untap",
        TO_HAND = 7 "to_hand",
        TO_BATTLEFIELD = 8 "to_battlefield",
        TO_GRAVEYARD = 9 "to_graveyard",
        TO_TOP = 10 "to_top",
        /// Scrying and mulligans too.
        TO_BOTTOM = 11 "to_bottom",
        COPY = 12 "copy",
        /// What an Aura enters attached to.
        ENCHANT = 13 "enchant",
    }
}

open_id! {
    /// What a [`Choice`] is, which says what its fields mean.
    ChoiceKind(u8) {
        PASS = 0 "pass",
        /// Plays `entity`.
        PLAY_LAND = 1 "play_land",
        /// Casts `entity`, for the alternative cost `ability` if there is one.
        CAST = 2 "cast",
        /// Casts `entity` face down.
        CAST_FACE_DOWN = 3 "cast_face_down",
        /// Activates `ability` of `entity`.
        ACTIVATE = 4 "activate",
        /// Activates the mana `ability` of `entity`.
        MANA = 5 "mana",
        /// Turns `entity` face up for the morph cost `ability`.
        TURN_FACE_UP = 6 "turn_face_up",
        /// Picks `entity`.
        ENTITY = 7 "entity",
        /// Picks `number`.
        NUMBER = 8 "number",
        YES = 9 "yes",
        NO = 10 "no",
        /// Picks nothing more.
        DONE = 11 "done",
        /// `number` holds the bits of one of the [`Colors`](super::Colors).
        COLOR = 12 "color",
        /// `number` holds the bits of a [`Symbol`](crate::Symbol).
        CREATURE_TYPE = 13 "creature_type",
        /// `ability` of `entity`; `number` tells several of them apart.
        ABILITY = 14 "ability",
        /// `number` has the [`Colors`](super::Colors) of the mana in its low byte, and above that
        /// which of the effect's outputs this is.
        MANA_OUTPUT = 15 "mana_output",
        /// `number` holds the bits of the name's [`Symbol`](crate::Symbol); none for a card of neither deck.
        CARD_NAME = 16 "card_name",
        /// `number` holds the bits of the [`Symbol`](crate::Symbol) of a word: a card type, a pile, "top".
        OPTION = 17 "option",
    }
}

/// A question to one player. Several objects are picked one at a time, in repeated decisions.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Decision {
    /// What is asked.
    pub kind: DecisionKind,
    /// Who is asked.
    pub player: Player,
    /// What a chosen object is for.
    pub purpose: Purpose,
    /// The card or permanent whose spell or ability asks.
    pub source: Entity,
    /// The ability or spell effect that asks.
    pub ability: AbilityId,
    /// The object that the question is about.
    pub subject: Entity,
    /// A number whose meaning the kind gives.
    pub index: i32,
    /// How many have been picked so far.
    pub picked: i32,
    /// The fewest to pick in all.
    pub min: i32,
    /// The most to pick in all.
    pub max: i32,
}

/// One option of a [`Decision`].
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Choice {
    /// The move that takes this option.
    pub mv: Move,
    /// The object or player.
    pub entity: Entity,
    /// The ability.
    pub ability: AbilityId,
    /// The number.
    pub number: i32,
    /// What it is.
    pub kind: ChoiceKind,
}
