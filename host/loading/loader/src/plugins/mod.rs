//! Plugins: where they are, what they need, and what they provide.

mod discover;
mod manifest;
mod order;
mod provided;
mod strays;

pub use discover::{Builds, Found, discover, library_candidates};
pub use manifest::{MANIFEST, Manifest};
pub use order::in_load_order;
pub use provided::{Catalog, Provided};
pub use strays::PACK_EXTENSION;

use crate::SourceFile;
use crate::files::{Contents, Role};
use crate::library::Library;
use hotcast_plugin_api::abi::{EvaluatorEntry, GameEntry, Part, RootRef, StrategyEntry};
use hotcast_script::Rarity;
use hotcast_text::Diagnostic;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A plugin that is loaded.
#[derive(Clone)]
pub struct Plugin {
    manifest: Manifest,
    /// The folder or library that it was found as; none if it is built in.
    origin: Option<PathBuf>,
    code: Option<Code>,
    pub contents: Arc<Contents>,
}

/// A plugin's native code.
#[derive(Clone)]
struct Code {
    loaded: Library,
    /// None if it is built in.
    library: Option<PathBuf>,
}

impl Plugin {
    pub fn name(&self) -> &str {
        &self.manifest.name
    }

    pub fn version(&self) -> String {
        self.manifest.version.to_string()
    }

    pub fn description(&self) -> &str {
        &self.manifest.description
    }

    /// Its library, or its folder if it has none; `None` if it is built in.
    pub fn path(&self) -> Option<&Path> {
        self.library().or(self.origin.as_deref())
    }

    /// The library that its native code was loaded from.
    pub fn library(&self) -> Option<&Path> {
        self.code.as_ref()?.library.as_deref()
    }

    /// The folder that holds its `plugin.toml`, unless it is a library alone or built in.
    pub fn folder(&self) -> Option<&Path> {
        self.origin.as_deref().filter(|origin| Some(*origin) != self.library())
    }

    /// The names of a set's cards by rarity, reprints included.
    pub fn rarities(&self) -> &BTreeMap<Rarity, Vec<String>> {
        &self.manifest.rarities
    }

    /// The plugins that it needs.
    pub fn needs(&self) -> impl Iterator<Item = &str> {
        self.manifest.needs.keys().map(String::as_str)
    }

    /// Its native parts and hooks, each with the name of its kind.
    pub fn parts(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.part_entries().iter().map(|part| (part.name.as_str(), part.kind.name()))
    }

    /// The pieces of script that a native part can run.
    pub fn fragments(&self, part: &str) -> impl Iterator<Item = &str> + use<'_> {
        let entry = self.part_entries().iter().find(|entry| entry.name == part);
        entry.into_iter().flat_map(|entry| entry.fragments.iter().map(|fragment| fragment.as_str()))
    }

    /// An error if its library was built as another version than its manifest has. Such a plugin still loads.
    pub fn version_fault(&self) -> Option<Diagnostic> {
        let (built_as, version) = (self.root()?.version(), self.version());
        let message = format!(
            "plugin `{}` is {version} in {MANIFEST}, but its library was built as {built_as}; \
             give it the same `version` in Cargo.toml, and build it again",
            self.name()
        );
        let path = self.folder().map_or_else(|| self.location(), |folder| folder.join(MANIFEST));
        (built_as != version.as_str()).then(|| Diagnostic::error(&path, 0, message))
    }

    pub fn strategies(&self) -> impl Iterator<Item = &str> {
        self.strategy_entries().iter().map(|entry| entry.name.as_str())
    }

    pub fn evaluators(&self) -> impl Iterator<Item = &str> {
        self.evaluator_entries().iter().map(|entry| entry.name.as_str())
    }

    pub fn games(&self) -> impl Iterator<Item = &str> {
        self.game_entries().iter().map(|entry| entry.name.as_str())
    }

    /// The case files of its suite.
    pub fn cases(&self) -> impl Iterator<Item = &SourceFile> {
        self.contents.with_role(Role::Cases)
    }

    /// Where it is, for a diagnostic.
    pub fn location(&self) -> PathBuf {
        self.origin.clone().unwrap_or_else(|| format!("<{}>", self.name()).into())
    }

    /// Whether both have their code from the same load of one library, or have none.
    pub fn is_same_build(&self, other: &Plugin) -> bool {
        self.code.as_ref().map(|code| &code.loaded) == other.code.as_ref().map(|code| &code.loaded)
    }

    /// It and its entries last only as long as the library is held.
    fn root(&self) -> Option<RootRef> {
        self.code.as_ref().map(|code| code.loaded.root())
    }

    fn part_entries(&self) -> &'static [Part] {
        self.root().map_or(&[], |root| root.parts().as_slice())
    }

    fn strategy_entries(&self) -> &'static [StrategyEntry] {
        self.root().map_or(&[], |root| root.strategies().as_slice())
    }

    fn evaluator_entries(&self) -> &'static [EvaluatorEntry] {
        self.root().map_or(&[], |root| root.evaluators().as_slice())
    }

    fn game_entries(&self) -> &'static [GameEntry] {
        self.root().and_then(|root| root.games()).map_or(&[], |games| games.as_slice())
    }
}
