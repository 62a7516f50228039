//! Alpha-beta search of one deal.
//!
//! Every score is for the player to move. `alpha` is what that player is already sure of by another
//! line, and `beta` is the most that the opponent will allow. A move that reaches `beta` ends the
//! search of its position, because the opponent won't come this way.

mod ordering;
mod quiescence;

use crate::options::Options;
use crate::table::{Bound, Entry, Table};
use hotcast_plugin_api::prelude::*;
use hotcast_search::score::{self, INFINITE};
use hotcast_search::{Effort, Meter, Searched};
use ordering::{History, Ranked};

/// Extensions and quiescence stop here.
const MOST_PLIES: u32 = Effort::MOST_DEPTH + 28;
/// This many moves of a position are always searched to the full depth.
const UNREDUCED_MOVES: usize = 3;

/// What is asked of one position.
#[derive(Clone, Copy)]
pub struct Node {
    /// Moves still to look ahead.
    pub depth: u32,
    /// Moves made since the root.
    pub ply: u32,
    pub alpha: i32,
    pub beta: i32,
}

/// One thread's search, and what it has learnt in this game.
pub struct Tree {
    options: Options,
    scorer: Option<Scorer>,
    table: Table,
    history: History,
    /// For each ply, a buffer for its moves.
    moves: Vec<Vec<Ranked>>,
    /// For each ply, the best line from there.
    lines: Vec<Vec<Move>>,
    /// How many lines have been stopped before the game's end.
    pub cut_short: u64,
}

impl Tree {
    pub fn new(options: Options, scorer: Option<Scorer>) -> Tree {
        let plies = MOST_PLIES as usize + 2;
        Tree {
            options,
            scorer,
            table: Table::default(),
            history: History::new(plies),
            moves: vec![Vec::new(); plies],
            lines: vec![Vec::new(); plies],
            cut_short: 0,
        }
    }

    /// Gets ready for a search of about this many nodes.
    pub fn begin(&mut self, nodes: u64) {
        self.history.fade();
        if self.options.table {
            self.table.make_room(nodes, self.options.table_megabytes);
        }
    }

    /// The moves that the last search of a root move expects after it.
    pub fn continuation(&self) -> &[Move] {
        &self.lines[1]
    }

    /// The value of `mv` for the player who makes it. With a `doubt`, a cheaper search first asks
    /// only whether it beats `alpha`, that many moves less deep; most moves don't.
    pub fn try_move(
        &mut self,
        deal: &mut Playable,
        mv: Move,
        node: Node,
        doubt: Option<u32>,
        meter: &mut Meter,
    ) -> Searched<i32> {
        let mover = deal.to_move();
        meter.play(deal, mv)?;
        // A forcing line, such as a series of checks, is followed further.
        let is_forcing = !deal.is_quiet() && deal.to_move() != mover;
        let extension = u32::from(self.options.extensions && is_forcing && node.ply < 4 * (node.depth + 4));
        let next = Node { depth: node.depth - 1 + extension, ply: node.ply + 1, ..node };
        let mut score = INFINITE;
        if let Some(reduction) = doubt.filter(|_| next.depth > 0) {
            let test = Node { beta: node.alpha + 1, ..next };
            if reduction > 0 && !is_forcing {
                let depth = test.depth.saturating_sub(reduction).max(1);
                score = self.value_for(mover, deal, Node { depth, ..test }, meter)?;
            }
            if score > node.alpha && test.beta < node.beta {
                score = self.value_for(mover, deal, test, meter)?;
            }
        }
        if score > node.alpha {
            score = self.value_for(mover, deal, next, meter)?;
        }
        deal.undo();
        Ok(score)
    }

    /// The position's value for the player who just moved. The score and its window are turned
    /// round only if the other player is now to move.
    fn value_for(
        &mut self,
        player: Player,
        deal: &mut Playable,
        node: Node,
        meter: &mut Meter,
    ) -> Searched<i32> {
        self.lines[node.ply as usize].clear();
        if let Some(outcome) = deal.outcome() {
            Ok(score::of_outcome(outcome, player, node.ply))
        } else if deal.to_move() == player {
            self.value(deal, node, meter)
        } else {
            Ok(-self.value(deal, Node { alpha: -node.beta, beta: -node.alpha, ..node }, meter)?)
        }
    }

