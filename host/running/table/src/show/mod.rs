//! A game as one viewer may see it. Nothing else turns a game into a document.

mod board;
mod offer;
mod question;

use crate::ids::Ids;
use crate::round::Round;
use hotcast_rules::{Entity, Object, Player, Zone};

pub(super) struct Lens<'a, 'p> {
    pub round: &'a Round<'p>,
    /// The players whose knowledge the viewer has.
    pub knows: &'a [Player],
    pub ids: &'a Ids,
}

impl Lens<'_, '_> {
    fn knows(&self, object: &Object) -> bool {
        self.knows.iter().any(|player| object.is_known_to(*player))
    }

    /// Whether the viewer may read its characteristics, which a face-down object's are.
    fn sees(&self, object: &Object) -> bool {
        !matches!(object.zone, Zone::HAND | Zone::LIBRARY) || self.knows(object)
    }

    fn id(&self, entity: Entity) -> Option<String> {
        (!entity.is_none() && self.sees(self.round.game.object(entity))).then(|| self.ids.of(entity))
    }

    pub fn name(&self, entity: Entity) -> String {
        let game = &self.round.game;
        match entity.as_player() {
            Some(player) => self.round.names[player.index()].clone(),
            None if self.sees(game.object(game.source_of(entity))) => game.label(entity),
            None => "a card".to_owned(),
        }
    }
}
