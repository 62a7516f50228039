//! Reads and runs case files: the regression tests that a card author writes in TOML.
//!
//! A [`Selection`] says which cases to run against a registry, and its [`Plan`] gives a [`CaseResult`] for
//! each, and then the [`Coverage`] of each suite. `read` turns a file into `case`s, and `run` plays one.
//!
//! It may depend on the cards, the engine and loading, but on no table, match or network code.

mod apart;
mod case;
mod coverage;
mod exercised;
mod file;
mod junit;
mod other_game;
mod plugin_faults;
mod read;
mod report;
mod run;
mod suite;
mod wire;

pub use coverage::{Coverage, Gap};
pub use exercised::Exercised;
pub use file::ListedCase;
pub use junit::{Junit, is_junit_report};
pub use plugin_faults::plugin_faults;
pub use report::{CaseResult, FailedStep, Failure, Mismatch, Verdict};
pub use suite::{Plan, Selection, Tested};
