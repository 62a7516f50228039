//! Work that calls plugins, done where a crash, an endless loop or a runaway allocation costs only that work.
//!
//! Once a program has called [`isolate`], [`share_out`], [`each_apart`] and [`apart`] run their jobs in worker
//! processes, and a [`Resident`] is one that is kept and talked to. Until then, and on systems other than Linux, the
//! same work is done on threads.
//!
//! A worker is a fork of its parent. So it plays the very cards and libraries that were loaded, needs no program to
//! run, and is given closures: only jobs and results are serialised, as JSON. Whatever else it changes is lost with it.
//!
//! It may depend on the loader, which has the `unsafe`, and knows nothing of games.

mod backtrace;
mod crash;
mod jobs;
mod limits;
mod resident;
mod threads;
mod watchdog;
mod worker;

pub use crash::{Attempts, Cause, Crash};
pub use hotcast_loader::process::{STACK_BYTES, note_progress, note_search, note_trail, resting};
pub use jobs::{apart, each_apart, share_out};
pub use limits::{Limits, isolate};
pub use resident::{Reporter, Resident};
pub use threads::{Stop, in_order, is_stopped, on_each, one_for_each_core};
