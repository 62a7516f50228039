//! Adding games up, in any order and in constant memory.

use super::GameRecord;
use crate::{Blame, CurtailedGames, Rate};
use hotcast_registry::Departures;
use hotcast_rules::Outcome;
use serde::Serialize;

/// How many errors and unfinished games are kept with their seeds. All are counted.
pub const MAX_INCIDENTS: usize = 20;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    pub wins: [u64; 2],
    /// Games won by whoever took the first turn.
    pub wins_on_the_play: u64,
    pub draws: u64,
    pub unfinished: u64,
    pub errors: u64,
    pub curtailed: CurtailedGames,
    pub decisions: u64,
    /// Of the games that were won or drawn.
    turns: u64,
    /// The sum of the games' digests, which is the same however threads share them out.
    pub digest: u64,
    /// Errors first, then by their place in the match.
    pub incidents: Vec<Incident>,
    /// In the decks, across all reloads.
    pub departures: Departures,
}

/// A game that ended as an error, or unfinished.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Incident {
    /// From 1.
    pub game: u64,
    pub seed: u64,
    /// `None` for an unfinished game.
    pub error: Option<String>,
    #[serde(flatten)]
    pub blame: Blame,
}

impl Tally {
    /// Counts the game with this number, from 1.
    pub fn add(&mut self, game: u64, record: GameRecord) {
        self.games += 1;
        self.curtailed.count(record.curtailed.as_ref());
        self.decisions += record.decisions;
        self.digest = self.digest.wrapping_add(record.digest);
        match record.outcome {
            Outcome::Win(winner) => {
                self.wins[winner.index()] += 1;
                self.wins_on_the_play += u64::from(winner == record.first_player());
            }
            Outcome::Draw => self.draws += 1,
            Outcome::Unfinished => self.unfinished += 1,
            Outcome::Error => self.errors += 1,
        }
        match record.outcome {
            Outcome::Win(_) | Outcome::Draw => self.turns += u64::from(record.turns),
            _ => self.note([Incident { game, seed: record.seed, error: record.error, blame: record.blame }]),
        }
    }

    pub fn merge(mut self, other: Tally) -> Tally {
        self.games += other.games;
        self.wins = [0, 1].map(|seat| self.wins[seat] + other.wins[seat]);
        self.wins_on_the_play += other.wins_on_the_play;
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        self.errors += other.errors;
        self.curtailed.add(&other.curtailed);
        self.decisions += other.decisions;
        self.turns += other.turns;
        self.digest = self.digest.wrapping_add(other.digest);
        self.departures.merge(&other.departures);
        self.note(other.incidents);
        self
    }

    fn note(&mut self, incidents: impl IntoIterator<Item = Incident>) {
        self.incidents.extend(incidents);
        self.incidents.sort_by_key(|incident| (incident.error.is_none(), incident.game));
        self.incidents.truncate(MAX_INCIDENTS);
    }

    /// The games that were won or drawn.
    pub fn finished(&self) -> u64 {
        self.games - self.unfinished - self.errors
    }

    /// A seat's wins among the finished games.
    pub fn win_rate(&self, seat: usize) -> Rate {
        Rate::of(self.wins[seat], self.finished())
    }

    /// Both players' turns in a finished game.
    pub fn mean_turns(&self) -> f64 {
        self.turns as f64 / self.finished().max(1) as f64
    }
}
