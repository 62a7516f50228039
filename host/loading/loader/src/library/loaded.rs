//! A library that is loaded, and when it can be unloaded.
//!
//! Code that has run may have left threads, thread-locals and objects that lead back into it. So a library goes with
//! its last holder only if this process has done nothing but register it, on a thread that has since ended.

use super::process::ledger::{self, LibraryCopy};
use super::process::own_page;
use hotcast_plugin_api::abi::RootRef;
use std::fs::File;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A plugin's code, from a library or built in.
#[derive(Clone)]
pub struct Library(Arc<Loaded>);

struct Loaded {
    root: RootRef,
    /// With the path that it was opened by. None if it is built in.
    mapping: Option<(ManuallyDrop<libloading::Library>, PathBuf)>,
    is_pinned: AtomicBool,
}

impl Library {
    pub(super) fn built_in(root: RootRef) -> Library {
        Library(Arc::new(Loaded { root, mapping: None, is_pinned: true.into() }))
    }

    pub(super) fn opened(root: RootRef, mapping: ManuallyDrop<libloading::Library>, path: &Path) -> Library {
        // Without the file, backtraces only lack names.
        let copy = File::open(path).map(|file| LibraryCopy {
            path: path.to_owned(),
            plugin: root.name().to_string(),
            file,
        });
        ledger::lock().libraries.extend(copy);
        Library(Arc::new(Loaded { root, mapping: Some((mapping, path.to_owned())), is_pinned: false.into() }))
    }

    /// Whatever its types say, nothing from it may be kept for longer than a clone of this.
    pub(crate) fn root(&self) -> RootRef {
        self.0.root
    }

    pub(crate) fn is_built_in(&self) -> bool {
        self.0.mapping.is_none()
    }

    /// Keeps it loaded for good.
    #[inline]
    pub(super) fn pin(&self) {
        if !self.0.is_pinned.load(Ordering::Relaxed) {
            self.0.is_pinned.store(true, Ordering::Relaxed);
        }
    }
}

/// A built-in plugin is the same however often it is found.
impl PartialEq for Library {
    fn eq(&self, other: &Library) -> bool {
        std::ptr::eq(self.root().name().as_str(), other.root().name().as_str())
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        // A worker has run its code, and has closed the ledger's files.
        let Some((mapping, path)) = self.mapping.take().filter(|_| own_page().is_none()) else { return };
        let mut ledger = ledger::lock();
        ledger.libraries.retain(|copy| copy.path != path);
        if !*self.is_pinned.get_mut() {
            drop(ManuallyDrop::into_inner(mapping));
        }
    }
}
