//! The top of the stack begins and finishes resolving (rule 608).

use super::{Frame, Role};
use crate::prelude::*;

#[derive(Clone, Debug)]
pub(crate) struct StackItem {
    pub slot: Slot,
    /// None for a permanent spell without a target.
    pub ability: AbilityId,
    pub scope: Scope,
}

impl Game<'_> {
    pub(crate) fn stack_item(&self, entity: Entity) -> Option<&StackItem> {
        self.live(entity).filter(|object| object.zone == Zone::STACK)?;
        self.stack.iter().rfind(|item| item.slot == entity.slot)
    }

    pub(crate) fn resolve_top(&mut self) {
        let Some(item) = self.stack.last() else { return };
        let (slot, ability) = (item.slot, item.ability);
        let (entity, object) = (self.entity(slot), self.at(slot));
        let (controller, is_permanent, is_face_down) =
            (object.controller, object.is(Types::PERMANENT), object.is_face_down());
        let scope = (ability != AbilityId::NONE).then(|| self.scope_to_resolve(item));
        self.push(Task::FinishResolving(entity));
        if let Some(None) = scope {
            self.at_mut(slot).status.remove(Status::BOUGHT_BACK);
            return self.note(|game| format!("{} doesn't resolve", game.label(entity)));
        }
        if is_permanent {
            // Rule 608.3.
            self.pool.note_use(ability);
            self.at_mut(slot).attached_to =
                scope.flatten().and_then(|scope| scope.targets().next()).unwrap_or_default();
            let flags = if is_face_down { EventFlags::FACE_DOWN } else { EventFlags::empty() };
            return self.propose_one(Event {
                player: controller,
                flags,
                ..self.move_event(entity, Zone::BATTLEFIELD)
            });
        }
        self.note(|game| format!("{} resolves", game.label(entity)));
        if let Some(scope) = scope.flatten() {
            self.run_frame(Frame::new(ability, scope, Role::Plain), None);
        }
    }

    /// The scope without its illegal targets, or `None` if it doesn't resolve (rules 608.2a and 608.2b).
    fn scope_to_resolve(&self, item: &StackItem) -> Option<Scope> {
        let (def, object) = (self.pool.ability(item.ability), self.at(item.slot));
        let mut scope =
            Scope { controller: object.controller, chooser: object.controller, ..item.scope.clone() };
        if def.listener().is_some_and(|listener| !self.allows(&listener.condition, &scope)) {
            return None;
        }
        let (mut targets, mut legal) = (0, 0);
        let mut bindings = scope.bindings.clone();
        bindings.retain(|bound| {
            let Some(spec) = def.targets.iter().find(|spec| spec.slot == bound.slot) else { return true };
            let is_legal = self.is_found_by(&spec.filter, bound.entity, &scope)
                && self.is_targetable(bound.entity, self.object(bound.entity), &scope, !object.is_ability());
            (targets, legal) = (targets + 1, legal + u32::from(is_legal));
            is_legal
        });
        scope.bindings = bindings;
        (targets == 0 || legal > 0).then_some(scope)
    }

    /// Rule 608.2n. A spell that has moved itself is no longer here.
    pub(crate) fn finish_resolving(&mut self, entity: Entity) {
        match self.live(entity) {
            Some(object) if object.is_ability() => {
                self.release(entity.slot);
                self.refresh_layers();
            }
            Some(spell) if spell.has_status(Status::BOUGHT_BACK) => {
                self.propose_one(self.move_event(entity, Zone::HAND))
            }
            Some(_) => self.propose_one(self.move_event(entity, Zone::GRAVEYARD)),
            None => {}
        }
    }
}
