//! The files under `cards/`, read from the source tree.

use hotcast_script::{KeywordTable, ScriptFile};
use std::path::{Path, PathBuf};

pub fn checkout() -> &'static Path {
    let mut folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    folders.find(|folder| folder.join("Cargo.lock").exists()).expect("every crate is in the workspace")
}

/// Every file under `cards/` with this extension, in order.
pub fn paths(extension: &str) -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![checkout().join("cards")]);
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|found| found == extension) {
                found.push(path);
            }
        }
    }
    found.sort();
    found
}

/// The script files but those of `cards/today`, whose generator checks each of its many cards.
pub fn kept_by_hand() -> impl Iterator<Item = PathBuf> {
    paths("cards").into_iter().filter(|path| !path.starts_with(checkout().join("cards/today")))
}

pub fn scripts() -> Vec<ScriptFile> {
    kept_by_hand().map(|path| ScriptFile::read(&path).unwrap()).collect()
}

pub fn keywords() -> KeywordTable {
    let mut table = KeywordTable::new();
    for keyword in scripts().iter().flat_map(ScriptFile::keywords) {
        let keyword = keyword.unwrap_or_else(|fault| panic!("{fault}"));
        assert_eq!(table.insert(keyword.key(), keyword), None, "a keyword is defined twice");
    }
    table
}
