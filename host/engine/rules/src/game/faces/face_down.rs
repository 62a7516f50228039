//! The ways of being face down other than morph: manifest, cloak and disguise (rule 708).

use crate::game::state::Marks;
use crate::prelude::*;
use crate::{FaceDef, Pool};
use hotcast_model::{FaceRule, Layout};

fn has_disguise(pool: &Pool, face: &FaceDef) -> bool {
    face.abilities.iter().any(|id| pool.ability(*id).keywords.contains(&Symbol::of("disguise")))
}

impl Game<'_> {
    /// Turns a card face down that is about to be manifested or cloaked (rules 701.40a and 701.58a).
    pub(crate) fn cover(&mut self, slot: Slot, warded: bool) {
        self.at_mut(slot).status.insert(Status::FACE_DOWN);
        self.change_stage(slot, |stage| (stage.manifested, stage.warded) = (true, warded));
        self.reprint(slot);
    }

    /// Turns a card face down that is about to enter so, without being manifested (rule 708.3).
    pub(crate) fn cover_plainly(&mut self, slot: Slot) {
        self.at_mut(slot).status.insert(Status::FACE_DOWN);
        self.reprint(slot);
    }

    /// A spell cast face down has ward if it is disguised (rule 702.168b).
    pub(super) fn disguise(&mut self, slot: Slot) {
        if has_disguise(self.pool, self.pool.face(self.at(slot).card)) {
            self.change_stage(slot, |stage| stage.warded = true);
            self.reprint(slot);
        }
    }

    /// Rules 708.2a, 708.2b and 712.16.
    pub(crate) fn turn_face_down(&mut self, slot: Slot) {
        let (object, entity) = (self.at(slot), self.entity(slot));
        let layout = self.pool.face(object.card).sides.layout;
        if !object.is_face_down() && !layout.turns_over() && layout != Layout::Meld {
            self.note(|game| format!("{} is turned face down", game.label(entity)));
            let now = self.tick();
            self.edit(slot, |object| {
                (object.status, object.timestamp) = (object.status | Status::FACE_DOWN, now)
            });
            self.change_stage(slot, |stage| (stage.manifested, stage.warded) = (false, false));
            self.reprint(slot);
        }
    }

    /// What comes of an instruction to turn the object face up. An instant or sorcery on the
    /// battlefield is only revealed (rule 701.40g).
    pub(crate) fn turning_up(&self, entity: Entity) -> Option<Event> {
        let object = self.live(entity).filter(|it| it.is_face_down())?;
        let is_spell = self.pool.face(object.copied).traits.types.intersects(Types::INSTANT | Types::SORCERY);
        let kind = if is_spell && object.zone == Zone::BATTLEFIELD {
            EventKind::REVEAL
        } else {
            EventKind::TURN_FACE_UP
        };
        (!self.is_forbidden(entity.slot, FaceRule::CantTurnFaceUp)).then(|| self.event(kind, entity))
    }

    /// What comes of paying this morph cost (rule 702.37b).
    pub(crate) fn turning_up_by(&self, permanent: Entity, cost: AbilityId) -> Vec<Event> {
        let counter = Event {
            amount: 1,
            detail: counters::PLUS_ONE.0,
            ..self.event(EventKind::ADD_COUNTERS, permanent)
        };
        let is_mega = self.pool.ability(cost).keywords.contains(&Symbol::of("megamorph"));
        [self.event(EventKind::TURN_FACE_UP, permanent)]
            .into_iter()
            .chain(is_mega.then_some(counter))
            .collect()
    }

    /// The morph costs for which a face-down permanent may be turned up (rules 702.37e and 701.40b).
    pub(crate) fn turn_up_abilities(&self, slot: Slot) -> impl Iterator<Item = AbilityId> {
        let (pool, object) = (self.pool, self.at(slot));
        let (face, may) = (pool.face(object.copied), !self.is_forbidden(slot, FaceRule::CantTurnFaceUp));
        // If it has lost all abilities, face up it would have no morph cost.
        let has_own = !object.traits.marks.contains(Marks::LOST_ABILITIES);
        let own = face
            .abilities
            .iter()
            .copied()
            .filter(move |id| has_own && pool.ability(*id).has.contains(Has::MORPH));
        own.chain(face.sides.turn_up.filter(|_| object.stage().manifested)).filter(move |_| may)
    }

    /// Whether the card could be the face-down spell or permanent, for all that anyone else can tell.
    pub(crate) fn could_be_under(&self, card: FaceId, object: &Object) -> bool {
        let (face, stage) = (self.pool.face(card), object.stage());
        stage.manifested
            || (face.traits.has.contains(Has::MORPH) && has_disguise(self.pool, face) == stage.warded)
    }
}
