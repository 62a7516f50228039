//! Sharing jobs out among workers, so that a death costs at most the job that caused it.

use crate::limits::{self, Limits};
use crate::threads::on_each;
use crate::worker::{Worker, encode, flush, orders, send};
use crate::{Attempts, Cause, Crash, Stop, is_stopped};
use hotcast_loader::process::{Socket, own_page};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long a batch of jobs should take, and how long results may wait to be sent. Waking the parent for each quick
/// game would cost a few percent.
const BATCH_TIME: Duration = Duration::from_millis(25);
const LARGEST_BATCH: usize = 512;

/// Does every job that `next` gives, on up to `threads` workers, and tells `done` of each as it ends.
///
/// `begin` is called once in each worker, and gives what does its jobs. A job may be done more than once, so its result
/// should depend on nothing else. Once `stop` is set, the jobs under way are dropped.
pub fn share_out<J, R, W>(
    threads: usize,
    stop: Stop,
    next: impl FnMut() -> Option<J> + Send,
    begin: impl Fn() -> W + Sync,
    done: impl FnMut(J, Result<R, Crash>) + Send,
) where
    J: Serialize + DeserializeOwned,
    R: Serialize + DeserializeOwned,
    W: FnMut(&J) -> R,
{
    let (next, done) = (Mutex::new(next), Mutex::new(done));
    on_each(threads, || {
        let share = Share {
            stop,
            next: &|| lock(&next)(),
            done: &|job, result| lock(&done)(job, result),
            waiting: VecDeque::new(),
        };
        share.run(&begin);
    });
}

/// What `job` gives for each number below `count`, in order. It is cut short if `stop` is set.
pub fn each_apart<R: Serialize + DeserializeOwned + Send>(
    count: usize,
    threads: usize,
    stop: Stop,
    job: impl Fn(usize) -> R + Sync,
) -> Vec<Result<R, Crash>> {
    let (mut numbers, mut results) = (0..count, Vec::from_iter((0..count).map(|_| None)));
    let begin = || |number: &usize| job(*number);
    share_out(threads.min(count), stop, || numbers.next(), begin, |at, result| results[at] = Some(result));
    results.into_iter().map_while(|result| result).collect()
}

/// One job in a worker of its own, or on this thread if there are no workers.
pub fn apart<R: Serialize + DeserializeOwned>(job: impl Fn() -> R + Sync) -> Result<R, Crash> {
    let (left, result) = (std::cell::Cell::new(Some(())), std::cell::Cell::new(None));
    let share = Share {
        stop: None,
        next: &|| left.take(),
        done: &|(), outcome| result.set(Some(outcome)),
        waiting: VecDeque::new(),
    };
    share.run(&|| |_: &()| job());
    result.take().expect("a job that isn't stopped ends")
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The jobs that one thread sees to, with one worker after another.
struct Share<'a, J, R> {
    stop: Stop<'a>,
    next: &'a dyn Fn() -> Option<J>,
    done: &'a dyn Fn(J, Result<R, Crash>),
    /// Taken, and not yet done.
    waiting: VecDeque<Job<J>>,
}

struct Job<J> {
    job: J,
    attempts: Attempts,
    /// The crash that it is being tried again for.
    suspicion: Option<Box<Crash>>,
}

impl<J: Serialize + DeserializeOwned, R: Serialize + DeserializeOwned> Share<'_, J, R> {
    fn run<W: FnMut(&J) -> R>(mut self, begin: &(impl Fn() -> W + Sync)) {
        if let Some(limits) = limits::in_force() {
            match self.supervise(limits, &|socket| serve(&socket, begin)) {
                Ok(()) => return,
                Err(error) => {
                    tracing::warn!("no worker could be started, so plugins run in this process: {error}")
                }
            }
        }
        let mut work = begin();
        while self.fill(1)
            && let Some(Job { job, .. }) = self.waiting.pop_front()
        {
            let result = work(&job);
            // The flag cuts searches short, so a job that saw it is not the job that was asked for.
            if !is_stopped(self.stop) {
                (self.done)(job, Ok(result));
            }
        }
    }

    /// Takes jobs until so many wait, and says whether there is any to do.
    fn fill(&mut self, count: usize) -> bool {
        let more = std::iter::from_fn(self.next).take(count.saturating_sub(self.waiting.len()));
        self.waiting.extend(more.map(|job| Job { job, attempts: Attempts::default(), suspicion: None }));
        !self.waiting.is_empty() && !is_stopped(self.stop)
    }

    fn supervise(&mut self, limits: Limits, serve: &(dyn Fn(Socket) + Sync)) -> std::io::Result<()> {
        while self.fill(1) {
            let (mut worker, mut received) = (Worker::start(limits, serve)?, 0);
            if let Err(crash) = self.feed(&mut worker, &mut received) {
                // The jobs before it were done, but their results hadn't been sent.
                let place = worker.jobs_begun().saturating_sub(received + 1);
                self.blame(place as usize, crash);
            }
        }
        Ok(())
    }

    /// Keeps a worker busy until the jobs run out, the run is stopped or it dies.
    fn feed(&mut self, worker: &mut Worker, received: &mut u64) -> Result<(), Box<Crash>> {
        let mut size = 1;
        while self.fill(size) {
            let batch: Vec<&J> = self.waiting.iter().take(size).map(|waiting| &waiting.job).collect();
            let (count, started) = (batch.len(), Instant::now());
            send(worker.socket(), &batch);
            for _ in 0..count {
                let Some(result) = worker.receive(self.stop).transpose()? else { return Ok(()) };
                let Some(Job { job, suspicion, .. }) = self.waiting.pop_front() else { break };
                if let Some(crash) = suspicion {
                    tracing::warn!("{crash}; tried again in a new worker, the same work went well");
                }
                *received += 1;
                (self.done)(job, Ok(result));
            }
            size = if started.elapsed() < BATCH_TIME { size * 2 } else { size / 2 }.clamp(1, LARGEST_BATCH);
        }
        Ok(())
    }

    /// Gives up on a job, or makes it the first of the next worker, which is sent it alone.
    fn blame(&mut self, place: usize, crash: Box<Crash>) {
        let Some(mut suspect) = self.waiting.remove(place).or_else(|| self.waiting.pop_back()) else {
            return;
        };
        let had_crashed = suspect.attempts.has_crashed();
        if !suspect.attempts.may_retry(&crash) {
            if matches!(crash.cause, Cause::Endless { .. } | Cause::Blocked { .. }) {
                // At once, since a run in which every game hangs would take hours to report.
                tracing::warn!("{crash}");
            }
            return (self.done)(suspect.job, Err(*crash));
        }
        tracing::debug!("a worker is replaced: {crash}");
        if suspect.attempts.has_crashed() != had_crashed {
            suspect.suspicion = Some(crash);
        }
        self.waiting.push_front(suspect);
    }
}

/// A worker's whole life.
fn serve<J: DeserializeOwned, R: Serialize, W: FnMut(&J) -> R>(socket: &Socket, begin: impl Fn() -> W) {
    limits::become_expendable();
    let (page, mut work, mut results) = (own_page(), begin(), Vec::new());
    for batch in orders::<Vec<J>>(socket) {
        let mut sent = Instant::now();
        for job in &batch {
            page.inspect(|page| page.begin_job());
            encode(&work(job), &mut results);
            if sent.elapsed() > BATCH_TIME {
                flush(socket, &mut results);
                sent = Instant::now();
            }
        }
        flush(socket, &mut results);
    }
}
