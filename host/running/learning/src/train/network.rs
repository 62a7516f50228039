//! A linear part plus one layer of rectified units, with its gradient.
//!
//! It uses only the operations that IEEE 754 defines exactly, so every machine fits the same model.

use super::trace::Trace;
use hotcast_plugin_api::Rng;
use std::fmt::Write;

/// Units are worked out this many at a time, which keeps their sums in registers.
const BLOCK: usize = 16;
/// An evaluator's points for one unit of log odds: 400 over ln 10.
const POINTS: f64 = 400.0 / std::f64::consts::LN_10;

pub type Block = [f32; BLOCK];

pub struct Network {
    units: usize,
    /// An input is shifted by the first and multiplied by the second.
    scales: Vec<(f32, f32)>,
    /// For each block of units, a row for each input and one for the bias. Then the units'
    /// outputs, and then the linear weights and their bias.
    pub weights: Vec<Block>,
}

/// What one position leaves in the network.
pub struct Activity {
    inputs: Vec<Block>,
    units: Vec<Block>,
}

impl Network {
    pub fn new(inputs: usize, units: usize, games: &[Trace], rng: &mut Rng) -> Network {
        let mut network = Network { units, scales: scales(inputs, games), weights: Vec::new() };
        let (rows, blocks) = (inputs + 1, network.blocks());
        let mut row = |block: usize, size: f32| -> Block {
            let mut random = || size * (rng.below(2001) as f32 / 1000.0 - 1.0);
            // A unit whose weights are all 0 never learns, which is how the last block is padded.
            std::array::from_fn(|unit| if block * BLOCK + unit < units { random() } else { 0.0 })
        };
        network.weights.extend((0..blocks * rows).map(|index| row(index / rows, 1.0 / (rows as f32).sqrt())));
        network.weights.extend((0..blocks).map(|block| row(block, 0.1)));
        network.weights.extend(vec![[0.0; BLOCK]; rows.div_ceil(BLOCK)]);
        network
    }

    fn blocks(&self) -> usize {
        self.units.div_ceil(BLOCK)
    }

    fn rows(&self) -> usize {
        self.scales.len() + 1
    }

    /// How many of the weights belong to the units, and so come before the linear ones.
    pub fn nonlinear(&self) -> usize {
        self.blocks() * (self.rows() + 1)
    }

    pub fn activity(&self) -> Activity {
        let mut inputs = vec![[0.0; BLOCK]; self.rows().div_ceil(BLOCK)];
        inputs.as_flattened_mut()[self.scales.len()] = 1.0;
        Activity { inputs, units: vec![[0.0; BLOCK]; self.blocks()] }
    }

    /// The active player's chance of winning.
    pub fn predict(&self, row: &[i16], activity: &mut Activity) -> f32 {
        for ((input, raw), (mean, factor)) in
            activity.inputs.as_flattened_mut().iter_mut().zip(row).zip(&self.scales)
        {
            *input = (f32::from(*raw) - mean) * factor;
        }
        let (hidden, rest) = self.weights.split_at(self.blocks() * self.rows());
        for (units, rows) in activity.units.iter_mut().zip(hidden.chunks(self.rows())) {
            let mut sums = [0.0; BLOCK];
            rows.iter()
                .zip(activity.inputs.as_flattened())
                .for_each(|(row, input)| add_scaled(&mut sums, row, *input));
            *units = sums.map(|sum| sum.max(0.0));
        }
        let mut parts = [0.0; BLOCK];
        for (weights, values) in rest.iter().zip(activity.units.iter().chain(&activity.inputs)) {
            (0..BLOCK).for_each(|lane| parts[lane] += weights[lane] * values[lane]);
        }
        logistic(parts.iter().sum())
    }

    /// Adds the gradient of the log loss, where the last prediction was too high by `error`.
    pub fn blame(&self, activity: &Activity, error: f32, gradient: &mut [Block]) {
        let (hidden, rest) = gradient.split_at_mut(self.blocks() * self.rows());
        let outputs = &self.weights[hidden.len()..];
        for ((rows, units), outputs) in hidden.chunks_mut(self.rows()).zip(&activity.units).zip(outputs) {
            let errors: Block =
                std::array::from_fn(|unit| if units[unit] > 0.0 { error * outputs[unit] } else { 0.0 });
            rows.iter_mut()
                .zip(activity.inputs.as_flattened())
                .for_each(|(row, input)| add_scaled(row, &errors, *input));
        }
        for (gradient, values) in rest.iter_mut().zip(activity.units.iter().chain(&activity.inputs)) {
            add_scaled(gradient, values, error);
        }
    }

