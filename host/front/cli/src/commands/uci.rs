//! `hotcast uci`

use crate::output::{Outcome, Report, plain, print_lines};
use crate::session::Session;
use clap::Args;

#[derive(Args)]
pub struct Uci {
    /// Who plays: a profile's file or name
    #[arg(long, value_name = "PROFILE", default_value = "chess")]
    profile: String,
    /// The same seed makes the same choices from a book
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

impl Uci {
    pub fn run(self, session: &Session) -> Outcome {
        if session.globals.json {
            return Err("`uci` speaks only UCI, so it has no --json".to_owned().into());
        }
        let registry = session.registry()?;
        let profile = (self.profile.as_str(), registry.profile(&self.profile)?);
        // If nobody reads any more, the input ends too.
        let say = |line: &str| _ = print_lines(&[plain(line)]);
        hotcast_chess_io::uci::serve(&registry, profile, self.seed, std::io::stdin().lock(), &say)
            .map_err(|error| format!("can't read the input: {error}"))?;
        Ok(Report::success(Vec::new(), ()))
    }
}
