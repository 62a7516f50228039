//! Writing a game that every strategy can play.

use crate::magic::MagicRef;
use crate::{Hint, IllegalMove, Move, Outcome, Player, Result, Written};

/// The state of a game. Strategies see it as a [`Position`](crate::Position).
///
/// Undoing restores a copy, so if the state owns buffers, write `Clone::clone_from` to reuse them.
/// Any thread may call any method, also once the game is over. A panic ends that game as an error.
///
/// ```
/// use hotcast_plugin_api::prelude::*;
///
/// /// Take one or two sticks; whoever takes the last wins.
/// #[derive(Clone)]
/// struct Sticks {
///     left: u64,
///     player: u8,
/// }
///
/// impl Game for Sticks {
///     const NAME: &str = "sticks";
///
///     fn start(text: Option<&str>) -> Result<Self> {
///         Ok(Sticks { left: text.unwrap_or("7").parse()?, player: 0 })
///     }
///     fn to_move(&self) -> Player {
///         Player(self.player)
///     }
///     fn moves(&self) -> &[Move] {
///         &[Move(1), Move(2)][..self.left.min(2) as usize]
///     }
///     fn apply(&mut self, mv: Move) -> Result<(), IllegalMove> {
///         if !self.moves().contains(&mv) {
///             return Err(IllegalMove(mv));
///         }
///         *self = Sticks { left: self.left - mv.0, player: 1 - self.player };
///         Ok(())
///     }
///     fn outcome(&self) -> Option<Outcome> {
///         (self.left == 0).then_some(Outcome::Win(Player(1 - self.player)))
///     }
///     fn hash(&self) -> u64 {
///         self.left * 2 + u64::from(self.player)
///     }
/// }
///
/// let mut game = Playable::new(Sticks::start(Some("2"))?);
/// game.play(Move(2))?;
/// assert_eq!(game.outcome(), Some(Outcome::Win(Player(0))));
/// game.undo();
/// assert_eq!(game.moves(), [Move(1), Move(2)]);
/// # Result::<()>::Ok(())
/// ```
pub trait Game: Clone + Send + Sync {
    /// The name that commands know it by.
    const NAME: &'static str;

    /// Whether the game has hidden information or chance. If so, write [`Game::sample`] too, and
    /// let no other method tell more than the player to move knows.
    const HAS_SECRETS: bool = false;

    /// The starting position, or the one that `text` describes.
    fn start(text: Option<&str>) -> Result<Self>;

    /// Whose move it is.
    fn to_move(&self) -> Player;

    /// The legal moves: at least one, until the game is over.
    fn moves(&self) -> &[Move];

    /// Makes a move, or refuses it and changes nothing.
    fn apply(&mut self, mv: Move) -> Result<(), IllegalMove>;

    /// How the game ended, if it has.
    fn outcome(&self) -> Option<Outcome>;

    /// A hash that is the same on every machine and in every run.
    fn hash(&self) -> u64;

    /// A copy in which what the player to move doesn't know is dealt again from `seed`.
    fn sample(&self, _seed: u64) -> Self {
        self.clone()
    }

    /// How promising a legal move looks.
    fn hint(&self, _mv: Move) -> Hint {
        Hint::default()
    }

    /// Whether a search may stop here and evaluate.
    fn is_quiet(&self) -> bool {
        true
    }

    /// A legal move in the game's notation.
    fn move_text(&self, mv: Move) -> String {
        mv.0.to_string()
    }

    /// The position as [`Game::start`] reads it.
    fn text(&self) -> String {
        String::new()
    }

    /// The position as numbers, for evaluators that know this game.
    fn data(&self) -> &[u64] {
        &[]
    }

    /// The number of the turn, in a game whose turns hold many moves. Searches compare lines at the
    /// start of a turn.
    fn turn(&self) -> u32 {
        0
    }

    /// Makes a move that is written as in a game record, or refuses it and changes nothing. A record
    /// may hold what [`Game::moves`] doesn't offer, such as play after a draw that nobody claimed.
    /// `None` means that records use [`Game::move_text`].
    fn apply_written(&mut self, _text: &str) -> Option<Result<Written>> {
        None
    }

    /// The number of lines of exactly `depth` moves, for a game that has a faster way than playing
    /// them, or a convention of its own about which lines count.
    fn count_paths(&self, _depth: u32) -> Option<u64> {
        None
    }

    /// The Magic extension, which the host's own game provides.
    fn magic(&self) -> Option<MagicRef<'_>> {
        None
    }
}
