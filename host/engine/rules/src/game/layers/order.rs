//! The order of effects within a layer: by timestamp, unless one depends on another (rule 613.8).

use super::explain::Observer;
use super::{Active, Effects, Origin};
use crate::game::eval::AFFECTED;
use crate::prelude::*;
use hotcast_plugin_api::magic::Layer;

impl<'p> Game<'p> {
    pub(super) fn apply_layer(
        &mut self,
        effects: &mut Effects<'p>,
        layer: Layer,
        observe: &mut impl Observer<'p>,
    ) {
        let bit = 1 << layer.0;
        let waiting = || effects.iter().filter(|effect| effect.waiting & bit != 0);
        let reads: Reads = waiting().map(|effect| effect.reads).collect();
        let may_depend = waiting().any(|effect| reads.intersects(effect.changes.written_in(layer)));
        let mut from = 0;
        while let Some(first) = (from..effects.len()).find(|index| effects[*index].waiting & bit != 0) {
            let index =
                if may_depend { self.first_independent(effects, layer).unwrap_or(first) } else { first };
            let effect = &mut effects[index];
            effect.waiting &= !bit;
            let affected = effect.locked.take().unwrap_or_else(|| self.affected_by(effect));
            let gave_statics = self.apply_effect(effect, layer, &affected);
            observe(self, layer, Some((&*effect, &affected[..])));
            if effect.waiting != 0 {
                effect.locked = Some(affected);
            }
            from = first;
            if gave_statics {
                self.gather_statics(effects, layer);
                from = 0;
            }
        }
    }

    pub(super) fn scope_of_effect(&self, effect: &Active) -> Scope {
        match effect.origin {
            Origin::Static { slot, .. } => Scope::of(self.entity(slot), self.at(slot)),
            Origin::Ongoing(index) => self.ongoing[index].scope.clone(),
        }
    }

    /// What the effect would apply to if it began to apply now.
    fn affected_by(&self, effect: &Active) -> Entities {
        let mut affected = match effect.origin {
            Origin::Static { slot, ability, def, .. } => {
                let scope = self.scope_of_effect(effect);
                let source = self.at(slot);
                let exists =
                    !source.modified || source.grants(self.pool).any(|grant| grant.ability == ability);
                if exists && self.allows(&def.condition, &scope) {
                    self.find(&def.affects, &scope)
                } else {
                    Entities::new()
                }
            }
            Origin::Ongoing(index) => {
                let ongoing = &self.ongoing[index];
                match ongoing.open_set(self.pool) {
                    Some(each) => self.find(each, &ongoing.scope),
                    None if ongoing.awaits_arrival(self.pool) => {
                        ongoing.scope.bound(AFFECTED).filter(|card| self.permanent(*card).is_some()).collect()
                    }
                    None => ongoing.scope.bound(AFFECTED).collect(),
                }
            }
        };
        if !affected.iter().all(|entity| self.live(*entity).is_some()) {
            affected.retain(|entity| self.live(*entity).is_some());
        }
        affected
    }

    /// The earliest waiting effect that depends on no other, loops of two aside (rule 613.8b).
    fn first_independent(&mut self, effects: &[Active], layer: Layer) -> Option<usize> {
        let waiting = || (0..effects.len()).filter(|index| effects[*index].waiting & 1 << layer.0 != 0);
        waiting().find(|&index| {
            !waiting().any(|other| {
                other != index
                    && self.depends_on(&effects[index], &effects[other], layer)
                    && !self.depends_on(&effects[other], &effects[index], layer)
            })
        })
    }

    /// Tries `other`, and sees whether that changes what `effect` applies to or does (rule 613.8a).
    fn depends_on(&mut self, effect: &Active, other: &Active, layer: Layer) -> bool {
        if !effect.reads.intersects(other.changes.written_in(layer)) {
            return false;
        }
        let outlook = |game: &Self| {
            let affected = effect.locked.clone().unwrap_or_else(|| game.affected_by(effect));
            let scope = game.scope_of_effect(effect);
            let first = affected.first().map(|first| game.values_of(effect.changes, &scope.about(*first)));
            (affected, first)
        };
        let before = outlook(self);
        let touched = other.locked.clone().unwrap_or_else(|| self.affected_by(other));
        let saved: Vec<Object> = touched.iter().map(|entity| self.at(entity.slot).clone()).collect();
        let modified = self.layers.modified.len();
        self.apply_effect(other, layer, &touched);
        let after = outlook(self);
        self.layers.modified.truncate(modified);
        touched
            .iter()
            .zip(saved)
            .for_each(|(entity, object)| self.edit(entity.slot, |tried| *tried = object));
        before != after
    }
}
