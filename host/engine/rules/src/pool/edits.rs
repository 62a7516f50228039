//! Which events each instruction of a replacement can change. A pairing that would do nothing is refused.

use super::Op;
use crate::prelude::*;
use hotcast_model::{Edit, Effect, Happening};

/// Events that are only announced once the thing is done.
const AFTER_THE_FACT: [EventKind; 8] = [
    EventKind::ACTION,
    EventKind::CAST,
    EventKind::ACTIVATE,
    EventKind::TARGETED,
    EventKind::SCRY,
    EventKind::BLOCKED,
    EventKind::UNBLOCKED,
    EventKind::GAIN_CONTROL,
];

const WITH_AN_AMOUNT: [EventKind; 7] = [
    EventKind::DAMAGE,
    EventKind::GAIN_LIFE,
    EventKind::LOSE_LIFE,
    EventKind::CREATE_TOKENS,
    EventKind::ADD_COUNTERS,
    EventKind::REMOVE_COUNTERS,
    EventKind::ADD_MANA,
];

/// Why some instruction of the program can't change the event, if one can't.
pub(super) fn mismatch(event: &Happening, program: &[Op]) -> Option<String> {
    match event {
        Happening::Either(parts) => return parts.iter().find_map(|part| mismatch(part, program)),
        Happening::OneOrMore { event } => return mismatch(event, program),
        Happening::State { .. } => return Some("a state isn't an event, so it can't be replaced".into()),
        _ => {}
    }
    let channels = Channels::of_happening(event);
    let is = |kind| channels.intersects(Channels::kind(kind));
    let is_any_move = is(EventKind::MOVE);
    let is_move = is_any_move || channels.intersects(Channels::NARROWER_MOVES);
    let stays_out = matches!(event, Happening::Moves { to: Some(to), .. } if *to != Zone::BATTLEFIELD);
    let mut may_enter = channels.intersects(Channels::ENTER) || (is_any_move && !stays_out);
    for op in program {
        let Op::Act(action) = op else { continue };
        let (works, needs) = match action {
            Effect::Replacing(Edit::Skip) => {
                (!AFTER_THE_FACT.into_iter().any(is), "an event that is still to happen")
            }
            Effect::Replacing(Edit::SetAmount { .. }) => (
                WITH_AN_AMOUNT.into_iter().any(is),
                "damage, life, counters, tokens or mana; otherwise `skip` the event and say what happens instead",
            ),
            Effect::Replacing(Edit::Prevent { .. }) | Effect::Replacing(Edit::Redirect { .. }) => {
                (is(EventKind::DAMAGE), "damage")
            }
            Effect::Replacing(Edit::Divert { to, .. }) => {
                may_enter = *to == Zone::BATTLEFIELD;
                (is_move, "a change of zone")
            }
            Effect::Replacing(Edit::EnterTapped) if is(EventKind::CREATE_TOKENS) => continue,
            Effect::Replacing(Edit::EnterTapped)
            | Effect::Replacing(Edit::EnterWith { .. })
            | Effect::Replacing(Edit::EnterAsCopy { .. }) => {
                (may_enter, "something that is entering the battlefield")
            }
            _ => continue,
        };
        if !works {
            return Some(format!("`{action}` would do nothing to `{event}`: it works on {needs}"));
        }
    }
    None
}
