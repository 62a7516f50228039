//! Values that are worked out when they are first needed.

use std::sync::OnceLock;

/// `get_or_init`, but `make` runs outside the lock: a forked worker would wait for ever on a value that
/// another thread of its parent was halfway through.
pub(crate) fn settled<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let made = make();
        cell.get_or_init(|| made)
    })
}
