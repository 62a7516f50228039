//! Combat (rules 506 to 511).

mod bands;
mod constraints;
mod damage;
mod declare;
mod legality;
mod tax;

pub(crate) use damage::Assignment;

use crate::prelude::*;
use hotcast_model::Duration;

#[derive(Debug, Default, Hash)]
pub(crate) struct Combat {
    pub attackers: Vec<Slot>,
    /// In the order in which damage is assigned to them.
    pub blockers: Vec<Slot>,
    /// Each blocker with an attacker that it blocks besides its partner.
    further_blocks: Vec<(Slot, Entity)>,
    /// Each member of a band, with the one that it was formed around.
    bands: Vec<(Entity, Entity)>,
    /// Some creature has attacked in this combat, even if it has since left.
    pub attacked: bool,
    pub blocks_declared: bool,
    declaration: declare::Declaration,
    pub(super) preferred_order: Vec<Entity>,
}

clone_fields!(Combat: attackers, blockers, further_blocks, bands, attacked, blocks_declared, declaration, preferred_order);

impl Game<'_> {
    pub(crate) fn blockers_of(&self, attacker: Entity) -> impl Iterator<Item = Entity> {
        self.combat
            .blockers
            .iter()
            .filter(move |slot| self.blocks(self.entity(**slot), self.at(**slot), attacker))
            .map(|slot| self.entity(*slot))
    }

    #[inline]
    pub(crate) fn blocks(&self, blocker: Entity, object: &Object, attacker: Entity) -> bool {
        object.is_blocking()
            && (object.partner == attacker || self.combat.further_blocks.contains(&(blocker.slot, attacker)))
    }

    pub(crate) fn join_attack(&mut self, slot: Slot, defender: Entity) {
        self.join_combat(slot, Status::ATTACKING, defender);
        self.combat.attackers.push(slot);
        self.combat.attacked = true;
        self.touch(Reads::COMBAT);
    }

    pub(crate) fn join_block(&mut self, slot: Slot, attacker: Entity) {
        if self.live(attacker).is_some_and(Object::is_attacking) {
            self.at_mut(attacker.slot).status.insert(Status::BLOCKED);
            if self.at(slot).is_blocking() {
                self.combat.further_blocks.push((slot, attacker));
            } else {
                self.join_combat(slot, Status::BLOCKING, attacker);
                self.combat.blockers.push(slot);
            }
            self.touch(Reads::COMBAT);
        }
    }

    #[inline]
    fn join_combat(&mut self, slot: Slot, part: Status, partner: Entity) {
        let object = self.at_mut(slot);
        object.status.insert(part);
        object.partner = partner;
        if !object.is(Types::CREATURE) {
            self.reindex(slot);
        }
    }

    /// Returns the events that announce it, for those that weren't blocked (rules 509.3c and 702.22i).
    pub(crate) fn become_blocked(&mut self, creatures: &[Entity]) -> Vec<Event> {
        let all: Entities = creatures.iter().flat_map(|one| self.band_of(*one)).collect();
        let mut events = Vec::new();
        for attacker in all {
            if self.object(attacker).is_attacking() && !self.object(attacker).has_status(Status::BLOCKED) {
                self.at_mut(attacker.slot).status.insert(Status::BLOCKED);
                events.push(Event {
                    player: self.defending_player(),
                    ..self.event(EventKind::BLOCKED, attacker)
                });
            }
        }
        self.touch(Reads::COMBAT);
        self.refresh_layers();
        events
    }

    /// Rule 506.4.
    pub(crate) fn remove_from_combat(&mut self, slot: Slot) {
        leave_combat(&mut self.objects[slot as usize]);
        self.combat.attackers.retain(|other| *other != slot);
        self.combat.blockers.retain(|other| *other != slot);
        self.combat.further_blocks.retain(|(other, _)| *other != slot);
        self.combat.bands.retain(|(member, _)| member.slot != slot);
        self.touch(Reads::COMBAT);
    }

    /// Rule 511.3.
    #[inline]
    pub(crate) fn end_combat(&mut self) {
        let combat = &mut self.combat;
        if combat.attacked {
            for slot in combat.attackers.drain(..).chain(combat.blockers.drain(..)) {
                leave_combat(&mut self.objects[slot as usize]);
            }
            (combat.attacked, combat.blocks_declared) = (false, false);
            combat.preferred_order.clear();
            combat.further_blocks.clear();
            combat.bands.clear();
            self.touch(Reads::COMBAT);
        }
        self.expire(|until, _| *until == Duration::EndOfCombat);
    }
}

fn leave_combat(object: &mut Object) {
    object.status.remove(Status::IN_COMBAT | Status::BLOCKED | Status::STRUCK_FIRST);
    object.partner = Entity::NONE;
}
