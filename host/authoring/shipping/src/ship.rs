//! Packing and installing.

use crate::error::{ShipError, cant};
use crate::fetch::Fetched;
use crate::files::{check_size, is_rust_source};
use crate::installed::{PluginsFolder, Removed};
use crate::overrides::Overrides;
use crate::trial::Trial;
use hotcast_loader::Sources;
use hotcast_loader::files::canonical;
use hotcast_registry::Registry;
use hotcast_text::Diagnostic;
use std::path::{Path, PathBuf};

pub struct Packed {
    pub files: Vec<String>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Installed {
    pub path: PathBuf,
    pub cards: usize,
    pub overrides: Overrides,
    /// The versions that were there before.
    pub replaced: Vec<Removed>,
    pub warnings: Vec<Diagnostic>,
}

impl Fetched {
    /// Writes its files, its source and this platform's library to `out`, which the caller has claimed.
    pub fn pack(&self, sources: &Sources, out: &Path) -> Result<Packed, ShipError> {
        let Trial { mut files, warnings, .. } = self.try_out(sources)?;
        files.retain(|_, path| canonical(path) != canonical(out));
        let bytes = files.values().filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum();
        check_size(&self.folder, files.len() + 1, bytes)?;
        let archive = crate::archive::pack(&files).map_err(cant("pack it", &self.folder))?;
        hotcast_storage::write_atomically(out, |file| file.write_all(&archive))
            .map_err(cant("write it", out))?;
        Ok(Packed { files: files.into_keys().collect(), warnings })
    }

    /// Puts it in the data folder, in place of any version that is there, provided that it works and that
    /// those which need it still load.
    pub fn install(&self, sources: &Sources) -> Result<Installed, ShipError> {
        // It has to work in every later run, whatever else this one was given.
        let sources = Sources { cards: Vec::new(), plugins: Vec::new(), ..sources.clone() };
        let Trial { registry, mut files, warnings } = self.try_out(&sources)?;
        let (name, before) = (&self.manifest.name, Registry::load(sources));
        let lost = before.plugins().iter().filter(|plugin| registry.plugin(plugin.name()).is_err());
        let lost: Vec<PathBuf> = lost.map(|plugin| plugin.location()).collect();
        if !lost.is_empty() {
            let faults = registry.diagnostics().iter().filter(|fault| lost.contains(&fault.path));
            return Err(ShipError::Faulty(faults.map(|fault| self.origin.blame(fault.clone())).collect()));
        }
        let overrides =
            registry.plugin(name).map(|plugin| Overrides::of(plugin, &registry)).unwrap_or_default();
        files.retain(|name, _| !is_rust_source(name));
        let folder = PluginsFolder::open(&before)?;
        let mut replaced = folder.named(name, &before);
        let path = folder.put(name, &self.folder, &files, &mut replaced)?;
        Ok(Installed { path, cards: registry.cards_of(name).count(), overrides, replaced, warnings })
    }
}
