//! Where playouts stop, and how their moves are shown.

use crate::score;
use hotcast_plugin_api::prelude::*;

/// Scores one playout. Lines are compared at the same moments of the game: otherwise one that puts
/// off a loss, or stops before the opponent's reply, looks better than it is.
///
/// An early score has the evaluator's faults and a late one much luck, so the result is the average
/// of one from each turn in the second half of the way.
#[derive(Clone, Copy)]
pub struct Horizon {
    next_turn: u32,
    last_turn: u32,
    turns: u32,
    /// The sum of the scores taken so far, as their worths, and how many they are.
    taken: (f64, u32),
}

impl Horizon {
    /// A playout that goes on this long is stuck in a loop or on a huge board.
    const MOST_MOVES: u32 = 600;
    /// A kept hand shows its worth only once the game has developed.
    const OPENING_TURNS: u32 = 10;

    /// It ends at the first quiet position `turns` turns after this one.
    pub fn after(position: &Position, turns: u32) -> Horizon {
        let now = position.turn();
        let last = if now == 0 { turns.max(Self::OPENING_TURNS) } else { turns };
        let first = last.div_ceil(2).max(2).min(last);
        let (next_turn, last_turn) = (now + first, now + last);
        Horizon { next_turn, last_turn, turns: last - first + 1, taken: (0.0, 0) }
    }

    /// Call it at every position of the playout, `ply` moves into the search. `judge` gives the
    /// searcher's score there.
    #[inline]
    pub fn is_reached(
        &mut self,
        deal: &Playable,
        ply: u32,
        judge: impl FnOnce() -> Result<i32>,
    ) -> Result<bool> {
        if deal.moves().is_empty() || ply >= Self::MOST_MOVES {
            return Ok(true);
        }
        let turn = deal.turn();
        if turn < self.next_turn || !deal.is_quiet() {
            return Ok(false);
        }
        if turn < self.last_turn {
            let worth = score::worth(judge()?);
            (self.taken, self.next_turn) = ((self.taken.0 + worth, self.taken.1 + 1), turn + 1);
        }
        Ok(turn >= self.last_turn)
    }

    /// Equal for playouts whose scores so far are.
    pub fn hash(&self) -> u64 {
        self.taken.0.to_bits()
    }

    /// The searcher's score for the playout that ended on the score `last`.
    pub fn score(self, last: i32) -> i32 {
        let (sum, count) = self.taken;
        let total = sum + f64::from(self.turns - count) * score::worth(last);
        if count == 0 { last } else { score::from_worth(total / f64::from(self.turns)) }
    }
}

/// A line for people to read, as far as its moves are legal in the deal of this seed.
pub fn describe(position: &Position, seed: u64, moves: &[Move], score: i32) -> Line {
    let mut deal = position.sample(seed);
    let text = moves.iter().map_while(|&mv| {
        let text = deal.moves().contains(&mv).then(|| deal.move_text(mv))?;
        deal.advance(mv).ok().map(|()| text.into())
    });
    Line { text: text.collect(), first: moves.first().copied().unwrap_or_default(), score }
}