    fn value(&mut self, deal: &mut Playable, node: Node, meter: &mut Meter) -> Searched<i32> {
        if node.depth == 0 || node.ply >= MOST_PLIES {
            self.cut_short += 1;
            let goes_on = self.options.quiescence && node.ply < MOST_PLIES;
            return if goes_on { self.settle(deal, node, meter) } else { self.evaluate(deal) };
        }
        let key = if self.table.is_in_use() { deal.hash() } else { 0 };
        let known = self.table.find(key, node.ply);
        if let Some(entry) = known.filter(|entry| self.answers(entry, node)) {
            self.cut_short += u64::from(!entry.is_complete);
            self.lines[node.ply as usize].push(entry.best);
            return Ok(entry.score);
        }
        let is_prunable = self.options.reductions && node.beta == node.alpha + 1 && deal.is_quiet();
        if is_prunable && let Some(score) = self.far_ahead(deal, node)? {
            return Ok(score);
        }
        let cut_before = self.cut_short;
        let (score, best) = self.best_move(deal, node, known.map(|entry| entry.best), meter)?;
        let (bound, is_complete) = (Bound::of(score, node.alpha, node.beta), self.cut_short == cut_before);
        self.table.store(Entry { key, best, score, depth: node.depth as u8, bound, is_complete }, node.ply);
        Ok(score)
    }

    /// A deeper result is a better one, but it isn't minimax's at this depth. So it is used only
    /// where extensions or reductions have given up that promise already.
    fn answers(&self, entry: &Entry, node: Node) -> bool {
        let is_inexact = self.options.extensions || self.options.reductions;
        let depth = u32::from(entry.depth);
        (depth == node.depth || is_inexact && depth > node.depth) && entry.settles(node.alpha, node.beta)
    }

    /// Near the leaves, a player who is well past `beta` without moving will stay past it.
    fn far_ahead(&mut self, deal: &Playable, node: Node) -> Searched<Option<i32>> {
        const MARGIN_PER_MOVE: i32 = 150;
        if node.depth > 2 || score::is_proven(node.beta) || self.scorer.is_none() {
            return Ok(None);
        }
        let least = self.evaluate(deal)? - MARGIN_PER_MOVE * node.depth as i32;
        self.cut_short += u64::from(least >= node.beta);
        Ok((least >= node.beta).then_some(least))
    }

    fn best_move(
        &mut self,
        deal: &mut Playable,
        mut node: Node,
        first: Option<Move>,
        meter: &mut Meter,
    ) -> Searched<(i32, Move)> {
        let ply = node.ply as usize;
        let mut moves = std::mem::take(&mut self.moves[ply]);
        self.history.list(deal, ply, first, self.options.ordering, &mut moves);
        let may_reduce =
            self.options.reductions && node.depth >= 3 && deal.is_quiet() && self.scorer.is_some();
        let mut best = (-INFINITE, Move::default());
        for (index, ranked) in moves.iter().enumerate() {
            // With good ordering the first move is usually the best, and a late quiet one hardly ever.
            let is_late = may_reduce && index >= UNREDUCED_MOVES && ranked.is_ordinary();
            let reduction =
                if is_late { 1 + u32::from(index >= 4 * UNREDUCED_MOVES && node.depth >= 5) } else { 0 };
            let doubt = (self.options.ordering && index > 0).then_some(reduction);
            let score = self.try_move(deal, ranked.mv, node, doubt, meter)?;
            if score > best.0 {
                best = (score, ranked.mv);
            }
            if score > node.alpha {
                node.alpha = score;
                self.extend_line(ply, ranked.mv);
            }
            if score >= node.beta {
                self.history.credit(deal.to_move(), ply, node.depth, &moves[..=index]);
                break;
            }
        }
        self.moves[ply] = moves;
        Ok(best)
    }

    /// The best line from `ply` is now `mv` and the best line after it.
    fn extend_line(&mut self, ply: usize, mv: Move) {
        let (here, after) = self.lines[ply..].split_at_mut(1);
        here[0].clear();
        here[0].push(mv);
        here[0].extend_from_slice(&after[0]);
    }

    fn evaluate(&self, deal: &Playable) -> Searched<i32> {
        Ok(self.scorer.as_ref().map_or(Ok(0), |scorer| scorer.score(deal, deal.to_move()))?)
    }
}
