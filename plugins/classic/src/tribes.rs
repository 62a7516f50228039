//! Strength in numbers.

use crate::{permanents, players};
use hotcast_plugin_api::prelude::*;

/// +1/+1 for each other permanent with this subtype.
pub struct Strength(pub Symbol);

impl NativeStatic for Strength {
    const LAYER: Layer = Layer::MODIFY_SIZE;

    fn summary(&self) -> Vec<EffectSummary> {
        let boost = EffectSummary::new(EffectKind::BOOST, Whom::EACH);
        vec![EffectSummary { toughness: 1, lasting: Lasting::STATIC, flags: EffectFlags::VARIABLE, ..boost }]
    }

    fn change(&self, game: &MagicRef, call: &Call) -> Change {
        let all = permanents(game, players(game), Types::empty());
        let others = all
            .iter()
            .filter(|other| other.entity != call.affected && game.has_subtype(other.entity, self.0));
        let bonus = others.count() as i32;
        Change { power: bonus, toughness: bonus, ..Change::default() }
    }
}
