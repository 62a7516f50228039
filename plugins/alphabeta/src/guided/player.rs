//! Playing a line out to the horizon.

use super::Bias;
use hotcast_plugin_api::prelude::*;
use hotcast_search::{Horizon, Meter, Searched, score};

/// What all the playouts of one decision have in common.
#[derive(Clone, Copy)]
pub struct Course<'a, 'p> {
    pub position: &'a Position<'p>,
    pub me: Player,
    /// Lines depart from the guide only in this turn.
    pub turn: u32,
    pub horizon: Horizon,
    pub bias: &'a dyn Bias,
    /// The guide's move at the root.
    pub suggested: Move,
}

impl Course<'_, '_> {
    /// The moves to search in a position, the guide's first.
    pub fn moves(&self, position: &Position, suggested: Move) -> Vec<Move> {
        let mut moves = vec![suggested];
        moves.extend(position.moves().iter().filter(|&&mv| mv != suggested));
        if position.to_move() == self.me {
            self.bias.prune(position, &mut moves);
        }
        moves
    }
}

/// One thread's guide and evaluator.
pub struct LinePlayer {
    guide: Guide,
    scorer: Option<Scorer>,
}

impl LinePlayer {
    pub fn new(guide: Guide, scorer: Option<Scorer>) -> LinePlayer {
        LinePlayer { guide, scorer }
    }

    /// Call it whenever play jumps, or takes a move that the guide didn't suggest.
    pub fn forget(&mut self) -> Result<()> {
        self.guide.reset(0)
    }

    pub fn suggest(&mut self, course: &Course, deal: &Playable) -> Result<Move> {
        if let [only] = deal.moves() {
            return Ok(*only);
        }
        let suggested = self.guide.choose(deal)?;
        let is_mine = deal.to_move() == course.me;
        Ok(if is_mine { course.bias.steer(&deal.as_position(), suggested) } else { suggested })
    }

    /// The searcher's score after `line` in the deal of `seed`.
    pub fn value(&mut self, course: &Course, seed: u64, line: &[Move], meter: &mut Meter) -> Searched<i32> {
        let deal = &mut course.position.sample(seed);
        self.begin(course, deal, line)?;
        self.play_out(course, deal, line, 0, meter)
    }

    /// The guide is shown the root if the line is its own, so that it follows its move up as it meant to.
    fn begin(&mut self, course: &Course, deal: &Playable, line: &[Move]) -> Result<()> {
        self.forget()?;
        if line == [course.suggested] && self.guide.choose(deal)? != course.suggested {
            self.forget()?;
        }
        Ok(())
    }

    /// Plays on from `ply` moves into the search, and scores where that leads.
    pub fn play_out(
        &mut self,
        course: &Course,
        deal: &mut Playable,
        mut line: &[Move],
        mut ply: u32,
        meter: &mut Meter,
    ) -> Searched<i32> {
        while !course.horizon.is_reached(deal, ply) {
            let mv = self.next_move(course, deal, &mut line)?;
            meter.advance(deal, mv)?;
            ply += 1;
        }
        let score = score::of_position(self.scorer.as_ref(), deal, course.me, ply)?;
        let bonus = if deal.outcome().is_none() { course.bias.bonus(&deal.as_position()) } else { 0 };
        Ok(if bonus == 0 { score } else { (score + bonus).clamp(-Scorer::LIMIT, Scorer::LIMIT) })
    }

    /// The line's next move if that can be made now, and otherwise the guide's: in another deal the
    /// opponent may do something that the line didn't expect.
    fn next_move(&mut self, course: &Course, deal: &Playable, line: &mut &[Move]) -> Result<Move> {
        match line.split_first() {
            Some((mv, rest))
                if deal.to_move() == course.me && deal.turn() == course.turn && deal.moves().contains(mv) =>
            {
                *line = rest;
                Ok(*mv)
            }
            _ => self.suggest(course, deal),
        }
    }

    /// Both players' moves in the first part of a line's playout, for showing. A failure, which the
    /// search itself reports, ends it.
    pub fn trace(&mut self, course: &Course, seed: u64, mut line: &[Move]) -> Vec<Move> {
        const MOST_SHOWN: usize = 16;
        let (deal, mut moves) = (&mut course.position.sample(seed), Vec::new());
        if self.begin(course, deal, line).is_err() {
            return line.to_vec();
        }
        while moves.len() < MOST_SHOWN
            && !course.horizon.is_reached(deal, 0)
            && let Ok(mv) = self.next_move(course, deal, &mut line)
            && deal.advance(mv).is_ok()
        {
            moves.push(mv);
        }
        moves
    }
}
