//! Self-play, recorded as the inputs of its quiet positions.

use super::TrainError;
use super::fit::shuffle;
use super::trace::{Branch, Line, Moment, Trace};
use hotcast_loader::PluginError;
use hotcast_matches::sim::Matchup;
use hotcast_players::{Agent, Profile, with_seat_position};
use hotcast_plugin_api::magic::DecisionKind;
use hotcast_plugin_api::{Move, Player, Position, Rng, Scorer};
use hotcast_rules::{Game, Outcome, Setup};
use std::sync::{Arc, OnceLock};

/// A game that goes on for longer is left out.
const MOST_TURNS: u32 = 120;
/// Besides the first quiet position of each turn, one in this many is recorded.
const THINNING: usize = 8;
/// Long games, and turns spent in a loop, would otherwise outweigh the rest.
const MOST_EXTRA_POSITIONS: usize = 6;
const MOST_BRANCHES: usize = 16;
/// How long a branch is played. By then it has shown most of what its move was worth.
const BRANCH_TURNS: u32 = 6;

pub struct Recorder {
    pub player: Arc<Profile>,
    pub features: Scorer,
    /// Those of the first position's terms, which every other must have too.
    pub names: OnceLock<Vec<String>>,
}

impl Recorder {
    /// Plays a game for each seed. `explore` is the share of decisions at which it branches.
    /// A game that has no result is none.
    pub fn play(
        &self,
        matchup: &Matchup,
        seeds: &[u64],
        explore: f64,
    ) -> Result<Vec<Option<Trace>>, TrainError> {
        let agent = || Agent::new(self.player.clone());
        let mut agents = [agent()?, agent()?];
        seeds.iter().map(|&seed| self.game(matchup, &mut agents, seed, explore)).collect()
    }

    fn game(
        &self,
        matchup: &Matchup,
        agents: &mut [Agent; 2],
        seed: u64,
        explore: f64,
    ) -> Result<Option<Trace>, TrainError> {
        let mut rng = Rng::new(seed);
        let (first, shortcuts) = (Player((seed & 1) as u8), [self.player.shortcuts(); 2]);
        let setup = Setup { seed: rng.next_u64(), first, shortcuts, log: false };
        agents.iter_mut().for_each(|agent| agent.new_game(rng.next_u64()));
        let mut game = matchup.game(setup);
        let (mut main, mut extras, mut forks) = (Line::default(), 0, Vec::new());
        while game.decision().is_some() && game.turn() <= MOST_TURNS {
            let is_first = main.moments.last().is_none_or(|last| last.turn < game.turn());
            if is_first || extras < MOST_EXTRA_POSITIONS && rng.below(THINNING) == 0 {
                extras += usize::from(self.record(&game, is_first, &mut main)? && !is_first);
            }
            let usual = choose(&game, agents)?;
            if (rng.next_u64() as f64) < explore * u64::MAX as f64 {
                let others: Vec<Move> = game.moves().iter().copied().filter(|&mv| mv != usual).collect();
                forks.extend(rng.pick(&others).map(|&other| (game.clone(), other)));
            }
            game.apply(usual)?;
        }
        main.result = result(&game);
        if main.result.is_none() {
            return Ok(None);
        }
        main.inputs.shrink_to_fit();
        shuffle(&mut forks, &mut rng);
        let mut branches = Vec::new();
        for (mut game, other) in forks.into_iter().take(MOST_BRANCHES) {
            agents.iter_mut().for_each(|agent| agent.new_game(rng.next_u64()));
            branches.extend(self.branch(&mut game, other, agents, &main)?);
        }
        Ok(Some(Trace { main, branches, curtailed: game.curtailed() }))
    }

    /// None if it has no later turn to compare with the main line's, or only joins that line again.
    fn branch(
        &self,
        game: &mut Game,
        other: Move,
        agents: &mut [Agent; 2],
        main: &Line,
    ) -> Result<Option<Branch>, TrainError> {
        let (mut line, mut turn) = (Line::default(), game.turn());
        let last_turn = turn + BRANCH_TURNS;
        if main.start_of(turn + 1) == main.moments.len() {
            return Ok(None);
        }
        game.apply(other)?;
        while game.decision().is_some() {
            if game.turn() > turn && self.record(game, true, &mut line)? {
                turn = game.turn();
                let twin = main.start_of(turn);
                if line.moments.len() == 1 && twin < main.moments.len() && main.row(twin) == line.row(0) {
                    return Ok(None);
                }
                if turn >= last_turn {
                    break;
                }
            }
            game.apply(choose(game, agents)?)?;
        }
        line.result = result(game);
        line.inputs.shrink_to_fit();
        let is_whole = line.result.is_some() || turn >= last_turn;
        Ok((is_whole && !line.moments.is_empty()).then_some(Branch { line, last_turn }))
    }

    /// Returns whether the position is quiet, and so was recorded.
    fn record(&self, game: &Game, is_first: bool, line: &mut Line) -> Result<bool, TrainError> {
        if game.decision().is_none_or(|decision| decision.kind != DecisionKind::PRIORITY) {
            return Ok(false);
        }
        let explain =
            |position: &Position| position.is_quiet().then(|| self.features.explain(position, game.active()));
        let Some(terms) = with_seat_position(game, true, explain) else { return Ok(false) };
        let terms = terms.map_err(|error| PluginError(error.to_string()))?;
        let names = self.names.get_or_init(|| terms.iter().map(|term| term.name.to_string()).collect());
        if !terms.iter().map(|term| term.name.as_str()).eq(names) {
            return Err(TrainError::UnsteadyTerms);
        }
        line.inputs
            .extend(terms.iter().map(|term| term.score.clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16));
        line.moments.push(Moment { turn: game.turn(), is_first, is_first_seat: game.active() == Player(0) });
        Ok(true)
    }
}

fn choose(game: &Game, agents: &mut [Agent; 2]) -> Result<Move, PluginError> {
    let seat = game.decision().map_or(0, |decision| decision.player.index());
    agents[seat].choose(game)
}

fn result(game: &Game) -> Option<f32> {
    match game.outcome()? {
        Outcome::Win(winner) => Some(f32::from(u8::from(winner == Player(0)))),
        Outcome::Draw => Some(0.5),
        _ => None,
    }
}
