//! Loops: one of mandatory actions is a draw (rule 104.4b), and an AI isn't led round an optional one.

use super::Outcome;
use crate::prelude::*;
use std::collections::BTreeSet;

/// Positions are hashed only once a step has gone on for longer than ordinary play does.
const ORDINARY_ACTIONS: u32 = 6;
const ORDINARY_RESOLUTIONS: u32 = 32;
/// A stack this tall is being worked off, not looping.
const TALL_STACK: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Loops {
    /// Optional actions taken in this step.
    actions: u32,
    /// The position being asked about, if it was hashed.
    position: Option<u64>,
    tried: BTreeSet<(u64, Move)>,
    /// Resolutions since a player last chose anything but to pass.
    resolutions: u32,
    checkpoint: Option<(Outline, u64)>,
}

/// A cheap part of the position, which must match before hashing the rest is worthwhile.
type Outline = (usize, usize, [i32; PLAYERS], u64);

fn is_optional_action(decision: DecisionKind, choice: &Choice) -> bool {
    match decision {
        DecisionKind::PRIORITY => choice.kind != ChoiceKind::PASS,
        DecisionKind::MAY | DecisionKind::PAY => choice.kind == ChoiceKind::YES,
        _ => false,
    }
}

impl Game<'_> {
    #[inline]
    pub(super) fn forget_loops(&mut self) {
        if self.flow.loops.actions | self.flow.loops.resolutions != 0 {
            self.flow.loops = Loops::default();
        }
    }

    #[inline]
    pub(super) fn withhold_repetitions(&mut self, decision: &Decision, choices: &mut Vec<Choice>) {
        self.flow.loops.position = None;
        let optional = |choice: &Choice| is_optional_action(decision.kind, choice);
        if self.flow.loops.actions > ORDINARY_ACTIONS
            && self.stack.len() < TALL_STACK
            && choices.iter().any(optional)
        {
            let position = self.hash(Some(decision.player));
            let loops = &mut self.flow.loops;
            choices.retain(|choice| !loops.tried.contains(&(position, choice.mv)));
            loops.position = Some(position);
        }
    }

    #[inline]
    pub(super) fn note_choice_for_loops(&mut self, choice: &Choice) {
        let (kind, loops) = (self.flow.decision.kind, &mut self.flow.loops);
        if is_optional_action(kind, choice) {
            loops.actions += 1;
            loops.tried.extend(loops.position.take().map(|position| (position, choice.mv)));
        }
        let only_orders = choice.kind == ChoiceKind::ABILITY;
        if choice.kind != ChoiceKind::PASS && self.flow.choices.len() > 1 && !only_orders {
            (loops.resolutions, loops.checkpoint) = (0, None);
        }
    }

    /// Brent's cycle detection: compares with a checkpoint that moves up at each power of two.
    pub(super) fn watch_for_mandatory_loop(&mut self) {
        self.flow.loops.resolutions += 1;
        let resolutions = self.flow.loops.resolutions;
        if resolutions < ORDINARY_RESOLUTIONS {
            return;
        }
        let lives = self.players.each_ref().map(|player| player.life);
        let outline = (self.stack.len(), self.battlefield.len(), lives, self.rng.0);
        if self.flow.loops.checkpoint.is_some_and(|(old, hash)| old == outline && hash == self.hash(None)) {
            self.end_game(Outcome::Draw);
        } else if resolutions.is_power_of_two() {
            self.flow.loops.checkpoint = Some((outline, self.hash(None)));
        }
    }
}
