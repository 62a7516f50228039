//! Instructions that are short for others.

use crate::prelude::*;
use hotcast_model::{Amount, Condition, Duration, Edit, Effect, Filter, Happening, Ref};

fn any_number_of(filter: Filter) -> Ref {
    let (filter, count, by) = (Box::new(filter), Amount::one(), Box::new(Ref::You));
    Ref::Choose { filter, count, by, up_to: false, any_number: true, random: false }
}

/// Rule 701.25a.
pub(super) fn surveil(count: Amount) -> Effect {
    Effect::sequence([
        Effect::Look { at: Ref::Top { count: Box::new(count), of: Box::new(Ref::You) }, who: Ref::You },
        Effect::put(any_number_of(Filter::Is(Ref::Seen)), Zone::GRAVEYARD),
        Effect::put(Ref::Seen, Zone::LIBRARY),
    ])
}

/// The cards come back just after the source leaves, without using the stack (rule 610.3).
pub(super) fn exile_while_here(what: Ref) -> Effect {
    let mut back = Effect::put(Ref::It, Zone::BATTLEFIELD);
    if let Effect::Put { under, .. } = &mut back {
        *under = Ref::OwnerOf { of: Box::new(Ref::It) };
    }
    let waiting = Effect::Shield {
        event: Happening::Leaves { what: Filter::Is(Ref::This) },
        instead: Effect::sequence([Effect::Replacing(Edit::Afterwards), back]).into(),
        points: None,
        until: Duration::Forever,
        once: true,
    };
    Effect::If {
        condition: Condition::Exists {
            filter: Filter::all([Filter::Is(Ref::This), Filter::In { zone: Zone::BATTLEFIELD }]),
        },
        then: Box::new(Effect::sequence([Effect::Exile { what }, waiting])),
        otherwise: Effect::none(),
    }
}

/// What a player who proliferates chooses among (rule 701.34a).
pub(super) fn those_with_counters() -> Ref {
    any_number_of(Filter::either(
        [Filter::Permanent, Filter::Player].map(|kind| Filter::all([kind, Filter::WithCounters])),
    ))
}
