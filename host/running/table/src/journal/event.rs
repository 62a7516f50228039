//! What a journal says, and what that adds up to.

use crate::replay::{Action, Entrant, Replay};
use crate::request::Settings;
use crate::seeds::Seeds;
use crate::state::{Finish, Mode, Score, Status};
use crate::tweak::Tweak;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    /// Replaces the last.
    Series(Box<SeriesRecord>),
    /// A game begins, with the scripts of its cards.
    Game(Box<Replay>),
    /// Every move has one, a pass or an edit of the cards too.
    Act(Action),
    /// A point that undo and cancel can go back to.
    Mark,
    /// Takes back everything since the last mark, and the mark.
    Back,
    /// A line of the log that no move makes.
    Say(String),
    /// The objects that a viewer has been given the next ids for, each as its slot and generation.
    Ids(usize, Vec<(u32, u32)>),
    /// Replaces the last.
    Standing(Standing),
    Finished(Box<Replay>),
    /// The last finished game is in the folder of replays.
    Filed,
}

/// What lasts from game to game.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeriesRecord {
    pub seats: [SeatRecord; 2],
    pub mode: Mode,
    pub rules: Vec<String>,
    pub score: Score,
    pub marks: BTreeSet<String>,
    pub seeds: Option<Seeds>,
    pub delay: u64,
    pub paused: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct SeatRecord {
    pub entrant: Entrant,
    pub sideboard: BTreeMap<String, u32>,
    pub deck_size: u32,
    pub settings: Settings,
    pub ai: Option<AiRecord>,
    pub peeks: bool,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct AiRecord {
    pub tweak: Tweak,
    /// The tweak's own flag, which no request may set and so isn't serialised with it.
    pub is_local: bool,
    pub seed: Option<u64>,
}

/// Where the game stands, apart from its position.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub revisions: [u64; 3],
    pub questions: [u64; 2],
    pub asked: Option<usize>,
    pub pinned: bool,
    pub passing: [Option<u32>; 2],
    pub status: Status,
    pub result: Option<Finish>,
    pub ready: [bool; 2],
    pub next_first: usize,
}

/// What a journal's events add up to.
#[derive(Clone, Default)]
pub(crate) struct History {
    pub series: Option<SeriesRecord>,
    pub game: Option<Replay>,
    pub standing: Option<Standing>,
    /// The current game's acts, marks and sayings that haven't been taken back.
    pub course: Vec<Event>,
    pub ids: [Vec<(u32, u32)>; 3],
    pub finished: Vec<Arc<Replay>>,
    pub has_unfiled: bool,
}

impl History {
    /// Fails on an event that no table writes.
    pub fn add(&mut self, event: Event) -> Option<()> {
        let makes_sense = match &event {
            Event::Game(game) => game.check().is_ok(),
            Event::Act(action) => action.check().is_ok(),
            Event::Back => self.last_mark().is_some(),
            Event::Ids(viewer, _) => *viewer < self.ids.len(),
            Event::Standing(standing) => {
                let winner = standing.result.as_ref().and_then(|finish| finish.ending.winner);
                standing.next_first < 2 && winner < Some(2)
            }
            Event::Series(_) | Event::Mark | Event::Say(_) | Event::Finished(_) | Event::Filed => true,
        };
        makes_sense.then(|| self.record(event))
    }

    /// Takes an event that a table has just made.
    pub fn record(&mut self, event: Event) {
        match event {
            Event::Series(series) => self.series = Some(*series),
            Event::Game(game) => {
                (self.game, self.course, self.ids) = (Some(*game), Vec::new(), Default::default());
            }
            Event::Act(_) | Event::Mark | Event::Say(_) => self.course.push(event),
            Event::Back => self.course.truncate(self.last_mark().unwrap_or(self.course.len())),
            Event::Ids(viewer, objects) => self.ids[viewer].extend(objects),
            Event::Standing(standing) => self.standing = Some(standing),
            Event::Finished(replay) => {
                self.finished.push(Arc::new(*replay));
                self.has_unfiled = true;
            }
            Event::Filed => self.has_unfiled = false,
        }
    }

    fn last_mark(&self) -> Option<usize> {
        self.course.iter().rposition(|event| matches!(event, Event::Mark))
    }

    pub fn holds_a_game(&self) -> bool {
        self.series.is_some() && self.game.is_some() && self.standing.is_some()
    }
}
