//! What is compiled into the `hotcast` program, so that it works with no other file.
//!
//! It depends on the loader and on the first-party plugins, and is the only crate of the host that names them.

use hotcast_loader::Bundle;

/// The bundled cards, decks and profiles, and the one list of first-party plugins.
pub static BUNDLE: Bundle = Bundle {
    files: include!(concat!(env!("OUT_DIR"), "/bundled_files.rs")),
    index: include_bytes!(concat!(env!("OUT_DIR"), "/cards.index")),
    plugins: &[
        &hotcast_random::PLUGIN,
        &hotcast_heuristic::PLUGIN,
        &hotcast_classic::PLUGIN,
        &hotcast_mana_burn::PLUGIN,
        &hotcast_worldwake::PLUGIN,
        &hotcast_bloomburrow::PLUGIN,
        &hotcast_minimax::PLUGIN,
        &hotcast_alphabeta::PLUGIN,
        &hotcast_mcts::PLUGIN,
        &hotcast_planner::PLUGIN,
        &hotcast_weighted::PLUGIN,
        &hotcast_learned::PLUGIN,
        &hotcast_chess::PLUGIN,
        &hotcast_tictactoe::PLUGIN,
    ],
};
