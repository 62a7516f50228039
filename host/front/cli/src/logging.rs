//! Where the `tracing` events of the host and its plugins go.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Logs to standard error: `info` and above, more with each `--verbose`, or what `RUST_LOG` says.
pub fn start(verbosity: u8) {
    let level = [LevelFilter::INFO, LevelFilter::DEBUG, LevelFilter::TRACE][usize::from(verbosity).min(2)];
    let chosen = std::env::var("RUST_LOG").ok().filter(|text| verbosity == 0 && !text.is_empty());
    let filter =
        chosen.and_then(|text| text.parse().ok()).unwrap_or_else(|| Targets::new().with_default(level));
    let format =
        tracing_subscriber::fmt::layer().without_time().with_target(false).log_internal_errors(false);
    tracing_subscriber::registry().with(format.with_writer(std::io::stderr)).with(filter).init();
}
