//! Bonuses to power and toughness, which are most continuous effects. While no effect reads or switches a
//! size, one can be added to what the layers last gave without running them again.

use super::apply::boost;
use crate::game::eval::AFFECTED;
use crate::prelude::*;

impl Game<'_> {
    /// Applies the ongoing effects from `first` on, which have just begun.
    pub(crate) fn apply_new_effects(&mut self, first: usize) {
        let pool = self.pool;
        for index in first..self.ongoing.len() {
            let effect = &self.ongoing[index];
            let is_bonus = effect.changes(pool).is_some_and(|id| pool.changes(id).is_bonus);
            if !is_bonus || effect.awaits_arrival(pool) || !effect.reads(pool).is_empty() {
                self.touch(Reads::EFFECTS);
                break;
            }
            for entity in effect.scope.bound(AFFECTED) {
                let object = self.layers.modify(entity.slot, &mut self.objects);
                effect.values.iter().for_each(|values| boost(object, *values));
            }
            self.touch(Reads::SIZE);
        }
        self.refresh_layers();
    }

    /// Notes a new permanent, if there is an anthem that it might fit.
    #[inline]
    pub(crate) fn note_arrival(&mut self, permanent: Entity) {
        if self.layers.reads.contains(Reads::ARRIVALS) {
            self.layers.arrivals.push(permanent);
            self.layers.changed |= Reads::ARRIVALS;
        }
    }

    /// Applies the anthems to the permanents that have entered since the layers last ran.
    pub(super) fn apply_anthems_to_arrivals(&mut self) {
        let (pool, mut bonuses) = (self.pool, SmallVec::<[_; 8]>::new());
        for slot in self.battlefield.with(Group::Static) {
            for (ability, def) in self.at(slot).abilities(pool) {
                let AbilityKind::Static(effect) = &def.kind else { continue };
                let Some(filter) = effect.anthem() else { continue };
                let mut scope = Scope::of(self.entity(slot), self.at(slot));
                if !self.allows(&effect.condition, &scope) {
                    continue;
                }
                for &arrival in &self.layers.arrivals {
                    scope.affected = Entity::NONE;
                    if self.permanent(arrival).is_some_and(|it| self.object_fits(filter, arrival, it, &scope))
                    {
                        pool.note_use(ability);
                        scope.affected = arrival;
                        for (_, change) in &pool.changes(effect.changes).list {
                            bonuses.push((arrival.slot, self.values(change, &scope)));
                        }
                    }
                }
            }
        }
        self.layers.arrivals.clear();
        for &(slot, values) in &bonuses {
            boost(self.layers.modify(slot, &mut self.objects), values);
        }
    }
}
