//! Past any of these but [`ACTIONS_PER_TURN`], a game ends as [`Outcome::Unfinished`](crate::Outcome::Unfinished).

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
