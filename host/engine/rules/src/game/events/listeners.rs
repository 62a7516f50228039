//! Finding the triggers and replacements that are in force.

use crate::prelude::*;

/// An ability that waits for events: an object's, an ongoing effect's, or a game-wide hook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Listening {
    pub source: Entity,
    pub ability: AbilityId,
    /// The timestamp of the ongoing effect, or 0.
    pub ongoing: u32,
    /// What granted the ability, if it asks.
    pub granter: Entity,
}

impl Listening {
    #[inline]
    pub(super) fn takes_part_in(&self, event: &Event) -> bool {
        event.subject.slot == self.source.slot || event.source.slot == self.source.slot
    }
}

pub(crate) type Listeners = SmallVec<[Listening; 4]>;

const OTHER_ZONES: [Zone; 5] = [Zone::GRAVEYARD, Zone::HAND, Zone::EXILE, Zone::STACK, Zone::LIBRARY];

fn listens(ability: &AbilityDef, kind: Has, channels: Channels) -> bool {
    ability.has.contains(kind)
        && ability.listener().is_some_and(|listener| listener.channels.intersects(channels))
}

impl Game<'_> {
    /// The triggers or the replacements, as `kind` says, that might match events on these channels.
    pub(crate) fn listeners(&self, kind: Has, channels: Channels) -> Listeners {
        let (pool, mut found) = (self.pool, Listeners::new());
        let mut consider = |slot| {
            if (self.at(slot).traits.listens & channels.folded() != 0) & self.at(slot).has(kind) {
                self.add_listeners_of(slot, kind, channels, &mut found);
            }
        };
        self.battlefield.with(Group::Listener).for_each(&mut consider);
        self.markers().for_each(&mut consider);
        if pool.index.works_elsewhere.contains(kind) {
            let zones =
                OTHER_ZONES.into_iter().filter(|it| pool.index.works_in[it.0 as usize].contains(kind));
            zones.for_each(|zone| self.for_each_in(zone, &mut consider));
        }
        let delayed = self.ongoing.iter().filter_map(|effect| {
            let ability = effect.waiting_ability(pool)?;
            Some(Listening {
                source: effect.scope.source,
                ability,
                ongoing: effect.timestamp,
                granter: Entity::NONE,
            })
        });
        let hooks = pool.game_rules.iter().map(|&ability| Listening {
            source: Entity::NONE,
            ability,
            ongoing: 0,
            granter: Entity::NONE,
        });
        let rest =
            delayed.chain(hooks).filter(|listening| listens(pool.ability(listening.ability), kind, channels));
        rest.for_each(|listening| found.push(listening));
        found
    }

    /// Whether anything now in force could tell that an event happened to a player.
    #[inline]
    pub(crate) fn awaits(&self, channels: Channels) -> bool {
        let index = &self.pool.index;
        let is_heard = |kind, possible: Channels| {
            possible.intersects(channels) && !self.listeners(kind, channels).is_empty()
        };
        self.observes(channels)
            && (index.history.intersects(channels)
                || is_heard(Has::TRIGGER, index.triggers)
                || is_heard(Has::REPLACEMENT, index.replacements))
    }

    #[inline(never)]
    fn add_listeners_of(&self, slot: Slot, kind: Has, channels: Channels, found: &mut Listeners) {
        for grant in self.at(slot).grants(self.pool) {
            let (ability, def) = (grant.ability, self.pool.ability(grant.ability));
            if def.zone == self.at(slot).zone && listens(def, kind, channels) {
                found.push(Listening {
                    source: self.entity(slot),
                    ability,
                    ongoing: 0,
                    granter: self.granter_of(&grant),
                });
            }
        }
    }

    /// The abilities that a card outside the battlefield has about its own event.
    #[inline]
    pub(super) fn for_each_roaming(
        &self,
        source: Entity,
        kind: Has,
        channels: Channels,
        visit: impl FnMut(Listening),
    ) {
        let object = self.object(source);
        if !object.has(kind)
            || object.zone == Zone::BATTLEFIELD
            || object.traits.listens & channels.folded() == 0
        {
            return;
        }
        let roams = |def: &AbilityDef| {
            def.zone == Zone::BATTLEFIELD && def.listener().is_some_and(|listener| listener.roaming)
        };
        let abilities =
            object.abilities(self.pool).filter(|(_, def)| roams(def) && listens(def, kind, channels));
        abilities
            .map(|(ability, _)| Listening { source, ability, ongoing: 0, granter: Entity::NONE })
            .for_each(visit);
    }

    pub(crate) fn scope_of_listener(&self, listening: &Listening) -> Scope {
        match self.ongoing.iter().find(|effect| effect.timestamp == listening.ongoing) {
            Some(effect) => effect.scope.clone(),
            None => Scope::of(listening.source, self.object(listening.source)).granted_by(listening.granter),
        }
    }
}
