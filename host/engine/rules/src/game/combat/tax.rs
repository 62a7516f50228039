//! Costs to attack (rules 508.1g to 508.1j).

use crate::game::mana::{Bill, Plan};
use crate::prelude::*;
use hotcast_model::Modification;

impl Game<'_> {
    /// What it costs each creature to attack this player or planeswalker.
    #[inline]
    pub(super) fn attack_tax(&self, defender: Entity) -> i32 {
        let taxes = self.restrictions(self.object(defender)).map(|(change, scope)| match change {
            Modification::AttackTax { amount } => self.quantity(amount, &scope),
            _ => 0,
        });
        taxes.fold(0, i32::saturating_add)
    }

    /// How to pay for the attackers declared so far and `another`. They tap first, so they give no mana.
    pub(super) fn plan_attack_tax(&self, another: Option<(Entity, Entity)>) -> Option<Plan> {
        let mut bill = Bill { payer: self.turn.active, ..Bill::default() };
        for (attacker, defender) in self.declared().chain(another) {
            bill.due.adjust(self.attack_tax(defender));
            bill.tapping
                .extend((!self.object(attacker).has_keyword(Keywords::VIGILANCE)).then_some(attacker));
        }
        self.plan_payment(&bill)
    }

    /// Whether the attack being declared may cost anything.
    #[inline]
    pub(super) fn is_attack_taxed(&self) -> bool {
        self.turn.step == Step::ATTACKERS && self.attack_tax(Entity::player(self.defending_player())) > 0
    }
}
