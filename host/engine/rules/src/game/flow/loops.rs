//! Loops: one of mandatory actions is a draw (rule 104.4b), and an AI isn't led round an optional one.

use super::{Outcome, limits};
use crate::Shortcuts;
use crate::game::resolve::Ongoing;
use crate::prelude::*;
use std::collections::{BTreeSet, HashSet, VecDeque};

/// Positions are hashed only once a step has gone on for longer than ordinary play does.
const ORDINARY_ACTIONS: u32 = 6;
const ORDINARY_RESOLUTIONS: u32 = 32;
/// A stack this tall is being worked off, not looping.
const TALL_STACK: usize = 32;
/// Looking for a way out of a loop costs at most a fixed multiple of having played it so far.
const POSITIONS_PER_RESOLUTION: usize = 16;
/// The most objects in all the games that wait to be looked at.
const WAITING_OBJECTS: usize = 1_000_000;
/// The most steps of the engine from one choice of a loop to the next.
const WORK_BETWEEN_CHOICES: u32 = 20_000;

#[derive(Clone, Default)]
pub(super) struct Loops {
    /// Optional actions taken in this step.
    actions: u32,
    /// The position being asked about, if it was hashed.
    position: Option<u64>,
    tried: BTreeSet<(u64, Tried)>,
    /// Resolutions since a player last took an optional action.
    resolutions: u32,
    checkpoint: Option<Checkpoint>,
    /// A position has come round again by way of choices.
    circling: bool,
    /// Whether those choices have a way out is to be settled at the next decision.
    to_examine: bool,
}

#[derive(Clone, Copy)]
struct Checkpoint {
    outline: Outline,
    lives: PerPlayer<i32>,
    hash: u64,
    /// A player has had to choose something since.
    chose: bool,
    examined: bool,
}

/// A cheap part of the position, which must match before hashing the rest is worthwhile.
type Outline = (usize, usize, u64);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tried {
    Action(Move),
    /// Unlike a move, this is the same after its object has left and come back.
    Pick {
        kind: u8,
        slot: Slot,
        number: i32,
    },
}

impl Tried {
    fn of(decision: DecisionKind, choice: &Choice) -> Tried {
        match is_optional_action(decision, choice) {
            true => Tried::Action(choice.mv),
            false => Tried::Pick { kind: choice.kind.0, slot: choice.entity.slot, number: choice.number },
        }
    }
}

/// No player can be made to take such an action to end a loop (rules 731.5 and 731.6).
fn is_never_forced(decision: DecisionKind, choice: &Choice) -> bool {
    match decision {
        DecisionKind::PRIORITY => choice.kind != ChoiceKind::PASS,
        DecisionKind::PAY => choice.kind == ChoiceKind::YES,
        _ => false,
    }
}

fn is_optional_action(decision: DecisionKind, choice: &Choice) -> bool {
    is_never_forced(decision, choice) || (decision == DecisionKind::MAY && choice.kind == ChoiceKind::YES)
}

