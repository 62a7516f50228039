//! Slow work that goes on in the background.

use crate::exchange::Failure;
use crate::{lock, secret};
use serde::Serialize;
use serde_json::Value;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

const KEPT: usize = 32;
const STACK_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Match,
    Cases,
    Pictures,
}

impl Kind {
    /// How many may run at once, and for how long each.
    fn limits(self) -> (usize, Duration) {
        match self {
            Kind::Match | Kind::Cases => (2, Duration::from_secs(10 * 60)),
            // Two would go past Scryfall's limits between them.
            Kind::Pictures => (1, Duration::from_secs(12 * 60 * 60)),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Running,
    Done,
    Stopped,
    Failed,
}

#[derive(Clone, Serialize)]
pub(crate) struct Progress {
    id: String,
    kind: Kind,
    status: Status,
    done: u64,
    total: u64,
    result: Value,
    error: Option<String>,
}

pub(crate) struct Job {
    progress: Mutex<Progress>,
    pub stop: AtomicBool,
}

impl Job {
    pub fn progress(&self) -> Progress {
        lock(&self.progress).clone()
    }

    pub fn report(&self, done: u64, total: u64, result: Value) {
        let progress = &mut *lock(&self.progress);
        (progress.done, progress.total, progress.result) = (done, total, result);
    }

    pub fn halt(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    fn is(&self, test: impl Fn(&Progress) -> bool) -> bool {
        test(&lock(&self.progress))
    }
}

#[derive(Default)]
pub(crate) struct Jobs(Mutex<Vec<Arc<Job>>>);

impl Jobs {
    /// `work` gives its results to [`Job::report`].
    pub fn start(
        &self,
        kind: Kind,
        total: u64,
        work: impl FnOnce(&Job) -> Result<(), String> + Send + 'static,
    ) -> Result<Progress, Failure> {
        let (mut jobs, (at_once, time)) = (lock(&self.0), kind.limits());
        if jobs.iter().filter(|job| job.is(|it| it.kind == kind && it.status == Status::Running)).count()
            >= at_once
        {
            return Err(Failure::new(429, "enough such jobs are running already; wait for one or stop it"));
        }
        if let Some(oldest) = jobs
            .iter()
            .position(|job| job.is(|it| it.status != Status::Running))
            .filter(|_| jobs.len() >= KEPT)
        {
            jobs.remove(oldest);
        }
        let progress = Progress {
            id: secret(),
            kind,
            status: Status::Running,
            done: 0,
            total,
            result: Value::Null,
            error: None,
        };
        let job = Arc::new(Job { progress: Mutex::new(progress.clone()), stop: AtomicBool::new(false) });
        let (worker, timed, (running, ended)) = (job.clone(), job.clone(), mpsc::channel::<()>());
        let run = move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| work(&worker)))
                .unwrap_or_else(|_| Err("it panicked".into()));
            let progress = &mut *lock(&worker.progress);
            (progress.status, progress.error) = match outcome {
                _ if worker.stop.load(Ordering::Relaxed) => (Status::Stopped, None),
                Ok(()) => (Status::Done, None),
                Err(why) => (Status::Failed, Some(why)),
            };
            drop(running);
        };
        let clock = std::thread::Builder::new().spawn(move || {
            // It ends with the work, or when the time is up.
            let _ = ended.recv_timeout(time);
            timed.halt();
        });
        let spawned = clock.and_then(|_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run));
        spawned.map_err(|error| Failure::new(503, format!("can't start a thread: {error}")))?;
        jobs.push(job);
        Ok(progress)
    }

    pub fn find(&self, id: &str) -> Result<Arc<Job>, Failure> {
        let found = lock(&self.0).iter().find(|job| job.is(|progress| progress.id == id)).cloned();
        found.ok_or_else(|| Failure::not_found("there is no such job"))
    }

    pub fn latest(&self, kind: Kind) -> Option<Progress> {
        lock(&self.0).iter().rfind(|job| job.is(|progress| progress.kind == kind)).map(|job| job.progress())
    }
}
