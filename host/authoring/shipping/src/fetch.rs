//! Getting a plugin's folder from a folder, a packed file or a git repository.

use crate::archive::unpack;
use crate::error::{cant, refusal};
use crate::files::{Files, plugin_files};
use hotcast_loader::files::{canonical, is_scratch};
use hotcast_loader::plugins::{MANIFEST, Manifest};
use hotcast_text::Diagnostic;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// A plugin's folder. None of its code has been run.
pub struct Fetched {
    pub manifest: Manifest,
    pub(crate) folder: PathBuf,
    pub(crate) files: Files,
    pub(crate) origin: Origin,
}

/// What the user named, and the copy of it that is worked on, if it isn't a folder.
pub(crate) struct Origin {
    source: PathBuf,
    copy: Option<TempDir>,
}

impl Origin {
    /// Tells of a fault in the copy as one in the source.
    pub fn blame(&self, fault: Diagnostic) -> Diagnostic {
        let Some(copy) = self.copy.as_ref().map(|copy| canonical(copy.path())) else { return fault };
        let message = fault.message.replace(&*copy.to_string_lossy(), &self.source.to_string_lossy());
        let inner = fault.path.strip_prefix(&copy).map(|inner| self.source.iter().chain(inner).collect());
        Diagnostic { path: inner.unwrap_or(fault.path), message, ..fault }
    }
}

impl Fetched {
    /// A folder is taken as it is, unless it is a bare repository or a `reference` names a branch or tag.
    pub fn from(source: &Path, reference: Option<&str>) -> Result<Fetched, Diagnostic> {
        let is_bare = source.join("HEAD").is_file() && source.join("objects").is_dir();
        if source.is_dir() && !is_bare && reference.is_none() {
            return Fetched::folder(source);
        }
        let copy = tempfile::tempdir().map_err(cant("make a temporary folder for it", source))?;
        let place = canonical(copy.path());
        match (source.is_file(), reference) {
            (true, None) => unpack(source, &place)?,
            (true, Some(_)) => return Err(refusal(source, "only a git repository has branches and tags")),
            _ if source.is_dir() || is_git_address(source) => clone(source, reference, &place)?,
            _ => return Err(refusal(source, "there is no such file or folder, and it is no git address")),
        }
        let origin = Origin { source: source.to_owned(), copy: Some(copy) };
        match read(&place) {
            Ok((manifest, folder, files)) => Ok(Fetched { manifest, folder, files, origin }),
            Err(fault) => Err(origin.blame(fault)),
        }
    }

    pub fn folder(folder: &Path) -> Result<Fetched, Diagnostic> {
        let origin = Origin { source: folder.to_owned(), copy: None };
        read(folder).map(|(manifest, folder, files)| Fetched { manifest, folder, files, origin })
    }

    pub fn has_native_code(&self) -> bool {
        self.manifest.library.is_some()
    }
}

fn read(place: &Path) -> Result<(Manifest, PathBuf, Files), Diagnostic> {
    let folder = plugin_folder(place)?;
    // The files come first, since the manifest could be a link to anything.
    let files = plugin_files(&folder)?;
    Ok((Manifest::of_folder(&folder)?, folder, files))
}

/// `place`, or the one folder in it that is a plugin, as in a zip file of a folder.
fn plugin_folder(place: &Path) -> Result<PathBuf, Diagnostic> {
    if place.join(MANIFEST).is_file() {
        return Ok(place.to_owned());
    }
    let inside =
        place.read_dir().map_err(cant("read it as a folder", place))?.flatten().map(|entry| entry.path());
    let is_plugin =
        |inner: &PathBuf| !is_scratch(inner) && !inner.is_symlink() && inner.join(MANIFEST).is_file();
    match &inside.filter(is_plugin).collect::<Vec<_>>()[..] {
        [only] => Ok(only.clone()),
        [] => Err(refusal(place, format!("there is no plugin here: it has no {MANIFEST}"))),
        several => Err(refusal(place, format!("it holds {} plugins; name the folder of one", several.len()))),
    }
}

/// A URL, or `user@host:path`.
fn is_git_address(source: &Path) -> bool {
    let text = source.to_string_lossy();
    text.contains("://")
        || text.split_once(':').is_some_and(|(host, _)| host.contains('@') && !host.contains('/'))
}

fn clone(address: &Path, reference: Option<&str>, into: &Path) -> Result<(), Diagnostic> {
    let output = Command::new("git")
        .args(["clone", "--quiet", "--no-local", "--depth=1"])
        .args(reference.map(|reference| format!("--branch={reference}")))
        .arg("--")
        .args([address, into])
        .stdin(Stdio::null())
        .output()
        .map_err(cant("run git", address))?;
    let complaint = hotcast_text::single_spaced(&String::from_utf8_lossy(&output.stderr));
    if output.status.success() {
        Ok(())
    } else {
        Err(refusal(address, format!("git can't clone it: {complaint}")))
    }
}
