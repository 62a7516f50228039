//! A profile's `[seat]`: which decisions its strategy isn't asked.

use hotcast_loader::UnknownName;
use hotcast_rules::{Shortcuts, Step, Stops};
use serde::Deserialize;

/// Whatever is left out is as in [`Shortcuts::FAST`].
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Seat {
    skip_forced: Option<bool>,
    merge_alike: Option<bool>,
    auto_order: Option<bool>,
    hide_mana_abilities: Option<bool>,
    avoid_loops: Option<bool>,
    #[serde(default)]
    stops: WrittenStops,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenStops {
    own_turn: Option<Vec<String>>,
    other_turn: Option<Vec<String>>,
    own_spell: Option<bool>,
    other_spell: Option<bool>,
}

impl Seat {
    /// The error is a key and what is wrong with it.
    pub fn shortcuts(&self) -> Result<Shortcuts, (&'static str, UnknownName)> {
        let (usual, stops) = (Shortcuts::FAST, &self.stops);
        let steps = |key, names: &Option<Vec<String>>, usual| {
            names.as_deref().map_or(Ok(usual), step_bits).map_err(|unknown| (key, unknown))
        };
        Ok(Shortcuts {
            skip_forced: self.skip_forced.unwrap_or(usual.skip_forced),
            merge_alike: self.merge_alike.unwrap_or(usual.merge_alike),
            auto_order: self.auto_order.unwrap_or(usual.auto_order),
            hide_mana_abilities: self.hide_mana_abilities.unwrap_or(usual.hide_mana_abilities),
            avoid_loops: self.avoid_loops.unwrap_or(usual.avoid_loops),
            stops: Stops {
                own_turn: steps("seat.stops.own_turn", &stops.own_turn, usual.stops.own_turn)?,
                other_turn: steps("seat.stops.other_turn", &stops.other_turn, usual.stops.other_turn)?,
                own_spell: stops.own_spell.unwrap_or(usual.stops.own_spell),
                other_spell: stops.other_spell.unwrap_or(usual.stops.other_spell),
            },
        })
    }
}

fn step_bits(names: &[String]) -> Result<u16, UnknownName> {
    names.iter().try_fold(0, |bits, name| match Step::from_name(name) {
        Some(step) => Ok(bits | 1 << step.0),
        None => Err(UnknownName::new("step", name, Step::NAMED.iter().map(|(_, known)| *known))),
    })
}
