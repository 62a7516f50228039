//! What lasts from game to game: the seats, the score, and the thread's own loop.

use super::ai::{SearchResult, SeatedAi};
use super::linked::Linked;
use super::live::LiveGame;
use super::publish::Outbox;
use super::replay::{Entrant, Replay};
use super::state::{LogLine, Mode, Score, State};
use super::{
    Command, House, PositionPlan, REPLAY_EXTENSION, Refusal, SeatKind, Settings, Viewer, random_seed,
};
use hotcast_plugin_api::Rng;
use hotcast_registry::{Registry, own_files};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::SystemTime;

/// How many of the games that were saved unasked are kept.
const KEPT_REPLAYS: usize = 500;
const AUTOSAVED: &str = "game-";

pub(super) type Reply = Sender<Result<Arc<State>, Refusal>>;
pub(super) type NextGame = (Replay, Linked);

pub(super) enum Message {
    Command { viewer: Viewer, command: Command, reply: Reply },
    Searched(Box<SearchResult>),
    Reload(Arc<Registry>),
    Record(Sender<Replay>),
    Log(Viewer, Sender<Vec<LogLine>>),
    Close,
}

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
    /// Who looks at a replay.
    pub audience: Option<Viewer>,
    pub rules: Vec<String>,
    pub score: Score,
    pub marks: BTreeSet<String>,
    /// Where the seeds come from, if the table was given one.
    pub seeds: Option<Rng>,
    pub delay: u64,
    pub paused: bool,
    pub watcher_notice: Option<String>,
    /// Those who are waiting for the state after their command.
    pub replies: Vec<(Viewer, Reply)>,
    pub outbox: Arc<Outbox>,
    pub sender: Sender<Message>,
    pub messages: Receiver<Message>,
}

impl Series {
    pub fn new(house: House, seats: [Seat; 2], mode: Mode) -> Series {
        let (sender, messages) = mpsc::channel();
        Series {
            house,
            seats,
            mode,
            audience: None,
            rules: Vec::new(),
            score: Score { best_of: 1, game: 1, wins: [0; 2], winner: None },
            marks: BTreeSet::new(),
            seeds: None,
            delay: 0,
            paused: false,
            watcher_notice: None,
            replies: Vec::new(),
            outbox: Arc::default(),
            sender,
            messages,
        }
    }

    pub fn run(mut self, first: NextGame) {
        let mut next = Some(first);
        while let Some((replay, linked)) = next {
            next = std::thread::scope(|scope| LiveGame::new(&mut self, scope, &linked, replay).run());
        }
    }

    pub fn viewers(&self) -> Vec<Viewer> {
        let is_played = |seat: &usize| self.audience.is_none() && self.seats[*seat].ai.is_none();
        let seats: Vec<Viewer> = (0..2).filter(is_played).map(Viewer::Seat).collect();
        if seats.is_empty() { vec![self.audience.unwrap_or(Viewer::Watcher)] } else { seats }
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

    pub fn seed(&mut self) -> u64 {
        self.seeds.as_mut().map_or_else(random_seed, Rng::next_u64)
    }

    pub fn entrants(&self) -> [Entrant; 2] {
        self.seats.each_ref().map(|seat| seat.entrant.clone())
    }

    pub fn deal(&mut self, first: usize, position: Option<PositionPlan>) -> Replay {
        Replay::new(self.entrants(), self.seed(), first, self.rules.clone(), position)
    }

    /// Links a game with the cards as they are now.
    pub fn start(&mut self, mut replay: Replay) -> Result<NextGame, String> {
        let linked = replay.link(&self.house.registry)?;
        replay.stamp(&self.house.registry);
        Ok((replay, linked))
    }

    /// Saves a person's finished game, and returns its name.
    pub fn autosave(&mut self, replay: &Replay) -> Option<String> {
        let folder = self.house.registry.sources().own("replays")?;
        self.seats.iter().find(|seat| seat.entrant.kind == SeatKind::Person)?;
        let millis = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis());
        let name = format!("{AUTOSAVED}{millis}-{:04x}", random_seed() as u16);
        if let Err(why) =
            own_files::save(&folder.join(format!("{name}.{REPLAY_EXTENSION}")), &replay.to_text())
        {
            self.tell_all(&format!("The game wasn't saved: {why}"));
            return None;
        }
        let mut saved = own_files::list(&folder, REPLAY_EXTENSION);
        saved.retain(|(name, _)| {
            name.strip_prefix(AUTOSAVED)
                .is_some_and(|rest| rest.chars().all(|c| c == '-' || c.is_ascii_hexdigit()))
        });
        // One that can't be removed only takes up room.
        saved.iter().rev().skip(KEPT_REPLAYS).for_each(|(_, path)| drop(std::fs::remove_file(path)));
        Some(name)
    }
}

// Also when the thread panics, so that nobody waits for it for ever.
impl Drop for Series {
    fn drop(&mut self) {
        self.outbox.close();
    }
}
