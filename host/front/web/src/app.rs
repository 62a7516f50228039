//! What all requests share.

use crate::error::ApiError;
use crate::guard::Guard;
use crate::jobs::Jobs;
use crate::tables::Tables;
use crate::{Options, lock};
use hotcast_registry::{Live, Registry, Reload, Watcher};
use hotcast_table::House;
use hotcast_workshop::Catalogue;
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Duration;

/// How long a request waits for something to change.
pub(crate) const LONG_POLL: Duration = Duration::from_secs(25);

pub(crate) struct App {
    pub options: Options,
    pub guard: Guard,
    pub tables: Tables,
    pub jobs: Jobs,
    edition: Mutex<Arc<Edition>>,
    reloaded: Condvar,
    /// Held while a request changes the user's files.
    saving: Mutex<()>,
    watching: OnceLock<Live>,
}

/// A registry, with what is known about it.
pub(crate) struct Edition {
    pub registry: Arc<Registry>,
    pub generation: u64,
    pub changed: Vec<PathBuf>,
    catalogue: OnceLock<Arc<Catalogue>>,
    /// The last one that was made before, which most cards are still as they were in.
    earlier_catalogue: Option<Arc<Catalogue>>,
}

impl Edition {
    pub fn catalogue(&self) -> &Catalogue {
        self.catalogue
            .get_or_init(|| Arc::new(Catalogue::new(&self.registry, self.earlier_catalogue.as_deref())))
    }
}

impl App {
    pub fn start(
        options: Options,
        guard: Guard,
        watcher: Watcher,
        on_reload: impl Fn(&Reload) + Send + 'static,
    ) -> Arc<App> {
        let edition = Edition {
            registry: watcher.registry(),
            generation: 1,
            changed: Vec::new(),
            catalogue: OnceLock::new(),
            earlier_catalogue: None,
        };
        let app = Arc::new(App {
            tables: Tables::new(options.max_tables, &edition.registry),
            options,
            guard,
            jobs: Jobs::default(),
            edition: Mutex::new(Arc::new(edition)),
            reloaded: Condvar::new(),
            saving: Mutex::default(),
            watching: OnceLock::new(),
        });
        let weak = Arc::downgrade(&app);
        let live = watcher.spawn(move |reload| {
            weak.upgrade().into_iter().for_each(|app| app.take_up(reload));
            on_reload(reload);
        });
        app.watching.get_or_init(|| live);
        app
    }

    fn take_up(&self, Reload { registry, changed }: &Reload) {
        let mut edition = lock(&self.edition);
        // Tables first, so that whoever has waited for this reload finds them up to date.
        self.tables.reload(registry);
        let (registry, changed, generation) = (registry.clone(), changed.clone(), edition.generation + 1);
        let earlier_catalogue = edition.catalogue.get().or(edition.earlier_catalogue.as_ref()).cloned();
        *edition = Arc::new(Edition {
            registry,
            generation,
            changed,
            catalogue: OnceLock::new(),
            earlier_catalogue,
        });
        self.reloaded.notify_all();
    }

    pub fn edition(&self) -> Arc<Edition> {
        lock(&self.edition).clone()
    }

    pub fn registry(&self) -> Arc<Registry> {
        self.edition().registry.clone()
    }

    pub fn house(&self) -> House {
        House { registry: self.registry(), think_limit: self.options.think_limit }
    }

    /// The first edition that is as wanted, or after a long poll the latest.
    pub fn edition_when(&self, is_wanted: impl Fn(&Edition) -> bool) -> Arc<Edition> {
        let waited =
            self.reloaded.wait_timeout_while(lock(&self.edition), LONG_POLL, |edition| !is_wanted(edition));
        waited.unwrap_or_else(PoisonError::into_inner).0.clone()
    }

    /// Changes the user's files, and waits for the watcher to load them. No request loads anything itself.
    pub fn save<T>(
        &self,
        write: impl FnOnce(&Registry) -> Result<T, ApiError>,
        has_arrived: impl Fn(&Registry, &T) -> bool,
    ) -> Result<T, ApiError> {
        let saving = lock(&self.saving);
        let written = write(&self.registry())?;
        drop(saving);
        self.edition_when(|edition| has_arrived(&edition.registry, &written));
        Ok(written)
    }
}
