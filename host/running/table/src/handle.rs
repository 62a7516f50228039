//! Opening a table on a thread of its own, and talking to it from others.

use crate::error::TableError;
use crate::journal::file::Journal;
use crate::live::LiveGame;
use crate::message::Message;
use crate::outbox::Outbox;
use crate::playback::Playback;
use crate::replay::Replay;
use crate::request::{Command, Refusal, SeatPlan, TablePlan, Viewer};
use crate::restore::{Progress, restored};
use crate::series::{House, NextGame, Series};
use crate::state::{LogLine, State};
use hotcast_registry::Registry;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

/// The table closes when this is dropped. Its journal stays.
pub struct Table {
    messages: Sender<Message>,
    outbox: Arc<Outbox>,
    viewers: Vec<Viewer>,
}

/// Told whether the table's thread could set its game up.
type Started = Sender<Result<(), TableError>>;

/// Also when the thread panics, so that nobody waits for it for ever.
struct ClosesOutbox(Arc<Outbox>);

impl Drop for ClosesOutbox {
    fn drop(&mut self) {
        self.0.close();
    }
}

impl Table {
    /// `journal` is a new file, from which the table can be [restored](Table::restore).
    pub fn open(house: House, plan: &TablePlan, journal: Option<&Path>) -> Result<Table, TableError> {
        let (mut series, replay) = Series::seated(house, plan)?;
        series.journal = journal.map(Journal::new);
        let game = series.start(replay)?;
        Table::play(series, game, None)
    }

    /// Goes on with a saved game. `seats` says who sits where; the decks are the replay's.
    pub fn resume(
        house: House,
        seats: &[SeatPlan; 2],
        replay: Replay,
        journal: Option<&Path>,
    ) -> Result<Table, TableError> {
        if replay.result.is_some() {
            return Err(TableError::Over);
        }
        let mut series = Series::resuming(house, seats, &replay)?;
        series.journal = journal.map(Journal::new);
        let game = series.start(Replay { seats: series.entrants(), ..replay })?;
        Table::play(series, game, None)
    }

    /// The table of a journal, as it was last shown, with the cards that its game was played with.
    pub fn restore(house: House, journal: &Path) -> Result<Table, TableError> {
        let (series, game, progress) = restored(house, journal)?;
        Table::play(series, game, Some(progress))
    }

    /// A table at which a watcher steps through a saved game. An unfinished one is seen from the
    /// seat of its [`Replay::keeper`], unless `reveals`.
    pub fn replay(house: House, replay: Replay, reveals: bool) -> Result<Table, TableError> {
        let viewer = replay.keeper().filter(|_| !reveals).map_or(Viewer::Watcher, Viewer::Seat);
        let ((messages, inbox), outbox) = (mpsc::channel(), Arc::<Outbox>::default());
        Table { messages, outbox: outbox.clone(), viewers: vec![viewer] }.spawn(move |started| {
            match Playback::new(house.registry, replay, viewer) {
                Ok(playback) => {
                    let _ = started.send(Ok(()));
                    playback.run(&inbox, &outbox);
                }
                Err(error) => drop(started.send(Err(error))),
            }
        })
    }

    fn play(
        mut series: Series,
        first: NextGame,
        mut progress: Option<Progress>,
    ) -> Result<Table, TableError> {
        let (messages, outbox) = (series.sender.clone(), series.outbox.clone());
        Table { messages, outbox, viewers: series.viewers() }.spawn(move |started| {
            let mut next = Some(first);
            while let Some((replay, linked)) = next {
                next = std::thread::scope(|scope| {
                    let mut live = LiveGame::new(&mut series, scope, &linked, replay);
                    let begun = match progress.take() {
                        Some(progress) => live.restore(progress),
                        None => live.begin(),
                    };
                    let has_begun = begun.is_ok();
                    if !has_begun {
                        // Whoever hears of the failure may try the journal again.
                        live.series.journal = None;
                    }
                    let _ = started.send(begun.map_err(TableError::from));
                    has_begun.then(|| live.run())?
                });
            }
        })
    }

    fn spawn(self, work: impl FnOnce(Started) + Send + 'static) -> Result<Table, TableError> {
        let ((started, start), closes) = (mpsc::channel(), ClosesOutbox(self.outbox.clone()));
        let thread = std::thread::Builder::new().stack_size(hotcast_players::STACK_BYTES);
        let run = move || {
            let _closes = closes;
            work(started);
        };
        thread.spawn(run).map_err(TableError::Thread)?;
        start.recv().map_err(|_| Refusal::Closed)??;
        self.state(self.viewers[0], 0, Duration::MAX)?;
        Ok(self)
    }

    pub fn viewers(&self) -> &[Viewer] {
        &self.viewers
    }

    /// The viewer's state, as soon as its revision is past `after` or `patience` has run out.
    pub fn state(&self, viewer: Viewer, after: u64, patience: Duration) -> Result<Arc<State>, Refusal> {
        self.outbox.wait(viewer, after, patience)
    }

    /// Runs the command, and gives the state just after it. By then it is in the journal.
    pub fn send(&self, viewer: Viewer, command: Command) -> Result<Arc<State>, Refusal> {
        self.ask(|reply| Message::Command { viewer, command, reply })?
    }

    fn ask<T>(&self, message: impl FnOnce(Sender<T>) -> Message) -> Result<T, Refusal> {
        let (reply, answer) = mpsc::channel();
        self.messages.send(message(reply)).map_err(|_| Refusal::Closed)?;
        answer.recv().map_err(|_| Refusal::Closed)
    }

    /// The viewer's whole log, of which a state has only the end.
    pub fn log(&self, viewer: Viewer) -> Result<Vec<LogLine>, Refusal> {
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

    /// Returns once the journal is free to be restored from. Also wakes those who wait for a state.
    pub fn close(&self) {
        let _ = self.ask(|done| Message::Close { discards: false, done });
    }

    /// Closes it for good, deleting its journal.
    pub fn discard(&self) {
        let _ = self.ask(|done| Message::Close { discards: true, done });
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let _ = self.messages.send(Message::Close { discards: false, done: mpsc::channel().0 });
    }
}
