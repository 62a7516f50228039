//! The `heuristic` strategy: a good Magic player that searches no game tree and knows no card by name.
//!
//! It copies the battlefield into a small sketch, applies the summary of each spell or ability
//! to that, plays out the stack and combat, and scores the result. `plugins/README.md` has the outline.

mod answers;
mod combat;
mod priority;
mod recall;
mod sketch;
mod table;
mod what_if;
mod worth;

use answers::Question;
use answers::declare::Plan;
use hotcast_plugin_api::prelude::*;
use priority::Memory;
use table::{Buffers, Table};

#[derive(Default)]
struct Heuristic {
    buffers: Buffers,
    memory: Memory,
    plan: Plan,
}

impl Strategy for Heuristic {
    fn new(_: &Settings, _: Option<Scorer>) -> Result<Self> {
        Ok(Heuristic::default())
    }

    fn new_game(&mut self, _: u64) {
        self.memory = Memory::default();
        self.plan.forget();
    }

    fn choose(&mut self, position: &Position, _: &Search) -> Result<Move> {
        let view = position.magic().ok_or("`heuristic` plays only Magic")?;
        let decision = view.decision().into_option().ok_or("there is no decision for this player")?;
        let choices = view.choices().as_slice();
        let first = choices.first().ok_or("there is no legal move")?;
        let table = Table::new(&view, decision.player, &self.buffers);
        let question = Question { table: &table, decision: &decision, choices };
        // A kind of decision from a later host gets its first option.
        Ok(question.answer(&mut self.memory, &mut self.plan).unwrap_or(first.mv))
    }
}

fn register(plugin: &mut Plugin) {
    plugin
        .strategy::<Heuristic>("heuristic")
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "heuristic", register);
