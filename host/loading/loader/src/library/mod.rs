//! From a library file to its root table. All of the host's `unsafe` is in this module.

#![allow(unsafe_code)]

mod error;
mod layout;
mod loaded;
mod log;
mod probe;
pub mod process;

pub use error::LoadError;
pub use loaded::Library;
pub use probe::{Prober, serve_probe};

use crate::Export;
use abi_stable::library::{AbiHeaderRef, LibraryError, ROOT_MODULE_LOADER_NAME};
use hotcast_plugin_api::abi::RootRef;
use probe::{Candidate, Passed};
use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::io::Read;
use std::mem::ManuallyDrop;
use std::path::Path;

/// The file name of the library that a crate builds on this platform.
pub(crate) fn file_name(crate_name: &str) -> String {
    format!("{DLL_PREFIX}{}{DLL_SUFFIX}", crate_name.replace('-', "_"))
}

/// The crate that built a library, going by its file name.
pub(crate) fn crate_name(library: &Path) -> String {
    let stem = library.file_stem().unwrap_or_default().to_string_lossy();
    stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem).to_owned()
}

/// The crate of a first-party plugin.
pub(crate) fn first_party_crate(plugin: &str) -> String {
    format!("hotcast_{}", plugin.replace('-', "_"))
}

/// The table of a plugin that is linked into this program.
pub(crate) fn built_in(export: &Export) -> Result<Library, LoadError> {
    // SAFETY: it was compiled with this program, against the same API crate.
    unsafe { root_of(export) }.map(Library::built_in)
}

/// Loads libraries, each once it has been tried in another process.
///
/// `linkable` are the crates whose own entry symbols are tried, in case a file was renamed.
pub(crate) fn load(paths: &[&Path], linkable: &[String], prober: &Prober) -> Vec<Result<Library, LoadError>> {
    // Reopening a path gives the old code, and writing to a mapped file crashes the process. So
    // private copies are probed and loaded. Their names can go at once; the mappings keep them alive.
    let folder = match tempfile::Builder::new().prefix("hotcast-plugin-").rand_bytes(12).tempdir() {
        Ok(folder) => folder,
        Err(error) => return vec![Err(no_copy(error)); paths.len()],
    };
    let copy = |(place, path): (usize, &&Path)| {
        copy(path, &folder.path().join(file_name(&format!("plugin{place}"))), linkable)
    };
    let copies: Vec<_> = paths.iter().enumerate().map(copy).collect();
    let candidates: Vec<_> = copies.iter().flatten().collect();
    let mut probe = prober.probe(&candidates);
    let load = |copy: &Result<Candidate, LoadError>| {
        let Candidate { library, symbols } = copy.as_ref().map_err(LoadError::clone)?;
        let Passed { starts_threads } = probe.next_verdict()?;
        let (root, mapping) = open(library, symbols)?;
        (root.connect())(log::host_for(root.name().as_str()));
        let loaded = Library::opened(root, mapping, library);
        // A game's positions call its code with nothing in between that could pin it.
        if starts_threads || root.games().is_some_and(|games| !games.is_empty()) {
            loaded.pin();
        }
        Ok(loaded)
    };
    // On a thread that then ends, so that no thread-local of a library outlasts this.
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(process::STACK_BYTES);
        match thread.spawn_scoped(scope, || copies.iter().map(load).collect()) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(error) => vec![Err(LoadError::ProbeNotStarted(error.into())); paths.len()],
        }
    })
}

fn copy(original: &Path, to: &Path, linkable: &[String]) -> Result<Candidate, LoadError> {
    let library = std::path::absolute(to).map_err(no_copy)?;
    std::fs::copy(original, &library).map_err(no_copy)?;
    if is_cut_short(&library).unwrap_or(false) {
        return Err(LoadError::Truncated);
    }
    // A library also exports the symbols of the plugin crates that it uses, so its own come first.
    let own = [crate_name(original) + "_root", ROOT_MODULE_LOADER_NAME.to_owned()];
    let symbols = own.into_iter().chain(linkable.iter().map(|name| format!("{name}_root"))).collect();
    Ok(Candidate { library, symbols })
}

fn no_copy(error: std::io::Error) -> LoadError {
    LoadError::NoCopy(error.into())
}

/// Whether a 64-bit ELF file ends before its section table does. A cut there may not crash the
/// probe, since the rest of a mapped page reads as zeros. Other formats are left to the probe.
fn is_cut_short(path: &Path) -> std::io::Result<bool> {
    let (mut file, mut header) = (std::fs::File::open(path)?, [0; 64]);
    file.read_exact(&mut header)?;
    let number = |at: usize, size: usize| {
        header[at..at + size].iter().rev().fold(0, |sum, &byte| sum << 8 | u64::from(byte))
    };
    let (table, entry_size, entries) = (number(0x28, 8), number(0x3a, 2), number(0x3c, 2));
    Ok(header.starts_with(b"\x7fELF\x02\x01")
        && file.metadata()?.len() < table.saturating_add(entry_size * entries))
}

/// Opens a library in this process, which may crash or hang it.
fn open(path: &Path, symbols: &[String]) -> Result<(RootRef, ManuallyDrop<libloading::Library>), LoadError> {
    let no_forks = process::ledger::lock();
    // SAFETY: this runs the library's initialisers. Native plugins are trusted code, and the probe
    // has shown that these ones return.
    let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).map_or_else(|| error.to_string(), ToString::to_string);
        let cause = cause.replace(&format!("{}: ", path.display()), "");
        LoadError::NotALibrary { cause }
    })?;
    drop(no_forks);
    let library = ManuallyDrop::new(library);
    // SAFETY: these symbols name a `LibHeader`, which starts with an `AbiHeader`. `upgrade` checks
    // that header's magic string before it reads any more.
    let header = symbols
        .iter()
        .find_map(|symbol| Some(*unsafe { library.get::<AbiHeaderRef>(symbol.as_str()) }.ok()?));
    let header = header.ok_or(LoadError::NoEntry)?;
    let export = header.upgrade().map_err(|_| LoadError::ForeignHeader)?;
    layout::check(export)?;
    // SAFETY: the layouts have just been found compatible.
    Ok((unsafe { root_of(export) }?, library))
}

/// # Safety
/// The export's layout must be compatible with this program's `RootRef`.
unsafe fn root_of(export: &Export) -> Result<RootRef, LoadError> {
    // SAFETY: passed on to the caller.
    unsafe { export.init_root_module_with_unchecked_layout() }.map_err(|error| match error {
        LibraryError::RootModule { err: abi_stable::library::RootModuleError::Returned(panic), .. } => {
            LoadError::Register { panic: panic.to_string() }
        }
        other => LoadError::Reported(hotcast_text::single_spaced(&other.to_string())),
    })
}
