//! The open tables, each seat behind a secret of its own.

use crate::error::ApiError;
use crate::{lock, secret};
use hotcast_registry::Registry;
use hotcast_table::state::{Mode, Status};
use hotcast_table::{Table, Viewer};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A game that nobody has looked at for this long may be closed to make room.
const ABANDONED: Duration = Duration::from_secs(15 * 60);

pub(crate) struct Tables {
    open: Mutex<Vec<Entry>>,
    limit: usize,
}

struct Entry {
    table: Arc<Table>,
    secrets: Vec<(Viewer, String)>,
    last_seen: Instant,
}

impl Entry {
    /// Whether closing it would cost nobody a game.
    fn is_spare(&self) -> bool {
        let state = self.table.state(self.table.viewers()[0], 0, Duration::ZERO);
        self.last_seen.elapsed() > ABANDONED
            || !state.is_ok_and(|state| state.status != Status::Over && state.mode != Mode::Replay)
    }
}

impl Tables {
    pub fn new(limit: usize) -> Tables {
        Tables { open: Mutex::default(), limit }
    }

    /// Returns a secret for each of the new table's viewers.
    pub fn open(
        &self,
        make: impl FnOnce() -> Result<Table, String>,
    ) -> Result<Vec<(Viewer, String)>, ApiError> {
        let full = || {
            ApiError::TooMany(format!(
                "{} games are under way, which is the most; leave one first",
                self.limit
            ))
        };
        let has_room = |open: &[Entry]| open.len() < self.limit || open.iter().any(Entry::is_spare);
        if !has_room(&lock(&self.open)) {
            return Err(full());
        }
        let table = Arc::new(make().map_err(ApiError::invalid)?);
        let mut open = lock(&self.open);
        if open.len() >= self.limit {
            let spare = open.iter().enumerate().filter(|(_, entry)| entry.is_spare());
            let (oldest, _) = spare.min_by_key(|(_, entry)| entry.last_seen).ok_or_else(full)?;
            open.remove(oldest);
        }
        let secrets: Vec<_> = table.viewers().iter().map(|viewer| (*viewer, secret())).collect();
        open.push(Entry { table, secrets: secrets.clone(), last_seen: Instant::now() });
        Ok(secrets)
    }

    pub fn find(&self, secret: &str) -> Result<(Arc<Table>, Viewer), ApiError> {
        let found = lock(&self.open).iter_mut().find_map(|entry| {
            let (viewer, _) =
                entry.secrets.iter().find(|(_, known)| crate::guard::are_equal(secret, known))?;
            entry.last_seen = Instant::now();
            Some((entry.table.clone(), *viewer))
        });
        found.ok_or_else(|| ApiError::not_found("there is no such seat"))
    }

    /// Forgets a secret, and closes its table if that was the last.
    pub fn forget(&self, secret: &str) {
        lock(&self.open).retain_mut(|entry| {
            entry.secrets.retain(|(_, known)| known != secret);
            if entry.secrets.is_empty() {
                entry.table.close();
            }
            !entry.secrets.is_empty()
        });
    }

    pub fn reload(&self, registry: &Arc<Registry>) {
        lock(&self.open).iter().for_each(|entry| entry.table.reload(registry.clone()));
    }
}
