//! Instructions that are short for others.

use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Amount, Comparison, Condition, Duration, Edit, Effect, Filter, Happening, Modification, Modifications,
    Ref,
};

fn any_number_of(filter: Filter) -> Ref {
    let (filter, count, by) = (Box::new(filter), Amount::one(), Box::new(Ref::You));
    Ref::Choose { filter, count, by, up_to: false, any_number: true, random: false }
}

/// Rule 701.25a.
pub(super) fn surveil(count: Amount) -> Effect {
    if !matches!(count, Amount::Number(1..)) {
        // Surveilling 0 is no event (rule 701.25c).
        let name = hotcast_model::Name::new("cards to surveil");
        let kept = Amount::Value { name: name.clone() };
        let condition =
            Condition::Compare(kept.clone(), hotcast_model::Comparison::Greater, Amount::Number(0));
        let some = Effect::If { condition, then: Box::new(surveil_some(kept)), otherwise: Effect::none() };
        return Effect::sequence([Effect::LetAmount { name, amount: count }, some]);
    }
    surveil_some(count)
}

fn surveil_some(count: Amount) -> Effect {
    Effect::sequence([
        Effect::Look { at: Ref::Top { count: Box::new(count), of: Box::new(Ref::You) }, who: Ref::You },
        Effect::put(any_number_of(Filter::Is(Ref::Seen)), Zone::GRAVEYARD),
        Effect::put(Ref::Seen, Zone::LIBRARY),
        announced("surveil"),
    ])
}

/// Lets `does(you, action)` trigger.
pub(super) fn announced(action: &str) -> Effect {
    hotcast_model::DefinedEffect::Announce { action: hotcast_model::Name::new(action), who: Ref::You }.into()
}

fn when(condition: Condition, then: Effect) -> Effect {
    Effect::If { condition, then: Box::new(then), otherwise: Effect::none() }
}

fn are_two(filter: Filter) -> Condition {
    Condition::Compare(Amount::Count { filter }, Comparison::Equal, Amount::Number(2))
}

/// Whether the script shows that these can be nowhere but on the battlefield.
pub(super) fn are_permanents(what: &Ref) -> bool {
    !what.any_node(|part: &Filter| matches!(part, Filter::In { .. }))
        && !what
            .any_node(|part: &Ref| matches!(part, Ref::It | Ref::Seen | Ref::The { .. } | Ref::Targeted(_)))
}

/// Nothing is exiled if the source has left already (rule 610.3a).
pub(super) fn while_here(effect: Effect) -> Effect {
    let filter = Filter::all([Filter::Is(Ref::This), Filter::In { zone: Zone::BATTLEFIELD }]);
    when(Condition::Exists { filter }, effect)
}

/// The cards come back just after the source leaves, without using the stack (rule 610.3).
pub(super) fn exile_until_gone(what: Ref, from: Zone) -> Effect {
    let mut back = Effect::put(Ref::It, from);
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
    Effect::sequence([Effect::Exile { what }, waiting])
}

/// Each goes back to the zone that it came from.
pub(super) fn exile_from_anywhere(objects: Ref) -> Effect {
    Effect::sequence([Zone::BATTLEFIELD, Zone::HAND, Zone::GRAVEYARD].map(|zone| {
        let filter = Filter::all([Filter::Is(objects.clone()), Filter::In { zone }]);
        when(Condition::Exists { filter: filter.clone() }, exile_until_gone(Ref::each(filter), zone))
    }))
}

/// Rules 701.12a and 701.12b.
pub(super) fn exchange_control(pair: Filter, players: Ref) -> Effect {
    let own = Filter::Is(Ref::ControllerOf { of: Box::new(Ref::Item) });
    let who = Ref::each(Filter::all([Filter::Is(players.clone()), own.negated()]));
    let changes = Modifications(vec![Modification::ControlledBy { who }]).into();
    let give = Effect::Give { to: Ref::Item, changes, until: Duration::Forever };
    when(
        Condition::All(vec![are_two(pair.clone()), are_two(Filter::Is(players))]),
        Effect::ForEach { what: Ref::each(pair), effect: Box::new(give) },
    )
}

/// Rule 701.12c.
pub(super) fn exchange_life(who: Ref) -> Effect {
    let life = |of| Box::new(Amount::Life { of });
    let amount = Amount::Minus(life(who.clone()), life(Ref::Affected));
    when(are_two(Filter::Is(who.clone())), Effect::SetLife { who, amount })
}

/// What a player who proliferates chooses among (rule 701.34a).
pub(super) fn those_with_counters() -> Ref {
    any_number_of(Filter::either(
        [Filter::Permanent, Filter::Player].map(|kind| Filter::all([kind, Filter::WithCounters])),
    ))
}
