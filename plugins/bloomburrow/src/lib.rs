//! The Bloomburrow set. It is all script, so this crate only puts the folder's files into the program.

use hotcast_plugin_api::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cards", folder!("$CARGO_MANIFEST_DIR/cards"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "bloomburrow", register);
