//! Plugins that were put where plugins go, in a form that doesn't load.

use super::MANIFEST;
use crate::files::{has_extension, is_library, is_scratch};
use hotcast_text::Diagnostic;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The usual ending of what `plugin pack` writes, which is a zip file.
pub const PACK_EXTENSION: &str = "hotcast";

/// How far below a folder a plugin is looked for.
const MAX_DEPTH: usize = 3;

/// An error for each packed file in a folder of plugins, and each plugin that is too deep in it.
pub(super) fn strays_in(folder: &Path) -> Vec<Diagnostic> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut others: Vec<_> =
        entries.filter(|path| !is_scratch(path) && !path.join(MANIFEST).exists()).collect();
    others.sort();
    others.iter().filter_map(|path| packed(path).or_else(|| nested(path))).collect()
}

pub(super) fn packed(path: &Path) -> Option<Diagnostic> {
    let is_zip = || {
        let mut head = [0; 4];
        File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok() && head == *b"PK\x03\x04"
    };
    let advice = match path {
        _ if !path.is_file() => return None,
        _ if has_extension(path, &[PACK_EXTENSION]) || is_zip() => "`hotcast plugin install` takes it",
        _ if has_extension(path, &["tar", "tgz", "gz", "xz", "bz2", "zst", "7z", "rar"]) => "unpack it first",
        _ => return None,
    };
    Some(Diagnostic::error(path, 0, format!("a packed plugin is not loaded; {advice}")))
}

fn nested(path: &Path) -> Option<Diagnostic> {
    let inside =
        walkdir::WalkDir::new(path).min_depth(1).max_depth(MAX_DEPTH).sort_by_file_name().into_iter();
    // Cargo marks its output, which has every dependency's library.
    let is_wanted = |inner: &Path| !is_scratch(inner) && !inner.with_file_name("CACHEDIR.TAG").exists();
    let found: Vec<PathBuf> = inside
        .filter_entry(|entry| is_wanted(entry.path()))
        .flatten()
        .map(|entry| entry.into_path())
        .collect();
    let folder = found.iter().find(|file| file.ends_with(MANIFEST)).and_then(|manifest| manifest.parent());
    let plugin = folder.or(found.iter().map(PathBuf::as_path).find(|file| is_library(file)))?;
    let message = format!("a plugin this deep is not loaded; move it up into {}", path.parent()?.display());
    Some(Diagnostic::error(plugin, 0, message))
}
