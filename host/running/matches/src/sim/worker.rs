//! Playing a match, with a share of its games on each thread.

use super::simulation::LinkedMatch;
use super::{Duel, GameRecord, Simulation, Tally};
use crate::GameFault;
use crate::workers::{self, Stop, is_stopped};
use hotcast_players::{Agent, SearchControl};
use hotcast_plugin_api::Player;
use std::sync::Arc;
use std::sync::atomic::Ordering;

/// Called with each game's number, from 1, on the thread that played it.
pub type Observer<'a> = dyn Fn(u64, &GameRecord) + Sync + 'a;

impl Simulation {
    /// Plays the games. With an observer, each game keeps a log for it.
    pub fn run(&self, threads: usize, observer: Option<&Observer>, stop: Stop) -> Tally {
        self.claimed.store(0, Ordering::Relaxed);
        let threads = self.games().min(threads as u64) as usize;
        let tallies = workers::on_each(threads, || Worker::new(self, observer).run(stop));
        tallies.into_iter().fold(Tally::default(), Tally::merge)
    }
}

struct Worker<'s> {
    simulation: &'s Simulation,
    observer: Option<&'s Observer<'s>>,
    linked: Arc<LinkedMatch>,
    generation: u64,
    /// Kept from game to game, unless a swap, a reload or a fault has touched them.
    agents: Option<[Agent; 2]>,
}

impl<'s> Worker<'s> {
    fn new(simulation: &'s Simulation, observer: Option<&'s Observer<'s>>) -> Worker<'s> {
        let generation = simulation.generation.load(Ordering::Acquire);
        Worker { simulation, observer, linked: simulation.linked(), generation, agents: None }
    }

    fn run(mut self, stop: Stop) -> Tally {
        let mut tally = Tally::default();
        tally.departures.merge(&self.linked.departures);
        while let Some((number, seed)) = self.simulation.claim() {
            if self.simulation.generation.load(Ordering::Acquire) != self.generation {
                self = Worker::new(self.simulation, self.observer);
                tally.departures.merge(&self.linked.departures);
            }
            let played = GameFault::contain(|| self.play(seed, stop));
            // The flag cuts searches short, so a game that saw it is not the seed's game.
            if is_stopped(stop) {
                break;
            }
            let record = played.unwrap_or_else(|fault| GameRecord::lost(seed, &fault));
            if let Some(observer) = self.observer {
                observer(number, &record);
            }
            tally.add(number, record);
        }
        tally
    }

    fn play(&mut self, seed: u64, stop: Stop) -> Result<GameRecord, GameFault> {
        let linked = &*self.linked;
        let mut agents = match self.agents.take() {
            Some(agents) => agents,
            None => [Agent::new(linked.profiles[0].clone())?, Agent::new(linked.profiles[1].clone())?],
        };
        let mut duel = Duel::new(&linked.matchup, &mut agents, seed, self.observer.is_some());
        let (mut swaps, mut generation) = (&linked.swaps[..], self.generation);
        let control = SearchControl { stop, ..SearchControl::default() };
        loop {
            if is_stopped(stop) {
                return Err(GameFault::Stopped);
            }
            while let [(turn, player, profile), later @ ..] = swaps
                && duel.game().turn() >= *turn
            {
                duel.swap(*player, profile.clone())?;
                swaps = later;
            }
            let latest = self.simulation.generation.load(Ordering::Acquire);
            if std::mem::replace(&mut generation, latest) != latest {
                let registry = &self.simulation.linked().registry;
                [Player(0), Player(1)].into_iter().try_for_each(|player| duel.follow(player, registry))?;
            }
            if !duel.step_with(&control) {
                break;
            }
        }
        let record = duel.finish();
        self.agents = (swaps.len() == linked.swaps.len() && record.error.is_none()).then_some(agents);
        Ok(record)
    }
}
