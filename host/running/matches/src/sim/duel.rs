//! One game between two agents.

use super::record::first_player;
use super::{GameRecord, Matchup};
use crate::Blame;
use hotcast_loader::PluginError;
use hotcast_players::{Agent, Profile, SearchControl};
use hotcast_plugin_api::{Player, Rng};
use hotcast_rules::{Game, Outcome, Setup};
use std::sync::Arc;

/// A running game with its players, which can be changed between any two decisions.
///
/// ```no_run
/// # use hotcast_matches::sim::{Duel, Matchup};
/// # use hotcast_players::Agent;
/// # use hotcast_registry::Registry;
/// # use hotcast_plugin_api::Player;
/// # fn play(registry: &Registry, matchup: &Matchup) -> Result<(), Box<dyn std::error::Error>> {
/// let random = registry.profile("random")?;
/// let mut agents = [Agent::new(random.clone())?, Agent::new(random)?];
/// let mut duel = Duel::new(matchup, &mut agents, 7, false);
/// while duel.game().turn() < 5 && duel.step() {}
/// duel.swap(Player(0), registry.profile("heuristic")?)?;
/// println!("{:?}", duel.finish().outcome);
/// # Ok(())
/// # }
/// ```
pub struct Duel<'a> {
    game: Game<'a>,
    agents: &'a mut [Agent; 2],
    seed: u64,
    digest: u64,
    decisions: u64,
    fault: Option<String>,
}

impl<'a> Duel<'a> {
    /// Deals the game. The first deck starts if `seed` is even.
    pub fn new(matchup: &'a Matchup, agents: &'a mut [Agent; 2], seed: u64, log: bool) -> Duel<'a> {
        let mut seeds = Rng::new(seed);
        let shortcuts = agents.each_ref().map(Agent::shortcuts);
        let setup = Setup { seed: seeds.next_u64(), first: first_player(seed), shortcuts, log };
        agents.iter_mut().for_each(|agent| agent.new_game(seeds.next_u64()));
        let game = matchup.game(setup);
        Duel { game, agents, seed, digest: seeds.next_u64(), decisions: 0, fault: None }
    }

    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// Has one decision made. Returns false if the game was already over, or the agent failed.
    #[inline]
    pub fn step(&mut self) -> bool {
        self.step_with(&SearchControl::default())
    }

    /// [`Duel::step`] with a budget, a stop flag or a listener for reports.
    #[inline]
    pub fn step_with(&mut self, control: &SearchControl) -> bool {
        let Some(decision) = self.game.decision().filter(|_| self.fault.is_none()) else { return false };
        let chosen = self.agents[decision.player.index()]
            .search(&self.game, control)
            .map_err(|error| error.to_string());
        match chosen.and_then(|mv| self.game.apply(mv).map(|()| mv).map_err(|error| error.to_string())) {
            Ok(mv) => {
                self.digest = (self.digest.rotate_left(23) ^ mv.0).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                self.decisions += 1;
            }
            Err(fault) => self.fault = Some(fault),
        }
        self.fault.is_none()
    }

    /// Gives a seat another profile, and with it another strategy or evaluator. If that can't be
    /// started, the seat keeps the one that it has.
    pub fn swap(&mut self, player: Player, profile: Arc<Profile>) -> Result<(), PluginError> {
        self.agents[player.index()].swap(profile)?;
        self.game.set_shortcuts(player, self.agents[player.index()].shortcuts());
        Ok(())
    }

    /// Plays on to the end.
    pub fn finish(mut self) -> GameRecord {
        while self.step() {}
        let error = self.fault.or_else(|| self.game.error().map(str::to_owned));
        GameRecord {
            seed: self.seed,
            outcome: self.game.outcome().filter(|_| error.is_none()).unwrap_or(Outcome::Error),
            error,
            blame: Blame::default(),
            curtailed: self.game.curtailed().map(|limit| limit.to_string()),
            turns: self.game.turn(),
            decisions: self.decisions,
            digest: Rng::new(self.digest).next_u64(),
            log: self.game.log().to_vec(),
        }
    }
}

/// The seed of a match's game, counted from 0. Its lowest bit makes the decks start in turn, and
/// it is small enough to pass through JSON as a number.
pub fn game_seed(match_seed: u64, game: u64) -> u64 {
    let mixed = Rng::new(Rng::new(match_seed).next_u64() ^ game).next_u64();
    (mixed >> 12) << 1 | game & 1
}
