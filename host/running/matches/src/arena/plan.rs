//! Who is to play whom, with which decks and seed.

use super::{ContestError, LeftOutDeck};
use hotcast_decks::Deck;
use hotcast_players::Profile;
use hotcast_plugin_api::{Budget, Setting, Value};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const MOST_PLAYERS: usize = 64;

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
        Entrant { budget: profile.budget(), profile }
    }
}

/// What decides every game of a contest.
#[derive(Clone, Debug)]
pub struct Plan {
    pub format: Format,
    pub players: Vec<Entrant>,
    pub decks: Vec<Deck>,
    /// For the result to name.
    pub left_out: Vec<LeftOutDeck>,
    pub seed: u64,
    /// The hooks in force for whole games.
    pub rules: Vec<String>,
}

impl Plan {
    pub fn arena(players: impl IntoIterator<Item: Into<Entrant>>, decks: Vec<Deck>, seed: u64) -> Plan {
        let players = players.into_iter().map(Into::into).collect();
        Plan { format: Format::Arena, players, decks, left_out: Vec::new(), seed, rules: Vec::new() }
    }
}

impl Format {
    pub(super) fn check(self, players: usize, decks: usize) -> Result<(), ContestError> {
        match self {
            Format::Gauntlet if players != 2 || decks < 2 => Err(ContestError::NoField),
            _ if !(2..=MOST_PLAYERS).contains(&players) => Err(ContestError::Players { most: MOST_PLAYERS }),
            _ if decks == 0 => Err(ContestError::NoDeck),
            _ => Ok(()),
        }
    }
}
