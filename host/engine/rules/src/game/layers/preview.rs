//! What a permanent would be like if it had entered, which is what replacements go by (rule 614.12).

use super::{Active, Origin};
use crate::prelude::*;
use hotcast_model::Ref;

impl Active<'_> {
    /// Whether it could change which replacements apply to a permanent that is about to enter.
    pub(super) fn reshapes_arrivals(&self, game: &Game) -> bool {
        self.changes.reshapes
            && match self.origin {
                Origin::Static { def, .. } => !matches!(def.affects, Ref::This | Ref::Attached),
                Origin::Ongoing(index) => {
                    game.ongoing[index].open_set(game.pool).is_some()
                        || game.ongoing[index].awaits_arrival(game.pool)
                }
            }
    }
}

impl Game<'_> {
    /// Calls `look` while what the event brings onto the battlefield has the characteristics that it will
    /// have there.
    pub(crate) fn with_arrival_previewed<T>(&mut self, event: &Event, look: impl FnOnce(&Self) -> T) -> T {
        let is_arrival = event.kind == EventKind::MOVE && event.to == Zone::BATTLEFIELD;
        let may_differ = |object: &Object| {
            self.layers.reshapes_arrivals
                || object.modified
                || object.more().is_some_and(|more| !more.copy_changes.is_empty())
                || event.flags.contains(EventFlags::FACE_DOWN)
        };
        if !is_arrival || !self.live(event.subject).is_some_and(may_differ) {
            return look(self);
        }
        self.charge_for_copy();
        let mut trial = self.clone();
        let arrival = trial.relocate(event);
        trial.refresh_layers();
        let now = self.at(arrival.slot).clone();
        self.at_mut(arrival.slot).take_characteristics_of(trial.at(arrival.slot));
        let seen = look(self);
        *self.at_mut(arrival.slot) = now;
        seen
    }
}
