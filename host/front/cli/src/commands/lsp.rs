//! `hotcast lsp`

use crate::output::{Outcome, Report, Status, Unusable};
use crate::session::{Session, require, warn_of};
use clap::Args;
use hotcast_registry::Registry;

#[derive(Args)]
pub struct Lsp {
    /// Changes nothing; some editors pass it to every server
    #[arg(long)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self, session: &Session) -> Outcome {
        require(session.globals.cards.iter().chain(&session.globals.plugins))?;
        // An editor can't wait for a plugin to be built.
        let registry = Registry::load(session.sources());
        warn_of(registry.diagnostics());
        let was_shut_down = hotcast_lsp::serve_stdio(registry).map_err(Unusable::because)?;
        Ok(Report::new(Status::faults_if(!was_shut_down), Vec::new(), ()))
    }
}
