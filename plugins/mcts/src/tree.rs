//! The tree of moves, and which to try next.

use hotcast_plugin_api::prelude::*;

pub const ROOT: usize = 0;
/// Past this the tree stops growing, and its nodes only gather more results.
const MOST_NODES: usize = 1 << 20;
/// The share of exploration that goes to a guide's move.
const TRUST_IN_GUIDE: f64 = 0.4;

/// Results of playouts, for the player who made a move.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub visits: u32,
    total: f64,
    squares: f64,
}

impl Tally {
    pub fn mean(self) -> f64 {
        self.total / f64::from(self.visits.max(1))
    }

    /// The mean, drawn towards 0 as far as the results are few or scattered.
    pub fn cautious_mean(self) -> f64 {
        const USUAL_GAP: f64 = 30.0;
        let visits = f64::from(self.visits.max(1));
        let variance = (self.squares - self.total * self.mean() + USUAL_GAP * USUAL_GAP) / visits;
        self.mean() / (1.0 + variance / visits / (USUAL_GAP * USUAL_GAP))
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Tally>>(tallies: I) -> Tally {
        tallies.fold(Tally::default(), |sum, it| Tally {
            visits: sum.visits.saturating_add(it.visits),
            total: sum.total + it.total,
            squares: sum.squares + it.squares,
        })
    }
}

#[derive(Default)]
struct Node {
    mv: Move,
    /// Who made the move. In some deals the same move may be the other player's.
    mover: Player,
    tally: Tally,
    /// In how many visits to its parent it was legal.
    offered: u32,
    children: Vec<u32>,
}

#[derive(Default)]
pub struct Tree {
    nodes: Vec<Node>,
}

/// What a player can do at a node in this deal.
pub struct Offer<'a> {
    pub mover: Player,
    pub moves: &'a [Move],
    pub suggested: Option<Move>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node::default());
    }

    pub fn visits(&self, node: usize) -> u32 {
        self.nodes[node].tally.visits
    }

    fn children(&self, node: usize) -> impl Iterator<Item = usize> {
        self.nodes[node].children.iter().map(|&child| child as usize)
    }

    fn child(&self, node: usize, mover: Player, mv: Move) -> Option<usize> {
        self.children(node).find(|&child| (self.nodes[child].mover, self.nodes[child].mv) == (mover, mv))
    }

    /// The move to try next, and its node unless the tree is full. Each move is tried once, a
    /// guide's first. After that it is the one with the best mean plus a bonus, which grows while a
    /// move is passed over and shrinks when it is tried.
    pub fn select(
        &mut self,
        node: usize,
        offer: &Offer,
        exploration: f64,
        rng: &mut Rng,
    ) -> (Move, Option<usize>) {
        let Offer { mover, moves, suggested } = *offer;
        let start = rng.below(moves.len());
        let trust = if suggested.is_some() { TRUST_IN_GUIDE } else { 0.0 };
        let mut best = (f64::NEG_INFINITY, moves[start], None);
        for &mv in moves[start..].iter().chain(&moves[..start]) {
            let (child, is_suggested) = (self.child(node, mover, mv), suggested == Some(mv));
            let urgency = match child.map(|child| &mut self.nodes[child]) {
                Some(Node { tally, offered, .. }) => {
                    *offered = offered.saturating_add(1);
                    let share = (1.0 - trust) / moves.len() as f64 + if is_suggested { trust } else { 0.0 };
                    tally.mean()
                        + exploration * share * f64::from(*offered).sqrt() / (1.0 + f64::from(tally.visits))
                }
                None if is_suggested => f64::INFINITY,
                None => f64::MAX,
            };
            if urgency > best.0 {
                best = (urgency, mv, child);
            }
        }
        let (_, mv, child) = best;
        (mv, child.or_else(|| self.add(node, mover, mv)))
    }

    fn add(&mut self, parent: usize, mover: Player, mv: Move) -> Option<usize> {
        let child = Some(self.nodes.len()).filter(|&child| child < MOST_NODES)?;
        self.nodes.push(Node { mv, mover, offered: 1, ..Node::default() });
        self.nodes[parent].children.push(child as u32);
        Some(child)
    }

    /// Credits a playout's result for `player` to each node that it went through.
    pub fn credit(&mut self, path: &[usize], player: Player, result: f64) {
        for &node in path {
            let Node { mover, tally, .. } = &mut self.nodes[node];
            let total = if *mover == player { result } else { -result };
            *tally = [*tally, Tally { visits: 1, total, squares: result * result }].into_iter().sum();
        }
    }

    fn first_move(&self, mv: Move) -> Option<usize> {
        self.children(ROOT).find(|&child| self.nodes[child].mv == mv)
    }

    /// The results of a move at the root.
    pub fn tally_of(&self, mv: Move) -> Tally {
        self.first_move(mv).map_or_else(Tally::default, |node| self.nodes[node].tally)
    }

    /// A move at the root, and the most visited moves after it.
    pub fn line_from(&self, mv: Move) -> Vec<Move> {
        let next = |&node: &usize| self.children(node).max_by_key(|&child| self.visits(child));
        let after = std::iter::successors(self.first_move(mv), next).skip(1);
        [mv].into_iter().chain(after.map(|node| self.nodes[node].mv)).collect()
    }
}
