//! The plugins in the data folder: putting one in, and taking one out without losing anyone's work.

use crate::error::{ShipError, cant, refusal};
use crate::files::Files;
use hotcast_loader::files::{canonical, is_scratch};
use hotcast_loader::plugins::{MANIFEST, Manifest};
use hotcast_loader::{Plugin, UnknownName};
use hotcast_registry::Registry;
use hotcast_storage::{Version, folder_of};
use hotcast_text::Diagnostic;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

const LEDGER: &str = ".installed.json";
const LEDGER_VERSION: u32 = 1;
/// In the data folder, for a plugin that was put in or edited by hand.
const KEPT: &str = "removed-plugins";

/// What an installation wrote, by which an edit can be told.
#[derive(Serialize, Deserialize, PartialEq)]
struct Ledger {
    version: u32,
    files: BTreeMap<PathBuf, Version>,
}

impl Ledger {
    fn of(folder: &Path) -> io::Result<Ledger> {
        let mut files = BTreeMap::new();
        for entry in walkdir::WalkDir::new(folder) {
            let entry = entry?;
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path());
            if !entry.file_type().is_dir() && name != Path::new(LEDGER) {
                let contents = if entry.file_type().is_file() { fs::read(entry.path())? } else { Vec::new() };
                files.insert(name.to_owned(), Version::of(&contents));
            }
        }
        Ok(Ledger { version: LEDGER_VERSION, files })
    }

    fn is_true_of(folder: &Path) -> bool {
        let written =
            fs::read(folder.join(LEDGER)).ok().and_then(|json| serde_json::from_slice::<Ledger>(&json).ok());
        written.is_some() && written == Ledger::of(folder).ok()
    }
}

/// A plugin that has been taken out of the data folder.
#[derive(Debug)]
pub struct Removed {
    pub path: PathBuf,
    /// None if its manifest couldn't be read.
    pub version: Option<String>,
    /// Where it is now, if it wasn't just as an installation had left it.
    pub kept: Option<PathBuf>,
}

/// The data folder's `plugins`, which no other process changes while this lasts.
pub(crate) struct PluginsFolder {
    path: PathBuf,
    _lock: File,
}

impl PluginsFolder {
    pub fn open(registry: &Registry) -> Result<PluginsFolder, ShipError> {
        let path = registry.sources().own("plugins").ok_or(ShipError::NoDataFolder)?;
        let lock = || {
            fs::create_dir_all(&path)?;
            let lock =
                File::options().create(true).append(true).open(path.with_file_name(".plugins.lock"))?;
            lock.lock().map(|()| lock)
        };
        let _lock = lock().map_err(cant("write there", &path))?;
        Ok(PluginsFolder { path, _lock })
    }

    /// Each plugin in it, loaded or not, with its name and version. One with a broken manifest goes by its folder.
    fn entries(&self, registry: &Registry) -> Vec<(String, Removed)> {
        let paths = self.path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let entry = |path: PathBuf| {
            let library = registry.plugins().iter().find(|plugin| plugin.library() == Some(&path));
            let (name, version) = match (Manifest::of_folder(&path), library) {
                (Ok(manifest), _) => (manifest.name, Some(manifest.version.to_string())),
                (_, Some(plugin)) => (plugin.name().to_owned(), Some(plugin.version())),
                _ if path.join(MANIFEST).exists() || path.join(LEDGER).exists() => {
                    (path.file_name()?.to_str()?.to_owned(), None)
                }
                _ => return None,
            };
            Some((name, Removed { path, version, kept: None }))
        };
        let mut entries: Vec<_> = paths.filter(|path| !is_scratch(path)).filter_map(entry).collect();
        entries.sort_by(|(_, a), (_, b)| a.path.cmp(&b.path));
        entries
    }

    pub fn named(&self, name: &str, registry: &Registry) -> Vec<Removed> {
        self.entries(registry)
            .into_iter()
            .filter(|(known, _)| known == name)
            .map(|(_, entry)| entry)
            .collect()
    }