/// Whether the decision is one that the loop's own objects call for.
fn is_called_for(decision: DecisionKind) -> bool {
    !matches!(decision, DecisionKind::PRIORITY | DecisionKind::PAY)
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
        if self.flow.loops.actions > ORDINARY_ACTIONS || self.flow.loops.circling {
            self.withhold_tried(decision, choices);
        }
    }

    #[cold]
    fn withhold_tried(&mut self, decision: &Decision, choices: &mut Vec<Choice>) {
        let is_endless = self.flow.loops.actions >= limits::ACTIONS_PER_TURN && self.stack.len() < TALL_STACK;
        let is_restrained = |choice: &Choice| !is_optional_action(decision.kind, choice);
        if is_endless
            && decision.kind != DecisionKind::PRIORITY
            && !choices.iter().all(is_restrained)
            && choices.iter().any(is_restrained)
        {
            // A loop that makes new objects never repeats a position, and has to be stopped too (rule 732.2a).
            choices.retain(is_restrained);
            return self.note_curtailed(limits::Curtailed::Actions);
        }
        let must_vary = self.flow.loops.circling && is_called_for(decision.kind) && choices.len() > 1;
        let may_repeat = self.flow.loops.actions > ORDINARY_ACTIONS
            && self.stack.len() < TALL_STACK
            && choices.iter().any(|choice| is_optional_action(decision.kind, choice));
        if !must_vary && !may_repeat {
            return;
        }
        let position = self.hash(Some(decision.player));
        let loops = &mut self.flow.loops;
        let is_new = |choice: &Choice| !loops.tried.contains(&(position, Tried::of(decision.kind, choice)));
        if choices.iter().any(is_new) {
            choices.retain(is_new);
        } else {
            // Taking each in turn again reaches every position of the loop, and so any way out.
            for choice in choices {
                loops.tried.remove(&(position, Tried::of(decision.kind, choice)));
            }
        }
        loops.position = Some(position);
    }

    #[inline]
    pub(super) fn note_choice_for_loops(&mut self, choice: &Choice) {
        let (kind, loops) = (self.flow.decision.kind, &mut self.flow.loops);
        let is_optional = is_optional_action(kind, choice);
        if let Some(position) = loops.position.take()
            && (is_optional || (loops.circling && is_called_for(kind)))
        {
            loops.tried.insert((position, Tried::of(kind, choice)));
        }
        if is_optional {
            loops.actions += 1;
            (loops.resolutions, loops.checkpoint) = (0, None);
        } else if let Some(checkpoint) = &mut loops.checkpoint {
            let only_orders = choice.kind == ChoiceKind::ABILITY;
            checkpoint.chose |= is_called_for(kind) && self.flow.choices.len() > 1 && !only_orders;
        }
    }

    /// Brent's cycle detection: compares with a checkpoint that moves up at each power of two.
    pub(super) fn watch_for_mandatory_loop(&mut self) {
        self.flow.loops.resolutions += 1;
        let resolutions = self.flow.loops.resolutions;
        if resolutions < ORDINARY_RESOLUTIONS {
            return;
        }
        let lives = PerPlayer::from_fn(|player| self.life(player));
        let outline = (self.stack.len(), self.battlefield.len(), self.rng.0);
        if let Some(old) = self.flow.loops.checkpoint
            && !old.examined
            && old.outline == outline
            && (old.lives == lives || (!old.chose && self.life_cant_end_loop(old.lives)))
            && old.hash == self.hash_with_lives(old.lives)
        {
            if !old.chose {
                return self.end_game(Outcome::Draw);
            }
            let loops = &mut self.flow.loops;
            (loops.circling, loops.to_examine) = (true, true);
            loops.checkpoint = Some(Checkpoint { examined: true, ..old });
        }
        if resolutions.is_power_of_two() {
            let hash = self.hash(None);
            self.flow.loops.checkpoint =
                Some(Checkpoint { outline, lives, hash, chose: false, examined: false });
        }
    }

    fn hash_with_lives(&mut self, mut lives: PerPlayer<i32>) -> u64 {
        let mut swap = |game: &mut Self| {
            game.players
                .iter_mut()
                .zip(lives.iter_mut())
                .for_each(|(player, life)| std::mem::swap(&mut player.life, life))
        };
        swap(self);
        let hash = self.hash(None);
        swap(self);
        hash
    }

    /// Whether life totals that keep moving as they have since `earlier` would never matter.
    fn life_cant_end_loop(&self, earlier: PerPlayer<i32>) -> bool {
        let survives = |player: Player| {
            self.life(player) >= earlier[player] || self.at(player.0.into()).has_rule(Rules::CANT_LOSE)
        };
        let in_play =
            self.objects.iter().filter(|object| !matches!(object.zone, Zone::LIBRARY | Zone::NOWHERE));
        let mut abilities = in_play
            .flat_map(|object| object.grants(self.pool).map(|grant| grant.ability))
            .chain(self.ongoing.iter().map(Ongoing::ability))
            .chain(self.stack.iter().map(|item| item.ability).filter(|id| *id != AbilityId::NONE))
            .chain(self.pool.game_rules.iter().copied());
        self.turn_order().into_iter().all(survives) && !abilities.any(|id| self.pool.ability(id).reads_life)
    }

    /// A loop with choices in it is mandatory all the same if none of them ends it.
    #[inline]
    pub(super) fn examine_loop(&mut self) {
        if std::mem::take(&mut self.flow.loops.to_examine) && self.has_no_way_out() {
            self.end_game(Outcome::Draw);
        }
    }

    /// Tries every sequence of the choices that players can be made to take. One that can't be followed
    /// to its end within the limits counts as a way out.
    #[cold]
    fn has_no_way_out(&self) -> bool {
        let most_positions = self.flow.loops.resolutions as usize * POSITIONS_PER_RESOLUTION;
        let most_waiting = WAITING_OBJECTS / self.objects.len();
        let mut start = self.clone();
        start.log = None;
        start.shortcuts = PerPlayer::from_fn(|_| Shortcuts { avoid_loops: false, ..Shortcuts::FAST });
        // Asked again, the decision has the options that were withheld.
        start.ask_again();
        if start.outcome().is_some() {
            return start.outcome() == Some(Outcome::Draw);
        }
        let (mut seen, mut waiting) = (HashSet::new(), VecDeque::from([start]));
        while let Some(game) = waiting.pop_front() {
            for mv in game.forceable_moves() {
                let mut next = game.clone();
                if !next.stays_in_step_after(mv) || next.rng.0 != self.rng.0 {
                    return false;
                }
                // The order of exile means nothing, and would multiply the positions.
                next.exile.sort_unstable();
                if next.outcome().is_none() && seen.insert(next.hash(None)) {
                    waiting.push_back(next);
                }
                if seen.len() > most_positions || waiting.len() > most_waiting {
                    return false;
                }
            }
        }
        true
    }

    fn forceable_moves(&self) -> impl Iterator<Item = Move> {
        let kind = self.flow.decision.kind;
        self.choices().iter().filter(move |choice| !is_never_forced(kind, choice)).map(|choice| choice.mv)
    }

    /// Plays the move and on to the next real choice, and says whether the loop goes on or was a draw.
    fn stays_in_step_after(&mut self, mv: Move) -> bool {
        let step = (self.turn.number, self.turn.step);
        self.flow.loops = Loops::default();
        (self.flow.work, self.flow.decisions) = (limits::WORK - WORK_BETWEEN_CHOICES, 0);
        let mut next = Some(mv);
        while next.is_some_and(|mv| self.apply(mv).is_ok()) {
            if (self.turn.number, self.turn.step) != step {
                return false;
            }
            let mut moves = self.forceable_moves();
            next = moves.next().filter(|_| moves.next().is_none());
        }
        matches!(self.outcome(), None | Some(Outcome::Draw))
    }
}
