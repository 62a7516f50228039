//! Looking at the symbols of mana costs.

use crate::permanents;
use hotcast_plugin_api::prelude::*;

fn face<'a>(game: &'a MagicRef, face: FaceId) -> Option<&'a FaceSummary> {
    game.faces().as_slice().get(face.0 as usize)
}

/// Whether the object being tested has {X} in its mana cost.
pub fn has_x_in_cost(game: &MagicRef, call: &Call) -> bool {
    face(game, game.object(call.affected).face).is_some_and(|face| face.cost.x > 0)
}

/// How many white mana symbols there are in the costs of your permanents, hybrid ones included.
pub fn white_chroma(game: &MagicRef, call: &Call) -> i32 {
    let yours = permanents(game, [call.controller], Types::empty());
    yours.iter().filter_map(|object| face(game, object.face)).map(|face| i32::from(face.symbols[0])).sum()
}
