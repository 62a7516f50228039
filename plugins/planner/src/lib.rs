//! The `planner` strategy for Magic: it chooses a goal from the position and from what its cards do,
//! and lets alpha-beta settle combat and tactics under it. It knows no card by name.

mod aims;
mod goal;
mod options;
mod plan;
mod sift;
mod situation;

use goal::Goal;
use hotcast_alphabeta::AlphaBeta;
use hotcast_plugin_api::prelude::*;
use options::Options;
use plan::Plan;
use situation::Situation;

struct Planner {
    search: AlphaBeta,
    options: Options,
}

impl Strategy for Planner {
    fn new(settings: &Settings, scorer: Option<Scorer>) -> Result<Self> {
        Ok(Planner { options: Options::read(settings)?, search: AlphaBeta::new(settings, scorer)? })
    }

    fn new_game(&mut self, seed: u64) {
        self.search.new_game(seed);
    }

    fn choose(&mut self, position: &Position, search: &Search) -> Result<Move> {
        // Its goals are Magic's, so any other game gets the search alone.
        let Some(view) = position.magic() else { return self.search.choose(position, search) };
        let situation = Situation::read(&view, position.to_move());
        let plan =
            Plan { goal: Goal::choose(&situation, self.options.goals), situation, options: self.options };
        self.search.choose_under(position, search, &plan)
    }
}

fn register(plugin: &mut Plugin) {
    plugin
        .strategy::<Planner>("planner")
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "planner", register);
