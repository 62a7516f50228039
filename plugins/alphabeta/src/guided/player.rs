//! Playing a line out to the horizon.

use super::Bias;
use super::endings::Endings;
use hotcast_plugin_api::prelude::*;
use hotcast_search::{Effort, Horizon, Meter, Searched, score};

/// Of a longer list of the opponent's options, only this many are feared.
const MOST_REPLIES: usize = 12;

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
    /// Whether a line may still depart from the guide, `ply` moves into the search.
    pub fn is_open(&self, deal: &Playable, ply: u32) -> bool {
        deal.turn() == self.turn && !deal.moves().is_empty() && ply < Effort::MOST_DEPTH
    }

    /// The moves to search in a position, the guide's first.
    pub fn moves(&self, position: &Position, suggested: Move) -> Vec<Move> {
        let mut moves = vec![suggested];
        moves.extend(position.moves().iter().filter(|&&mv| mv != suggested));
        self.bias.prune(position, &mut moves);
        moves
    }
}

/// One thread's guide and evaluator.
pub struct LinePlayer {
    guide: Guide,
    scorer: Option<Scorer>,
    endings: Endings,
}

impl LinePlayer {
    pub fn new(guide: Guide, scorer: Option<Scorer>, has_table: bool) -> LinePlayer {
        LinePlayer { guide, scorer, endings: Endings::new(has_table) }
    }

    pub fn new_decision(&mut self) {
        self.endings.clear();
    }

    /// The deal of `seed`, which the playouts that follow are in.
    pub fn deal<'p>(&mut self, course: &Course<'p, '_>, seed: u64) -> Playable<'p> {
        self.endings.turn_to(seed);
        course.position.sample(seed)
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

    /// The searcher's score after `line` in the deal of `seed`, if the opponent plays as the guide does.
    pub fn value(&mut self, course: &Course, seed: u64, line: &[Move], meter: &mut Meter) -> Searched<i32> {
        let deal = &mut self.deal(course, seed);
        self.begin(course, deal, line)?;
        self.play_out(course, deal, line, 0, meter)
    }

    /// That score, moved by `wariness` (from 0 to 1) towards the score if the opponent finds their
    /// best single departure in this turn. They would find it seeing every card, so it is too gloomy
    /// to count in full, unless it wins for them.
    pub fn wary_value(
        &mut self,
        course: &Course,
        seed: u64,
        mut line: &[Move],
        wariness: f64,
        meter: &mut Meter,
    ) -> Searched<i32> {
        let expected = self.value(course, seed, line, meter)?;
        if wariness == 0.0 {
            return Ok(expected);
        }
        let (deal, mut worst) = (&mut self.deal(course, seed), expected);
        for (ply, (mv, rest)) in (1..).zip(self.turn_of(course, seed, line, meter)?) {
            let replies =
                if deal.to_move() == course.me { Vec::new() } else { course.moves(&deal.as_position(), mv) };
            for &reply in replies.iter().skip(1).take(MOST_REPLIES) {
                meter.play(deal, reply)?;
                self.forget()?;
                worst = worst.min(self.play_out(course, deal, line, ply, meter)?);
                deal.undo();
            }
            meter.advance(deal, mv)?;
            line = rest;
        }
        let worth = (1.0 - wariness) * score::worth(expected) + wariness * score::worth(worst);
        Ok(if score::is_proven(worst) || worst == expected { worst } else { score::from_worth(worth) })
    }

    /// Both players' moves in the rest of this turn, each with what is left of `line` after it.
    pub fn turn_of<'l>(
        &mut self,
        course: &Course,
        seed: u64,
        mut line: &'l [Move],
        meter: &mut Meter,
    ) -> Searched<Vec<(Move, &'l [Move])>> {
        let (deal, mut moves) = (&mut self.deal(course, seed), Vec::new());
        self.begin(course, deal, line)?;
        while course.is_open(deal, moves.len() as u32) {
            let mv = self.next_move(course, deal, &mut line)?;
            meter.advance(deal, mv)?;
            moves.push((mv, line));
        }
        Ok(moves)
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
        let (mut horizon, mut turn) = (course.horizon, course.turn);
        self.endings.set_out();
        let score = loop {
            if horizon.is_reached(deal, ply, || self.judge(course, deal, ply))? {
                break horizon.score(self.judge(course, deal, ply)?);
            }
            if deal.turn() != turn {
                turn = deal.turn();
                if let Some(score) = self.endings.pass(deal, &horizon) {
                    break score;
                }
            }
            let mv = self.next_move(course, deal, &mut line)?;
            meter.advance(deal, mv)?;
            ply += 1;
        };
        self.endings.arrive(score);
        Ok(score)
    }

    fn judge(&self, course: &Course, deal: &Playable, ply: u32) -> Result<i32> {
        let score = score::of_position(self.scorer.as_ref(), deal, course.me, ply)?;
        let bonus = if deal.outcome().is_none() {
            course.bias.bonus(&deal.as_position())?
        } else {
            return Ok(score);
        };
        Ok(score.saturating_add(bonus).clamp(-Scorer::LIMIT, Scorer::LIMIT))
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
}
