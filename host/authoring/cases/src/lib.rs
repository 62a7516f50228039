//! Case files: regression tests that a card author writes in TOML. `docs/cases.md` has the format.

mod case;
mod junit;
mod read;
mod report;
mod run;
mod suite;

pub use junit::write_junit;
pub use report::{CaseResult, FailedStep, Failure, Mismatch, Verdict};
pub use suite::{Selection, Tested, Unexercised};
