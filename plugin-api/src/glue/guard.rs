//! Stopping panics short of the boundary, where they would end the process.

use abi_stable::std_types::{RResult, RString};
use std::any::Any;
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;

thread_local! {
    static PANIC_LOCATION: Cell<Option<String>> = const { Cell::new(None) };
}

/// Runs `call`, turning a panic into text that starts with "panicked".
#[inline]
pub fn guard<R>(call: impl FnOnce() -> R) -> Result<R, String> {
    catch_unwind(AssertUnwindSafe(call)).map_err(describe)
}

/// [`guard`] for a call that can also fail, with the result as it crosses the ABI.
#[inline]
pub(super) fn guard_result<R>(call: impl FnOnce() -> crate::Result<R>) -> RResult<R, RString> {
    // An error's `Display` and `Drop` are the author's code too.
    guard(|| call().map_err(|error| error.to_string())).flatten().map_err(RString::from).into()
}

#[cold]
fn describe(payload: Box<dyn Any + Send>) -> String {
    let place =
        PANIC_LOCATION.try_with(Cell::take).ok().flatten().map_or_else(String::new, |at| format!(" at {at}"));
    let message =
        payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
    let Some(message) = message else {
        // Dropping an unknown payload could panic again.
        std::mem::forget(payload);
        return format!("panicked{place}");
    };
    format!("panicked{place}: {}", message.split_whitespace().collect::<Vec<_>>().join(" "))
}

/// Has a loaded library, which has its own copy of `std`, note where it panics instead of printing
/// it: the host reports the panic once, and a match may have thousands.
pub(super) fn quieten_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let _ = PANIC_LOCATION.try_with(|place| place.set(panic.location().map(ToString::to_string)));
        tracing::debug!("{panic}\n{}", std::backtrace::Backtrace::capture());
    }));
}

/// The first panic among calls that have no way to return an error. Whoever made them asks afterwards.
#[derive(Debug, Default)]
pub struct Fault(OnceLock<String>);

impl Fault {
    /// Runs `call`; if it panics, notes why and returns the default.
    #[inline]
    pub fn guard<R: Default>(&self, call: impl FnOnce() -> R) -> R {
        guard(call).unwrap_or_else(|panic| {
            let _ = self.0.set(panic);
            R::default()
        })
    }

    /// The first panic, if there has been one.
    #[inline]
    pub fn get(&self) -> Option<&str> {
        self.0.get().map(String::as_str)
    }
}

/// An author's value, whose `Drop` is guarded.
pub(super) struct Contained<T>(ManuallyDrop<T>);

impl<T> Contained<T> {
    pub fn new(value: T) -> Self {
        Contained(ManuallyDrop::new(value))
    }
}

impl<T> Deref for Contained<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Contained<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T> Drop for Contained<T> {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        // SAFETY: this is the value's only drop, and nothing uses it afterwards.
        if let Err(panic) = guard(|| unsafe { ManuallyDrop::drop(&mut self.0) }) {
            tracing::error!("dropping `{}` {panic}", std::any::type_name::<T>());
        }
    }
}
