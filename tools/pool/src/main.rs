//! Keeps the bundled cards true to today's rules text. It is no part of the program.

mod bundle;
#[path = "../../../tests/support/bundled_files.rs"]
mod bundled_files;
mod classic_originals;
#[path = "../../../tests/support/mutations.rs"]
mod mutations;
mod normal_form;
mod rules_text;

use clap::{Parser, ValueEnum};
use std::path::PathBuf;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Arguments {
    job: Job,
    /// The folder of reference data.
    data: PathBuf,
    /// Write nothing, and fail if a file is out of date.
    #[arg(long)]
    check: bool,
}

#[derive(Clone, ValueEnum)]
enum Job {
    /// Write the bundled scripts from today's rules text.
    Bundle,
    /// Compare Forge's records of 2010 with today's cards.
    ClassicOriginals,
    /// Check the rules-text reader, and print its figures.
    RulesText,
}

fn main() -> Fallible<()> {
    let Arguments { job, data, check } = Arguments::parse();
    match job {
        Job::Bundle => bundle::run(&data, check),
        Job::ClassicOriginals => classic_originals::run(&data, check),
        Job::RulesText => rules_text::run(&data),
    }
}
