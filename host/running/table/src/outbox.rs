//! Each viewer's latest state, where other threads can wait for it.

use crate::replay::Replay;
use crate::request::{Refusal, Viewer};
use crate::state::State;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

#[derive(Default)]
pub(crate) struct Outbox {
    published: Mutex<Published>,
    changed: Condvar,
}

#[derive(Default)]
struct Published {
    states: [Option<Arc<State>>; 3],
    finished: Vec<Arc<Replay>>,
    is_closed: bool,
}

impl Outbox {
    fn lock(&self) -> MutexGuard<'_, Published> {
        self.published.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives a state the revision after `last`, if it differs from the viewer's latest. So a revision
    /// tells nothing of what others see.
    pub fn number(&self, viewer: Viewer, state: &mut State, last: &mut u64) {
        state.revision = *last;
        *last += u64::from(self.lock().states[viewer.index()].as_deref() != Some(state));
        state.revision = *last;
    }

    pub fn publish(&self, states: Vec<(Viewer, State)>) {
        let mut published = self.lock();
        states.into_iter().for_each(|(viewer, state)| published.states[viewer.index()] = Some(state.into()));
        self.changed.notify_all();
    }

    pub fn wait(&self, viewer: Viewer, after: u64, patience: Duration) -> Result<Arc<State>, Refusal> {
        let is_old = |published: &mut Published| {
            !published.is_closed
                && published.states[viewer.index()].as_ref().is_none_or(|state| state.revision <= after)
        };
        let waited = self.changed.wait_timeout_while(self.lock(), patience, is_old);
        let (published, _) = waited.unwrap_or_else(PoisonError::into_inner);
        published.states[viewer.index()].clone().filter(|_| !published.is_closed).ok_or(Refusal::Closed)
    }

    pub fn add_finished(&self, replay: Arc<Replay>) {
        self.lock().finished.push(replay);
    }

    pub fn finished(&self) -> Vec<Arc<Replay>> {
        self.lock().finished.clone()
    }

    pub fn close(&self) {
        self.lock().is_closed = true;
        self.changed.notify_all();
    }
}
