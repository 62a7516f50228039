//! Other programs' files, with invented cards.

#[path = "../../../../../tests/support/bundled_files.rs"]
mod bundled_files;
mod card_data;
mod classic;
mod damaged;
mod faces;
#[path = "../../../../../tests/support/mutants.rs"]
mod mutants;
#[path = "../../../../../tests/support/mutations.rs"]
mod mutations;
mod packed;
mod rules_text;
mod spoilers;
mod standing;
