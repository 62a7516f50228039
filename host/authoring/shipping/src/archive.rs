//! The packed form of a plugin: a zip file of its folder.

use crate::error::{cant, refusal};
use crate::files::{Files, MAX_BYTES, MAX_DEPTH, check_size, is_portable, too_deep};
use hotcast_loader::files::{is_library, is_scratch};
use hotcast_text::Diagnostic;
use std::fs::{self, File};
use std::io::{self, BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// The first entry, which holds the format's version. Any other zip file of a plugin is read too.
const MARK: &str = ".hotcast-pack";
const VERSION: u32 = 1;
/// Where a zip file has the name of its first entry.
const FIRST_NAME_OFFSET: usize = 30;

/// Whether a file that starts so was written by `pack`.
pub fn is_pack(head: &[u8]) -> bool {
    head.starts_with(b"PK")
        && head.get(FIRST_NAME_OFFSET..).is_some_and(|name| name.starts_with(MARK.as_bytes()))
}

/// The same files always give the same bytes.
pub(crate) fn pack(files: &Files) -> io::Result<Vec<u8>> {
    let (mut zip, options) = (ZipWriter::new(Cursor::new(Vec::new())), SimpleFileOptions::default());
    zip.start_file(MARK, options)?;
    writeln!(zip, "{VERSION}")?;
    for (name, path) in files {
        zip.start_file(name, options)?;
        io::copy(&mut File::open(path)?, &mut zip)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Writes plain files under `into`, which is empty, and nowhere else. Nothing is written unless every entry is in order.
pub(crate) fn unpack(path: &Path, into: &Path) -> Result<(), Diagnostic> {
    let file = File::open(path).map_err(cant("read it", path))?;
    check_size(path, 0, file.metadata().map_err(cant("read it", path))?.len())?;
    let unreadable = |error| refusal(path, format!("it is not a packed plugin, or is damaged: {error}"));
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(unreadable)?;
    let (count, mut bytes, mut wanted) = (zip.len(), 0u64, Vec::new());
    for index in 0..count {
        let mut entry = zip.by_index(index).map_err(unreadable)?;
        bytes = bytes.saturating_add(entry.size());
        check_size(path, count, bytes)?;
        let name = entry.name().map_err(unreadable)?.into_owned();
        if name == MARK {
            check_version(path, &mut entry)?;
        } else if entry.is_symlink() {
            return Err(refusal(
                path,
                format!("`{name}` in it is a link, and a packed plugin has only files"),
            ));
        }
        let place = place_of(&name, path)?;
        // macOS adds a twin of each file.
        let is_junk = place.starts_with("__MACOSX") || place.iter().any(|part| is_scratch(part.as_ref()));
        wanted.extend((!is_junk && !entry.is_dir()).then_some((index, place)));
    }
    // A library goes last, so that it isn't taken to be older than its source.
    wanted.sort_by_key(|(_, place)| is_library(place));
    for (index, place) in wanted {
        let entry = zip.by_index(index).map_err(unreadable)?;
        let size = entry.size();
        extract(entry, size, &into.join(&place))
            .map_err(cant(&format!("unpack `{}`", place.display()), path))?;
    }
    Ok(())
}

fn check_version(path: &Path, mark: impl Read) -> Result<(), Diagnostic> {
    let text = io::read_to_string(mark.take(16)).map_err(cant("read it", path))?;
    match text.trim().parse() {
        Ok(1..=VERSION) => Ok(()),
        _ => Err(refusal(
            path,
            format!("it is packed in format {}, and this program reads up to {VERSION}", text.trim()),
        )),
    }
}

/// Windows' tools part folders with `\`.
fn place_of(name: &str, archive: &Path) -> Result<PathBuf, Diagnostic> {
    let parts = name.strip_suffix(['/', '\\']).unwrap_or(name).split(['/', '\\']);
    let parts: Vec<&str> = parts.filter(|part| *part != ".").collect();
    if !parts.iter().all(|part| is_portable(part)) {
        return Err(refusal(archive, format!("`{name}` in it would be outside the plugin's folder")));
    }
    if parts.len() > MAX_DEPTH { Err(too_deep(archive)) } else { Ok(parts.into_iter().collect()) }
}

fn extract(entry: impl Read, size: u64, to: &Path) -> io::Result<()> {
    fs::create_dir_all(hotcast_storage::folder_of(to))?;
    let written = io::copy(&mut entry.take(size.min(MAX_BYTES) + 1), &mut File::create_new(to)?)?;
    if written == size { Ok(()) } else { Err(io::Error::other("it is not of the size that it claims")) }
}
