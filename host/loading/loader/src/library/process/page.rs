//! The memory that a worker shares with its parent, which can still read it once the worker is dead.

use super::Culprit;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicPtr, AtomicU8, AtomicU32, AtomicU64, AtomicUsize};

pub(super) const MOST_FRAMES: usize = 96;
const MOST_THREADS: usize = 64;
pub(super) const DEPTH: u32 = 1 << 20;
const TRAIL_BYTES: usize = 32 << 10;

static OWN: AtomicPtr<Page> = AtomicPtr::new(std::ptr::null_mut());

/// All zeros is an empty one. A plugin may have written over it, so nothing in it is used as an address.
pub struct Page {
    has_progressed: AtomicBool,
    has_searched: AtomicBool,
    rests: AtomicU32,
    jobs_begun: AtomicU64,
    pub(super) slots: [Slot; MOST_THREADS],
    pub(super) death: Death,
    trail_length: AtomicUsize,
    trail: [AtomicU8; TRAIL_BYTES],
}

/// One thread's. It has a cache line to itself, since it is written at every call.
#[repr(align(64))]
pub(super) struct Slot {
    pub is_taken: AtomicBool,
    pub thread: AtomicI32,
    /// The innermost call: how deep it is in units of [`DEPTH`], plus its [`Culprit`]'s number. 0 outside any.
    pub call: AtomicU32,
    /// The least that `call` has been since [`Page::forget_returns`].
    pub outermost: AtomicU32,
    /// An address near the start of the thread's stack.
    pub stack: AtomicUsize,
}

pub(super) struct Death {
    pub signal: AtomicI32,
    pub call: AtomicU32,
    pub overflowed: AtomicBool,
    pub lacked_memory: AtomicBool,
    pub frames: [AtomicUsize; MOST_FRAMES],
}

/// A thread that is inside a plugin.
pub struct Call {
    pub thread: i32,
    pub culprit: Culprit,
}

/// What the thread that got a fatal signal noted.
pub struct LastWords {
    pub signal: i32,
    pub culprit: Option<Culprit>,
    pub overflowed: bool,
    /// Its last request for memory had been refused, or it aborted with little left.
    pub lacked_memory: bool,
    /// Innermost first.
    pub frames: Vec<usize>,
}

/// This process's, if it is a worker.
#[inline]
pub fn own_page() -> Option<&'static Page> {
    // SAFETY: it is null, or set by `adopt` from a reference that lasts.
    unsafe { OWN.load(Relaxed).as_ref() }
}

/// Says that a decision or a step has been made.
#[inline]
pub fn note_progress() {
    own_page().into_iter().for_each(|page| raise(&page.has_progressed));
}

/// Says that a search has tried a move, and so is more likely slow than stuck.
#[inline]
pub fn note_search() {
    own_page().into_iter().for_each(|page| raise(&page.has_searched));
}

/// Reading first keeps a search's threads from fighting over the cache line.
#[inline]
fn raise(flag: &AtomicBool) {
    if !flag.load(Relaxed) {
        flag.store(true, Relaxed);
    }
}

/// Adds a line to what is reported if the job in hand kills the worker. The oldest lines give way.
pub fn note_trail(line: &str) {
    let Some(page) = own_page() else { return };
    let start = page.trail_length.fetch_add(line.len() + 1, Relaxed);
    for (at, byte) in (start..).zip(line.bytes().chain([b'\n'])) {
        page.trail[at % TRAIL_BYTES].store(byte, Relaxed);
    }
}

/// While it lasts, a worker that sleeps is waiting for someone, and isn't stuck.
pub struct Resting(Option<&'static Page>);

pub fn resting() -> Resting {
    Resting(own_page().inspect(|page| _ = page.rests.fetch_add(1, Relaxed)))
}

impl Drop for Resting {
    fn drop(&mut self) {
        self.0.inspect(|page| _ = page.rests.fetch_sub(1, Relaxed));
    }
}

impl Page {
    pub(super) fn adopt(&'static self) {
        OWN.store(std::ptr::from_ref(self).cast_mut(), Relaxed);
    }

    pub fn begin_job(&self) {
        self.trail_length.store(0, Relaxed);
        self.jobs_begun.fetch_add(1, Relaxed);
        raise(&self.has_progressed);
    }

    pub fn jobs_begun(&self) -> u64 {
        self.jobs_begun.load(Relaxed)
    }

    /// Whether there has been any since this was last asked.
    pub fn take_progress(&self) -> bool {
        self.has_progressed.swap(false, Relaxed)
    }

    pub fn take_search(&self) -> bool {
        self.has_searched.swap(false, Relaxed)
    }

    pub fn is_resting(&self) -> bool {
        self.rests.load(Relaxed) > 0
    }

    /// Each thread's innermost call.
    pub fn calls(&self) -> Vec<Call> {
        self.calls_by(|slot| slot.call.load(Relaxed))
    }

    /// Each thread's innermost call that has been going on since [`Page::forget_returns`]. If a strategy is stuck in a
    /// loop around its evaluator, that is the strategy.
    pub fn lasting_calls(&self) -> Vec<Call> {
        self.calls_by(|slot| slot.call.load(Relaxed).min(slot.outermost.load(Relaxed)))
    }

    pub fn forget_returns(&self) {
        let taken = self.slots.iter().filter(|slot| slot.is_taken.load(Relaxed));
        taken.for_each(|slot| slot.outermost.store(u32::MAX, Relaxed));
    }

    fn calls_by(&self, pick: impl Fn(&Slot) -> u32) -> Vec<Call> {
        let call = |slot: &Slot| {
            Some(Call { thread: slot.thread.load(Relaxed), culprit: Culprit::numbered(pick(slot) % DEPTH)? })
        };
        self.slots.iter().filter_map(call).collect()
    }

    pub fn last_words(&self) -> Option<LastWords> {
        let Death { signal, call, overflowed, lacked_memory, frames } = &self.death;
        Some(LastWords {
            signal: Some(signal.load(Relaxed)).filter(|signal| *signal != 0)?,
            culprit: Culprit::numbered(call.load(Relaxed) % DEPTH),
            overflowed: overflowed.load(Relaxed),
            lacked_memory: lacked_memory.load(Relaxed),
            frames: frames.iter().map(|frame| frame.load(Relaxed)).take_while(|frame| *frame != 0).collect(),
        })
    }

    pub fn trail(&self) -> Vec<String> {
        let end = self.trail_length.load(Relaxed);
        let kept = end.saturating_sub(TRAIL_BYTES)..end;
        let bytes: Vec<u8> = kept.map(|at| self.trail[at % TRAIL_BYTES].load(Relaxed)).collect();
        let cut_lines = usize::from(end > TRAIL_BYTES);
        String::from_utf8_lossy(&bytes).lines().skip(cut_lines).map(str::to_owned).collect()
    }
}

thread_local! {
    /// It has no destructor, so a signal handler may read it.
    pub(super) static SLOT: std::cell::Cell<Option<&'static Slot>> = const { std::cell::Cell::new(None) };
}
