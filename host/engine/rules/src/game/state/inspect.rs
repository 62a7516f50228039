//! Reading a game from outside. These see everything; a player's [`View`](crate::View) masks them.

use crate::prelude::*;
use hotcast_model::ManaType;

impl<'p> Game<'p> {
    pub(crate) fn mana_by_type(&self, player: Player) -> [i32; 6] {
        ManaType::ALL.map(|kind| {
            let mana = self.player(player).mana.iter().filter(|mana| mana.kind == kind);
            mana.fold(0, |total: i32, mana| total.saturating_add(mana.count))
        })
    }

    pub(crate) fn objects_in(&self, player: Player, zone: Zone) -> impl Iterator<Item = Entity> + use<> {
        let mut entities = Vec::new();
        self.for_each_in(zone, |slot| {
            if self.at(slot).controller == player {
                entities.push(self.entity(slot));
            }
        });
        if zone == Zone::LIBRARY || zone == Zone::STACK {
            entities.reverse();
        }
        entities.into_iter()
    }

    pub(crate) fn ability_scripts(&self, entity: Entity) -> Vec<String> {
        let object = self.object(entity);
        let grants = object.grants(self.pool).filter(|grant| !self.pool.ability(grant.ability).intrinsic);
        let texts = grants.map(|grant| {
            let text = self.pool.ability(grant.ability).written.to_string();
            let color = if grant.color.is_empty() { object.memory().color } else { grant.color };
            color.words().next().map_or(text.clone(), |color| text.replace("chosen_color", &color))
        });
        object.traits.keywords.words().chain(texts).collect()
    }
}
