//! Finding plugins and loading their code.
//!
//! There are tiers: built in, libraries beside the program, each install folder, and `--plugins`.
//! A plugin replaces one of the same name from an earlier tier, and within a tier the highest
//! version is used.

use super::manifest::{MANIFEST, Manifest};
use super::strays::{packed, strays_in};
use super::{Code, Plugin};
use crate::files::{Contents, Stamp, canonical, is_library, is_scratch};
use crate::library::{self, Library, LoadError, crate_name, file_name, first_party_crate};
use crate::{SourceFile, Sources};
use hotcast_text::{Diagnostic, Severity};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What came of loading each library file, so that a reload leaves unchanged ones alone.
pub type Libraries = BTreeMap<PathBuf, (Option<Stamp>, Result<Library, LoadError>)>;

/// What is known of the libraries of plugins that have their source with them.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Builds {
    /// By plugin folder, the library that cargo last made of it.
    pub libraries: BTreeMap<PathBuf, PathBuf>,
    /// The folders and libraries that are older than their source, and so mustn't be loaded.
    pub stale: BTreeSet<PathBuf>,
}

/// The plugins of some sources, before their needs are looked at.
#[derive(Clone, Default)]
pub struct Found {
    pub plugins: Vec<Plugin>,
    /// Every plugin folder that was met, whether or not it loaded.
    pub folders: Vec<PathBuf>,
    pub libraries: Libraries,
    pub diagnostics: Vec<Diagnostic>,
}

pub fn discover(sources: &Sources, builds: &Builds, previous: &Found) -> Found {
    let mut search = Search { sources, builds, previous, first_party: Vec::new(), found: Found::default() };
    for export in sources.bundle.plugins {
        let loaded = library::built_in(export)
            .map_err(|why| Diagnostic::error(Path::new("<built in>"), 0, why.to_string()));
        match loaded.and_then(|loaded| self_contained(Code { loaded, library: None })) {
            Ok(plugin) => search.found.plugins.push(plugin),
            Err(fault) => search.found.diagnostics.push(fault),
        }
    }
    search.first_party = search.found.plugins.iter().map(|plugin| first_party_crate(plugin.name())).collect();

    // `cargo run` refreshes only `deps/`, and the copy above it goes stale.
    let folders: Vec<PathBuf> =
        sources.library_folders().flat_map(|folder| [folder.join("deps"), folder]).collect();
    let beside =
        |name: &String| folders.iter().map(|folder| folder.join(file_name(name))).find(|path| path.is_file());
    let libraries: Vec<PathBuf> = search.first_party.iter().filter_map(beside).collect();
    search.tier(&libraries, Severity::Warning);
    for folder in sources.install_folders() {
        search.tier(&plugins_in(&folder), Severity::Error);
        search.found.diagnostics.extend(strays_in(&folder));
    }
    let named: Vec<PathBuf> = sources.plugins.iter().flat_map(|path| search.expand(path)).collect();
    search.tier(&named, Severity::Error);
    search.found
}

struct Search<'a> {
    sources: &'a Sources,
    builds: &'a Builds,
    previous: &'a Found,
    first_party: Vec<String>,
    found: Found,
}

