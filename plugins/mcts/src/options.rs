//! The profile's settings. `plugins/README.md` describes them.

use hotcast_plugin_api::ROption::RSome;
use hotcast_plugin_api::prelude::*;
use hotcast_search::{Effort, within};

const USUAL_NODES: u64 = 100_000;

#[derive(Clone, Copy)]
pub struct Options {
    pub effort: Effort,
    pub exploration: f64,
    /// How many turns a playout lasts; 0 for no limit.
    pub horizon: u32,
    /// How many moves a playout makes after it leaves the tree.
    pub playout_moves: u32,
    pub margin: f64,
    pub widening: u32,
}

impl Options {
    pub fn read(settings: &Settings) -> Result<Options> {
        Ok(Options {
            effort: Effort::read(settings, Budget { nodes: RSome(USUAL_NODES), ..Budget::default() })?,
            exploration: within(settings, "exploration", 1500.0, 0.0..=100_000.0)?,
            horizon: within(settings, "horizon", 0, 0..=100)?,
            playout_moves: settings.get("playout_moves", 10_000)?,
            margin: within(settings, "margin", 6.0, 0.0..=1000.0)?,
            widening: within(settings, "widening", 12, 1..=10_000)?,
        })
    }

    /// Depth alone would never stop it, so then the profile's nodes and time still count.
    pub fn budget(&self, search: &Search) -> Budget {
        let asked = self.effort.budget(search);
        let usual = Budget { nodes: RSome(USUAL_NODES), ..Budget::default() };
        let own = Budget { depth: None.into(), ..self.effort.own_budget() }.or(usual);
        Budget { depth: asked.depth, ..Budget { depth: None.into(), ..asked }.or(own) }
    }
}
