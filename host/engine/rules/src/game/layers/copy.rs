//! Copy effects and their exceptions (rule 707).

use super::apply::{Stamp, keep_abilities, resummarise};
use super::{Active, Origin};
use crate::Pool;
use crate::game::state::Grant;
use crate::prelude::*;
use hotcast_model::Modification;

/// The "except" parts of copy effects, in order: each is a list of changes with its X (rule 707.9).
pub(crate) type Exceptions = Vec<(u32, i32)>;

/// In place of a list of changes: "except it has this ability", whose id is in place of the X.
const KEPT_ABILITY: u32 = u32::MAX;

impl Game<'_> {
    /// What a copy of the object starts from, and the exceptions that go with it (rule 707.2).
    pub(crate) fn copiable_values(&self, entity: Entity) -> (FaceId, Exceptions) {
        let object = self.object(entity);
        // Being bestowed is no part of it.
        let is_bestowed = self.pool.face(object.copied).sides.role == crate::Role::Bestowed;
        let face = if is_bestowed { self.pool.card_of(object.copied) } else { object.copied };
        match object.more() {
            _ if object.is_face_down() => (object.traits.face, Vec::new()),
            Some(more) => more.copying.clone().unwrap_or_else(|| (face, more.copy_changes.clone())),
            None => (face, Vec::new()),
        }
    }

    /// The exceptions that the effect's model has now, if it is a copy effect.
    pub(crate) fn exceptions_of_model(&self, change: &Modification, scope: &Scope) -> Exceptions {
        let Modification::CopyOf { what, .. } = change else { return Vec::new() };
        self.find(what, scope).first().map(|model| self.copiable_values(*model).1).unwrap_or_default()
    }

    /// Makes the scope's affected object a copy of `face`, unless that is negative for want of a model.
    pub(super) fn apply_copy(&mut self, effect: &Active, change: &Modification, face: i32, scope: &Scope) {
        let Modification::CopyOf { except, keeps_ability, .. } = change else { return };
        let (pool, slot) = (self.pool, scope.affected.slot);
        // Being face down is applied after copy effects (rule 613.2b).
        if face < 0 || self.at(slot).is_face_down() {
            return;
        }
        let (mut exceptions, maker) = match effect.origin {
            Origin::Ongoing(index) => (self.ongoing[index].exceptions.clone(), self.ongoing[index].ability()),
            Origin::Static { ability, .. } => (self.exceptions_of_model(change, scope), ability),
        };
        exceptions.extend(except.as_ref().map(|changes| (changes.id, scope.memory.x)));
        exceptions.extend(keeps_ability.then_some((KEPT_ABILITY, maker.0 as i32)));
        let (object, face) = (self.modify(slot), FaceId(face as u32));
        object.reset_traits(pool);
        object.traits = pool.face(face).traits;
        object.more_mut().copying = Some((face, exceptions.clone()));
        self.apply_exceptions(slot, exceptions);
    }

    /// Rule 707.9b: those that it entered with are part of what the object is, before any layer.
    pub(super) fn apply_copy_exceptions(&mut self, slot: Slot) {
        let object = self.at(slot);
        if let Some(more) =
            object.more().filter(|more| !more.copy_changes.is_empty() && !object.is_face_down())
        {
            self.apply_exceptions(slot, more.copy_changes.clone());
        }
    }

    fn apply_exceptions(&mut self, slot: Slot, exceptions: Exceptions) {
        let (pool, entity) = (self.pool, self.entity(slot));
        let mut scope = Scope::of(entity, self.at(slot)).about(entity);
        for (id, x) in exceptions {
            if id == KEPT_ABILITY {
                let object = self.modify(slot);
                object.more_mut().grants.push(Grant::plain(AbilityId(x as u32)));
                resummarise(object, pool);
                continue;
            }
            scope.memory.x = x;
            for (index, (_, change)) in pool.changes(id).list.iter().enumerate() {
                self.apply_change((id, index), self.values(change, &scope), &scope, Stamp::default());
                drop_overridden_definitions(self.modify(slot), change, pool);
            }
        }
        self.reindex(slot);
    }
}

/// A copy that is given a characteristic doesn't copy the ability that defines it (rule 707.9d).
fn drop_overridden_definitions(object: &mut Object, exception: &Modification, pool: &Pool) {
    if matches!(exception, Modification::BaseSize(..)) && object.has(Has::DEFINED_SIZE) {
        keep_abilities(object, pool, |ability| !ability.has.contains(Has::DEFINED_SIZE));
    } else if matches!(exception, Modification::SetTypes { .. }) && !object.has_all_creature_types() {
        object.traits.keywords.remove(Keywords::CHANGELING);
    }
}
