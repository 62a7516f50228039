//! The extra mana that triggered mana abilities add when a source is tapped (rule 605.4a).

use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::{ManaOutput, ManaType};

impl Game<'_> {
    /// Each mana that `payer` is sure to get as well by tapping `source`, with what adds it. One with no
    /// type is like the mana that the source makes.
    pub(super) fn bonus_mana(&self, source: Entity, payer: Player) -> Vec<(Entity, Option<ManaType>)> {
        let mut bonus = Vec::new();
        if !self.pool.index.has_mana_triggers {
            return bonus;
        }
        let tap = Event { flags: EventFlags::FOR_MANA, ..self.event(EventKind::TAP, source) };
        for (ability, scope) in self.immediate_reactions_to(tap) {
            if let Some(Op::Act(Act::AddMana { mana, times, who, only_for: None })) = ability.program.first()
                && self.players_in(who, &scope).next() == Some(payer)
            {
                let times = self.quantity(times, &scope).min(1_000);
                if *mana == ManaOutput::TypeProduced {
                    bonus.extend((0..times).map(|_| (scope.source, None)));
                } else if let [kinds] = &*self.outputs(mana, &scope) {
                    bonus.extend((0..times).flat_map(|_| kinds).map(|kind| (scope.source, Some(*kind))));
                }
            }
        }
        bonus
    }

    /// Whether a mana ability's mana must be there before its tapping is noticed, for what asks what it produced.
    pub(crate) fn produces_before(&self, cost: &[Event]) -> bool {
        self.pool.index.casting.echoes_mana
            && cost.iter().any(|event| event.flags.contains(EventFlags::FOR_MANA))
            && cost.iter().all(|event| event.kind != EventKind::MOVE)
    }
}
