//! What lasts from game to game: the seats, the score and the line to the keeper.

use crate::ai::{SearchResult, SeatedAi};
use crate::linked::Linked;
use crate::message::Cue;
use crate::outbox::Outbox;
use crate::position::PositionPlan;
use crate::replay::{Entrant, Replay};
use crate::request::{Settings, Viewer};
use crate::scripts::LinkError;
use crate::seeds::{Seeds, random_seed};
use crate::state::{Mode, Score};
use crate::uplink::Uplink;
use hotcast_registry::Registry;
use hotcast_workers::Crash;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

/// What every table of a program has in common.
#[derive(Clone)]
pub struct House {
    pub registry: Arc<Registry>,
    /// After this long, an AI is told to play its best move so far.
    pub think_limit: Duration,
}

impl House {
    /// The mark of a table at which a card may play without its unread lines.
    pub(crate) const PARTIAL: &str = "partial";

    pub(crate) fn allowing_partial(self, is_allowed: bool) -> House {
        if is_allowed { House { registry: self.registry.with_partial(), ..self } } else { self }
    }
}

pub(super) type NextGame = (Replay, Linked);

pub(super) struct Seat {
    pub entrant: Entrant,
    pub sideboard: BTreeMap<String, u32>,
    /// The size of the deck that it came with.
    pub deck_size: u32,
    pub settings: Settings,
    pub ai: Option<SeatedAi>,
    /// How many decisions it has been asked.
    pub questions: u64,
    /// It has asked to see the AI's hand and thoughts.
    pub peeks: bool,
    pub notice: Option<String>,
}

impl Seat {
    pub fn of(entrant: Entrant) -> Seat {
        let (sideboard, settings) = (BTreeMap::new(), Settings::usual(entrant.kind));
        Seat {
            entrant,
            sideboard,
            deck_size: 0,
            settings,
            ai: None,
            questions: 0,
            peeks: false,
            notice: None,
        }
    }
}

pub(super) struct Series {
    pub house: House,
    pub seats: [Seat; 2],
    pub mode: Mode,
    pub rules: Vec<String>,
    pub score: Score,
    pub marks: BTreeSet<String>,
    /// Where the seeds come from, if the table was given one.
    pub seeds: Option<Seeds>,
    pub delay: u64,
    pub paused: bool,
    pub watcher_notice: Option<String>,
    /// Of the state that each viewer was last given.
    pub revisions: [u64; 3],
    /// What has been shown, for telling whether the next state is new.
    pub outbox: Outbox,
    pub uplink: Uplink,
    /// What holds the game still.
    pub fault: Option<Crash>,
    /// The labels of code that has crashed. No evaluator among them is a judge.
    pub shunned: Vec<String>,
}

impl Series {
    pub fn new(house: House, uplink: Uplink, seats: [Seat; 2], mode: Mode) -> Series {
        Series {
            house,
            seats,
            mode,
            rules: Vec::new(),
            score: Score::default(),
            marks: BTreeSet::new(),
            seeds: None,
            delay: 0,
            paused: false,
            watcher_notice: None,
            revisions: [0; 3],
            outbox: Outbox::default(),
            uplink,
            fault: None,
            shunned: Vec::new(),
        }
    }

    pub fn viewers(&self) -> Vec<Viewer> {
        let is_played = |seat: &usize| self.seats[*seat].ai.is_none();
        let seats: Vec<Viewer> = (0..2).filter(is_played).map(Viewer::Seat).collect();
        if seats.is_empty() { vec![Viewer::Watcher] } else { seats }
    }

    /// Whether nobody else at the table could mind what the viewer does or learns.
    pub fn is_alone(&self, viewer: Viewer) -> bool {
        self.viewers() == [viewer]
    }

    pub fn notice(&mut self, viewer: Viewer) -> &mut Option<String> {
        match viewer {
            Viewer::Seat(seat) => &mut self.seats[seat].notice,
            Viewer::Watcher => &mut self.watcher_notice,
        }
    }

    pub fn tell_all(&mut self, text: &str) {
        self.viewers().into_iter().for_each(|viewer| *self.notice(viewer) = Some(text.to_owned()));
    }

    /// Where a search sends its result. The table may have closed by then.
    pub fn search_reporter(&self) -> impl FnOnce(SearchResult) + Send + use<> {
        let sender = self.uplink.sender.clone();
        move |result| drop(sender.send(Cue::Searched(result.into())))
    }

    pub fn seed(&mut self) -> u64 {
        self.seeds.as_mut().map_or_else(random_seed, Seeds::draw)
    }

    pub fn entrants(&self) -> [Entrant; 2] {
        self.seats.each_ref().map(|seat| seat.entrant.clone())
    }

    pub fn deal(&mut self, first: usize, position: Option<PositionPlan>) -> Replay {
        Replay::new(self.entrants(), self.seed(), first, self.rules.clone(), position)
    }

    /// Links a game with the cards as they are now, unless it has its own.
    pub fn start(&mut self, mut replay: Replay) -> Result<NextGame, LinkError> {
        let linked = replay.link(&self.house.registry)?;
        replay.stamp(&self.house.registry);
        self.seats.iter_mut().flat_map(|seat| &mut seat.ai).for_each(SeatedAi::forget);
        Ok((replay, linked))
    }
}
