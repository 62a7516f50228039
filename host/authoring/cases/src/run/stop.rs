//! How a step ends when it doesn't go through.

use crate::report::Mismatch;

/// Why a step didn't go through.
pub(super) enum Stop {
    /// The engine doesn't allow it, which is what an `illegal` step wants.
    Refused(Mismatch),
    Failed(Vec<Mismatch>),
}

pub(super) type Ran = Result<(), Stop>;

impl Stop {
    pub fn mismatches(self) -> Vec<Mismatch> {
        match self {
            Stop::Refused(mismatch) => vec![mismatch],
            Stop::Failed(mismatches) => mismatches,
        }
    }

    pub fn failed(expected: impl Into<String>, found: impl Into<String>) -> Stop {
        Stop::Failed(vec![Mismatch::new(expected, found)])
    }
}
