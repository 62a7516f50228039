//! Counting the games in which a limit of the engine kept a legal option from a player.

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::collections::BTreeMap;

/// Games by the engine's words for the first such limit in each. In JSON it is their number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CurtailedGames(BTreeMap<String, u64>);

impl CurtailedGames {
    /// Takes one game, with its limit if it met one.
    pub fn count(&mut self, limit: Option<impl ToString>) {
        if let Some(limit) = limit {
            *self.0.entry(limit.to_string()).or_default() += 1;
        }
    }

    pub fn add(&mut self, more: &CurtailedGames) {
        more.0.iter().for_each(|(limit, games)| *self.0.entry(limit.clone()).or_default() += games);
    }

    pub fn games(&self) -> u64 {
        self.0.values().sum()
    }

    /// What a printed result says of them.
    pub fn notices(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(limit, games)| format!("In {games} of the games, {limit}."))
    }
}

/// For a worker to send them whole.
pub(crate) mod by_limit {
    use super::*;

    pub fn serialize<S: Serializer>(games: &CurtailedGames, serializer: S) -> Result<S::Ok, S::Error> {
        games.0.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<CurtailedGames, D::Error> {
        BTreeMap::deserialize(deserializer).map(CurtailedGames)
    }
}

impl Serialize for CurtailedGames {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.games().serialize(serializer)
    }
}
