//! A card's abilities in a form that shorthand and the order of words don't affect.

use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Amount, Effect, Filter, ManaOutput, Modifications, Ref, Zone};
use std::any::Any;

/// Phrases that mean the same wherever they stand, in a game of two players.
const SAME: [(&str, &str); 4] = [
    ("controlled_by(defending_player)", "opponents"),
    ("by(not(creature with(flying)))", "by(not(with(flying)))"),
    ("any(not(creature with(flying)))", "any(not(with(flying)))"),
    ("landwalk(land ", "landwalk("),
];

/// One ability, or one change of a static ability.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Statement {
    pub script: String,
    /// It is used by paying for it, or is part of a keyword that is.
    pub has_cost: bool,
}

pub fn statements(abilities: &[Ability]) -> Vec<Statement> {
    let mut all: Vec<Ability> = Vec::new();
    let mut costly = Vec::new();
    for ability in abilities {
        let parts = plain(ability);
        costly.extend(parts.iter().map(|_| parts.iter().any(has_cost)));
        all.extend(parts);
    }
    let statement = |(mut ability, has_cost): (Ability, bool)| {
        // An outer list is sorted by its parts' text, so it settles only after they have.
        (0..3).for_each(|_| ability.walk(&mut normalise));
        let script = SAME.iter().fold(ability.to_string(), |script, (from, to)| script.replace(from, to));
        Statement { script, has_cost }
    };
    let mut statements: Vec<Statement> = all.into_iter().zip(costly).map(statement).collect();
    statements.sort();
    statements
}

/// Those of `statements` that `others` hasn't, counting repeats.
pub fn beyond(statements: &[Statement], others: &[Statement]) -> Vec<Statement> {
    let mut rest = statements.to_vec();
    for other in others {
        rest.iter().position(|own| own.script == other.script).map(|place| rest.remove(place));
    }
    rest
}

fn has_cost(ability: &Ability) -> bool {
    matches!(ability, Ability::Activated(_) | Ability::AlternativeCost { .. } | Ability::Kicker { .. })
}

/// The ability with keywords expanded, and a static one split into its changes.
fn plain(ability: &Ability) -> Vec<Ability> {
    match ability {
        Ability::Keyword(keyword) => keyword.abilities.iter().flat_map(plain).collect(),
        Ability::Static(whole) => {
            let part = |change| {
                let mut part = whole.clone();
                part.changes = Modifications(vec![change]).into();
                Ability::Static(part)
            };
            whole.changes.value.0.iter().cloned().map(part).collect()
        }
        _ => vec![ability.clone()],
    }
}

fn normalise(node: &mut dyn Any) -> bool {
    if let Some(filter) = node.downcast_mut() {
        normalise_filter(filter);
    } else if let Some(effect) = node.downcast_mut() {
        normalise_effect(effect);
    } else if let Some(Modifications(changes)) = node.downcast_mut() {
        changes.sort_by_key(|change| change.write().to_string());
    }
    true
}

fn normalise_filter(filter: &mut Filter) {
    match filter {
        Filter::All(parts) => {
            // All that is in a zone other than the battlefield is a card, and all that is there a permanent.
            let is_elsewhere = parts.iter().any(|part| matches!(part, Filter::In { .. }));
            let implied = if is_elsewhere { Filter::Card } else { Filter::Permanent };
            parts.edit(|parts| parts.retain(|part| *part != implied));
            parts.edit(|parts| parts.sort_by_key(|part| part.write().to_string()));
            *filter = Filter::all(std::mem::take(parts));
        }
        Filter::Either(parts) => parts.edit(|parts| parts.sort_by_key(|part| part.write().to_string())),
        _ => {}
    }
}

fn normalise_effect(effect: &mut Effect) {
    match effect {
        Effect::Put { what: Ref::Top { count, of }, to: Zone::GRAVEYARD, .. } => {
            *effect = Effect::Mill { who: (**of).clone(), count: (**count).clone() };
        }
        Effect::AddMana { mana: ManaOutput::OneOf(options), times, .. } => {
            if let Amount::Number(count) = *times {
                options.iter_mut().for_each(|option| *option = option.repeat(count as usize));
                *times = Amount::Number(1);
            }
            options.iter_mut().for_each(|option| option.sort());
            options.sort();
        }
        Effect::Sequence(steps) => {
            steps.dedup_by(|later, earlier| match (earlier, later) {
                (
                    Effect::Give { to: Ref::This, changes, until },
                    Effect::Give { to: Ref::This, changes: more, until: also_until },
                ) if until == also_until => {
                    changes.value.0.append(&mut more.value.0);
                    true
                }
                _ => false,
            });
            *effect = Effect::sequence(std::mem::take(steps));
        }
        _ => {}
    }
}
