//! Keeps the bundled cards true to today's rules text. It is no part of the program.

mod bundle;
#[path = "../../../tests/support/bundled_files.rs"]
mod bundled_files;
mod classic_originals;
#[path = "../../../tests/support/mutations.rs"]
mod mutations;
mod normal_form;
mod reading;
mod rules_text;
mod set_plugin;
mod today;
mod trial;

use clap::{Args, Parser};
use std::path::PathBuf;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

#[derive(Args)]
struct Reference {
    /// The folder of reference data.
    data: PathBuf,
    /// Write nothing, and fail if a file is out of date.
    #[arg(long)]
    check: bool,
}

#[derive(Parser)]
enum Job {
    /// Write the scripts of the 2010 pool from today's rules text.
    Bundle(Reference),
    /// Write the scripts of all other cards, and the legalities, from a Scryfall or MTGJSON file.
    Today {
        cards: PathBuf,
        /// Write nothing, and fail if a script is out of date.
        #[arg(long)]
        check: bool,
    },
    /// Compare Forge's records of 2010 with today's cards.
    ClassicOriginals(Reference),
    /// Check the rules-text reader, and print its figures.
    RulesText { data: PathBuf },
    /// Print the script that the reader makes of each card of a card data file.
    Read {
        cards: PathBuf,
        /// Add each card's English wording.
        #[arg(long)]
        english: bool,
    },
    /// Run case files with the bundled cards and those of a card data file.
    Cases { cards: PathBuf, paths: Vec<PathBuf> },
    /// List the cards of a card data file that aren't playable, or show the named ones.
    Report { cards: PathBuf, names: Vec<String> },
}

fn main() -> Fallible<()> {
    match Job::parse() {
        Job::Bundle(Reference { data, check }) => bundle::run(&data, check),
        Job::Today { cards, check } => today::run(&cards, check),
        Job::ClassicOriginals(Reference { data, check }) => classic_originals::run(&data, check),
        Job::RulesText { data } => rules_text::run(&data),
        Job::Read { cards, english } => reading::run(&cards, english),
        Job::Cases { cards, paths } => trial::run_cases(&cards, &paths),
        Job::Report { cards, names } => trial::report(&cards, &names),
    }
}
