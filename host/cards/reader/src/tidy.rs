//! One form for each filter and sequence, so that wordings that mean the same give the same card, in an order that plays right.

use super::build::{filter_of, uses};
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, CastEffect, Effect, Filter, Ref, Types, Zone};

pub fn tidy(ability: &mut Ability) {
    ability.walk(&mut |node| {
        if let Some(filter) = node.downcast_mut() {
            flatten(filter);
        } else if let Some(Effect::Sequence(steps)) = node.downcast_mut() {
            *steps = std::mem::take(steps).into_iter().flat_map(steps_of).collect();
            take_before_shuffling(steps);
        } else if let Some(effect) = node.downcast_mut()
            && let Some(casts) = cast_in_any_order(effect)
        {
            *effect = casts;
        }
        // What a keyword expands to is as its script has it.
        !matches!(node.downcast_ref(), Some(Ability::Keyword(_)))
    });
}

/// An offer to cast each of several cards is one choice among them, which also gives their order.
fn cast_in_any_order(round: &Effect) -> Option<Effect> {
    let Effect::ForEach { what: cards, effect: offer } = round else { return None };
    let Effect::May { effect, who: Ref::You, otherwise } = &**offer else { return None };
    let mut cast = (**effect).clone();
    let Effect::Casting(
        CastEffect::Cast { what: what @ Ref::Item, .. } | CastEffect::CastFree { what: what @ Ref::Item },
    ) = &mut cast
    else {
        return None;
    };
    *what = Ref::choose(filter_of(cards.clone())?);
    if let Ref::Choose { any_number, .. } = what {
        *any_number = true;
    }
    (**otherwise == Effect::Nothing && !uses(&mut cast, &Ref::Item)).then_some(cast)
}

/// A shuffle loses track of a library's cards, so "the rest" of those found leave it before the chosen are shuffled in.
fn take_before_shuffling(steps: &mut [Effect]) {
    for at in 0..steps.len() {
        let [Effect::Let { name, what: Ref::It }, shuffle, take, later @ ..] = &mut steps[at..] else {
            continue;
        };
        let chosen = Ref::The { name: name.clone() };
        let is_rest = matches!(take, Effect::Put { to, .. } if *to != Zone::LIBRARY)
            && uses(take, &Filter::Is(chosen.clone()).negated());
        if let Effect::Put { what: what @ Ref::It, shuffled: true, .. } = shuffle
            && is_rest
            && !later.iter_mut().any(|step| uses(step, &Ref::It))
        {
            *what = chosen;
            std::mem::swap(shuffle, take);
        }
    }
}

fn steps_of(effect: Effect) -> Vec<Effect> {
    if let Effect::Sequence(steps) = effect {
        steps.into_iter().flat_map(steps_of).collect()
    } else {
        vec![effect]
    }
}

fn flatten(filter: &mut Filter) {
    match filter {
        Filter::Is(Ref::Both(parts)) => {
            return *filter = Filter::either(parts.iter().cloned().map(Filter::Is));
        }
        Filter::All(parts) => parts.edit(|parts| {
            parts.sort_by_key(place);
            parts.dedup();
        }),
        Filter::Either(parts) => parts.edit(|parts| {
            parts.iter_mut().for_each(flatten);
            let alternatives =
                |part| if let Filter::Either(inner) = part { inner.to_vec() } else { vec![part] };
            *parts = std::mem::take(parts).into_iter().flat_map(alternatives).collect();
        }),
        _ => return,
    }
    if let Filter::All(parts) = filter {
        *filter = Filter::all(std::mem::take(parts));
    }
}

/// As in English: adjectives, nouns, whose and where it is, and then the rest.
fn place(filter: &Filter) -> u8 {
    use Filter::*;
    match filter {
        Is(_) | Other => 0,
        Tapped | Untapped | Attacking | Blocking | Blocked | Unblocked | FaceDown => 1,
        Color(_) | Colorless | Multicolored | Monocolored => 1,
        Type(types) if Types::SUPERTYPES.contains(*types) => 1,
        Not { filter } if place(filter) <= 3 => 1,
        Subtype(_) => 2,
        Type(_) | Permanent | Token | AnyTarget | Player => 3,
        Either(parts) => parts.iter().map(place).min().unwrap_or(0).max(1),
        Card | Spell => 4,
        In { .. } => 5,
        Yours | Opponents | Theirs | ControlledBy { .. } | OwnedBy { .. } => 6,
        _ => 7,
    }
}
