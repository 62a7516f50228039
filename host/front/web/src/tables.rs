//! The tables, each seat behind a secret of its own. One that isn't open is restored when it is asked for.

use crate::error::ApiError;
use crate::seat_keys::SeatKeys;
use crate::{lock, secret};
use hotcast_registry::Registry;
use hotcast_table::state::{Mode, Status};
use hotcast_table::{House, JOURNAL_FOLDER, Refusal, Replay, Table, TableError, TablePlan, Viewer};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A game that nobody has looked at for this long may be put away to make room.
const ABANDONED: Duration = Duration::from_secs(15 * 60);

type Secrets = Vec<(Viewer, String)>;

pub(crate) struct Tables {
    open: Mutex<Vec<Entry>>,
    limit: usize,
    /// There are none without a data folder.
    keys: Option<SeatKeys>,
    /// Held while a table is restored, so that its seats don't each try to.
    restoring: Mutex<()>,
}

struct Entry {
    table: Arc<Table>,
    secrets: Secrets,
    last_seen: Instant,
}

impl Entry {
    /// Whether closing it would keep nobody waiting.
    fn is_spare(&self) -> bool {
        let state = self.table.state(self.table.viewers()[0], 0, Duration::ZERO);
        self.last_seen.elapsed() > ABANDONED
            || !state.is_ok_and(|state| state.status != Status::Over && state.mode != Mode::Replay)
    }
}

fn new_secrets(table: &Table) -> Secrets {
    table.viewers().iter().map(|viewer| (*viewer, secret())).collect()
}

impl Tables {
    pub fn new(limit: usize, registry: &Registry) -> Tables {
        let keys = registry.sources().own(JOURNAL_FOLDER).map(SeatKeys);
        Tables { open: Mutex::default(), limit, keys, restoring: Mutex::default() }
    }

    /// Returns a secret for each of the new table's viewers.
    pub fn open(&self, house: House, plan: &TablePlan) -> Result<Secrets, ApiError> {
        self.require_room()?;
        let name = format!("serve-{}", secret());
        let journal = self.keys.as_ref().map(|keys| keys.journal(&name));
        let table = Arc::new(Table::open(house, plan, journal.as_deref()).map_err(ApiError::invalid)?);
        let secrets = new_secrets(&table);
        let added = self.keys.iter().try_for_each(|keys| keys.add(&name, &secrets));
        // A table whose journal couldn't be begun either tells its seats so.
        let admitted = match added.err().filter(|_| journal.is_some_and(|journal| journal.exists())) {
            Some(cause) => {
                Err(ApiError::invalid(format!("the game can't be kept in the data folder: {cause}")))
            }
            None => self.admit(table.clone(), secrets.clone()),
        };
        if admitted.is_err() {
            table.discard();
            secrets.iter().for_each(|(_, secret)| self.forget(secret));
        }
        admitted.map(|()| secrets)
    }

    /// Returns its watcher's secret. It holds nothing that the replay doesn't, so it has no journal.
    pub fn open_replay(&self, house: House, replay: Replay) -> Result<String, ApiError> {
        self.require_room()?;
        let table = Table::replay(house, replay, false).map_err(ApiError::invalid)?;
        let mut secrets = new_secrets(&table);
        self.admit(table.into(), secrets.clone())?;
        Ok(secrets.remove(0).1)
    }

    fn full(&self) -> ApiError {
        ApiError::TooMany(format!("{} games are under way, which is the most; leave one first", self.limit))
    }

    fn require_room(&self) -> Result<(), ApiError> {
        let open = lock(&self.open);
        (open.len() < self.limit || open.iter().any(Entry::is_spare)).then_some(()).ok_or_else(|| self.full())
    }

    fn admit(&self, table: Arc<Table>, secrets: Secrets) -> Result<(), ApiError> {
        let mut open = lock(&self.open);
        if open.len() >= self.limit {
            let spare = open.iter().enumerate().filter(|(_, entry)| entry.is_spare());
            let (oldest, _) = spare.min_by_key(|(_, entry)| entry.last_seen).ok_or_else(|| self.full())?;
            open.remove(oldest).table.close();
        }
        open.push(Entry { table, secrets, last_seen: Instant::now() });
        Ok(())
    }

    /// Runs `request` at the secret's seat, and again if its table was put away meanwhile.
    pub fn at<T>(
        &self,
        secret: &str,
        house: impl Fn() -> House,
        request: impl Fn(&Table, Viewer) -> Result<T, Refusal>,
    ) -> Result<T, ApiError> {
        for _ in 0..2 {
            let (table, viewer) = self.find_open(secret).map_or_else(|| self.restore(secret, house()), Ok)?;
            match request(&table, viewer) {
                Err(Refusal::Closed) => lock(&self.open).retain(|entry| !Arc::ptr_eq(&entry.table, &table)),
                result => return Ok(result?),
            }
        }
        Err(ApiError::conflict("the table has closed for now; ask again"))
    }

    fn find_open(&self, secret: &str) -> Option<(Arc<Table>, Viewer)> {
        lock(&self.open).iter_mut().find_map(|entry| {
            let (viewer, _) =
                entry.secrets.iter().find(|(_, known)| crate::guard::are_equal(secret, known))?;
            entry.last_seen = Instant::now();
            Some((entry.table.clone(), *viewer))
        })
    }

    fn restore(&self, secret: &str, house: House) -> Result<(Arc<Table>, Viewer), ApiError> {
        let (_restoring, unknown) = (lock(&self.restoring), || ApiError::not_found("there is no such seat"));
        if self.find_open(secret).is_none() {
            let (journal, secrets) =
                self.keys.as_ref().and_then(|keys| keys.find(secret)).ok_or_else(unknown)?;
            self.require_room()?;
            let failed = |why: TableError| ApiError::conflict(format!("the game can't go on here: {why}"));
            let table = Arc::new(Table::restore(house, &journal).map_err(failed)?);
            self.admit(table.clone(), secrets).inspect_err(|_| table.close())?;
        }
        self.find_open(secret).ok_or_else(unknown)
    }

    /// Forgets a secret, and if that was its table's last, the table too.
    pub fn forget(&self, secret: &str) {
        self.keys.iter().for_each(|keys| keys.remove(secret));
        lock(&self.open).retain_mut(|entry| {
            entry.secrets.retain(|(_, known)| known != secret);
            if entry.secrets.is_empty() {
                entry.table.discard();
            }
            !entry.secrets.is_empty()
        });
    }

    pub fn reload(&self, registry: &Arc<Registry>) {
        lock(&self.open).iter().for_each(|entry| entry.table.reload(registry.clone()));
    }
}
