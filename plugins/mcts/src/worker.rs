//! One thread's iterations.

use crate::options::Options;
use crate::tree::{Offer, ROOT, Tree};
use hotcast_plugin_api::prelude::*;
use hotcast_search::{Horizon, Meter, Searched, score};

/// One decision.
pub struct Job<'a, 'p> {
    pub position: &'a Position<'p>,
    /// The guide's move at the root.
    pub suggested: Option<Move>,
    /// How deep the tree may grow.
    pub depth: Option<u32>,
    pub seed: u64,
}

pub struct Worker {
    pub tree: Tree,
    options: Options,
    guide: Option<Guide>,
    scorer: Option<Scorer>,
    rng: Rng,
    /// The guide's result in each deal. Results are counted from these, which takes out the luck
    /// of the deal and leaves what the moves did.
    baselines: Vec<f64>,
    path: Vec<usize>,
}

impl Worker {
    pub fn new(options: Options, guide: Option<Guide>, scorer: Option<Scorer>) -> Worker {
        let (baselines, path) = (Vec::new(), Vec::new());
        Worker { tree: Tree::default(), options, guide, scorer, rng: Rng::default(), baselines, path }
    }

    /// What the tree's results are counted from.
    pub fn usual_result(&self) -> f64 {
        self.baselines.iter().sum::<f64>() / self.baselines.len().max(1) as f64
    }

    /// Grows a new tree until the budget is spent.
    pub fn grow(&mut self, job: &Job, meter: &mut Meter) -> Searched<()> {
        self.tree.clear();
        self.baselines.clear();
        self.rng = Rng::new(job.seed);
        self.iterate(job, meter)?;
        while job.position.moves().len() > 1 {
            self.iterate(job, meter)?;
        }
        Ok(())
    }

    fn iterate(&mut self, job: &Job, meter: &mut Meter) -> Searched<()> {
        let (position, me) = (job.position, job.position.to_move());
        let offer = Offer { mover: me, moves: position.moves(), suggested: job.suggested };
        let (mv, node) = self.tree.select(ROOT, &offer, self.options.exploration, &mut self.rng);
        // Every move meets the same deals in the same order, so none is luckier than another.
        let deal = node.map_or(0, |node| self.tree.visits(node)) as usize;
        let (result, is_guides) = self.play(job, deal, mv, node, meter)?;
        let mut baseline = 0.0;
        if let Some(suggested) = job.suggested {
            if deal == self.baselines.len() {
                let path = std::mem::take(&mut self.path);
                let own = if is_guides { result } else { self.play(job, deal, suggested, None, meter)?.0 };
                self.baselines.push(own);
                self.path = path;
            }
            baseline = self.baselines[deal];
        }
        self.tree.credit(&self.path, me, result - baseline);
        Ok(())
    }

    /// Plays `first` in a deal, goes down the tree from `node`, and plays on. Returns the result
    /// for the searcher, and whether every move was the guide's.
    fn play(
        &mut self,
        job: &Job,
        deal: usize,
        first: Move,
        mut node: Option<usize>,
        meter: &mut Meter,
    ) -> Searched<(f64, bool)> {
        let mut horizon =
            (self.options.horizon > 0).then(|| Horizon::after(job.position, self.options.horizon));
        let deal = &mut job.position.sample(Rng::new(job.seed ^ deal as u64).next_u64());
        let mut is_guides = job.suggested == Some(first);
        if let Some(guide) = &mut self.guide {
            guide.reset(self.rng.next_u64())?;
            // It is shown the root, so that it follows its move up as it meant to.
            if is_guides {
                guide.choose(deal)?;
            }
        }
        self.path.clear();
        self.path.extend(node);
        meter.advance(deal, first)?;
        let (me, mut ply, mut moves_left) = (job.position.to_move(), 1, self.options.playout_moves);
        while !self.is_over(&mut horizon, deal, me, ply)? {
            node = node.filter(|&node| self.is_ripe(node) && job.depth.is_none_or(|depth| ply < depth));
            if node.is_none() && moves_left == 0 {
                break;
            }
            let suggested = self.suggest(deal)?;
            let mv = if let Some(parent) = node {
                let offer = Offer { mover: deal.to_move(), moves: deal.moves(), suggested };
                let (mv, child) = self.tree.select(parent, &offer, self.options.exploration, &mut self.rng);
                self.path.extend(child);
                node = child;
                mv
            } else {
                moves_left -= 1;
                suggested.or_else(|| self.rng.pick(deal.moves()).copied()).unwrap_or_default()
            };
            if suggested != Some(mv) {
                is_guides = false;
                self.guide.iter_mut().try_for_each(|guide| guide.reset(ply.into()))?;
            }
            meter.advance(deal, mv)?;
            ply += 1;
        }
        let last = score::of_position(self.scorer.as_ref(), deal, me, ply)?;
        Ok((score::worth(horizon.map_or(last, |horizon| horizon.score(last))), is_guides))
    }

    fn is_over(&self, horizon: &mut Option<Horizon>, deal: &Playable, me: Player, ply: u32) -> Result<bool> {
        match horizon {
            Some(horizon) => {
                horizon.is_reached(deal, ply, || score::of_position(self.scorer.as_ref(), deal, me, ply))
            }
            None => Ok(deal.moves().is_empty()),
        }
    }

    /// Whether a node has been visited enough to get children. A guide's playouts say more than a
    /// few tries of other moves would, so with one the tree grows more slowly.
    fn is_ripe(&self, node: usize) -> bool {
        self.tree.visits(node) >= if self.guide.is_some() { self.options.widening } else { 1 }
    }

    fn suggest(&mut self, deal: &Playable) -> Result<Option<Move>> {
        match (&mut self.guide, deal.moves()) {
            (None, _) => Ok(None),
            (Some(_), [only]) => Ok(Some(*only)),
            (Some(guide), _) => guide.choose(deal).map(Some),
        }
    }
}
