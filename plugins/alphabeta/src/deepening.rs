//! The root of the search: iterative deepening, sampled deals, threads and the secondary search.

use crate::Task;
use crate::options::Options;
use crate::tree::{Node, Tree};
use hotcast_plugin_api::prelude::*;
use hotcast_search::score::{self, INFINITE};
use hotcast_search::{Effort, Meter, Searched, describe, unless_spent};

/// The percentage of the budget that the secondary search leaves to the main one.
const MAIN_SHARE: u32 = 88;
/// A choice that loses this much when examined more deeply was a mistake.
const DISAPPOINTMENT: i32 = 50;
/// How many other moves are then examined.
const RUNNERS_UP: usize = 3;

/// A move at the root, with the line expected after it. Only the best one's score is exact; the
/// others' are upper bounds.
#[derive(Clone)]
struct Root {
    line: Vec<Move>,
    score: i32,
}

struct Deepening<'a, 'p, 's> {
    task: Task<'a, 'p, 's>,
    options: Options,
    /// One for each deal.
    seeds: Vec<u64>,
}

pub fn choose(
    task: Task,
    options: Options,
    trees: &mut [Tree],
    rng: &mut Rng,
    meter: &mut Meter,
) -> Result<Move> {
    let Task { position, search, budget } = task;
    let deals = if position.has_secrets() { options.deals } else { 1 };
    let deepening = Deepening { task, options, seeds: (0..deals).map(|_| rng.next_u64()).collect() };
    let by_depth = budget.depth.map(|depth| 8u64.saturating_pow(depth));
    let by_time = budget.millis.map(|millis| millis.saturating_mul(1_000));
    let nodes = [budget.nodes, by_depth, by_time].into_iter().filter_map(Option::from).min();
    trees.iter_mut().for_each(|tree| tree.begin(nodes.unwrap_or(u64::MAX)));

    let mut roots: Vec<Root> = position.moves().iter().map(|&mv| Root { line: vec![mv], score: 0 }).collect();
    if options.ordering {
        roots.sort_by_cached_key(|root| -position.hint(root.line[0]).priority);
    }
    let share = if options.secondary { MAIN_SHARE } else { 100 };
    let (depth, is_certain) = meter.with_share(share, |meter| deepening.deepen(trees, &mut roots, meter))?;
    if options.secondary && depth > 0 && !is_certain && roots.len() > 1 {
        unless_spent(deepening.look_again(&mut trees[0], &mut roots, depth + 1, meter))?;
    }
    deepening.report(&roots[0], depth, meter);
    search.consider(|| {
        roots.iter().map(|root| describe(position, deepening.seeds[0], &root.line, root.score)).collect()
    });
    Ok(roots[0].line[0])
}

