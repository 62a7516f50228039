//! Self-play, recorded as the inputs of its quiet positions.

use crate::sim::Matchup;
use hotcast_loader::{Agent, Profile, with_seat_position};
use hotcast_plugin_api::magic::{ChoiceKind, DecisionKind};
use hotcast_plugin_api::{Move, Player, Position, Rng, Scorer};
use hotcast_rules::{Game, Outcome, Setup};
use std::sync::{Arc, OnceLock};

/// A game that goes on for longer is left out.
const MOST_TURNS: u32 = 120;
/// Besides the first quiet position of each turn, one in this many is recorded.
const THINNING: usize = 8;
/// Long games, and turns spent in a loop, would otherwise outweigh the rest.
const MOST_EXTRA_POSITIONS: usize = 12;
/// One departure from the player's choice in this many is to do nothing more that turn.
const IDLING: usize = 4;

/// One game.
#[derive(Default)]
pub struct Trace {
    /// A row for each moment.
    pub inputs: Vec<i16>,
    pub moments: Vec<Moment>,
    /// For the first seat: 1, a half or 0.
    pub result: f32,
}

#[derive(Clone, Copy)]
pub struct Moment {
    /// Whose point of view the inputs take.
    pub active: Player,
    /// A random move came before the next moment, so what followed says nothing of this one.
    pub is_cut: bool,
}

impl Moment {
    /// Turns the first seat's chance into the active player's, and back.
    pub fn flip(self, chance: f32) -> f32 {
        if self.active == Player(0) { chance } else { 1.0 - chance }
    }
}

impl Trace {
    pub fn row(&self, moment: usize) -> &[i16] {
        let width = self.inputs.len() / self.moments.len();
        &self.inputs[moment * width..][..width]
    }
}

pub struct Recorder {
    pub player: Arc<Profile>,
    pub features: Scorer,
    /// Those of the first position's terms, which every other must have too.
    pub names: OnceLock<Vec<String>>,
}

impl Recorder {
    /// Plays a game for each seed. `explore` is the share of decisions that are made at random.
    /// A game that has no result is none.
    pub fn play(&self, matchup: &Matchup, seeds: &[u64], explore: f64) -> Result<Vec<Option<Trace>>, String> {
        let agent = || Agent::new(self.player.clone()).map_err(|error| error.to_string());
        let mut agents = [agent()?, agent()?];
        seeds.iter().map(|&seed| self.game(matchup, &mut agents, seed, explore)).collect()
    }

    fn game(
        &self,
        matchup: &Matchup,
        agents: &mut [Agent; 2],
        seed: u64,
        explore: f64,
    ) -> Result<Option<Trace>, String> {
        let mut rng = Rng::new(seed);
        let (first, shortcuts) = (Player((seed & 1) as u8), [self.player.shortcuts(); 2]);
        let setup = Setup { seed: rng.next_u64(), first, shortcuts, log: false };
        agents.iter_mut().for_each(|agent| agent.new_game(rng.next_u64()));
        let mut game = Game::new(&matchup.pool, [&matchup.decks[0], &matchup.decks[1]], setup);
        let (mut trace, mut recorded_turn, mut extras, mut idle) = (Trace::default(), 0, 0, None);
        while let Some(&decision) = game.decision().filter(|_| game.turn() <= MOST_TURNS) {
            if decision.kind == DecisionKind::PRIORITY
                && (game.turn() > recorded_turn || extras < MOST_EXTRA_POSITIONS && rng.below(THINNING) == 0)
            {
                let record = |position: &Position| self.record(position, game.active(), &mut trace);
                if with_seat_position(&game, true, record)? {
                    extras += usize::from(recorded_turn == game.turn());
                    recorded_turn = game.turn();
                }
            }
            let usual = agents[decision.player.index()].choose(&game).map_err(|error| error.to_string())?;
            let mut chosen = usual;
            if decision.kind != DecisionKind::MULLIGAN && (rng.next_u64() as f64) < explore * u64::MAX as f64
            {
                match rng.below(IDLING) {
                    0 => idle = Some((decision.player, game.turn())),
                    _ => chosen = rng.pick(game.moves()).copied().unwrap_or(usual),
                }
            }
            if idle == Some((decision.player, game.turn())) {
                chosen = pass(&game).unwrap_or(chosen);
            }
            if let Some(last) = trace.moments.last_mut() {
                last.is_cut |= chosen != usual;
            }
            game.apply(chosen).map_err(|error| error.to_string())?;
        }
        trace.result = match game.outcome() {
            Some(Outcome::Win(winner)) => f32::from(u8::from(winner == Player(0))),
            Some(Outcome::Draw) => 0.5,
            _ => return Ok(None),
        };
        trace.inputs.shrink_to_fit();
        Ok(Some(trace))
    }

    /// Returns whether the position is quiet, and so was recorded.
    fn record(&self, position: &Position, active: Player, trace: &mut Trace) -> Result<bool, String> {
        if !position.is_quiet() {
            return Ok(false);
        }
        let terms = self.features.explain(position, active).map_err(|error| error.to_string())?;
        let names = self.names.get_or_init(|| terms.iter().map(|term| term.name.to_string()).collect());
        if !terms.iter().map(|term| term.name.as_str()).eq(names) {
            return Err(
                "the evaluator must explain every position by the same terms, in the same order".to_owned()
            );
        }
        trace
            .inputs
            .extend(terms.iter().map(|term| term.score.clamp(-i32::from(i16::MAX), i16::MAX.into()) as i16));
        trace.moments.push(Moment { active, is_cut: false });
        Ok(true)
    }
}

fn pass(game: &Game) -> Option<Move> {
    game.choices().iter().find(|choice| choice.kind == ChoiceKind::PASS).map(|choice| choice.mv)
}
