//! A match with people in it, for the terminal and the browser alike.
//!
//! A [`Table`] runs on a thread of its own, which owns the cards and the game. Clients send it
//! [`Command`]s and read the [`State`] that it posts for each viewer. AIs think on further threads,
//! so a table always answers.

mod case;
mod commands;
mod host;
mod mind;
mod odds;
mod play;
mod playback;
mod position;
mod post;
mod replay;
mod request;
mod round;
mod seating;
mod show;
pub mod state;
mod tweak;

pub use position::Position;
pub use replay::{Ending, REPLAY_EXTENSION, Replay};
pub use request::{
    Assignment, Command, DeckPlan, Refusal, SeatKind, SeatPlan, Settings, SettingsChange, TablePlan,
};
pub use seating::random_seed;
pub use show::{card_of, printed_card};
pub use state::State;
pub use tweak::{ProfileInfo, Tweak};

use host::{Host, Message};
use hotcast_registry::Registry;
use post::Bulletin;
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
    bulletin: Arc<Bulletin>,
    viewers: Vec<Viewer>,
}

impl Table {
    pub fn open(house: House, plan: &TablePlan) -> Result<Table, String> {
        let (mut host, replay) = Host::seated(house, plan)?;
        host.start(replay).and_then(|game| Table::run(host, game))
    }

    /// Goes on with a saved game. `plan` says who sits where; the decks are the replay's.
    pub fn resume(house: House, seats: &[SeatPlan; 2], replay: Replay) -> Result<Table, String> {
        let host = Host::resuming(house, seats, &replay)?;
        let linked = replay.link(&host.house.registry)?;
        replay::follow(&mut round::Round::new(&linked, &replay), &replay, |_, _| {})?;
        Table::run(host, (replay, linked))
    }

    /// A table at which a watcher steps through a saved game. An unfinished one is seen from the
    /// seat of its [`Replay::keeper`], unless `reveals`.
    pub fn replay(house: House, replay: Replay, reveals: bool) -> Result<Table, String> {
        let linked = replay.link(&house.registry)?;
        let viewer = replay.keeper().filter(|_| !reveals).map_or(Viewer::Watcher, Viewer::Seat);
        Table::run(Host::replaying(house, &replay, viewer), (replay, linked))
    }

    fn run(host: Host, game: host::NextGame) -> Result<Table, String> {
        let table =
            Table { messages: host.sender.clone(), bulletin: host.bulletin.clone(), viewers: host.viewers() };
        let thread = std::thread::Builder::new().stack_size(hotcast_players::STACK_BYTES);
        thread.spawn(move || host.run(game)).map_err(|error| format!("can't start a table: {error}"))?;
        table.bulletin.wait(table.viewers[0], 0, Duration::MAX).map_err(|refusal| refusal.to_string())?;
        Ok(table)
    }

    pub fn viewers(&self) -> &[Viewer] {
        &self.viewers
    }

    /// The viewer's state, as soon as its revision is past `after` or `patience` has run out.
    pub fn state(&self, viewer: Viewer, after: u64, patience: Duration) -> Result<Arc<State>, Refusal> {
        self.bulletin.wait(viewer, after, patience)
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
        self.bulletin.finished()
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
