//! The choices made in casting a spell or putting an ability on the stack. They follow the aim that
//! the play was chosen for, and are worked out afresh for a trigger or where that aim doesn't fit.

use super::Question;
use crate::priority::Memory;
use crate::table::Targets;
use crate::what_if::WhatIf;
use crate::what_if::aim::{Aim, effect_on};
use hotcast_plugin_api::Move;
use hotcast_plugin_api::magic::{AbilityKind, Choice, ChoiceKind, EffectFlags, Entity, TargetView, Use};

impl Question<'_> {
    fn aim<'m>(&self, memory: &'m Memory) -> Option<&'m Aim> {
        let triggered =
            self.table.summary(self.decision.ability).is_some_and(|it| it.kind == AbilityKind::TRIGGERED);
        Some(&memory.aim).filter(|aim| aim.usage.ability == self.decision.ability && !triggered)
    }

    /// What resolving it this way gains.
    fn judge(&self, what_if: &WhatIf, usage: &Use, targets: &[TargetView]) -> i32 {
        let table = self.table;
        what_if.trial(|sketch| {
            if table.summary(usage.ability).is_some_and(|ability| ability.kind == AbilityKind::ENCHANT) {
                what_if.cast(sketch, usage, &table.view.object(usage.source), targets);
            } else {
                what_if.resolve(sketch, usage, targets);
            }
            what_if.gain(sketch, table.before_attack())
        })
    }

    pub(super) fn mode(&self, memory: &Memory) -> Option<Move> {
        let is_mode = |choice: &Choice| choice.kind == ChoiceKind::NUMBER && (0..32).contains(&choice.number);
        let aimed = self.aim(memory).map_or(0, |aim| aim.usage.modes);
        if let Some(choice) = self.choices.iter().find(|it| is_mode(it) && aimed >> it.number & 1 != 0) {
            return Some(choice.mv);
        }
        let usage = self.usage();
        let what_if = WhatIf::new(self.table, usage.item);
        self.best(|choice| {
            let judge = |usage: &Use, targets: &[TargetView]| self.judge(&what_if, usage, targets);
            let aim = || what_if.best_targets(&Use { modes: 1 << choice.number, ..usage }, &judge);
            if is_mode(choice) { aim().map_or(i32::MIN, |aim| 2 * aim.value) } else { 1 }
        })
    }

    pub(super) fn x(&self, memory: &Memory) -> Option<Move> {
        // A permanent spell has no ability of its own to tell it by.
        self.number(Some(memory.aim.usage.x).filter(|&x| x > 0).unwrap_or(i32::MAX))
    }

    pub(super) fn kicker(&self, memory: &Memory) -> Option<Move> {
        self.number(memory.aim.usage.kicked)
    }

    pub(super) fn target(&self, memory: &Memory) -> Option<Move> {
        let index = self.decision.index as u8;
        if let Some(aim) = self.aim(memory).filter(|aim| !aim.targets.is_empty()) {
            let next =
                aim.targets.iter().filter(|target| target.index == index).nth(self.decision.picked as usize);
            let offered = match next {
                Some(target) => self.choices.iter().find(|it| it.entity == target.entity).map(|it| it.mv),
                None => self.of_kind(ChoiceKind::DONE),
            };
            if offered.is_some() {
                return offered;
            }
        }
        let usage = self.usage();
        let what_if = WhatIf::new(self.table, usage.item);
        let chosen = self.table.targets(usage.item);
        let ability = self.table.summary(usage.ability);
        let effect = ability.and_then(|ability| effect_on(ability, index));
        let whole =
            effect.filter(|(_, it)| it.flags.contains(EffectFlags::DIVIDED)).map_or(0, |(place, _)| {
                self.table.view.forecast(&usage, chosen[..].into(), place as u32, usage.source).amount
            });
        let distinct = what_if
            .distinct(&self.choices.iter().map(|choice| choice.entity).collect::<crate::table::Entities>());
        self.best(|choice| {
            let mut targets = Targets::from_slice(&chosen);
            if choice.kind == ChoiceKind::ENTITY {
                if !distinct.contains(&choice.entity) {
                    return (i32::MIN, 0);
                }
                targets.push(TargetView { entity: choice.entity, share: 0, index });
            }
            let mut left = whole;
            for target in targets.iter_mut().filter(|target| target.index == index) {
                target.share = what_if.share_for(target.entity, left);
                left -= target.share;
            }
            let leaning = effect.map_or(0, |(_, effect)| what_if.leaning(choice.entity, effect));
            (self.judge(&what_if, &usage, &targets), leaning)
        })
    }

    pub(super) fn divide(&self, memory: &Memory) -> Option<Move> {
        let subject = self.decision.subject;
        let aimed =
            self.aim(memory).and_then(|aim| aim.targets.iter().find(|target| target.entity == subject));
        self.number(aimed.map_or_else(
            || WhatIf::new(self.table, Entity::NONE).share_for(subject, i32::MAX),
            |it| it.share,
        ))
    }
}
