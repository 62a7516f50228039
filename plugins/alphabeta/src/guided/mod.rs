//! Search with a guide: another strategy whose moves are good, and cheap to ask for.
//!
//! The guide plays both sides on to a horizon, so a line is told by where it departs from the guide,
//! and depth counts departures. At depth 1 the lines are the legal moves; `scout` finds deeper ones
//! by alpha-beta in one deal. What wins in one deal may rest on its hidden cards, so `race` then
//! replays each line unchanged in fresh deals, and falls back to the next best if it doesn't hold up.

mod endings;
mod player;
mod race;
mod scout;

use crate::Task;
use crate::options::Options;
use hotcast_plugin_api::prelude::*;
use hotcast_search::{Horizon, Meter, describe, unless_spent};
use player::{Course, LinePlayer};
use race::Race;

/// Scouts go no deeper unless the budget names a depth.
const USUAL_DEPTH: u32 = 5;
/// The percentage of the budget that a scout leaves for checking what it finds.
const SCOUT_SHARE: u32 = 60;

/// How many lines are reported.
const MOST_SHOWN: usize = 12;

/// What a plan changes in a guided search.
pub trait Bias: Sync {
    /// How many turns to look ahead, given the profile's number.
    fn horizon(&self, usual: u32) -> u32 {
        usual
    }

    /// Lines of the searcher's moves that are worth trying whatever the guide thinks.
    fn proposals(&self, _position: &Position, _suggested: Move) -> Vec<Vec<Move>> {
        Vec::new()
    }

    /// Takes out the moves that aren't worth any nodes. The guide's is the first, and stays.
    fn prune(&self, _position: &Position, _moves: &mut Vec<Move>) {}

    /// Whether a move at the root is searched only with the nodes that the others leave.
    fn is_unlikely(&self, _position: &Position, _suggested: Move, _mv: Move) -> bool {
        false
    }

    /// The move for the searcher to make in a playout, given the guide's.
    fn steer(&self, _position: &Position, suggested: Move) -> Move {
        suggested
    }

    /// What a leaf is worth to the plan, beyond the evaluator's score.
    fn bonus(&self, _position: &Position) -> Result<i32> {
        Ok(0)
    }

    /// The plan, for people to read.
    fn note(&self) -> String {
        String::new()
    }
}

/// No plan.
pub struct Unbiased;

impl Bias for Unbiased {}

pub struct Guided {
    options: Options,
    /// Follows the real game, so it remembers what it meant by its last move.
    guide: Guide,
    /// One for each thread.
    players: Vec<LinePlayer>,
    /// The turn of the last decision, and the rest of the line that was chosen then.
    intended: (u32, Vec<Move>),
}

impl Guided {
    /// Nothing if the profile names no guide.
    pub fn new(search: &Search, options: Options, scorer: &Option<Scorer>) -> Result<Option<Guided>> {
        let Some(mut guide) = search.guide()? else { return Ok(None) };
        guide.reset(0)?;
        let mut players = Vec::new();
        while players.len() < options.effort.threads
            && let Some(guide) = search.guide()?
        {
            players.push(LinePlayer::new(guide, scorer.clone(), options.table));
        }
        Ok(Some(Guided { options, guide, players, intended: (0, Vec::new()) }))
    }

    pub fn choose(&mut self, task: Task, bias: &dyn Bias, rng: &mut Rng, meter: &mut Meter) -> Result<Move> {
        let Task { position, search, .. } = task;
        self.players.iter_mut().for_each(LinePlayer::new_decision);
        let suggested = bias.steer(position, self.guide.choose(position)?);
        let horizon = Horizon::after(position, bias.horizon(self.options.horizon));
        let course =
            Course { position, me: position.to_move(), turn: position.turn(), horizon, bias, suggested };
        let (likely, unlikely) = self.first_lines(&course);
        let mut race = Race::new(self.options, likely, rng.next_u64());
        unless_spent(race.run(&course, &mut self.players, meter))?;
        unlikely.into_iter().for_each(|mv| race.enter(vec![mv]));
        unless_spent(race.run(&course, &mut self.players, meter))?;
        let depth = self.deepen(task, &course, &mut race, rng, meter)?;

        let standings = race.standings();
        let (line, score) = &standings[0];
        let (nodes, note) = (meter.nodes(), bias.note().into());
        search.report(|| Report { line: line[..].into(), score: *score, depth, nodes, note });
        search.consider(|| {
            let (seed, unmetered) = (race.first_seed(), &mut Meter::new(search, Budget::default()));
            let shown = standings.iter().take(MOST_SHOWN).map(|(line, score)| {
                let turn = self.players[0].turn_of(&course, seed, line, unmetered);
                let moves =
                    turn.map_or_else(|_| line.clone(), |turn| turn.iter().map(|(mv, _)| *mv).collect());
                describe(position, seed, &moves, *score)
            });
            shown.collect()
        });
        self.intended = (course.turn, line[1..].to_vec());
        Ok(line[0])
    }

    /// The line to beat comes first: the one that it is in the middle of, or else the guide's move.
    /// The plan's unlikely moves are returned apart.
    fn first_lines(&mut self, course: &Course) -> (Vec<Vec<Move>>, Vec<Move>) {
        let Course { position, bias, suggested, .. } = *course;
        let (turn, intended) = std::mem::take(&mut self.intended);
        let mut lines = Vec::new();
        lines.extend((turn == course.turn).then_some(intended));
        lines.push(vec![suggested]);
        for proposal in bias.proposals(position, suggested) {
            if !lines.contains(&proposal) {
                lines.push(proposal);
            }
        }
        lines.retain(|line| line.first().is_some_and(|mv| position.moves().contains(mv)));
        let moves = course.moves(position, suggested).into_iter().filter(|&mv| !lines.contains(&vec![mv]));
        let (unlikely, likely): (Vec<_>, _) =
            moves.partition(|&mv| bias.is_unlikely(position, suggested, mv));
        lines.extend(likely.into_iter().map(|mv| vec![mv]));
        (lines, unlikely)
    }

    /// Spends what the first race left on lines with more departures. Returns the depth completed.
    fn deepen(
        &mut self,
        task: Task,
        course: &Course,
        race: &mut Race,
        rng: &mut Rng,
        meter: &mut Meter,
    ) -> Result<u32> {
        let (options, last) = (self.options, task.budget.depth.unwrap_or(USUAL_DEPTH));
        if options.scouts == 0 || course.position.moves().len() == 1 {
            return Ok(1);
        }
        for depth in 2..=last {
            let mut is_exhausted = true;
            for _ in 0..options.scouts {
                if meter.is_spent() || race.is_won() {
                    return Ok(depth - 1);
                }
                let (seed, leader) = (rng.next_u64(), race.leading_line().to_vec());
                let findings = meter.with_share(SCOUT_SHARE, |meter| {
                    meter.spread(&mut self.players, |thread, player, meter| {
                        scout::explore(
                            player,
                            course,
                            options,
                            seed.wrapping_add(thread as u64),
                            &leader,
                            depth,
                            meter,
                        )
                    })
                });
                let mut is_finished = true;
                for finding in findings {
                    let finding = finding?;
                    is_exhausted &= finding.is_exhausted;
                    is_finished &= finding.is_finished;
                    finding.line.into_iter().for_each(|line| race.enter(line));
                }
                unless_spent(race.run(course, &mut self.players, meter))?;
                if !is_finished {
                    return Ok(depth - 1);
                }
            }
            if is_exhausted {
                return Ok(depth);
            }
        }
        Ok(last)
    }
}
