//! The part of a table that outlasts its workers: it has the journal, and runs no plugin's code.
//!
//! A worker that dies, or whose cards have been reloaded, is followed by one that starts from the journal.

use crate::error::TableError;
use crate::journal::event::{Event, History};
use crate::journal::file::Journal;
use crate::message::{Message, Order, Reply, Report, Request};
use crate::outbox::Outbox;
use crate::replay::Replay;
use crate::request::{Command, Refusal, Viewer};
use crate::restore::Restart;
use crate::series::House;
use crate::state::{LogLine, State};
use crate::worker::{Opening, work};
use hotcast_registry::Registry;
use hotcast_workers::{Attempts, Crash, Resident};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;

pub(crate) struct Keeper {
    think_limit: Duration,
    editions: Editions,
    /// Those of the last worker that got its game set up.
    proven: Option<Editions>,
    /// What workers start from until there is a history.
    opening: Option<Opening>,
    history: History,
    journal: Option<Journal>,
    outbox: Arc<Outbox>,
    messages: Sender<Message>,
    worker: Option<Resident<Order>>,
    /// How many there have been.
    workers: u64,
    has_shown: bool,
    waiting: BTreeMap<u64, Waiting>,
    requests: u64,
    attempts: Attempts,
    /// What holds the game still.
    fault: Option<Crash>,
    /// Past faults whose plugins haven't been rebuilt since.
    faults: Vec<Crash>,
}

/// Where a worker's cards and code come from.
#[derive(Clone)]
struct Editions {
    today: Arc<Registry>,
    /// Has the native parts of the game in hand.
    began: Arc<Registry>,
    /// Has the profile of an AI, if today's hasn't.
    earlier: Option<Arc<Registry>>,
    uses_earlier: bool,
}

/// A request that has had no answer.
struct Waiting {
    request: Request,
    asker: Asker,
    /// It is in the journal, so the next worker mustn't obey it again.
    is_kept: bool,
}

enum Asker {
    State(Viewer, Reply),
    Record(Sender<Replay>),
    Log(Sender<Vec<LogLine>>),
}

impl Keeper {
    /// With no opening, the journal's `history` is the table's.
    pub fn new(
        House { registry, think_limit }: House,
        (opening, history): (Option<Opening>, History),
        journal: Option<Journal>,
        outbox: Arc<Outbox>,
        messages: Sender<Message>,
    ) -> Keeper {
        history.finished.iter().for_each(|replay| outbox.add_finished(replay.clone()));
        Keeper {
            think_limit,
            editions: Editions {
                today: registry.clone(),
                began: registry,
                earlier: None,
                uses_earlier: false,
            },
            proven: None,
            opening,
            history,
            journal,
            outbox,
            messages,
            worker: None,
            workers: 0,
            has_shown: false,
            waiting: BTreeMap::new(),
            requests: 0,
            attempts: Attempts::default(),
            fault: None,
            faults: Vec::new(),
        }
    }

    /// Until the table is closed, or no worker can go on with it.
    pub fn run(mut self, inbox: &Receiver<Message>) -> Result<(), TableError> {
        self.replace_worker()?;
        for message in inbox {
            match message {
                Message::Command { viewer, command, reply } => {
                    let is_local = matches!(&command, Command::SwapAi { profile, .. } if profile.is_local);
                    let request = Request::Command { viewer, command: command.into(), is_local };
                    self.ask(request, Asker::State(viewer, reply));
                }
                Message::Record(reply) => self.ask(Request::Record, Asker::Record(reply)),
                Message::Log(viewer, reply) => self.ask(Request::Log(viewer), Asker::Log(reply)),
                Message::Reload(registry) => self.reload(registry)?,
                Message::Heard(worker, heard) if worker == self.workers => match *heard {
                    Ok(report) => self.hear(report)?,
                    Err(crash) => self.recover(*crash)?,
                },
                Message::Heard(..) => {}
                Message::Close { discards, done } => {
                    self.close(discards);
                    let _ = done.send(());
                    break;
                }
            }
        }
        Ok(())
    }

    fn close(mut self, discards: bool) {
        match self.journal.take() {
            Some(journal) if discards => journal.discard(),
            // Lines that couldn't be written get one more try. The seats have been told of them.
            Some(mut journal) => drop(journal.commit(false)),
            None => {}
        }
    }

    fn ask(&mut self, request: Request, asker: Asker) {
        self.requests += 1;
        self.send(Order::Request(self.requests, request.clone()));
        self.waiting.insert(self.requests, Waiting { request, asker, is_kept: false });
    }

    fn send(&self, order: Order) {
        if let Some(worker) = &self.worker {
            worker.send(order);
        }
    }

    fn replace_worker(&mut self) -> Result<(), TableError> {
        (self.worker, self.workers, self.has_shown) = (None, self.workers + 1, false);
        self.editions.uses_earlier = false;
        let Editions { today, began, earlier, .. } = self.editions.clone();
        let opening = self.opening.clone().unwrap_or_else(|| {
            Opening::Again(Box::new(Restart {
                history: self.history.clone(),
                shown: self.outbox.latest(),
                began,
                earlier,
                fault: self.fault.clone(),
                shunned: self.faults.iter().filter_map(|fault| fault.label.clone()).collect(),
            }))
        });
        let house = House { registry: today, think_limit: self.think_limit };
        let (messages, number) = (self.messages.clone(), self.workers);
        let hear = move |heard| drop(messages.send(Message::Heard(number, Box::new(heard))));
        let worker = Resident::start(|orders, report| work(house, opening, orders, report), hear);
        self.worker = Some(worker.map_err(TableError::Thread)?);
        for (number, waiting) in self.waiting.iter().filter(|(_, waiting)| !waiting.is_kept) {
            self.send(Order::Request(*number, waiting.request.clone()));
        }
        Ok(())
    }

