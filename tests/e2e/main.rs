//! End-to-end tests through the binary and real libraries. They share one program, to link once.

mod arena;
mod bad_input;
mod case_files;
mod commands;
mod compatibility;
mod completions;
mod complexity;
mod english;
mod evaluators;
mod fuzz;
mod games;
mod honesty;
mod interruptions;
mod kit;
mod learning;
mod libraries;
mod play;
mod replacements;
mod rules_text;
mod serve;
mod sim;
mod soak;
mod support;
mod tutorials;
mod variations;
mod watch;
