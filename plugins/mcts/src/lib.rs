//! The `mcts` strategy: Monte Carlo tree search, for any game. `plugins/README.md` has its settings.
//!
//! Each iteration deals the hidden cards again, walks down one tree of moves, adds a node, plays
//! on from there, and credits the result to the moves on the way. A move means the same in every
//! deal, so one tree serves them all.

mod options;
mod tree;
mod worker;

use hotcast_plugin_api::prelude::*;
use hotcast_search::{Meter, describe, score, unless_spent};
use options::Options;
use tree::Tally;
use worker::{Job, Worker};

struct Mcts {
    options: Options,
    scorer: Option<Scorer>,
    rng: Rng,
    /// Follows the real game, so it remembers what it meant by its last move.
    guide: Option<Guide>,
    /// One for each thread, made at a game's first decision.
    workers: Vec<Worker>,
}

impl Mcts {
    fn hire(&mut self, search: &Search) -> Result<()> {
        self.guide = search.guide()?;
        self.guide.iter_mut().try_for_each(|guide| guide.reset(0))?;
        for _ in 0..self.options.effort.threads {
            self.workers.push(Worker::new(self.options, search.guide()?, self.scorer.clone()));
        }
        Ok(())
    }

    /// Each move with its results in all the threads' trees, best first.
    fn rank(&self, moves: &[Move], suggested: Option<Move>) -> Vec<(Move, Tally)> {
        let tally = |mv| self.workers.iter().map(|worker| worker.tree.tally_of(mv)).sum();
        let mut ranked: Vec<(Move, Tally)> = moves.iter().map(|&mv| (mv, tally(mv))).collect();
        // Visits are the steadier measure, but a guide's move gets many for being the guide's.
        let merit = |&(mv, tally): &(Move, Tally)| match suggested {
            Some(suggested) => {
                tally.cautious_mean() + if mv == suggested { self.options.margin } else { 0.0 }
            }
            None => f64::from(tally.visits),
        };
        ranked.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
        ranked
    }
}

impl Strategy for Mcts {
    fn new(settings: &Settings, scorer: Option<Scorer>) -> Result<Self> {
        let options = Options::read(settings)?;
        Ok(Mcts { options, scorer, rng: Rng::default(), guide: None, workers: Vec::new() })
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
        self.workers.clear();
    }

    fn choose(&mut self, position: &Position, search: &Search) -> Result<Move> {
        if self.workers.is_empty() {
            self.hire(search)?;
        }
        let budget = self.options.budget(search);
        let suggested = self.guide.as_mut().map(|guide| guide.choose(position)).transpose()?;
        let (seed, meter) = (self.rng.next_u64(), &mut Meter::new(search, budget));
        let endings = meter.spread(&mut self.workers, |thread, worker, meter| {
            let seed = Rng::new(seed.wrapping_add(thread as u64)).next_u64();
            unless_spent(worker.grow(&Job { position, suggested, depth: budget.depth.into(), seed }, meter))
        });
        endings.into_iter().try_for_each(|ending| ending.map(drop))?;

        let (ranked, first) = (self.rank(position.moves(), suggested), &self.workers[0]);
        let score = |tally: Tally| score::from_worth(first.usual_result() + tally.mean());
        let (chosen, tally) = ranked[0];
        search.report(|| {
            let (line, playouts) =
                (first.tree.line_from(chosen), ranked.iter().map(|(_, it)| it.visits).sum::<u32>());
            let (depth, note) = (line.len() as u32, format!("{playouts} playouts").into());
            Report { line: line.into(), score: score(tally), depth, nodes: meter.nodes(), note }
        });
        search.consider(|| {
            let tried = ranked.iter().filter(|(mv, tally)| tally.visits > 0 || *mv == chosen);
            tried
                .map(|&(mv, tally)| describe(position, seed, &first.tree.line_from(mv), score(tally)))
                .collect()
        });
        Ok(chosen)
    }
}

fn register(plugin: &mut Plugin) {
    plugin
        .strategy::<Mcts>("mcts")
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "mcts", register);
