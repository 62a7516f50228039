//! A quick estimate of the mana that a player could have.

use super::View;
use crate::game::state::Row;
use crate::prelude::*;
use hotcast_plugin_api::magic::{AbilityKind as Sort, CostFlags, EffectKind, ManaView, Use};

const COLORLESS: u8 = 1 << 5;

/// Adds `count` mana, each of any one of these types.
#[inline]
fn add(mana: &mut ManaView, types: u8, count: u32, spent: u32) {
    mana.total = mana.total.saturating_add(count.saturating_sub(spent));
    for (kind, most) in mana.most.iter_mut().enumerate() {
        *most = most.saturating_add(count * u32::from(types >> kind & 1));
    }
}

impl View<'_, '_> {
    pub(super) fn available_mana(&self, player: Player) -> ManaView {
        let (game, mut mana) = (self.game, ManaView::default());
        let Some(state) = game.players.get(player.index()) else { return mana };
        let can_activate = |slot: &Slot| !game.at(*slot).has_rule(Rules::CANT_ACTIVATE);
        let simple =
            |row: &Row| row.of(player) & row[Group::Mana] & !row[Group::ComplexMana] & !row[Group::Tapped];
        for object in game.battlefield.select(simple).filter(can_activate).map(|slot| game.at(slot)) {
            let types = if object.is_summoning_sick() { 0 } else { object.traits.mana };
            mana.total += u32::from(types != 0);
            (0..)
                .zip(&mut mana.most)
                .for_each(|(kind, most): (u32, _)| *most += u32::from(types) >> kind & 1);
        }
        for slot in
            game.battlefield.select(|row| row.of(player) & row[Group::ComplexMana]).filter(can_activate)
        {
            let object = game.at(slot);
            let can_tap = !object.is_tapped() && !object.is_summoning_sick();
            let simple = (object.traits.mana, u32::from(can_tap && object.traits.mana != 0), 0);
            let (types, count, spent) = self.best_output(game.entity(slot), object, can_tap, simple);
            add(&mut mana, types, count, spent);
        }
        for held in &state.mana {
            add(&mut mana, 1 << held.kind as u8, held.count.max(0) as u32, 0);
        }
        mana
    }

    /// The types, the amount and the mana cost of the most that one permanent can add.
    fn best_output(
        &self,
        source: Entity,
        object: &Object,
        can_tap: bool,
        mut best: (u8, u32, u32),
    ) -> (u8, u32, u32) {
        for (ability, _) in object.abilities(self.game.pool).filter(|(_, def)| def.automatic_mana().is_some())
        {
            let summary = &self.summaries()[ability.0 as usize];
            let usable = can_tap || !summary.cost.flags.contains(CostFlags::TAP_SELF);
            let has_counters = object.counters(summary.cost.counter) + summary.cost.counters >= 0;
            let Some(effect) = summary.effects.first().filter(|effect| effect.kind == EffectKind::ADD_MANA)
            else {
                continue;
            };
            if summary.kind == Sort::MANA && usable && has_counters {
                let usage = Use { source, ability, controller: object.controller, ..Use::default() };
                let count = self.work_out(&usage, &[], 0, Entity::NONE).amount.max(0) as u32;
                let spent = summary.cost.mana.total;
                best.0 |= if effect.colors.is_empty() { COLORLESS } else { effect.colors.bits() };
                if (count.saturating_sub(spent), count) > (best.1.saturating_sub(best.2), best.1) {
                    (best.1, best.2) = (count, spent);
                }
            }
        }
        best
    }
}
