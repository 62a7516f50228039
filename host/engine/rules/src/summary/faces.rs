//! The summaries of a card's other sides, and of the instructions that change its face or stage.

use super::Recipe;
use super::walk::Walker;
use crate::Pool;
use crate::prelude::*;
use hotcast_model::{FaceEffect, Ref};
use hotcast_plugin_api::magic::{AbilitySummary, EffectKind, EffectSummary, Intent};

/// Gives the alternative cost that stands for a side one effect, whose face is that side.
pub(super) fn name_sides(pool: &Pool, abilities: &mut [AbilitySummary], recipes: &mut [Vec<Recipe>]) {
    let plays = pool.faces().iter().flat_map(|face| &face.sides.plays);
    for play in plays.filter(|play| play.ability != AbilityId::NONE) {
        let side = EffectSummary { kind: EffectKind::OTHER, face: play.face, ..EffectSummary::default() };
        abilities[play.ability.0 as usize].effects = vec![side].into();
        recipes[play.ability.0 as usize] = vec![Recipe::default()];
    }
}

impl Walker<'_> {
    pub(super) fn face_effect(&mut self, effect: &FaceEffect) {
        match effect {
            FaceEffect::Manifest { .. } | FaceEffect::Cloak { .. } => {
                self.emit(EffectKind::TOKENS, &Ref::You, |it| it.face = FaceId::FACE_DOWN)
            }
            FaceEffect::TurnFaceDown { what } | FaceEffect::Unprepare { what } => {
                self.emit(EffectKind::OTHER, what, |it| it.intent = Intent::HARMS)
            }
            FaceEffect::Transform { what }
            | FaceEffect::Flip { what }
            | FaceEffect::PutTransformed { what, .. }
            | FaceEffect::Meld { what, .. }
            | FaceEffect::MergeWith { what }
            | FaceEffect::TurnFaceUp { what }
            | FaceEffect::Prepare { what }
            | FaceEffect::Solve { what }
            | FaceEffect::SetLevel { what, .. }
            | FaceEffect::UnlockDoor { what, .. }
            | FaceEffect::LockDoor { what, .. } => {
                self.emit(EffectKind::OTHER, what, |it| it.intent = Intent::HELPS)
            }
        }
    }
}
