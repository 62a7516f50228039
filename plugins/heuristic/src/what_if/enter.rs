//! Permanents arriving on a sketch, and being attached.

use super::WhatIf;
use super::aim::effect_on;
use super::resolve::Deed;
use crate::sketch::{NOBODY, Sketch, Unit};
use crate::table::{ME, Side, THEM, sign};
use crate::worth;
use hotcast_plugin_api::magic::{
    AbilityKind, AbilitySummary, EffectFlags, EffectKind, Entity, Intent, ObjectView, Status, TargetView,
    Timing, Types, Use, Whom, Zone,
};

/// What waiting is worth, when a permanent's arrival would now have to harm its own side.
const BACKFIRE: i32 = 100;

impl WhatIf<'_> {
    /// Puts a permanent card onto the battlefield, with all that happens as it arrives.
    pub fn enter(&self, sketch: &mut Sketch, usage: &Use, card: &ObjectView, targets: &[TargetView]) {
        let table = self.table;
        let side = table.side(usage.controller);
        let loyalty = table.face(card.face).loyalty;
        let card =
            ObjectView { controller: usage.controller, status: card.status | Status::SICK, loyalty, ..*card };
        let mut unit = Unit::new(table, &card);
        let twin =
            |other: &Unit| other.face == unit.face && other.mine == unit.mine && !other.is(Status::GONE);
        if unit.types.contains(Types::LEGENDARY) && sketch.units.iter().any(twin) {
            return;
        }
        let is_aura = table.summary(usage.ability).is_some_and(|it| it.kind == AbilityKind::ENCHANT);
        let acts_once = |(_, it): (_, &AbilitySummary)| it.timing.intersects(Timing::ENTERS | Timing::LEAVES);
        let is_shell =
            !unit.types.intersects(Types::CREATURE | Types::LAND) && table.printed(card.face).all(acts_once);
        if is_aura || is_shell {
            // It is worth only what it does to its host, or as it enters.
            unit.worth = 0;
        } else if unit.types.contains(Types::LAND) {
            unit.worth += worth::another_land(sketch.seats[side].lands);
        }
        let index = sketch.units.len();
        sketch.units.push(unit);
        sketch.award(side, unit.worth);
        if is_aura {
            self.resolve(sketch, usage, targets);
        }
        let mut copies = false;
        for (id, ability) in table.printed(card.face).filter(|(_, it)| it.zone == Zone::BATTLEFIELD) {
            let usage = Use { ability: id, item: Entity::NONE, ..*usage };
            if ability.timing.contains(Timing::ENTERS) {
                let copy = ability.effects.iter().position(|effect| effect.kind == EffectKind::COPY);
                copies |= copy.is_some_and(|effect| !table.reach(&usage, &[], effect).is_empty());
                self.arrive(sketch, &usage, ability);
            } else if ability.kind == AbilityKind::STATIC {
                self.resolve_some(sketch, &usage, &[], &|effect| effect.whom != Whom::ATTACHED);
            }
        }
        let unit = &sketch.units[index];
        if unit.is_creature() && unit.toughness <= 0 && !copies {
            sketch.remove(index);
        }
    }

    /// Resolves what a permanent does as it enters, aimed as well as a quick look can tell.
    fn arrive(&self, sketch: &mut Sketch, usage: &Use, ability: &AbilitySummary) {
        let side = self.table.side(usage.controller);
        let standing = |sketch: &Sketch| {
            sign(side)
                * (sketch.credit + worth::vitality(&sketch.seats[ME]) - worth::vitality(&sketch.seats[THEM]))
        };
        let mut best = (i32::MIN, sketch.clone());
        let judge = |usage: &Use, targets: &[TargetView]| {
            let mut trial = sketch.clone();
            self.resolve(&mut trial, usage, targets);
            standing(&trial)
        };
        if let Some(aim) = self.best_modes(usage, &judge) {
            self.resolve(&mut best.1, &aim.usage, &aim.targets);
            let backfires = aim.targets.iter().any(|target| {
                let harms =
                    effect_on(ability, target.index).is_some_and(|(_, it)| it.intent == Intent::HARMS);
                harms && best.1.find(target.entity).is_some_and(|index| best.1.units[index].side() == side)
            });
            let penalty = if backfires { BACKFIRE } else { 0 };
            best.1.award(side, -penalty);
            best.0 = aim.value - penalty;
        }
        let optional = ability.effects.iter().all(|effect| effect.flags.contains(EffectFlags::OPTIONAL));
        if best.0 > i32::MIN && !(optional && best.0 < standing(sketch)) {
            *sketch = best.1;
        }
    }

    /// Attaches the source of a deed to a unit, moving what it gives from its former host.
    pub(super) fn attach(&self, sketch: &mut Sketch, deed: &Deed, host: usize) {
        let table = self.table;
        let Some(source) = sketch.find(deed.usage.source) else { return };
        let Unit { link: former, face, .. } = sketch.units[source];
        if former == host as u32 || source == host {
            return;
        }
        (sketch.units[source].link, sketch.has_auras) = (host as u32, true);
        let mut explained = false;
        for (id, ability) in table.printed(face) {
            let usage = Use { ability: id, ..*deed.usage };
            for (index, effect) in
                ability.effects.iter().enumerate().filter(|(_, it)| it.whom == Whom::ATTACHED)
            {
                explained = true;
                if ability.kind == AbilityKind::STATIC {
                    if former != NOBODY {
                        self.take_back(sketch, effect, former as usize);
                    }
                    self.apply_effect(sketch, &usage, &[], index, effect);
                } else if former == NOBODY && !ability.timing.contains(Timing::ENTERS) {
                    self.lend_ability(sketch, effect.intent, host);
                }
            }
            if former == NOBODY
                && ability.kind != AbilityKind::ENCHANT
                && ability.keyword == Default::default()
            {
                explained |= self.lend_other(sketch, deed.side, ability, host);
            }
        }
        if !explained && former == NOBODY {
            self.lend_ability(sketch, Intent::HELPS, host);
        }
    }

    /// Credits an ability of an Aura or Equipment that acts on something other than its host.
    fn lend_other(&self, sketch: &mut Sketch, side: Side, ability: &AbilitySummary, host: usize) -> bool {
        let repeats = matches!(ability.kind, AbilityKind::TRIGGERED | AbilityKind::REPLACEMENT)
            && !ability.timing.intersects(Timing::ENTERS | Timing::LEAVES);
        let Some(effect) = ability.effects.iter().find(|it| repeats && it.whom != Whom::ATTACHED) else {
            return false;
        };
        // What happens to "that player" or "that creature" happens on the host's side.
        let on_host = matches!(effect.whom, Whom::EVENT | Whom::UNKNOWN)
            && !ability.timing.contains(Timing::HITS_PLAYER);
        if on_host || sketch.units[host].side() == side {
            self.lend_ability(sketch, if on_host { effect.intent } else { Intent::HELPS }, host);
        }
        true
    }

    fn lend_ability(&self, sketch: &mut Sketch, intent: Intent, host: usize) {
        let unit = sketch.units[host];
        let value = worth::UNKNOWN + unit.worth / 8;
        sketch.award(unit.side(), if intent == Intent::HARMS { -value } else { value });
    }
}
