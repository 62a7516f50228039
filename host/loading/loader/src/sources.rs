//! Where a registry's contents come from.

use crate::{Export, Prober};
use std::path::{Path, PathBuf};

/// What is compiled into a program, so that it works with no other file.
#[derive(Clone, Copy, Default)]
pub struct Bundle {
    /// Files by path, laid out as in a plugin's folder: `cards/`, `cards/decks/` and `profiles/`.
    pub files: &'static [(&'static str, &'static [u8])],
    /// The cards that aren't among the files, as `hotcast-index` writes them.
    pub index: &'static [u8],
    /// The first-party plugins, which stand in when their libraries aren't beside the program.
    pub plugins: &'static [&'static Export],
}

/// Where to look for cards and plugins.
#[derive(Clone, Default)]
pub struct Sources {
    pub bundle: Bundle,
    /// Card files, and folders of them.
    pub cards: Vec<PathBuf>,
    /// Libraries, plugin folders, and folders of either.
    pub plugins: Vec<PathBuf>,
    /// Profile files whose last good version should outlast a broken save.
    pub profiles: Vec<PathBuf>,
    /// Ignores the libraries and plugins beside the program.
    pub builtin: bool,
    /// Lets a card play without its unread lines.
    pub partial: bool,
    /// The folder that holds the program, its first-party libraries and its `plugins` folder.
    pub program_folder: Option<PathBuf>,
    /// The user's data folder, whose `plugins` folder is searched.
    pub data_folder: Option<PathBuf>,
    /// How a library is tried out before it is loaded.
    pub prober: Prober,
}

impl Sources {
    /// The bundle, and whatever is installed beside this program or in the user's data folder.
    pub fn new(bundle: Bundle) -> Sources {
        let prober = Prober::default();
        // A program that can't probe can't load libraries, so it doesn't go looking for them.
        let searches = prober.program.is_some();
        // On macOS this may be a link on the PATH, far from the program's libraries.
        let program = std::env::current_exe().and_then(std::fs::canonicalize).ok().filter(|_| searches);
        Sources {
            bundle,
            program_folder: program.as_deref().and_then(Path::parent).map(Path::to_owned),
            data_folder: data_folder().filter(|_| searches),
            prober,
            ..Sources::default()
        }
    }

    /// Where `cards fetch` keeps its download, which fills the gaps between all other cards.
    pub fn fetched_cards(&self) -> Option<PathBuf> {
        self.data_folder.as_ref().map(|folder| folder.join("oracle-cards.store"))
    }

    /// Where the user's own `cards`, `decks` or `profiles` are kept, which every command finds.
    pub fn own(&self, kind: &str) -> Option<PathBuf> {
        self.data_folder.as_ref().map(|folder| folder.join(kind))
    }

    /// Where the program's own libraries may be: beside it, as cargo and Windows have them, or for
    /// a Unix `PREFIX/bin/hotcast` in `PREFIX/lib/hotcast`.
    pub(crate) fn library_folders(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let beside = self.program_folder.clone().filter(|_| !self.builtin);
        let prefix =
            beside.as_deref().filter(|folder| cfg!(unix) && folder.ends_with("bin")).and_then(Path::parent);
        let under_prefix = prefix.map(|prefix| prefix.join("lib/hotcast"));
        beside.into_iter().chain(under_prefix)
    }

    /// The folders that plugins are installed in, the weaker first.
    pub fn install_folders(&self) -> impl Iterator<Item = PathBuf> + use<> {
        self.library_folders().chain(self.data_folder.clone()).map(|folder| folder.join("plugins"))
    }
}

/// The user's data folder: `$HOTCAST_DATA`, or else the platform's place for such things.
pub fn data_folder() -> Option<PathBuf> {
    let chosen = std::env::var_os("HOTCAST_DATA").filter(|folder| !folder.is_empty()).map(PathBuf::from);
    // A relative home would mean loading code from the current folder unasked.
    let usual = || Some(directories::ProjectDirs::from("", "", "hotcast")?.data_dir().to_owned());
    chosen.or_else(|| usual().filter(|folder| folder.is_absolute()))
}
