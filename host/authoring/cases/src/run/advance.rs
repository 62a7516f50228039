//! Going on: resolving the stack, passing to a step, and letting an AI play.

use super::game::CaseGame;
use super::stop::{Ran, Stop};
use crate::case::{Moment, PLAYERS};
use crate::report::Mismatch;
use hotcast_model::Step;
use hotcast_players::Agent;
use hotcast_plugin_api::magic::{ChoiceKind, DecisionKind};
use hotcast_rules::Shortcuts;

impl CaseGame<'_> {
    pub fn resolve(&mut self, all: bool) -> Ran {
        self.settle()?;
        let top = self.game.stack().next_back();
        while self.decision().is_some() && self.game.stack().any(|item| all || Some(item) == top) {
            self.go_on()?;
            self.settle()?;
        }
        Ok(())
    }

    pub fn until(&mut self, moment: Moment) -> Ran {
        self.play_until(moment, CaseGame::go_on)
    }

    /// Lets each agent play its seat, with the options that it would have in a real game.
    pub fn let_play(&mut self, agents: &mut [Option<Agent>; 2], moment: Moment) -> Ran {
        for (player, agent) in PLAYERS.into_iter().zip(&*agents) {
            // The engine mustn't pass for a seat, or it could run past `moment`.
            let asking = |agent: &Agent| Shortcuts {
                skip_forced: false,
                stops: Shortcuts::NONE.stops,
                ..agent.shortcuts()
            };
            self.game.set_shortcuts(player, agent.as_ref().map_or(Shortcuts::NONE, asking));
        }
        self.play_until(moment, |play| {
            let seat = play.decision().and_then(|decision| agents[decision.player.index()].as_mut());
            match seat {
                Some(agent) => play.ask(agent),
                None => play.go_on(),
            }
        })?;
        PLAYERS.into_iter().for_each(|player| self.game.set_shortcuts(player, Shortcuts::NONE));
        Ok(())
    }

    fn ask(&mut self, agent: &mut Agent) -> Ran {
        let shortcuts = agent.shortcuts();
        let passes = self
            .asking(DecisionKind::PRIORITY)
            .is_some_and(|decision| !self.game.is_stop(decision.player, shortcuts.stops));
        let mv = match (self.first(ChoiceKind::PASS), self.game.moves()) {
            (Some(pass), _) if passes => pass.mv,
            (_, [only]) if shortcuts.skip_forced => *only,
            _ => {
                // A search must look ahead with the stops that it has in a real game.
                let mut seen = self.game.clone();
                self.decision().inspect(|decision| seen.set_shortcuts(decision.player, shortcuts));
                let chosen = self.game.pool().without_recording(|| agent.choose(&seen));
                chosen.map_err(|error| Stop::failed("the AI to move", error.to_string()))?
            }
        };
        self.apply(mv)
    }

    fn play_until(&mut self, moment: Moment, mut decide: impl FnMut(&mut Self) -> Ran) -> Ran {
        let now = |play: &CaseGame| (play.game.turn(), play.game.step());
        // Without a turn, the step that the game is in doesn't count: its first priority has been.
        let spent = (moment.turn.is_none() && !self.untouched).then(|| now(self));
        while let Some(decision) = self.decision() {
            let (turn, step) = now(self);
            let has_come = step == moment.step && moment.turn.is_none_or(|wanted| wanted == turn);
            if has_come && decision.kind == DecisionKind::PRIORITY && spent != Some((turn, step)) {
                break;
            }
            if let Some(wanted) = moment.turn.filter(|wanted| (turn, step) > (*wanted, moment.step)) {
                let skipped = (Step::BLOCKERS..=Step::COMBAT_DAMAGE).contains(&moment.step);
                let hint = if skipped { " (combat steps with nothing to do are skipped)" } else { "" };
                let found = format!("the game is in {} of turn {turn}{hint}", step.name());
                return Err(Stop::Failed(vec![Mismatch::new(
                    format!("{} of turn {wanted}", moment.step.name()),
                    found,
                )]));
            }
            decide(self)?;
        }
        Ok(())
    }
}
