//! The system's part in a worker process: forking one, and learning where it was when it died.
//!
//! `hotcast-workers` supervises them, and is all that the rest of the host uses.

mod caller;
pub(super) mod ledger;
mod page;
#[cfg_attr(all(target_os = "linux", target_env = "gnu"), path = "linux.rs")]
#[cfg_attr(not(all(target_os = "linux", target_env = "gnu")), path = "elsewhere.rs")]
mod system;

pub use caller::Caller;
pub use ledger::{Code, Culprit};
pub use page::{Call, LastWords, Page, Resting, note_progress, note_search, note_trail, own_page, resting};
pub use system::{CAN_FORK, Child, Ended, Socket, code_at, fork};

/// As much as a main thread has, so that a search can go as deep in a match as anywhere else.
pub const STACK_BYTES: usize = 8 << 20;
