//! A hash of the position, for transposition tables and for noticing loops.

use crate::game::faces::Stage;
use crate::prelude::*;
use std::hash::{Hash, Hasher};

/// A small multiplicative hash that is the same on every machine.
struct Mixer(u64);

impl Hasher for Mixer {
    fn finish(&self) -> u64 {
        self.0 ^ (self.0 >> 29)
    }

    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|word| self.write_u32(u32::from_le_bytes(*word)));
        rest.iter().for_each(|byte| self.write_u8(*byte));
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

/// Two words as one. Pairs are mixed side by side, where a [`Mixer`] must finish each word before the next.
#[inline]
fn blend(first: u64, second: u64) -> u64 {
    let product = u128::from(first ^ 0xa076_1d64_78bd_642f) * u128::from(second ^ 0xe703_7ed1_a0b4_28db);
    (product >> 64) as u64 ^ product as u64
}

#[inline]
fn word(low: u32, high: u32) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

impl Mixer {
    #[inline]
    fn object(&mut self, slot: Slot, card: FaceId, object: &Object) {
        let traits = &object.traits;
        let small =
            [traits.colors.bits(), traits.land_types.bits(), traits.marks.bits(), object.controller.0];
        let abilities = traits.has.bits() ^ u32::from(traits.mana) << 24;
        let pairs = [
            (word(slot, card.0), word(traits.face.0, traits.types.bits())),
            (word(traits.power as u32, traits.toughness as u32), traits.keywords.bits()),
            (word(traits.rules.bits(), object.status.bits()), word(abilities, traits.listens)),
            (
                word(object.damage as u32, u32::from_le_bytes(small)),
                word(object.attached_to.slot, object.partner.slot),
            ),
        ];
        self.write_u64(
            pairs.into_iter().fold(0, |all: u64, (first, second)| all.rotate_left(17) ^ blend(first, second)),
        );
        if let Some(more) = object.more() {
            let kept = (&more.counters[..], more.memory, more.regeneration_shields, more.remembered);
            // Having had something rare, and lost it, is no different from never having had it.
            if kept != (&[][..], Default::default(), 0, Entity::NONE) {
                kept.hash(self);
            }
            more.helpers.iter().for_each(|helper| helper.hash(self));
            more.used_modes.iter().for_each(|used| used.hash(self));
            let stage = Stage { turned_at: 0, ..more.stage };
            if stage != Stage::default() || !more.parts.is_empty() {
                (stage, &more.parts).hash(self);
            }
        }
    }
}

impl Game<'_> {
    pub(crate) fn position_hash(&self, viewer: Option<Player>) -> u64 {
        let mixer = &mut Mixer(0);
        let needed = viewer.map_or(PlayerSet::NONE, PlayerSet::only);
        let card =
            |object: &Object| if object.known & needed == needed { object.card } else { FaceId::BLANK };
        for player in self.players.iter() {
            (player.life, player.lands_played, player.mulligans, player.drew_from_nothing, &player.mana)
                .hash(mixer);
            if !player.outside.is_empty() || player.spells_cast > 0 {
                player.spells_cast.hash(mixer);
                player.outside.iter().for_each(|slot| card(self.at(*slot)).hash(mixer));
            }
            for zone in [&player.library, &player.hand, &player.graveyard] {
                zone.len().hash(mixer);
                let (fours, rest) = zone.as_chunks::<4>();
                for four in fours {
                    let [a, b, c, d] = four.map(|slot| card(self.at(slot)).0);
                    mixer.write_u64(blend(word(a, b), word(c, d)));
                }
                rest.iter().for_each(|slot| card(self.at(*slot)).hash(mixer));
            }
        }
        // A sum, so that the same permanents played in another order are the same position.
        let mut permanents = 0u64;
        self.for_each_in(Zone::BATTLEFIELD, |slot| {
            let mut own = Mixer(0);
            own.object(slot, card(self.at(slot)), self.at(slot));
            permanents = permanents.wrapping_add(own.finish());
        });
        permanents.hash(mixer);
        for zone in [Zone::NOWHERE, Zone::EXILE, Zone::STACK] {
            zone.hash(mixer);
            self.for_each_in(zone, |slot| mixer.object(slot, card(self.at(slot)), self.at(slot)));
        }
        for item in &self.stack {
            (item.ability, &item.scope).hash(mixer);
            item.scope.targets().for_each(|target| self.live(target).is_some().hash(mixer));
        }
        self.last_turns.iter().for_each(|turn| turn.hash(mixer));
        self.hash_markers(mixer);
        self.ongoing.iter().for_each(|effect| effect.hash(mixer));
        (&self.turn, &self.combat, &self.triggered, &self.flow.tasks, &self.phased_out).hash(mixer);
        mixer.finish()
    }
}
