//! The extra mana that triggered mana abilities add when a source is tapped (rule 605.4a).

use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::ManaType;

impl Game<'_> {
    /// Each mana that `payer` is sure to get as well by tapping `source`, with what adds it.
    pub(super) fn bonus_mana(&self, source: Entity, payer: Player) -> Vec<(Entity, ManaType)> {
        let mut bonus = Vec::new();
        if !self.pool.index.has_mana_triggers {
            return bonus;
        }
        let tap = Event { flags: EventFlags::FOR_MANA, ..self.event(EventKind::TAP, source) };
        for (ability, scope) in self.immediate_reactions_to(tap) {
            if let Some(Op::Act(Act::AddMana { mana, times, who, only_for: None })) = ability.program.first()
                && let [kinds] = &*self.outputs(mana, &scope)
                && self.players_in(who, &scope).next() == Some(payer)
            {
                let times = self.quantity(times, &scope).min(1_000);
                bonus.extend((0..times).flat_map(|_| kinds).map(|kind| (scope.source, *kind)));
            }
        }
        bonus
    }
}
