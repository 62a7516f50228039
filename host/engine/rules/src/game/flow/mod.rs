//! The engine's control flow. What remains to be done is a stack of [`Task`]s in the game, so a
//! game can stop at any decision. With no task left, a player gets priority.
//!
//! A task that needs an answer puts itself back and asks; run again without one, it asks the same.
//! A task that starts other work puts its own continuation back first.

mod ask;
mod instants;
pub mod limits;
mod loops;
mod mulligan;
mod priority;
mod schedule;
mod shortcuts;
mod state_based;
mod turn;
mod untapping;

pub(crate) use ask::{MOST_NUMBERS, Offer};
pub use shortcuts::{Shortcuts, Stops};
pub(crate) use turn::Turn;

use crate::game::casting::Draft;
use crate::game::combat::Assignment;
use crate::game::events::{Batch, Placing};
use crate::game::mana::Spending;
use crate::game::resolve::Frame;
use crate::prelude::*;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Win(Player),
    Draw,
    /// It went past one of the [`limits`].
    Unfinished,
    /// Native code failed; [`Game::error`] says how.
    Error,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {:#x} is not one of the options", .0.0)]
pub struct IllegalMove(pub Move);

#[derive(Clone, Debug, Hash)]
pub(crate) enum Task {
    Mulligan(mulligan::Round),
    BeginTurn,
    StepActions,
    NextStep,
    EndTurnEffects,
    Draw { player: Player, count: i32 },
    DrawOneByOne { player: Player, count: i32 },
    Batch(Box<Batch>),
    Run(Box<Frame>),
    Draft(Box<Draft>),
    Spend(Player, Spending),
    PlaceTriggers(Box<Placing>),
    FinishResolving(Entity),
    LegendRule(Slot),
    Declare,
    AssignDamage(Box<Assignment>),
    OpeningHands(Box<mulligan::Opening>),
    SkipToCleanup,
    Untap(Box<untapping::Untapping>),
}

#[derive(Default)]
pub(crate) struct Flow {
    pub tasks: Vec<Task>,
    /// Events that came about while layers were applied, and that triggers haven't seen yet.
    pub deferred: Vec<Event>,
    /// An empty buffer, kept so that proposing events needn't allocate.
    pub spare_events: Vec<Event>,
    /// What has changed since state-based actions were last checked.
    pub unchecked: Reads,
    pub instants: instants::Instants,
    pub outcome: Option<Outcome>,
    /// Actions that led nowhere in this position, and aren't offered again.
    pub dead_ends: Vec<Move>,
    pub dead_end_count: u32,
    work: u32,
    pub(super) error: OnceLock<String>,
    pub(super) curtailed: OnceLock<limits::Curtailed>,
    pub(super) waiting: bool,
    pub(super) decision: Decision,
    pub(super) choices: Vec<Choice>,
    pub(super) moves: Vec<Move>,
    answer: Option<Choice>,
    decisions: u32,
    /// The spells and abilities that each player has begun with priority in this turn.
    actions: PerPlayer<u32>,
    pub(super) pauses: bool,
    /// The last turn in which the active player answered at priority in a main phase.
    last_acted: u32,
    loops: loops::Loops,
}

clone_fields!(Flow:
    tasks, deferred, spare_events, unchecked, instants, outcome, dead_ends, dead_end_count, work, error, curtailed,
    waiting, decision, choices, moves, answer, decisions, actions, pauses, last_acted, loops,
);

impl Game<'_> {
    pub(crate) fn note_curtailed(&self, limit: limits::Curtailed) {
        self.flow.curtailed.get_or_init(|| limit);
    }

    pub(crate) fn answer(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let listed = self.moves().iter().position(|legal| *legal == mv).map(|index| self.flow.choices[index]);
        let choice = listed.or_else(|| self.unlisted_choice(mv)).ok_or(IllegalMove(mv))?;
        self.note_choice_for_loops(&choice);
        (self.flow.waiting, self.flow.answer) = (false, Some(choice));
        self.flow.decisions += 1;
        if self.flow.decisions > limits::DECISIONS {
            self.end_game(Outcome::Unfinished);
        }
        self.run();
        self.examine_loop();
        Ok(())
    }

    pub(crate) fn change_shortcuts(&mut self, player: Player, shortcuts: Shortcuts) {
        let changed = std::mem::replace(&mut self.shortcuts[player], shortcuts) != shortcuts;
        self.flow.instants.note(Reads::all());
        if changed && self.flow.decision.player == player {
            self.ask_again();
        }
    }

    pub(crate) fn ask_again(&mut self) {
        self.flow.waiting = false;
        self.run();
    }

    pub(crate) fn run(&mut self) {
        while !self.flow.waiting && self.flow.outcome.is_none() {
            match self.flow.tasks.pop() {
                Some(task) => self.work_on(task),
                None => self.priority(),
            }
            self.count_work();
        }
    }

    #[inline]
    pub(crate) fn count_work(&mut self) {
        self.flow.work += 1;
        if self.flow.error.get().is_some() {
            self.end_game(Outcome::Error);
        } else if self.flow.work > limits::WORK {
            self.end_game(Outcome::Unfinished);
        }
    }

    /// Counts a copy of the game as the work that it is, so that a loop of them meets the limit in good time.
    pub(crate) fn charge_for_copy(&mut self) {
        let size = self.objects.len() + self.last_known.len() + self.ongoing.len() + self.history.len();
        self.flow.work += size as u32 / limits::PERMANENTS_PER_STEP;
    }

    #[inline]
    fn work_on(&mut self, task: Task) {
        let answer = self.flow.answer.take();
        match task {
            Task::Mulligan(round) => self.mulligan(round, answer),
            Task::OpeningHands(opening) => self.act_from_opening_hands(opening),
            Task::SkipToCleanup => self.skip_to_cleanup(),
            Task::BeginTurn => self.begin_turn(),
            Task::Untap(untapping) => self.untap_within_limits(untapping, answer),
            Task::StepActions => self.step_actions(),
            Task::NextStep => self.next_step(),
            Task::EndTurnEffects => self.end_turn_effects(),
            Task::Draw { player, count } => self.draw(player, count),
            Task::DrawOneByOne { player, count } => self.draw_one_by_one(player, count),
            Task::Batch(mut batch) => self.advance_batch(&mut batch, answer),
            Task::Run(frame) => self.run_frame(frame, answer),
            Task::Draft(draft) => self.advance_draft(draft, answer),
            Task::Spend(player, mana) => self.spend(player, &mana),
            Task::PlaceTriggers(placing) => self.place_triggers(placing, answer),
            Task::FinishResolving(entity) => self.finish_resolving(entity),
            Task::LegendRule(slot) => self.legend_rule(slot, answer),
            Task::Declare => self.declare(answer),
            Task::AssignDamage(assignment) => self.assign_damage(assignment, answer),
        }
    }

    #[inline]
    pub(crate) fn push(&mut self, task: Task) {
        self.flow.tasks.push(task);
    }

    /// Records the first failure of native code. The game ends as soon as the engine next looks.
    pub(crate) fn fail(&self, error: String) {
        self.flow.error.get_or_init(|| error);
    }

    pub(crate) fn end_game(&mut self, outcome: Outcome) {
        if self.flow.outcome.is_none() {
            (self.flow.outcome, self.flow.waiting) = (Some(outcome), false);
            self.note(|game| game.describe_outcome(outcome));
        }
    }
}
