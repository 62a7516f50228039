//! Shortcuts belong to the seat, not the rules.

use crate::prelude::*;

/// What a seat lets the engine decide for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcuts {
    /// Take a decision's only option without asking.
    pub skip_forced: bool,
    /// Offer copies of a card in a hand or library once, and only the sensible splits of combat damage.
    pub merge_alike: bool,
    /// Put triggers, replacements and cards in order without asking.
    pub auto_order: bool,
    /// Don't offer the mana abilities that automatic payment can use.
    pub hide_mana_abilities: bool,
    /// Don't offer an action that only repeats a position, nor any past the most for one turn.
    pub avoid_loops: bool,
    pub stops: Stops,
}

/// Where a seat is offered priority. Everywhere else it passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stops {
    /// A bit for each [`Step`] of its own turn, with the stack empty.
    pub own_turn: u16,
    pub other_turn: u16,
    /// With its own spell or ability on top of the stack.
    pub own_spell: bool,
    pub other_spell: bool,
}

impl Shortcuts {
    /// Every priority and every decision is offered, as people and case files need.
    pub const NONE: Shortcuts = Shortcuts {
        skip_forced: false,
        merge_alike: false,
        auto_order: false,
        hide_mana_abilities: false,
        avoid_loops: false,
        stops: Stops::EVERYWHERE,
    };

    /// Every real choice is offered, and nothing else.
    pub const FAST: Shortcuts = Shortcuts {
        skip_forced: true,
        merge_alike: true,
        auto_order: false,
        hide_mana_abilities: true,
        avoid_loops: true,
        stops: Stops::EVERYWHERE,
    };
}

impl Stops {
    pub const EVERYWHERE: Stops =
        Stops { own_turn: u16::MAX, other_turn: u16::MAX, own_spell: true, other_spell: true };
}

impl Game<'_> {
    #[inline]
    pub(super) fn is_pause(&self) -> bool {
        self.flow.pauses
            && self.turn.step == Step::MAIN1
            && self.flow.last_acted != self.turn.number
            && self.is_main_phase_of(self.turn.holder)
    }

    #[inline]
    pub(crate) fn stops_here(&self, player: Player, stops: Stops) -> bool {
        // With no attackers, the attack step is as good as the end of combat.
        let is_idle = self.turn.step == Step::ATTACKERS && !self.combat.attacked;
        let step = if is_idle { Step::END_COMBAT } else { self.turn.step };
        match self.stack.last() {
            Some(top) if top.scope.controller == player => stops.own_spell,
            Some(_) => stops.other_spell,
            None if self.turn.active == player => stops.own_turn & 1 << step.0 != 0,
            None => stops.other_turn & 1 << step.0 != 0,
        }
    }
}
