//! The instructions about turns, combat, phasing, winning and losing.

use super::{Frame, Then};
use crate::game::events::Batch;
use crate::game::flow::Outcome;
use crate::prelude::*;
use hotcast_model::{Amount, TurnEffect};

/// The slot for what `send_against` names.
pub(super) const DEFENDER: u32 = u32::MAX - 2;

impl Game<'_> {
    pub(super) fn steer_game(&mut self, frame: &mut Frame, instruction: &TurnEffect) -> Then {
        let scope = &mut frame.scope;
        match instruction {
            // Rule 610.4b: nothing happens if this has left already.
            TurnEffect::PhaseOutWhileHere { .. } if self.permanent(scope.source).is_none() => scope.report(0),
            TurnEffect::PhaseOutWhileHere { what, tapped } => {
                let permanents = self.acted_on(self.permanents_in(what, scope), scope);
                self.phase_out(&permanents, Some(scope.source), *tapped);
                self.refresh_layers();
            }
            TurnEffect::PhaseOut { what } => {
                let permanents = self.acted_on(self.permanents_in(what, scope), scope);
                self.phase_out(&permanents, None, false);
                self.refresh_layers();
            }
            TurnEffect::BecomeBlocked { what } => {
                let attackers = self.acted_on(self.permanents_in(what, scope), scope);
                return Then::Perform(Batch::new(self.become_blocked(&attackers)));
            }
            TurnEffect::SendAgainst { defender } => {
                let defender = self.find(defender, scope).first().copied().unwrap_or_default();
                scope.bind(DEFENDER, [defender]);
            }
            TurnEffect::EndThisEffect => self.end_effect_granting(scope.source, frame.ability),
            TurnEffect::ExtraTurn { who } => {
                let players = self.players_in(who, scope);
                self.turn.extra_turns.extend(players);
            }
            TurnEffect::ExtraCombat { then_main, after_main } => {
                if !after_main || matches!(self.turn.step, Step::MAIN1 | Step::MAIN2) {
                    self.add_phases(&[Step::BEGIN_COMBAT, Step::MAIN2][..1 + usize::from(*then_main)]);
                }
            }
            TurnEffect::ExtraBeginning { only_upkeep } => {
                self.add_phases(&[if *only_upkeep { Step::UPKEEP } else { Step::UNTAP }])
            }
            TurnEffect::SkipTurns { who, count } => {
                let count = self.quantity(count, scope);
                self.players_in(who, scope).for_each(|player| self.skip(player, None, count));
            }
            TurnEffect::SkipStep { who, step } => {
                self.players_in(who, scope).for_each(|player| self.skip(player, Some(*step), 1));
            }
            TurnEffect::EndTurn => return Then::Perform(Batch::new(self.end_the_turn())),
            TurnEffect::ControlNextTurn { who, then_extra } => {
                let pilot = scope.controller;
                self.players_in(who, scope)
                    .for_each(|player| self.control_next_turn(player, pilot, *then_extra));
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
