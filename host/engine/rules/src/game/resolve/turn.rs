//! The instructions about turns, phasing, winning and losing.

use super::{Frame, Then};
use crate::game::flow::Outcome;
use crate::prelude::*;
use hotcast_model::{Amount, TurnEffect};

impl Game<'_> {
    pub(super) fn steer_game(&mut self, frame: &mut Frame, instruction: &TurnEffect) -> Then {
        let scope = &mut frame.scope;
        match instruction {
            // Rule 610.4b: nothing happens if this has left already.
            TurnEffect::PhaseOut { .. } if self.permanent(scope.source).is_none() => scope.report(0),
            TurnEffect::PhaseOut { what, tapped } => {
                let keeper = scope.source;
                self.change_permanents(what, scope, |game, slot| {
                    game.phase_out(game.entity(slot), keeper, *tapped)
                });
            }
            TurnEffect::ExtraTurn { who } => {
                let players = self.players_in(who, scope);
                self.turn.extra_turns.extend(players);
            }
            TurnEffect::Win { who } => {
                let winner = self
                    .players_in(who, scope)
                    .find(|player| !self.at(player.0.into()).has_rule(Rules::CANT_WIN));
                if let Some(winner) = winner {
                    self.end_game(Outcome::Win(winner));
                    return Then::Stop;
                }
            }
            TurnEffect::Lose { who } => {
                return self.for_players(EventKind::LOSE_GAME, who, &Amount::Number(1), scope);
            }
        }
        Then::Next
    }
}
