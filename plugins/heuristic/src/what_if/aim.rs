//! Choosing modes and targets by trying them.

use super::WhatIf;
use super::resolve::is_chosen;
use crate::sketch::Unit;
use crate::table::{Entities, ME, Targets, sign};
use hotcast_plugin_api::magic::{
    AbilitySummary, EffectFlags, EffectKind, EffectSummary, Entity, Intent, Status, TargetView, Use, Whom,
    Zone,
};
use smallvec::SmallVec;

/// The most targets that are picked for one declaration.
const MOST_TARGETS: i32 = 8;

/// The most options that are tried for one target, and for one that is only helped or tapped.
const MOST_OPTIONS: usize = 24;
const FEW_OPTIONS: usize = 6;

/// Scores a way to use an ability.
pub type Judge<'a> = &'a dyn Fn(&Use, &[TargetView]) -> i32;

/// A way to use an ability, and its score.
#[derive(Clone, Debug, Default)]
pub struct Aim {
    pub usage: Use,
    pub targets: Targets,
    pub value: i32,
}

/// The first effect that is done to a target, with its place in the summary.
pub fn effect_on(ability: &AbilitySummary, target: u8) -> Option<(usize, &EffectSummary)> {
    ability.effects.iter().enumerate().find(|(_, it)| it.whom == Whom::TARGET && it.target == target)
}

