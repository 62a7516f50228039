//! The summaries of the instructions that change a card's face or stage.

use super::walk::Walker;
use crate::prelude::*;
use hotcast_model::{FaceEffect, Ref};
use hotcast_plugin_api::magic::{EffectKind, Intent};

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
            | FaceEffect::UnlockDoor { what, .. } => {
                self.emit(EffectKind::OTHER, what, |it| it.intent = Intent::HELPS)
            }
        }
    }
}
