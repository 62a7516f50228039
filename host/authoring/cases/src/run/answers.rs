//! The answers that a step gives, and which of them decisions have taken.

use crate::case::Answer;
use hotcast_plugin_api::magic::Entity;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Use {
    Unused,
    /// It put something in order, which may be an accident of naming an object that also has a
    /// trigger. It is used again rather than let the case fail.
    Ordered,
    Picked(Entity),
}

#[derive(Clone, Default)]
pub(super) struct Answers<'c> {
    pub given: &'c [Answer],
    pub uses: Vec<Use>,
}

impl<'c> Answers<'c> {
    pub fn new(given: &'c [Answer]) -> Answers<'c> {
        Answers { given, uses: vec![Use::Unused; given.len()] }
    }

    /// A `true` or `false` that no decision took.
    pub fn left_over(&self) -> Option<bool> {
        self.given.iter().zip(&self.uses).find_map(|pair| match pair {
            (Answer::Bool(yes), Use::Unused) => Some(*yes),
            _ => None,
        })
    }
}
