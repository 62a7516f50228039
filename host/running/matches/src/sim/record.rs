//! How one game went, as a worker sends it back.

use crate::workers::Crash;
use crate::{Blame, GameFault};
use hotcast_plugin_api::Player;
use hotcast_rules::Outcome;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRecord {
    /// With the same decks and profiles, this plays the same game again.
    pub seed: u64,
    #[serde(with = "SentOutcome")]
    pub outcome: Outcome,
    /// What went wrong, if the outcome is an error.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(skip)]
    pub blame: Blame,
    /// The limit that kept a legal option from a player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub curtailed: Option<String>,
    pub turns: u32,
    pub decisions: u64,
    /// A hash of the seed and every move.
    pub digest: u64,
    /// Empty unless one was asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Outcome")]
enum SentOutcome {
    Win(#[serde(serialize_with = "write_player", deserialize_with = "read_player")] Player),
    Draw,
    Unfinished,
    Error,
}

fn write_player<S: Serializer>(player: &Player, serializer: S) -> Result<S::Ok, S::Error> {
    player.0.serialize(serializer)
}

fn read_player<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Player, D::Error> {
    u8::deserialize(deserializer).map(Player)
}

impl GameRecord {
    /// A game that broke off so badly that only its seed is known.
    pub(crate) fn lost(seed: u64, fault: &GameFault) -> GameRecord {
        GameRecord {
            seed,
            outcome: Outcome::Error,
            error: Some(fault.to_string()),
            blame: Blame::default(),
            curtailed: None,
            turns: 0,
            decisions: 0,
            digest: seed,
            log: Vec::new(),
        }
    }

    /// A game that took its worker down.
    pub(crate) fn crashed(seed: u64, crash: Crash) -> GameRecord {
        let (blame, log) = (Blame::from(&crash), crash.trail.clone());
        GameRecord { blame, log, ..GameRecord::lost(seed, &GameFault::Crash(crash.into())) }
    }

    pub fn first_player(&self) -> Player {
        first_player(self.seed)
    }
}

pub(super) fn first_player(seed: u64) -> Player {
    Player((seed & 1) as u8)
}
