//! The `minimax` strategy: every line to a fixed depth, with nothing pruned. It is slow, and so
//! plain that other searches are tested against it.

use hotcast_plugin_api::ROption::RSome;
use hotcast_plugin_api::prelude::*;
use hotcast_search::{Effort, Meter, Searched, describe, score, unless_spent, within};

struct Minimax {
    scorer: Option<Scorer>,
    effort: Effort,
    deals: usize,
    rng: Rng,
}

/// A position's value for the searcher, and the moves that lead to it.
struct Found {
    score: i32,
    line: Vec<Move>,
    /// Whether every line was followed to the end of the game.
    is_complete: bool,
}

impl Minimax {
    /// The searcher takes the highest value and anyone else the lowest. Asking whose move it is,
    /// rather than taking turns, is all that it needs to cope with several moves in a row.
    fn value(
        &self,
        deal: &mut Playable,
        me: Player,
        depth: u32,
        ply: u32,
        meter: &mut Meter,
    ) -> Searched<Found> {
        if depth == 0 || deal.outcome().is_some() {
            let score = score::of_position(self.scorer.as_ref(), deal, me, ply)?;
            return Ok(Found { score, line: Vec::new(), is_complete: deal.outcome().is_some() });
        }
        let sign = if deal.to_move() == me { 1 } else { -1 };
        let mut best = Found { score: -sign * score::INFINITE, line: Vec::new(), is_complete: true };
        for mv in deal.moves().to_vec() {
            meter.play(deal, mv)?;
            let found = self.value(deal, me, depth - 1, ply + 1, meter)?;
            deal.undo();
            best.is_complete &= found.is_complete;
            if sign * found.score > sign * best.score {
                (best.score, best.line) = (found.score, [&[mv], &found.line[..]].concat());
            }
        }
        Ok(best)
    }

    /// A move's average value over the deals, with its line in the first.
    fn weigh(
        &self,
        position: &Position,
        seeds: &[u64],
        mv: Move,
        depth: u32,
        meter: &mut Meter,
    ) -> Searched<Found> {
        let mut all = Vec::new();
        for &seed in seeds {
            let mut deal = position.sample(seed);
            meter.advance(&mut deal, mv)?;
            all.push(self.value(&mut deal, position.to_move(), depth - 1, 1, meter)?);
        }
        Ok(Found {
            score: score::average(&all.iter().map(|found| found.score).collect::<Vec<_>>()),
            line: [&[mv], &all[0].line[..]].concat(),
            is_complete: all.iter().all(|found| found.is_complete),
        })
    }

    /// Every move, best first. Each thread takes its share of them.
    fn rank(
        &self,
        position: &Position,
        seeds: &[u64],
        depth: u32,
        meter: &mut Meter,
    ) -> Searched<Vec<Found>> {
        let moves = position.moves();
        let mut shares: Vec<&[Move]> = moves.chunks(moves.len().div_ceil(self.effort.threads)).collect();
        let weighed = meter.spread(&mut shares, |_, share, meter| {
            share
                .iter()
                .map(|&mv| self.weigh(position, seeds, mv, depth, meter))
                .collect::<Searched<Vec<_>>>()
        });
        let mut ranked: Vec<Found> =
            weighed.into_iter().collect::<Searched<Vec<_>>>()?.into_iter().flatten().collect();
        ranked.sort_by_key(|found| -found.score);
        Ok(ranked)
    }
}

impl Strategy for Minimax {
    fn new(settings: &Settings, scorer: Option<Scorer>) -> Result<Self> {
        let effort = Effort::read(settings, Budget { depth: RSome(3), ..Budget::default() })?;
        Ok(Minimax { scorer, effort, deals: within(settings, "deals", 4, 1..=10_000)?, rng: Rng::default() })
    }

    fn new_game(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    fn choose(&mut self, position: &Position, search: &Search) -> Result<Move> {
        let budget = self.effort.budget(search);
        let meter = &mut Meter::new(search, budget);
        let deals = if position.has_secrets() { self.deals } else { 1 };
        let seeds: Vec<u64> = (0..deals).map(|_| self.rng.next_u64()).collect();
        // A search that runs out part way is no use, so under such a budget it goes deeper by steps.
        let last = budget.depth.unwrap_or(Effort::MOST_DEPTH);
        let first = if meter.is_bounded() { 1 } else { last };
        let (mut ranked, mut reached) = (Vec::new(), 0);
        for depth in first..=last {
            let Some(deeper) = unless_spent(self.rank(position, &seeds, depth, meter))? else { break };
            (ranked, reached) = (deeper, depth);
            if ranked.iter().all(|found| found.is_complete) {
                break;
            }
        }
        let (score, line) =
            ranked.first().map_or((0, &position.moves()[..1]), |best| (best.score, &best.line));
        search.report(|| Report {
            line: line.into(),
            score,
            depth: reached,
            nodes: meter.nodes(),
            ..Report::default()
        });
        search.consider(|| {
            ranked.iter().map(|found| describe(position, seeds[0], &found.line, found.score)).collect()
        });
        Ok(line[0])
    }
}

fn register(plugin: &mut Plugin) {
    plugin
        .strategy::<Minimax>("minimax")
        .file("plugin.toml", include_bytes!("../plugin.toml"))
        .folder("cases", folder!("$CARGO_MANIFEST_DIR/cases"));
}

export_plugin!(linkable "minimax", register);
