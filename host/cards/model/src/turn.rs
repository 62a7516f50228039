//! The words about turns, phasing, winning and losing.

use crate::Ref;
use crate::syntax::{Special, vocabulary};

vocabulary! {
    /// An instruction about the course of the game.
    pub enum TurnEffect("effect") {
        /// The player takes an extra turn after this one.
        "extra_turn" ExtraTurn { who: Ref },
        /// The player wins the game.
        "win" Win { who: Ref },
        /// The player loses the game.
        "lose" Lose { who: Ref },
        /// They phase out until this permanent leaves the battlefield (rule 702.26), and with `tapped`
        /// are tapped as they phase in.
        "phase_out_while_here" PhaseOut { what: Ref, tapped: bool = false },
    }
}

impl Special for TurnEffect {}
