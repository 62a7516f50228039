//! Costs to attack and to block (rules 508.1g to 508.1j, and 509.1d to 509.1f).

use crate::game::mana::{Bill, Plan};
use crate::prelude::*;
use hotcast_model::{BoardRule, Modification};

impl Game<'_> {
    /// What it costs for the creature to attack or block `other`, in the declaration being made.
    pub(super) fn combat_tax(&self, creature: Entity, other: Entity) -> i32 {
        let is_blocking = self.is_blocking_step();
        let tolls = self.restrictions(self.object(other)).filter_map(|(change, scope)| {
            let Modification::AttackTax { amount } = change else { return None };
            (!is_blocking).then(|| self.quantity(amount, &scope))
        });
        let own = self.board_rules(creature).filter_map(|(rule, scope)| {
            let ((BoardRule::CostsToAttack { amount }, false) | (BoardRule::CostsToBlock { amount }, true)) =
                (rule, is_blocking)
            else {
                return None;
            };
            Some(self.quantity(amount, &scope))
        });
        tolls.chain(own).fold(0, i32::saturating_add)
    }

    /// How to pay for the creatures declared so far and `another`. Attackers tap first, so they give no mana.
    pub(super) fn plan_combat_tax(&self, another: Option<(Entity, Entity)>) -> Option<Plan> {
        let mut bill = Bill { payer: self.declarer(), ..Bill::default() };
        let mut previous = Entity::NONE;
        for (creature, other) in self.declared().chain(another) {
            // One that blocks several attackers is paid for once.
            if std::mem::replace(&mut previous, creature) != creature {
                bill.due.adjust(self.combat_tax(creature, other));
            }
            let taps = !self.is_blocking_step() && !self.object(creature).has_keyword(Keywords::VIGILANCE);
            bill.tapping.extend(taps.then_some(creature));
        }
        self.plan_payment(&bill)
    }

    pub(super) fn declarer(&self) -> Player {
        if self.is_blocking_step() { self.defending_player() } else { self.turn.active }
    }
}
