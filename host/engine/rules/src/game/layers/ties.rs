//! The objects that continuous effects tie together: what grants an ability, and pairs.

use crate::game::eval::AFFECTED;
use crate::game::state::Grant;
use crate::prelude::*;
use hotcast_model::{BoardRef, BoardRule, Modification};

/// The slot for the permanent that granted the ability.
const GRANTER: u32 = u32::MAX - 1;

impl Scope {
    /// Fixes what `granter` is, so that it outlasts the grant.
    #[inline]
    pub(crate) fn granted_by(mut self, granter: Entity) -> Scope {
        if !granter.is_none() {
            self.add(GRANTER, granter, 0);
        }
        self
    }
}

impl Game<'_> {
    /// What gave the ability, if the ability asks.
    #[inline]
    pub(crate) fn granter_of(&self, grant: &Grant) -> Entity {
        if self.pool.index.board.name_granters.contains(&grant.ability) { grant.giver } else { Entity::NONE }
    }

    /// Of several that give the same ability, an untapped one can pay whatever the others can.
    #[inline]
    pub(crate) fn granter_to_activate(&self, source: Entity, ability: AbilityId) -> Entity {
        if !self.pool.index.board.name_granters.contains(&ability) {
            return Entity::NONE;
        }
        let grants = self.object(source).grants(self.pool).filter(|grant| grant.ability == ability);
        grants
            .map(|grant| grant.giver)
            .min_by_key(|giver| self.object(*giver).is_tapped())
            .unwrap_or_default()
    }

    pub(crate) fn find_tied(&self, tied: &BoardRef, scope: &Scope) -> Entities {
        match tied {
            // A static ability has no moment at which to fix it.
            BoardRef::Granter => {
                let present =
                    self.object(scope.source).grants(self.pool).map(|grant| self.granter_of(&grant));
                scope.bound(GRANTER).chain(present).filter(|giver| !giver.is_none()).take(1).collect()
            }
            BoardRef::PartnerOf { of } => {
                let mut partners = Entities::new();
                let pairs = |change: &Modification| *change == Modification::Board(BoardRule::Paired);
                for one in self.find(of, scope) {
                    for effect in
                        self.ongoing.iter().filter(|it| it.scope.bound(AFFECTED).any(|it| it == one))
                    {
                        if effect.changes(self.pool).is_some_and(|id| self.pool.modifications(id).any(pairs))
                        {
                            partners.extend(effect.scope.bound(AFFECTED).filter(|other| *other != one));
                        }
                    }
                }
                partners
            }
        }
    }

    /// Ends each effect that gives the object this ability.
    pub(crate) fn end_effect_granting(&mut self, holder: Entity, ability: AbilityId) {
        let grants = self.object(holder).grants(self.pool).filter(|grant| grant.ability == ability);
        let made: Vec<u32> = grants.map(|grant| grant.since).collect();
        self.ongoing.retain(|effect| !made.contains(&effect.timestamp));
        self.touch(Reads::EFFECTS);
        self.refresh_layers();
    }
}
