//! Permanents made of several cards: melded and mutated ones (rules 712.21 and 730). One object
//! stands for the permanent, and the other cards wait in no zone until it leaves.

use crate::pool::Role;
use crate::prelude::*;
use hotcast_model::{Layout, face_actions};

impl Game<'_> {
    /// Gets a meld pair in exile ready to enter, and gives the card that stands for it (rule 701.42b).
    pub(crate) fn pair_up(&mut self, cards: &[Entity]) -> Option<Entity> {
        let &[first, second] = cards else { return None };
        let pool = self.pool;
        let sides = |card: Entity| &pool.face(self.object(card).card).sides;
        let can_meld = |card: &Entity| {
            sides(*card).layout == Layout::Meld
                && self.object(*card).zone == Zone::EXILE
                && !self.object(*card).is_token()
        };
        let with_result = |(main, partner)| Some((main, partner, sides(main).get(Role::Back)?));
        let (main, partner, result) = [(first, second), (second, first)]
            .into_iter()
            .find_map(with_result)
            .filter(|_| cards.iter().all(can_meld))?;
        let part = (partner.slot, self.object(partner).card);
        self.at_mut(main.slot).more_mut().parts = vec![part];
        self.turn_to(main.slot, result);
        Some(main)
    }

    pub(super) fn absorb_meld_partner(&mut self, slot: Slot) {
        if let Some(&(partner, _)) = self.at(slot).parts().first() {
            self.set_aside(partner);
        }
    }

    /// Rules 702.140c and 730.2.
    pub(crate) fn merge(&mut self, spell: Slot, host: Slot, on_top: bool) -> Event {
        let (pool, place) = (self.pool, if on_top { "on top of" } else { "under" });
        let (moved, kept) = (self.entity(spell), self.entity(host));
        self.note(|game| format!("{} mutates {place} {}", game.label(moved), game.label(kept)));
        self.set_aside(spell);
        let own = pool.card_of(self.at(spell).copied);
        let mut beneath = own;
        if on_top {
            // The permanent is its top card, so the two objects change cards.
            let identity = |object: &Object| (object.card, object.tag, object.is_token());
            let (upper, lower) = (identity(self.at(spell)), identity(self.at(host)));
            beneath = if self.at(host).is_face_down() { FaceId::FACE_DOWN } else { self.at(host).copied };
            for (slot, (card, tag, is_token)) in [(host, upper), (spell, lower)] {
                let object = self.at_mut(slot);
                (object.card, object.copied, object.tag, object.known) = (card, own, tag, PlayerSet::ALL);
                object.status.set(Status::TOKEN, is_token);
                object.status.remove(Status::FACE_DOWN);
            }
        }
        let part = (spell, self.at(spell).card);
        let more = self.at_mut(host).more_mut();
        more.parts.push(part);
        more.copy_changes.extend(pool.face(beneath).sides.as_part.map(|changes| (changes, 0)));
        self.reprint(host);
        self.announcement(face_actions::MUTATE, host)
    }

    /// The other cards of a permanent that has left go where it did (rules 712.21 and 730.3).
    pub(super) fn separate(&mut self, event: &Event) {
        for (slot, _) in self.object(event.subject).parts().to_vec() {
            self.relocate(&Event { subject: self.entity(slot), from: Zone::NOWHERE, ..*event });
        }
    }
}
