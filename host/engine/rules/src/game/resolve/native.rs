//! Running a plugin's effect one step at a time, with its memory kept in the game.

use super::{Frame, Role, Then};
use crate::game::eval::IT;
use crate::game::flow::Offer;
use crate::prelude::*;
use hotcast_plugin_api::magic::{self, Answer, Next, NextKind};

/// How deeply native effects may call one another through their fragments.
const MAX_TASKS: usize = 1_000;

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct NativeRun {
    frame: magic::Frame,
    /// The question that is waiting for its answer.
    question: Option<Next>,
    answer: Answer,
}

impl Game<'_> {
    pub(super) fn run_native(&mut self, frame: &mut Frame, id: u32, answer: Option<Choice>) -> Then {
        let mut run = frame.native.take().unwrap_or_default();
        if let Some(choice) = answer {
            let yes = !matches!(choice.kind, ChoiceKind::NO | ChoiceKind::DONE);
            (run.question, run.answer) = (None, Answer { yes, number: choice.number, entity: choice.entity });
        }
        let next = run.question.take().unwrap_or_else(|| {
            let answer = std::mem::take(&mut run.answer);
            self.call_native(id, &frame.scope, |code, view, call| {
                code.step(view, call, &mut run.frame, answer)
            })
        });
        let then = self.follow_next(frame, id, &next).unwrap_or_else(|fault| {
            self.fail(format!("native part `{}`: {fault}", self.pool.native(id).name));
            Then::Stop
        });
        if matches!(then, Then::Ask(..) | Then::Call(_) | Then::Jump(_)) {
            run.question = matches!(then, Then::Ask(..)).then_some(next);
            frame.native = Some(run);
        }
        then
    }

    fn follow_next(&mut self, frame: &Frame, id: u32, next: &Next) -> Result<Then, String> {
        if next.player.index() >= PLAYERS {
            return Err(format!("it asked player {}, who isn't in the game", next.player.0));
        }
        let decision = |kind| Decision {
            purpose: next.purpose,
            index: frame.pc as i32,
            ..frame.decision(kind, next.player)
        };
        Ok(match next.kind {
            NextKind::DONE => Then::Next,
            NextKind::RUN if self.flow.tasks.len() > MAX_TASKS => {
                return Err("it calls itself without end".into());
            }
            NextKind::RUN => {
                let fragments = &self.pool.native(id).fragments;
                let fragment = fragments
                    .get(next.fragment as usize)
                    .ok_or(format!("it has no fragment {}", next.fragment))?;
                let mut scope = frame.scope.clone();
                scope.bind(IT, next.entities.iter().copied());
                scope.memory.x = next.low;
                let shield = if let Role::Replacing { shield } | Role::Fragment { shield } = frame.role {
                    shield
                } else {
                    0
                };
                Then::Call(Frame::new(*fragment, scope, Role::Fragment { shield }))
            }
            NextKind::ASK_YES_NO => self.ask_yes_or_no(decision(DecisionKind::MAY), true),
            NextKind::ASK_NUMBER if next.low <= next.high => {
                let mut choices = self.blank_choices();
                choices.numbers(next.low, next.high);
                Then::Ask(
                    Decision { min: next.low, max: next.high, ..decision(DecisionKind::NUMBER) },
                    choices,
                )
            }
            NextKind::ASK_NUMBER => {
                return Err(format!("it asked for a number from {} to {}", next.low, next.high));
            }
            NextKind::ASK_ENTITY => {
                let mut listed = std::collections::BTreeSet::new();
                let options = next
                    .entities
                    .iter()
                    .copied()
                    .filter(|option| self.live(*option).is_some() && listed.insert(*option));
                let options: Entities = options.collect();
                match options.is_empty() {
                    true => Then::Jump(frame.pc),
                    false => self.ask_among(
                        Decision { min: next.low.clamp(0, 1), max: 1, ..decision(DecisionKind::OBJECT) },
                        options,
                        next.low == 0,
                    ),
                }
            }
            unknown => {
                return Err(format!(
                    "it asked for a step of kind {}, which this host doesn't know",
                    unknown.0
                ));
            }
        })
    }

    /// Hands what a fragment did to the native effect that asked for it.
    pub(super) fn finish_fragment(&mut self, fragment: &Frame) {
        let Some(caller) = self.innermost_frame() else { return };
        let done = &fragment.scope;
        let memory = crate::game::state::Memory { x: caller.scope.memory.x, ..done.memory };
        caller.scope = Scope { memory, ..done.clone() };
        if let Some(run) = &mut caller.native {
            run.answer = Answer {
                yes: done.did,
                number: done.done,
                entity: done.bound(IT).next().unwrap_or_default(),
            };
        }
    }
}
