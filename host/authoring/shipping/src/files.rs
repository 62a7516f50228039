//! Which files of a folder make up the plugin, and how many and how large they may be.

use crate::error::{cant, refusal};
use hotcast_loader::files::{canonical, has_extension, is_scratch};
use hotcast_loader::plugins::PACK_EXTENSION;
use hotcast_text::Diagnostic;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) const MAX_FILES: usize = 10_000;
pub(crate) const MAX_BYTES: u64 = 512 << 20;
pub(crate) const MAX_DEPTH: usize = 32;

/// Where each file is now, by its name in the plugin, which has `/` between folders.
pub(crate) type Files = BTreeMap<String, PathBuf>;

/// Refuses a plugin that is past the limits.
pub(crate) fn check_size(path: &Path, files: usize, bytes: u64) -> Result<(), Diagnostic> {
    match (files > MAX_FILES, bytes > MAX_BYTES) {
        (true, _) => Err(refusal(path, format!("a plugin has at most {MAX_FILES} files and folders"))),
        (_, true) => Err(refusal(path, format!("a plugin has at most {} MB", MAX_BYTES >> 20))),
        _ => Ok(()),
    }
}

pub(crate) fn too_deep(path: &Path) -> Diagnostic {
    refusal(path, format!("a plugin's folders are at most {MAX_DEPTH} deep"))
}

/// All but hidden files, editors' backups, cargo's output and earlier packs.
pub(crate) fn plugin_files(folder: &Path) -> Result<Files, Diagnostic> {
    let (root, mut files, mut bytes) = (canonical(folder), Files::new(), 0);
    let is_left_out = |entry: &walkdir::DirEntry| {
        let path = entry.path();
        let is_output = path == folder.join("target") || path.join("CACHEDIR.TAG").exists();
        entry.depth() > 0 && (is_scratch(path) || is_output || has_extension(path, &[PACK_EXTENSION]))
    };
    let walk = walkdir::WalkDir::new(folder).follow_links(true).into_iter();
    for (count, entry) in walk.filter_entry(|entry| !is_left_out(entry)).enumerate() {
        let entry = match entry {
            // An editor's lock file is a link to nowhere.
            Err(error) if error.depth() > 0 && error.path().is_some_and(is_scratch) => continue,
            entry => entry.map_err(cant("read it", folder))?,
        };
        let path = entry.path();
        if entry.path_is_symlink() && !canonical(path).starts_with(&root) {
            return Err(refusal(
                path,
                "this link leads out of the plugin's folder; put a copy there instead",
            ));
        } else if entry.depth() > MAX_DEPTH {
            return Err(too_deep(path));
        } else if entry.file_type().is_file() {
            bytes += entry.metadata().map_err(cant("read it", path))?.len();
            let parts = path.strip_prefix(folder).unwrap_or(path).iter();
            let parts: Option<Vec<&str>> =
                parts.map(|part| part.to_str().filter(|it| is_portable(it))).collect();
            let parts = parts.ok_or_else(|| refusal(path, "its name must be UTF-8, with no `\\` or `:`"))?;
            files.insert(parts.join("/"), path.to_owned());
        }
        check_size(folder, count, bytes)?;
    }
    Ok(files)
}

/// Whether a file or folder of this name stays where it is put, on any platform.
pub(crate) fn is_portable(name: &str) -> bool {
    !["", ".", ".."].contains(&name) && !name.contains(['/', '\\', ':', '\0'])
}

/// What only cargo needs. An installed plugin has none of it, so that it is never built again unasked.
pub(crate) fn is_rust_source(name: &str) -> bool {
    ["Cargo.toml", "Cargo.lock", "build.rs"].contains(&name)
        || name.starts_with("sdk/")
        || name.ends_with(".rs")
}
