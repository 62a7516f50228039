//! The planner's own settings, which `plugins/README.md` describes. The rest are `alphabeta`'s.

use hotcast_plugin_api::prelude::*;
use hotcast_search::within;

#[derive(Clone, Copy)]
pub struct Options {
    pub goals: Goals,
    /// How many turns further than `horizon` to look outside combat.
    pub foresight: u32,
    /// How much a goal's aims count beside the evaluator.
    pub emphasis: f32,
}

/// Which goals are allowed besides developing.
#[derive(Clone, Copy)]
pub struct Goals {
    pub race: bool,
    pub stabilise: bool,
    pub sweep: bool,
    pub wait: bool,
}

impl Options {
    pub fn read(settings: &Settings) -> Result<Options> {
        Ok(Options {
            goals: Goals {
                race: settings.get("goals.race", true)?,
                stabilise: settings.get("goals.stabilise", true)?,
                sweep: settings.get("goals.sweep", true)?,
                wait: settings.get("goals.wait", true)?,
            },
            foresight: within(settings, "foresight", 2, 0..=100)?,
            emphasis: within(settings, "emphasis", 1.0, 0.0..=10.0)?,
        })
    }
}
