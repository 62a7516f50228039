//! Where playouts stop, and how their moves are shown.

use hotcast_plugin_api::prelude::*;

/// Lines are compared at the same moment of the game: otherwise one that puts off a loss, or
/// stops before the opponent's reply, looks better than it is.
#[derive(Clone, Copy)]
pub struct Horizon {
    turn: u32,
}

impl Horizon {
    /// A playout that goes on this long is stuck in a loop or on a huge board.
    const MOST_MOVES: u32 = 600;
    /// A kept hand shows its worth only once the game has developed.
    const OPENING_TURNS: u32 = 10;

    /// The first quiet position `turns` turns after this one.
    pub fn after(position: &Position, turns: u32) -> Horizon {
        let turn = position.turn();
        Horizon { turn: turn + if turn == 0 { turns.max(Self::OPENING_TURNS) } else { turns } }
    }

    #[inline]
    pub fn is_reached(self, deal: &Playable, ply: u32) -> bool {
        deal.moves().is_empty() || ply >= Self::MOST_MOVES || deal.turn() >= self.turn && deal.is_quiet()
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
