//! The permanents in order of arrival, with a bit set for each group that the engine looks for. Asking
//! for one player's untapped creatures then costs a few word operations, and touches no other permanent.

use super::Objects;
use crate::prelude::*;
use std::ops::Index;

const ROW: usize = u64::BITS as usize;
const GROUPS: usize = Group::Irregular as usize + 1;

const _: () = assert!(GROUPS <= u16::BITS as usize);

#[derive(Clone, Copy)]
pub(crate) enum Group {
    /// Before this come the permanents that each player controls.
    Tapped = PLAYERS as isize,
    Creature,
    Land,
    Planeswalker,
    Legendary,
    Mana,
    ComplexMana,
    /// It has an activated ability that its controller must choose to use, or is face down.
    Activatable,
    /// It has a trigger or a replacement.
    Listener,
    Static,
    /// It may have a status that lapses as a turn begins.
    Recent,
    /// It may need more than a plain land or creature does from state-based actions, the layers,
    /// the untap step or cleanup.
    Irregular,
}

/// A permanent may stay in these after it has ceased to belong there.
const HINTS: u16 = 1 << Group::Recent as u16 | 1 << Group::Irregular as u16;

/// A run of places. One whose permanent has left is in no group.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// By group, a bit for each place.
    members: [u64; GROUPS],
    /// By place, a bit for each group.
    groups: [u16; ROW],
    slots: [Slot; ROW],
}

#[derive(Default)]
pub(crate) struct Battlefield {
    rows: Vec<Row>,
    /// How many places have been given out.
    places: usize,
    len: usize,
}

clone_fields!(Battlefield: rows, places, len);

/// The permanents that `pick` chooses from each row.
#[derive(Clone)]
pub(crate) struct Selection<'a, F> {
    slots: &'a [Slot; ROW],
    picked: u64,
    rest: std::slice::Iter<'a, Row>,
    pick: F,
}

impl Index<Group> for Row {
    type Output = u64;

    #[inline]
    fn index(&self, group: Group) -> &u64 {
        &self.members[group as usize]
    }
}

impl Row {
    /// The permanents that the player controls.
    #[inline]
    pub fn of(&self, player: Player) -> u64 {
        self.members[player.index() % PLAYERS]
    }

    #[inline]
    pub fn all(&self) -> u64 {
        self.members[..PLAYERS].iter().fold(0, |all, held| all | held)
    }
}

impl<F: Fn(&Row) -> u64> Iterator for Selection<'_, F> {
    type Item = Slot;

    #[inline(always)]
    fn next(&mut self) -> Option<Slot> {
        while self.picked == 0 {
            let row = self.rest.next()?;
            (self.slots, self.picked) = (&row.slots, (self.pick)(row));
        }
        let place = self.picked.trailing_zeros() as usize;
        self.picked &= self.picked - 1;
        Some(self.slots[place % ROW])
    }
}

impl Battlefield {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Slot> + Clone {
        self.select(Row::all)
    }

    #[inline(always)]
    pub fn select<F: Fn(&Row) -> u64>(&self, pick: F) -> Selection<'_, F> {
        Selection { slots: &[0; ROW], picked: 0, rest: self.rows.iter(), pick }
    }

    #[inline]
    pub fn with(&self, group: Group) -> impl Iterator<Item = Slot> + Clone {
        self.select(move |row| row[group])
    }

    #[inline]
    pub fn count(&self, pick: impl Fn(&Row) -> u64) -> u32 {
        self.rows.iter().map(|row| pick(row).count_ones()).sum()
    }

    /// Puts the permanent in one group, or takes it out.
    #[inline]
    pub fn set(&mut self, permanent: &Object, group: Group, holds: bool) {
        let (row, place) = (&mut self.rows[permanent.place as usize / ROW], permanent.place as usize % ROW);
        row.groups[place] = row.groups[place] & !(1 << group as u16) | u16::from(holds) << group as u16;
        row.members[group as usize] = row[group] & !(1 << place) | u64::from(holds) << place;
    }

    #[inline]
    fn assign(&mut self, place: u32, groups: u16) {
        let (row, place) = (&mut self.rows[place as usize / ROW], place as usize % ROW);
        let mut changed = std::mem::replace(&mut row.groups[place], groups) ^ groups;
        while changed != 0 {
            row.members[changed.trailing_zeros() as usize] ^= 1 << place;
            changed &= changed - 1;
        }
    }

    /// Brings the groups of the object up to date, if it is a permanent.
    #[inline]
    pub fn reindex(&mut self, object: &Object) {
        if object.zone == Zone::BATTLEFIELD {
            self.assign(object.place, groups_of(object));
        }
    }

    pub fn remove(&mut self, permanent: &Object) {
        self.assign(permanent.place, 0);
        self.len -= 1;
    }

    pub fn push(&mut self, slot: Slot, objects: &mut Objects) {
        if self.places == self.rows.len() * ROW {
            self.make_room(objects);
        }
        let object = &mut objects[slot as usize];
        object.place = self.places as u32;
        self.rows[self.places / ROW].slots[self.places % ROW] = slot;
        self.assign(object.place, groups_of(object));
        (self.places, self.len) = (self.places + 1, self.len + 1);
    }

    /// Closes up the empty places if they are the greater part, and otherwise adds a row.
    #[cold]
    fn make_room(&mut self, objects: &mut Objects) {
        if self.len * 2 < self.places {
            std::mem::take(self).iter().for_each(|slot| self.push(slot, objects));
        }
        if self.places == self.rows.len() * ROW {
            self.rows.push(Row { members: [0; GROUPS], groups: [0; ROW], slots: [0; ROW] });
        }
    }
}

