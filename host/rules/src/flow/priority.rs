//! Priority (rule 117).

use super::Offer;
use crate::casting::{Draft, DraftKind, Way};
use crate::mana::Supply;
use crate::prelude::*;
use std::cell::OnceCell;

/// What each player can do at instant speed, and with what mana. Most steps change nothing, so these
/// are kept until something does.
#[derive(Clone, Default)]
pub(crate) struct Instants {
    is_known: [bool; PLAYERS],
    actions: [SmallVec<[Choice; 2]>; PLAYERS],
    supplies: [Option<Supply>; PLAYERS],
}

impl Instants {
    #[inline]
    pub fn forget(&mut self, changed: Reads) {
        // Other events matter only through what they change, or by being in the turn's history.
        if changed != Reads::EVENTS {
            self.is_known = [false; PLAYERS];
        }
        if changed.intersects(Reads::TAPPED | Reads::BATTLEFIELD | Reads::EFFECTS | Reads::MANA) {
            self.supplies = [const { None }; PLAYERS];
        }
    }

    #[inline]
    fn of(&self, player: Player) -> Option<&[Choice]> {
        self.is_known[player.index()].then(|| self.actions[player.index()].as_slice())
    }

    #[inline]
    fn remember(&mut self, player: Player, actions: &[Choice]) {
        self.is_known[player.index()] = true;
        self.actions[player.index()].clear();
        actions.iter().for_each(|action| self.actions[player.index()].push(*action));
    }
}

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
        let is_main = self.is_main_phase_of(player);
        let known = self.flow.instants.of(player).filter(|_| !is_main);
        if known.is_some_and(<[Choice]>::is_empty) && self.shortcuts[player.index()].skip_forced {
            return false;
        }
        self.list_and_offer(player, is_main)
    }

    #[inline(never)]
    fn list_and_offer(&mut self, player: Player, is_main: bool) -> bool {
        let mut choices = self.blank_choices();
        choices.plain(ChoiceKind::PASS);
        match self.flow.instants.of(player).filter(|_| !is_main) {
            Some(known) => choices.extend_from_slice(known),
            None => {
                let supply = self.flow.instants.supplies[player.index()]
                    .take()
                    .map_or_else(OnceCell::new, OnceCell::from);
                self.list_actions(player, &supply, &mut choices);
                self.flow.instants.supplies[player.index()] = supply.into_inner();
                // With nothing to do in a main phase, there is nothing to do outside one either.
                if (!is_main || choices.len() == 1) && !self.pool.index.reads_step {
                    self.flow.instants.remember(player, &choices[1..]);
                }
            }
        }
        if choices.len() == 1 && self.shortcuts[player.index()].skip_forced {
            self.recycle_choices(choices);
            return false;
        }
        self.ask(Decision { kind: DecisionKind::PRIORITY, player, ..Decision::default() }, choices);
        true
    }

    /// Whether the remembered actions are what listing them afresh gives.
    pub(crate) fn instants_are_fresh(&self) -> bool {
        self.turn_order().into_iter().filter(|player| !self.is_main_phase_of(*player)).all(|player| {
            let mut fresh = Vec::new();
            self.list_actions(player, &OnceCell::new(), &mut fresh);
            let supply = self.flow.instants.supplies[player.index()].as_ref();
            self.flow.instants.of(player).is_none_or(|known| known == fresh)
                && supply.is_none_or(|known| *known == self.supply(player))
        })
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
            ChoiceKind::CAST
                if self.pool.ability(choice.ability).passive()
                    == Some(&hotcast_model::Ability::FreeWithFlash) =>
            {
                DraftKind::Spell(Way::Free)
            }
            ChoiceKind::CAST => DraftKind::Spell(Way::Alternative(choice.ability)),
            ChoiceKind::CAST_FACE_DOWN => DraftKind::Spell(Way::FaceDown),
            ChoiceKind::TURN_FACE_UP => DraftKind::TurnFaceUp,
            _ => DraftKind::Activation,
        };
        // An action costs time in proportion to the board, and an endless combo makes both grow.
        self.flow.work += self.battlefield.len() as u32 / super::limits::PERMANENTS_PER_STEP;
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
