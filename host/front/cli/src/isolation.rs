//! The flags that say how plugins' code is kept apart from the program.

use clap::{Args, value_parser};
use hotcast_workers::Limits;
use std::time::Duration;

const LONGEST_HANG_SECONDS: f64 = 1e6;

#[derive(Args)]
#[command(next_help_heading = "Everywhere")]
pub struct Isolation {
    /// Stop a plugin that computes or blocks for this long without making or trying a move
    #[arg(long, global = true, value_name = "SECONDS", default_value_t = Limits::USUAL.hang.as_secs_f64(), value_parser = parse_seconds)]
    hang_limit: f64,
    /// What each worker process may allocate
    #[arg(long, global = true, value_name = "MB", default_value_t = Limits::USUAL.megabytes, value_parser = value_parser!(u64).range(64..))]
    memory_limit: u64,
    /// Use no worker processes, as a debugger or profiler needs; a plugin's crash then ends the program
    #[arg(long, global = true)]
    in_process: bool,
}

impl Isolation {
    pub fn apply(&self) {
        if !self.in_process {
            let hang = Duration::from_secs_f64(self.hang_limit);
            hotcast_workers::isolate(Limits { hang, megabytes: self.memory_limit });
        }
    }
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.1..=LONGEST_HANG_SECONDS).contains(seconds));
    seconds.ok_or("it must be a number from 0.1 to 1000000")
}
