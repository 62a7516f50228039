//! What may target, damage or be attached to an object.

use crate::game::state::Grant;
use crate::prelude::*;
use hotcast_model::{Ability, BoardAbility, BoardRule, Filter, Modification};

impl Game<'_> {
    #[inline]
    pub(crate) fn is_protected(&self, entity: Entity, source: Entity) -> bool {
        let object = self.object(entity);
        // On a card in a graveyard, protection does nothing (rule 113.6).
        object.has(Has::PROTECTION)
            && (object.zone == Zone::BATTLEFIELD || object.has_status(Status::PLAYER))
            && self.is_protected_from(entity, source, self.object(source))
    }

    fn is_protected_from(&self, entity: Entity, source: Entity, source_object: &Object) -> bool {
        let object = self.object(entity);
        object.grants(self.pool).any(|grant| {
            let Some(Ability::Protection { from }) = self.pool.ability(grant.ability).passive() else {
                return false;
            };
            let scope = self.scope_of_grant(entity, grant);
            self.pool.note_use_if(grant.ability, self.object_fits(from, source, source_object, &scope))
        })
    }

    /// "The chosen color" in an ability that was granted is what was chosen for whatever granted it.
    fn scope_of_grant(&self, holder: Entity, grant: Grant) -> Scope {
        let mut scope = Scope::of(holder, self.object(holder));
        if let Some(giver) = self.permanent(grant.giver) {
            scope.memory = giver.memory();
        }
        if !grant.color.is_empty() {
            scope.memory.color = grant.color;
        }
        scope
    }

    /// Whether the Aura or Equipment may be attached to `host` (rules 301.5, 303.4 and 702.16c).
    pub(crate) fn can_attach(&self, attachment: Entity, host: Entity) -> bool {
        let object = self.object(attachment);
        // Rule 301.5c.
        let is_unfit =
            object.is(Types::CREATURE) && !object.has_scripted_keyword(self.pool, Symbol::of("reconfigure"));
        if host == attachment
            || is_unfit
|| self.board_rules(host).any(|(rule, scope)| matches!(rule, BoardRule::CantBear { what } if self.fits(what, attachment, &scope)))
            || (self.is_protected(host, attachment) && !self.is_spared(attachment, host))
        {
            return false;
        }
        if object.has_subtype(self.pool, Symbol::of("Fortification")) {
            // Rule 301.6.
            return self.permanent(host).is_some_and(|host| host.is(Types::LAND));
        }
        if !object.has(Has::AURA) {
            return object.has(Has::EQUIPMENT)
                && self.permanent(host).is_some_and(|host| host.is(Types::CREATURE));
        }
        let scope = Scope::of(attachment, object);
        self.live(host).is_some()
            && object.abilities(self.pool).all(|(_, ability)| match ability.passive() {
                Some(Ability::Enchant { what }) => self.is_found_by(what, host, &scope),
                _ => true,
            })
    }

    /// Whether each protection that `host` has from what is attached to it leaves that in place (rule 702.16n).
    fn is_spared(&self, attachment: Entity, host: Entity) -> bool {
        let spares = |giver: Entity| {
            self.board_rules(host).any(|(rule, scope)| {
                matches!(rule, BoardRule::KeepsAttached { what } if scope.source == giver && self.fits(what, attachment, &scope))
            })
        };
        self.object(attachment).attached_to == host
            && self.object(host).grants(self.pool).all(|grant| {
                let Some(Ability::Protection { from }) = self.pool.ability(grant.ability).passive() else {
                    return true;
                };
                spares(grant.giver) || !self.fits(from, attachment, &self.scope_of_grant(host, grant))
            })
    }

    /// Calls `visit` with each legal target. `by_spell` says that the scope's source is a spell, or a
    /// card being cast.
    #[inline]
    pub(crate) fn for_each_target(
        &self,
        filter: &Filter,
        scope: &Scope,
        by_spell: bool,
        mut visit: impl FnMut(Entity),
    ) {
        self.for_each_fitting(filter, scope, |entity, object| {
            if self.is_targetable(entity, object, scope, by_spell) {
                visit(entity);
            }
        });
    }

    /// Rules 115.5, 702.11, 702.16b and 702.18.
    #[inline]
    pub(crate) fn is_targetable(
        &self,
        entity: Entity,
        object: &Object,
        scope: &Scope,
        by_spell: bool,
    ) -> bool {
        if object.zone != Zone::BATTLEFIELD && object.zone != Zone::NOWHERE {
            let is_barred = object.is_restricted() && self.wards_off(entity, scope, by_spell);
            return !(is_barred || (by_spell && entity == scope.source));
        }
        if object.has_keyword(Keywords::SHROUD)
            || (object.has_keyword(Keywords::HEXPROOF) && self.hexproof_stops(entity, scope.controller))
        {
            return false;
        }
        (!object.has(Has::PROTECTION) && !object.is_restricted()) || !self.wards_off(entity, scope, by_spell)
    }

    fn hexproof_stops(&self, entity: Entity, player: Player) -> bool {
        self.object(entity).controller != player && !self.has_board_rule(entity, &BoardRule::IgnoresHexproof)
    }

    /// Rule 702.11d.
    fn has_hexproof_from(&self, entity: Entity, source: Entity, source_object: &Object) -> bool {
        self.object(entity).grants(self.pool).any(|grant| {
            let Some(Ability::Board(BoardAbility::HexproofFrom { from })) =
                self.pool.ability(grant.ability).passive()
            else {
                return false;
            };
            let fits = self.object_fits(from, source, source_object, &self.scope_of_grant(entity, grant));
            self.pool
                .note_use_if(grant.ability, fits && self.hexproof_stops(entity, source_object.controller))
        })
    }

    fn wards_off(&self, entity: Entity, scope: &Scope, by_spell: bool) -> bool {
        let mut source = self.object(scope.source).clone();
        source.controller = scope.controller;
        if by_spell {
            source.zone = Zone::STACK;
        }
        let has_abilities = matches!(self.object(entity).zone, Zone::BATTLEFIELD | Zone::NOWHERE);
        (has_abilities
            && (self.is_protected_from(entity, scope.source, &source) || self.has_hexproof_from(entity, scope.source, &source)))
            || self.restrictions(self.object(entity)).any(|(change, own)| {
                matches!(change, Modification::CantBeTargetedBy { source: filter } if self.object_fits(filter, scope.source, &source, &own))
            })
    }
}
