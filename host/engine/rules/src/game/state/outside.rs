//! The cards outside the game: sideboards, and the companions among them (rules 400.11 and 702.139).

use crate::prelude::*;
use hotcast_model::{Ability, CastAbility};

impl Object {
    /// The bit of a tag that marks a card that began outside the game.
    pub(crate) const FROM_OUTSIDE: u16 = 1 << 15;
}

impl Game<'_> {
    /// The libraries must be whole: a companion's condition is about the starting deck (rule 103.2b).
    pub(super) fn add_sideboard(&mut self, owner: Player, cards: &[FaceId]) {
        let mut has_companion = false;
        for &face in cards {
            let mut card = Object::new(self.pool, face, owner, Zone::OUTSIDE);
            let scope = Scope::new(Entity::NONE, owner);
            let is_companion = !has_companion
                && card.abilities(self.pool).any(|(id, def)| {
                    let is_met = matches!(def.passive(), Some(Ability::Casting(CastAbility::CompanionIf { condition })) if self.holds(condition, &scope));
                    self.pool.note_use_if(id, is_met)
                });
            if !is_companion && !self.pool.index.casting.reaches_outside {
                continue;
            }
            card.tag = Object::FROM_OUTSIDE;
            has_companion |= is_companion;
            (card.known, card.timestamp) =
                (if is_companion { PlayerSet::ALL } else { PlayerSet::only(owner) }, self.tick());
            let slot = self.objects.len() as Slot;
            self.objects.push(card);
            self.put_in(slot, false);
            if is_companion {
                self.note(|game| {
                    format!(
                        "{} reveals {} as a companion",
                        game.label(Entity::player(owner)),
                        game.label(game.entity(slot))
                    )
                });
            }
        }
    }
}
