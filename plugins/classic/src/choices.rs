//! Effects that ask the players a series of questions as they resolve.

use crate::{permanents, players};
use hotcast_plugin_api::prelude::*;

/// You split the target player's creatures into two piles, and the pile that they pick is destroyed.
///
/// You pick the first pile one creature at a time, and it is shown. They then pick a pile by
/// picking a creature in it, or an empty pile by picking none.
pub struct TwoPiles;

impl TwoPiles {
    const SHOW: u32 = 0;
    const DESTROY: u32 = 1;

    const SPLITTING: u32 = 1;
    const SHOWN: u32 = 2;
    const PICKING: u32 = 3;
    const FINISHED: u32 = 4;
}

impl NativeEffect for TwoPiles {
    const FRAGMENTS: &[&str] = &["reveal(it)", "destroy(it, no_regeneration)"];

    fn summary(&self) -> Vec<EffectSummary> {
        vec![EffectSummary::new(EffectKind::SACRIFICE, Whom::TARGET)]
    }

    fn step(&self, game: &MagicRef, call: &Call, frame: &mut Frame, answer: Answer) -> Next {
        let Some(victim) = call.targets.first().and_then(|target| target.as_player()) else {
            return Next::done();
        };
        let creatures = permanents(game, [victim], Types::CREATURE);
        let creatures = creatures.iter().map(|creature| creature.entity);
        let first_pile = &mut frame.entities;
        match frame.stage {
            Self::SPLITTING if !answer.yes => {
                frame.stage = Self::SHOWN;
                Next::run(Self::SHOW).on(first_pile.iter().copied())
            }
            0 | Self::SPLITTING => {
                first_pile.extend((frame.stage == Self::SPLITTING).then_some(answer.entity));
                frame.stage = Self::SPLITTING;
                Next::ask_entity(
                    call.controller,
                    Purpose::OTHER,
                    creatures.filter(|creature| !first_pile.contains(creature)),
                )
                .or_none()
            }
            Self::SHOWN => {
                frame.stage = Self::PICKING;
                let has_empty_pile = first_pile.is_empty() || first_pile.len() == creatures.len();
                let question = Next::ask_entity(victim, Purpose::DESTROY, creatures);
                if has_empty_pile { question.or_none() } else { question }
            }
            Self::PICKING if answer.yes => {
                frame.stage = Self::FINISHED;
                let is_first = first_pile.contains(&answer.entity);
                Next::run(Self::DESTROY)
                    .on(creatures.filter(|creature| first_pile.contains(creature) == is_first))
            }
            _ => Next::done(),
        }
    }
}

/// Each player picks one of their lands of each basic land type, and all the rest are sacrificed at
/// once. One land may be picked for several of its types.
pub struct KeepBasicTypes;

const BASIC_TYPES: [Symbol; 5] = [
    Symbol::of("Plains"),
    Symbol::of("Island"),
    Symbol::of("Swamp"),
    Symbol::of("Mountain"),
    Symbol::of("Forest"),
];

impl NativeEffect for KeepBasicTypes {
    const FRAGMENTS: &[&str] = &["sacrifice(it)"];

    fn summary(&self) -> Vec<EffectSummary> {
        vec![EffectSummary {
            types: Types::LAND,
            ..EffectSummary::new(EffectKind::SACRIFICE, Whom::EACH_PLAYER).with_amount(3)
        }]
    }

    fn step(&self, game: &MagicRef, _: &Call, frame: &mut Frame, answer: Answer) -> Next {
        // There is a stage for each player and type, and then one for the sacrifice.
        let stage = frame.stage as usize;
        frame.stage += 1;
        let questions = players(game).count() * BASIC_TYPES.len();
        if stage > questions {
            return Next::done();
        }
        let kept = &mut frame.entities;
        kept.extend((stage > 0 && answer.yes).then_some(answer.entity));
        let lands = |controllers: &mut dyn Iterator<Item = Player>| {
            permanents(game, controllers, Types::LAND).into_iter().map(|land| land.entity)
        };
        match players(game).nth(stage / BASIC_TYPES.len()) {
            Some(player) => {
                let kind = BASIC_TYPES[stage % BASIC_TYPES.len()];
                Next::ask_entity(
                    player,
                    Purpose::OTHER,
                    lands(&mut [player].into_iter()).filter(|&land| game.has_subtype(land, kind)),
                )
            }
            None => Next::run(0).on(lands(&mut players(game)).filter(|land| !kept.contains(land))),
        }
    }
}
