//! The same quantities, counted in games of the real engine.

use super::claims::log10_factorial;
use hotcast_decks::Deck;
use hotcast_loader::PluginError;
use hotcast_matches::CurtailedGames;
use hotcast_matches::sim::{Duel, Matchup, game_seed};
use hotcast_matches::workers::{Stop, is_stopped};
use hotcast_players::{Agent, Profile, contain};
use hotcast_rules::Outcome;
use std::sync::Arc;

/// Means are over the games that were won or drawn. A decision has at least two options.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Measurement {
    pub profile: String,
    pub games: u64,
    pub unfinished: u64,
    pub errors: u64,
    pub curtailed: CurtailedGames,
    pub mean_turns: f64,
    pub mean_decisions: f64,
    /// The mean number of options at a decision.
    pub branching: f64,
    /// Their geometric mean, which raised to `mean_decisions` gives the tree size.
    pub effective_branching: f64,
    pub most_options: usize,
    /// The product of a game's numbers of options, as the geometric mean over the games.
    pub log10_tree_size: f64,
    /// Its arithmetic mean. With evenly random play that is Knuth's estimate of the lines of play
    /// for one deal, which is unbiased but rests on the few longest games.
    pub log10_mean_product: f64,
    /// The product up to the end of each turn, in the games that lasted so long, up to `mean_turns`.
    pub log10_lines_by_turn: Vec<f64>,
}

/// What one game added to the tree.
#[derive(Default)]
struct Walk {
    decisions: u64,
    options: u64,
    most_options: usize,
    log10_by_turn: Vec<f64>,
}

/// Plays the games of `sim` with this seed, with the profile in both seats.
pub fn measure(
    matchup: &Matchup,
    profile: &Arc<Profile>,
    games: u64,
    seed: u64,
    stop: Stop,
) -> Result<Measurement, PluginError> {
    let start = || Ok([Agent::new(profile.clone())?, Agent::new(profile.clone())?]);
    let mut agents = start()?;
    let mut sums = Sums::default();
    let mut counts = Measurement { profile: profile.label(), ..Measurement::default() };
    for game in (0..games).take_while(|_| !is_stopped(stop)) {
        counts.games += 1;
        match contain(|| {
            walk(Duel::new(matchup, &mut agents, game_seed(seed, game), false), &mut counts.curtailed)
        }) {
            Ok((Outcome::Win(_) | Outcome::Draw, walk)) => sums.add(walk),
            Ok((Outcome::Unfinished, _)) => counts.unfinished += 1,
            Ok((Outcome::Error, _)) | Err(_) => (counts.errors, agents) = (counts.errors + 1, start()?),
        }
    }
    Ok(if sums.games == 0.0 { counts } else { sums.means(counts) })
}

fn walk(mut duel: Duel, curtailed: &mut CurtailedGames) -> (Outcome, Walk) {
    let mut walk = Walk::default();
    loop {
        let options = duel.game().moves().len();
        walk.log10_by_turn.resize(duel.game().turn().max(1) as usize, 0.0);
        if !duel.step() {
            curtailed.count(duel.game().curtailed());
            return (duel.finish().outcome, walk);
        }
        if let (2.., Some(turn)) = (options, walk.log10_by_turn.last_mut()) {
            *turn += (options as f64).log10();
            walk.decisions += 1;
            walk.options += options as u64;
            walk.most_options = walk.most_options.max(options);
        }
    }
}

#[derive(Default)]
struct Sums {
    games: f64,
    all: Walk,
    /// How many games reached each turn.
    reached: Vec<f64>,
    log10_sum_of_products: Option<f64>,
}

impl Sums {
    fn add(&mut self, walk: Walk) {
        self.games += 1.0;
        self.all.decisions += walk.decisions;
        self.all.options += walk.options;
        self.all.most_options = self.all.most_options.max(walk.most_options);
        let turns = self.reached.len().max(walk.log10_by_turn.len());
        self.reached.resize(turns, 0.0);
        self.all.log10_by_turn.resize(turns, 0.0);
        for (turn, added) in walk.log10_by_turn.iter().enumerate() {
            self.reached[turn] += 1.0;
            self.all.log10_by_turn[turn] += added;
        }
        let product: f64 = walk.log10_by_turn.iter().sum();
        let add = |sum: f64| sum.max(product) + (1.0 + 10f64.powf(-(sum - product).abs())).log10();
        self.log10_sum_of_products = Some(self.log10_sum_of_products.map_or(product, add));
    }

    fn means(self, counts: Measurement) -> Measurement {
        let (decisions, log10_all) = (self.all.decisions as f64, self.all.log10_by_turn.iter().sum::<f64>());
        let mean_turns = self.reached.iter().sum::<f64>() / self.games;
        let by_turn = self.all.log10_by_turn.iter().zip(&self.reached).scan(0.0, |so_far, (added, games)| {
            *so_far += added / games;
            Some(*so_far)
        });
        Measurement {
            mean_turns,
            mean_decisions: decisions / self.games,
            branching: self.all.options as f64 / decisions.max(1.0),
            effective_branching: 10f64.powf(log10_all / decisions.max(1.0)),
            most_options: self.all.most_options,
            log10_tree_size: log10_all / self.games,
            log10_mean_product: self.log10_sum_of_products.unwrap_or_default() - self.games.log10(),
            log10_lines_by_turn: by_turn.take(mean_turns.round() as usize).collect(),
            ..counts
        }
    }
}

/// The orders of a deck that differ, as a power of ten. Copies of a card are alike.
pub fn log10_shuffles(deck: &Deck) -> f64 {
    let alike: f64 = deck.main.iter().map(|card| log10_factorial(card.count)).sum();
    log10_factorial(deck.main.iter().map(|card| card.count).sum()) - alike
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_games_give_their_means() {
        let mut sums = Sums::default();
        sums.add(Walk { decisions: 1, options: 10, most_options: 10, log10_by_turn: vec![1.0] });
        sums.add(Walk { decisions: 2, options: 110, most_options: 100, log10_by_turn: vec![1.0, 2.0, 0.0] });
        let means = sums.means(Measurement::default());
        assert_eq!((means.mean_turns, means.mean_decisions, means.branching), (2.0, 1.5, 40.0));
        assert_eq!((means.log10_tree_size, means.log10_lines_by_turn), (2.0, vec![1.0, 3.0]));
        assert!((means.effective_branching.powf(1.5) - 100.0).abs() < 1e-9);
        assert!((10f64.powf(means.log10_mean_product) - 505.0).abs() < 1e-9);
    }
}