    /// Whoever asked may have gone by the time of any answer.
    fn hear(&mut self, report: Report) -> Result<(), TableError> {
        let mut asker = |number| self.waiting.remove(&number).map(|waiting| waiting.asker);
        match report {
            Report::Keep { events, is_promise, obeyed } => self.keep(events, is_promise, &obeyed),
            Report::Shown(states) => self.show(states),
            Report::Refused(number, refusal) => {
                if let Some(Asker::State(_, reply)) = asker(number) {
                    let _ = reply.send(Err(refusal));
                }
            }
            Report::Record(number, replay) => {
                if let Some(Asker::Record(reply)) = asker(number) {
                    let _ = reply.send(*replay);
                }
            }
            Report::Log(number, lines) => {
                if let Some(Asker::Log(reply)) = asker(number) {
                    let _ = reply.send(lines);
                }
            }
            Report::UsesEarlierProfile => self.editions.uses_earlier = true,
            Report::Failed(why) => return self.fall_back(Refusal::Invalid(why).into()),
        }
        Ok(())
    }

    fn keep(&mut self, events: Vec<Event>, is_promise: bool, obeyed: &[u64]) {
        self.opening = None;
        for event in events {
            match &event {
                Event::Game(_) => self.editions.began = self.editions.today.clone(),
                Event::Act(_) => self.attempts = Attempts::default(),
                Event::Finished(replay) => self.outbox.add_finished(Arc::new(Replay::clone(replay))),
                _ => {}
            }
            self.journal.iter_mut().for_each(|journal| journal.push(event.clone()));
            self.history.record(event);
        }
        for (_, waiting) in self.waiting.iter_mut().filter(|(number, _)| obeyed.contains(number)) {
            waiting.is_kept = true;
        }
        let failure = self.journal.as_mut().and_then(|journal| journal.commit(is_promise).err());
        self.send(Order::Kept(failure.map(|cause| cause.to_string())));
    }

    fn show(&mut self, states: Vec<(Viewer, State)>) {
        self.fault.take_if(|_| states.iter().all(|(_, state)| state.fault.is_none()));
        (self.has_shown, self.proven) = (true, Some(self.editions.clone()));
        self.outbox.publish(states);
        for (_, Waiting { asker, .. }) in self.waiting.extract_if(.., |_, waiting| waiting.is_kept) {
            if let Asker::State(viewer, reply) = asker {
                let _ = reply.send(self.outbox.wait(viewer, 0, Duration::ZERO));
            }
        }
    }

    /// A game keeps its native parts, unless one of them may be what holds it still.
    fn reload(&mut self, today: Arc<Registry>) -> Result<(), TableError> {
        let is_same_build = |name: &str| {
            let builds = today.plugin(name).ok().zip(self.editions.today.plugin(name).ok());
            builds.is_some_and(|(now, then)| now.is_same_build(then))
        };
        self.faults.retain(|fault| fault.plugin.as_deref().is_some_and(is_same_build));
        let last = self.proven.clone().unwrap_or_else(|| self.editions.clone());
        self.editions = Editions {
            began: if self.fault.is_some() { today.clone() } else { self.editions.began.clone() },
            earlier: if last.uses_earlier { last.earlier } else { Some(last.today) },
            uses_earlier: false,
            today,
        };
        self.replace_worker()
    }

    fn recover(&mut self, crash: Crash) -> Result<(), TableError> {
        if self.attempts.may_retry(&crash) {
            tracing::debug!("a table's worker is replaced: {crash}");
            return self.replace_worker();
        }
        let frames: String = crash.backtrace.iter().map(|frame| format!("\n    in {frame}")).collect();
        tracing::warn!("at a table, {crash}{frames}");
        self.attempts = Attempts::default();
        let is_new = self.faults.iter().all(|known| known.label != crash.label);
        if self.opening.is_some() || !is_new && !self.has_shown && self.fault.is_some() {
            // It crashes before there is a game to hold still.
            return self.fall_back(TableError::Crashed(crash.into()));
        }
        let is_unobeyed = |_: &u64, it: &mut Waiting| !it.is_kept && matches!(it.asker, Asker::State(..));
        for (_, Waiting { asker, .. }) in self.waiting.extract_if(.., is_unobeyed) {
            if let Asker::State(_, reply) = asker {
                let _ = reply.send(Err(Refusal::Invalid(crate::fault::in_brief(&crash))));
            }
        }
        self.faults.extend(is_new.then(|| crash.clone()));
        // The part that crashed may have been mended since the game began.
        (self.fault, self.editions.began) = (Some(crash), self.editions.today.clone());
        self.replace_worker()
    }

    /// After a worker couldn't set the game up, goes back to the cards and code with which one could.
    fn fall_back(&mut self, why: TableError) -> Result<(), TableError> {
        let Some(proven) = self.proven.take().filter(|_| !self.has_shown) else { return Err(why) };
        tracing::warn!("a table keeps the cards and code that it had, since with the new ones {why}");
        self.editions = proven;
        self.replace_worker()
    }
}
