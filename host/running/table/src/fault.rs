//! A game that is held still because its worker crashed, until someone changes something or tries again.

use crate::live::LiveGame;
use crate::request::{Command, Viewer};
use crate::state::{Fault, Mode};
use hotcast_workers::Crash;

/// Names no native part, which might give away a hidden card.
pub(crate) fn in_brief(crash: &Crash) -> String {
    let label = crash.plugin.as_ref().map(|plugin| format!("plugin `{plugin}`"));
    Crash { label, ..crash.clone() }.to_string()
}

impl Command {
    /// Whether a game that is held still goes on after it.
    pub(crate) fn moves_on(&self) -> bool {
        !matches!(
            self,
            Command::Hint
                | Command::Settings(_)
                | Command::MoveNow
                | Command::Reveal { .. }
                | Command::Pace { .. }
                | Command::SaveCase { .. }
        )
    }
}

impl<'scope, 'p: 'scope> LiveGame<'_, 'scope, '_, 'p> {
    pub fn fault_for(&self, viewer: Viewer) -> Option<Fault> {
        let crash = self.series.fault.as_ref()?;
        let is_to_blame = |seat: &usize| {
            let ai = self.series.seats[*seat].ai.as_ref();
            ai.zip(crash.label.as_ref()).is_some_and(|(ai, label)| ai.profile.calls(label))
        };
        let deciding = self.round.game.decision().map(|decision| decision.player.index());
        let seat = deciding.into_iter().chain(0..self.series.seats.len()).find(is_to_blame);
        let tells_all = seat.is_some() || self.sees_all(viewer) || self.series.mode == Mode::Test;
        Some(Fault {
            plugin: crash.plugin.clone(),
            seat,
            text: if tells_all { crash.to_string() } else { in_brief(crash) },
            backtrace: if tells_all { crash.backtrace.clone() } else { Vec::new() },
        })
    }
}
