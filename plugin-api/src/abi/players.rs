//! Positions, and the strategies, evaluators and games that deal in them.

use crate::magic::MagicRef;
use crate::{Budget, Hint, Line, Move, Outcome, Player, Report, Setting, Term, Written};
use abi_stable::sabi_types::RRef;
use abi_stable::std_types::{RBox, ROption, RResult, RSlice, RStr, RString, RVec};
use abi_stable::{StableAbi, sabi_trait};

/// A position of any game; see [`Position`](crate::Position) for each method. A strategy gets the
/// real one by shared reference, so it can play only on copies.
#[sabi_trait]
pub trait RawPosition: Send + Sync {
    /// The game's name.
    fn game(&self) -> RStr<'_>;
    /// Whose move it is.
    fn to_move(&self) -> Player;
    /// The legal moves.
    fn moves(&self) -> RSlice<'_, Move>;
    /// How the game ended, if it has.
    fn outcome(&self) -> ROption<Outcome>;
    /// The panic that broke this position or a copy of it.
    fn fault(&self) -> ROption<RStr<'_>>;
    /// A hash of what the position shows.
    fn hash(&self) -> u64;
    /// How promising a move looks.
    fn hint(&self, mv: Move) -> Hint;
    /// Whether an evaluator can be trusted here.
    fn is_quiet(&self) -> bool;
    /// Whether a sample can differ from the real position.
    fn has_secrets(&self) -> bool;
    /// A move in the game's notation.
    fn move_text(&self, mv: Move) -> RString;
    /// The position in the game's notation.
    fn text(&self) -> RString;
    /// The Magic extension.
    fn magic(&self) -> ROption<MagicRef<'_>>;
    /// A playable copy, with what the player to move doesn't know dealt again.
    fn sample(&self, seed: u64) -> RawPosition_TO<'_, RBox<()>>;
    /// Notes the position for `restore`.
    fn save(&mut self);
    /// Goes back to the position last saved and forgets it; false if there is none.
    fn restore(&mut self) -> bool;
    /// Makes a move; false if it is illegal.
    #[sabi(last_prefix_field)]
    fn apply(&mut self, mv: Move) -> bool;
    /// The position as numbers, in a layout that the game documents.
    fn data(&self) -> RSlice<'_, u64> {
        RSlice::EMPTY
    }
    /// The number of the turn, in a game whose turns hold many moves.
    fn turn(&self) -> u32 {
        0
    }
    /// Makes a move as a game record writes it, or says why not. None if the game has no such notation.
    fn apply_written(&mut self, _text: RStr<'_>) -> ROption<RResult<Written, RString>> {
        ROption::RNone
    }
    /// The number of lines of so many moves, if the game counts them itself.
    fn count_paths(&self, _depth: u32) -> ROption<u64> {
        ROption::RNone
    }
}

/// A borrowed [`RawPosition`].
pub type PositionRef<'a> = RawPosition_TO<'a, RRef<'a, ()>>;
/// An owned [`RawPosition`].
pub type PositionBox<'a> = RawPosition_TO<'a, RBox<()>>;

/// The host's side of one decision; see [`Search`](crate::Search) for each method. Any thread may
/// call it until `choose` returns.
#[sabi_trait]
pub trait RawSearch: Send + Sync {
    /// The limits that the user set for this decision.
    fn budget(&self) -> Budget;
    /// Whether the user wants the answer now.
    fn stopped(&self) -> bool;
    /// Whether anyone reads reports.
    fn is_watched(&self) -> bool;
    /// Takes the best line so far.
    #[sabi(last_prefix_field)]
    fn report(&self, report: &Report);
    /// Takes the moves that were weighed, the chosen one first.
    fn consider(&self, _lines: RSlice<'_, Line>) {}
    /// A new instance of the strategy that the profile names as its guide.
    fn guide(&self) -> ROption<RResult<StrategyBox, RString>> {
        ROption::RNone
    }
}

/// A borrowed [`RawSearch`].
pub type SearchRef<'a> = RawSearch_TO<'a, RRef<'a, ()>>;

/// One seat's strategy, called by one thread at a time. After an error it is only dropped.
#[sabi_trait]
pub trait RawStrategy: Send {
    /// Called before the first decision that it makes in each game.
    fn new_game(&mut self, seed: u64) -> RResult<(), RString>;
    /// Picks a move.
    #[sabi(last_prefix_field)]
    fn choose(&mut self, position: PositionRef<'_>, search: SearchRef<'_>) -> RResult<Move, RString>;
}

/// An owned [`RawStrategy`].
pub type StrategyBox = RawStrategy_TO<'static, RBox<()>>;

/// An evaluator, called by any number of threads at once. Its errors name its plugin.
#[sabi_trait]
pub trait RawEvaluator: Send + Sync {
    /// How good the position is for the player.
    fn score(&self, position: PositionRef<'_>, player: Player) -> RResult<i32, RString>;
    /// That score, term by term.
    #[sabi(last_prefix_field)]
    fn explain(&self, position: PositionRef<'_>, player: Player) -> RResult<RVec<Term>, RString>;
}

/// An owned [`RawEvaluator`].
pub type EvaluatorBox = RawEvaluator_TO<'static, RBox<()>>;

/// A profile's settings on their way to a plugin, and what it made of them.
#[repr(C)]
#[derive(StableAbi, Clone, Debug, Default)]
pub struct Configuration {
    /// What the profile says.
    pub given: RVec<Setting>,
    /// The folder that the profile's relative paths start from.
    pub folder: RString,
    /// Filled by the plugin: each setting that it asked for, with the value in force.
    pub read: RVec<Setting>,
}

/// A strategy that a profile can name.
#[repr(C)]
#[derive(StableAbi)]
pub struct StrategyEntry {
    /// Its name.
    pub name: RStr<'static>,
    /// Makes one for a seat, on any thread.
    pub create: extern "C" fn(&mut Configuration, ROption<EvaluatorBox>) -> RResult<StrategyBox, RString>,
}

/// An evaluator that a profile can name.
#[repr(C)]
#[derive(StableAbi)]
pub struct EvaluatorEntry {
    /// Its name.
    pub name: RStr<'static>,
    /// Makes one, on any thread. The text goes before each of its later errors.
    pub create: extern "C" fn(&mut Configuration, RStr<'_>) -> RResult<EvaluatorBox, RString>,
}

/// A game that a command can name.
#[repr(C)]
#[derive(StableAbi)]
pub struct GameEntry {
    /// Its name.
    pub name: RStr<'static>,
    /// The starting position, or the one that the text describes, on any thread.
    pub start: extern "C" fn(ROption<RStr<'_>>) -> RResult<PositionBox<'static>, RString>,
}