    /// Writes the files beside the `old` versions, and only then swaps them. Gives the new folder.
    pub fn put(
        &self,
        name: &str,
        source: &Path,
        files: &Files,
        old: &mut [Removed],
    ) -> Result<PathBuf, Diagnostic> {
        let place = self.path.join(name);
        if old.iter().any(|old| canonical(&old.path) == canonical(source)) {
            return Err(refusal(source, "this is the installed plugin itself"));
        } else if place.symlink_metadata().is_ok() && old.iter().all(|old| old.path != place) {
            return Err(refusal(&place, format!("this is in the way, and isn't the plugin `{name}`")));
        }
        let write = |old: &mut [Removed]| {
            let scratch = tempfile::tempdir_in(&self.path)?;
            let draft = scratch.path().join("new");
            for (name, from) in files {
                fs::create_dir_all(folder_of(&draft.join(name)))?;
                let mut copy = File::create_new(draft.join(name))?;
                io::copy(&mut File::open(from)?, &mut copy)?;
                copy.sync_all()?;
            }
            fs::write(draft.join(LEDGER), serde_json::to_vec_pretty(&Ledger::of(&draft)?)?)?;
            self.swap(old, scratch, Some((draft, place.clone())))
        };
        write(old).map_err(cant("install it there", &place))?;
        Ok(place)
    }

    /// Moves the old ones out and the new one in, or else moves everything back.
    fn swap(
        &self,
        old: &mut [Removed],
        scratch: tempfile::TempDir,
        new: Option<(PathBuf, PathBuf)>,
    ) -> io::Result<()> {
        let mut moves: Vec<(PathBuf, PathBuf)> = Vec::new();
        for (index, old) in old.iter_mut().enumerate() {
            // Taking out a link leaves what it leads to.
            if !old.path.is_symlink() && !Ledger::is_true_of(&old.path) {
                old.kept = Some(self.place_to_keep(&old.path)?);
            }
            moves.push((
                old.path.clone(),
                old.kept.clone().unwrap_or_else(|| scratch.path().join(index.to_string())),
            ));
        }
        moves.extend(new);
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = fs::rename(from, to) {
                if moves[..done].iter().rev().try_for_each(|(from, to)| fs::rename(to, from)).is_err() {
                    let stranded = scratch.keep();
                    return Err(io::Error::other(format!(
                        "{error}; the old version is in {}",
                        stranded.display()
                    )));
                }
                return Err(error);
            }
        }
        Ok(())
    }

    fn place_to_keep(&self, path: &Path) -> io::Result<PathBuf> {
        let (folder, name) = (self.path.with_file_name(KEPT), path.file_name().unwrap_or_default());
        fs::create_dir_all(&folder)?;
        let numbered = (1..u32::MAX).map(|number| folder.join(format!("{number}-{}", name.display())));
        numbered
            .into_iter()
            .find(|place| place.symlink_metadata().is_err())
            .ok_or(io::ErrorKind::AlreadyExists.into())
    }
}

/// Takes every version of a plugin out of the data folder. One that others need goes only with `force`.
pub fn remove(name: &str, registry: &Registry, force: bool) -> Result<Vec<Removed>, ShipError> {
    let folder = PluginsFolder::open(registry)?;
    let mut removed = folder.named(name, registry);
    if removed.is_empty() {
        let entries = folder.entries(registry);
        return Err(match registry.plugin(name) {
            Ok(_) => ShipError::BuiltIn(name.to_owned()),
            Err(_) => ShipError::NotInstalled(UnknownName::new(
                "installed plugin",
                name,
                entries.iter().map(|it| &*it.0),
            )),
        });
    }
    let needs_it = |plugin: &&Plugin| plugin.needs().any(|needed| needed == name);
    let by: Vec<String> =
        registry.plugins().iter().filter(needs_it).map(|it| format!("`{}`", it.name())).collect();
    if !by.is_empty() && !force {
        return Err(ShipError::Needed { name: name.to_owned(), by });
    }
    let swapped =
        tempfile::tempdir_in(&folder.path).and_then(|scratch| folder.swap(&mut removed, scratch, None));
    swapped.map_err(cant("remove it", &removed[0].path))?;
    Ok(removed)
}