impl Search<'_> {
    /// The plugins that one `--plugins` path stands for.
    fn expand(&mut self, path: &Path) -> Vec<PathBuf> {
        if path.file_name().is_some_and(|name| name == MANIFEST) {
            return vec![canonical(path).with_file_name("")];
        }
        if let Some(fault) = packed(path) {
            self.found.diagnostics.push(fault);
            return Vec::new();
        }
        if !path.is_dir() || self.is_plugin_folder(path) {
            return vec![path.to_owned()];
        }
        let (inside, strays) = (plugins_in(path), strays_in(path));
        if inside.is_empty() && strays.is_empty() {
            let message =
                format!("there is no plugin here: no {MANIFEST}, no library and no folder with a {MANIFEST}");
            self.found.diagnostics.push(Diagnostic::new(Severity::Warning, path, 0, message));
        }
        self.found.diagnostics.extend(strays);
        inside
    }

    fn is_plugin_folder(&self, path: &Path) -> bool {
        path.join(MANIFEST).exists() || self.previous.folders.iter().any(|folder| folder == path)
    }

    fn tier(&mut self, origins: &[PathBuf], severity: Severity) {
        self.load_libraries(origins.iter().filter(|origin| origin.is_file()));
        let mut taken: BTreeMap<String, Plugin> = BTreeMap::new();
        let mut seen = Vec::new();
        for origin in origins {
            if seen.contains(&canonical(origin)) {
                continue;
            }
            seen.push(canonical(origin));
            let loaded = if origin.is_dir() { self.folder(origin) } else { self.lone_library(origin) };
            let Some(plugin) = loaded.map_or_else(|failure| self.last_good(origin, failure, severity), Some)
            else {
                continue;
            };
            if let Some(rival) = taken.get(plugin.name()) {
                let is_newer = plugin.manifest.version > rival.manifest.version;
                let fault = if is_newer { passed_over(rival, &plugin) } else { passed_over(&plugin, rival) };
                self.found.diagnostics.push(fault);
                if !is_newer {
                    continue;
                }
            }
            taken.insert(plugin.name().to_owned(), plugin.clone());
            match self.found.plugins.iter_mut().find(|earlier| earlier.name() == plugin.name()) {
                Some(earlier) => *earlier = plugin,
                None => self.found.plugins.push(plugin),
            }
        }
    }

    /// Reports a plugin that didn't load, and finds the version of it that did, if any.
    fn last_good(
        &mut self,
        origin: &Path,
        Failure { name, mut fault }: Failure,
        severity: Severity,
    ) -> Option<Plugin> {
        let mut last =
            self.previous.plugins.iter().find(|plugin| plugin.origin.as_deref() == Some(origin)).cloned();
        if let Some(last) = last.as_mut().filter(|_| origin.is_dir()) {
            // Its scripts go on reloading while its library is broken.
            last.contents = Arc::new(Contents::read(origin));
        }
        let is_this = |plugin: &&Plugin| plugin.name() == name || first_party_crate(plugin.name()) == name;
        let standing_in = last.as_ref().or(self.found.plugins.iter().find(is_this));
        let instead = match standing_in {
            _ if last.is_some() => ". Its last good version stays in use".to_owned(),
            Some(Plugin { origin: None, .. }) => ". The built-in one is used instead".to_owned(),
            Some(other) => format!(". {} is used instead", other.location().display()),
            None => String::new(),
        };
        let name = standing_in.map_or(name.as_str(), Plugin::name);
        let why = if instead.is_empty() { &fault.message } else { fault.message.trim_end_matches('?') };
        fault.message = format!("plugin `{name}` was not loaded: {why}{instead}");
        self.found.diagnostics.push(Diagnostic { severity, ..fault });
        last
    }

    fn lone_library(&mut self, path: &Path) -> Result<Plugin, Failure> {
        let fresh = self
            .require_fresh(path, "its library is older than its source; build it again, or name its folder");
        let code = fresh.and_then(|()| self.code(path));
        code.and_then(self_contained).map_err(|fault| Failure { name: crate_name(path), fault })
    }

    fn require_fresh(&self, origin: &Path, otherwise: &str) -> Result<(), Diagnostic> {
        if self.builds.stale.contains(origin) { Err(Diagnostic::error(origin, 0, otherwise)) } else { Ok(()) }
    }

    fn folder(&mut self, folder: &Path) -> Result<Plugin, Failure> {
        self.found.folders.push(folder.to_owned());
        let manifest = Manifest::of_folder(folder);
        let name = canonical(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let manifest = manifest.map_err(|fault| Failure { name, fault })?;
        let code = manifest.library.as_ref().map(|library| self.folder_code(folder, &manifest.name, library));
        let code = code.transpose().map_err(|fault| Failure { name: manifest.name.clone(), fault })?;
        Ok(Plugin {
            manifest,
            origin: Some(folder.to_owned()),
            code,
            contents: Arc::new(Contents::read(folder)),
        })
    }

    fn folder_code(&mut self, folder: &Path, name: &str, library: &str) -> Result<Code, Diagnostic> {
        self.require_fresh(folder, "its library is missing or older than its source, which didn't build")?;
        let file = file_name(library);
        let own = library_candidates(folder)
            .map(|place| place.join(&file))
            .chain(self.builds.libraries.get(folder).cloned());
        // A first-party folder has no library of its own; its code is that of the plugin it replaces.
        let replaced = self
            .found
            .plugins
            .iter()
            .find(|plugin| plugin.name() == name)
            .and_then(|plugin| plugin.code.clone());
        let code = match (newest(own), replaced) {
            (Some(path), _) => self.code(&path)?,
            (None, Some(code)) if self.first_party.contains(&library.replace('-', "_")) => code,
            _ => match newest(shared_targets(folder).map(|place| place.join(&file))) {
                Some(path) => self.code(&path)?,
                None => {
                    let advice = if folder.join("Cargo.toml").exists() {
                        "; run `cargo build --release` there"
                    } else {
                        ""
                    };
                    return Err(Diagnostic::error(
                        folder,
                        0,
                        format!("its library {file} is missing{advice}"),
                    ));
                }
            },
        };
        let exported = code.loaded.root().name();
        if exported != name {
            let message =
                format!("its library {file} exports the plugin `{exported}`; the two names must agree");
            return Err(Diagnostic::error(&folder.join(MANIFEST), 0, message));
        }
        Ok(code)
    }

    fn code(&mut self, path: &Path) -> Result<Code, Diagnostic> {
        self.load_libraries([&path.to_owned()]);
        let loaded = self.found.libraries[path]
            .1
            .clone()
            .map_err(|why| Diagnostic::error(path, 0, why.to_string()))?;
        Ok(Code { loaded, library: Some(path.to_owned()) })
    }

    /// Loads those that are new or changed, together, since that saves child processes.
    fn load_libraries<'p>(&mut self, paths: impl IntoIterator<Item = &'p PathBuf>) {
        // Few enough for any system's command line.
        const AT_ONCE: usize = 32;
        let mut changed: Vec<(&Path, Option<Stamp>)> = Vec::new();
        for path in paths {
            if self.found.libraries.contains_key(path) || changed.iter().any(|(other, _)| other == path) {
                continue;
            }
            let known = match (Stamp::of(path), self.previous.libraries.get(path)) {
                (None, _) => (None, Err(LoadError::Missing)),
                (stamp, Some(known)) if known.0 == stamp => known.clone(),
                (stamp, _) => {
                    changed.push((path, stamp));
                    continue;
                }
            };
            self.found.libraries.insert(path.clone(), known);
        }
        for batch in changed.chunks(AT_ONCE) {
            let paths: Vec<&Path> = batch.iter().map(|(path, _)| *path).collect();
            let roots = library::load(&paths, &self.first_party, &self.sources.prober);
            let loaded =
                batch.iter().zip(roots).map(|(&(path, stamp), root)| (path.to_owned(), (stamp, root)));
            self.found.libraries.extend(loaded);
        }
    }
}

