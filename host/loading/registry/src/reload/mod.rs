//! Building the next registry whenever a file is saved.

mod alarm;
mod cargo;
mod fresh;
mod live;
mod survey;

pub use cargo::build_plugin;
pub use live::Live;

use crate::Registry;
use alarm::{Alarm, SETTLE, Wake};
use hotcast_loader::plugins::Builds;
use hotcast_text::Diagnostic;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};
use survey::Survey;

/// One step of a [`Watcher`].
#[derive(Clone)]
pub struct Reload {
    pub registry: Arc<Registry>,
    /// The files that were written, made or removed.
    pub changed: Vec<PathBuf>,
}

/// Follows the files of a registry, and rebuilds plugins whose Rust source changes.
///
/// An event or a poll only wakes it. What has changed is found by comparing the files with how they were, so
/// it doesn't matter how an editor saves.
pub struct Watcher {
    registry: Arc<Registry>,
    also: Vec<PathBuf>,
    survey: Survey,
    builds: Builds,
    /// For each plugin folder, the faults of its last build.
    build_faults: BTreeMap<PathBuf, Vec<Diagnostic>>,
    alarm: Alarm,
}

impl Watcher {
    /// Starts watching, and builds any plugin whose library is missing or older than its source.
    /// `also` are files and folders that the caller reads itself, such as cases and decks.
    pub fn new(registry: Arc<Registry>, also: &[PathBuf]) -> Watcher {
        let (survey, build_faults) = Default::default();
        let builds = registry.builds().clone();
        let mut watcher =
            Watcher { registry, also: also.to_vec(), survey, builds, build_faults, alarm: Alarm::new() };
        watcher.look();
        let stale: Vec<PathBuf> = watcher
            .registry
            .found
            .folders
            .iter()
            .filter(|folder| watcher.registry.is_unbuilt(folder))
            .cloned()
            .collect();
        // Something may also have been saved since the registry was loaded.
        watcher.advance(stale);
        watcher
    }

    /// The latest registry.
    pub fn registry(&self) -> Arc<Registry> {
        self.registry.clone()
    }

    /// Blocks until something has changed, and reloads.
    pub fn wait(&mut self) -> Reload {
        loop {
            if let Some(reload) = self.wait_for(Duration::from_secs(3600)) {
                return reload;
            }
        }
    }

    /// As [`Watcher::wait`], giving up if nothing changes in time.
    pub fn wait_for(&mut self, limit: Duration) -> Option<Reload> {
        let deadline = Instant::now() + limit;
        loop {
            let changed = match self.alarm.wait_until(deadline)? {
                Wake::Event => self.look(),
                Wake::Poll => self.look_when_settled(),
            };
            if !changed.is_empty() {
                // A library that was stale has been built again.
                self.builds.stale.retain(|library| !changed.contains(library));
                let edited = self
                    .registry
                    .found
                    .folders
                    .iter()
                    .filter(|folder| changed.iter().any(|path| cargo::is_source(folder, path)));
                self.advance(edited.cloned().collect());
                return Some(Reload { registry: self.registry(), changed });
            }
        }
    }

    /// Rebuilds these plugin folders and reloads, until the files hold still.
    fn advance(&mut self, mut to_build: Vec<PathBuf>) {
        const MOST_ROUNDS: usize = 4;
        for round in 1..=MOST_ROUNDS {
            for folder in to_build.drain(..) {
                self.build(folder);
            }
            let known = self.registry.found.folders.clone();
            let mut next = self.registry.reload_with(self.builds.clone());
            next.diagnostics.extend(
                next.found
                    .folders
                    .iter()
                    .filter_map(|folder| self.build_faults.get(folder))
                    .flatten()
                    .cloned(),
            );
            self.registry = Arc::new(next);
            if round == MOST_ROUNDS {
                return;
            }
            // A new plugin brings folders to watch, and a build leaves a library that is loaded already.
            let changed = self.look();
            if changed.is_empty() {
                return;
            }
            let needs_building = |folder: &&PathBuf| match known.contains(folder) {
                true => changed.iter().any(|path| cargo::is_source(folder, path)),
                false => self.registry.is_unbuilt(folder),
            };
            to_build = self.registry.found.folders.iter().filter(needs_building).cloned().collect();
        }
    }

    fn build(&mut self, folder: PathBuf) {
        match self.registry.build(&folder) {
            Ok(library) => {
                self.build_faults.remove(&folder);
                self.builds.stale.remove(&folder);
                self.builds.libraries.insert(folder, library);
            }
            Err(faults) => drop(self.build_faults.insert(folder, faults)),
        }
    }

    /// Surveys the files, watches their folders, and gives what has changed. A folder is watched before it is
    /// listed, so a file made in between isn't missed, and every time, since it may have been replaced.
    fn look(&mut self) -> Vec<PathBuf> {
        let (started, mut watched) = (Instant::now(), BTreeSet::new());
        let survey = Survey::take(&self.registry, &self.also, &mut |folder| {
            if watched.insert(folder.to_owned()) {
                self.alarm.watch(folder);
            }
        });
        self.alarm.has_looked(started.elapsed());
        let before = std::mem::replace(&mut self.survey, survey);
        self.survey.changes_since(&before)
    }

    /// The same, once a save that may be under way has ended.
    fn look_when_settled(&mut self) -> Vec<PathBuf> {
        const MOST_LOOKS: usize = 10;
        let mut changed = BTreeSet::new();
        for more in
            std::iter::repeat_with(|| self.look()).take(MOST_LOOKS).take_while(|more| !more.is_empty())
        {
            changed.extend(more);
            std::thread::sleep(SETTLE);
        }
        Vec::from_iter(changed)
    }
}
