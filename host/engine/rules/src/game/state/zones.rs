//! Making objects, moving them between zones, and ending them. Only the event pipeline and the
//! set-up of a game call these.

use crate::prelude::*;

impl Game<'_> {
    /// The slots of a zone other than the battlefield and the stack. Exile is shared.
    #[inline]
    pub(crate) fn slots(&self, player: Player, zone: Zone) -> &[Slot] {
        match zone {
            Zone::HAND => &self.player(player).hand,
            Zone::LIBRARY => &self.player(player).library,
            Zone::GRAVEYARD => &self.player(player).graveyard,
            Zone::EXILE => &self.exile,
            Zone::OUTSIDE => &self.player(player).outside,
            _ => &[],
        }
    }

    #[inline]
    fn slots_mut(&mut self, owner: Player, zone: Zone) -> Option<&mut Vec<Slot>> {
        match zone {
            Zone::HAND => Some(&mut self.player_mut(owner).hand),
            Zone::LIBRARY => Some(&mut self.player_mut(owner).library),
            Zone::GRAVEYARD => Some(&mut self.player_mut(owner).graveyard),
            Zone::EXILE => Some(&mut self.exile),
            Zone::OUTSIDE => Some(&mut self.player_mut(owner).outside),
            _ => None,
        }
    }

    /// Calls `visit` with each object in the zone, whoever it belongs to.
    #[inline(always)]
    pub(crate) fn for_each_in(&self, zone: Zone, mut visit: impl FnMut(Slot)) {
        if zone == Zone::BATTLEFIELD {
            return self.battlefield.iter().for_each(visit);
        }
        self.any_outside_battlefield(zone, &mut |slot| {
            visit(slot);
            false
        });
    }

    /// The same for another zone, stopping at the first for which `test` is true.
    pub(crate) fn any_outside_battlefield(&self, zone: Zone, test: &mut dyn FnMut(Slot) -> bool) -> bool {
        let players = self.turn_order();
        match zone {
            Zone::STACK => self.stack.iter().any(|item| test(item.slot)),
            Zone::NOWHERE => players.iter().any(|player| test(player.0.into())),
            Zone::EXILE => self.exile.iter().any(|slot| test(*slot)),
            _ => players.iter().any(|player| self.slots(*player, zone).iter().any(|slot| test(*slot))),
        }
    }

    /// Calls `visit` with each object in the zone that may be in the group.
    #[inline(always)]
    pub(crate) fn for_each_with(&self, group: Group, zone: Zone, visit: impl FnMut(Slot)) {
        if zone == Zone::BATTLEFIELD {
            self.battlefield.with(group).for_each(visit)
        } else if zone == Zone::NOWHERE {
            self.markers().for_each(visit)
        } else {
            self.for_each_in(zone, visit)
        }
    }

    /// The permanents that are attached to it.
    pub(crate) fn attachments(&self, host: Entity) -> impl Iterator<Item = Entity> {
        let attached =
            self.battlefield.with(Group::Irregular).filter(move |slot| self.at(*slot).attached_to == host);
        attached.map(|slot| self.entity(slot))
    }

    /// Makes a token, a copy or an ability, in no zone yet.
    pub(crate) fn allocate(&mut self, face: FaceId, owner: Player, status: Status) -> Entity {
        let mut object = Object::new(self.pool, face, owner, Zone::NOWHERE);
        (object.status, object.known, object.timestamp) = (status, PlayerSet::ALL, self.tick());
        let Some(slot) = self.free_slots.pop() else {
            self.objects.push(object);
            return self.entity(self.objects.len() as Slot - 1);
        };
        let old = self.at_mut(slot);
        (object.generation, object.modified) = (old.generation + 1, old.modified);
        *old = object;
        self.entity(slot)
    }

    /// The object ceases to exist.
    pub(crate) fn release(&mut self, slot: Slot) {
        self.keep_last_known(slot);
        self.take_out(slot);
        let object = self.at_mut(slot);
        object.zone = Zone::NOWHERE;
        object.generation += 1;
        self.free_slots.push(slot);
    }

    fn keep_last_known(&mut self, slot: Slot) {
        self.at_mut(slot).last_known = self.last_known.len() as u32;
        self.last_known.push((self.entity(slot), self.at(slot).clone()));
    }

    pub(super) fn take_out(&mut self, slot: Slot) {
        let (owner, zone) = (self.at(slot).owner, self.at(slot).zone);
        if zone == Zone::BATTLEFIELD {
            self.battlefield.remove(&self.objects[slot as usize]);
        } else if let Some(slots) = self.slots_mut(owner, zone) {
            if slots.pop_if(|last| *last == slot).is_none()
                && let Some(index) = slots.iter().rposition(|other| *other == slot)
            {
                slots.remove(index);
            }
        } else if let Some(index) = self.stack.iter().rposition(|item| item.slot == slot) {
            let item = self.stack.remove(index);
            // Its own trigger, or something that was above it, may yet copy it.
            if self.at(slot).has(Has::TRIGGER) || index < self.stack.len() {
                self.departed_spells.push((self.entity(slot), item));
            }
        }
        self.touch_zone(slot, zone);
    }

    /// Lists the object in the zone that it has been given, unless that is the stack.
    #[inline]
    pub(super) fn put_in(&mut self, slot: Slot, at_bottom: bool) {
        let (owner, zone) = (self.at(slot).owner, self.at(slot).zone);
        match self.slots_mut(owner, zone) {
            Some(slots) if at_bottom => slots.insert(0, slot),
            Some(slots) => slots.push(slot),
            None if zone == Zone::BATTLEFIELD => self.battlefield.push(slot, &mut self.objects),
            None => {}
        }
    }

    #[inline(always)]
    fn touch_zone(&mut self, slot: Slot, zone: Zone) {
        let object = self.at(slot);
        let has_statics = object.has(Has::STATIC & self.pool.index.works_in[zone.0 as usize]);
        let mut changed = Reads::zone(zone) | Reads::EFFECTS.only_if(has_statics);
        let is_option = if zone == Zone::BATTLEFIELD {
            changed |= Reads::EFFECTS.only_if(object.more().is_some())
                | Reads::CREATURES.only_if(object.is(Types::CREATURE))
                | Reads::resources(object.controller).only_if(object.has(Has::MANA));
            object.has(Has::ACTIVATED) | object.is_face_down()
        } else {
            object.has(Has::ACTS_ELSEWHERE)
                | object.is_face_down()
                | ((zone == Zone::HAND) & object.has_flash())
        };
        self.touch(changed | Reads::options(object.controller).only_if(is_option));
    }

    /// Makes the move that the event describes, and returns the new object (rule 400.7).
    pub(crate) fn relocate(&mut self, event: &Event) -> Entity {
        let (slot, flags) = (event.subject.slot, event.flags);
        let hidden = |zone| matches!(zone, Zone::HAND | Zone::LIBRARY | Zone::OUTSIDE);
        if !hidden(event.from) || flags.intersects(EventFlags::REVEALED | EventFlags::DISCARDED) {
            self.keep_last_known(slot);
        }
        if self.at(slot).has_status(Status::IN_COMBAT) {
            self.remove_from_combat(slot);
        }
        self.take_out(slot);

        let (pool, timestamp) = (self.pool, self.tick());
        let object = self.at_mut(slot);
        let controlled = event.to == Zone::BATTLEFIELD || event.to == Zone::STACK;
        // Being face down in exile hides a card as a library does (rule 406.3).
        let was_hidden = hidden(event.from) || (event.from == Zone::EXILE && object.is_face_down());
        let is_concealed = event.to == Zone::EXILE && flags.contains(EventFlags::FACE_DOWN);
        object.start_afresh(event.to == Zone::BATTLEFIELD);
        object.generation += 1;
        (object.zone, object.timestamp) = (event.to, timestamp);
        object.base_controller = if controlled { event.player } else { object.owner };
        if event.to == Zone::BATTLEFIELD {
            object.status |= Status::SICK | Status::ENTERED_THIS_TURN | Status::NEW;
            object.status.set(Status::TAPPED, flags.contains(EventFlags::TAPPED));
        } else if event.to == Zone::EXILE {
            object.partner = event.source;
        }
        object
            .status
            .set(Status::FACE_DOWN, is_concealed || (controlled && flags.contains(EventFlags::FACE_DOWN)));
        object.reset_traits(pool);
        object.known = match object.is_face_down() {
            true if is_concealed => object.known,
            true => PlayerSet::only(object.controller),
            // A face-down object is revealed as it leaves (rule 708.9).
            _ if !was_hidden || !hidden(event.to) || flags.contains(EventFlags::REVEALED) => PlayerSet::ALL,
            _ if event.to == Zone::HAND => object.known | PlayerSet::only(object.owner),
            _ => object.known & PlayerSet::only(object.owner),
        };
        let (owner, unseen) = (object.owner, object.known != PlayerSet::ALL);
        if object.is_token() && !controlled {
            self.strays.push(slot);
            self.touch(Reads::BATTLEFIELD);
        }
        if event.from == Zone::HAND && unseen {
            self.lose_track_of_hand(owner);
        }
        self.put_in(slot, event.to == Zone::LIBRARY && flags.contains(EventFlags::BOTTOM));
        self.touch_zone(slot, event.to);
        if event.to == Zone::BATTLEFIELD {
            self.note_arrival(self.entity(slot));
            if !self.ongoing.is_empty() {
                self.carry_effects_over(event, self.entity(slot));
            }
            if event.from == Zone::STACK && !self.exile.is_empty() {
                self.hand_on_exiled(event.subject, self.entity(slot));
            }
        }
        if pool.layouts.is_used {
            self.settle_sides(event);
        }
        self.entity(slot)
    }

    /// Takes a card out of its zone to be part of a permanent.
    pub(crate) fn set_aside(&mut self, slot: Slot) {
        self.keep_last_known(slot);
        self.take_out(slot);
        let object = self.at_mut(slot);
        (object.zone, object.generation) = (Zone::NOWHERE, object.generation + 1);
    }

    /// What a spell exiled counts as exiled with the permanent that it becomes (rule 607.2q).
    fn hand_on_exiled(&mut self, spell: Entity, permanent: Entity) {
        for &card in &self.exile {
            if self.objects[card as usize].partner == spell {
                self.objects[card as usize].partner = permanent;
            }
        }
    }

    /// Moves a card within its library, which isn't a change of zone.
    pub(crate) fn reposition(&mut self, slot: Slot, bottom: bool) {
        let library = &mut self.players[self.objects[slot as usize].owner].library;
        library.retain(|other| *other != slot);
        library.insert(if bottom { 0 } else { library.len() }, slot);
        self.touch(Reads::LIBRARY);
    }

    #[inline]
    pub(crate) fn set_tapped(&mut self, slot: Slot, tapped: bool) {
        let object = &mut self.objects[slot as usize];
        object.status.set(Status::TAPPED, tapped);
        if object.zone == Zone::BATTLEFIELD {
            self.battlefield.set(object, Group::Tapped, tapped);
        }
        let (object, useful) = (self.at(slot), Has::MANA | Has::COMPLEX_MANA | Has::ACTIVATED);
        self.touch(Reads::TAPPED | Reads::resources(object.controller).only_if(object.has(useful)));
    }
}
