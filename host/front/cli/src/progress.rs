//! The progress bar of a long command.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Counts so many `things` on a terminal, and clears itself when it is dropped.
pub fn bar(length: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_message(things).with_finish(ProgressFinish::AndClear)
}
