//! Going on with a game after some of its cards were edited.

use crate::Pool;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cards can be changed only while a player has priority")]
pub struct NotAtPriority;

impl<'p> Game<'p> {
    pub(crate) fn swap_faces(
        &mut self,
        pool: &'p Pool,
        edits: &[(FaceId, FaceId)],
    ) -> Result<(), NotAtPriority> {
        self.decision().filter(|decision| decision.kind == DecisionKind::PRIORITY).ok_or(NotAtPriority)?;
        let revised = |face: FaceId| match edits.iter().find(|(old, _)| *old == pool.card_of(face)) {
            Some((_, new)) => pool.face(*new).sides.get(pool.face(face).sides.role).unwrap_or(*new),
            None => face,
        };
        let is_permanent = |face: FaceId| pool.face(face).traits.types.intersects(Types::PERMANENT);
        self.pool = pool;
        for object in self.objects.edit_all() {
            let copied = revised(object.copied);
            // A spell's modes and targets were chosen for its old text.
            if object.zone != Zone::STACK || (is_permanent(object.copied) && is_permanent(copied)) {
                object.copied = copied;
            }
            object.card = revised(object.card);
            // The layers reset the others, and must still see who controls them.
            if !object.modified {
                object.reset_traits(pool);
            }
            self.battlefield.reindex(object);
        }
        self.ongoing.iter_mut().for_each(|effect| effect.replace_copied_face(pool, revised));
        for (_, used) in &mut self.turn.used {
            *used = edits.iter().find_map(|&edit| successor(pool, edit, *used)).unwrap_or(*used);
        }
        self.flow.dead_ends.clear();
        self.touch(Reads::all());
        self.conclude_events();
        self.ask_again();
        Ok(())
    }
}

/// The new face's ability with the same text, or else the one in the same place.
fn successor(pool: &Pool, (old, new): (FaceId, FaceId), ability: AbilityId) -> Option<AbilityId> {
    let place = pool.face(old).abilities.iter().position(|id| *id == ability)?;
    let abilities = &pool.face(new).abilities;
    let same = abilities.iter().find(|id| pool.ability(**id).written == pool.ability(ability).written);
    same.or(abilities.get(place)).copied()
}