impl Deepening<'_, '_, '_> {
    /// Searches one move deeper each time. That costs little, because each pass orders the moves for
    /// the next, and it leaves an answer whenever the budget runs out. Returns the depth completed,
    /// and whether going deeper could change nothing.
    fn deepen(&self, trees: &mut [Tree], roots: &mut [Root], meter: &mut Meter) -> Result<(u32, bool)> {
        let last = self.task.budget.depth.unwrap_or(Effort::MOST_DEPTH);
        let first = if self.options.iterative || self.task.budget.depth.is_none() { 1 } else { last };
        let cut_short = |trees: &[Tree]| trees.iter().map(|tree| tree.cut_short).sum::<u64>();
        let mut completed = 0;
        for depth in first..=last {
            let cut_before = cut_short(trees);
            if unless_spent(self.pass(trees, roots, depth, meter))?.is_none() {
                break;
            }
            completed = depth;
            self.report(&roots[0], depth, meter);
            let is_decided = roots[0].score.abs() >= score::WIN - depth as i32;
            if is_decided || cut_short(trees) == cut_before {
                return Ok((depth, true));
            }
        }
        Ok((completed, false))
    }

    /// Searches the best move so far, and then the others, shared among the threads, against its
    /// score. If the budget runs out after the first, a better move that was found still counts.
    fn pass(&self, trees: &mut [Tree], roots: &mut [Root], depth: u32, meter: &mut Meter) -> Searched<()> {
        roots[0] = self.examine(&mut trees[0], roots[0].line[0], depth, (-INFINITE, INFINITE), meter)?;
        let (threads, listed) = (trees.len(), &*roots);
        let shares = meter.spread(trees, |thread, tree, meter| {
            let (mut alpha, mut examined) = (listed[0].score, Vec::new());
            let ending = (1 + thread..listed.len()).step_by(threads).try_for_each(|index| {
                let root = self.examine(tree, listed[index].line[0], depth, (alpha, INFINITE), meter)?;
                examined.push((index, root.score > alpha, root));
                alpha = alpha.max(examined[examined.len() - 1].2.score);
                Searched::Ok(())
            });
            (examined, ending)
        });
        let (mut ending, mut risen) = (Ok(()), Vec::new());
        for (examined, ended) in shares {
            for (index, has_risen, root) in examined {
                risen.extend(has_risen.then_some((root.score, index)));
                roots[index] = root;
            }
            ending = ending.and(ended);
        }
        // Moves that were best for a while go to the front, so the best of all ends first.
        risen.sort_unstable();
        let moves: Vec<Move> = risen.iter().map(|&(_, index)| roots[index].line[0]).collect();
        moves.into_iter().for_each(|mv| promote(roots, mv));
        ending
    }

    /// A move's value within a window. With several deals it is their average, which needs each
    /// one's exact value.
    fn examine(
        &self,
        tree: &mut Tree,
        mv: Move,
        depth: u32,
        window: (i32, i32),
        meter: &mut Meter,
    ) -> Searched<Root> {
        let (alpha, beta) = if self.seeds.len() == 1 { window } else { (-INFINITE, INFINITE) };
        let doubt = (self.options.ordering && alpha > -INFINITE).then_some(0);
        let (mut scores, mut line) = (Vec::new(), vec![mv]);
        for &seed in &self.seeds {
            let deal = &mut self.task.position.sample(seed);
            scores.push(tree.try_move(deal, mv, Node { depth, ply: 0, alpha, beta }, doubt, meter)?);
            if scores.len() == 1 {
                line.extend_from_slice(tree.continuation());
            }
        }
        Ok(Root { line, score: score::average(&scores) })
    }

    /// The secondary search: looks deeper at the chosen move alone, for a loss that lay just past
    /// the horizon. If there is one, the next best moves get the same look until one holds up.
    fn look_again(&self, tree: &mut Tree, roots: &mut [Root], depth: u32, meter: &mut Meter) -> Searched<()> {
        let expected = (roots[0].score - DISAPPOINTMENT).max(1 - INFINITE);
        let chosen = self.examine(tree, roots[0].line[0], depth, (expected - 1, expected), meter)?;
        if chosen.score >= expected {
            return Ok(());
        }
        roots[0] = self.examine(tree, roots[0].line[0], depth, (-INFINITE, expected), meter)?;
        roots[1..].sort_by_key(|root| -root.score);
        for index in 1..roots.len().min(1 + RUNNERS_UP) {
            let other = self.examine(tree, roots[index].line[0], depth, (roots[0].score, INFINITE), meter)?;
            if other.score > roots[0].score {
                roots[index] = std::mem::replace(&mut roots[0], other);
            }
            if roots[0].score >= expected {
                break;
            }
        }
        Ok(())
    }

    fn report(&self, best: &Root, depth: u32, meter: &Meter) {
        let (score, nodes) = (best.score, meter.nodes());
        self.task.search.report(|| Report {
            line: best.line[..].into(),
            score,
            depth,
            nodes,
            ..Report::default()
        });
    }
}

fn promote(roots: &mut [Root], mv: Move) {
    if let Some(index) = roots.iter().position(|root| root.line[0] == mv) {
        roots[..=index].rotate_right(1);
    }
}
