//! Telling a worker that is stuck from one that is slow, idle, suspended or short of a core.

use crate::{Cause, Limits};
use hotcast_loader::process::{Child, Culprit};
use std::time::{Duration, Instant};

/// How often a worker is looked at.
pub(crate) const TICK: Duration = Duration::from_millis(50);
/// The unit of the times in `/proc`.
const JIFFY: Duration = Duration::from_millis(10);

pub(crate) struct Watchdog {
    limit: Duration,
    looked: Instant,
    /// The worker's CPU time at the last look, if that found no progress.
    cpu: Option<Duration>,
    since_progress: Duration,
    since_search: Duration,
    blocked: Duration,
}

/// A worker that is to be stopped, and the thread that should say where it is.
pub(crate) struct Hang {
    pub cause: Cause,
    pub thread: i32,
    pub culprit: Option<Culprit>,
}

impl Watchdog {
    pub fn new(limit: Duration) -> Watchdog {
        let [since_progress, since_search, blocked] = [Duration::ZERO; 3];
        Watchdog { limit, looked: Instant::now(), cpu: None, since_progress, since_search, blocked }
    }

    /// Call it at least once a [`TICK`].
    pub fn look(&mut self, child: &Child) -> Option<Hang> {
        // A longer gap was the parent's: it was suspended, or its output was held up.
        let passed = Some(self.looked.elapsed()).filter(|passed| *passed >= TICK)?.min(2 * TICK);
        self.looked = Instant::now();
        let page = child.page();
        let is_resting = page.is_resting();
        if page.take_progress() || is_resting && page.calls().is_empty() {
            *self = Watchdog::new(self.limit);
            return None;
        }
        let (now, threads) = (cpu_time(child.id())?, threads_of(child.id()));
        let spent = now.saturating_sub(self.cpu.replace(now).unwrap_or(now));
        self.since_progress += spent;
        self.since_search += spent;
        if !is_resting && are_asleep(&threads) {
            self.blocked += passed;
        }
        if page.take_search() {
            (self.since_search, self.blocked) = Default::default();
        }
        let longest = self.limit.saturating_mul(Limits::PATIENCE_WITH_SEARCHES);
        if self.since_search.max(self.blocked) < self.limit / 2 && self.since_progress < longest / 2 {
            page.forget_returns();
        }
        let calls = page.lasting_calls();
        let millis = |limit: Duration| limit.as_millis() as u64;
        let cause = match () {
            () if self.blocked > self.limit => Cause::Blocked { millis: millis(self.limit) },
            () if self.since_search > self.limit && !calls.is_empty() => {
                Cause::Endless { millis: millis(self.limit) }
            }
            () if self.since_progress > longest => Cause::Endless { millis: millis(longest) },
            () => return None,
        };
        let is_calling = |thread: &Thread| calls.iter().any(|call| call.thread == thread.id);
        let suspect = threads.iter().max_by_key(|thread| (thread.state == 'R', is_calling(thread)));
        let thread = suspect.map_or(child.id(), |thread| thread.id);
        let culprit = calls.into_iter().max_by_key(|call| call.thread == thread).map(|call| call.culprit);
        Some(Hang { cause, thread, culprit })
    }
}

struct Thread {
    id: i32,
    state: char,
}

pub(crate) fn is_asleep(child: &Child) -> bool {
    are_asleep(&threads_of(child.id()))
}

fn are_asleep(threads: &[Thread]) -> bool {
    !threads.is_empty() && threads.iter().all(|thread| thread.state == 'S')
}

fn threads_of(process: i32) -> Vec<Thread> {
    let thread = |entry: std::fs::DirEntry| {
        let state = status(entry.path())?.chars().next()?;
        Some(Thread { id: entry.file_name().to_str()?.parse().ok()?, state })
    };
    std::fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten()
        .flatten()
        .filter_map(thread)
        .collect()
}

fn cpu_time(process: i32) -> Option<Duration> {
    const USER_TIME_FIELD: usize = 11;
    let fields = status(format!("/proc/{process}").into())?;
    let jiffies = fields.split(' ').skip(USER_TIME_FIELD).take(2).map(|field| field.parse::<u32>().ok());
    Some(JIFFY * jiffies.sum::<Option<u32>>()?)
}

/// The fields of a `stat` file from the state on. The name before them may hold any character.
fn status(folder: std::path::PathBuf) -> Option<String> {
    let text = std::fs::read(folder.join("stat")).ok()?;
    Some(String::from_utf8_lossy(&text).rsplit_once(") ")?.1.to_owned())
}
