//! `plugin.toml`.

use crate::SourceFile;
use crate::toml_file::TomlFile;
use hotcast_plugin_api::API_VERSION;
use hotcast_script::Rarity;
use hotcast_text::Diagnostic;
use semver::{Version, VersionReq};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::Path;

pub const MANIFEST: &str = "plugin.toml";
const FORMAT: i64 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub name: String,
    pub version: Version,
    /// The plugin API that it needs at least.
    api: Option<VersionReq>,
    #[serde(default)]
    pub description: String,
    /// The crate of its native code, if it has any.
    pub library: Option<String>,
    #[serde(default)]
    pub needs: BTreeMap<String, VersionReq>,
    #[serde(default)]
    pub rarities: BTreeMap<Rarity, Vec<String>>,
    #[serde(rename = "format")]
    _format: Option<i64>,
}

impl Manifest {
    pub fn read(file: &SourceFile) -> Result<Manifest, Diagnostic> {
        let toml = TomlFile::new(file)?;
        let manifest: Manifest = toml.read("format", FORMAT)?;
        if !is_plain_name(&manifest.name) {
            return Err(toml.error("name", "a plugin's name has only letters, digits, `-` and `_`"));
        }
        if manifest.library.as_deref().is_some_and(|library| !is_plain_name(library)) {
            return Err(
                toml.error("library", "`library` is the crate's name, with no folder, `lib` or extension")
            );
        }
        let is_met = |api: &VersionReq| Version::parse(API_VERSION).is_ok_and(|ours| api.matches(&ours));
        match &manifest.api {
            Some(api) if !is_met(api) => {
                Err(toml.error("api", format!("it needs plugin API {api}, and this host has {API_VERSION}")))
            }
            _ => Ok(manifest),
        }
    }

    /// That of a plugin's folder.
    pub fn of_folder(folder: &Path) -> Result<Manifest, Diagnostic> {
        SourceFile::read(&folder.join(MANIFEST)).and_then(|file| Manifest::read(&file))
    }

    /// The name of its library's file on this platform.
    pub fn library_file(&self) -> Option<String> {
        self.library.as_deref().map(crate::library::file_name)
    }

    /// The manifest of a library that comes with none.
    pub(super) fn implied(name: &str, version: &str) -> Manifest {
        Manifest {
            name: name.to_owned(),
            version: version.parse().unwrap_or(Version::new(0, 0, 0)),
            api: None,
            description: String::new(),
            library: None,
            needs: BTreeMap::new(),
            rarities: BTreeMap::new(),
            _format: None,
        }
    }
}

fn is_plain_name(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
}
