//! The `alphabeta` strategy, for any game. `plugins/README.md` explains each refinement.
//!
//! Read `tree` first: it is the textbook search of one deal. `deepening` drives it from the root.
//! `guided` takes their place when the profile names a guide, for games whose turns hold so many
//! moves that a fixed depth sees too little.

mod deepening;
mod guided;
mod options;
mod table;
mod tree;

pub use guided::{Bias, Unbiased};

use guided::Guided;
use hotcast_plugin_api::prelude::*;
use hotcast_search::Meter;
use options::Options;
use tree::Tree;

/// The search, with what it keeps from decision to decision.
pub struct AlphaBeta {
    options: Options,
    scorer: Option<Scorer>,
    rng: Rng,
    /// Made at the first decision, when it can ask whether there is a guide.
    method: Option<Method>,
}

enum Method {
    /// A tree for each thread.
    Plain(Vec<Tree>),
    Guided(Box<Guided>),
}

impl AlphaBeta {
    /// Chooses a move under another strategy's plan. Only a guided search heeds it.
    pub fn choose_under(&mut self, position: &Position, search: &Search, bias: &dyn Bias) -> Result<Move> {
        let (options, scorer) = (self.options, &self.scorer);
        let method = match &mut self.method {
            Some(method) => method,
            unmade => unmade.insert(match Guided::new(search, options, scorer)? {
                Some(guided) => Method::Guided(Box::new(guided)),
                None => Method::Plain(
                    (0..options.effort.threads).map(|_| Tree::new(options, scorer.clone())).collect(),
                ),
            }),
        };
        let budget = options.effort.budget(search);
        let task = Task { position, search, budget };
        let meter = &mut Meter::new(search, budget);
        match method {
            Method::Plain(trees) => deepening::choose(task, options, trees, &mut self.rng, meter),
            Method::Guided(guided) => guided.choose(task, bias, &mut self.rng, meter),
        }
    }
}

/// One decision to make.
#[derive(Clone, Copy)]
struct Task<'a, 'p, 's> {
    position: &'a Position<'p>,
    search: &'a Search<'s>,
    budget: Budget,
}

impl Strategy for AlphaBeta {
    fn new(settings: &Settings, scorer: Option<Scorer>) -> Result<Self> {
        Ok(AlphaBeta { options: Options::read(settings)?, scorer, rng: Rng::default(), method: None })
    }

    fn new_game(&mut self, seed: u64) {
        (self.rng, self.method) = (Rng::new(seed), None);
    }

    fn choose(&mut self, position: &Position, search: &Search) -> Result<Move> {
        self.choose_under(position, search, &Unbiased)
    }
}

fn register(plugin: &mut Plugin) {
    plugin
        .strategy::<AlphaBeta>("alphabeta")
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "alphabeta", register);
