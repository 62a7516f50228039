//! A hash of the position, for transposition tables and for noticing loops.

use crate::prelude::*;
use std::hash::{Hash, Hasher};

/// A small multiplicative hash that is the same on every machine.
struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 29)
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_u8(*byte));
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(1);
    }

    fn write_u8(&mut self, word: u8) {
        self.write_u64(word.into());
    }

    fn write_u16(&mut self, word: u16) {
        self.write_u64(word.into());
    }

    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}

impl Game<'_> {
    /// A hash of what `viewer` knows of the position, or with no viewer of all of it. How the
    /// position came about doesn't count: timestamps, the turn's history and the generator.
    pub fn hash(&self, viewer: Option<Player>) -> u64 {
        let mixer = &mut Mixer(0);
        let card = |object: &Object| match viewer {
            Some(viewer) if !object.is_known_to(viewer) => FaceId::BLANK,
            _ => object.card,
        };
        for player in &self.players {
            (player.life, player.lands_played, player.mulligans, player.drew_from_nothing, &player.mana)
                .hash(mixer);
            for zone in [&player.library, &player.hand, &player.graveyard] {
                zone.len().hash(mixer);
                zone.iter().for_each(|slot| card(self.at(*slot)).hash(mixer));
            }
        }
        for zone in [Zone::NOWHERE, Zone::BATTLEFIELD, Zone::EXILE, Zone::STACK] {
            zone.hash(mixer);
            self.for_each_in(zone, |slot| {
                let object = self.at(slot);
                (slot, card(object), object.traits, object.status, object.controller, object.damage)
                    .hash(mixer);
                (object.attached_to, object.partner, object.memory()).hash(mixer);
                object.all_counters().hash(mixer);
                object
                    .more()
                    .map_or((0, Entity::NONE), |more| (more.regeneration_shields, more.remembered))
                    .hash(mixer);
            });
        }
        for item in &self.stack {
            (item.ability, &item.scope).hash(mixer);
            item.scope.targets().for_each(|target| self.live(target).is_some().hash(mixer));
        }
        self.ongoing.iter().for_each(|effect| effect.hash(mixer));
        (&self.turn, &self.combat, &self.triggered, &self.flow.tasks, &self.phased_out).hash(mixer);
        mixer.finish()
    }
}
