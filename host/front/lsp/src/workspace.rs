//! The scripts that are open, and the definitions that each of them can use.

use crate::document::{Document, words_of};
use crate::faults::{Checker, Findings};
use crate::project::{Definitions, Project, definitions_in};
use crate::uri;
use hotcast_loader::files::{Stamp, canonical};
use hotcast_model::syntax::{KeywordDefinition, KeywordSource};
use hotcast_registry::Registry;
use hotcast_script::{KeywordTable, print_keyword};
use lsp_types::{Location, Position, PublishDiagnosticsParams, Range, TextDocumentContentChangeEvent, Uri};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub struct Workspace {
    registry: Registry,
    /// The libraries that are loaded, as they were then.
    libraries: Vec<Option<Stamp>>,
    projects: BTreeMap<PathBuf, Project>,
    /// By URI.
    open: BTreeMap<String, Open>,
    /// Copies of the files that are compiled in, for the editor to show.
    copies: Option<TempDir>,
}

pub struct Open {
    pub document: Document,
    pub keywords: KeywordTable,
    uri: Uri,
    version: i32,
    path: Option<PathBuf>,
    definitions: Definitions,
    findings: Findings,
    is_unchecked: bool,
}

fn library_stamps(registry: &Registry) -> Vec<Option<Stamp>> {
    registry.plugins().iter().map(|plugin| plugin.library().and_then(Stamp::of)).collect()
}

impl Open {
    fn folder(&self) -> Option<&Path> {
        Project::folder_of(self.path.as_deref()?)
    }
}

impl Workspace {
    pub fn new(registry: Registry) -> Workspace {
        let libraries = library_stamps(&registry);
        Workspace { registry, libraries, projects: BTreeMap::new(), open: BTreeMap::new(), copies: None }
    }

    pub fn get(&self, uri: &Uri) -> Option<&Open> {
        self.open.get(uri.as_str())
    }

    pub fn open(&mut self, uri: Uri, version: i32, text: &str) {
        let path = uri::to_path(&uri);
        let document = Document::new(path.as_deref().unwrap_or(Path::new("")), text);
        let (definitions, (keywords, findings)) = (definitions_in(&document.script), Default::default());
        let open = Open { document, keywords, uri, version, path, definitions, findings, is_unchecked: true };
        self.open.insert(open.uri.as_str().to_owned(), open);
        self.look_at_files();
    }

    pub fn edit(&mut self, uri: &Uri, version: i32, changes: &[TextDocumentContentChangeEvent]) {
        let Some(open) = self.open.get_mut(uri.as_str()) else { return };
        for change in changes {
            open.document = open.document.edited(change.range, &change.text);
        }
        (open.version, open.is_unchecked) = (version, true);
        let old = std::mem::replace(&mut open.definitions, definitions_in(&open.document.script));
        if old.iter().map(|(old, _)| old).ne(open.definitions.iter().map(|(new, _)| new)) {
            self.gather_keywords();
        }
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.remove(uri.as_str());
        self.look_at_files();
    }

    /// Takes up what has been saved, and libraries that have been rebuilt.
    pub fn look_at_files(&mut self) {
        if library_stamps(&self.registry) != self.libraries {
            self.registry = self.registry.reload();
            self.libraries = library_stamps(&self.registry);
            for open in self.open.values_mut() {
                (open.findings, open.is_unchecked) = (Findings::default(), true);
            }
        }
        let folders: BTreeSet<&Path> = self.open.values().filter_map(Open::folder).collect();
        self.projects.retain(|folder, _| folders.contains(folder.as_path()));
        folders
            .into_iter()
            .for_each(|folder| self.projects.entry(folder.to_owned()).or_default().refresh(folder));
        self.gather_keywords();
    }

