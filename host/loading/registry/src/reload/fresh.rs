//! Never running a library that is older than its source.

use super::cargo;
use crate::Registry;
use hotcast_loader::files::{Role, canonical, walk};
use hotcast_loader::plugins::{Builds, Manifest};
use hotcast_loader::{Plugin, Sources};
use hotcast_text::Diagnostic;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

impl Registry {
    /// [`Registry::load`], after building each plugin whose library is missing or older than its source.
    /// One that doesn't build is left out, and the compiler's errors are among the diagnostics.
    pub fn load_built(sources: Sources) -> Registry {
        let first = Registry::load(sources);
        let (mut builds, mut faults) = (Builds::default(), Vec::new());
        for folder in first.found.folders.iter().filter(|folder| first.is_unbuilt(folder)) {
            match first.build(folder) {
                Ok(library) => drop(builds.libraries.insert(folder.clone(), library)),
                Err(errors) => {
                    faults.extend(errors);
                    builds.stale.insert(folder.clone());
                }
            }
        }
        let alone = first.found.plugins.iter().filter(|plugin| plugin.folder().is_none());
        let is_named =
            |library: &&Path| first.sources().plugins.iter().any(|named| library.starts_with(named));
        let is_stale = |library: &&Path| newest(compiled_from(library)) > modified(library);
        builds
            .stale
            .extend(alone.filter_map(Plugin::library).filter(is_named).filter(is_stale).map(Path::to_owned));
        if builds.libraries.is_empty() && builds.stale.is_empty() {
            return first;
        }
        let mut registry = Registry::load_with(first.sources().clone(), builds);
        registry.diagnostics.splice(..0, faults);
        registry
    }

    pub(super) fn is_unbuilt(&self, folder: &Path) -> bool {
        if !folder.join("Cargo.toml").is_file() {
            return false;
        }
        match self.library_of(folder) {
            Some(Some(library)) => newest_source(folder, library) > modified(library),
            Some(None) => false,
            None => Manifest::of_folder(folder).is_ok_and(|manifest| manifest.library.is_some()),
        }
    }

    /// Runs cargo in the profile of the library that is in use.
    pub(super) fn build(&self, folder: &Path) -> Result<PathBuf, Vec<Diagnostic>> {
        let started = SystemTime::now();
        let library =
            cargo::build(folder, self.library_of(folder).flatten().is_none_or(cargo::is_optimised))?;
        if newest_source(folder, &library) > modified(&library) {
            // Cargo found that the change makes no difference. If this fails, it is only asked again.
            let _ = File::options().append(true).open(&library).and_then(|file| file.set_modified(started));
        }
        Ok(library)
    }

    /// `None` if the folder's plugin isn't loaded.
    fn library_of(&self, folder: &Path) -> Option<Option<&Path>> {
        self.found.plugins.iter().find(|plugin| plugin.folder() == Some(folder)).map(Plugin::library)
    }
}

/// Cards and cases may be compiled in too, but those in the folder are the ones that are used.
fn newest_source(folder: &Path, library: &Path) -> Option<SystemTime> {
    let own = walk(&folder.join("src")).flatten().map(|entry| entry.into_path());
    let own = own.chain(["Cargo.toml", "build.rs"].map(|name| folder.join(name)));
    let root = canonical(folder);
    let is_code = |path: &PathBuf| path.strip_prefix(&root).ok().and_then(Role::of).is_none();
    let listed = compiled_from(library).into_iter().filter(is_code);
    newest(own.filter(|path| cargo::is_source(folder, path)).chain(listed))
}

/// The files in the makefile rule that cargo writes beside a library, which has its path dependencies too.
fn compiled_from(library: &Path) -> Vec<PathBuf> {
    let rule = std::fs::read_to_string(library.with_extension("d")).unwrap_or_default();
    let files = rule.split_once(": ").map_or("", |(_, files)| files).replace("\\ ", "\0");
    let files = files.split_whitespace().map(|file| PathBuf::from(file.replace('\0', " ")));
    files.filter(|file| file.is_absolute() && file.is_file()).collect()
}

fn newest(paths: impl IntoIterator<Item = PathBuf>) -> Option<SystemTime> {
    paths.into_iter().filter_map(|path| modified(&path)).max()
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|metadata| metadata.modified()).ok()
}
