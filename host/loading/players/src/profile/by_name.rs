//! The profiles of a registry. They are read when asked for, since that runs a plugin's code.

use super::Profile;
use hotcast_loader::plugins::Catalog;
use hotcast_loader::{SourceFile, UnknownName};
use hotcast_text::Diagnostic;
use std::collections::BTreeMap;
use std::path::Path;

struct Entry {
    latest: Result<SourceFile, Diagnostic>,
    /// What stands in while the latest is broken.
    last_good: Option<SourceFile>,
}

/// Profiles by name, and the user's own by path.
#[derive(Default)]
pub struct Profiles(BTreeMap<String, Entry>);

impl Profiles {
    /// A later file replaces an earlier one with its reference.
    pub fn new(
        files: impl Iterator<Item = (String, Result<SourceFile, Diagnostic>)>,
        catalog: &Catalog,
        previous: &Profiles,
        faults: &mut Vec<Diagnostic>,
    ) -> Profiles {
        let files: BTreeMap<_, _> = files.collect();
        let entry = |(reference, latest): (String, Result<SourceFile, Diagnostic>)| {
            let mut entry = Entry { latest, last_good: None };
            let old = previous
                .0
                .get(&reference)
                .filter(|old| old.latest != entry.latest || old.last_good.is_some());
            if let Some((old, Err(fault))) = old.map(|old| (old, entry.read(&reference, catalog))) {
                entry.last_good = old.read(&reference, catalog).ok().map(|profile| profile.file);
                faults.push(fault);
            }
            (reference, entry)
        };
        Profiles(files.into_iter().map(entry).collect())
    }

    /// A name or a file, then `+EVALUATOR` for another evaluator, and `@KEY=VALUE,...` for other limits or settings.
    pub fn get(&self, reference: &str, catalog: &Catalog) -> Result<Profile, Diagnostic> {
        match reference.rsplit_once('@') {
            Some((base, changes)) if changes.contains('=') && self.file(reference).is_err() => {
                let adjusted = self.get(base, catalog)?.adjusted(reference, changes);
                adjusted.map_err(|why| Diagnostic::error(Path::new(reference), 0, why.to_string()))
            }
            _ => self.get_plain(reference, catalog),
        }
    }

    fn get_plain(&self, reference: &str, catalog: &Catalog) -> Result<Profile, Diagnostic> {
        match (self.file(reference), reference.rsplit_once('+')) {
            (Err(_), Some((base, evaluator))) if is_name(evaluator) => {
                Profile::read(reference, &self.file(base)?, Some(evaluator), catalog)
            }
            (file, _) => Profile::read(reference, &file?, None, catalog),
        }
    }

    pub fn named(&self, name: &str, catalog: &Catalog) -> Result<Profile, Diagnostic> {
        let unknown = || UnknownName::new("profile", name, self.names()).to_string();
        let entry = self.0.get(name).filter(|_| is_name(name));
        entry.ok_or_else(|| Diagnostic::error(Path::new(name), 0, unknown()))?.read(name, catalog)
    }

    fn file(&self, reference: &str) -> Result<SourceFile, Diagnostic> {
        let path = Path::new(reference);
        match self.0.get(reference) {
            Some(entry) if !is_name(reference) || !path.is_file() => entry.in_use(),
            None if is_name(reference) && !path.is_file() => Err(Diagnostic::error(
                path,
                0,
                UnknownName::new("profile", reference, self.names()).to_string(),
            )),
            _ => SourceFile::read(path),
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|reference| is_name(reference))
    }
}

impl Entry {
    fn in_use(&self) -> Result<SourceFile, Diagnostic> {
        self.last_good.clone().map_or_else(|| self.latest.clone(), Ok)
    }

    fn read(&self, reference: &str, catalog: &Catalog) -> Result<Profile, Diagnostic> {
        Profile::read(reference, &self.in_use()?, None, catalog)
    }
}

fn is_name(reference: &str) -> bool {
    !reference.contains(std::path::is_separator) && !reference.ends_with(".toml")
}
