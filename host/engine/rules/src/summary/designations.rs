//! The summary of designations and emblems.

use super::walk::Walker;
use hotcast_model::{DefinedEffect, Ref};
use hotcast_plugin_api::magic::{EffectKind, FaceId, Intent, Lasting};

impl Walker<'_> {
    /// Nearly every designation is a boon, which is all that can be said without playing it out.
    pub fn defined(&mut self, instruction: &DefinedEffect) {
        let (whom, intent) = match instruction {
            DefinedEffect::Designate { who, .. } | DefinedEffect::Emblem { who, .. } => (who, Intent::HELPS),
            DefinedEffect::Advance { .. } => (&Ref::You, Intent::HELPS),
            DefinedEffect::Undesignate { who, .. } => (who, Intent::NEUTRAL),
            DefinedEffect::CreateAttached { token, to } => {
                self.emit(EffectKind::TOKENS, &Ref::You, |it| it.face = FaceId(token.id));
                (to, Intent::HELPS)
            }
            DefinedEffect::Unattach { what } => (what, Intent::NEUTRAL),
            DefinedEffect::Announce { .. } | DefinedEffect::NoteNumber { .. } => return,
        };
        self.emit(EffectKind::OTHER, whom, |it| (it.intent, it.lasting) = (intent, Lasting::FOREVER));
    }
}
