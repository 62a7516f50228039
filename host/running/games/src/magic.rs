//! A position of Magic, as `--position` describes it: two decks, a seed and how far to play.

use super::GameError;
use hotcast_matches::sim::{Duel, Matchup, game_seed};
use hotcast_model::did_you_mean;
use hotcast_players::{Agent, Profile};
use hotcast_registry::{DeckFile, Departures, Registry};
use hotcast_rules::Game;
use std::path::Path;
use std::sync::Arc;

/// Each key, and its value if it is left out.
const KEYS: [(&str, &str); 6] = [
    ("p1", "goblin-burn"),
    ("p2", "elves"),
    ("seed", "0"),
    ("turn", "0"),
    ("decisions", "0"),
    ("by", "heuristic"),
];

pub(super) struct MagicStart {
    matchup: Matchup,
    pub departures: Departures,
    seed: u64,
    turn: u64,
    /// How many more to make once that turn has come.
    decisions: u64,
    /// Plays both seats until then.
    by: Arc<Profile>,
}

impl MagicStart {
    pub fn read(text: &str, registry: &Registry) -> Result<MagicStart, GameError> {
        let mut values = KEYS.map(|(_, usual)| usual);
        for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let (key, value) =
                item.split_once('=').ok_or_else(|| GameError::NotKeyAndValue(item.to_owned()))?;
            let (key, known) = (key.trim(), KEYS.map(|(known, _)| known));
            let index =
                known.iter().position(|known| *known == key).ok_or_else(|| GameError::UnknownKey {
                    key: key.to_owned(),
                    known: known.join(", "),
                    hint: did_you_mean(key, known),
                })?;
            values[index] = value.trim();
        }
        let [p1, p2, seed, turn, decisions, by] = values;
        let number = |key, value: &str| {
            value.parse().map_err(|_| GameError::NotANumber { key, value: value.to_owned() })
        };
        let deck =
            |name| DeckFile::open(Path::new(name), registry)?.playable(registry).map_err(GameError::Files);
        let decks = [deck(p1)?, deck(p2)?];
        Ok(MagicStart {
            departures: registry.departures_in(&decks),
            matchup: Matchup::new(registry, decks.each_ref(), &[])?,
            seed: number("seed", seed)?,
            turn: number("turn", turn)?,
            decisions: number("decisions", decisions)?,
            by: registry.profile(by)?,
        })
    }

    /// Shows `read` the position in the game of that number, from 0, as `sim` deals it from the seed.
    pub fn with_game<R>(&self, number: u64, read: impl FnOnce(Game) -> R) -> Result<R, GameError> {
        let seat = || Agent::new(self.by.clone());
        let mut agents = [seat()?, seat()?];
        let mut duel = Duel::new(&self.matchup, &mut agents, game_seed(self.seed, number), false);
        let mut goes_on = true;
        while goes_on && u64::from(duel.game().turn()) < self.turn {
            goes_on = duel.step();
        }
        if goes_on && (0..self.decisions).all(|_| duel.step()) {
            return Ok(read(duel.game().clone()));
        }
        let record = duel.finish();
        Err(record.error.map_or(GameError::EndsSooner { turn: record.turns }, GameError::Broke))
    }
}