impl WhatIf<'_> {
    /// The best single mode with its best targets; none if the ability lacks a target that it needs.
    pub fn best_modes(&self, usage: &Use, judge: Judge) -> Option<Aim> {
        match self.table.summary(usage.ability).map_or(0, |ability| ability.modes.min(32)) {
            0 => self.best_targets(usage, judge),
            modes => (0..modes)
                .rev()
                .filter_map(|mode| self.best_targets(&Use { modes: 1 << mode, ..*usage }, judge))
                .max_by_key(|aim| aim.value),
        }
    }

    pub fn best_targets(&self, usage: &Use, judge: Judge) -> Option<Aim> {
        let mut aim = Aim { usage: *usage, targets: Targets::new(), value: i32::MIN };
        if let Some(ability) = self.table.summary(usage.ability) {
            // With several targets, the best for one depends on the others: go round again.
            for index in
                (0..ability.targets).cycle().take(2 * usize::from(ability.targets).saturating_sub(1) + 1)
            {
                aim.targets.retain(|target| target.index != index);
                self.fill(&mut aim, ability, index, judge)?;
            }
        }
        if aim.value == i32::MIN {
            aim.value = judge(usage, &aim.targets);
        }
        Some(aim)
    }

    /// Picks the targets of one declaration, one after another.
    fn fill(&self, aim: &mut Aim, ability: &AbilitySummary, index: u8, judge: Judge) -> Option<()> {
        let Some((place, effect)) =
            effect_on(ability, index).filter(|(_, it)| is_chosen(it, aim.usage.modes))
        else {
            return Some(());
        };
        let mut options = self.table.reach(&aim.usage, &aim.targets, place);
        if ability.effects.len() == 1
            && effect.count == 1
            && self.table.side(aim.usage.controller) == ME
            && self.is_one_sided(effect)
        {
            let is_apt = |entity: &Entity| self.leaning(*entity, effect) > 0;
            if options.iter().any(is_apt) {
                options.retain(|entity| is_apt(entity));
            }
        }
        let divided = ability
            .effects
            .iter()
            .position(|it| it.concerns_target(index) && it.flags.contains(EffectFlags::DIVIDED));
        let forecast =
            |place: usize| self.table.view.forecast(&aim.usage, [][..].into(), place as u32, Entity::NONE);
        let mut left = divided.map_or(0, |place| forecast(place).amount);
        let optional = effect.flags.contains(EffectFlags::UP_TO);
        let count = if effect.count < 0 { aim.usage.x } else { effect.count };
        aim.value = if optional && divided.is_none() { judge(&aim.usage, &aim.targets) } else { i32::MIN };
        for picked in 0..count.min(MOST_TARGETS) {
            let last = picked + 1 == count;
            let mut best: Option<(i32, TargetView)> = None;
            for entity in self.likeliest(&options, effect) {
                let share = if divided.is_some() && !last { self.share_for(entity, left) } else { left };
                aim.targets.push(TargetView { entity, share, index });
                let value = judge(&aim.usage, &aim.targets);
                let target = aim.targets.pop()?;
                let leans =
                    |other: TargetView| self.leaning(entity, effect) > self.leaning(other.entity, effect);
                if best.is_none_or(|(known, other)| value > known || (value == known && leans(other))) {
                    best = Some((value, target));
                }
            }
            match best {
                Some((value, target)) if !optional || value > aim.value => {
                    aim.value = value;
                    aim.targets.push(target);
                    options.retain(|entity| *entity != target.entity);
                    left -= target.share;
                }
                None if !optional => return None,
                _ => break,
            }
            if divided.is_some() && left <= 0 {
                break;
            }
        }
        if let Some(target) = aim.targets.last_mut().filter(|target| target.index == index) {
            target.share += left.max(0);
        }
        Some(())
    }

    /// Whether aiming the effect at the wrong side can't beat aiming it at the right one.
    fn is_one_sided(&self, effect: &EffectSummary) -> bool {
        match effect.kind {
            EffectKind::DAMAGE | EffectKind::DESTROY => self.stack.is_empty(),
            EffectKind::TAP | EffectKind::REGENERATE => true,
            EffectKind::BOOST => {
                let is_known = !effect.flags.contains(EffectFlags::VARIABLE);
                let grows =
                    effect.intent == Intent::HELPS && effect.toughness >= 0 && effect.rules.is_empty();
                let shrinks = effect.intent == Intent::HARMS && effect.amount <= 0 && effect.toughness <= 0;
                grows || (shrinks && is_known && self.stack.is_empty())
            }
            _ => false,
        }
    }

    /// Breaks ties between targets: help goes to my best, and anything else to theirs.
    pub fn leaning(&self, entity: Entity, effect: &EffectSummary) -> i32 {
        let (side, worth) = match self.real.find(entity).map(|index| &self.real.units[index]) {
            Some(unit) => (unit.side(), unit.worth.max(1)),
            None if entity.is_none() => return 0,
            None => (
                self.table
                    .side(entity.as_player().unwrap_or_else(|| self.table.view.object(entity).controller)),
                1,
            ),
        };
        sign(side)
            * if effect.intent == Intent::HELPS || effect.kind == EffectKind::COPY { worth } else { -worth }
    }

    /// How much of a divided amount to spend on one target: enough to kill a creature, else all.
    pub fn share_for(&self, entity: Entity, left: i32) -> i32 {
        let unit =
            self.real.find(entity).map(|index| &self.real.units[index]).filter(|unit| unit.is_creature());
        unit.map_or(left, |unit| unit.health().max(1).min(left))
    }

    /// The options worth trying. Of many permanents to help or to tap, the best are the ones.
    fn likeliest(&self, options: &[Entity], effect: &EffectSummary) -> Entities {
        let mut options = self.distinct(options);
        let is_mild = effect.intent == Intent::HELPS || effect.kind == EffectKind::TAP;
        let most = if is_mild && !self.is_unsettled() { FEW_OPTIONS } else { MOST_OPTIONS };
        let most = (most / self.crowding() as usize).max(3);
        if options.len() > most {
            let is_idle = |entity: &Entity| {
                let unit = self.real.find(*entity).map(|index| &self.real.units[index]);
                unit.is_some_and(|unit| unit.is(Status::TAPPED) && effect.kind != EffectKind::UNTAP)
            };
            options.sort_by_cached_key(|it| {
                (it.as_player().is_none(), is_mild && is_idle(it), -self.leaning(*it, effect))
            });
            options.truncate(most);
        }
        options
    }

    /// The options without those that are just like an earlier one.
    pub fn distinct(&self, options: &[Entity]) -> Entities {
        let (mut units, mut others) = (SmallVec::<[&Unit; 16]>::new(), SmallVec::<[_; 8]>::new());
        let mut kept = Entities::new();
        for &entity in options {
            let is_involved =
                self.stack.iter().any(|(_, targets)| targets.iter().any(|it| it.entity == entity));
            match self.real.find(entity).map(|index| &self.real.units[index]) {
                _ if is_involved || entity.is_none() || entity.as_player().is_some() => {}
                Some(unit) if units.iter().any(|earlier| earlier.is_like(unit)) => continue,
                Some(unit) => units.push(unit),
                // A land, or a card in another zone.
                None => {
                    let object = self.table.view.object(entity);
                    let key = (object.face, object.zone, object.controller, object.status - Status::SICK);
                    if object.zone != Zone::STACK && others.contains(&key) {
                        continue;
                    }
                    others.push(key);
                }
            }
            kept.push(entity);
        }
        kept
    }
}
