//! The scripts that are loaded together with one that is open, and what they define.

use hotcast_loader::files::{Stamp, canonical, files_under, has_extension};
use hotcast_loader::plugins::{MANIFEST, Manifest};
use hotcast_model::syntax::KeywordDefinition;
use hotcast_script::{EXTENSION, ScriptFile};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Each with the line of its heading, from 1.
pub type Definitions = Vec<(KeywordDefinition, u32)>;

pub fn definitions_in(script: &ScriptFile) -> Definitions {
    script.definitions().filter_map(|(block, definition)| Some((definition.ok()?, block.line))).collect()
}

/// All under a folder called `cards`, or else the scripts that are directly in one folder.
#[derive(Default)]
pub struct Project {
    /// As they were last saved.
    pub files: BTreeMap<PathBuf, (Option<Stamp>, Definitions)>,
    /// It is a plugin with a library, so its cards may name native parts that aren't loaded.
    pub has_native_code: bool,
}

impl Project {
    pub fn folder_of(file: &Path) -> Option<&Path> {
        file.ancestors().find(|folder| folder.ends_with("cards")).or(file.parent())
    }

    /// Reads the files that have changed.
    pub fn refresh(&mut self, folder: &Path) {
        let paths: Vec<PathBuf> = match folder.ends_with("cards") {
            true => files_under(folder).into_iter().flatten().collect(),
            false => folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect(),
        };
        let mut known = std::mem::take(&mut self.files);
        for path in paths.iter().filter(|path| has_extension(path, &[EXTENSION]) && path.is_file()) {
            let (path, stamp) = (canonical(path), Stamp::of(path));
            let read =
                || (stamp, ScriptFile::read(&path).map(|script| definitions_in(&script)).unwrap_or_default());
            let file = known.remove(&path).filter(|(old, _)| *old == stamp).unwrap_or_else(read);
            self.files.insert(path, file);
        }
        let plugin = folder.parent().filter(|above| above.join(MANIFEST).is_file());
        self.has_native_code =
            plugin.is_some_and(|it| Manifest::of_folder(it).is_ok_and(|it| it.library.is_some()));
    }
}