/// Two of one version are a clash, since nothing says which is meant.
fn passed_over(plugin: &Plugin, used: &Plugin) -> Diagnostic {
    let (name, place) = (plugin.name(), used.location());
    let (severity, why) = match plugin.manifest.version == used.manifest.version {
        true => (Severity::Error, "has that name too".to_owned()),
        false => (
            Severity::Warning,
            format!("is {}, which is newer than its {}", used.version(), plugin.version()),
        ),
    };
    let message = format!("plugin `{name}` was not loaded: {} {why}", place.display());
    Diagnostic::new(severity, &plugin.location(), 0, message)
}

/// Why a plugin didn't load, with the best guess at its name.
struct Failure {
    name: String,
    fault: Diagnostic,
}

/// A plugin that is only its code, with whatever files are compiled into that.
fn self_contained(code: Code) -> Result<Plugin, Diagnostic> {
    let (name, files) = (code.loaded.root().name().as_str(), code.loaded.root().files().as_slice());
    let manifest = match files.iter().find(|file| file.path == MANIFEST) {
        Some(file) => {
            let path = format!("<{name}>/{MANIFEST}").into();
            Manifest::read(&SourceFile { path, bytes: file.bytes.as_slice().into() })?
        }
        None => Manifest::implied(name, &code.loaded.root().version()),
    };
    let contents =
        Contents::embedded(name, files.iter().map(|file| (file.path.as_str(), file.bytes.as_slice())));
    let contents = if code.loaded.is_built_in() { contents } else { contents.copied() };
    Ok(Plugin { manifest, origin: code.library.clone(), code: Some(code), contents: Arc::new(contents) })
}

/// The libraries and plugin folders directly inside a folder, in order of name.
fn plugins_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_plugin = |path: &PathBuf| !is_scratch(path) && (is_library(path) || path.join(MANIFEST).exists());
    let mut plugins: Vec<PathBuf> = entries.filter(is_plugin).collect();
    plugins.sort();
    plugins
}

/// The folders in which a plugin folder's own library may be.
pub fn library_candidates(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    [folder.to_owned()].into_iter().chain(cargo_outputs(folder.join("target")))
}

/// Where cargo puts the library of a plugin that is in a workspace, or under `CARGO_TARGET_DIR`.
fn shared_targets(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let folder = canonical(folder);
    let workspaces = folder
        .ancestors()
        .filter(|above| above.join("Cargo.toml").exists())
        .map(|above| above.join("target"));
    let chosen = std::env::var_os("CARGO_TARGET_DIR").map(|target| folder.join(target));
    let targets: Vec<PathBuf> =
        workspaces.chain(chosen).filter(|_| folder.join("Cargo.toml").exists()).collect();
    targets.into_iter().flat_map(cargo_outputs)
}

fn cargo_outputs(target: PathBuf) -> [PathBuf; 4] {
    ["debug/deps", "debug", "release/deps", "release"].map(|inner| target.join(inner))
}

fn newest(paths: impl Iterator<Item = PathBuf>) -> Option<PathBuf> {
    let dated = paths.filter_map(|path| Some((Stamp::of(&path)?.modified, path)));
    dated.max_by_key(|(modified, _)| *modified).map(|(_, path)| path)
}
