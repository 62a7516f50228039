//! The effects behind a permanent's size, abilities, types or controller, for a failed expectation.

use super::game::CaseGame;
use crate::case::{Property, Quality};
use hotcast_plugin_api::magic::{Entity, Layer};
use hotcast_rules::{LayerStep, Traits};

/// As rule 613 numbers them.
const LAYER_NAMES: [(Layer, &str); 9] = [
    (Layer::COPY, "layer 1, copy"),
    (Layer::CONTROL, "layer 2, control"),
    (Layer::TYPE, "layer 4, type"),
    (Layer::COLOR, "layer 5, colour"),
    (Layer::ABILITY, "layer 6, abilities"),
    (Layer::DEFINE_SIZE, "layer 7a, defined size"),
    (Layer::SET_SIZE, "layer 7b, set size"),
    (Layer::MODIFY_SIZE, "layer 7c, changed size"),
    (Layer::SWITCH_SIZE, "layer 7d, switched size"),
];

impl CaseGame<'_> {
    /// A line for each effect on the permanent, with what that left of the property.
    pub fn layers_behind(&self, entity: Entity, property: &Property) -> Vec<String> {
        let state: fn(&Traits) -> Vec<String> = match property {
            Property::Size(..) => |traits| vec![format!("{}/{}", traits.power, traits.toughness)],
            Property::Quality(_, Quality::Builtin(_), _) => |traits| traits.keywords.words().collect(),
            Property::Quality(_, Quality::Types(_), _) => |traits| traits.types.words().collect(),
            Property::Quality(_, Quality::Color(_), _) => |traits| traits.colors.words().collect(),
            Property::Quality(..) | Property::Controller(_) => |_| Vec::new(),
            _ => return Vec::new(),
        };
        let line = |LayerStep { layer, cause, traits }| {
            let named =
                |layer| LAYER_NAMES.iter().find(|(known, _)| *known == layer).map_or("rules", |it| it.1);
            let place = Option::map_or(layer, String::new(), |layer| format!("{}: ", named(layer)));
            match state(&traits).join(", ") {
                state if state.is_empty() => format!("{place}{cause}"),
                state => format!("{place}{cause} => {state}"),
            }
        };
        self.game.layer_steps(entity).into_iter().map(line).collect()
    }
}
