//! One thread's share of a match.

use super::{Duel, GameRecord, Observer, Simulation, Stage, Tally};
use hotcast_loader::PluginError;
use hotcast_players::{Agent, contain};
use hotcast_plugin_api::Player;
use std::sync::Arc;
use std::sync::atomic::Ordering;

pub(super) struct Worker<'s> {
    simulation: &'s Simulation,
    observer: Option<&'s Observer<'s>>,
    stage: Arc<Stage>,
    generation: u64,
    /// Kept from game to game, unless a swap, a reload or a fault has touched them.
    agents: Option<[Agent; 2]>,
}

impl<'s> Worker<'s> {
    pub fn new(simulation: &'s Simulation, observer: Option<&'s Observer<'s>>) -> Worker<'s> {
        let generation = simulation.generation.load(Ordering::Acquire);
        Worker { simulation, observer, stage: simulation.stage(), generation, agents: None }
    }

    pub fn run(mut self) -> Tally {
        let mut tally = Tally::default();
        while let Some((number, seed)) = self.simulation.claim() {
            if self.simulation.generation.load(Ordering::Acquire) != self.generation {
                self = Worker::new(self.simulation, self.observer);
            }
            let played = contain(|| self.play(seed).map_err(|error| error.to_string()));
            let record = played.flatten().unwrap_or_else(|error| GameRecord::lost(seed, error));
            if let Some(observer) = self.observer {
                observer(number, &record);
            }
            tally.add(number, record);
        }
        tally
    }

    fn play(&mut self, seed: u64) -> Result<GameRecord, PluginError> {
        let stage = &*self.stage;
        let mut agents = match self.agents.take() {
            Some(agents) => agents,
            None => [Agent::new(stage.profiles[0].clone())?, Agent::new(stage.profiles[1].clone())?],
        };
        let mut duel = Duel::new(&stage.matchup, &mut agents, seed, self.observer.is_some());
        let (mut swaps, mut generation) = (&stage.swaps[..], self.generation);
        loop {
            while let [(turn, player, profile), later @ ..] = swaps
                && duel.game().turn() >= *turn
            {
                duel.swap(*player, profile.clone())?;
                swaps = later;
            }
            let latest = self.simulation.generation.load(Ordering::Acquire);
            if std::mem::replace(&mut generation, latest) != latest {
                let registry = &self.simulation.stage().registry;
                [Player(0), Player(1)].into_iter().try_for_each(|player| duel.follow(player, registry))?;
            }
            if !duel.step() {
                break;
            }
        }
        let record = duel.finish();
        self.agents = (swaps.len() == stage.swaps.len() && record.error.is_none()).then_some(agents);
        Ok(record)
    }
}
