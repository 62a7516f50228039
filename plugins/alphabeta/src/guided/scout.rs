//! Alpha-beta in one deal, over departures from the guide.
//!
//! The guide's move is tried first and is free. Any other costs its player one departure, and when
//! neither has any left, or the turn is over, the guide plays on to the horizon. So a combination
//! of three surprising moves among twenty obvious ones is three deep, not twenty-three. Doing the
//! same again is free too: attacking with everything, or pumping five times, is one idea.

use super::player::{Course, LinePlayer};
use crate::options::Options;
use crate::table::{Bound, Entry, Table};
use hotcast_plugin_api::prelude::*;
use hotcast_search::score::INFINITE;
use hotcast_search::{Meter, Searched, unless_spent};

pub struct Finding {
    /// The searcher's moves, if some did better in this deal than the line to beat.
    pub line: Option<Vec<Move>>,
    /// The budget didn't run out.
    pub is_finished: bool,
    /// More departures would have found no more lines.
    pub is_exhausted: bool,
}

/// What is asked of one position. Scores are for the searcher throughout.
#[derive(Clone, Copy)]
struct Node {
    departures: u32,
    replies: u32,
    /// The searcher's last departure, which is free to repeat until it is once passed over.
    again: Option<Move>,
    ply: u32,
    alpha: i32,
    beta: i32,
}

struct Scout<'a, 'p, 'm> {
    player: &'a mut LinePlayer,
    course: &'a Course<'a, 'p>,
    meter: &'a mut Meter<'m>,
    table: Table,
    /// The searcher's moves from the root, and whether each is a departure.
    path: Vec<(Move, bool)>,
    /// The best so far that no reply of the opponent's is still to be tried against.
    best: Option<Vec<(Move, bool)>>,
    is_exhausted: bool,
}

/// Looks for a line of at most `departures` that beats `leader` in the deal of `seed`.
pub fn explore(
    player: &mut LinePlayer,
    course: &Course,
    options: Options,
    seed: u64,
    leader: &[Move],
    departures: u32,
    meter: &mut Meter,
) -> Result<Finding> {
    let mut table = Table::default();
    if options.table {
        table.make_room(32u64.saturating_pow(departures).min(1 << 14), options.table_megabytes);
    }
    let mut scout = Scout { player, course, meter, table, path: Vec::new(), best: None, is_exhausted: true };
    let is_finished = unless_spent(scout.beat(seed, leader, departures, options))?.is_some();
    let line = scout.best.and_then(|mut line| {
        // The guide makes the rest, and adapts them to the deal.
        line.truncate(line.iter().rposition(|&(_, is_departure)| is_departure)? + 1);
        Some(line.into_iter().map(|(mv, _)| mv).collect())
    });
    Ok(Finding { line, is_finished, is_exhausted: scout.is_exhausted && is_finished })
}

type Found = (i32, Vec<(Move, bool)>);

impl Scout<'_, '_, '_> {
    fn beat(&mut self, seed: u64, leader: &[Move], departures: u32, options: Options) -> Searched<()> {
        let alpha = self.player.value(self.course, seed, leader, self.meter)? + options.margin as i32;
        self.player.forget()?;
        let root = Node { departures, replies: options.replies, again: None, ply: 0, alpha, beta: INFINITE };
        let deal = &mut self.player.deal(self.course, seed);
        self.value(deal, root, true).map(drop)
    }

    /// The score, and the searcher's moves that get it. It leaves `deal` anywhere further on.
    /// `is_certain` says that the opponent had no say on the way here.
    fn value(&mut self, deal: &mut Playable, mut node: Node, is_certain: bool) -> Searched<Found> {
        let is_over = !self.course.is_open(deal, node.ply);
        if is_over || node.departures + node.replies == 0 && node.again.is_none() {
            self.is_exhausted &= is_over;
            return Ok((self.player.play_out(self.course, deal, &[], node.ply, self.meter)?, Vec::new()));
        }
        let is_mine = deal.to_move() == self.course.me;
        let may_depart = (if is_mine { node.departures } else { node.replies }) > 0;
        let again = node.again.filter(|mv| is_mine && deal.moves().contains(mv));
        self.is_exhausted &= may_depart || !is_mine || deal.moves().len() == 1;
        let suggested = self.player.suggest(self.course, deal)?;
        if deal.moves().len() == 1 || !may_depart && again.is_none() {
            self.meter.advance(deal, suggested)?;
            return self.after(deal, is_mine.then_some((suggested, false)), node, is_certain);
        }

        let key = if self.table.is_in_use() {
            deal.hash() ^ u64::from(node.replies) ^ node.again.map_or(0, |mv| mv.0 << 4)
        } else {
            0
        };
        let is_known =
            |entry: &Entry| u32::from(entry.depth) >= node.departures && entry.settles(node.alpha, node.beta);
        // A line that improves on the best is searched again, because the table doesn't hold its moves.
        if let Some(entry) =
            self.table.find(key, node.ply).filter(is_known).filter(|entry| entry.score <= node.alpha)
        {
            return Ok((entry.score, Vec::new()));
        }
        let mut moves = self.course.moves(&deal.as_position(), suggested);
        moves.retain(|&mv| may_depart || mv == suggested || again == Some(mv));
        let (asked, mut best) = (node, (if is_mine { -INFINITE } else { INFINITE }, Vec::new()));
        for mv in moves {
            let departs = mv != suggested;
            if departs {
                self.player.forget()?;
            }
            let next = match (is_mine, departs) {
                (true, _) if again == Some(mv) => node,
                (true, true) => Node { departures: node.departures - 1, again: Some(mv), ..node },
                (true, false) if again.is_some() => Node { again: None, ..node },
                (false, true) => Node { replies: node.replies - 1, ..node },
                _ => node,
            };
            self.meter.play(deal, mv)?;
            let (score, line) =
                self.after(deal, is_mine.then_some((mv, departs)), next, is_certain && is_mine)?;
            deal.undo();
            if is_mine && score > best.0 {
                if is_certain && score > node.alpha {
                    self.best = Some([&self.path[..], &line].concat());
                }
                (best, node.alpha) = ((score, line), node.alpha.max(score));
            } else if !is_mine {
                // The line is for the move that the opponent is expected to make.
                best = (best.0.min(score), if departs { best.1 } else { line });
                node.beta = node.beta.min(score);
            }
            if node.alpha >= node.beta {
                break;
            }
        }
        let (bound, depth) = (Bound::of(best.0, asked.alpha, asked.beta), node.departures as u8);
        self.table.store(Entry { key, score: best.0, depth, bound, ..Entry::default() }, node.ply);
        Ok(best)
    }

    /// Goes on after a move, which is `mine` if the searcher made it.
    fn after(
        &mut self,
        deal: &mut Playable,
        mine: Option<(Move, bool)>,
        node: Node,
        is_certain: bool,
    ) -> Searched<Found> {
        let length = self.path.len();
        self.path.extend(mine);
        let (score, rest) = self.value(deal, Node { ply: node.ply + 1, ..node }, is_certain)?;
        self.path.truncate(length);
        Ok((score, if score > node.alpha { mine.into_iter().chain(rest).collect() } else { Vec::new() }))
    }
}
