//! A match's settings, bound to a registry that may be reloaded.

use super::{Matchup, game_seed};
use hotcast_players::{Agent, Profile};
use hotcast_plugin_api::Player;
use hotcast_registry::{DeckFile, Departures, Registry};
use hotcast_text::Diagnostic;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

/// What to play.
#[derive(Clone, Debug)]
pub struct MatchSettings {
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

/// Settings bound to a registry.
pub(super) struct LinkedMatch {
    pub registry: Arc<Registry>,
    pub matchup: Matchup,
    deck_names: [String; 2],
    pub departures: Departures,
    pub profiles: [Arc<Profile>; 2],
    /// By turn.
    pub swaps: Vec<(u32, Player, Arc<Profile>)>,
}

/// A match that is ready to run. Other threads may watch it and reload it meanwhile.
pub struct Simulation {
    settings: MatchSettings,
    linked: Mutex<Arc<LinkedMatch>>,
    /// Counts reloads, so that a worker can look for one at every decision without a lock.
    pub(super) generation: AtomicU64,
    pub(super) claimed: AtomicU64,
}

impl Simulation {
    /// Fails with every fault of the decks, rules and profiles.
    pub fn new(settings: MatchSettings, registry: Arc<Registry>) -> Result<Simulation, Vec<Diagnostic>> {
        let linked = Mutex::new(Arc::new(LinkedMatch::new(&settings, registry)?));
        Ok(Simulation { settings, linked, generation: AtomicU64::new(0), claimed: AtomicU64::new(0) })
    }

    /// Games that start from now on use this registry's cards, and seats take its profiles and
    /// libraries at their next decision. If the settings don't work with it, nothing changes.
    pub fn reload(&self, registry: Arc<Registry>) -> Result<(), Vec<Diagnostic>> {
        let linked = Arc::new(LinkedMatch::new(&self.settings, registry)?);
        *self.linked.lock().unwrap_or_else(PoisonError::into_inner) = linked;
        self.generation.fetch_add(1, Ordering::Release);
        Ok(())
    }

    pub fn games(&self) -> u64 {
        match self.settings.games {
            Games::Match { count, .. } => count,
            Games::Replay(_) => 1,
        }
    }

    /// How many games have been started.
    pub fn progress(&self) -> u64 {
        self.claimed.load(Ordering::Relaxed).min(self.games())
    }

    pub fn deck_names(&self) -> [String; 2] {
        self.linked().deck_names.clone()
    }

    /// Who plays each seat, as results must show it.
    pub fn seat_labels(&self) -> [String; 2] {
        let linked = self.linked();
        let mut labels = linked.profiles.each_ref().map(|profile| profile.label().to_string());
        for (turn, player, profile) in &linked.swaps {
            labels[player.index()] += &format!(", {} from turn {turn}", profile.label());
        }
        labels
    }

    pub(super) fn linked(&self) -> Arc<LinkedMatch> {
        self.linked.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The number and seed of a game that nobody has started.
    pub(super) fn claim(&self) -> Option<(u64, u64)> {
        let index = self.claimed.fetch_add(1, Ordering::Relaxed);
        (index < self.games()).then(|| match self.settings.games {
            Games::Match { seed, .. } => (index + 1, game_seed(seed, index)),
            Games::Replay(seed) => (1, seed),
        })
    }
}

impl LinkedMatch {
    fn new(settings: &MatchSettings, registry: Arc<Registry>) -> Result<LinkedMatch, Vec<Diagnostic>> {
        let mut faults = Vec::new();
        let decks = settings
            .decks
            .each_ref()
            .map(|deck| deck.playable(&registry).map_err(|more| faults.extend(more)));
        let mut profile = |name: &String| started(&registry, name).map_err(|fault| faults.push(fault));
        let profiles = settings.profiles.each_ref().map(&mut profile);
        let swaps = settings
            .swaps
            .iter()
            .filter_map(|swap| Some((swap.turn, swap.player, profile(&swap.profile).ok()?)));
        let mut swaps: Vec<_> = swaps.collect();
        swaps.sort_by_key(|(turn, ..)| *turn);
        let (true, [Ok(first), Ok(second)], [Ok(p1), Ok(p2)]) = (faults.is_empty(), decks, profiles) else {
            let mut seen = std::collections::HashSet::new();
            faults.retain(|fault| seen.insert(fault.to_string()));
            return Err(faults);
        };
        let matchup = Matchup::new(&registry, [&first, &second], &settings.rules).map_err(|unplayable| {
            let fault = |(name, why): (String, String)| Diagnostic::error(Path::new(&name), 0, why);
            unplayable.faults.into_iter().map(fault).collect::<Vec<_>>()
        })?;
        let departures = registry.departures_in([&first, &second]);
        Ok(LinkedMatch {
            registry,
            matchup,
            departures,
            deck_names: [first.name, second.name],
            profiles: [p1, p2],
            swaps,
        })
    }
}

/// The profile, once it has been seen to start.
fn started(registry: &Registry, name: &str) -> Result<Arc<Profile>, Diagnostic> {
    let profile = registry.profile(name)?;
    Agent::new(profile.clone()).map_err(|error| Diagnostic::error(Path::new(name), 0, error.to_string()))?;
    Ok(profile)
}
