//! Why a match can't be played.

use std::fmt;

/// Every card and rule that keeps a match from being played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unplayable {
    /// Each name as it was asked for, with a sentence that names it and says why.
    pub faults: Vec<(String, String)>,
}

impl fmt::Display for Unplayable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.faults.iter().map(|(_, why)| why.as_str()).collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Unplayable {}
