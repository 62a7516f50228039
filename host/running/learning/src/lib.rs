//! Improving evaluators by play: [`train`] fits a model, and [`tune`] adjusts a profile's weights.
//!
//! It may depend on `matches` and whatever that does. It gives text, and the caller writes the files.

pub mod train;
pub mod tune;
