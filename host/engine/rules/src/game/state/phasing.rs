//! Permanents that are phased out (rule 702.26). They keep their identity, and wait in no zone, so nothing
//! that looks at the battlefield has to ask about them.

use crate::prelude::*;
use hotcast_model::BoardRule;

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct PhasedOut {
    pub slot: Slot,
    until: Return,
    returns_tapped: bool,
}

/// When a permanent phases in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Return {
    UntapStepOf(Player),
    DepartureOf(Entity),
}

impl Game<'_> {
    /// They phase out together, until `keeper` leaves or else until their controllers' untap steps.
    pub(crate) fn phase_out(&mut self, permanents: &[Entity], keeper: Option<Entity>, returns_tapped: bool) {
        // One that would phase out with its host as well does only that (rule 702.26h).
        let mut direct = permanents.to_vec();
        direct.retain(|permanent| !permanents.contains(&self.object(*permanent).attached_to));
        for permanent in direct {
            let until =
                keeper.map_or(Return::UntapStepOf(self.object(permanent).controller), Return::DepartureOf);
            self.phase_out_with_attachments(permanent, until, returns_tapped);
        }
    }

    /// Rule 702.26g.
    fn phase_out_with_attachments(&mut self, permanent: Entity, until: Return, returns_tapped: bool) {
        if self.permanent(permanent).is_none() {
            return;
        }
        let slot = permanent.slot;
        self.note(|game| format!("{} phases out", game.label(permanent)));
        self.remove_from_combat(slot);
        self.take_out(slot);
        self.at_mut(slot).zone = Zone::NOWHERE;
        self.phased_out.push(PhasedOut { slot, until, returns_tapped });
        let attached: Entities = self.attachments(permanent).collect();
        attached.into_iter().for_each(|attachment| self.phase_out_with_attachments(attachment, until, false));
    }

    /// Brings back those whose keeper has left.
    pub(crate) fn phase_in(&mut self) {
        self.bring_back(
            |game, until| matches!(until, Return::DepartureOf(keeper) if game.live(keeper).is_none()),
        );
    }

    /// Rule 502.1.
    #[cold]
    pub(crate) fn phase_before_untapping(&mut self) {
        let active = self.turn.active;
        let own = self.battlefield.select(|row| row.of(active)).map(|slot| self.entity(slot));
        let leaving: Entities = own.filter(|own| self.has_board_rule(*own, &BoardRule::Phases)).collect();
        self.bring_back(|_, until| until == Return::UntapStepOf(active));
        self.phase_out(&leaving, None, false);
        self.refresh_layers();
    }

    fn bring_back(&mut self, is_due: impl Fn(&Self, Return) -> bool) {
        while let Some(index) = self.phased_out.iter().position(|away| is_due(self, away.until)) {
            let PhasedOut { slot, returns_tapped, .. } = self.phased_out.remove(index);
            self.battlefield.push(slot, &mut self.objects);
            self.at_mut(slot).zone = Zone::BATTLEFIELD;
            self.note(|game| format!("{} phases in", game.label(game.entity(slot))));
            if self.observes(Channels::kind(EventKind::ACTION)) {
                let permanent = self.entity(slot);
                self.flow.deferred.push(self.announcing(hotcast_model::PHASE_IN, permanent, permanent));
            }
            if returns_tapped && !self.at(slot).is_tapped() {
                self.set_tapped(slot, true);
                // Triggers hear of it before anyone next gets priority.
                self.flow.deferred.push(self.event(EventKind::TAP, self.entity(slot)));
            }
            self.touch(Reads::all());
        }
    }
}
