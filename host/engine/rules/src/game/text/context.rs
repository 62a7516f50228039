//! What lies behind the open decision, for those who word it for a person. These see everything.

use crate::game::casting::DraftKind;
use crate::game::resolve::Frame;
use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::Ref;

impl Game<'_> {
    fn asking_frame(&self) -> Option<&Frame> {
        if let Task::Run(frame) = self.flow.tasks.last()? { Some(frame) } else { None }
    }

    pub(crate) fn find_pronoun(&self, pronoun: &Ref) -> Vec<Entity> {
        let is_pronoun = matches!(pronoun, Ref::It | Ref::Seen | Ref::That);
        let frame = self.asking_frame().filter(|_| is_pronoun);
        frame.map(|frame| self.find(pronoun, &frame.scope).to_vec()).unwrap_or_default()
    }

    pub(crate) fn place_of_offer(&self) -> Option<(usize, usize)> {
        let frame = self.asking_frame()?;
        let program = &self.pool.ability(frame.ability).program;
        let is_offer = |op: &&Op| matches!(op, Op::May(..) | Op::Pay { .. });
        program.get(frame.pc).filter(is_offer)?;
        Some((program[..frame.pc].iter().filter(is_offer).count(), program.iter().filter(is_offer).count()))
    }

    pub(crate) fn count_alike_waiting(&self) -> usize {
        let is_alike = |asking: (AbilityId, &Scope), ability: AbilityId, scope: &Scope| {
            ability == asking.0 && scope.controller == asking.1.controller
        };
        match self.flow.tasks.as_slice() {
            [.., Task::PlaceTriggers(placing), Task::Draft(draft)] if draft.kind == DraftKind::Trigger => {
                let asking = (draft.ability, &draft.scope);
                placing.queue.iter().filter(|it| is_alike(asking, it.ability, &it.scope)).count()
            }
            [.., Task::FinishResolving(top), Task::Run(frame)] => {
                let (asking, others) =
                    ((frame.ability, &frame.scope), self.stack.iter().filter(|item| item.slot != top.slot));
                others.filter(|it| is_alike(asking, it.ability, &it.scope)).count()
            }
            _ => 0,
        }
    }
}
