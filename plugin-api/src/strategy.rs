//! Writing a player.

use crate::abi::{SearchRef, StrategyBox};
use crate::glue::SearchControl;
use crate::{Move, Position, Result, Scorer, Settings};
use abi_stable::StableAbi;
use abi_stable::pointer_trait::AsPtr;
use abi_stable::std_types::{ROption, RString, RVec};

/// A player for one seat. The host makes one for each seat and thread and keeps it from game to
/// game, so it can hold on to its buffers.
///
/// The same seed must give the same game on any number of threads. So take randomness only from the
/// seed, and let nothing learnt in one game affect the next.
///
/// ```
/// use hotcast_plugin_api::prelude::*;
///
/// /// Takes the move whose result scores best.
/// struct Greedy {
///     scorer: Scorer,
///     rng: Rng,
/// }
///
/// impl Strategy for Greedy {
///     fn new(_: &Settings, scorer: Option<Scorer>) -> Result<Self> {
///         Ok(Greedy { scorer: scorer.ok_or("it needs an evaluator")?, rng: Rng::new(0) })
///     }
///
///     fn new_game(&mut self, seed: u64) {
///         self.rng = Rng::new(seed);
///     }
///
///     fn choose(&mut self, position: &Position, _: &Search) -> Result<Move> {
///         let mut deal = position.sample(self.rng.next_u64());
///         let mut best = (i32::MIN, position.moves()[0]);
///         for &mv in position.moves() {
///             deal.play(mv)?;
///             best = best.max((self.scorer.score(&deal, position.to_move())?, mv));
///             deal.undo();
///         }
///         Ok(best.1)
///     }
/// }
/// ```
pub trait Strategy: Sized + Send + 'static {
    /// Reads the profile's `[settings]`, and takes its evaluator if it names one.
    fn new(settings: &Settings, scorer: Option<Scorer>) -> Result<Self>;

    /// Called before its first decision in each game, which is in mid-game if it was swapped in.
    fn new_game(&mut self, _seed: u64) {}

    /// Picks one of `position.moves()`, which is never empty. An error, a panic or any other move
    /// ends the game as an error.
    fn choose(&mut self, position: &Position, search: &Search) -> Result<Move>;
}

/// Limits on one search. Only `millis` makes a game depend on the machine.
///
/// ```
/// use hotcast_plugin_api::{Budget, ROption::RSome};
/// let profile = Budget { nodes: RSome(10_000), ..Budget::default() };
/// let command_line = Budget { depth: RSome(3), ..Budget::default() };
/// assert_eq!(command_line.or(profile), command_line);
/// assert_eq!(Budget::default().or(profile), profile);
/// ```
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Budget {
    /// The most moves to look ahead.
    pub depth: ROption<u32>,
    /// The most moves to apply.
    pub nodes: ROption<u64>,
    /// The most milliseconds to take.
    pub millis: ROption<u64>,
}

impl Budget {
    /// These limits if any is set, and otherwise `fallback`.
    pub fn or(self, fallback: Budget) -> Budget {
        if self == Budget::default() { fallback } else { self }
    }
}

/// What a search has found so far.
#[repr(C)]
#[derive(StableAbi, Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The moves that it expects, its own choice first.
    pub line: RVec<Move>,
    /// The value of that line for the player to move, on the scale of [`Evaluator`](crate::Evaluator).
    pub score: i32,
    /// How far it has looked.
    pub depth: u32,
    /// How many moves it has applied.
    pub nodes: u64,
    /// Anything else for people to read, such as its plan.
    pub note: RString,
}

impl Report {
    /// A win that is `n` moves away scores `WIN - n`, and such a loss `n - WIN`.
    pub const WIN: i32 = 2_000_000;

    /// How many moves away the win (above 0) or the loss (below 0) is, if `score` stands for one.
    ///
    /// ```
    /// use hotcast_plugin_api::Report;
    /// assert_eq!(Report::moves_to_end(Report::WIN - 3), Some(3));
    /// assert_eq!(Report::moves_to_end(2 - Report::WIN), Some(-2));
    /// assert_eq!(Report::moves_to_end(250), None);
    /// ```
    pub fn moves_to_end(score: i32) -> Option<i32> {
        let size = score.saturating_abs();
        (size > Scorer::LIMIT).then(|| (Report::WIN - size).max(0) * score.signum())
    }
}

/// One of the moves that a search weighed.
#[repr(C)]
#[derive(StableAbi, Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// The move.
    pub first: Move,
    /// It and the moves that the search expects after it, in the game's notation. They come from
    /// one deal, so they name the searcher's hidden cards and its guesses at the other player's.
    pub text: RVec<RString>,
    /// Its value for the player to move, on the scale of [`Evaluator`](crate::Evaluator).
    pub score: i32,
}

/// The host's side of one decision. Threads may share it until `choose` returns.
pub struct Search<'a>(pub(crate) SearchRef<'a>);

impl Search<'_> {
    /// The limits that the user set for this decision, if any, which replace the profile's.
    pub fn budget(&self) -> Budget {
        self.0.budget()
    }

    /// Whether the user wants the best move so far, now. A long search should ask often.
    #[inline]
    pub fn stopped(&self) -> bool {
        self.0.stopped()
    }

    /// Tells the user what has been found. `report` is called only if someone is watching.
    pub fn report(&self, report: impl FnOnce() -> Report) {
        if self.0.is_watched() {
            self.0.report(&report());
        }
    }

    /// Tells the user which moves were weighed, the chosen one first. `lines` is called only if
    /// someone is watching.
    pub fn consider(&self, lines: impl FnOnce() -> Vec<Line>) {
        if self.0.is_watched() {
            self.0.consider(lines().as_slice().into());
        }
    }

    /// A new instance of the strategy that the profile names as its `guide`, if it names one. Keep
    /// it from decision to decision.
    pub fn guide(&self) -> Result<Option<Guide>> {
        let made = self.0.guide().into_option().map(|made| made.into_result());
        Ok(made.transpose().map_err(RString::into_string)?.map(Guide))
    }
}

/// Another plugin's strategy, which a search asks for likely moves: to try first, and to play on with.
pub struct Guide(StrategyBox);

impl Guide {
    /// Makes it forget what it has seen. Call it whenever play jumps to another position.
    pub fn reset(&mut self, seed: u64) -> Result<()> {
        Ok(self.0.new_game(seed).into_result().map_err(RString::into_string)?)
    }

    /// The move that it would make.
    #[inline]
    pub fn choose<P: AsPtr<PtrTarget = ()>>(&mut self, position: &Position<'_, P>) -> Result<Move> {
        let chosen = self.0.choose(position.raw(), SearchControl::default().raw());
        Ok(chosen.into_result().map_err(RString::into_string)?)
    }
}
