//! A watcher on a thread of its own, for commands that are busy playing.

use super::{Reload, Watcher};
use crate::Registry;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

/// Always has the latest registry. Watching stops once every clone has been dropped.
#[derive(Clone)]
pub struct Live(Arc<Mutex<Arc<Registry>>>);

impl Live {
    /// Compare it with the last one by [`Arc::ptr_eq`] to tell that there has been a reload.
    pub fn registry(&self) -> Arc<Registry> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Watcher {
    /// Goes on watching in the background, and calls `on_reload` there after each swap.
    pub fn spawn(mut self, mut on_reload: impl FnMut(&Reload) + Send + 'static) -> Live {
        let live = Live(Arc::new(Mutex::new(self.registry())));
        let shared = Arc::downgrade(&live.0);
        std::thread::spawn(move || {
            while shared.strong_count() > 0 {
                if let (Some(reload), Some(latest)) =
                    (self.wait_for(Duration::from_millis(500)), shared.upgrade())
                {
                    *latest.lock().unwrap_or_else(PoisonError::into_inner) = reload.registry.clone();
                    on_reload(&reload);
                }
            }
        });
        live
    }
}
