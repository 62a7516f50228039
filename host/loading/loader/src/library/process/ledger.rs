//! What a parent knows of the code that its workers run, so that they need only note numbers.

use std::fs::File;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

static LEDGER: Mutex<Ledger> = Mutex::new(Ledger { culprits: Vec::new(), libraries: Vec::new() });

/// It is locked across each fork and each change to the loaded libraries, so no worker starts halfway through one.
pub(crate) struct Ledger {
    culprits: Vec<Culprit>,
    pub libraries: Vec<LibraryCopy>,
}

pub(crate) struct LibraryCopy {
    /// What it was loaded as. The file has no name any more.
    pub path: PathBuf,
    pub plugin: String,
    pub file: File,
}

/// A strategy, an evaluator or a native part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Culprit {
    pub plugin: String,
    /// "plugin `p`, strategy `s`"
    pub label: String,
}

/// Where an address is in a program or a library.
pub struct Code {
    /// The plugin's name, or else the file's.
    pub owner: String,
    pub is_plugin: bool,
    /// Differs for each load of a library.
    pub loaded_as: PathBuf,
    /// Can be read for as long as the library is loaded.
    pub file: PathBuf,
    pub offset: u64,
}

pub(crate) fn lock() -> MutexGuard<'static, Ledger> {
    LEDGER.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Culprit {
    /// From 1, and the same for every load of its library.
    pub(super) fn number(self) -> u32 {
        let culprits = &mut lock().culprits;
        let place = culprits.iter().position(|known| *known == self).unwrap_or_else(|| {
            culprits.push(self);
            culprits.len() - 1
        });
        place as u32 + 1
    }

    pub(super) fn numbered(number: u32) -> Option<Culprit> {
        let place = number.checked_sub(1)? as usize;
        lock().culprits.get(place).cloned()
    }
}
