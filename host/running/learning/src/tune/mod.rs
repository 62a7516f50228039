//! Improving the numeric settings of an evaluator or a strategy by play, with SPSA.
//!
//! Each trial nudges every weight up or down at random, plays that profile against its mirror
//! image, and moves towards the winner. The result is the same on any number of threads.

mod edit;
mod error;
mod weights;

pub use error::TuneError;

use hotcast_decks::Deck;
use hotcast_matches::CurtailedGames;
use hotcast_matches::arena::{Contest, Entrant, Options, Pairing, Plan};
use hotcast_matches::sim::game_seed;
use hotcast_matches::workers::{Stop, is_stopped};
use hotcast_players::Profile;
use hotcast_plugin_api::{Budget, Rng};
use hotcast_registry::{Departures, Registry};
use std::sync::Arc;
use weights::{EVALUATOR_SECTION, STRATEGY_SECTION, Weight, section_of};

/// The games of one trial.
const TRIAL_GAMES: u64 = 16;
/// How many steps the weights move for each pair of games that one side wins outright, at first.
const PACE: f64 = 0.25;
/// The trial after which the pace has halved.
const PATIENCE: f64 = 100.0;

pub struct Tuning<'a> {
    pub registry: &'a Registry,
    pub profile: Arc<Profile>,
    /// In place of the profile's, if any limit is set.
    pub budget: Budget,
    pub decks: Vec<Deck>,
    /// The settings to tune; with none, the evaluator's numeric ones, or without one the strategy's.
    pub only: Vec<String>,
    /// How far a trial moves a weight, as a share of its size.
    pub step: f64,
    pub games: u64,
    /// The fresh games between the result and the profile as it was.
    pub confirm: u64,
    pub seed: u64,
    pub threads: usize,
    /// Gives the weights so far, with as much of the confirmation as has been played.
    pub stop: Stop<'a>,
}

pub struct Tuned {
    /// The profile's file with the new weights.
    pub text: String,
    pub changes: Vec<Change>,
    pub games: u64,
    /// The new weights against the old.
    pub confirmation: Pairing,
    pub departures: Departures,
    pub curtailed: CurtailedGames,
}

impl Tuned {
    /// Whether the confirmation's whole interval is above an even score.
    pub fn is_better(&self) -> bool {
        self.confirmation.pairs.score().low > 0.5
    }
}

/// A setting, with its values as TOML.
pub struct Change {
    pub key: String,
    pub before: String,
    pub after: String,
}

/// For each weight, its numbers.
type Point = Vec<Vec<f64>>;

