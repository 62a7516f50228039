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

    /// The state of each viewer that has been given one.
    pub fn latest(&self) -> Vec<(Viewer, Arc<State>)> {
        let states = self.lock().states.clone().into_iter().flatten();
        states.map(|state| (state.seat.map_or(Viewer::Watcher, Viewer::Seat), state)).collect()
    }

    /// Waits for the first states, and gives their viewers. There are none if it closes first.
    pub fn first_viewers(&self) -> Vec<Viewer> {
        let is_empty = |it: &mut Published| !it.is_closed && it.states.iter().all(Option::is_none);
        drop(self.changed.wait_while(self.lock(), is_empty));
        self.latest().into_iter().map(|(viewer, _)| viewer).collect()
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
