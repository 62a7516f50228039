//! The user's own card files, of which the workshop changes one block at a time.

use hotcast_loader::files_under;
use hotcast_registry::{CardEntry, Registry, own_files};
use hotcast_script::{BlockKind, EXTENSION, ScriptFile, VERSION};
use hotcast_text::fold_name;
use std::ops::Range;
use std::path::{Path, PathBuf};

const KIND: &str = "cards";

/// Whether the card in force is one in the user's folder.
pub fn is_own(registry: &Registry, entry: &CardEntry) -> bool {
    registry.sources().own(KIND).is_some_and(|folder| entry.source().path.starts_with(folder))
}

/// A block in one of the user's files.
struct Place {
    path: PathBuf,
    text: String,
    lines: Range<usize>,
    is_alone: bool,
}

fn find(registry: &Registry, kind: BlockKind, name: &str) -> Result<Option<Place>, String> {
    let (folder, name) = (own_files::folder(registry, KIND)?, fold_name(name));
    let real_folder = folder.canonicalize().unwrap_or_else(|_| folder.clone());
    // A file behind a link is someone else's to edit.
    let is_inside = |path: &PathBuf| path.canonicalize().is_ok_and(|real| real.starts_with(&real_folder));
    let files = files_under(&folder).into_iter().flatten().filter(is_inside);
    Ok(files.filter(|path| path.extension().is_some_and(|found| found == EXTENSION)).find_map(|path| {
        let text = hotcast_text::read_file(&path).ok()?;
        let file = ScriptFile::split(&path, text.clone());
        let block =
            file.blocks().iter().find(|block| block.kind == kind && fold_name(&block.name) == name)?;
        let first = block.line as usize - 1;
        let lines = first..first + file.source(block).lines().count();
        let is_filler = |line: &str| line.trim().is_empty() || line.starts_with("version ");
        let is_alone =
            text.lines().enumerate().all(|(number, line)| lines.contains(&number) || is_filler(line));
        Some(Place { path, text, lines, is_alone })
    }))
}

impl Place {
    fn replace(&self, block: &str) -> Result<(), String> {
        let mut lines: Vec<&str> = self.text.split_inclusive('\n').collect();
        lines.splice(self.lines.clone(), [block]);
        own_files::save(&self.path, &lines.concat())
    }
}

pub(super) fn put(registry: &Registry, kind: BlockKind, name: &str, script: &str) -> Result<PathBuf, String> {
    let block = format!("{}\n", script.trim_end());
    if let Some(place) = find(registry, kind, name)? {
        return place.replace(&block).map(|()| place.path);
    }
    let stem = own_files::stem(name).unwrap_or_else(|_| "card".to_owned());
    let path = own_files::fresh_path(registry, KIND, &stem, EXTENSION)?;
    own_files::save(&path, &format!("version {VERSION}\n\n{block}")).map(|()| path)
}

/// Takes the user's version of a card out of its file, and the file too if nothing else is in it.
pub fn remove_card(registry: &Registry, name: &str) -> Result<(), String> {
    let place = find(registry, BlockKind::Card, name)?
        .ok_or_else(|| format!("you have no version of your own of {name}"))?;
    let failed = |path: &Path, error| format!("can't remove {}: {error}", path.display());
    if place.is_alone {
        std::fs::remove_file(&place.path).map_err(|error| failed(&place.path, error))
    } else {
        place.replace("")
    }
}
