//! Reads and runs case files: the regression tests that a card author writes in TOML.
//!
//! A [`Selection`] says which cases to run against a registry, and gives a [`CaseResult`] for each.
//! `read` turns a file into `case`s, and `run` plays one on the engine.
//!
//! It may depend on the cards, the engine and loading, but on no table, match or network code.

mod case;
mod junit;
mod read;
mod report;
mod run;
mod suite;

pub use junit::{is_junit_report, junit_report};
pub use report::{CaseResult, FailedStep, Failure, Mismatch, Verdict};
pub use suite::{Selection, Tested, Unexercised};
