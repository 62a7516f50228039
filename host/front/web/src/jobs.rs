//! Slow work that goes on in the background.

use crate::error::ApiError;
use crate::{lock, secret};
use serde::Serialize;
use serde_json::Value;
use std::fmt::Display;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;
use ts_rs::TS;

const KEPT: usize = 32;
const STACK_BYTES: usize = 64 << 20;

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "JobKind")]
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

#[derive(Clone, Copy, PartialEq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "JobStatus")]
enum Status {
    Running,
    Done,
    Stopped,
    Failed,
}

/// Jobs of all kinds are kept together, with their results as JSON.
#[derive(Clone, Serialize, TS)]
#[ts(rename = "Job")]
pub(crate) struct Progress<R> {
    id: String,
    kind: Kind,
    status: Status,
    done: u64,
    total: u64,
    result: Option<R>,
    error: Option<String>,
}

impl<R> Progress<R> {
    fn begun(id: String, kind: Kind, total: u64) -> Progress<R> {
        Progress { id, kind, status: Status::Running, done: 0, total, result: None, error: None }
    }
}

pub(crate) struct Job {
    progress: Mutex<Progress<Value>>,
    stop: AtomicBool,
}

impl Job {
    pub fn progress(&self) -> Progress<Value> {
        lock(&self.progress).clone()
    }

    pub fn halt(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    fn is(&self, test: impl Fn(&Progress<Value>) -> bool) -> bool {
        test(&lock(&self.progress))
    }
}

/// A job as its work sees it.
pub(crate) struct Reporter<R>(Arc<Job>, PhantomData<fn(R)>);

impl<R: Serialize> Reporter<R> {
    pub fn report(&self, done: u64, total: u64, result: &R) {
        let progress = &mut *lock(&self.0.progress);
        (progress.done, progress.total, progress.result) = (done, total, serde_json::to_value(result).ok());
    }

    /// Set once the work should end.
    pub fn stop(&self) -> &AtomicBool {
        &self.0.stop
    }
}

#[derive(Default)]
pub(crate) struct Jobs(Mutex<Vec<Arc<Job>>>);

impl Jobs {
    /// `work` gives its results to [`Reporter::report`].
    pub fn start<R, E: Display>(
        &self,
        kind: Kind,
        total: u64,
        work: impl FnOnce(&Reporter<R>) -> Result<(), E> + Send + 'static,
    ) -> Result<Progress<R>, ApiError> {
        let (mut jobs, (at_once, time)) = (lock(&self.0), kind.limits());
        if jobs.iter().filter(|job| job.is(|it| it.kind == kind && it.status == Status::Running)).count()
            >= at_once
        {
            return Err(ApiError::TooMany(
                "enough such jobs are running already; wait for one or stop it".into(),
            ));
        }
        if let Some(oldest) = jobs
            .iter()
            .position(|job| job.is(|it| it.status != Status::Running))
            .filter(|_| jobs.len() >= KEPT)
        {
            jobs.remove(oldest);
        }
        let id = secret();
        let progress = Progress::begun(id.clone(), kind, total);
        let job = Arc::new(Job { progress: Mutex::new(progress), stop: AtomicBool::new(false) });
        let (worker, timed, (running, ended)) = (job.clone(), job.clone(), mpsc::channel::<()>());
        let run = move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                work(&Reporter(worker.clone(), PhantomData)).map_err(|why| why.to_string())
            }))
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
        spawned.map_err(ApiError::NoThread)?;
        jobs.push(job);
        Ok(Progress::begun(id, kind, total))
    }

    pub fn find(&self, id: &str) -> Result<Arc<Job>, ApiError> {
        let found = lock(&self.0).iter().find(|job| job.is(|progress| progress.id == id)).cloned();
        found.ok_or_else(|| ApiError::not_found("there is no such job"))
    }

    /// Oldest first.
    pub fn of_kind(&self, kind: Kind) -> Vec<Progress<Value>> {
        lock(&self.0).iter().map(|job| job.progress()).filter(|progress| progress.kind == kind).collect()
    }
}
