//! Choosing modes and targets by trying them.

use super::WhatIf;
use super::resolve::is_chosen;
use crate::table::{Entities, ME, Targets, sign};
use hotcast_plugin_api::magic::{
    AbilitySummary, EffectFlags, EffectKind, EffectSummary, Entity, Intent, TargetView, Use, Whom,
};

/// The most targets that are picked for one declaration.
const MOST_TARGETS: i32 = 8;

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
            && matches!(effect.kind, EffectKind::DAMAGE | EffectKind::DESTROY)
        {
            // Aiming this at my own side can't beat aiming it at theirs, so it isn't tried.
            let is_theirs = |entity: &Entity| self.leaning(*entity, effect) > 0;
            if self.table.side(aim.usage.controller) == ME
                && self.stack.is_empty()
                && options.iter().any(is_theirs)
            {
                options.retain(|entity| is_theirs(entity));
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
            for entity in self.distinct(&options) {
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

    /// The options without those that are just like an earlier one.
    pub fn distinct(&self, options: &[Entity]) -> Entities {
        let mut seen = smallvec::SmallVec::<[usize; 16]>::new();
        let mut kept = Entities::new();
        for &entity in options {
            if let Some(index) = self.real.find(entity) {
                let units = &self.real.units;
                let involved =
                    self.stack.iter().any(|(_, targets)| targets.iter().any(|it| it.entity == entity));
                if !involved {
                    if seen.iter().any(|&earlier| units[earlier].is_like(&units[index])) {
                        continue;
                    }
                    seen.push(index);
                }
            }
            kept.push(entity);
        }
        kept
    }
}
