//! What a reader must know of any result of play, added to it in one way by every command.

use crate::output::{Report, Status, warning};
use hotcast_matches::CurtailedGames;
use hotcast_registry::Departures;
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Caveats {
    #[serde(flatten)]
    pub departures: Departures,
    /// None from a command that plays no whole games.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub curtailed: Option<CurtailedGames>,
    pub interrupted: bool,
}

#[derive(Serialize)]
struct Qualified<T> {
    #[serde(flatten)]
    reply: T,
    #[serde(flatten)]
    caveats: Caveats,
}

impl Caveats {
    pub fn notices(&self) -> Vec<String> {
        let interrupted = self
            .interrupted
            .then(|| "The run was interrupted: this is of the part that was done.".to_owned());
        let curtailed = self.curtailed.iter().flat_map(CurtailedGames::notices);
        self.departures.notices().chain(curtailed).chain(interrupted).collect()
    }

    pub fn report(self, status: Status, mut lines: Vec<String>, reply: impl Serialize) -> Report {
        lines.extend(self.notices().iter().map(|notice| warning(notice)));
        let status = if self.interrupted { Status::Interrupted } else { status };
        Report::new(status, lines, Qualified { reply, caveats: self })
    }
}
