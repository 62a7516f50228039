//! A linear score plus one layer of rectified units.

use crate::inputs::{COUNT, Inputs};

/// Units are worked out this many at a time, which keeps their sums in registers.
pub const BLOCK: usize = 16;

pub struct Model {
    pub bias: f32,
    pub linear: Inputs,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub struct Block {
    pub bias: [f32; BLOCK],
    pub weights: [[f32; BLOCK]; COUNT],
    pub output: [f32; BLOCK],
}

impl Block {
    #[inline]
    fn sums(&self, inputs: &Inputs) -> [f32; BLOCK] {
        let mut sums = self.bias;
        for (input, weights) in inputs.iter().zip(&self.weights) {
            for unit in 0..BLOCK {
                sums[unit] += input * weights[unit];
            }
        }
        sums
    }
}

impl Model {
    /// A model that scores everything 0, with room for this many units.
    pub fn blank(units: usize) -> Model {
        let block = Block { bias: [0.0; BLOCK], weights: [[0.0; BLOCK]; COUNT], output: [0.0; BLOCK] };
        Model { bias: 0.0, linear: [0.0; COUNT], blocks: vec![block; units.div_ceil(BLOCK)] }
    }

    /// The score for the active player.
    #[inline]
    pub fn score(&self, inputs: &Inputs) -> f32 {
        let mut parts = [0.0; BLOCK];
        for (inputs, weights) in inputs.chunks(BLOCK).zip(self.linear.chunks(BLOCK)) {
            for (part, (input, weight)) in parts.iter_mut().zip(inputs.iter().zip(weights)) {
                *part += input * weight;
            }
        }
        for block in &self.blocks {
            let sums = block.sums(inputs);
            for unit in 0..BLOCK {
                parts[unit] += sums[unit].max(0.0) * block.output[unit];
            }
        }
        self.bias + parts.iter().sum::<f32>()
    }

    /// What one more of each input would add to the score.
    pub fn slopes(&self, inputs: &Inputs) -> Inputs {
        let mut slopes = self.linear;
        for block in &self.blocks {
            let sums = block.sums(inputs);
            for (slope, weights) in slopes.iter_mut().zip(&block.weights) {
                let firing = (0..BLOCK).filter(|&unit| sums[unit] > 0.0);
                *slope += firing.map(|unit| weights[unit] * block.output[unit]).sum::<f32>();
            }
        }
        slopes
    }
}
