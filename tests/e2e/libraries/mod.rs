//! Real plugin libraries: the first-party ones beside the program, and those of `tests/fixtures`.

mod crashes;
mod faults;
mod first_party;
pub mod mishaps;
mod reloading;
mod swapping;
mod versions;

use crate::support::{PROGRAM, Sandbox, built, library_name};
use hotcast_loader::{Prober, Sources};
use hotcast_registry::Registry;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The rogue fixture with each `old` overwritten by `new`.
fn patched(old: &str, new: &str) -> Vec<u8> {
    let mut bytes = fs::read(built("fixture_rogue")).unwrap();
    let places: Vec<usize> = memchr::memmem::find_iter(&bytes, old).collect();
    assert!(!places.is_empty(), "the fixture has no `{old}`");
    for place in places {
        bytes[place..][..new.len()].copy_from_slice(new.as_bytes());
    }
    bytes
}

/// The rogue fixture, told how to behave.
fn rogue(marker: impl std::fmt::Display) -> Vec<u8> {
    patched("rogue-marker:1", &format!("rogue-marker:{marker}"))
}

/// Writes in place, as `cp` does, and gives the full path.
fn put(sandbox: &Sandbox, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    sandbox.write(name, bytes).path(name)
}

/// The JSON and standard error of the program.
fn run(sandbox: &Sandbox, arguments: &str) -> (Value, String) {
    let run = sandbox.run(&arguments.split(' ').chain(["--json"]).collect::<Vec<_>>());
    (run.json(), run.stderr)
}

/// Sources for loading libraries into the test's own process.
fn sources(plugins: &[PathBuf]) -> Sources {
    let prober = Prober { program: Some(PROGRAM.into()), time_limit: Duration::from_secs(60) };
    Sources { plugins: plugins.to_vec(), prober, ..Sources::new(hotcast_bundle::BUNDLE) }
}

fn messages(registry: &Registry) -> Vec<&str> {
    registry.diagnostics().iter().map(|fault| fault.message.as_str()).collect()
}
