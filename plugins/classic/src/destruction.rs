//! Effects that need to know who controlled what they destroyed.

use crate::{permanents, players};
use hotcast_plugin_api::prelude::*;

/// All creatures are destroyed, and each player gets a Spirit for each of theirs that was.
pub struct CreaturesToSpirits;

impl NativeEffect for CreaturesToSpirits {
    const FRAGMENTS: &[&str] =
        &["destroy(it, no_regeneration)", "create(1/1 white Spirit creature flying, count: x, who: it)"];

    fn summary(&self) -> Vec<EffectSummary> {
        vec![EffectSummary { types: Types::CREATURE, ..EffectSummary::new(EffectKind::DESTROY, Whom::EACH) }]
    }

    fn step(&self, game: &MagicRef, _: &Call, frame: &mut Frame, _: Answer) -> Next {
        let stage = frame.stage as usize;
        frame.stage += 1;
        if stage == 0 {
            let creatures = permanents(game, players(game), Types::CREATURE);
            frame.entities = creatures.iter().map(|creature| creature.entity).collect();
            return Next::run(0).on(frame.entities.iter().copied());
        }
        let Some(player) = players(game).nth(stage - 1) else { return Next::done() };
        let left = permanents(game, players(game), Types::empty());
        let destroyed = frame.entities.iter().filter(|&&creature| {
            game.object(creature).controller == player && left.iter().all(|other| other.entity != creature)
        });
        Next::run(1).on([Entity::player(player)]).with_x(destroyed.count() as i32)
    }
}
