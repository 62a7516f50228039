//! Flags that several commands take.

use clap::{Args, value_parser};

#[derive(Args)]
pub struct Threads {
    /// How many games or positions to work on at once [default: one for each core]
    #[arg(long = "threads", id = "threads", value_name = "T", value_parser = value_parser!(u16).range(1..=1024))]
    pub asked: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.asked.map_or_else(hotcast_matches::workers::one_for_each_core, usize::from)
    }
}

pub fn parse_share(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("it must be a number from 0 to 1")
}

pub fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let number = text.strip_suffix('%').unwrap_or(text).parse().ok();
    number.filter(|percent| (0.0..=100.0).contains(percent)).ok_or("it must be a number from 0 to 100")
}
