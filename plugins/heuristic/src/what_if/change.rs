//! Continuous effects on a unit of a sketch.

use super::WhatIf;
use super::resolve::Deed;
use crate::sketch::{Sketch, Unit, bounded};
use crate::table::ME;
use crate::worth;
use hotcast_plugin_api::Symbol;
use hotcast_plugin_api::magic::{
    AbilityId, AbilityKind, CostSummary, EffectFlags, EffectKind as Kind, EffectSummary, Intent, Keywords,
    Lasting, Rules, Status, Types, Whom, counters,
};

impl WhatIf<'_> {
    pub(super) fn change(&self, sketch: &mut Sketch, deed: &Deed, index: usize) {
        let effect = deed.effect;
        let before = sketch.units[index];
        let unit = &mut sketch.units[index];
        // What the change is worth beyond the unit's body.
        let mut extra = 0;
        match effect.kind {
            Kind::BOOST => {
                unit.power = bounded(unit.power + deed.amount);
                unit.toughness = bounded(unit.toughness + deed.toughness);
                unit.keywords |= effect.keywords;
                unit.rules |= effect.rules;
                let silenced = (unit.rules - before.rules).contains(Rules::CANT_ACTIVATE);
                extra = if silenced { -self.abilities_worth(&before) } else { 0 };
            }
            Kind::SET_SIZE => {
                unit.power = if deed.amount < 0 { unit.power } else { deed.amount };
                unit.toughness = if deed.toughness < 0 { unit.toughness } else { deed.toughness };
            }
            Kind::SWITCH_SIZE => (unit.power, unit.toughness) = (unit.toughness, unit.power),
            Kind::REMOVE_ABILITY if effect.keywords.is_empty() && effect.symbol == Symbol::NONE => {
                unit.keywords = Keywords::empty();
                extra = -self.abilities_worth(&before);
            }
            Kind::REMOVE_ABILITY => unit.keywords -= effect.keywords,
            Kind::GRANT => extra = self.grant(unit, effect),
            _ => {
                unit.types |= effect.types;
                // Changing another's land or colour is a nuisance at most.
                extra = if effect.types.is_empty() && effect.whom != Whom::SOURCE { -3 } else { 0 };
            }
        }
        self.reappraise(sketch, &before, index, effect.lasting, extra);
    }

    fn abilities_worth(&self, unit: &Unit) -> i32 {
        self.table.printed(unit.face).map(|(_, ability)| worth::ability(self.table, unit, ability)).sum()
    }

    /// Grants an ability, and says what it is worth: nothing if the unit has it already.
    fn grant(&self, unit: &mut Unit, effect: &EffectSummary) -> i32 {
        let table = self.table;
        let Some(granted) = table.summary(effect.ability) else { return 0 };
        let is_held = |held: &[AbilityId]| held.iter().any(|&id| table.summary(id) == Some(granted));
        if granted.kind != AbilityKind::TRIGGERED && table.with_abilities(unit, is_held) {
            return 0;
        }
        if effect.flags.contains(EffectFlags::PROTECTION) {
            unit.ward |= effect.colors;
        }
        match worth::ability(table, unit, granted) {
            0 if effect.intent == Intent::HARMS => -worth::UNKNOWN,
            0 => 10,
            value => value + value.signum() * unit.worth / 16,
        }
    }

    /// Updates a unit's worth after a change, and lets it die of it.
    fn reappraise(&self, sketch: &mut Sketch, before: &Unit, index: usize, lasting: Lasting, extra: i32) {
        let body = |unit: &Unit| if unit.is_creature() { worth::body(unit) } else { 0 };
        let unit = &mut sketch.units[index];
        let mut change = (body(unit) - body(before) + extra).max(-unit.worth);
        if unit.types.contains(Types::LAND) && !before.is_creature() {
            // Its size comes with the next effect; until then it has its printed 0/0.
            change = change.max(0);
        }
        unit.fleeting |= lasting == Lasting::THIS_TURN;
        if unit.fleeting && !self.real.units.get(index).is_some_and(|real| real.is_creature()) {
            // It gains nothing by being a creature for a turn, but can now be lost like one.
            unit.worth += change;
        }
        change = match lasting {
            Lasting::THIS_TURN => 0,
            Lasting::A_WHILE => change / 3,
            _ => change,
        };
        unit.worth += change;
        let (side, shrunk) = (unit.side(), unit.is_creature() && unit.toughness < before.toughness);
        let (toughness, health) = (unit.toughness, unit.health());
        sketch.award(side, change);
        if shrunk && toughness <= 0 {
            sketch.bury(index);
        } else if shrunk && health <= 0 {
            sketch.destroy(index, true);
        }
    }

    /// Undoes what an Equipment gave to the unit that it leaves.
    pub(super) fn take_back(&self, sketch: &mut Sketch, effect: &EffectSummary, index: usize) {
        let before = sketch.units[index];
        if before.is(Status::GONE) {
            return;
        }
        let unit = &mut sketch.units[index];
        let mut extra = 0;
        if effect.kind == Kind::BOOST {
            unit.power -= bounded(effect.amount);
            unit.toughness -= bounded(effect.toughness);
            unit.keywords -= effect.keywords - self.table.face(unit.face).keywords;
            unit.rules -= effect.rules;
        }
        // What can't be taken back exactly is charged in full, or two hosts would swap it for ever.
        if effect.kind != Kind::BOOST
            || effect.flags.intersects(EffectFlags::VARIABLE | EffectFlags::CONDITIONAL)
        {
            extra = -before.worth.min(100);
        }
        self.reappraise(sketch, &before, index, Lasting::STATIC, extra);
    }

    /// Pays a cost of adding or removing counters.
    pub fn pay_counters(&self, sketch: &mut Sketch, index: usize, cost: &CostSummary) {
        let before = sketch.units[index];
        let growth = match cost.counter {
            counters::PLUS_ONE => bounded(cost.counters),
            counters::MINUS_ONE => -bounded(cost.counters),
            _ => return sketch.award(before.side(), 8 * bounded(cost.counters).min(0)),
        };
        sketch.units[index].power += growth;
        sketch.units[index].toughness += growth;
        self.reappraise(sketch, &before, index, Lasting::FOREVER, 0);
    }

    /// Gives control of a unit to the controller of the deed.
    pub(super) fn seize(&self, sketch: &mut Sketch, deed: &Deed, index: usize) {
        let unit = &mut sketch.units[index];
        let taker = if deed.effect.intent == Intent::HELPS { 1 - deed.side } else { deed.side };
        if unit.side() == taker {
            return;
        }
        unit.mine = taker == ME;
        unit.status = (unit.status | Status::SICK) - Status::ATTACKING - Status::BLOCKING;
        if deed.effect.lasting == Lasting::THIS_TURN {
            (unit.fleeting, unit.worth) = (true, 0);
        } else {
            let worth = unit.worth;
            sketch.award(taker, 2 * worth);
        }
    }
}
