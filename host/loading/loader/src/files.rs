//! Files on disk and files that are compiled in, treated alike.

use hotcast_text::{Diagnostic, MAX_TEXT_BYTES, TextError};
use std::borrow::Cow;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A text file's bytes, and where they came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// For a file that is compiled in, its owner and place, as in `<bundled>/cards/basic-lands.cards`.
    pub path: PathBuf,
    pub bytes: Cow<'static, [u8]>,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<SourceFile, Diagnostic> {
        let mut bytes = Vec::new();
        // One byte past the limit is enough for `text` to refuse it.
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| TextError::from(error).in_file(path))?;
        Ok(SourceFile { path: path.to_owned(), bytes: bytes.into() })
    }

    /// The text: UTF-8 if it is compiled in, and otherwise in whichever encoding its user saved it.
    pub fn text(&self) -> Result<Cow<'_, str>, Diagnostic> {
        let text = match &self.bytes {
            Cow::Borrowed(compiled_in) => hotcast_text::decode_utf8(compiled_in),
            Cow::Owned(saved) => hotcast_text::decode(saved),
        };
        text.map_err(|error| error.in_file(&self.path))
    }

    /// The file's name without its extension.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// What a file is for, going by its place in a plugin's folder or the bundle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Cards,
    Deck,
    Profile,
    Cases,
}

impl Role {
    /// The folders that hold files with a role.
    pub const FOLDERS: [&str; 4] = ["cards", "decks", "profiles", "cases"];

    pub fn of(relative: &Path) -> Option<Role> {
        let under = |folder| relative.starts_with(folder);
        if is_scratch(relative) {
            None
        } else if under("decks") || under("cards/decks") {
            is_deck_file(relative).then_some(Role::Deck)
        } else if under("cards") {
            is_card_file(relative).then_some(Role::Cards)
        } else if !has_extension(relative, &["toml"]) {
            None
        } else if under("profiles") {
            Some(Role::Profile)
        } else {
            under("cases").then_some(Role::Cases)
        }
    }
}

/// The files of a plugin's folder or of the bundle.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    files: Vec<(Role, SourceFile)>,
    /// Files that are there but couldn't be read.
    pub unreadable: Vec<Diagnostic>,
}

impl Contents {
    pub fn embedded<'a>(owner: &str, files: impl IntoIterator<Item = (&'a str, &'static [u8])>) -> Contents {
        let file = |(path, bytes): (&str, &'static [u8])| {
            let file = SourceFile { path: format!("<{owner}>/{path}").into(), bytes: bytes.into() };
            Some((Role::of(Path::new(path))?, file))
        };
        let mut files: Vec<_> = files.into_iter().filter_map(file).collect();
        files.sort_by(|(_, a), (_, b)| a.path.cmp(&b.path));
        Contents { files, unreadable: Vec::new() }
    }

    /// With bytes of their own, for the files of a library that may be unloaded.
    pub(crate) fn copied(mut self) -> Contents {
        self.files.iter_mut().for_each(|(_, file)| _ = file.bytes.to_mut());
        self
    }

    pub fn read(folder: &Path) -> Contents {
        let mut contents = Contents::default();
        let inner = Role::FOLDERS.iter().map(|name| folder.join(name)).filter(|inner| inner.exists());
        for found in inner.flat_map(|inner| files_under(&inner)) {
            let read = found.and_then(|path| match path.strip_prefix(folder).ok().and_then(Role::of) {
                Some(role) => Ok(Some((role, SourceFile::read(&path)?))),
                None => Ok(None),
            });
            match read {
                Ok(file) => contents.files.extend(file),
                Err(fault) => contents.unreadable.push(fault),
            }
        }
        contents
    }

    pub fn with_role(&self, wanted: Role) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().filter(move |(role, _)| *role == wanted).map(|(_, file)| file)
    }
}

pub fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    path.extension().is_some_and(|extension| wanted.iter().any(|one| extension.eq_ignore_ascii_case(one)))
}

/// Whether a file that is met in a folder holds cards. One that is named outright always does.
pub fn is_card_file(path: &Path) -> bool {
    has_extension(path, &[hotcast_script::EXTENSION, "names"])
        || path.file_name().is_some_and(|name| name.eq_ignore_ascii_case("cards.txt"))
}

pub fn is_deck_file(path: &Path) -> bool {
    has_extension(path, &["dck", "txt", "dec", "dek", "cod", "mwdeck", "mtga", "csv"])
}

pub fn is_library(path: &Path) -> bool {
    has_extension(path, &[std::env::consts::DLL_EXTENSION])
}

/// Hidden files, and the lock and backup files of editors.
pub fn is_scratch(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| matches!(name.as_encoded_bytes(), [b'.' | b'#' | b'~', ..] | [.., b'~']))
}

/// A folder and everything in it in order of name, leaving out scratch files and build output.
pub fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<walkdir::DirEntry>> + use<> {
    // Each folder is entered once, or a few links could make for billions of paths.
    let mut entered = std::collections::HashSet::new();
    walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(
        move |entry| {
            let is_build_output = || entry.file_type().is_dir() && entry.path().join("CACHEDIR.TAG").exists();
            let is_wanted = entry.depth() == 0 || !(is_scratch(entry.path()) || is_build_output());
            is_wanted && (!entry.file_type().is_dir() || entered.insert(canonical(entry.path())))
        },
    )
}

/// The files under a folder in order of name, leaving out scratch files and build output.
pub fn files_under(folder: &Path) -> Vec<Result<PathBuf, Diagnostic>> {
    let found = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        // An editor's lock file is a link to nowhere, and a link to a parent adds nothing.
        Err(error) if error.loop_ancestor().is_some() || error.path().is_some_and(is_scratch) => None,
        Err(error) => {
            let cause = error.io_error().map_or_else(|| error.to_string(), ToString::to_string);
            Some(Err(Diagnostic::error(error.path().unwrap_or(folder), 0, format!("can't read it: {cause}"))))
        }
    };
    walk(folder).filter_map(found).collect()
}

/// One spelling of a path, to compare it with others.
pub fn canonical(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

/// Enough of a file's metadata to tell that it has been written or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub modified: SystemTime,
    length: u64,
    identity: (u64, i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
        #[cfg(unix)]
        let identity = {
            use std::os::unix::fs::MetadataExt;
            (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
        };
        #[cfg(not(unix))]
        let identity = Default::default();
        Some(Stamp { modified: metadata.modified().ok()?, length: metadata.len(), identity })
    }
}
