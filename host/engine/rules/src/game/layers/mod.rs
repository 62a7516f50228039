//! Continuous effects (rule 613). Characteristics are cached on the objects, and worked out again
//! only when something that an effect reads has changed.

mod apply;
mod bonus;
mod copy;
mod counters;
mod explain;
mod order;
mod preview;
mod rules;
mod ties;

pub(crate) use apply::{Values, layer_of};
pub(crate) use copy::Exceptions;
pub use explain::LayerStep;
pub(crate) use rules::HAND_SIZE;

use crate::game::state::Grant;
use crate::pool::{ChangesDef, StaticDef};
use crate::prelude::*;
use hotcast_plugin_api::magic::Layer;

pub(crate) struct Layers {
    /// What has changed since the layers were last applied.
    pub changed: Reads,
    /// What the effects then in existence read.
    reads: Reads,
    /// The objects that they changed.
    modified: Vec<Slot>,
    /// The permanents that have entered since, and that anthems haven't been applied to.
    arrivals: Vec<Entity>,
    /// Some effect may give a permanent other types or replacements as it enters.
    reshapes_arrivals: bool,
}

clone_fields!(Layers: changed, reads, modified, arrivals, reshapes_arrivals);

impl Default for Layers {
    fn default() -> Self {
        Layers {
            changed: Reads::empty(),
            reads: Reads::EFFECTS,
            modified: Vec::new(),
            arrivals: Vec::new(),
            reshapes_arrivals: false,
        }
    }
}

impl Layers {
    /// An object to change, which will be reset before the layers run again.
    #[inline]
    fn modify<'o>(&mut self, slot: Slot, objects: &'o mut crate::game::state::Objects) -> &'o mut Object {
        let object = &mut objects[slot as usize];
        if !std::mem::replace(&mut object.modified, true) {
            self.modified.push(slot);
        }
        object
    }
}

/// A continuous effect, during one application of the layers.
struct Active<'p> {
    origin: Origin<'p>,
    changes_id: u32,
    changes: &'p ChangesDef,
    timestamp: u32,
    /// What decides whether it exists, what it applies to and what it does.
    reads: Reads,
    /// A bit for each layer in which it is still to be applied.
    waiting: u16,
    /// Once it has begun to apply, it keeps to the same objects (rule 613.6).
    locked: Option<Entities>,
}

#[derive(Clone, Copy)]
enum Origin<'p> {
    /// `nth` tells apart several instances of one ability.
    Static {
        slot: Slot,
        ability: AbilityId,
        nth: usize,
        def: &'p StaticDef,
    },
    Ongoing(usize),
}

type Effects<'p> = SmallVec<[Active<'p>; 4]>;

const ZONES: [Zone; 8] = [
    Zone::BATTLEFIELD,
    Zone::GRAVEYARD,
    Zone::HAND,
    Zone::EXILE,
    Zone::STACK,
    Zone::NOWHERE,
    Zone::LIBRARY,
    Zone::OUTSIDE,
];

impl<'p> Game<'p> {
    #[inline(always)]
    pub(crate) fn refresh_layers(&mut self) {
        let changed = std::mem::take(&mut self.layers.changed) & self.layers.reads;
        if !changed.is_empty() {
            self.update_layers(changed);
        }
    }

    #[inline(never)]
    fn update_layers(&mut self, changed: Reads) {
        if changed == Reads::ARRIVALS {
            return self.apply_anthems_to_arrivals();
        }
        self.layers.arrivals.clear();
        let borrowed = self.reset_modified();
        self.apply_layers();
        while self.end_lapsed_effects() {
            self.reset_modified();
            self.apply_layers();
        }
        self.flow.unchecked |= Reads::EFFECTS;
        self.flow.instants.note(Reads::EFFECTS);
        self.notice_control_changes(&borrowed);
    }

    /// Returns the objects that an effect had given to another player, and to whom.
    fn reset_modified(&mut self) -> Vec<(Slot, Player)> {
        let mut borrowed = Vec::new();
        for slot in self.layers.modified.drain(..) {
            let object = &mut self.objects[slot as usize];
            if object.controller != object.base_controller {
                borrowed.push((slot, object.controller));
            }
            object.modified = false;
            object.reset_traits(self.pool);
            self.battlefield.reindex(object);
        }
        borrowed
    }

    fn apply_layers(&mut self) {
        self.apply_layers_observed(&mut |_, _, _| {});
    }

