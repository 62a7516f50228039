//! Priority (rule 117).

use super::{Offer, limits};
use crate::prelude::*;

impl Game<'_> {
    #[inline]
    pub(super) fn priority(&mut self) {
        if let Some(choice) = self.flow.answer.take() {
            self.take_action(choice);
        }
        while self.flow.tasks.is_empty() && self.flow.outcome.is_none() {
            if self.settle() {
                self.turn.interrupted = true;
                return;
            }
            if self.turn.step == Step::CLEANUP && !self.turn.interrupted {
                self.end_step();
            } else if self.offer_priority() {
                return;
            }
        }
    }

    /// Does one round of what comes before a player gets priority (rule 117.5), if there is any.
    #[inline]
    fn settle(&mut self) -> bool {
        if !self.flow.unchecked.is_empty() && self.check_state() {
            return true;
        }
        let has_triggers = !self.triggered.is_empty();
        if has_triggers {
            self.begin_placing_triggers();
        }
        has_triggers
    }

    /// Passes for each player in turn until one is asked, and says whether one was.
    #[inline]
    fn offer_priority(&mut self) -> bool {
        if self.flow.instants.nobody_has_any()
            && !self.turn.step.is_main() & self.stack.is_empty()
            && self.shortcuts.iter().all(|seat| seat.skip_forced)
        {
            self.flow.dead_ends.clear();
            (self.turn.holder, self.turn.passes) = (self.turn.active, PLAYERS as u8);
            self.end_step();
            return false;
        }
        loop {
            let player = self.turn.holder;
            let shortcuts = &self.shortcuts[player];
            if self.is_stop(player, shortcuts.stops) || self.is_pause() {
                let is_main = self.is_main_phase_of(player);
                let is_idle = !is_main
                    && shortcuts.skip_forced
                    && self.flow.instants.of(player).is_some_and(<[Choice]>::is_empty);
                if !is_idle && self.list_and_offer(player, is_main) {
                    return true;
                }
            }
            if self.pass() {
                return false;
            }
        }
    }

    #[inline(never)]
    fn list_and_offer(&mut self, player: Player, is_main: bool) -> bool {
        let mut choices = self.blank_choices();
        choices.plain(ChoiceKind::PASS);
        match self.flow.instants.of(player).filter(|_| !is_main) {
            Some(known) => choices.extend_from_slice(known),
            None => {
                let reads = self.list_actions(player, &mut choices);
                let reads_step = self.pool.index.reads_step && reads.contains(Reads::TURN);
                // With nothing to do in a main phase, there is nothing to do outside one either.
                if (!is_main || choices.len() == 1) && !reads_step {
                    self.flow.instants.remember(player, &choices[1..], reads);
                }
            }
        }
        if self.flow.actions[player] >= limits::ACTIONS_PER_TURN && self.shortcuts[player].avoid_loops {
            let offered = choices.len();
            choices.retain(|choice| matches!(choice.kind, ChoiceKind::PASS | ChoiceKind::PLAY_LAND));
            if choices.len() < offered {
                self.note_curtailed(limits::Curtailed::Actions);
            }
        }
        if choices.len() == 1 && self.shortcuts[player].skip_forced && !self.is_pause() {
            self.recycle_choices(choices);
            return false;
        }
        self.ask(Decision { kind: DecisionKind::PRIORITY, player, ..Decision::default() }, choices);
        true
    }

    /// Returns whether every player has now passed, so that the game has moved on.
    #[inline(always)]
    fn pass(&mut self) -> bool {
        self.flow.dead_ends.clear();
        self.turn.passes += 1;
        self.turn.holder = Self::next_player(self.turn.holder);
        if usize::from(self.turn.passes) < PLAYERS {
            return false;
        }
        if self.stack.is_empty() {
            self.end_step()
        } else {
            self.begin_resolving()
        }
        true
    }

    #[inline(never)]
    fn begin_resolving(&mut self) {
        self.watch_for_mandatory_loop();
        (self.turn.holder, self.turn.passes) = (self.turn.active, 0);
        if self.flow.outcome.is_none() {
            self.resolve_top();
        }
    }

    #[inline(never)]
    fn take_action(&mut self, choice: Choice) {
        let player = self.turn.holder;
        if self.is_main_phase_of(player) {
            self.flow.last_acted = self.turn.number;
        }
        if choice.kind == ChoiceKind::PASS {
            self.pass();
            return;
        }
        if choice.kind != ChoiceKind::PLAY_LAND {
            // An action costs time in proportion to the board, and an endless combo makes both grow.
            self.flow.work += self.battlefield.len() as u32 / limits::PERMANENTS_PER_STEP;
            self.flow.actions[player] += 1;
        }
        self.begin_action(player, &choice);
    }
}
