//! Hidden information: shuffling, forgetting, and dealing again what a player doesn't know.
//!
//! A shuffle moves cards between slots and leaves the slots where they are, so an entity says
//! nothing about which card it is.

use super::rng::Rng;
use crate::prelude::*;

/// Which card a slot holds: its face, and the tag that follows it. One word sorts quickest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Identity(u64);

impl Identity {
    fn face(self) -> FaceId {
        FaceId((self.0 >> u16::BITS) as u32)
    }

    fn tag(self) -> u16 {
        self.0 as u16
    }
}

impl<'p> Game<'p> {
    #[inline]
    fn identity(&self, slot: Slot) -> Identity {
        Identity(u64::from(self.at(slot).card.0) << u16::BITS | u64::from(self.at(slot).tag))
    }

    #[inline]
    fn set_identity(&mut self, slot: Slot, identity: Identity) {
        let pool = self.pool;
        let object = self.at_mut(slot);
        (object.card, object.copied, object.tag) = (identity.face(), identity.face(), identity.tag());
        if !object.is_face_down() {
            object.reset_traits(pool);
        }
    }

    /// Shuffles the cards among the slots, and returns which of the old slots each new one got.
    fn scramble(&mut self, slots: &[Slot], known: PlayerSet) -> Vec<Slot> {
        let mut cards: Vec<_> = slots.iter().map(|slot| (*slot, self.identity(*slot))).collect();
        self.rng.shuffle(&mut cards);
        for (slot, (_, identity)) in slots.iter().zip(&cards) {
            self.set_identity(*slot, *identity);
            let object = self.at_mut(*slot);
            object.generation += 1;
            object.known = known;
        }
        self.touch(Reads::EFFECTS);
        cards.into_iter().map(|(slot, _)| slot).collect()
    }

    /// Shuffles a library, apart from the cards `set_aside`.
    pub(crate) fn shuffle_library(&mut self, player: Player, set_aside: &[Entity]) {
        let mut slots = self.player(player).library.clone();
        slots.retain(|slot| !set_aside.contains(&self.entity(*slot)) && !self.at(*slot).is_token());
        self.scramble(&slots, PlayerSet::NONE);
    }

    /// A card has left the hand unseen, so the others no longer know which cards are still there.
    pub(super) fn lose_track_of_hand(&mut self, player: Player) {
        for index in 0..self.player(player).hand.len() {
            let slot = self.player(player).hand[index];
            self.at_mut(slot).known = self.at(slot).known & PlayerSet::only(player);
        }
    }

    /// Mixes the hand before `card` is cast face down, so that where it was doesn't give it away.
    /// Returns the card's new entity.
    pub(crate) fn conceal_in_hand(&mut self, card: Entity) -> Entity {
        let owner = self.object(card).owner;
        let hand = self.player(owner).hand.clone();
        let origins = self.scramble(&hand, PlayerSet::only(owner));
        origins.iter().position(|slot| *slot == card.slot).map_or(card, |index| self.entity(hand[index]))
    }

    pub(crate) fn show(&mut self, entity: Entity, known: PlayerSet) {
        if self.live(entity).is_some() {
            self.at_mut(entity.slot).known |= known;
        }
    }

    /// Shows the top card of their library to each player who may look at it (rule 401.5).
    #[inline]
    pub(crate) fn show_top_cards(&mut self) {
        if self.objects[..PLAYERS].iter().any(Object::is_restricted) {
            self.show_top_cards_by_effects();
        }
    }

    #[cold]
    fn show_top_cards_by_effects(&mut self) {
        for player in PlayerSet::ALL.iter() {
            let seat = self.at(player.0.into());
            let may_look = seat.is_restricted()
                && self
                    .restrictions(seat)
                    .any(|(change, _)| *change == hotcast_model::Modification::SeesTopCard);
            if may_look && let Some(&top) = self.player(player).library.last() {
                self.at_mut(top).known |= PlayerSet::only(player);
            }
            if self.has_board_rule(Entity::player(player), &hotcast_model::BoardRule::ShowsTopCard)
                && let Some(&top) = self.player(player).library.last()
            {
                self.at_mut(top).known = PlayerSet::ALL;
            }
        }
    }

    /// Deals again which of a sideboard's unknown cards are still outside the game, and which have
    /// come in unseen, to be among the slots `inside`.
    #[cold]
    fn deal_sideboard(&mut self, owner: Player, viewer: Player, inside: &[Slot]) {
        let mut slots = self.player(owner).outside.clone();
        slots.retain(|slot| !self.at(*slot).is_known_to(viewer));
        slots.extend(inside.iter().filter(|slot| self.at(**slot).tag & Object::FROM_OUTSIDE != 0));
        let mut cards: Vec<_> = slots.iter().map(|slot| self.identity(*slot)).collect();
        cards.sort_unstable();
        self.rng.shuffle(&mut cards);
        for (slot, card) in slots.into_iter().zip(cards) {
            if self.at(slot).modified {
                self.touch(Reads::EFFECTS);
            }
            self.set_identity(slot, card);
        }
    }

    pub(crate) fn deal_unknown_cards(&mut self, viewer: Player, seed: u64) {
        self.log = None;
        self.rng = Rng(seed);
        let (mut slots, mut cards) =
            (Vec::with_capacity(self.objects.len()), Vec::with_capacity(self.objects.len()));
        let mut changed = Reads::HAND | Reads::LIBRARY | Reads::EXILE;
        changed.set(Reads::EFFECTS, self.pool.index.works_in[Zone::HAND.0 as usize].contains(Has::STATIC));
        for owner in PlayerSet::ALL.iter() {
            let (state, stack) = (self.player(owner), self.stack.iter().map(|item| item.slot));
            let is_unknown =
                |slot: &Slot| self.at(*slot).owner == owner && !self.at(*slot).is_known_to(viewer);
            slots.clear();
            slots.extend(self.battlefield.with(Group::Activatable).chain(stack).filter(is_unknown));
            // Any card can be manifested, so those wait until each morph has one.
            slots.sort_by_key(|slot| self.at(*slot).stage().manifested);
            for zone in [&state.hand, &state.library, &self.exile] {
                slots.extend(zone.iter().copied().filter(is_unknown));
            }
            if !state.outside.is_empty() {
                self.deal_sideboard(owner, viewer, &slots);
            }
            // Sorting first makes the deal depend only on what the viewer knows: the deck list.
            cards.clear();
            cards.extend(slots.iter().map(|slot| self.identity(*slot)));
            cards.sort_unstable();
            self.rng.shuffle(&mut cards);
            for (index, slot) in slots.iter().enumerate() {
                if self.at(*slot).modified {
                    changed |= Reads::EFFECTS;
                }
                if self.at(*slot).is_face_down() && self.at(*slot).zone != Zone::EXILE {
                    let fits = |card: &Identity| self.could_be_under(card.face(), self.at(*slot));
                    let morph = cards[index..].iter().position(fits).unwrap_or(0);
                    cards.swap(index, index + morph);
                }
                self.set_identity(*slot, cards[index]);
            }
        }
        self.layers.changed |= changed;
        self.flow.unchecked |= changed;
        self.flow.instants.note(Reads::all());
        self.refresh_layers();
        self.ask_again();
    }
}
