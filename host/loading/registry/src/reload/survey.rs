//! The files that a registry depends on, as they are at one moment.

use super::cargo;
use crate::Registry;
use hotcast_loader::Plugin;
use hotcast_loader::files::{
    Role, Stamp, canonical, has_extension, is_card_file, is_deck_file, is_library, is_scratch, walk,
};
use hotcast_loader::plugins::{MANIFEST, library_candidates};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub(super) struct Survey(BTreeMap<PathBuf, Stamp>);

impl Survey {
    /// `watch` is called with each folder in which a change would matter.
    pub fn take(registry: &Registry, also: &[PathBuf], watch: &mut dyn FnMut(&Path)) -> Survey {
        let mut surveyor = Surveyor { survey: Survey::default(), watch };
        let sources = registry.sources();
        for path in sources.cards.iter().chain(&sources.own("cards")) {
            surveyor.tree(path, &is_card_file);
        }
        let own = [sources.own("decks"), sources.own("profiles")];
        for path in sources.profiles.iter().chain(also).chain(own.iter().flatten()) {
            surveyor.tree(path, &|file| {
                is_card_file(file) || is_deck_file(file) || has_extension(file, &["toml"])
            });
        }
        for path in sources.install_folders().chain(sources.plugins.iter().cloned()) {
            surveyor.plugins(&path);
        }
        for folder in &registry.found.folders {
            surveyor.plugin_folder(folder);
        }
        let tried = registry.found.libraries.keys().map(PathBuf::as_path);
        for library in tried.chain(registry.plugins().iter().filter_map(Plugin::library)) {
            surveyor.file(library);
        }
        surveyor.survey
    }

    pub fn changes_since(&self, before: &Survey) -> Vec<PathBuf> {
        let written = self.0.iter().filter(|(path, stamp)| before.0.get(*path) != Some(stamp));
        let removed = before.0.iter().filter(|(path, _)| !self.0.contains_key(*path));
        written.chain(removed).map(|(path, _)| path.clone()).collect()
    }
}

struct Surveyor<'a> {
    survey: Survey,
    watch: &'a mut dyn FnMut(&Path),
}

impl Surveyor<'_> {
    /// Watches the folder above a path, since saving may replace the path itself. If that folder is
    /// missing too, it watches for it to appear.
    fn watch_above(&mut self, path: &Path) {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        // A link changes when it or its target does.
        for path in [absolute, canonical(path)] {
            if let Some(folder) = path.ancestors().skip(1).find(|above| above.is_dir()) {
                (self.watch)(&canonical(folder));
            }
        }
    }

    fn file(&mut self, path: &Path) {
        self.watch_above(path);
        self.note(path);
    }

    fn note(&mut self, path: &Path) {
        self.survey.0.extend(Stamp::of(path).map(|stamp| (path.to_owned(), stamp)));
    }

    /// A file, or the files under a folder that `matter`.
    fn tree(&mut self, path: &Path, matters: &dyn Fn(&Path) -> bool) {
        self.file(path);
        // The walk lists a folder before it yields it, so folders are watched in a pass of their own.
        for folder in walk(path).flatten().filter(|entry| entry.file_type().is_dir()) {
            (self.watch)(&canonical(folder.path()));
        }
        for file in walk(path).flatten().filter(|entry| matters(entry.path())) {
            if file.path_is_symlink() { self.file(file.path()) } else { self.note(file.path()) }
        }
    }

    /// What is directly inside a folder, which needn't exist.
    fn inside(&mut self, folder: &Path) -> Vec<PathBuf> {
        self.watch_above(&folder.join(MANIFEST));
        let entries = folder.read_dir().into_iter().flatten().flatten();
        entries.map(|entry| entry.path()).filter(|path| !is_scratch(path)).collect()
    }

    /// A library, or a folder in which plugins may appear.
    fn plugins(&mut self, path: &Path) {
        self.file(path);
        self.note(&path.join(MANIFEST));
        for inner in self.inside(path) {
            if is_library(&inner) {
                self.note(&inner);
            } else if inner.is_dir() {
                self.file(&inner.join(MANIFEST));
            }
        }
    }

    fn plugin_folder(&mut self, folder: &Path) {
        for name in [MANIFEST, "Cargo.toml", "build.rs"] {
            self.file(&folder.join(name));
        }
        self.tree(&folder.join("src"), &|file| cargo::is_source(folder, file));
        for name in Role::FOLDERS {
            self.tree(&folder.join(name), &|file| {
                file.strip_prefix(folder).ok().and_then(Role::of).is_some()
            });
        }
        // `deps` holds every dependency's library; cargo's final copy is in the folder above it.
        for place in library_candidates(folder).filter(|place| !place.ends_with("deps")) {
            self.inside(&place).iter().filter(|path| is_library(path)).for_each(|library| self.note(library));
        }
    }
}
