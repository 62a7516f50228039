//! Keeping one game's panic from ending a whole run.

use std::panic::{AssertUnwindSafe, catch_unwind};

/// Runs `work`, turning a panic into its message. The caller must drop whatever `work` changed.
pub(crate) fn contain<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
        format!("the engine panicked: {}", text.unwrap_or("no message"))
    })
}
