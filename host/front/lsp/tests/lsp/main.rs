//! The server through its protocol, and the files in `editors/`, which are written from the language.

mod editor;
mod generated;
mod grammar;
mod protocol;
mod schemas;

use hotcast_loader::Sources;
use hotcast_registry::Registry;

fn bundled() -> Registry {
    Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, ..Sources::default() })
}
