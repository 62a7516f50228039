//! Priority (rule 117).

use super::Offer;
use crate::casting::{Draft, DraftKind, Way};
use crate::prelude::*;

impl Game<'_> {
    pub(super) fn priority(&mut self, answer: Option<Choice>) {
        if let Some(choice) = answer {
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
            } else {
                self.pass();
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

    /// Returns whether the holder was asked.
    #[inline]
    fn offer_priority(&mut self) -> bool {
        let player = self.turn.holder;
        if !self.is_stop(player, self.shortcuts[player.index()].stops) {
            return false;
        }
        let mut choices = self.blank_choices();
        choices.plain(ChoiceKind::PASS);
        self.list_actions(player, &mut choices);
        if choices.len() == 1 && self.shortcuts[player.index()].skip_forced {
            self.recycle_choices(choices);
            return false;
        }
        self.ask(Decision { kind: DecisionKind::PRIORITY, player, ..Decision::default() }, choices);
        true
    }

    #[inline]
    fn pass(&mut self) {
        self.flow.dead_ends.clear();
        self.turn.passes += 1;
        self.turn.holder = Self::next_player(self.turn.holder);
        if usize::from(self.turn.passes) < PLAYERS {
            return;
        }
        if self.stack.is_empty() {
            return self.end_step();
        }
        self.watch_for_mandatory_loop();
        (self.turn.holder, self.turn.passes) = (self.turn.active, 0);
        if self.flow.outcome.is_none() {
            self.resolve_top();
        }
    }

    fn take_action(&mut self, choice: Choice) {
        let player = self.turn.holder;
        let kind = match choice.kind {
            ChoiceKind::PASS => return self.pass(),
            ChoiceKind::PLAY_LAND => return self.play_land(player, choice.entity),
            ChoiceKind::CAST if choice.ability == AbilityId::NONE => DraftKind::Spell(Way::Normal),
            ChoiceKind::CAST => DraftKind::Spell(Way::Alternative(choice.ability)),
            ChoiceKind::CAST_FACE_DOWN => DraftKind::Spell(Way::FaceDown),
            ChoiceKind::TURN_FACE_UP => DraftKind::TurnFaceUp,
            _ => DraftKind::Activation,
        };
        let mut draft: Draft = self.new_draft(kind, player, choice.entity, choice.ability);
        draft.origin = Some(choice.mv);
        self.begin_draft(draft);
    }

    /// Rule 305.1.
    fn play_land(&mut self, player: Player, land: Entity) {
        self.turn.passes = 0;
        self.flow.dead_ends.clear();
        self.player_mut(player).lands_played += 1;
        self.propose_one(Event {
            player,
            flags: EventFlags::PLAYED,
            ..self.move_event(land, Zone::BATTLEFIELD)
        });
    }
}
