//! One form for each filter and sequence, so that wordings that mean the same give the same card.

use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Effect, Filter, Types};

pub fn tidy(ability: &mut Ability) {
    ability.walk(&mut |node| {
        if let Some(filter) = node.downcast_mut() {
            flatten(filter);
        } else if let Some(Effect::Sequence(steps)) = node.downcast_mut() {
            *steps = std::mem::take(steps).into_iter().flat_map(steps_of).collect();
        }
        // What a keyword expands to is as its script has it.
        !matches!(node.downcast_ref(), Some(Ability::Keyword(_)))
    });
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
