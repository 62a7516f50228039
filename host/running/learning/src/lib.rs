//! Improving evaluators by play: [`train`] fits a model, and [`tune`] adjusts a profile's weights.

pub mod train;
pub mod tune;
