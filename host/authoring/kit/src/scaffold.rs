//! A new plugin's files, made from `templates/`.

use hotcast_plugin_api::API_VERSION;
use hotcast_registry::Registry;
use hotcast_storage::folder_of;
use hotcast_text::Diagnostic;
use include_dir::{Dir, include_dir};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
/// The SDK isn't published, so a plugin in Rust gets a copy of its source.
static SDK_SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../../plugin-api/src");
const SDK_MANIFEST: &str = include_str!("../../../../plugin-api/Cargo.toml");
/// Starts the plugin on the versions that the host was built with. Cargo drops the rest.
const LOCK_FILE: &str = include_str!("../../../../Cargo.lock");

const MAX_NAME_CHARS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Scripts only.
    Set,
    NativeSet,
    Hook,
    Strategy,
    Evaluator,
}

/// A plugin that hasn't been written yet. Its files may be changed first.
#[derive(Clone, Debug)]
pub struct Scaffold {
    pub name: String,
    /// Their text, by path within the plugin's folder.
    pub files: BTreeMap<String, String>,
    pub(super) folder: PathBuf,
}

impl Scaffold {
    /// A plugin named after `folder`, which must be new or empty.
    pub fn new(folder: &Path, kind: Kind, registry: &Registry) -> Result<Scaffold, Diagnostic> {
        let refuse = |why: String| Err(Diagnostic::error(folder, 0, why));
        require_vacant(folder)?;
        let absolute = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
        let folded = hotcast_text::fold_name(&absolute.file_name().unwrap_or_default().to_string_lossy());
        let name =
            folded.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        let name = name.collect::<Vec<_>>().join("-");
        if !name.contains(char::is_alphanumeric) || name.len() > MAX_NAME_CHARS {
            return refuse(format!(
                "the plugin is named after its folder, which needs 1 to {MAX_NAME_CHARS} letters or digits"
            ));
        }
        if registry.plugin(&name).is_ok_and(|plugin| plugin.folder().is_none()) {
            return refuse(format!("there is a plugin called `{name}` already; choose another name"));
        }
        Ok(Scaffold { files: files(&name, kind), name, folder: folder.to_owned() })
    }

    /// Writes it elsewhere and then moves it into place, so that a failure leaves no half plugin.
    pub fn write(&self) -> Result<(), Diagnostic> {
        // Reading card data into it may have taken a while.
        require_vacant(&self.folder)?;
        self.write_files()
            .map_err(|error| Diagnostic::error(&self.folder, 0, format!("can't write it: {error}")))
    }

    fn write_files(&self) -> io::Result<()> {
        // A folder that exists may be someone's current one, so it is filled and not replaced.
        let exists = self.folder.is_dir();
        let near = if exists { &self.folder } else { folder_of(&self.folder) };
        fs::create_dir_all(near)?;
        let scratch = tempfile::tempdir_in(near)?;
        let draft = scratch.path().join("plugin");
        for (path, text) in &self.files {
            let path = draft.join(path);
            fs::create_dir_all(folder_of(&path))?;
            fs::write(path, text)?;
        }
        if !exists {
            return fs::rename(draft, &self.folder);
        }
        draft.read_dir()?.try_for_each(|entry| {
            entry.and_then(|entry| fs::rename(entry.path(), self.folder.join(entry.file_name())))
        })
    }
}

fn require_vacant(folder: &Path) -> Result<(), Diagnostic> {
    let is_empty = || folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty() {
        return Err(Diagnostic::error(folder, 0, "it exists already, and isn't an empty folder"));
    }
    Ok(())
}

fn files(name: &str, kind: Kind) -> BTreeMap<String, String> {
    let (description, templates): (_, &[&str]) = match kind {
        Kind::Set => ("A set of cards.", &["common", "set"]),
        Kind::NativeSet => ("A set of cards.", &["common", "rust", "set", "native-set"]),
        Kind::Hook => ("A change to the rules.", &["common", "rust", "hook"]),
        Kind::Strategy => ("An AI player.", &["common", "rust", "strategy"]),
        Kind::Evaluator => ("A score for positions.", &["common", "rust", "evaluator"]),
    };
    let is_rust = templates.contains(&"rust");
    let snake = name.replace('-', "_");
    // A prefix makes any name a legal crate or keyword.
    let crate_name = format!("plugin_{snake}");
    let word = if name.starts_with(char::is_alphabetic) { &snake } else { &crate_name };
    let capitalised =
        snake.split('_').filter(|word| !word.is_empty()).map(|word| word[..1].to_uppercase() + &word[1..]);
    let title = capitalised.collect::<Vec<_>>().join(" ");
    let library = if is_rust { format!("library = \"{crate_name}\"\n") } else { String::new() };
    let values = [
        ("@name@", name),
        ("@Title@", &title),
        ("@word@", word),
        ("@crate@", &crate_name),
        ("@library@", &library),
        ("@description@", description),
        ("@api@", API_VERSION),
    ];
    let fill =
        |text: &str| values.iter().fold(text.to_owned(), |text, (key, value)| text.replace(key, value));

    let mut files = BTreeMap::new();
    for template in templates.iter().filter_map(|template| TEMPLATES.get_dir(template)) {
        // `.in` keeps cargo and git from acting on a template.
        files.extend(
            texts(template).into_iter().map(|(path, text)| (fill(path.trim_end_matches(".in")), fill(text))),
        );
    }
    if is_rust {
        files.extend(
            texts(&SDK_SOURCE).into_iter().map(|(path, text)| (format!("sdk/src/{path}"), text.to_owned())),
        );
        files.insert("sdk/Cargo.toml".to_owned(), SDK_MANIFEST.to_owned());
        files.insert("Cargo.lock".to_owned(), LOCK_FILE.to_owned());
    }
    files
}

/// Every file under `root`, by its path from there.
fn texts(root: &'static Dir) -> Vec<(String, &'static str)> {
    let (mut texts, mut folders) = (Vec::new(), vec![root]);
    while let Some(folder) = folders.pop() {
        folders.extend(folder.dirs());
        texts.extend(folder.files().filter_map(|file| {
            let path = file.path().strip_prefix(root.path()).ok()?.to_string_lossy().replace('\\', "/");
            Some((path, file.contents_utf8()?))
        }));
    }
    texts
}
