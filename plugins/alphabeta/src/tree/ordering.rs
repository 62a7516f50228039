//! Move ordering. Alpha-beta prunes most when the best move comes first, so the order is: the move
//! that was best here before, the game's own favourites, moves that refuted a sibling position
//! (killers), and the rest by how often they have refuted anything (history).

use hotcast_plugin_api::prelude::*;
use std::cmp::Reverse;

const SLOTS: usize = 1 << 14;
/// History scores stay within this, so that recent results count most.
const MOST_CREDIT: i32 = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Class {
    Mistake,
    Plain,
    Killer,
    Favourite,
    BestBefore,
}

#[derive(Clone, Copy)]
pub struct Ranked {
    pub mv: Move,
    pub hint: Hint,
    rank: (Class, i32),
}

impl Ranked {
    /// Nothing speaks for it.
    pub fn is_ordinary(&self) -> bool {
        self.rank.0 <= Class::Plain && !self.hint.forcing
    }
}

pub struct History {
    credits: Vec<i32>,
    killers: Vec<[Option<Move>; 2]>,
}

impl History {
    pub fn new(plies: usize) -> History {
        History { credits: vec![0; SLOTS], killers: vec![[None; 2]; plies] }
    }

    /// What was learnt at the last decision counts for less at this one.
    pub fn fade(&mut self) {
        self.credits.iter_mut().for_each(|credit| *credit /= 4);
        self.killers.fill([None; 2]);
    }

    fn slot(player: Player, mv: Move) -> usize {
        let mixed = (mv.0 ^ u64::from(player.0) << 57).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed >> (64 - SLOTS.ilog2())) as usize
    }

    /// Lists the legal moves, `first` first, and if `is_ordered` the rest by promise.
    pub fn list(
        &self,
        deal: &Playable,
        ply: usize,
        first: Option<Move>,
        is_ordered: bool,
        out: &mut Vec<Ranked>,
    ) {
        let player = deal.to_move();
        out.clear();
        out.extend(deal.moves().iter().map(|&mv| {
            let hint = if is_ordered { deal.hint(mv) } else { Hint::default() };
            let rank = match hint.priority {
                _ if first == Some(mv) => (Class::BestBefore, 0),
                _ if !is_ordered => (Class::Plain, 0),
                1.. => (Class::Favourite, hint.priority),
                _ if self.killers[ply].contains(&Some(mv)) => (Class::Killer, 0),
                0 => (Class::Plain, self.credits[Self::slot(player, mv)]),
                _ => (Class::Mistake, hint.priority),
            };
            Ranked { mv, hint, rank }
        }));
        out.sort_by_key(|ranked| Reverse(ranked.rank));
    }

    /// The last of `tried` refuted the position, and the others failed to.
    pub fn credit(&mut self, player: Player, ply: usize, depth: u32, tried: &[Ranked]) {
        let [failed @ .., refutation] = tried else { return };
        if refutation.hint.priority > 0 {
            return;
        }
        let killers = &mut self.killers[ply];
        if killers[0] != Some(refutation.mv) {
            *killers = [Some(refutation.mv), killers[0]];
        }
        let amount = (depth * depth * 16).min(2_000) as i32;
        let changes = failed.iter().map(|ranked| (ranked.mv, -amount)).chain([(refutation.mv, amount)]);
        for (mv, change) in changes {
            let credit = &mut self.credits[Self::slot(player, mv)];
            *credit += change - *credit * amount / MOST_CREDIT;
        }
    }
}

/// Lists the legal moves, or only the forcing ones: those first, and by the game's hints.
pub fn list_by_hint(deal: &Playable, only_forcing: bool, out: &mut Vec<Ranked>) {
    let ranked = deal.moves().iter().map(|&mv| Ranked { mv, hint: deal.hint(mv), rank: (Class::Plain, 0) });
    out.clear();
    out.extend(ranked.filter(|ranked| ranked.hint.forcing || !only_forcing));
    out.sort_by_key(|ranked| Reverse((ranked.hint.forcing, ranked.hint.priority)));
}
