//! A match, whose cards and players may be reloaded as it runs.

use super::{GameRecord, LinkedMatch, Runner, Tally, game_seed};
use crate::workers::{Crash, Stop, is_stopped, share_out};
use hotcast_plugin_api::Player;
use hotcast_registry::{DeckFile, Registry};
use hotcast_text::Diagnostic;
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

/// The games that were played, each from start to end, with the same cards, profiles and code.
#[derive(Clone, Debug)]
pub struct Version {
    /// From 1.
    pub number: usize,
    /// The place in the match of its first game, from 1.
    pub first_game: u64,
    /// What differs from the version before.
    pub changes: Vec<String>,
    pub decks: [String; 2],
    /// Who played each seat, as results must show it.
    pub seats: [String; 2],
    pub tally: Tally,
}

/// Who is told of a match as it goes, on any thread.
#[derive(Clone, Copy, Default)]
pub struct Observers<'a> {
    /// Gets each game with its number, from 1. Games keep logs only if there is one.
    pub game: Option<&'a GameObserver<'a>>,
    /// Gets each version that a reload has ended.
    pub version: Option<&'a dyn Fn(&Version)>,
}

pub type GameObserver<'a> = dyn Fn(u64, &GameRecord) + Sync + 'a;

/// A match that is ready to run. Other threads may watch it and reload it meanwhile.
pub struct Simulation {
    settings: MatchSettings,
    linked: Mutex<Arc<LinkedMatch>>,
    played: AtomicU64,
}

impl Simulation {
    /// Fails with every fault of the decks, rules and profiles.
    pub fn new(settings: MatchSettings, registry: Arc<Registry>) -> Result<Simulation, Vec<Diagnostic>> {
        let linked = Mutex::new(Arc::new(LinkedMatch::new(&settings, registry)?));
        Ok(Simulation { settings, linked, played: AtomicU64::new(0) })
    }

    /// Says what plays otherwise with this registry. If anything does, the games that are yet to be given out are a new
    /// version. If the settings don't work with it, nothing changes.
    pub fn reload(&self, registry: Arc<Registry>) -> Result<Vec<String>, Vec<Diagnostic>> {
        let linked = LinkedMatch::new(&self.settings, registry)?;
        let changes = linked.changes_since(&self.linked());
        if !changes.is_empty() {
            *self.linked.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(linked);
        }
        Ok(changes)
    }

    pub fn games(&self) -> u64 {
        match self.settings.games {
            Games::Match { count, .. } => count,
            Games::Replay(_) => 1,
        }
    }

    /// How many games have been played.
    pub fn progress(&self) -> u64 {
        self.played.load(Ordering::Relaxed)
    }

    fn linked(&self) -> Arc<LinkedMatch> {
        self.linked.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Plays the games, and gives at least one version.
    pub fn run(&self, threads: usize, observers: Observers, stop: Stop) -> Vec<Version> {
        self.played.store(0, Ordering::Relaxed);
        let (mut versions, mut given_out) = (Vec::new(), 0);
        let mut earlier: Option<Arc<LinkedMatch>> = None;
        loop {
            let (linked, first_game) = (self.linked(), given_out + 1);
            let tally = self.play(&linked, &mut given_out, threads, observers.game, stop);
            let is_last = given_out == self.games() || is_stopped(stop);
            if tally.games > 0 || is_last && versions.is_empty() {
                let changes = earlier.map(|earlier| linked.changes_since(&earlier)).unwrap_or_default();
                let (decks, seats) = (linked.deck_names(), linked.seat_labels());
                let version =
                    Version { number: versions.len() + 1, first_game, changes, decks, seats, tally };
                observers.version.filter(|_| !is_last).inspect(|observer| observer(&version));
                versions.push(version);
                earlier = Some(linked);
            }
            if is_last {
                return versions;
            }
        }
    }

    /// Plays games until they run out or `linked` is replaced.
    fn play(
        &self,
        linked: &Arc<LinkedMatch>,
        given_out: &mut u64,
        threads: usize,
        observer: Option<&GameObserver>,
        stop: Stop,
    ) -> Tally {
        let mut tally = Tally::default();
        tally.departures.merge(&linked.departures);
        let threads = (self.games() - *given_out).min(threads as u64) as usize;
        let next = || {
            let is_wanted = *given_out < self.games() && Arc::ptr_eq(linked, &self.linked());
            is_wanted.then(|| std::mem::replace(given_out, *given_out + 1))
        };
        let begin = || {
            let mut runner = Runner::new(linked.clone(), observer.is_some());
            move |index: &u64| runner.play(self.seed(*index), stop)
        };
        share_out(threads, stop, next, begin, |index, played: Result<GameRecord, Crash>| {
            let record = played.unwrap_or_else(|crash| GameRecord::crashed(self.seed(index), crash));
            observer.inspect(|observer| observer(index + 1, &record));
            tally.add(index + 1, record);
            self.played.fetch_add(1, Ordering::Relaxed);
        });
        tally
    }

    fn seed(&self, index: u64) -> u64 {
        match self.settings.games {
            Games::Match { seed, .. } => game_seed(seed, index),
            Games::Replay(seed) => seed,
        }
    }
}
