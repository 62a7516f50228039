//! Chess, and an evaluator for it. cozy-chess supplies the board and its legal moves.

mod evaluator;
mod exchange;
mod features;
mod fen;
mod game;
mod moves;
mod san;

use hotcast_plugin_api::prelude::*;

fn register(plugin: &mut Plugin) {
    plugin
        .game::<game::Chess>()
        .evaluator::<evaluator::Tapered>("chess")
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "chess", register);
