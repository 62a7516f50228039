//! Everything that happens in a game is one of these.

use super::{Entity, Zone};
use crate::Player;
use crate::ids::{bit_set, open_id};
use abi_stable::StableAbi;

open_id! {
    /// What an [`Event`] is, which says what its fields mean.
    EventKind(u16) {
        /// An event that a replacement has cancelled.
        NOTHING = 0 "nothing",
        /// `subject` goes `from` one zone `to` another and becomes `result`; the flags say why.
        /// `player` is its controller, on the battlefield the one that it enters under.
        MOVE = 1 "move",
        /// `source` deals `amount` damage to `subject`, a permanent or a player.
        DAMAGE = 2 "damage",
        /// `player` gains `amount` life.
        GAIN_LIFE = 3 "gain_life",
        /// `player` loses `amount` life, to damage and payments too.
        LOSE_LIFE = 4 "lose_life",
        /// `player` draws one card, which becomes `result`.
        DRAW = 5 "draw",
        /// `subject` becomes tapped.
        TAP = 6 "tap",
        /// `subject` becomes untapped.
        UNTAP = 7 "untap",
        /// `subject` gets `amount` counters whose symbol is `detail`.
        ADD_COUNTERS = 8 "add_counters",
        /// `subject` loses `amount` counters whose symbol is `detail`.
        REMOVE_COUNTERS = 9 "remove_counters",
        /// `player` creates `amount` tokens whose face is `detail`.
        CREATE_TOKENS = 10 "create_tokens",
        /// `player` has cast the spell `subject`.
        CAST = 11 "cast",
        /// `player` has activated the ability `detail` of `subject`.
        ACTIVATE = 12 "activate",
        /// `subject` has become a target of the spell or ability `source`.
        TARGETED = 13 "targeted",
        /// `subject` attacks the player or planeswalker `source`; `player` is defending.
        ATTACK = 14 "attack",
        /// `subject` blocks the attacker `source`.
        BLOCK = 15 "block",
        /// The attacker `subject` has become blocked, by `amount` creatures.
        BLOCKED = 16 "blocked",
        /// The attacker `subject` wasn't blocked.
        UNBLOCKED = 17 "unblocked",
        /// The step `detail` of the turn of `player` begins. Cancelling it skips the step.
        BEGIN_STEP = 18 "begin_step",
        /// `subject` gives `player` `amount` mana of the colours `detail` (none for colourless).
        ADD_MANA = 19 "add_mana",
        /// `player` loses `amount` unspent mana as the step `detail` ends.
        EMPTY_MANA = 20 "empty_mana",
        /// `subject` is turned face up.
        TURN_FACE_UP = 21 "turn_face_up",
        /// `source` becomes attached to `subject`, or to nothing.
        ATTACH = 22 "attach",
        /// `player` shuffles their library.
        SHUFFLE = 23 "shuffle",
        /// `player` loses the game.
        LOSE_GAME = 24 "lose_game",
        /// `subject` is revealed.
        REVEAL = 25 "reveal",
        /// `player` has gained control of `subject`.
        GAIN_CONTROL = 26 "gain_control",
        /// `player` has scried `amount`.
        SCRY = 27 "scry",
        /// A turn of `player` is about to begin. Cancelling it skips the turn.
        BEGIN_TURN = 28 "begin_turn",
        /// `subject`, a player or a permanent, has done the keyword action whose symbol is `detail`.
        ACTION = 29 "action",
    }
}

bit_set! {
    /// The circumstances of an [`Event`].
    EventFlags(u32) {
        /// Combat damage.
        COMBAT = 0,
        /// Part of paying a cost, which isn't an effect.
        COST = 1,
        DESTROYED = 2,
        SACRIFICED = 3,
        DISCARDED = 4,
        COUNTERED = 5,
        /// A land played, not put onto the battlefield.
        PLAYED = 6,
        /// A destruction that regeneration can't replace.
        NO_REGENERATION = 7,
        /// It enters the battlefield tapped.
        TAPPED = 8,
        /// It enters the battlefield attacking.
        ATTACKING = 9,
        /// It arrives face down.
        FACE_DOWN = 10,
        /// It goes to the bottom of the library.
        BOTTOM = 11,
        /// It is shuffled into the library.
        SHUFFLED = 12,
        /// Everyone sees which card moves.
        REVEALED = 13,
        /// Counters that a permanent enters with.
        ENTERING = 14,
        /// Tapped to pay for a mana ability.
        FOR_MANA = 15,
        /// Damage that can't be prevented.
        UNPREVENTABLE = 16,
        /// The result of damage: life lost, or counters from wither and infect.
        BY_DAMAGE = 17,
    }
}

/// Something that is about to happen, for a replacement, or has happened, for a trigger.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Event {
    /// What happens.
    pub kind: EventKind,
    /// The zone that a moving object leaves.
    pub from: Zone,
    /// The zone that a moving object goes to.
    pub to: Zone,
    /// The player concerned: unless the kind says otherwise, `subject` or its controller.
    pub player: Player,
    /// The circumstances.
    pub flags: EventFlags,
    /// How much or how many.
    pub amount: i32,
    /// A symbol, step or id, as the kind says.
    pub detail: u32,
    /// What it happens to.
    pub subject: Entity,
    /// What causes it, or the other party.
    pub source: Entity,
    /// The new object, once a move has been made.
    pub result: Entity,
}
