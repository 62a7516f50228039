//! Permanents that are phased out until another leaves (rule 702.26). They keep their identity, and
//! wait in no zone, so nothing that looks at the battlefield has to ask about them.

use crate::prelude::*;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct PhasedOut {
    pub slot: Slot,
    /// It phases in when this leaves the battlefield.
    keeper: Entity,
    returns_tapped: bool,
}

impl Game<'_> {
    /// What is attached to it phases out too (rule 702.26g).
    pub(crate) fn phase_out(&mut self, permanent: Entity, keeper: Entity, returns_tapped: bool) {
        if self.permanent(permanent).is_none() {
            return;
        }
        let slot = permanent.slot;
        self.note(|game| format!("{} phases out", game.label(permanent)));
        self.remove_from_combat(slot);
        self.take_out(slot);
        self.at_mut(slot).zone = Zone::NOWHERE;
        self.phased_out.push(PhasedOut { slot, keeper, returns_tapped });
        let attached: Entities = self.attachments(permanent).collect();
        attached.into_iter().for_each(|attachment| self.phase_out(attachment, keeper, false));
    }

    /// Brings back those whose keeper has left.
    pub(crate) fn phase_in(&mut self) {
        while let Some(index) = self.phased_out.iter().position(|away| self.live(away.keeper).is_none()) {
            let PhasedOut { slot, returns_tapped, .. } = self.phased_out.remove(index);
            self.battlefield.push(slot, &mut self.objects);
            self.at_mut(slot).zone = Zone::BATTLEFIELD;
            self.note(|game| format!("{} phases in", game.label(game.entity(slot))));
            if returns_tapped && !self.at(slot).is_tapped() {
                self.set_tapped(slot, true);
                // Triggers hear of it before anyone next gets priority.
                self.flow.deferred.push(self.event(EventKind::TAP, self.entity(slot)));
            }
            self.touch(Reads::BATTLEFIELD | Reads::EFFECTS);
        }
    }
}
