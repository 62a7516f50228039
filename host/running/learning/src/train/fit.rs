//! Fitting a network to recorded games, by Adam on TD(λ) targets.

use super::examples::{Example, Labeller};
use super::network::{Activity, Block, Network};
use super::trace::Trace;
use hotcast_plugin_api::Rng;

/// Targets are worked out afresh for this many games at a time, whose positions are then mixed.
const GAMES_AT_ONCE: usize = 512;
const BATCH: usize = 256;
const LEARNING_RATE: f32 = 0.003;
/// Pulls the units' weights towards 0, so that the model stays linear where the games say little.
const DECAY: f32 = 0.02;
/// How much of the gradient's mean, and of its mean square, each step keeps.
const MEMORY: [f32; 2] = [0.9, 0.995];

pub struct Fit {
    pub epochs: u32,
    /// 1 learns from results alone; less leans on the network's own view of the positions that follow.
    pub lambda: f32,
    /// How much a pair's difference counts, beside one position's chance.
    pub contrast: f32,
}

impl Fit {
    /// Calls `goes_on` after each epoch.
    pub fn run(&self, network: &mut Network, games: &[Trace], rng: &mut Rng, goes_on: &dyn Fn() -> bool) {
        let mut order: Vec<&Trace> = games.iter().collect();
        let (mut activities, mut examples) = ([network.activity(), network.activity()], Vec::new());
        let mut gradient = vec![Default::default(); network.weights.len()];
        let mut adam = Adam::new(network.weights.as_flattened().len());
        let total = self.epochs as usize * games.len().div_ceil(GAMES_AT_ONCE);
        let mut left = total;
        for _ in 0..self.epochs {
            shuffle(&mut order, rng);
            for games in order.chunks(GAMES_AT_ONCE) {
                examples.clear();
                let mut labeller = Labeller { network, activity: &mut activities[0], lambda: self.lambda };
                games.iter().for_each(|game| labeller.add(game, &mut examples));
                shuffle(&mut examples, rng);
                for batch in examples.chunks(BATCH) {
                    batch.iter().for_each(|it| self.blame(network, it, &mut activities, &mut gradient));
                    let rate = LEARNING_RATE * left as f32 / total as f32;
                    let nonlinear = network.nonlinear();
                    network.weights[..nonlinear]
                        .as_flattened_mut()
                        .iter_mut()
                        .for_each(|it| *it *= 1.0 - rate * DECAY);
                    adam.step(network.weights.as_flattened_mut(), gradient.as_flattened_mut(), rate);
                }
                left -= 1;
            }
            if !goes_on() {
                break;
            }
        }
    }

    /// Adds an example's gradient: of the log loss, and for a pair also of the squared error in its
    /// difference. A search needs only differences, and in them the decks and the deal cancel out.
    fn blame(
        &self,
        network: &Network,
        example: &Example,
        activities: &mut [Activity; 2],
        gradient: &mut [Block],
    ) {
        match example {
            Example::Single((row, target)) => {
                let error = network.predict(row, &mut activities[0]) - target;
                network.blame(&activities[0], error / BATCH as f32, gradient);
            }
            Example::Pair(pair) => {
                let chances = [0, 1].map(|side| network.predict(pair[side].0, &mut activities[side]));
                let errors = [0, 1].map(|side| chances[side] - pair[side].1);
                for (side, chance) in chances.into_iter().enumerate() {
                    let apart = 4.0 * chance * (1.0 - chance) * (errors[side] - errors[1 - side]);
                    let error = errors[side] / 2.0 + self.contrast * apart;
                    network.blame(&activities[side], error / BATCH as f32, gradient);
                }
            }
        }
    }
}

struct Adam {
    moments: [Vec<f32>; 2],
    /// How much of each moment is still the 0 that it started as.
    unseen: [f32; 2],
}

impl Adam {
    fn new(weights: usize) -> Adam {
        Adam { moments: [vec![0.0; weights], vec![0.0; weights]], unseen: [1.0; 2] }
    }

    /// Moves the weights, and clears the gradient.
    fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f32) {
        // Keeps the moments of a weight with no gradient out of the slow, denormal numbers.
        const FLOOR: f32 = 1e-18;
        self.unseen = [0, 1].map(|moment| (self.unseen[moment] * MEMORY[moment]).max(FLOOR));
        let rate = rate * (1.0 - self.unseen[1]).sqrt() / (1.0 - self.unseen[0]);
        let [means, squares] = &mut self.moments;
        for ((weight, slope), (mean, square)) in
            weights.iter_mut().zip(gradient).zip(means.iter_mut().zip(squares))
        {
            let next = MEMORY[0] * *mean + (1.0 - MEMORY[0]) * *slope;
            *mean = if next.abs() < FLOOR { 0.0 } else { next };
            *square = (MEMORY[1] * *square + (1.0 - MEMORY[1]) * *slope * *slope).max(FLOOR);
            *weight -= rate * *mean / (square.sqrt() + 1e-6);
            *slope = 0.0;
        }
    }
}

pub fn shuffle<T>(items: &mut [T], rng: &mut Rng) {
    for last in (1..items.len()).rev() {
        items.swap(last, rng.below(last + 1));
    }
}
