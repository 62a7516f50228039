//! Building a plugin, and loading it among those that are installed, before anything is changed.

use crate::error::ShipError;
use crate::fetch::Fetched;
use crate::files::Files;
use hotcast_cases::plugin_faults;
use hotcast_loader::files::Role;
use hotcast_loader::{Plugin, Sources};
use hotcast_registry::Registry;
use hotcast_text::{Diagnostic, Severity};

pub(crate) struct Trial {
    /// With the plugin in place of any other of its name.
    pub registry: Registry,
    /// Its files, with its library at the top.
    pub files: Files,
    pub warnings: Vec<Diagnostic>,
}

impl Fetched {
    pub(crate) fn try_out(&self, sources: &Sources) -> Result<Trial, ShipError> {
        let plugins = sources.plugins.iter().chain([&self.folder]).cloned().collect();
        let registry = Registry::load_built(Sources { plugins, ..sources.clone() });
        let name = &self.manifest.name;
        let is_its = |fault: &&Diagnostic| {
            fault.path.starts_with(&self.folder)
                || fault.path.starts_with(hotcast_loader::files::canonical(&self.folder))
        };
        let told = || registry.diagnostics().iter().filter(is_its).cloned();
        let faulty = |faults: Vec<Diagnostic>| {
            ShipError::Faulty(faults.into_iter().map(|fault| self.origin.blame(fault)).collect())
        };
        let is_this = |plugin: &&Plugin| plugin.folder() == Some(&self.folder);
        let Some((plugin, alone)) = registry.plugin(name).ok().filter(is_this).zip(registry.only(name).ok())
        else {
            return Err(faulty(
                registry.diagnostics().iter().filter(|fault| fault.is_error()).cloned().collect(),
            ));
        };
        // A deck may name cards that only its author has downloaded.
        let is_in_deck =
            |fault: &Diagnostic| plugin.contents.with_role(Role::Deck).any(|deck| deck.path == fault.path);
        let (mut warnings, mut faults): (Vec<_>, Vec<_>) =
            plugin_faults(plugin, &alone, &registry).into_iter().partition(is_in_deck);
        faults.extend(registry.file_faults_of(name).filter(|fault| fault.is_error()).cloned());
        // These are of its code. What is left is of names that it shares with others, which it overrides.
        faults.extend(told().filter(|fault| fault.is_error() && fault.path == self.folder));
        if !faults.is_empty() {
            return Err(faulty(faults));
        }
        warnings.extend(told());
        let warning = |fault| Diagnostic { severity: Severity::Warning, ..self.origin.blame(fault) };
        let warnings = warnings.into_iter().map(warning).collect();
        let mut files = self.files.clone();
        files.extend(self.manifest.library_file().zip(plugin.library().map(ToOwned::to_owned)));
        Ok(Trial { registry, files, warnings })
    }
}
