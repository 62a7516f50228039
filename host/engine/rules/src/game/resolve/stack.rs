//! The top of the stack begins and finishes resolving (rule 608).

use super::{Frame, Role};
use crate::game::eval::IT;
use crate::pool::TargetSpec;
use crate::prelude::*;
use hotcast_model::{Ability, CastAbility};

/// The slot for the cards spliced onto a spell, each numbered with its effect.
pub(crate) const SPLICED: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(crate) struct StackItem {
    pub slot: Slot,
    /// None for a permanent spell without a target.
    pub ability: AbilityId,
    pub scope: Scope,
}

impl<'p> Game<'p> {
    /// The effects that are spliced onto a spell, each with the first slot of its targets.
    fn splices<'a>(
        &'a self,
        ability: AbilityId,
        scope: &'a Scope,
    ) -> impl Iterator<Item = (AbilityId, u32)> + 'a {
        let spliced = scope.bindings.iter().filter(|bound| bound.slot == SPLICED);
        spliced.map(|bound| AbilityId(bound.number as u32)).scan(
            self.target_specs(ability).len(),
            |next, effect| {
                let first = std::mem::replace(next, *next + self.target_specs(effect).len());
                Some((effect, first as u32))
            },
        )
    }

    /// The targets of a spell or ability and of what is spliced onto it, each with the slot that holds it.
    pub(crate) fn all_target_specs<'a>(
        &'a self,
        ability: AbilityId,
        scope: &'a Scope,
    ) -> impl Iterator<Item = (u32, &'p TargetSpec)> + 'a {
        let effects = std::iter::once((ability, 0)).chain(self.splices(ability, scope));
        effects.flat_map(|(effect, first)| {
            self.target_specs(effect).iter().map(move |spec| (first + spec.slot, spec))
        })
    }

    /// Leaves what a spell does after its own effect: what is spliced onto it, and then what becomes of it.
    fn push_sequels(&mut self, spell: Entity, ability: AbilityId, scope: &Scope) {
        let mut frames = Vec::new();
        for (effect, first) in self.splices(ability, scope).filter(|(effect, _)| *effect != AbilityId::NONE) {
            let mut own = scope.clone();
            own.bindings.retain(|bound| bound.slot >= first);
            own.bindings.iter_mut().filter(|bound| bound.slot < IT).for_each(|bound| bound.slot -= first);
            frames.push(Frame::new(effect, own, Role::Plain));
        }
        for (id, def) in self.object(spell).abilities(self.pool) {
            if let Some(Ability::Casting(CastAbility::AfterResolving { effect })) = def.passive() {
                self.pool.note_use(id);
                frames.push(Frame::new(
                    AbilityId(effect.0.id),
                    Scope::of(spell, self.object(spell)),
                    Role::Plain,
                ));
            }
        }
        self.flow.tasks.extend(frames.into_iter().rev().map(Task::Run));
    }

    pub(crate) fn stack_item(&self, entity: Entity) -> Option<&StackItem> {
        self.live(entity).filter(|object| object.zone == Zone::STACK)?;
        self.stack.iter().rfind(|item| item.slot == entity.slot)
    }

    pub(crate) fn resolve_top(&mut self) {
        let Some(item) = self.stack.last() else { return };
        let (slot, ability) = (item.slot, item.ability);
        let (entity, object) = (self.entity(slot), self.at(slot));
        let form = self.pool.face(object.copied).sides.role;
        let (controller, is_permanent, is_face_down) =
            (object.controller, object.is(Types::PERMANENT), object.is_face_down());
        let mut scope = (ability != AbilityId::NONE).then(|| self.scope_to_resolve(item));
        self.push(Task::FinishResolving(entity));
        if matches!(form, crate::Role::Mutating | crate::Role::Bestowed) {
            match scope.take().flatten() {
                // Rules 702.103e and 702.140b.
                None => self.revert_to_creature(slot),
                Some(scope) if form == crate::Role::Mutating => {
                    return self.run_frame(Frame::new(ability, scope, Role::Plain), None);
                }
                legal => scope = Some(legal),
            }
        }
        if let Some(None) = scope {
            self.at_mut(slot).status.remove(Status::BOUGHT_BACK);
            return self.note(|game| format!("{} doesn't resolve", game.label(entity)));
        }
        if is_permanent {
            // Rule 608.3.
            self.pool.note_use(ability);
            self.at_mut(slot).attached_to =
                scope.flatten().and_then(|scope| scope.targets().next()).unwrap_or_default();
            let mut flags = if is_face_down { EventFlags::FACE_DOWN } else { EventFlags::empty() };
            flags.set(
                EventFlags::TAPPED | EventFlags::ATTACKING,
                self.at(slot).memory().cast.enters_attacking,
            );
            return self.propose_one(Event {
                player: controller,
                flags,
                ..self.move_event(entity, Zone::BATTLEFIELD)
            });
        }
        self.note(|game| format!("{} resolves", game.label(entity)));
        let scope = scope.flatten();
        if self.at(slot).has(Has::CAST_RULES) || self.pool.index.casting.has_splice {
            self.push_sequels(entity, ability, scope.as_ref().unwrap_or(&Scope::default()));
        }
        if let Some(scope) = scope {
            self.note_resolution(ability, &scope);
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
            let Some((_, spec)) =
                self.all_target_specs(item.ability, &scope).find(|(slot, _)| *slot == bound.slot)
            else {
                return true;
            };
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
