//! The `random` strategy: an even pick among all options, in any game.

use hotcast_plugin_api::prelude::*;

struct Random(Rng);

impl Strategy for Random {
    fn new(_: &Settings, _: Option<Scorer>) -> Result<Self> {
        Ok(Random(Rng::default()))
    }

    fn new_game(&mut self, seed: u64) {
        self.0 = Rng::new(seed);
    }

    fn choose(&mut self, position: &Position, _: &Search) -> Result<Move> {
        Ok(*self.0.pick(position.moves()).ok_or("there is no legal move")?)
    }
}

fn register(plugin: &mut Plugin) {
    plugin
        .strategy::<Random>("random")
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "random", register);
