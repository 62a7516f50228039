//! The plain data that native card code and the engine exchange.
//!
//! Native code never changes the game and holds none of its state, because any action may stop for
//! a decision and the game must stay cloneable. An effect is a step function: it reads the game,
//! updates its [`Frame`], and says what comes [`Next`].

use super::{Colors, Entity, Event, Keywords, Purpose, Rules, Types};
use crate::Player;
use crate::ids::open_id;
use abi_stable::StableAbi;
use abi_stable::std_types::{RSlice, RVec};

/// The spell or ability on whose behalf native code runs.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug)]
pub struct Call<'a> {
    /// The object that has the ability; nothing for a game-wide hook.
    pub source: Entity,
    /// Its controller; for a game-wide hook, the player of the event.
    pub controller: Player,
    /// The value of X.
    pub x: i32,
    /// The event that triggered it, or that it replaces.
    pub event: Event,
    /// The object being tested by a filter, or changed by a static ability.
    pub affected: Entity,
    /// The targets that are still legal, in the order of the script.
    pub targets: RSlice<'a, Entity>,
    /// What the script's `it` names: the objects of the last action.
    pub it: RSlice<'a, Entity>,
}

/// What a native effect remembers between its steps. The game stores it, so it is cloned, hashed
/// and searched with the game.
#[repr(C)]
#[derive(StableAbi, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    /// Where the effect has got to; 0 on the first step.
    pub stage: u32,
    /// Numbers, all 0 at first.
    pub numbers: [i32; 4],
    /// Objects and players, none at first.
    pub entities: RVec<Entity>,
}

/// What came of the previous step.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Answer {
    /// The player said yes or picked something, or the fragment's last action did something.
    pub yes: bool,
    /// The number picked, or how much the fragment's last action did.
    pub number: i32,
    /// The entity picked.
    pub entity: Entity,
}

open_id! {
    /// The kinds of [`Next`].
    NextKind(u8) {
        DONE = 0 "done",
        RUN = 1 "run",
        ASK_YES_NO = 2 "ask_yes_no",
        ASK_NUMBER = 3 "ask_number",
        ASK_ENTITY = 4 "ask_entity",
    }
}

/// What a native effect wants after a step: an action, an answer, or nothing more.
#[repr(C)]
#[derive(StableAbi, Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Next {
    /// Which of these it is.
    pub kind: NextKind,
    /// Who is asked.
    pub player: Player,
    /// What a chosen object is for.
    pub purpose: Purpose,
    /// The script fragment to run.
    pub fragment: u32,
    /// The fragment's `x`, the lowest number to pick, or 0 if picking no entity is allowed.
    pub low: i32,
    /// The highest number to pick.
    pub high: i32,
    /// The fragment's `it`, or the entities to pick from.
    pub entities: RVec<Entity>,
}

impl Next {
    /// The effect has finished.
    pub fn done() -> Next {
        Next::default()
    }

    /// Runs the script fragment that the part declared at this index.
    pub fn run(fragment: u32) -> Next {
        Next { kind: NextKind::RUN, fragment, ..Next::default() }
    }

    /// Gives the fragment these as its `it`.
    pub fn on(self, entities: impl IntoIterator<Item = Entity>) -> Next {
        Next { entities: entities.into_iter().collect(), ..self }
    }

    /// Gives the fragment this as its `x`.
    pub fn with_x(self, x: i32) -> Next {
        Next { low: x, ..self }
    }

    /// Asks `player` for yes or no.
    pub fn ask_yes_no(player: Player) -> Next {
        Next { kind: NextKind::ASK_YES_NO, player, ..Next::default() }
    }

    /// Asks `player` for a number from `low` to `high`.
    pub fn ask_number(player: Player, low: i32, high: i32) -> Next {
        Next { kind: NextKind::ASK_NUMBER, player, low, high, ..Next::default() }
    }

    /// Asks `player` for one of `options`, which that player gets to see. With no options, the
    /// answer is no.
    pub fn ask_entity(player: Player, purpose: Purpose, options: impl IntoIterator<Item = Entity>) -> Next {
        Next { kind: NextKind::ASK_ENTITY, player, purpose, low: 1, ..Next::default() }.on(options)
    }

    /// Lets the player pick no entity.
    pub fn or_none(self) -> Next {
        Next { low: 0, ..self }
    }
}

open_id! {
    /// The layers and sublayers of continuous effects (rule 613). Those of API 1.0 compare in the order
    /// that they apply; one that is added later gets the next number, wherever it applies.
    Layer(u8) {
        COPY = 0 "copy",
        CONTROL = 1 "control",
        TYPE = 2 "type",
        COLOR = 3 "color",
        ABILITY = 4 "ability",
        DEFINE_SIZE = 5 "define_size",
        SET_SIZE = 6 "set_size",
        MODIFY_SIZE = 7 "modify_size",
        SWITCH_SIZE = 8 "switch_size",
        /// Effects on the rules, which come after all layers (rule 613.11).
        RULES = 9 "rules",
    }
}

/// What a native static ability does to one object. Only the fields of its declared layer count.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Change {
    /// Types gained, in [`Layer::TYPE`].
    pub types: Types,
    /// The object's colours, in [`Layer::COLOR`].
    pub colors: Colors,
    /// Keywords gained, in [`Layer::ABILITY`].
    pub keywords: Keywords,
    /// Power: set, or in [`Layer::MODIFY_SIZE`] added.
    pub power: i32,
    /// Toughness: set, or in [`Layer::MODIFY_SIZE`] added.
    pub toughness: i32,
    /// Rules gained, in [`Layer::RULES`].
    pub rules: Rules,
}

open_id! {
    /// When a rules hook runs.
    HookMode(u8) {
        /// Before the event, as a replacement effect that may change or cancel it.
        REPLACE = 0 "replace",
        /// After the event: as a triggered ability on a card, and at once for a whole game.
        REACT = 1 "react",
    }
}
