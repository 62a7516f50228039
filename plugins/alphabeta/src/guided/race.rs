//! Choosing among lines by playing each in the same deals.
//!
//! Luck moves a score far more than one decision does, but it moves all lines alike. So each is
//! judged by its lead over the first line, deal by deal. That one is the guide's, and usually right:
//! a lead is believed only as far as the evidence goes, and a line that can't catch up is dropped.

use super::player::{Course, LinePlayer};
use crate::options::Options;
use hotcast_plugin_api::prelude::*;
use hotcast_search::{Meter, Searched, score};

/// No line is played in more deals than this.
const MOST_DEALS: usize = 400;
/// With neither nodes nor time to stop it, a race takes this many.
const MOST_UNMETERED_DEALS: usize = 32;

struct Runner {
    line: Vec<Move>,
    /// Its score in each deal so far.
    scores: Vec<i32>,
    /// The sums of its leads over the first line, and of their squares.
    leads: (f64, f64),
    is_running: bool,
}

/// What a line's lead is believed to be, and how far off that may be.
#[derive(Clone, Copy, Default)]
struct Belief {
    lead: f64,
    error: f64,
}

pub struct Race {
    options: Options,
    runners: Vec<Runner>,
    seed: u64,
}

impl Race {
    pub fn new(options: Options, lines: Vec<Vec<Move>>, seed: u64) -> Race {
        let runner = |line| Runner { line, scores: Vec::new(), leads: (0.0, 0.0), is_running: true };
        Race { options, runners: lines.into_iter().map(runner).collect(), seed }
    }

    pub fn first_seed(&self) -> u64 {
        self.seed_of(0)
    }

    fn seed_of(&self, deal: usize) -> u64 {
        Rng::new(self.seed.wrapping_add(deal as u64)).next_u64()
    }

    pub fn enter(&mut self, line: Vec<Move>) {
        if self.runners.iter().all(|runner| runner.line != line) {
            self.runners.push(Runner { line, scores: Vec::new(), leads: (0.0, 0.0), is_running: true });
        }
    }

    /// Plays deals until one line is left.
    pub fn run(&mut self, course: &Course, players: &mut [LinePlayer], meter: &mut Meter) -> Searched<()> {
        let most = if meter.is_bounded() { MOST_DEALS } else { MOST_UNMETERED_DEALS };
        loop {
            let jobs = self.next_jobs(players.len(), most);
            if jobs.is_empty() {
                return Ok(());
            }
            let (threads, race) = (players.len(), &*self);
            let shares = meter.spread(players, |thread, player, meter| {
                let play = |&(index, deal): &(usize, usize)| {
                    player.wary_value(
                        course,
                        race.seed_of(deal),
                        &race.runners[index].line,
                        race.options.wariness,
                        meter,
                    )
                };
                jobs.iter().skip(thread).step_by(threads).map(play).collect::<Vec<_>>()
            });
            let mut shares: Vec<_> = shares.into_iter().map(Vec::into_iter).collect();
            for (job, &(index, _)) in jobs.iter().enumerate() {
                if let Some(score) = shares[job % threads].next().transpose()? {
                    self.record(index, score);
                }
            }
            self.drop_the_beaten();
        }
    }

    /// The next playouts, each a line and a deal: for the lines that have had the fewest deals, and
    /// before those for the first line, which they are measured against.
    fn next_jobs(&self, threads: usize, most: usize) -> Vec<(usize, usize)> {
        let rivals = || self.runners.iter().enumerate().skip(1).filter(|(_, runner)| runner.is_running);
        let leader = self.belief(self.leader());
        let is_clear = leader.lead > self.options.patience * leader.error && rivals().count() == 1;
        let fewest = rivals().map(|(_, runner)| runner.scores.len()).min();
        let Some(deal) = fewest.filter(|&deal| deal < most && !(is_clear && deal >= self.fewest_deals()))
        else {
            return Vec::from_iter(self.runners[0].scores.is_empty().then_some((0, 0)));
        };
        // Threads get several deals at a time, to be worth starting.
        let deals = deal..deal + if threads > 1 { 2 * threads } else { 1 };
        let lines = || [0].into_iter().chain(rivals().map(|(index, _)| index));
        let jobs = deals.flat_map(|deal| lines().map(move |index| (index, deal)));
        jobs.filter(|&(index, deal)| self.runners[index].scores.len() <= deal).collect()
    }

