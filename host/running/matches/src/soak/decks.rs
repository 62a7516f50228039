//! Games among a field of decks.

use crate::GameFault;
use crate::sim::{
    GameRecord, Games, Incident, LinkedMatch, MAX_INCIDENTS, MatchSettings, Runner, Tally, game_seed,
};
use crate::workers::{Crash, Stop, share_out};
use hotcast_plugin_api::Rng;
use hotcast_registry::{DeckFile, Registry};
use hotcast_text::Diagnostic;
use std::collections::BTreeMap;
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
    index: u64,
}

#[derive(Default)]
pub struct FieldReport {
    pub tally: Tally,
    /// The first few, errors first.
    pub incidents: Vec<(DeckPairing, Incident)>,
    pub slowest: (Duration, DeckPairing),
}

/// The games of a pairing that have come back.
#[derive(Default)]
struct Underway {
    tally: Tally,
    time: Duration,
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
        let mut faults = Vec::new();
        let playable =
            |deck: &DeckFile| deck.playable(&self.registry).map_err(|more| faults.extend(more)).ok();
        let decks: Vec<_> = self.decks.iter().filter_map(playable).collect();
        faults.extend(self.profiles.iter().filter_map(|name| self.registry.profile(name).err()));
        if !faults.is_empty() {
            return Err(faults);
        }
        let (mut report, mut underway) = (FieldReport::default(), BTreeMap::<u64, Underway>::new());
        let mut add = |index: u64, Underway { mut tally, time }| {
            tally.departures = self.registry.departures_in(self.pairing(index).0.map(|deck| &decks[deck]));
            report.add(self.pairing(index).1, tally, time);
        };
        let mut numbers = 0..self.games;
        let begin = || {
            let mut current = None;
            move |number: &u64| self.play(*number, &mut current, stop)
        };
        let threads = self.pairings().min(threads as u64) as usize;
        share_out(
            threads,
            stop,
            || numbers.next(),
            begin,
            |number, played: Result<_, Crash>| {
                let (index, game) = (number / GAMES_PER_PAIRING, number % GAMES_PER_PAIRING);
                let crashed = |crash| (GameRecord::crashed(self.game_seed(number), crash), Duration::ZERO);
                let ((record, time), so_far) =
                    (played.unwrap_or_else(crashed), underway.entry(index).or_default());
                so_far.tally.add(game + 1, record);
                so_far.time += time;
                if so_far.tally.games == self.games_of(index) {
                    add(index, underway.remove(&index).unwrap_or_default());
                    done();
                }
            },
        );
        underway.into_iter().for_each(|(index, so_far)| add(index, so_far));
        Ok(report)
    }

    fn games_of(&self, pairing: u64) -> u64 {
        GAMES_PER_PAIRING.min(self.games - pairing * GAMES_PER_PAIRING)
    }

    fn game_seed(&self, number: u64) -> u64 {
        game_seed(game_seed(self.seed, number / GAMES_PER_PAIRING), number % GAMES_PER_PAIRING)
    }

    /// With its decks' places. They take the first seat in turn, so that even a short soak plays them all.
    fn pairing(&self, index: u64) -> ([usize; 2], DeckPairing) {
        let seed = game_seed(self.seed, index);
        let mut rng = Rng::new(seed);
        let places = [index, rng.next_u64()].map(|pick| (pick % self.decks.len() as u64) as usize);
        let profiles = [(); 2].map(|()| rng.pick(&self.profiles).cloned().unwrap_or_default());
        let decks = places.map(|place| self.decks[place].path.clone());
        (places, DeckPairing { decks, profiles, games: self.games_of(index), seed, index })
    }

    /// One game, and how long it took. `current` is the pairing that this worker last linked.
    fn play(&self, number: u64, current: &mut Option<(u64, Runner)>, stop: Stop) -> (GameRecord, Duration) {
        let (started, index, seed) = (Instant::now(), number / GAMES_PER_PAIRING, self.game_seed(number));
        let runner = current.take().filter(|(linked, _)| *linked == index).map(|(_, runner)| runner);
        let record = match runner.map_or_else(|| self.link(index), Ok) {
            Ok(runner) => current.insert((index, runner)).1.play(seed, stop),
            Err(fault) => GameRecord::lost(seed, &fault),
        };
        (record, started.elapsed())
    }

    fn link(&self, index: u64) -> Result<Runner, GameFault> {
        let (places, DeckPairing { profiles, games, seed, .. }) = self.pairing(index);
        let (decks, games) =
            (places.map(|place| self.decks[place].clone()), Games::Match { count: games, seed });
        let settings = MatchSettings { decks, profiles, rules: Vec::new(), swaps: Vec::new(), games };
        let linked = LinkedMatch::new(&settings, self.registry.clone()).map_err(GameFault::Unlinked)?;
        Ok(Runner::new(Arc::new(linked), false))
    }
}

impl FieldReport {
    fn add(&mut self, pairing: DeckPairing, tally: Tally, time: Duration) {
        self.incidents.extend(tally.incidents.iter().map(|incident| (pairing.clone(), incident.clone())));
        self.incidents
            .sort_by_key(|(pairing, incident)| (incident.error.is_none(), pairing.index, incident.game));
        self.incidents.truncate(MAX_INCIDENTS);
        self.tally = std::mem::take(&mut self.tally).merge(tally);
        if time > self.slowest.0 {
            self.slowest = (time, pairing);
        }
    }
}
