//! Counting nodes and time against a budget.

use hotcast_plugin_api::Error;
use hotcast_plugin_api::prelude::*;
use std::time::{Duration, Instant};

/// Reading the clock and the stop flag costs more than a node of a simple game.
const NODES_BETWEEN_LOOKS: u64 = 32;

/// Why a search gave up on a line. As an error, it unwinds the recursion through `?`.
#[derive(Debug)]
pub enum Halt {
    /// The budget is used up, or the user wants the answer now.
    Spent,
    Failed(Error),
}

pub type Searched<T> = Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

/// The result, or nothing if the budget ran out first.
pub fn unless_spent<T>(searched: Searched<T>) -> Result<Option<T>> {
    match searched {
        Ok(found) => Ok(Some(found)),
        Err(Halt::Spent) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// Spares a meter the lifetime inside a [`Search`].
trait User: Sync {
    fn wants_answer(&self) -> bool;
}

impl User for Search<'_> {
    fn wants_answer(&self) -> bool {
        self.stopped()
    }
}

/// Every move of a search is made through its meter, so a node is a move applied.
#[derive(Clone)]
pub struct Meter<'a> {
    user: &'a dyn User,
    nodes: u64,
    most: u64,
    deadline: Option<Instant>,
}

impl<'a> Meter<'a> {
    pub fn new(search: &'a Search, budget: Budget) -> Meter<'a> {
        let time = budget.millis.into_option().map(Duration::from_millis);
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Meter { user: search, nodes: 0, most: budget.nodes.unwrap_or(u64::MAX), deadline }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether nodes or time are limited.
    pub fn is_bounded(&self) -> bool {
        self.most != u64::MAX || self.deadline.is_some()
    }

    pub fn is_spent(&self) -> bool {
        self.nodes >= self.most || self.is_called_off()
    }

    fn is_called_off(&self) -> bool {
        self.user.wants_answer() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Counts a node, if there is room for one.
    #[inline]
    pub fn count(&mut self) -> Searched<()> {
        let looks = self.nodes % NODES_BETWEEN_LOOKS == NODES_BETWEEN_LOOKS - 1;
        if self.nodes >= self.most || looks && self.is_called_off() {
            return Err(Halt::Spent);
        }
        self.nodes += 1;
        Ok(())
    }

    /// Makes a move that `undo` takes back.
    #[inline]
    pub fn play(&mut self, deal: &mut Playable, mv: Move) -> Searched<()> {
        self.count()?;
        deal.play(mv).map_err(|illegal| Halt::Failed(illegal.into()))
    }

    /// Makes a move without keeping a copy to go back to.
    #[inline]
    pub fn advance(&mut self, deal: &mut Playable, mv: Move) -> Searched<()> {
        self.count()?;
        deal.advance(mv).map_err(|illegal| Halt::Failed(illegal.into()))
    }

    /// Runs `stage` on at most `percent` of the nodes and time that are left.
    pub fn with_share<R>(&mut self, percent: u32, stage: impl FnOnce(&mut Meter<'a>) -> R) -> R {
        let mut share = Meter {
            most: self.limit_for(percent.into(), 100),
            deadline: self.deadline.map(|deadline| {
                let now = Instant::now();
                now + deadline.saturating_duration_since(now) / 100 * percent
            }),
            ..*self
        };
        let result = stage(&mut share);
        self.nodes = share.nodes;
        result
    }

    fn limit_for(&self, part: u64, whole: u64) -> u64 {
        let share = u128::from(self.most - self.nodes) * u128::from(part) / u128::from(whole);
        if self.most == u64::MAX { u64::MAX } else { self.nodes + share as u64 }
    }

    /// Runs `job` for each worker on a thread of its own. They share nothing and get equal parts of
    /// the nodes left, so the results don't depend on which is faster.
    pub fn spread<W: Send, R: Send>(
        &mut self,
        workers: &mut [W],
        job: impl Fn(usize, &mut W, &mut Meter<'a>) -> R + Sync,
    ) -> Vec<R> {
        if let [only] = workers {
            return vec![job(0, only, self)];
        }
        let part = Meter { most: self.limit_for(1, workers.len() as u64), ..*self };
        let run = |index, worker| {
            let mut meter = part.clone();
            (job(index, worker, &mut meter), meter.nodes - part.nodes)
        };
        std::thread::scope(|scope| {
            let run = &run;
            let workers = workers.iter_mut().enumerate();
            let threads: Vec<_> =
                workers.map(|(index, worker)| scope.spawn(move || run(index, worker))).collect();
            let results = threads.into_iter().map(|thread| {
                let (result, nodes) = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                self.nodes += nodes;
                result
            });
            results.collect()
        })
    }
}
