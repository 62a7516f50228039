//! What each player can do at instant speed. Most of what happens has no bearing on it, so the list is
//! kept until something that it was worked out from changes.

use crate::prelude::*;

pub(crate) struct Instants {
    /// What each player's list was worked out from, and what has changed since.
    reads: [Reads; PLAYERS],
    changed: [Reads; PLAYERS],
    actions: [Vec<Choice>; PLAYERS],
}

clone_fields!(Instants: reads, changed, actions);

impl Default for Instants {
    fn default() -> Self {
        Instants {
            reads: [Reads::all(); PLAYERS],
            changed: [Reads::all(); PLAYERS],
            actions: Default::default(),
        }
    }
}

impl Instants {
    #[inline]
    pub fn note(&mut self, changed: Reads) {
        self.changed = self.changed.map(|earlier| earlier | changed);
    }

    #[inline]
    pub(super) fn of(&self, player: Player) -> Option<&[Choice]> {
        let player = player.index() % PLAYERS;
        (!self.changed[player].intersects(self.reads[player])).then(|| self.actions[player].as_slice())
    }

    #[inline]
    pub(super) fn remember(&mut self, player: Player, actions: &[Choice], reads: Reads) {
        let player = player.index() % PLAYERS;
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
