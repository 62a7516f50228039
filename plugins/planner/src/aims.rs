//! What each goal values at the search's leaves, on the evaluator's scale.

use crate::goal::Goal;
use hotcast_features::{Feature as F, Survey};
use hotcast_plugin_api::prelude::*;

/// A feature, with what a unit of it is worth in my hands and what it costs in the opponent's.
type Aim = (F, f32, f32);

/// Under any goal, a card is worth what it can still do, so none is spent for less.
const OPTIONS: &[Aim] = &[
    (F::HandRemoval, 45.0, 45.0),
    (F::Answers, 25.0, 25.0),
    (F::HandSweep, 35.0, 35.0),
    (F::SweepGain, 35.0, 35.0),
    (F::HandCounters, 40.0, 40.0),
    (F::HandPump, 50.0, 50.0),
    (F::HandBodies, 45.0, 45.0),
    (F::BoardRemoval, 25.0, 25.0),
    (F::Burn, 120.0, 120.0),
    (F::Life, 4.0, 4.0),
    (F::Pressure, 70.0, 70.0),
];

fn aims(goal: Goal) -> &'static [Aim] {
    match goal {
        Goal::Develop => &[(F::LandShortage, -25.0, -25.0), (F::OffColor, -18.0, -18.0)],
        Goal::Race => &[(F::Life, 0.0, 4.0), (F::Clock, 60.0, 30.0), (F::Reach, 70.0, 70.0)],
        Goal::Stabilise => &[(F::Life, 4.0, 0.0), (F::Clock, 30.0, 60.0), (F::Reach, 70.0, 70.0)],
        Goal::Sweep(_) => &[(F::HandBodies, 20.0, 0.0), (F::Life, 2.0, 0.0)],
        Goal::Wait => &[(F::BoardRemoval, 20.0, 0.0), (F::HandCounters, 15.0, 0.0)],
    }
}

pub fn worth(goal: Goal, survey: &Survey, me: Player) -> f32 {
    let seat = usize::from(survey.active != me);
    let (mine, theirs) = (&survey.sides[seat], &survey.sides[1 - seat]);
    let term = |&(feature, gain, cost): &Aim| gain * mine[feature] - cost * theirs[feature];
    OPTIONS.iter().chain(aims(goal)).map(term).sum()
}
