//! Files in the user's data folder. Their names come from requests, so a name can only ever be one
//! plain file's, directly in the folder for its kind.

use crate::Registry;
use hotcast_text::fold_name;
use std::path::{Path, PathBuf};

const MAX_STEM_CHARS: usize = 50;
/// Names that Windows takes for devices, whatever their extension.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

#[derive(Debug, thiserror::Error)]
pub enum NamingError {
    #[error("the name needs a letter or a digit")]
    NoLetters,
    #[error("there is no data folder; set HOTCAST_DATA to one")]
    NoDataFolder,
    #[error("there are too many files called {0}")]
    TooMany(String),
}

/// A name as a file's stem: its letters and digits in lower case, with hyphens for all else.
pub fn stem(name: &str) -> Result<String, NamingError> {
    let folded = fold_name(name).replace('\'', "");
    let words: Vec<&str> =
        folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(MAX_STEM_CHARS).collect();
    match stem.trim_end_matches(|c: char| c.is_ascii_digit()) {
        _ if stem.is_empty() => Err(NamingError::NoLetters),
        bare if DEVICES.contains(&bare) => Ok(format!("{stem}-file")),
        _ => Ok(stem),
    }
}

pub fn folder(registry: &Registry, kind: &str) -> Result<PathBuf, NamingError> {
    registry.sources().own(kind).ok_or(NamingError::NoDataFolder)
}

/// A path for this name, numbered if need be so that no file is replaced.
pub fn fresh_path(
    registry: &Registry,
    kind: &str,
    name: &str,
    extension: &str,
) -> Result<PathBuf, NamingError> {
    let stem = stem(name)?;
    let first = folder(registry, kind)?.join(format!("{stem}.{extension}"));
    let numbered = (2..1000).map(|number| first.with_file_name(format!("{stem}-{number}.{extension}")));
    let mut paths = std::iter::once(first.clone()).chain(numbered);
    paths.find(|path| path.symlink_metadata().is_err()).ok_or_else(|| NamingError::TooMany(stem.clone()))
}

/// The stem and path of each such file directly in a folder, in order of name.
pub fn list(folder: &Path, extension: &str) -> Vec<(String, PathBuf)> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let wanted =
        paths.filter(|path| path.extension().is_some_and(|found| found == extension) && path.is_file());
    let mut files: Vec<_> =
        wanted.filter_map(|path| Some((path.file_stem()?.to_str()?.to_owned(), path))).collect();
    files.retain(|(stem, _)| !stem.starts_with('.'));
    files.sort();
    files
}
