//! The profile's settings. `plugins/README.md` describes them.

use hotcast_plugin_api::ROption::RSome;
use hotcast_plugin_api::prelude::*;
use hotcast_search::{Effort, within};

#[derive(Clone, Copy)]
pub struct Options {
    pub effort: Effort,
    pub deals: usize,
    pub iterative: bool,
    pub table: bool,
    pub table_megabytes: usize,
    pub ordering: bool,
    pub quiescence: bool,
    pub extensions: bool,
    pub reductions: bool,
    pub secondary: bool,
    // The rest matter only with a guide.
    pub horizon: u32,
    pub replies: u32,
    pub scouts: u32,
    pub wariness: f64,
    pub margin: f64,
    pub patience: f64,
    pub spread: f64,
    pub noise: f64,
}

impl Options {
    pub fn read(settings: &Settings) -> Result<Options> {
        Ok(Options {
            effort: Effort::read(settings, Budget { nodes: RSome(100_000), ..Budget::default() })?,
            deals: within(settings, "deals", 4, 1..=10_000)?,
            iterative: settings.get("iterative", true)?,
            table: settings.get("table", true)?,
            table_megabytes: within(settings, "table_megabytes", 32, 1..=1024)?,
            ordering: settings.get("ordering", true)?,
            quiescence: settings.get("quiescence", true)?,
            extensions: settings.get("extensions", true)?,
            reductions: settings.get("reductions", true)?,
            secondary: settings.get("secondary", true)?,
            horizon: within(settings, "horizon", 2, 1..=100)?,
            replies: within(settings, "replies", 1, 0..=8)?,
            scouts: within(settings, "scouts", 1, 0..=100)?,
            wariness: within(settings, "wariness", 0.0, 0.0..=1.0)?,
            margin: within(settings, "margin", 4.0, 0.0..=1000.0)?,
            patience: within(settings, "patience", 1.5, 0.0..=10.0)?,
            spread: within(settings, "spread", 30.0, 0.0..=1000.0)?,
            noise: within(settings, "noise", 40.0, 0.0..=1000.0)?,
        })
    }
}
