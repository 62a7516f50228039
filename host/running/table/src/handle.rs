//! Opening a table on a thread of its own, and talking to it from others.

use crate::error::TableError;
use crate::journal::event::History;
use crate::journal::file::{Journal, JournalError};
use crate::keeper::Keeper;
use crate::message::Message;
use crate::outbox::Outbox;
use crate::playback::Playback;
use crate::replay::Replay;
use crate::request::{Command, Refusal, SeatPlan, TablePlan, Viewer};
use crate::series::House;
use crate::state::{LogLine, State};
use crate::worker::Opening;
use hotcast_registry::Registry;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

/// The table closes when this is dropped. Its journal stays.
pub struct Table {
    messages: Sender<Message>,
    outbox: Arc<Outbox>,
    viewers: Vec<Viewer>,
}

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
        Table::play(
            house,
            Some(Opening::New(plan.clone().into())),
            History::default(),
            journal.map(Journal::new),
        )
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
        let opening = Opening::Saved((seats.clone(), replay).into());
        Table::play(house, Some(opening), History::default(), journal.map(Journal::new))
    }

    /// The table of a journal, as it was last shown, with the cards that its game was played with.
    pub fn restore(house: House, journal: &Path) -> Result<Table, TableError> {
        let (file, history) = Journal::open(journal)?;
        if !history.holds_a_game() {
            return Err(JournalError::Empty(journal.to_owned()).into());
        }
        Table::play(house, None, history, Some(file))
    }

    /// A table at which a watcher steps through a saved game. An unfinished one is seen from the
    /// seat of its [`Replay::keeper`], unless `reveals`.
    pub fn replay(house: House, replay: Replay, reveals: bool) -> Result<Table, TableError> {
        let viewer = replay.keeper().filter(|_| !reveals).map_or(Viewer::Watcher, Viewer::Seat);
        Table::spawn(move |_, inbox, outbox| {
            Playback::new(house.registry, replay, viewer).map(|playback| playback.run(&inbox, &outbox))
        })
    }

    fn play(
        house: House,
        opening: Option<Opening>,
        history: History,
        journal: Option<Journal>,
    ) -> Result<Table, TableError> {
        Table::spawn(move |messages, inbox, outbox| {
            Keeper::new(house, (opening, history), journal, outbox, messages).run(&inbox)
        })
    }

    /// Returns once `run` has published a state, or failed. By then its journal is free to be tried again.
    fn spawn(
        run: impl FnOnce(Sender<Message>, Receiver<Message>, Arc<Outbox>) -> Result<(), TableError>
        + Send
        + 'static,
    ) -> Result<Table, TableError> {
        let ((messages, inbox), outbox) = (mpsc::channel(), Arc::<Outbox>::default());
        let (own_messages, closes) = (messages.clone(), ClosesOutbox(outbox.clone()));
        let thread = std::thread::Builder::new().stack_size(hotcast_players::STACK_BYTES).spawn(move || {
            let closes = closes;
            run(own_messages, inbox, closes.0.clone()).inspect_err(|why| {
                if !closes.0.latest().is_empty() {
                    tracing::error!("a table has closed: {why}");
                }
            })
        });
        let (thread, viewers) = (thread.map_err(TableError::Thread)?, outbox.first_viewers());
        if viewers.is_empty() {
            return Err(thread.join().ok().and_then(Result::err).unwrap_or(Refusal::Closed.into()));
        }
        Ok(Table { messages, outbox, viewers })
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
