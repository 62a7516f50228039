//! Searches every line to a fixed depth, in any game.

use hotcast_plugin_api::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin.file("plugin.toml", include_bytes!("../plugin.toml"));
}

export_plugin!(linkable "minimax", register);