    fn apply_layers_observed(&mut self, observe: &mut impl explain::Observer<'p>) {
        let mut effects = Effects::new();
        let mut reads = Reads::EFFECTS;
        for (index, effect) in self.ongoing.iter().enumerate() {
            let own = effect.reads(self.pool);
            reads |= own;
            if let Some(id) = effect.changes(self.pool) {
                effects.push(self.activate_effect(Origin::Ongoing(index), id, effect.timestamp, own));
            }
        }
        self.visit_permanents(|row| row[Group::Irregular], Self::apply_copy_exceptions);
        self.gather_statics(&mut effects, Layer::COPY);
        // Counters apply in their layer whether or not any effect does.
        let mut counters = 1 << Layer::MODIFY_SIZE.0
            | u16::from(self.pool.index.board.has_ability_counters()) << Layer::ABILITY.0;
        while let layers @ 1.. = effects.iter().fold(counters, |layers, effect| layers | effect.waiting) {
            let layer = Layer(u16::trailing_zeros(layers) as u8);
            if counters & 1 << layer.0 != 0 {
                counters &= !(1 << layer.0);
                match layer {
                    Layer::ABILITY => {
                        self.visit_permanents(|row| row[Group::Irregular], Self::apply_ability_counters)
                    }
                    _ => self.visit_permanents(|row| row[Group::Irregular], Self::apply_size_counters),
                }
                observe(self, layer, None);
            }
            self.apply_layer(&mut effects, layer, observe);
        }
        self.layers.reshapes_arrivals = effects.iter().any(|effect| effect.reshapes_arrivals(self));
        let switches = |effect: &Active| effect.changes.layers & 1 << Layer::SWITCH_SIZE.0 != 0;
        self.layers.reads = effects
            .iter()
            .fold(reads, |reads, effect| reads | effect.reads | Reads::SIZE.only_if(switches(effect)));
    }

    fn activate_effect(
        &self,
        origin: Origin<'p>,
        changes_id: u32,
        timestamp: u32,
        reads: Reads,
    ) -> Active<'p> {
        let changes = self.pool.changes(changes_id);
        Active { origin, changes_id, changes, timestamp, reads, waiting: changes.layers, locked: None }
    }

    /// Adds the static abilities that aren't in the list yet, to apply from `layer` on.
    fn gather_statics(&self, effects: &mut Effects<'p>, layer: Layer) {
        let (pool, known) = (self.pool, effects.len());
        let zones = if pool.index.works_elsewhere.contains(Has::STATIC) { &ZONES[..] } else { &ZONES[..1] };
        for zone in
            zones.iter().copied().filter(|zone| pool.index.works_in[zone.0 as usize].contains(Has::STATIC))
        {
            self.for_each_with(Group::Static, zone, |slot| {
                let object = self.at(slot);
                if !object.has(Has::STATIC) {
                    return;
                }
                for (index, Grant { ability, since, .. }) in object.grants(pool).enumerate() {
                    let def = pool.ability(ability);
                    let AbilityKind::Static(effect) = &def.kind else { continue };
                    let nth = object.grants(pool).take(index).filter(|earlier| earlier.ability == ability).count();
                    let is_it = |other: &Active| matches!(other.origin, Origin::Static { slot: s, ability: a, nth: n, .. } if (s, a, n) == (slot, ability, nth));
                    if def.zone == zone && !effects[..known].iter().any(is_it) {
                        let reads = effect.reads | pool.changes(effect.changes).reads | Reads::EFFECTS | Reads::CONTROL;
                        let origin = Origin::Static { slot, ability, nth, def: effect };
                        let mut active = self.activate_effect(origin, effect.changes, object.timestamp.max(since), reads);
                        active.waiting &= u16::MAX << layer.0;
                        effects.push(active);
                    }
                }
            });
        }
        // Rule 613.7. The sort is stable, so one object's abilities keep their order.
        if !effects.is_sorted_by_key(|effect| effect.timestamp) {
            effects.sort_by_key(|effect| effect.timestamp);
        }
    }

    /// A permanent that changes controller leaves combat and is summoning sick (rules 302.6, 506.4).
    fn notice_control_changes(&mut self, borrowed: &[(Slot, Player)]) {
        let is_borrowed = |slot: &&Slot| self.at(**slot).controller != self.at(**slot).base_controller;
        let newly = self
            .layers
            .modified
            .iter()
            .filter(is_borrowed)
            .filter(|slot| borrowed.iter().all(|(old, _)| old != *slot));
        let before =
            borrowed.iter().copied().chain(newly.map(|slot| (*slot, self.at(*slot).base_controller)));
        let changed: Vec<_> = before.filter(|(slot, was)| self.at(*slot).controller != *was).collect();
        for (slot, was) in changed {
            self.edit(slot, |object| object.status.insert(Status::SICK | Status::NEW));
            let object = self.at_mut(slot);
            // A player may look at the face-down permanents that they control (rule 708.5).
            object.known |= PlayerSet::only(object.controller);
            if self.at(slot).has_status(Status::IN_COMBAT) {
                self.remove_from_combat(slot);
            }
            if self.observes(Channels::kind(EventKind::GAIN_CONTROL)) {
                let change = self.event(EventKind::GAIN_CONTROL, self.entity(slot));
                self.flow.deferred.push(Event { source: Entity::player(was), ..change });
            }
        }
        self.refresh_layers();
    }

    pub(crate) fn layers_are_fresh(&self) -> bool {
        let mut fresh = self.clone();
        fresh.layers.modified = (0..fresh.objects.len() as Slot).collect();
        fresh.reset_modified();
        fresh.apply_layers();
        self.instants_are_fresh()
            && self.groups_are_fresh()
            && self.objects.iter().zip(fresh.objects.iter()).all(|(cached, fresh)| {
                let exists = cached.zone != Zone::NOWHERE || cached.has_status(Status::PLAYER);
                let more = |object: &Object| object.more().cloned().unwrap_or_default();
                !exists
                    || (cached.traits, cached.controller, more(cached))
                        == (fresh.traits, fresh.controller, more(fresh))
            })
    }
}
