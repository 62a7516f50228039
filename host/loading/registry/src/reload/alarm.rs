//! When to look at the files again: at an event, and every so often without one.

use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, Debouncer, new_debouncer};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

/// How long a file must be left alone before it is read: an editor's save is several writes.
pub(super) const SETTLE: Duration = Duration::from_millis(30);
const LEAST_PAUSE: Duration = Duration::from_millis(500);
/// A pause is at least this many times as long as a look, so that a large or slow folder costs little.
const PAUSE_PER_LOOK: u32 = 50;
const MOST_PAUSE: Duration = Duration::from_secs(10);

/// Network and some container mounts take a watch and then send no events, and nothing tells which
/// do. So it always polls, and events, where there are any, only make it quicker.
pub(super) struct Alarm {
    /// None if the system has no watcher to give.
    debouncer: Option<Debouncer<RecommendedWatcher>>,
    events: Receiver<DebounceEventResult>,
    /// Keeps `events` open without a debouncer.
    _sender: Sender<DebounceEventResult>,
    next_poll: Instant,
}

impl Alarm {
    pub fn new() -> Alarm {
        let (sender, events) = mpsc::channel();
        let debouncer = new_debouncer(SETTLE, sender.clone());
        let debouncer = debouncer.inspect_err(|error| tracing::debug!("files are only polled: {error}")).ok();
        Alarm { debouncer, events, _sender: sender, next_poll: Instant::now() }
    }

    pub fn watch(&mut self, folder: &Path) {
        if let Some(debouncer) = &mut self.debouncer
            && let Err(error) = debouncer.watcher().watch(folder, RecursiveMode::NonRecursive)
        {
            tracing::trace!("{} is only polled: {error}", folder.display());
        }
    }

    pub fn has_looked(&mut self, took: Duration) {
        self.next_poll = Instant::now() + (took * PAUSE_PER_LOOK).clamp(LEAST_PAUSE, MOST_PAUSE);
    }

    /// Waits until it is time to look, or gives `None` at the deadline.
    pub fn wait_until(&self, deadline: Instant) -> Option<Wake> {
        deadline.checked_duration_since(Instant::now())?;
        let pause = deadline.min(self.next_poll).saturating_duration_since(Instant::now());
        // An error, such as an overflowing queue, is as good a reason to look as any event.
        let has_event = self.events.recv_timeout(pause).is_ok();
        self.events.try_iter().for_each(drop);
        if has_event { Some(Wake::Event) } else { (self.next_poll <= deadline).then_some(Wake::Poll) }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wake {
    /// It came once the files had settled.
    Event,
    /// It may be in the middle of a save.
    Poll,
}
