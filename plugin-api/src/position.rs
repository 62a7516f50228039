//! What a strategy sees of any game.

use crate::abi::{PositionRef, RawPosition_TO};
use crate::magic::MagicRef;
use crate::{Move, Player};
use abi_stable::StableAbi;
use abi_stable::pointer_trait::AsPtr;
use abi_stable::sabi_types::RRef;
use abi_stable::std_types::{RBox, RString};

/// How a game ended.
#[repr(u8)]
#[derive(StableAbi, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// That player won.
    Win(Player),
    /// Nobody won.
    Draw,
    /// It passed a limit on its length or size.
    Unfinished,
    /// Some code failed, and the game can't go on.
    Error,
}

/// A game's cheap opinion of a move, for ordering a search.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    /// Try higher first. Below 0 it looks like a mistake.
    pub priority: i32,
    /// A quiescence search should follow it: a capture, say.
    pub forcing: bool,
}

/// A move that was read from a game record.
#[repr(C)]
#[derive(StableAbi, Clone, Debug, Default, PartialEq, Eq)]
pub struct Written {
    /// The move.
    pub mv: Move,
    /// The standard way to write it there: in chess, SAN.
    pub text: RString,
}

/// The move isn't one of the position's legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IllegalMove(pub Move);

impl std::fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the move {:#x} is not legal in this position", self.0.0)
    }
}

impl std::error::Error for IllegalMove {}

/// A position as the player to move knows it. It costs no copy, and can't be changed: to look
/// ahead, take a [`sample`](Position::sample). Threads may share it.
///
/// A player may have several moves in a row, so ask [`to_move`](Position::to_move) after each.
///
/// ```
/// use hotcast_plugin_api::prelude::*;
///
/// /// A move that wins at once in one possible deal.
/// fn winning_move(position: &Position) -> Result<Option<Move>> {
///     let mut deal = position.sample(1);
///     for &mv in position.moves() {
///         deal.play(mv)?;
///         if deal.outcome() == Some(Outcome::Win(position.to_move())) {
///             return Ok(Some(mv));
///         }
///         deal.undo();
///     }
///     Ok(None)
/// }
/// ```
pub struct Position<'a, P: AsPtr<PtrTarget = ()> = RRef<'a, ()>>(pub(crate) RawPosition_TO<'a, P>);

/// A [`Position`] of one's own, which hides nothing and can be played on.
pub type Playable<'a> = Position<'a, RBox<()>>;

impl<'a, P: AsPtr<PtrTarget = ()>> Position<'a, P> {
    /// The game's name, such as `magic`.
    pub fn game(&self) -> &str {
        self.0.game().as_str()
    }

    /// Whose move it is.
    #[inline]
    pub fn to_move(&self) -> Player {
        self.0.to_move()
    }

    /// The legal moves: at least one, until the game is over.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        self.0.moves().as_slice()
    }

    /// How the game ended, if it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.outcome().into_option()
    }

    /// What broke the game's own code, here or in a copy of this position. From then on the
    /// outcome is [`Outcome::Error`].
    pub fn fault(&self) -> Option<&str> {
        self.0.fault().into_option().map(|text| text.as_str())
    }

    /// A hash of what the position shows, for transposition tables and books.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.0.hash()
    }

    /// How promising a legal move looks.
    #[inline]
    pub fn hint(&self, mv: Move) -> Hint {
        self.0.hint(mv)
    }

    /// Whether a search may stop here and evaluate: not in check, nothing on the stack.
    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.0.is_quiet()
    }

    /// Whether the game has hidden information or chance. If not, one sample is enough.
    pub fn has_secrets(&self) -> bool {
        self.0.has_secrets()
    }

    /// A legal move in the game's notation.
    pub fn move_text(&self, mv: Move) -> String {
        self.0.move_text(mv).into_string()
    }

    /// The legal move that is written so.
    pub fn find_move(&self, text: &str) -> Option<Move> {
        self.moves().iter().copied().find(|&mv| self.0.move_text(mv) == text)
    }

    /// The position in the game's notation, or nothing if it has none.
    pub fn text(&self) -> String {
        self.0.text().into_string()
    }

    /// The position as numbers, in a layout that the game documents for its evaluators.
    #[inline]
    pub fn data(&self) -> &[u64] {
        self.0.data().as_slice()
    }

    /// The number of the turn, in a game whose turns hold many moves; otherwise 0.
    #[inline]
    pub fn turn(&self) -> u32 {
        self.0.turn()
    }

    /// The number of lines of exactly `depth` moves, if the game counts them itself.
    pub fn count_paths(&self, depth: u32) -> Option<u64> {
        self.0.count_paths(depth).into_option()
    }

    /// The cards and the open decision, if the game is Magic.
    #[inline]
    pub fn magic(&self) -> Option<MagicRef<'_>> {
        self.0.magic().into_option()
    }

    /// A playable copy, in which whatever the player to move doesn't know (hidden cards, library
    /// order, future randomness) is dealt again from `seed`.
    pub fn sample(&self, seed: u64) -> Playable<'_> {
        Position(self.0.sample(seed))
    }

    /// The same position, for a function that takes a `&Position`.
    #[inline]
    pub fn as_position(&self) -> Position<'_> {
        Position(self.raw())
    }

    /// The position as it crosses the ABI.
    #[inline]
    pub fn raw(&self) -> PositionRef<'_> {
        self.0.sabi_reborrow()
    }
}

impl Playable<'_> {
    /// Makes a move that [`undo`](Position::undo) can take back. An illegal one changes nothing.
    #[inline]
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.0.save();
        self.advance(mv).inspect_err(|_| {
            self.0.restore();
        })
    }

    /// [`play`](Position::play) for a move in any notation that the game reads. As in a game record,
    /// play may go on after a draw that a player would have had to claim.
    pub fn play_written(&mut self, text: &str) -> crate::Result<Written> {
        self.0.save();
        let played = match self.0.apply_written(text.into()).into_option() {
            Some(played) => played.into_result().map_err(RString::into_string),
            None => match self.find_move(text) {
                Some(mv) if self.0.apply(mv) => Ok(Written { mv, text: text.into() }),
                _ => Err(self.fault().unwrap_or("it is not a legal move").to_owned()),
            },
        };
        if played.is_err() {
            self.0.restore();
        }
        Ok(played?)
    }

    /// Makes a move without keeping a copy to go back to, which is faster in a playout.
    #[inline]
    pub fn advance(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if self.0.apply(mv) { Ok(()) } else { Err(IllegalMove(mv)) }
    }

    /// Takes back the last [`play`](Position::play), and every [`advance`](Position::advance) since.
    /// Returns false if there was none.
    #[inline]
    pub fn undo(&mut self) -> bool {
        self.0.restore()
    }
}

impl<'a, P: AsPtr<PtrTarget = ()>> From<RawPosition_TO<'a, P>> for Position<'a, P> {
    fn from(raw: RawPosition_TO<'a, P>) -> Self {
        Position(raw)
    }
}
