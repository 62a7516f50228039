//! Games among a field of decks.

use crate::sim::{Games, Incident, MAX_INCIDENTS, MatchSettings, Simulation, Tally, game_seed};
use crate::workers::{Stop, in_order, is_stopped};
use hotcast_plugin_api::Rng;
use hotcast_registry::{DeckFile, Registry};
use hotcast_text::Diagnostic;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Enough that linking the cards is a small part of the work.
const GAMES_PER_PAIRING: u64 = 20;

pub struct DeckSoak {
    pub registry: Arc<Registry>,
    /// At least one.
    pub decks: Vec<DeckFile>,
    /// At least one. Each seat's is picked at random.
    pub profiles: Vec<String>,
    pub games: u64,
    pub seed: u64,
}

/// What `hotcast sim` needs to play the same games.
#[derive(Clone, Debug, Default)]
pub struct DeckPairing {
    pub decks: [PathBuf; 2],
    pub profiles: [String; 2],
    pub games: u64,
    pub seed: u64,
}

#[derive(Default)]
pub struct FieldReport {
    pub tally: Tally,
    /// The first few, errors first.
    pub incidents: Vec<(DeckPairing, Incident)>,
    pub slowest: (Duration, DeckPairing),
}

impl DeckSoak {
    pub fn pairings(&self) -> u64 {
        self.games.div_ceil(GAMES_PER_PAIRING)
    }

    /// Calls `done` after each pairing. Fails at once if a deck or profile can't be played.
    pub fn run(
        &self,
        threads: usize,
        stop: Stop,
        done: &(dyn Fn() + Sync),
    ) -> Result<FieldReport, Vec<Diagnostic>> {
        let mut faults: Vec<_> =
            self.decks.iter().filter_map(|deck| deck.playable(&self.registry).err()).flatten().collect();
        faults.extend(self.profiles.iter().filter_map(|name| self.registry.profile(name).err()));
        if !faults.is_empty() {
            return Err(faults);
        }
        let mut report = FieldReport::default();
        let play = |index| (!is_stopped(stop)).then(|| self.play(index as u64, stop)).inspect(|_| done());
        for played in in_order(self.pairings() as usize, threads, play).into_iter().flatten() {
            let (pairing, tally, time) = played?;
            report
                .incidents
                .extend(tally.incidents.iter().map(|incident| (pairing.clone(), incident.clone())));
            report.tally = report.tally.merge(tally);
            if time > report.slowest.0 {
                report.slowest = (time, pairing);
            }
        }
        report.incidents.sort_by_key(|(_, incident)| incident.error.is_none());
        report.incidents.truncate(MAX_INCIDENTS);
        Ok(report)
    }

    /// The decks take the first seat in turn, so that even a short soak plays them all.
    fn play(&self, index: u64, stop: Stop) -> Result<(DeckPairing, Tally, Duration), Vec<Diagnostic>> {
        let seed = game_seed(self.seed, index);
        let mut rng = Rng::new(seed);
        let seats =
            [index, rng.next_u64()].map(|pick| self.decks[(pick % self.decks.len() as u64) as usize].clone());
        let profiles = [(); 2].map(|()| rng.pick(&self.profiles).cloned().unwrap_or_default());
        let games = GAMES_PER_PAIRING.min(self.games - index * GAMES_PER_PAIRING);
        let decks = seats.each_ref().map(|deck| deck.path.clone());
        let pairing = DeckPairing { decks, profiles: profiles.clone(), games, seed };
        let games = Games::Match { count: games, seed };
        let settings = MatchSettings { decks: seats, profiles, rules: Vec::new(), swaps: Vec::new(), games };
        let started = Instant::now();
        let tally = Simulation::new(settings, self.registry.clone())?.run(1, None, stop);
        Ok((pairing, tally, started.elapsed()))
    }
}
