//! A match with people in it, for the terminal and the browser alike.
//!
//! A [`Table`] runs on a thread of its own, which owns the cards and the game. Clients send it
//! [`Command`]s and read the [`State`] that it publishes for each viewer. AIs think on further threads,
//! so a table always answers.

mod ai;
mod alike;
mod carry_on;
mod case;
mod commands;
mod fields;
mod follow;
mod ids;
mod linked;
mod live;
mod odds;
mod playback;
mod position;
mod publish;
mod replay;
mod request;
mod round;
#[allow(dead_code)]
mod scripts;
mod seating;
mod series;
mod show;
pub mod state;
mod test_deal;
mod tweak;
mod wording;

pub use position::PositionPlan;
pub use replay::{REPLAY_EXTENSION, Replay};
pub use request::{
    Assignment, Command, DeckPlan, Refusal, SeatKind, SeatPlan, Settings, SettingsChange, TablePlan,
};
pub use seating::random_seed;
pub use state::{Ending, State};
pub use tweak::{ProfileInfo, Tweak};
pub use wording::{card_of, printed_card};

use hotcast_registry::Registry;
use publish::Outbox;
use series::{Message, Series};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

/// The longest pause after an AI's action, in milliseconds.
pub const MAX_DELAY: u64 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    Seat(usize),
    /// Sees both hands. Only a table with no person or bot has one.
    Watcher,
}

impl Viewer {
    fn seat(self) -> Option<usize> {
        if let Viewer::Seat(seat) = self { Some(seat) } else { None }
    }

    fn index(self) -> usize {
        self.seat().unwrap_or(2)
    }
}

/// What every table of a program has in common.
#[derive(Clone)]
pub struct House {
    pub registry: Arc<Registry>,
    /// After this long, an AI is told to play its best move so far.
    pub think_limit: Duration,
}

/// The table closes when this is dropped.
pub struct Table {
    messages: Sender<Message>,
    outbox: Arc<Outbox>,
    viewers: Vec<Viewer>,
}

impl Table {
    pub fn open(house: House, plan: &TablePlan) -> Result<Table, String> {
        let (mut series, replay) = Series::seated(house, plan)?;
        series.start(replay).and_then(|game| Table::run(series, game))
    }

    /// Goes on with a saved game. `plan` says who sits where; the decks are the replay's.
    pub fn resume(house: House, seats: &[SeatPlan; 2], replay: Replay) -> Result<Table, String> {
        let series = Series::resuming(house, seats, &replay)?;
        let linked = replay.link(&series.house.registry)?;
        follow::follow(&mut round::Round::new(&linked, &replay), &replay, |_, _| {})?;
        Table::run(series, (replay, linked))
    }

    /// A table at which a watcher steps through a saved game. An unfinished one is seen from the
    /// seat of its [`Replay::keeper`], unless `reveals`.
    pub fn replay(house: House, replay: Replay, reveals: bool) -> Result<Table, String> {
        let linked = replay.link(&house.registry)?;
        let viewer = replay.keeper().filter(|_| !reveals).map_or(Viewer::Watcher, Viewer::Seat);
        Table::run(Series::replaying(house, &replay, viewer), (replay, linked))
    }

    fn run(series: Series, game: series::NextGame) -> Result<Table, String> {
        let table = Table {
            messages: series.sender.clone(),
            outbox: series.outbox.clone(),
            viewers: series.viewers(),
        };
        let thread = std::thread::Builder::new().stack_size(hotcast_players::STACK_BYTES);
        thread.spawn(move || series.run(game)).map_err(|error| format!("can't start a table: {error}"))?;
        table.outbox.wait(table.viewers[0], 0, Duration::MAX).map_err(|refusal| refusal.to_string())?;
        Ok(table)
    }

    pub fn viewers(&self) -> &[Viewer] {
        &self.viewers
    }

    /// The viewer's state, as soon as its revision is past `after` or `patience` has run out.
    pub fn state(&self, viewer: Viewer, after: u64, patience: Duration) -> Result<Arc<State>, Refusal> {
        self.outbox.wait(viewer, after, patience)
    }

    /// Runs the command, and gives the state just after it.
    pub fn send(&self, viewer: Viewer, command: Command) -> Result<Arc<State>, Refusal> {
        self.ask(|reply| Message::Command { viewer, command, reply })?
    }

    fn ask<T>(&self, message: impl FnOnce(Sender<T>) -> Message) -> Result<T, Refusal> {
        let (reply, answer) = mpsc::channel();
        self.messages.send(message(reply)).map_err(|_| Refusal::Closed)?;
        answer.recv().map_err(|_| Refusal::Closed)
    }

    /// The viewer's whole log, of which a state has only the end.
    pub fn log(&self, viewer: Viewer) -> Result<Vec<state::LogLine>, Refusal> {
        self.ask(|reply| Message::Log(viewer, reply))
    }

    /// AIs take up new versions of their profiles and code. The game keeps its cards.
    pub fn reload(&self, registry: Arc<Registry>) {
        // A table that has closed has no use for it.
        let _ = self.messages.send(Message::Reload(registry));
    }

    /// The games that are over, oldest first.
    pub fn finished(&self) -> Vec<Arc<Replay>> {
        self.outbox.finished()
    }

    /// The game so far. It has the seed, and so every hidden card: never send it to a seat.
    pub fn record(&self) -> Result<Replay, Refusal> {
        self.ask(Message::Record)
    }

    /// Also wakes those who wait for a state.
    pub fn close(&self) {
        let _ = self.messages.send(Message::Close);
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.close();
    }
}
