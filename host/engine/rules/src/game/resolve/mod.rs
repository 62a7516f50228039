//! Resolving spells and abilities (rule 608): an interpreter whose frames are part of the game.

mod actions;
mod altering;
mod chance;
mod choices;
mod control;
mod edits;
mod faces;
mod mana;
mod modes;
mod moves;
mod native;
mod ongoing;
mod playing;
mod searching;
mod spells;
mod stack;
mod turn;
mod values;

pub(crate) use modes::UsedModes;
pub(crate) use ongoing::Ongoing;
pub(crate) use stack::{SPLICED, StackItem};

use crate::game::events::Batch;
use crate::prelude::*;

/// A running program.
#[derive(Clone, Debug, Hash)]
pub(crate) struct Frame {
    pub ability: AbilityId,
    pub scope: Scope,
    pub pc: usize,
    role: Role,
    /// How far the current instruction has got: which player is choosing, or how many cards are in order.
    progress: usize,
    native: Option<Box<native::NativeRun>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Plain,
    /// It edits the event at the cursor of the batch beneath it. `shield` is its ongoing effect, or 0.
    Replacing {
        shield: u32,
    },
    /// An action that the native effect beneath it asked for.
    Fragment {
        shield: u32,
    },
    /// A mana ability whose output the solver has chosen.
    AddingMana(usize),
}

/// What the interpreter does after an instruction.
pub(crate) enum Then {
    Next,
    Jump(usize),
    /// Runs the same instruction again with the answer.
    Ask(Decision, Vec<Choice>),
    /// Goes on to the next instruction once this is done.
    Perform(Batch),
    /// Goes on to the next instruction once these are done, the last one first.
    Start(Vec<Task>),
    /// Runs the same instruction again once this is done.
    Call(Box<Frame>),
    Stop,
}

impl Frame {
    pub fn new(ability: AbilityId, scope: Scope, role: Role) -> Box<Frame> {
        Box::new(Frame { ability, scope, pc: 0, role, progress: 0, native: None })
    }

    pub(crate) fn decision(&self, kind: DecisionKind, player: Player) -> Decision {
        Decision { kind, player, source: self.scope.source, ability: self.ability, ..Decision::default() }
    }

    fn go_to(&mut self, pc: usize) {
        (self.pc, self.progress) = (pc, 0);
    }
}

impl Game<'_> {
    /// Has `player` carry out one of the rules' own programs for `count` cards.
    pub(crate) fn start_routine(&mut self, routine: AbilityId, player: Player, count: i32) {
        if count > 0 {
            let mut scope = Scope::new(Entity::NONE, player);
            scope.memory.x = count;
            self.push(Task::Run(Frame::new(routine, scope, Role::Plain)));
        }
    }

    pub(crate) fn run_frame(&mut self, mut frame: Box<Frame>, mut answer: Option<Choice>) {
        self.pool.note_use(frame.ability);
        let program = &self.pool.ability(frame.ability).program;
        while let Some(op) = program.get(frame.pc) {
            match self.execute(&mut frame, op, answer.take()) {
                Then::Next => frame.go_to(frame.pc + 1),
                Then::Jump(pc) => {
                    frame.go_to(pc);
                    // Going back to the driver lets it count the work of a loop that does nothing.
                    return self.push(Task::Run(frame));
                }
                Then::Ask(decision, choices) => {
                    self.push(Task::Run(frame));
                    return self.ask(decision, choices);
                }
                Then::Perform(mut batch) => {
                    frame.go_to(frame.pc + 1);
                    self.push(Task::Run(frame));
                    return self.advance_batch(&mut batch, None);
                }
                Then::Start(tasks) => {
                    frame.go_to(frame.pc + 1);
                    self.push(Task::Run(frame));
                    return self.flow.tasks.extend(tasks);
                }
                Then::Call(inner) => return self.flow.tasks.extend([Task::Run(frame), Task::Run(inner)]),
                Then::Stop => break,
            }
        }
        match frame.role {
            Role::Replacing { .. } => self.finish_replacement(&frame),
            Role::Fragment { .. } => self.finish_fragment(&frame),
            Role::Plain | Role::AddingMana(_) => {}
        }
    }

    /// The frame that is waiting for the work now being done.
    pub(crate) fn innermost_frame(&mut self) -> Option<&mut Frame> {
        self.flow
            .tasks
            .iter_mut()
            .rev()
            .find_map(|task| if let Task::Run(frame) = task { Some(&mut **frame) } else { None })
    }

    /// Performs the events, and reports the total of those of kind `tally` to the frame.
    fn tallied(&mut self, tally: EventKind, events: impl FnOnce(&Self, &mut Vec<Event>)) -> Then {
        let mut batch = Batch::new(self.blank_events());
        events(self, &mut batch.events);
        batch.tally = tally;
        Then::Perform(batch)
    }
}