    /// The model's file, in which inputs are unscaled and the result is in an evaluator's points.
    pub fn text(&self, names: &[String], comment: &str) -> String {
        let (hidden, rest) = self.weights.split_at(self.blocks() * self.rows());
        let (outputs, linear) = rest.split_at(self.blocks());
        let row = |input: usize| -> Vec<f64> {
            let units =
                (0..self.units).map(|unit| hidden[unit / BLOCK * self.rows() + input][unit % BLOCK].into());
            std::iter::once(POINTS * f64::from(linear.as_flattened()[input])).chain(units).collect()
        };
        let line = |name: &str, numbers: &[f64]| {
            let mut line = name.replace(|c: char| c.is_whitespace() || c == '#', "_");
            numbers.iter().for_each(|number| _ = write!(line, " {number:.4e}"));
            line + "\n"
        };
        let (mut bias, mut lines) = (row(names.len()), String::new());
        for (input, (name, &(mean, factor))) in names.iter().zip(&self.scales).enumerate() {
            let weights: Vec<f64> = row(input).iter().map(|weight| weight * f64::from(factor)).collect();
            bias.iter_mut().zip(&weights).for_each(|(bias, weight)| *bias -= weight * f64::from(mean));
            lines += &line(name, &weights);
        }
        let outputs: Vec<f64> =
            outputs.as_flattened()[..self.units].iter().map(|it| POINTS * f64::from(*it)).collect();
        let (bias, outputs) = (line("bias", &bias), line("output", &outputs));
        let comment: String = comment.lines().map(|line| format!("# {line}\n")).collect();
        format!("hotcast-model 1\n{comment}units {}\n{bias}{lines}{outputs}end\n", self.units)
    }
}

#[inline]
fn add_scaled(sums: &mut Block, values: &Block, factor: f32) {
    for lane in 0..BLOCK {
        sums[lane] += values[lane] * factor;
    }
}

/// Each input's mean, and one over its spread. One that is seldom there is scaled by its size when
/// it is, or a few games would decide its weights; one that never varies is scaled to nothing.
fn scales(inputs: usize, games: &[Trace]) -> Vec<(f32, f32)> {
    let (mut sums, mut count) = (vec![[0.0f64; 3]; inputs], 0.0);
    for row in games.iter().flat_map(|game| game.main.inputs.chunks(inputs)) {
        count += 1.0;
        for ([sum, squares, present], &input) in sums.iter_mut().zip(row) {
            *sum += f64::from(input);
            *squares += f64::from(input) * f64::from(input);
            *present += f64::from(u8::from(input != 0));
        }
    }
    let scale = |&[sum, squares, present]: &[f64; 3]| {
        let mean: f64 = sum / count;
        let variance = squares / count - mean * mean;
        let spread = variance.max(squares / present.max(1.0) / 8.0).sqrt();
        (mean as f32, if variance > 1e-9 { (1.0 / spread) as f32 } else { 0.0 })
    };
    sums.iter().map(scale).collect()
}

/// 1 / (1 + e^-x), without the platform's `exp`.
fn logistic(x: f32) -> f32 {
    let small = f64::from(-x.clamp(-15.0, 15.0)) / 256.0;
    let mut power = 1.0 + small * (1.0 + small / 2.0 * (1.0 + small / 3.0 * (1.0 + small / 4.0)));
    (0..8).for_each(|_| power *= power);
    (1.0 / (1.0 + power)) as f32
}

#[cfg(test)]
mod tests {
    use super::super::trace::Line;
    use super::*;

    fn game(inputs: &[i16]) -> Trace {
        Trace { main: Line { inputs: inputs.to_vec(), ..Line::default() }, ..Trace::default() }
    }

    #[test]
    fn the_logistic_is_close_to_the_platforms() {
        for x in (-140..140).map(|tenths| tenths as f32 / 10.0) {
            assert!((logistic(x) - 1.0 / (1.0 + (-x).exp())).abs() < 1e-6, "{x}");
        }
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        let game = game(&[3, -20, 7, 90, 15, 0]);
        let mut network = Network::new(3, 20, &[game], &mut Rng::new(1));
        let (row, mut activity) = ([40, 9, 2], network.activity());
        let mut gradient = vec![[0.0; BLOCK]; network.weights.len()];
        let error = network.predict(&row, &mut activity) - 1.0;
        network.blame(&activity, error, &mut gradient);
        for (index, expected) in gradient.as_flattened().iter().enumerate() {
            let [lower, higher] = [-0.001, 0.002].map(|change| {
                network.weights.as_flattened_mut()[index] += change;
                -network.predict(&row, &mut activity).ln()
            });
            network.weights.as_flattened_mut()[index] -= 0.001;
            assert!(((higher - lower) / 0.002 - expected).abs() < 0.002, "weight {index}");
        }
    }

    #[test]
    fn the_file_gives_the_same_odds_from_unscaled_inputs() {
        let game = game(&[3, -20, 90, 15]);
        let mut network = Network::new(2, 20, &[game], &mut Rng::new(1));
        network.weights.last_mut().unwrap()[..3].copy_from_slice(&[0.3, -0.2, 0.1]);
        let text = network.text(&["a b".into(), "c".into()], "");
        let row = |name: &str| -> Vec<f64> {
            let line = text.lines().find_map(|line| line.strip_prefix(name)).unwrap();
            line.split_whitespace().map(|word| word.parse().unwrap()).collect()
        };
        let sum = |column: usize| row("bias ")[column] + 40.0 * row("a_b ")[column] + 9.0 * row("c ")[column];
        let units: f64 =
            (1..).zip(row("output ")).map(|(column, output)| sum(column).max(0.0) * output).sum();
        let chance = 1.0 / (1.0 + 10f64.powf(-(sum(0) + units) / 400.0));
        assert!((chance - f64::from(network.predict(&[40, 9], &mut network.activity()))).abs() < 1e-4);
    }
}
