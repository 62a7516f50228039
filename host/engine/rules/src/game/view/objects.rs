//! Objects and zones, with what the viewer doesn't know left out.

use super::View;
use crate::game::state::Marks;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{Native, Stat};
use hotcast_plugin_api::RVec;
use hotcast_plugin_api::magic::{ObjectView, Status as Shown};

impl<'g> View<'g, '_> {
    /// Whether the viewer may read its current characteristics, which for a face-down permanent
    /// or spell are public.
    #[inline]
    pub(super) fn sees(&self, object: &Object) -> bool {
        !matches!(object.zone, Zone::HAND | Zone::LIBRARY)
            || self.viewer.is_none_or(|viewer| object.is_known_to(viewer))
    }

    /// The object or its last known information; a blank if it is hidden or made up.
    #[inline]
    pub(super) fn seen(&self, entity: Entity) -> &'g Object {
        self.game.object(self.masked(entity))
    }

    /// The entity, unless the viewer can't see it.
    #[inline]
    pub(super) fn masked(&self, entity: Entity) -> Entity {
        if self.sees(self.game.object(entity)) { entity } else { Entity::NONE }
    }

    pub(super) fn list_zone(&self, player: Player, zone: Zone, out: &mut RVec<ObjectView>) {
        let game = self.game;
        if player.index() >= PLAYERS {
            return;
        }
        let everywhere = self.damage_may_be_replaced();
        let mut add = |slot: &Slot| {
            let object = game.at(*slot);
            if object.controller == player && self.sees(object) {
                out.push(self.describe(game.entity(*slot), object, everywhere));
            }
        };
        match zone {
            Zone::BATTLEFIELD => game.battlefield.select(|row| row.of(player)).for_each(|slot| add(&slot)),
            Zone::HAND => game.player(player).hand.iter().for_each(add),
            Zone::LIBRARY => game.player(player).library.iter().rev().for_each(add),
            Zone::GRAVEYARD => game.player(player).graveyard.iter().for_each(add),
            Zone::EXILE => game.exile.iter().for_each(add),
            Zone::STACK => game.stack.iter().rev().for_each(|item| add(&item.slot)),
            _ => {}
        }
    }

    pub(super) fn list_forces(&self, player: Player, out: &mut RVec<ObjectView>) -> u32 {
        let (game, everywhere) = (self.game, self.damage_may_be_replaced());
        if player.index() >= PLAYERS {
            return 0;
        }
        for slot in game.battlefield.select(|row| row.of(player) & (!row[Group::Land] | row[Group::Creature]))
        {
            out.push(self.describe(game.entity(slot), game.at(slot), everywhere));
        }
        game.battlefield.count(|row| row.of(player) & row[Group::Land])
    }

    pub(super) fn show(&self, entity: Entity) -> ObjectView {
        let object = self.game.object(entity);
        let mut shown = match self.sees(object) {
            true => self.describe(entity, object, self.damage_may_be_replaced()),
            false => ObjectView {
                entity,
                zone: object.zone,
                owner: object.owner,
                controller: object.owner,
                ..ObjectView::default()
            },
        };
        shown.status.set(Shown::GONE, self.game.live(entity).is_none());
        shown
    }

    /// `special` marks the object as one whose damage may be prevented.
    #[inline(always)]
    fn describe(&self, entity: Entity, object: &Object, special: bool) -> ObjectView {
        let traits = &object.traits;
        let flag = |on: bool, flag: Shown| if on { flag } else { Shown::empty() };
        let status = |status: Status, shown: Shown| flag(object.has_status(status), shown);
        let special = special
            || object.has(Has::PROTECTION | Has::LANDWALK)
            || traits.marks.contains(Marks::RESTRICTED);
        let mut shown = ObjectView {
            entity,
            attached_to: object.attached_to,
            fighting: if object.has_status(Status::IN_COMBAT) { object.partner } else { Entity::NONE },
            keywords: traits.keywords,
            face: traits.face,
            types: traits.types,
            rules: traits.rules,
            status: status(Status::TAPPED, Shown::TAPPED)
                | status(Status::SICK, Shown::SICK)
                | status(Status::TOKEN, Shown::TOKEN)
                | status(Status::FACE_DOWN, Shown::FACE_DOWN)
                | status(Status::ATTACKING, Shown::ATTACKING)
                | status(Status::BLOCKING, Shown::BLOCKING)
                | status(Status::BLOCKED, Shown::BLOCKED)
                | flag(traits.marks.contains(Marks::OWN_ABILITIES), Shown::ALTERED)
                | flag(special, Shown::SPECIAL),
            power: traits.power,
            toughness: traits.toughness,
            damage: object.damage,
            loyalty: 0,
            mana_value: object.mana_value(self.game.pool),
            colors: traits.colors,
            zone: object.zone,
            owner: object.owner,
            controller: object.controller,
        };
        if object.more().is_some() || object.has(Has::DEFINED_SIZE) {
            self.describe_rare(entity, object, &mut shown);
        }
        shown
    }

    #[inline(never)]
    fn describe_rare(&self, entity: Entity, object: &Object, shown: &mut ObjectView) {
        let scope = Scope::of(entity, object);
        shown.loyalty = object.counters(counters::LOYALTY);
        shown.mana_value = self.game.stat(&Stat::ManaValue, entity, object, &scope);
        if let Some(more) = object.more() {
            shown.status.set(Shown::REGENERATING, more.regeneration_shields > 0);
            shown.status |= if more.grants.is_empty() { Shown::empty() } else { Shown::ALTERED };
        }
        // Native code has no viewer, and may be what defines the size.
        let calls_native = |(_, def): (AbilityId, &AbilityDef)| {
            def.has.contains(Has::DEFINED_SIZE) && def.written.any_node(|_: &Native| true)
        };
        if self.viewer.is_some() || !object.abilities(self.game.pool).any(calls_native) {
            (shown.power, shown.toughness) = self.game.size(entity, object, &scope);
        }
    }
}
