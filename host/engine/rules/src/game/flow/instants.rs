//! What each player can do at instant speed. Most of what happens has no bearing on it, so the list is
//! kept until something that it was worked out from changes.

use crate::prelude::*;

pub(crate) struct Instants {
    /// What each player's list was worked out from, and what has changed since.
    reads: PerPlayer<Reads>,
    changed: PerPlayer<Reads>,
    actions: PerPlayer<Vec<Choice>>,
}

clone_fields!(Instants: reads, changed, actions);

impl Default for Instants {
    fn default() -> Self {
        Instants {
            reads: PerPlayer([Reads::all(); PLAYERS]),
            changed: PerPlayer([Reads::all(); PLAYERS]),
            actions: Default::default(),
        }
    }
}

impl Instants {
    #[inline]
    pub fn note(&mut self, changed: Reads) {
        self.changed = PerPlayer(self.changed.map(|earlier| earlier | changed));
    }

    #[inline]
    pub(super) fn of(&self, player: Player) -> Option<&[Choice]> {
        (!self.changed[player].intersects(self.reads[player])).then(|| self.actions[player].as_slice())
    }

    #[inline]
    pub(super) fn nobody_has_any(&self) -> bool {
        let has_none =
            |player| !self.changed[player].intersects(self.reads[player]) & self.actions[player].is_empty();
        PlayerSet::ALL.iter().fold(true, |all, player| all & has_none(player))
    }

    #[inline]
    pub(super) fn remember(&mut self, player: Player, actions: &[Choice], reads: Reads) {
        // Other events matter only through what they change, or by being in the turn's history.
        (self.reads[player], self.changed[player]) = (reads - Reads::EVENTS, Reads::empty());
        self.actions[player].clear();
        actions.iter().for_each(|action| self.actions[player].push(*action));
    }
}

impl Game<'_> {
    /// Whether the remembered actions are what listing them afresh gives.
    pub(crate) fn instants_are_fresh(&self) -> bool {
        self.turn_order().into_iter().filter(|player| !self.is_main_phase_of(*player)).all(|player| {
            let mut fresh = Vec::new();
            self.list_actions(player, &mut fresh);
            self.flow.instants.of(player).is_none_or(|known| known == fresh)
        })
    }
}
