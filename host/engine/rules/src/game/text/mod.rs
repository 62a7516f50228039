//! Words for people: the log, questions and options. None of this runs unless someone asks for it.

mod context;
mod log;
mod prompts;

pub(crate) use log::Log;
pub use log::SeatLine;

use crate::prelude::*;

impl Game<'_> {
    pub(crate) fn label_of(&self, entity: Entity) -> String {
        let object = self.object(entity);
        let reader = self.reader().and_then(|reader| reader.0);
        let is_hidden = matches!(object.zone, Zone::HAND | Zone::LIBRARY)
            && reader.is_some_and(|reader| !object.is_known_to(reader));
        if is_hidden { "a card".to_owned() } else { self.true_label(entity) }
    }

    fn true_label(&self, entity: Entity) -> String {
        let object = self.object(entity);
        match (entity.as_player(), self.name(entity)) {
            (Some(player), _) if self.reader().is_some() => {
                format!("{}{}{}", SeatLine::PLAYER, player.0, SeatLine::END)
            }
            (Some(player), _) => format!("p{}", player.0 + 1),
            _ if entity.is_none() => "the game".to_owned(),
            _ if object.is_ability() && self.source_of(entity) != entity => {
                format!("the ability of {}", self.label(self.source_of(entity)))
            }
            _ if object.is_ability() => "an ability".to_owned(),
            _ if object.is_face_down() && object.zone == Zone::EXILE => "a face-down card".to_owned(),
            _ if object.is_face_down() => "a face-down creature".to_owned(),
            (_, "") if self.pool.face(object.copied).sides.role == crate::Role::Locked => {
                format!("{} (locked)", self.pool.face(self.pool.card_of(object.copied)).name)
            }
            (_, "") => "an object".to_owned(),
            (_, name) if object.is_token() && object.zone == Zone::STACK => format!("a copy of {name}"),
            (_, name) if object.is_token() => format!("{name} token"),
            (_, name) => name.to_owned(),
        }
    }

    pub(crate) fn labels(&self, entities: &[Entity]) -> String {
        const MOST_LISTED: usize = 8;
        let listed: Vec<String> =
            entities.iter().take(MOST_LISTED).map(|entity| self.label(*entity)).collect();
        match entities.len() {
            0 => "nothing".to_owned(),
            1..=MOST_LISTED => listed.join(", "),
            count => format!("{} and {} more", listed.join(", "), count - MOST_LISTED),
        }
    }

    /// The ability as its keyword or its script line.
    fn ability_text(&self, id: AbilityId) -> String {
        let Some(ability) = self.pool.abilities().get(id.0 as usize) else { return String::new() };
        if self.reader().is_some() {
            return format!("{}{}{}", SeatLine::ABILITY, id.0, SeatLine::END);
        }
        let keyword = ability.keywords.first().and_then(|keyword| self.pool.name_of(*keyword));
        keyword.map_or_else(|| ability.written.to_string(), |keyword| keyword.replace('_', " "))
    }
}
