//! Finding the players and objects that a reference names.

use super::{IT, PAID, SEEN};
use crate::prelude::*;
use hotcast_model::Ref;

impl Game<'_> {
    /// What the reference names, objects that have since left included.
    #[inline]
    pub(crate) fn find(&self, reference: &Ref, scope: &Scope) -> Entities {
        let mut found = Entities::new();
        self.collect(reference, scope, &mut found);
        found
    }

    fn collect(&self, reference: &Ref, scope: &Scope, out: &mut Entities) {
        let mut one = |entity: Entity| {
            if !entity.is_none() {
                out.push(entity)
            }
        };
        match reference {
            Ref::This => one(scope.source),
            Ref::You => one(Entity::player(scope.controller)),
            Ref::ActivePlayer => one(Entity::player(self.turn.active)),
            Ref::DefendingPlayer => one(Entity::player(self.defending_player())),
            Ref::Attached => one(self.object(scope.source).attached_to),
            Ref::Remembered => {
                one(self.object(scope.source).more().map_or(Entity::NONE, |more| more.remembered))
            }
            Ref::That => one(scope.that),
            Ref::TheOther => one(scope.other),
            Ref::ThatPlayer => one(Entity::player(scope.event.player)),
            Ref::Affected => one(scope.affected),
            Ref::EachPlayer => out.extend(self.turn_order().map(Entity::player)),
            Ref::Opponent => out.extend(self.opponents(scope.controller).map(Entity::player)),
            Ref::Targeted(slot) => out.extend(scope.bound(*slot as u32)),
            Ref::It => out.extend(scope.bound(IT)),
            Ref::Paid => out.extend(scope.bound(PAID)),
            Ref::Seen => out.extend(scope.bound(SEEN).filter(|card| self.live(*card).is_some())),
            Ref::Exiled => {
                let linked = self.exile.iter().filter(|slot| self.at(**slot).partner == scope.source);
                out.extend(linked.map(|slot| self.entity(*slot)));
            }
            Ref::Each { filter } => self.for_each_fitting(filter, scope, |entity, _| out.push(entity)),
            Ref::ControllerOf { of } => self.collect_players(of, scope, out, |object| object.controller),
            Ref::OwnerOf { of } => self.collect_players(of, scope, out, |object| object.owner),
            Ref::OpponentsOf { of } => {
                out.extend(
                    self.players_in(of, scope).flat_map(|player| self.opponents(player)).map(Entity::player),
                );
            }
            Ref::Top { count, of } => {
                for player in self.players_in(of, scope) {
                    let count = self.quantity(count, &scope.about(Entity::player(player))) as usize;
                    out.extend(
                        self.player(player).library.iter().rev().take(count).map(|slot| self.entity(*slot)),
                    );
                }
            }
            Ref::Board(tied) => out.extend(self.find_tied(tied, scope)),
            Ref::Query(related) => out.extend(self.find_related(related, scope)),
            Ref::Past(involved) => out.extend(self.find_in_past(involved, scope)),
            Ref::Both(parts) => {
                parts.iter().for_each(|part| self.collect(part, scope, out));
                let mut seen = std::collections::BTreeSet::new();
                out.retain(|entity| seen.insert(*entity));
            }
            Ref::Target { .. } | Ref::Choose { .. } | Ref::Item | Ref::The { .. } | Ref::Those => {
                unreachable!("linking moves these into slots")
            }
        }
    }

    fn collect_players(
        &self,
        of: &Ref,
        scope: &Scope,
        out: &mut Entities,
        player: impl Fn(&Object) -> Player,
    ) {
        let objects = self.find(of, scope);
        let named =
            |candidate: &Player| objects.iter().any(|entity| player(self.object(*entity)) == *candidate);
        out.extend(self.turn_order().into_iter().filter(named).map(Entity::player));
    }

    /// Whether the reference names `entity`, without listing the rest.
    #[inline]
    pub(crate) fn names(&self, reference: &Ref, scope: &Scope, entity: Entity) -> bool {
        match reference {
            Ref::This => entity == scope.source,
            Ref::You => entity == Entity::player(scope.controller),
            Ref::Opponent => entity.as_player().is_some_and(|player| player != scope.controller),
            Ref::Affected => entity == scope.affected,
            Ref::Targeted(slot) => scope.bound(*slot as u32).any(|bound| bound == entity),
            Ref::Each { filter } => self.is_found_by(filter, entity, scope),
            _ => self.find(reference, scope).contains(&entity),
        }
    }

    /// The players among what the reference names.
    pub(crate) fn players_in(&self, reference: &Ref, scope: &Scope) -> impl Iterator<Item = Player> + use<> {
        self.find(reference, scope).into_iter().filter_map(Entity::as_player)
    }

    pub(crate) fn opponents(&self, player: Player) -> impl Iterator<Item = Player> + use<> {
        self.turn_order().into_iter().filter(move |other| *other != player)
    }

    /// The permanents among what the reference names.
    pub(crate) fn permanents_in(&self, reference: &Ref, scope: &Scope) -> Entities {
        let mut found = self.find(reference, scope);
        found.retain(|entity| self.permanent(*entity).is_some());
        found
    }

    /// The objects that can still be moved. An ability finds a card in the zone that its own cost or
    /// trigger event put it in (rules 400.7e, 400.7f and 400.7j).
    pub(crate) fn objects_to_move(&self, reference: &Ref, scope: &Scope) -> Entities {
        let mut found = self.find(reference, scope);
        found.retain(|entity| {
            *entity = self.follow(*entity, scope);
            self.live(*entity).is_some_and(|object| object.zone != Zone::NOWHERE)
        });
        found
    }

    pub(crate) fn follow(&self, entity: Entity, scope: &Scope) -> Entity {
        if entity.is_none() || self.live(entity).is_some() {
            return entity;
        }
        let next = Entity { generation: entity.generation + 1, ..entity };
        let is_public =
            self.live(next).is_some_and(|object| !matches!(object.zone, Zone::HAND | Zone::LIBRARY));
        let event = &scope.event;
        let went_with_event = event.kind == EventKind::MOVE
            && (entity == event.subject
                || scope.bound(super::THOSE).any(|one| one == entity && self.object(one).zone == event.from)
                || (entity == scope.source && self.object(entity).attached_to == event.subject));
        if is_public && (went_with_event || scope.bound(PAID).any(|paid| paid == entity)) {
            next
        } else {
            entity
        }
    }
}
