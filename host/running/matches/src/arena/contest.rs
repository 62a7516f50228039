//! Who plays whom, with which decks and seeds.

use super::Identity;
use crate::sim::{Matchup, game_seed};
use hotcast_decks::Deck;
use hotcast_players::{Agent, Profile};
use hotcast_plugin_api::{Budget, Rng, Setting, Value};
use hotcast_registry::Registry;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

pub(super) const MOST_PLAYERS: usize = 64;
/// Linking two decks takes as long as a quick game, so this many matchups are kept.
const KEPT_MATCHUPS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Every player meets every other. A round draws two decks, and the players swap seats.
    Arena,
    /// The same, with one deck in both seats.
    Mirror,
    /// The first player, with the first deck, meets the second player with each other deck.
    Gauntlet,
}

/// A profile, and limits that replace its own if any is set.
#[derive(Clone, Debug)]
pub struct Entrant {
    pub profile: Arc<Profile>,
    pub budget: Budget,
}

impl Entrant {
    /// Goes by the setting that is named like the budget's limit.
    pub(super) fn thinks_by_the_clock(&self) -> bool {
        let is_time_limit = |setting: &Setting| setting.key == "millis" && setting.value != Value::Integer(0);
        self.budget.millis.is_some() || self.profile.settings().iter().any(is_time_limit)
    }
}

impl From<Arc<Profile>> for Entrant {
    fn from(profile: Arc<Profile>) -> Entrant {
        Entrant { profile, budget: Budget::default() }
    }
}

/// What decides every game of a contest.
#[derive(Clone, Debug)]
pub struct Plan {
    pub format: Format,
    pub players: Vec<Entrant>,
    pub decks: Vec<Deck>,
    pub seed: u64,
    /// The hooks in force for whole games.
    pub rules: Vec<String>,
}

impl Plan {
    pub fn arena(players: impl IntoIterator<Item: Into<Entrant>>, decks: Vec<Deck>, seed: u64) -> Plan {
        let players = players.into_iter().map(Into::into).collect();
        Plan { format: Format::Arena, players, decks, seed, rules: Vec::new() }
    }
}

/// A plan that has been checked and is ready to [play](Contest::play).
pub struct Contest<'r> {
    registry: &'r Registry,
    pub(super) plan: Plan,
    pub(super) identity: Identity,
    matchups: Mutex<HashMap<[usize; 2], Arc<Matchup>>>,
}

/// How one round is set up.
pub(super) struct Deal {
    /// By seat.
    pub decks: [usize; 2],
    /// Side `a` and side `b`.
    pub players: [usize; 2],
    /// By game.
    pub seeds: [u64; 2],
    /// Whether `a` takes the second seat in the second game.
    pub swaps_seats: bool,
}

impl<'r> Contest<'r> {
    pub fn new(registry: &'r Registry, mut plan: Plan) -> Result<Contest<'r>, String> {
        plan.format.check(plan.players.len(), plan.decks.len())?;
        for player in &plan.players {
            Agent::new(player.profile.clone()).map_err(|error| error.to_string())?;
        }
        // Shells and file systems list decks in different orders, which mustn't change the games.
        let fixed = usize::from(plan.format == Format::Gauntlet);
        plan.decks[fixed..].sort_by_cached_key(super::Named::deck);
        let identity = Identity::of(&plan, registry);
        let contest = Contest { registry, plan, identity, matchups: Mutex::default() };
        contest.matchup([0, 0])?;
        Ok(contest)
    }

    pub(super) fn matchup(&self, decks: [usize; 2]) -> Result<Arc<Matchup>, String> {
        let kept = || self.matchups.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(matchup) = kept().get(&decks) {
            return Ok(matchup.clone());
        }
        let linked = Matchup::new(self.registry, decks.map(|deck| &self.plan.decks[deck]), &self.plan.rules);
        let matchup = Arc::new(linked.map_err(|unplayable| unplayable.to_string())?);
        let mut kept = kept();
        if kept.len() < KEPT_MATCHUPS {
            kept.insert(decks, matchup.clone());
        }
        Ok(matchup)
    }
}

impl Format {
    pub(super) fn check(self, players: usize, decks: usize) -> Result<(), String> {
        match self {
            Format::Gauntlet if players != 2 || decks < 2 => {
                Err("a gauntlet needs two profiles, a deck and at least one more to play against".to_owned())
            }
            _ if !(2..=MOST_PLAYERS).contains(&players) => {
                Err(format!("an arena needs from 2 to {MOST_PLAYERS} profiles"))
            }
            _ if decks == 0 => Err("there is no deck to play with".to_owned()),
            _ => Ok(()),
        }
    }
}

impl Identity {
    /// The two sides of each pairing: players in an arena, and decks in a gauntlet.
    pub(super) fn pairings(&self) -> Vec<[usize; 2]> {
        let players = self.players.len();
        match self.format {
            Format::Gauntlet => (1..self.decks.len()).map(|deck| [0, deck]).collect(),
            _ => (0..players).flat_map(|a| (a + 1..players).map(move |b| [a, b])).collect(),
        }
    }

    pub(super) fn deal(&self, sides: [usize; 2], round: u64) -> Deal {
        let count = self.decks.len();
        if self.format == Format::Gauntlet {
            // Against one deck, these are the games of `sim`.
            let pair = round.wrapping_mul(count as u64 - 1).wrapping_add(sides[1] as u64 - 1);
            let seeds = [0, 1].map(|game| game_seed(self.seed, pair << 1 | game));
            return Deal { decks: sides, players: [0, 1], seeds, swaps_seats: false };
        }
        // Every pairing gets the same deals, so that their results can be compared closely.
        let seed = game_seed(self.seed, round);
        let mut draw = Rng::new(!seed);
        let first = draw.below(count);
        let second = match self.format {
            Format::Mirror => first,
            _ => (first + 1 + draw.below(count - 1)) % count,
        };
        Deal { decks: [first, second], players: sides, seeds: [seed; 2], swaps_seats: true }
    }
}

impl Deal {
    /// Side `a`'s seat in a game.
    pub fn seat(&self, game: usize) -> usize {
        if self.swaps_seats { game } else { 0 }
    }
}
