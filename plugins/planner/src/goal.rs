//! Choosing what to play for.

use crate::options::Goals;
use crate::situation::{Situation, Sweeper};

/// A clock of this many attacks or fewer decides how to play.
const SHORT_CLOCK: i32 = 4;
/// A sweeper is worth waiting for if it gains about one middling creature.
const WORTHWHILE_SWEEP: i32 = 6;

#[derive(Clone, Copy)]
pub enum Goal {
    /// Use the mana and build up the board.
    Develop,
    /// Win before the opponent does.
    Race,
    /// Stop the opponent's attack before thinking of one's own.
    Stabilise,
    /// Hold creatures back until this has cleared the board.
    Sweep(Sweeper),
    /// Keep mana or a tap ability for the opponent's turn.
    Wait,
}

impl Goal {
    pub fn choose(situation: &Situation, allowed: Goals) -> Goal {
        let Situation { my_clock, their_clock, is_my_turn, .. } = *situation;
        let is_ahead = my_clock < their_clock || my_clock == their_clock && is_my_turn;
        let sweeper = situation.sweeper.filter(|sweeper| sweeper.gain >= WORTHWHILE_SWEEP);
        if allowed.race && is_ahead && my_clock <= SHORT_CLOCK {
            Goal::Race
        } else if let Some(sweeper) = sweeper.filter(|_| allowed.sweep) {
            Goal::Sweep(sweeper)
        } else if allowed.stabilise && !is_ahead && their_clock <= SHORT_CLOCK {
            Goal::Stabilise
        } else if allowed.wait && !situation.answers.is_empty() {
            Goal::Wait
        } else {
            Goal::Develop
        }
    }

    pub fn describe(self, situation: &Situation) -> String {
        let attacks = |count| if count == 1 { "1 attack".to_owned() } else { format!("{count} attacks") };
        match self {
            Goal::Develop => "Develop: use the mana and build up the board.".to_owned(),
            Goal::Race => format!("Race: {} would win.", attacks(situation.my_clock)),
            Goal::Stabilise => {
                format!("Stabilise: the opponent needs only {}.", attacks(situation.their_clock))
            }
            Goal::Sweep(_) => "Sweep: hold creatures back until the board is cleared.".to_owned(),
            Goal::Wait if situation.answers.iter().any(|answer| answer.taps) => {
                "Wait: keep a tap ability for the opponent's turn.".to_owned()
            }
            Goal::Wait => "Wait: keep mana for the opponent's turn.".to_owned(),
        }
    }
}
