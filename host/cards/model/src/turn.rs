//! The words about turns, combat, phasing, winning and losing.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, Ref, Step};

vocabulary! {
    /// An instruction about the course of the game.
    pub enum TurnEffect("effect") {
        /// The player takes an extra turn after this one.
        "extra_turn" ExtraTurn { who: Ref },
        /// There is an additional combat phase after this phase, and with `then_main` a main phase after that.
        /// With `after_main`, only if this is a main phase.
        "extra_combat" ExtraCombat { then_main: bool = false, after_main: bool = false }
            says "after this {after_main?main }phase, there is an additional combat phase{then_main? followed by an additional main phase}",
        /// There is an additional beginning phase after this phase, which with `only_upkeep` has no other steps (rule 500.10).
        "extra_beginning" ExtraBeginning { only_upkeep: bool = false }
            says "after this phase, there is an additional beginning phase{only_upkeep? with only an upkeep step}",
        /// The player skips their next turns.
        "skip_turns" SkipTurns { who: Ref, count: Amount = Amount::Number(1) } says "{who:skip} {count:turn}",
        /// The player skips their next such step. `begin_combat` stands for the whole phase.
        "skip_step" SkipStep { who: Ref, step: Step },
        /// Exiles what is on the stack, and goes to the cleanup step (rule 724).
        "end_turn" EndTurn says "end the turn",
        /// You make the player's decisions in their next turn (rule 723). With `then_extra`, they take an extra
        /// turn after it.
        "control_next_turn" ControlNextTurn { who: Ref, then_extra: bool = false }
            says "you control {who} during their next turn{then_extra?. After that turn, they take an extra turn}",
        /// The attacking creatures become blocked (rule 509.1h).
        "become_blocked" BecomeBlocked { what: Ref } says "{what:become} blocked",
        /// What this ability next brings in attacking attacks this player or planeswalker (rule 508.4).
        "send_against" SendAgainst { defender: Ref } says "name {defender} as the one to be attacked",
        /// In an ability that `give` granted: the whole of that effect ends.
        "end_this_effect" EndThisEffect says "end this effect",
        /// The player wins the game.
        "win" Win { who: Ref } says "{who:win} the game",
        /// The player loses the game.
        "lose" Lose { who: Ref } says "{who:lose} the game",
        /// They phase out, until their controller's next untap step (rule 702.26).
        "phase_out" PhaseOut { what: Ref } says "{what:phase} out",
        /// They phase out until this permanent leaves the battlefield (rule 702.26), and with `tapped`
        /// are tapped as they phase in.
        "phase_out_while_here" PhaseOutWhileHere { what: Ref, tapped: bool = false },
    }
}

impl Special for TurnEffect {}
