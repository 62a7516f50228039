//! Tic-tac-toe.

use hotcast_plugin_api::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin.file("plugin.toml", include_bytes!("../plugin.toml"));
}

export_plugin!(linkable "tictactoe", register);