impl Tuning<'_> {
    /// How many games it plays, with the confirmation.
    pub fn all_games(&self) -> u64 {
        self.games.next_multiple_of(TRIAL_GAMES) + self.confirm.next_multiple_of(2)
    }

    /// Tells `progress` how many games have been played.
    pub fn run(&self, progress: &(dyn Fn(u64) + Sync)) -> Result<Tuned, TuneError> {
        let weights = self.weights()?;
        let start: Point = weights.iter().map(|weight| weight.start.clone()).collect();
        let (mut point, mut mean) = (start.clone(), start.clone());
        let (trials, mut rng) = (self.games.div_ceil(TRIAL_GAMES), Rng::new(self.seed));
        let (mut games, mut curtailed) = (0, CurtailedGames::default());
        for trial in 0..trials {
            let mut nudge = |weight: &Weight| {
                weight.start.iter().map(|_| [-weight.step, weight.step][rng.below(2)]).collect()
            };
            let nudges: Point = weights.iter().map(&mut nudge).collect();
            let [up, down] = [1.0, -1.0].map(|sign| self.towards(&weights, &point, &nudges, sign).1);
            let pairs = self.play([up, down], TRIAL_GAMES, trial + 1, &mut curtailed, &|_| {})?.pairs;
            if is_stopped(self.stop) {
                break;
            }
            let lead: f64 =
                pairs.0.iter().zip([-1.0, -0.5, 0.0, 0.5, 1.0]).map(|(&n, lead)| n as f64 * lead).sum();
            let pace = PACE * PATIENCE / (PATIENCE + trial as f64);
            point = self.towards(&weights, &point, &nudges, pace * lead).0;
            // The mean of the last third is steadier than the last point.
            let counted = (trial + 1).saturating_sub(trials * 2 / 3).max(1) as f64;
            for (mean, number) in mean.iter_mut().flatten().zip(point.iter().flatten()) {
                *mean += (number - *mean) / counted;
            }
            games += TRIAL_GAMES;
            progress(games);
        }
        let (text, tuned) = self.profile_at(&weights, &mean)?;
        let confirmation =
            self.play([tuned, self.profile.clone()], self.confirm, 0, &mut curtailed, &|more| {
                progress(games + more)
            })?;
        let change = |(weight, numbers): (&Weight, &Vec<f64>)| Change {
            key: weight.key.clone(),
            before: weight.written(&weight.start),
            after: weight.written(numbers),
        };
        Ok(Tuned {
            text,
            departures: self.registry.departures_in(self.decks.iter()),
            curtailed,
            changes: weights.iter().zip(&mean).map(change).collect(),
            games,
            confirmation,
        })
    }

    fn weights(&self) -> Result<Vec<Weight>, TuneError> {
        let name = self.profile.name();
        let mut plain: toml::Table = self.profile.file().text()?.parse()?;
        let saved = plain.get("evaluator").and_then(toml::Value::as_str);
        if let Some(evaluator) = self.profile.evaluator_name().filter(|evaluator| saved != Some(evaluator)) {
            return Err(TuneError::Unsaved { profile: name.to_owned(), evaluator: evaluator.to_owned() });
        }
        plain.retain(|key, _| ![EVALUATOR_SECTION, STRATEGY_SECTION].contains(&key));
        let defaults = self.read(&plain.to_string()).unwrap_or_else(|_| self.profile.clone());
        let weights = Weight::all_of(&self.profile, &defaults, &self.only, self.step)?;
        if weights.is_empty() {
            return Err(TuneError::NoWeights { profile: name.to_owned() });
        }
        Ok(weights)
    }

    /// The point that is `times` the nudges away, and its profile. A plugin may refuse some
    /// values, such as negative ones, and then each weight moves only if it is accepted.
    fn towards(&self, weights: &[Weight], from: &Point, nudges: &Point, times: f64) -> (Point, Arc<Profile>) {
        let moved = |(numbers, nudges): (&Vec<f64>, &Vec<f64>)| {
            numbers.iter().zip(nudges).map(|(number, nudge)| number + times * nudge).collect()
        };
        let to: Point = from.iter().zip(nudges).map(moved).collect();
        if let Ok((_, profile)) = self.profile_at(weights, &to) {
            return (to, profile);
        }
        let mut point = from.clone();
        for (index, numbers) in to.into_iter().enumerate() {
            point[index] = numbers;
            if self.profile_at(weights, &point).is_err() {
                point[index].clone_from(&from[index]);
            }
        }
        let profile = self.profile_at(weights, &point).map_or_else(|_| self.profile.clone(), |found| found.1);
        (point, profile)
    }

    fn profile_at(&self, weights: &[Weight], point: &Point) -> Result<(String, Arc<Profile>), TuneError> {
        // What was given after the profile's `@` is kept too.
        let given = self
            .profile
            .adjustments()
            .iter()
            .map(|(key, value)| (section_of(&self.profile, key), key, value.clone()));
        let tuned = weights.iter().zip(point).map(|(it, at)| (it.section, &it.key, it.written(at)));
        let given = given.filter(|(_, key, _)| weights.iter().all(|weight| weight.key != **key));
        let all: Vec<_> = given.chain(tuned).collect();
        let mut text = self.profile.file().text()?.into_owned();
        for name in [STRATEGY_SECTION, EVALUATOR_SECTION] {
            let own = all.iter().filter(|(section, ..)| *section == name);
            let settings: Vec<_> = own.map(|(_, key, value)| (String::clone(key), value.clone())).collect();
            text = edit::with_settings(&text, name, &settings)?;
        }
        self.read(&text).map(|profile| (text, profile))
    }

    /// Reads text as if it were in the profile's file, so that its relative paths hold.
    fn read(&self, text: &str) -> Result<Arc<Profile>, TuneError> {
        let path = self.profile.file().path.to_string_lossy();
        Ok(self.registry.profile_from_text(&path, text)?)
    }

    /// Each `number` has its own deals.
    fn play(
        &self,
        profiles: [Arc<Profile>; 2],
        games: u64,
        number: u64,
        curtailed: &mut CurtailedGames,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Pairing, TuneError> {
        let players = profiles.map(|profile| Entrant { profile, budget: self.budget });
        let contest = Contest::new(
            self.registry,
            Plan::arena(players, self.decks.clone(), game_seed(self.seed, number)),
        )?;
        let standings = contest.play(&Options {
            threads: self.threads,
            stop: self.stop,
            progress: Some(&|standings| progress(standings.games())),
            ..Options::games(games)
        })?;
        curtailed.add(&standings.curtailed);
        match standings.incidents.iter().find_map(|incident| incident.error.as_ref()) {
            Some(error) => Err(TuneError::Game(error.clone())),
            None => Ok(standings.total()),
        }
    }
}
