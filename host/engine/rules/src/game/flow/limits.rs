//! Past most of these, a game ends as [`Outcome::Unfinished`](crate::Outcome::Unfinished). Past the last two it
//! goes on, and is [`Curtailed`].

/// Turns, both players' counted.
pub const TURNS: u32 = 2_000;
/// Decisions put to the players.
pub const DECISIONS: u32 = 500_000;
/// Cards, tokens and abilities in existence at once.
pub const OBJECTS: usize = 50_000;
/// Steps of the engine, which bounds loops that grow without ever repeating a position.
pub const WORK: u32 = 3_000_000;
/// A cast or activation counts as one more step for each this many permanents.
pub const PERMANENTS_PER_STEP: u32 = 8;
/// A seat that avoids loops is offered no more spells or abilities in a turn once it has used this
/// many. An endless combo has to be stopped at some number (rule 731.2a), and the game goes on.
pub const ACTIONS_PER_TURN: u32 = 500;

/// Combinations of mana abilities that automatic payment tries for one cost.
pub const WAYS_TO_PAY: u32 = 50_000;

/// A limit that kept a legal option from a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Curtailed {
    Actions,
    Payment,
}

impl std::fmt::Display for Curtailed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Curtailed::Actions => write!(f, "an AI was stopped after {ACTIONS_PER_TURN} actions in one turn"),
            Curtailed::Payment => {
                write!(f, "automatic payment gave up on a cost after trying {WAYS_TO_PAY} ways to pay it")
            }
        }
    }
}
