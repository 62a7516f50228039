//! Matches: many games between two decks, on many threads, with the same result on any number.

mod duel;
mod matchup;
mod tally;
mod worker;

pub use duel::{Duel, GameRecord, game_seed};
pub use matchup::Matchup;
pub use tally::{Incident, MAX_INCIDENTS, Tally};

use hotcast_players::{Agent, Profile};
use hotcast_plugin_api::Player;
use hotcast_registry::{DeckFile, Registry};
use hotcast_text::Diagnostic;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use worker::Worker;

/// What to play.
#[derive(Clone, Debug)]
pub struct Plan {
    pub decks: [DeckFile; 2],
    /// Names or paths.
    pub profiles: [String; 2],
    /// The hooks in force for whole games.
    pub rules: Vec<String>,
    pub swaps: Vec<Swap>,
    pub games: Games,
}

#[derive(Clone, Copy, Debug)]
pub enum Games {
    Match {
        count: u64,
        seed: u64,
    },
    /// The one game with this seed.
    Replay(u64),
}

/// In every game, another profile takes a seat at the first decision from some turn on.
#[derive(Clone, Debug)]
pub struct Swap {
    pub player: Player,
    pub profile: String,
    pub turn: u32,
}

/// Called with each game's number, from 1, on the thread that played it.
pub type Observer<'a> = dyn Fn(u64, &GameRecord) + Sync + 'a;

/// A plan bound to a registry.
struct Stage {
    registry: Arc<Registry>,
    matchup: Matchup,
    deck_names: [String; 2],
    profiles: [Arc<Profile>; 2],
    /// By turn.
    swaps: Vec<(u32, Player, Arc<Profile>)>,
}

/// A match that is ready to run. Other threads may watch it and reload it meanwhile.
pub struct Simulation {
    plan: Plan,
    stage: Mutex<Arc<Stage>>,
    /// Counts reloads, so that a worker can look for one at every decision without a lock.
    generation: AtomicU64,
    claimed: AtomicU64,
}

impl Simulation {
    /// Fails with every fault of the decks, rules and profiles.
    pub fn new(plan: Plan, registry: Arc<Registry>) -> Result<Simulation, Vec<Diagnostic>> {
        let stage = Mutex::new(Arc::new(Stage::new(&plan, registry)?));
        Ok(Simulation { plan, stage, generation: AtomicU64::new(0), claimed: AtomicU64::new(0) })
    }

    /// Games that start from now on use this registry's cards, and seats take its profiles and
    /// libraries at their next decision. If the plan doesn't work with it, nothing changes.
    pub fn reload(&self, registry: Arc<Registry>) -> Result<(), Vec<Diagnostic>> {
        let stage = Arc::new(Stage::new(&self.plan, registry)?);
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage;
        self.generation.fetch_add(1, Ordering::Release);
        Ok(())
    }

    /// Plays the games. With an observer, each game keeps a log for it.
    pub fn run(&self, threads: usize, observer: Option<&Observer>) -> Tally {
        self.claimed.store(0, Ordering::Relaxed);
        let work = || Worker::new(self, observer).run();
        std::thread::scope(|scope| {
            // If the system has no more threads to give, the ones that it gave play the games.
            let spawn = |_| {
                std::thread::Builder::new()
                    .stack_size(hotcast_players::STACK_BYTES)
                    .spawn_scoped(scope, work)
                    .ok()
            };
            let workers: Vec<_> = (0..self.games().min(threads as u64)).map_while(spawn).collect();
            let tallies = workers
                .into_iter()
                .map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            tallies.reduce(Tally::merge).unwrap_or_else(work)
        })
    }

    pub fn games(&self) -> u64 {
        match self.plan.games {
            Games::Match { count, .. } => count,
            Games::Replay(_) => 1,
        }
    }

    /// How many games have been started.
    pub fn progress(&self) -> u64 {
        self.claimed.load(Ordering::Relaxed).min(self.games())
    }

    pub fn deck_names(&self) -> [String; 2] {
        self.stage().deck_names.clone()
    }

    /// Who plays each seat, as results must show it.
    pub fn seat_labels(&self) -> [String; 2] {
        let stage = self.stage();
        let mut labels = stage.profiles.each_ref().map(|profile| profile.label().to_string());
        for (turn, player, profile) in &stage.swaps {
            labels[player.index()] += &format!(", {} from turn {turn}", profile.label());
        }
        labels
    }

    fn stage(&self) -> Arc<Stage> {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The number and seed of a game that nobody has started.
    fn claim(&self) -> Option<(u64, u64)> {
        let index = self.claimed.fetch_add(1, Ordering::Relaxed);
        (index < self.games()).then(|| match self.plan.games {
            Games::Match { seed, .. } => (index + 1, game_seed(seed, index)),
            Games::Replay(seed) => (1, seed),
        })
    }
}

impl Stage {
    fn new(plan: &Plan, registry: Arc<Registry>) -> Result<Stage, Vec<Diagnostic>> {
        let mut faults = Vec::new();
        let decks =
            plan.decks.each_ref().map(|deck| deck.playable(&registry).map_err(|more| faults.extend(more)));
        let mut profile = |name: &String| started(&registry, name).map_err(|fault| faults.push(fault));
        let profiles = plan.profiles.each_ref().map(&mut profile);
        let swaps =
            plan.swaps.iter().filter_map(|swap| Some((swap.turn, swap.player, profile(&swap.profile).ok()?)));
        let mut swaps: Vec<_> = swaps.collect();
        swaps.sort_by_key(|(turn, ..)| *turn);
        let (true, [Ok(first), Ok(second)], [Ok(p1), Ok(p2)]) = (faults.is_empty(), decks, profiles) else {
            let mut seen = std::collections::HashSet::new();
            faults.retain(|fault| seen.insert(fault.to_string()));
            return Err(faults);
        };
        let matchup = Matchup::new(&registry, [&first, &second], &plan.rules).map_err(|unplayable| {
            let fault = |(name, why): (String, String)| Diagnostic::error(Path::new(&name), 0, why);
            unplayable.faults.into_iter().map(fault).collect::<Vec<_>>()
        })?;
        Ok(Stage { registry, matchup, deck_names: [first.name, second.name], profiles: [p1, p2], swaps })
    }
}

/// The profile, once it has been seen to start.
fn started(registry: &Registry, name: &str) -> Result<Arc<Profile>, Diagnostic> {
    let profile = registry.profile(name)?;
    Agent::new(profile.clone()).map_err(|error| Diagnostic::error(Path::new(name), 0, error.to_string()))?;
    Ok(profile)
}