    /// The definitions that a script can use, the overridden ones first, each with its file and line.
    fn definitions<'a>(&'a self, script: &'a Open) -> Vec<(&'a KeywordDefinition, Option<PathBuf>, u32)> {
        let saved =
            script.folder().and_then(|folder| self.projects.get(folder)).into_iter().flat_map(|it| &it.files);
        let mut files: BTreeMap<&Path, &Definitions> =
            saved.map(|(path, (_, found))| (path.as_path(), found)).collect();
        let siblings = self.open.values().filter(|other| other.folder() == script.folder());
        files.extend(siblings.filter_map(|other| Some((other.path.as_deref()?, &other.definitions))));
        // A file that was loaded at the start may have changed since.
        let mut is_newer: BTreeMap<PathBuf, bool> = BTreeMap::new();
        let loaded = self.registry.definitions().filter(|(_, source)| {
            !*is_newer
                .entry(source.path.clone())
                .or_insert_with(|| files.contains_key(canonical(&source.path).as_path()))
        });
        let mut all: Vec<_> =
            loaded.map(|(definition, source)| (definition, Some(source.path), source.line)).collect();
        files.retain(|path, _| Some(*path) != script.path.as_deref());
        for (path, found) in
            files.into_iter().map(|(path, found)| (Some(path), found)).chain([(None, &script.definitions)])
        {
            all.extend(found.iter().map(|(definition, line)| (definition, path.map(Path::to_owned), *line)));
        }
        all
    }

    fn gather_keywords(&mut self) {
        for key in self.open.keys().cloned().collect::<Vec<_>>() {
            let open = &self.open[&key];
            let latest: BTreeMap<String, &KeywordDefinition> = self
                .definitions(open)
                .into_iter()
                .map(|(definition, ..)| (definition.key(), definition))
                .collect();
            let gone =
                open.keywords.keys().filter(|key| !latest.contains_key(*key)).map(|key| (key.clone(), None));
            let new = latest.iter().filter(|(key, new)| open.keywords.get(*key) != Some(**new));
            let changes: Vec<_> =
                gone.chain(new.map(|(key, new)| (key.clone(), Some((*new).clone())))).collect();
            let Some(open) = self.open.get_mut(&key).filter(|_| !changes.is_empty()) else { continue };
            let mut changed = BTreeSet::new();
            for (key, definition) in changes {
                changed
                    .extend(open.keywords.remove(&key).iter().chain(&definition).map(|it| it.name.clone()));
                open.keywords.extend(definition.map(|definition| (key, definition)));
            }
            open.findings.forget(&with_users(changed, &open.keywords));
            open.is_unchecked = true;
        }
    }

    /// The faults of each script that may have others than when this was last called.
    pub fn fresh_faults(&mut self) -> Vec<PublishDiagnosticsParams> {
        let check = |open: &mut Open| {
            let project = open.folder().and_then(|folder| self.projects.get(folder));
            let has_native_code = project.is_some_and(|project| project.has_native_code);
            let checker =
                Checker { keywords: &open.keywords, natives: self.registry.natives(), has_native_code };
            open.is_unchecked = false;
            PublishDiagnosticsParams::new(
                open.uri.clone(),
                open.findings.update(&open.document, &checker),
                Some(open.version),
            )
        };
        self.open.values_mut().filter(|open| open.is_unchecked).map(check).collect()
    }

    /// Where the definition with this key is that the script uses.
    pub fn locate(&mut self, uri: &Uri, key: &str) -> Option<Location> {
        let open = self.get(uri)?;
        let wanted = open.keywords.keyword(key)?;
        let (_, path, line) =
            self.definitions(open).into_iter().rfind(|(definition, ..)| *definition == wanted)?;
        let uri = match path {
            None => uri.clone(),
            Some(path) if path.is_file() => uri::from_path(&path)?,
            Some(path) => uri::from_path(&self.copy_of(&path).ok()?)?,
        };
        let start = Position::new(line - 1, 0);
        Some(Location::new(uri, Range::new(start, start)))
    }

    /// A file that is compiled in, written where the editor can read it until the server ends.
    fn copy_of(&mut self, path: &Path) -> std::io::Result<PathBuf> {
        let bytes = self.registry.card_file_bytes(path).ok_or(std::io::ErrorKind::NotFound)?;
        let folder = match &mut self.copies {
            Some(folder) => folder,
            none => none.insert(tempfile::Builder::new().prefix("hotcast-lsp-").tempdir()?),
        };
        let copy =
            folder.path().join(path.to_string_lossy().replace(['<', '>'], "").replace(['/', '\\'], "."));
        if !copy.exists() {
            std::fs::write(&copy, bytes)?;
            let mut permissions = copy.metadata()?.permissions();
            permissions.set_readonly(true);
            std::fs::set_permissions(&copy, permissions)?;
        }
        Ok(copy)
    }
}

/// These names, and those of the definitions that use them, however indirectly.
fn with_users(mut names: BTreeSet<String>, keywords: &KeywordTable) -> BTreeSet<String> {
    let mut others: Vec<(&str, String)> =
        keywords.values().map(|it| (it.name.as_str(), print_keyword(it))).collect();
    loop {
        let uses_one = |(_, text): &mut (&str, String)| words_of(text).any(|word| names.contains(word));
        let users: Vec<String> = others.extract_if(.., uses_one).map(|(name, _)| name.to_owned()).collect();
        if users.is_empty() {
            return names;
        }
        names.extend(users);
    }
}