    fn record(&mut self, index: usize, score: i32) {
        let deal = self.runners[index].scores.len();
        let first = self.runners[0].scores.get(deal).copied().unwrap_or(score);
        let (runner, lead) = (&mut self.runners[index], score::worth(score) - score::worth(first));
        runner.scores.push(score);
        runner.leads = (runner.leads.0 + lead, runner.leads.1 + lead * lead);
    }

    /// The mean lead, drawn towards a small loss by as much as it is uncertain.
    fn belief(&self, index: usize) -> Belief {
        let Options { margin, spread, noise, .. } = self.options;
        let Runner { scores, leads: (sum, squares), .. } = &self.runners[index];
        let deals = scores.len() as f64;
        if index == 0 || scores.is_empty() {
            return if index == 0 {
                Belief::default()
            } else {
                Belief { lead: -margin - spread, error: f64::INFINITY }
            };
        }
        let variance = ((squares - sum * sum / deals).max(0.0) + noise * noise) / deals;
        let weight = spread * spread / (spread * spread + variance / deals);
        Belief { lead: weight * sum / deals - margin, error: (weight * variance / deals).sqrt() }
    }

    fn leader(&self) -> usize {
        let lead = |index| self.belief(index).lead;
        (1..self.runners.len()).fold(0, |best, index| if lead(index) > lead(best) { index } else { best })
    }

    /// How many deals a line gets before it is taken to be settled either way.
    fn fewest_deals(&self) -> usize {
        self.options.deals
    }

    fn drop_the_beaten(&mut self) {
        let leader = self.leader();
        let best = self.belief(leader).lead;
        for index in 1..self.runners.len() {
            let (Belief { lead, error }, runner) = (self.belief(index), &self.runners[index]);
            let deals = runner.scores.len();
            // Most often it is the same play in another order.
            let is_same =
                |other: usize| other != index && self.runners[other].scores.starts_with(&runner.scores);
            let is_twin = deals >= self.fewest_deals() && (0..index).any(is_same);
            // With few deals, its spread may not have shown yet.
            let patience = self.options.patience * (self.fewest_deals() as f64 / deals as f64).max(1.0);
            let is_beaten = lead + patience * error < best;
            self.runners[index].is_running = index == leader || deals == 0 || !is_twin && !is_beaten;
        }
    }

    pub fn leading_line(&self) -> &[Move] {
        &self.runners[self.leader()].line
    }

    /// Whether the leader wins at once in every deal, so that nothing better can be found.
    pub fn is_won(&self) -> bool {
        const AT_ONCE: i32 = score::WIN - 3;
        let scores = &self.runners[self.leader()].scores;
        !scores.is_empty() && scores.iter().all(|&score| score >= AT_ONCE)
    }

    /// The lines that were played, best first, with their scores.
    pub fn standings(&self) -> Vec<(Vec<Move>, i32)> {
        let mut order: Vec<usize> = (0..self.runners.len()).collect();
        order.retain(|&index| index == 0 || !self.runners[index].scores.is_empty());
        order.sort_by(|&one, &other| self.belief(other).lead.total_cmp(&self.belief(one).lead));
        let first = score::worth(score::average(&self.runners[0].scores));
        let standing = |index: usize| {
            let Runner { line, scores, leads, .. } = &self.runners[index];
            // Lines have had different deals, so only their leads can be compared.
            let own = score::average(scores);
            let is_exact = index == 0 || score::is_proven(own);
            (
                line.clone(),
                if is_exact { own } else { score::from_worth(first + leads.0 / scores.len() as f64) },
            )
        };
        order.into_iter().map(standing).collect()
    }
}