fn groups_of(object: &Object) -> u16 {
    let is_creature = object.is(Types::CREATURE);
    let was_creature =
        !is_creature & (object.has_status(Status::IN_COMBAT | Status::DEATHTOUCHED) | (object.damage > 0));
    let is_irregular = was_creature
        | object.more().is_some()
        | !object.attached_to.is_none()
        | object.has(Has::AURA)
        | object.is(Types::PLANESWALKER | Types::WORLD | Types::BATTLE)
        | object.has_status(Status::DOOMED | Status::SKIPS_ANY_UNTAP)
        | object.has_rule(Rules::UNTAPS_EVERY_TURN);
    let group = |group: Group, holds: bool| u16::from(holds) << group as u16;
    1 << object.controller.0
        | group(Group::Tapped, object.is_tapped())
        | group(Group::Creature, is_creature)
        | group(Group::Land, object.is(Types::LAND))
        | group(Group::Planeswalker, object.is(Types::PLANESWALKER))
        | group(Group::Legendary, object.is(Types::LEGENDARY))
        | group(Group::Mana, object.has(Has::MANA))
        | group(Group::ComplexMana, object.has(Has::COMPLEX_MANA))
        | group(Group::Activatable, object.has(Has::ACTIVATED) | object.is_face_down())
        | group(Group::Listener, object.has(Has::TRIGGER | Has::REPLACEMENT))
        | group(Group::Static, object.has(Has::STATIC))
        | group(Group::Recent, object.has_status(Status::RECENT))
        | group(Group::Irregular, is_irregular)
}

impl Game<'_> {
    /// Changes an object in a way that may change its groups.
    #[inline]
    pub(crate) fn edit<T>(&mut self, slot: Slot, change: impl FnOnce(&mut Object) -> T) -> T {
        let result = change(self.at_mut(slot));
        self.reindex(slot);
        result
    }

    #[inline]
    pub(crate) fn reindex(&mut self, slot: Slot) {
        self.battlefield.reindex(&self.objects[slot as usize]);
    }

    /// Calls `visit` with each permanent that `pick` chooses. It may change them, but not move any.
    #[inline(always)]
    pub(crate) fn visit_permanents(
        &mut self,
        pick: impl Fn(&Row) -> u64,
        mut visit: impl FnMut(&mut Self, Slot),
    ) {
        for row in 0..self.battlefield.rows.len() {
            let mut picked = pick(&self.battlefield.rows[row]);
            while picked != 0 {
                visit(self, self.battlefield.rows[row].slots[picked.trailing_zeros() as usize % ROW]);
                picked &= picked - 1;
            }
        }
    }

    /// Whether every permanent is in the groups that working them out afresh gives.
    pub(crate) fn groups_are_fresh(&self) -> bool {
        let permanents = self.objects.iter().filter(|object| object.zone == Zone::BATTLEFIELD);
        permanents.count() == self.battlefield.len()
            && self.battlefield.iter().all(|slot| {
                let (place, fresh) = (self.at(slot).place as usize, groups_of(self.at(slot)));
                let row = &self.battlefield.rows[place / ROW];
                let held = row
                    .members
                    .iter()
                    .rev()
                    .fold(0, |all, bits| all << 1 | (bits >> (place % ROW)) as u16 & 1);
                (row.slots[place % ROW], row.groups[place % ROW], held & (fresh | !HINTS))
                    == (slot, held, fresh)
            })
    }
}
