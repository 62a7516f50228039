//! Whether this process uses workers, and what they may use.

use hotcast_loader::process::CAN_FORK;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

static LIMITS: OnceLock<Limits> = OnceLock::new();
/// Set in a worker whose jobs can be played again, so that nothing in it is worth another.
static IS_EXPENDABLE: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How long a plugin may compute or block with no decision made and no move tried. Waiting for a core isn't counted.
    pub hang: Duration,
    /// What a worker may allocate.
    pub megabytes: u64,
}

impl Limits {
    pub const USUAL: Limits = Limits { hang: Duration::from_secs(10), megabytes: 2048 };
    /// One decision may take this many times `hang` if a search is trying moves, or if no plugin is being called.
    pub const PATIENCE_WITH_SEARCHES: u32 = 30;
}

/// From now on this process runs plugins' code in workers. Only the first call counts.
pub fn isolate(limits: Limits) {
    LIMITS.get_or_init(|| limits);
}

/// None if work is to be done in this process.
pub(crate) fn in_force() -> Option<Limits> {
    LIMITS.get().copied().filter(|_| CAN_FORK && !IS_EXPENDABLE.load(Ordering::Relaxed))
}

pub(crate) fn become_expendable() {
    IS_EXPENDABLE.store(true, Ordering::Relaxed);
}
