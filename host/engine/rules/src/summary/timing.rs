//! What sets off a trigger or a replacement, in the terms of a summary.

use super::subject::types_named;
use crate::prelude::*;
use hotcast_model::{Filter, Happening, Ref};
use hotcast_plugin_api::magic::Timing;

/// Whether only the object itself, or its host, can fit.
fn is_own(filter: &Filter) -> bool {
    match filter {
        Filter::Is(Ref::This) => true,
        Filter::All(parts) => parts.iter().any(is_own),
        _ => false,
    }
}

pub fn of(event: &Happening) -> Timing {
    use Happening::*;
    let about = |filter: &Filter, timing: Timing| match filter {
        _ if is_own(filter) => timing,
        Filter::Either(parts) if parts.iter().any(is_own) => timing | Timing::OTHER_EVENT,
        _ => Timing::OTHER_EVENT,
    };
    match event {
        Enters { what } | Cast { what, .. } | Moves { what, to: Some(Zone::BATTLEFIELD), .. } => {
            about(what, Timing::ENTERS)
        }
        Dies { what } | Leaves { what } | Sacrificed { what } | Destroyed { what } | Moves { what, .. } => {
            about(what, Timing::LEAVES)
        }
        Attacks { what, alone: true, .. } if !is_own(what) => Timing::LONE_ATTACK,
        Attacks { what, .. } => about(what, Timing::ATTACKS),
        Blocks { what, .. } => about(what, Timing::BLOCKS),
        BecomesBlocked { what, .. } => about(what, Timing::BLOCKED),
        AttacksUnblocked { what } => about(what, Timing::HITS_PLAYER),
        DealsDamage { source, to, .. } => {
            let victim = match to {
                None => Timing::HITS_PLAYER | Timing::HITS_CREATURE,
                Some(to) if types_named(to).contains(Types::CREATURE) => Timing::HITS_CREATURE,
                Some(_) => Timing::HITS_PLAYER,
            };
            if *source == Filter::Is(Ref::Attached) { victim } else { about(source, victim) }
        }
        DealtDamage { what, .. } => about(what, Timing::DAMAGED),
        Targeted { what, .. } => about(what, Timing::TARGETED),
        TurnedFaceUp { what } => about(what, Timing::TURNED_UP),
        Beginning { .. } => Timing::EACH_TURN,
        OneOrMore { event } | Provided { event, .. } | Nth { event, .. } | Caused { event, .. } => of(event),
        PerPlayer { event } | OneByOne { event } | ThisCombat { event } => of(event),
        Either(parts) => parts.iter().map(of).collect(),
        _ => Timing::OTHER_EVENT,
    }
}
