//! Short ways to build and inspect the model.

use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, Comparison, Condition, Duration, Effect, Filter, Happening, Modification, Modifications,
    Name, Ref, Static, Zone,
};

pub const ONE: Amount = Amount::Number(1);
pub const THIS: Filter = Filter::Is(Ref::This);
pub const YOU: Filter = Filter::Is(Ref::You);

pub fn subtype(name: &str) -> Filter {
    Filter::Subtype(Name::new(name))
}

/// The filter that exactly these objects or players fit.
pub fn filter_of(reference: Ref) -> Option<Filter> {
    match reference {
        Ref::Each { filter } => Some(*filter),
        Ref::EachPlayer => Some(Filter::Player),
        Ref::Both(parts) => parts.into_iter().map(filter_of).collect::<Option<Vec<_>>>().map(Filter::either),
        Ref::Choose { .. } | Ref::Top { .. } => None,
        reference => Some(Filter::Is(reference)),
    }
}

/// Controlled by these players, or in one of their zones.
pub fn held_by(who: Ref) -> Filter {
    match who {
        Ref::You => Filter::Yours,
        Ref::Opponent => Filter::Opponents,
        Ref::EachPlayer => Filter::Anything,
        who => Filter::ControlledBy { who },
    }
}

pub fn in_zone_of(zone: Zone, who: Ref) -> Filter {
    Filter::all([Filter::In { zone }, held_by(who)])
}

pub fn controller_of(of: Ref) -> Ref {
    Ref::ControllerOf { of: Box::new(of) }
}

pub fn owner_of(of: Ref) -> Ref {
    Ref::OwnerOf { of: Box::new(of) }
}

pub fn times(first: Amount, second: Amount) -> Amount {
    match (first, second) {
        (Amount::Number(0), _) => Amount::Number(0),
        (Amount::Number(1), other) | (other, Amount::Number(1)) => other,
        (Amount::Number(-1), other) => other.negated(),
        (first, second) => Amount::Times(Box::new(first), Box::new(second)),
    }
}

/// The change to a cost that is less by this amount.
pub fn discount(amount: Amount) -> Amount {
    never_negative(amount).negated()
}

/// The amount, where a negative power counts as 0 (rule 107.1b).
pub fn never_negative(mut amount: Amount) -> Amount {
    if has_own(&mut amount, |part| matches!(part, Amount::Power { .. })) {
        amount = Amount::Max { first: Box::new(amount), second: Box::new(Amount::Number(0)) };
    }
    amount
}

pub fn plus(first: Amount, second: Amount) -> Amount {
    Amount::Plus(Box::new(first), Box::new(second))
}

pub fn this_turn(event: Happening) -> Amount {
    Amount::ThisTurn { event: Box::new(event) }
}

pub fn at_least(amount: Amount, least: i32) -> Condition {
    Condition::Compare(amount, Comparison::AtLeast, Amount::Number(least))
}

pub fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Not { condition } => *condition,
        condition => Condition::Not { condition: Box::new(condition) },
    }
}

/// Both conditions, where there are two.
pub fn both(first: Option<Condition>, second: Option<Condition>) -> Option<Condition> {
    match (first, second) {
        (Some(Condition::All(mut parts)), Some(second)) => {
            parts.push(second);
            Some(Condition::All(parts))
        }
        (Some(first), Some(second)) => Some(Condition::All(vec![first, second])),
        (first, second) => first.or(second),
    }
}

pub fn such_that(condition: Condition) -> Filter {
    Filter::SuchThat { condition: Box::new(condition) }
}

pub fn when(condition: Condition, then: Effect) -> Effect {
    branch(condition, then, Effect::Nothing)
}

pub fn branch(condition: Condition, then: Effect, otherwise: Effect) -> Effect {
    Effect::If { condition, then: Box::new(then), otherwise: Box::new(otherwise) }
}

pub fn may(who: Ref, effect: Effect) -> Effect {
    Effect::May { effect: Box::new(effect), who, otherwise: Effect::none() }
}

pub fn give(to: Ref, changes: Vec<Modification>, until: Duration) -> Effect {
    Effect::Give { to, changes: Modifications(changes).into(), until }
}

pub fn gains(ability: Ability) -> Modification {
    Modification::Gains(ability.into())
}

pub fn static_ability(affects: Ref, changes: Vec<Modification>, condition: Option<Condition>) -> Ability {
    Ability::Static(Static { condition, ..Static::new(affects, Modifications(changes)) })
}

pub fn append(effect: &mut Effect, next: Effect) {
    *effect = Effect::sequence([std::mem::replace(effect, Effect::Nothing), next]);
}

/// Calls `visit` on each `T` in the tree, parents first, except inside abilities that it grants.
pub fn visit_own<T: 'static>(tree: &mut impl Node, mut visit: impl FnMut(&mut T)) {
    let mut is_root = true;
    tree.walk(&mut |node| {
        if !std::mem::take(&mut is_root) && node.is::<Ability>() {
            return false;
        }
        node.downcast_mut().map(&mut visit);
        true
    });
}

/// Whether `test` holds for a `T` in the tree, outside abilities that it grants.
pub fn has_own<T: 'static>(tree: &mut impl Node, test: impl Fn(&T) -> bool) -> bool {
    let mut found = false;
    visit_own(tree, |node: &mut T| found |= test(node));
    found
}

pub fn uses<T: PartialEq + 'static>(tree: &mut impl Node, part: &T) -> bool {
    has_own(tree, |node: &T| node == part)
}

/// Replaces each `old` in the tree, outside abilities that it grants, and says whether there was one.
pub fn substitute<T: PartialEq + Clone + 'static>(tree: &mut impl Node, old: &T, new: &T) -> bool {
    let (mut found, mut is_root) = (false, true);
    tree.walk(&mut |node| {
        if let Some(part) = node.downcast_mut::<T>().filter(|part| **part == *old) {
            (*part, found) = (new.clone(), true);
            return false;
        }
        std::mem::take(&mut is_root) || !node.is::<Ability>()
    });
    found
}

/// The last instruction that `effect` carries out, looking inside optional and conditional parts.
pub fn last_action(effect: &mut Effect) -> &mut Effect {
    match effect {
        Effect::Sequence(steps) => last_action(steps.last_mut().expect("a sequence has two steps or more")),
        Effect::May { effect, .. }
        | Effect::If { then: effect, .. }
        | Effect::IfPaid { effect, .. }
        | Effect::UnlessPaid { effect, .. }
        | Effect::ForEach { effect, .. } => last_action(effect),
        action => action,
    }
}

/// Whether the tree uses the ability's X, which the `x` in a token's own changes is not.
pub fn needs_x(tree: &mut impl Node) -> bool {
    let (mut found, mut is_root) = (false, true);
    tree.walk(&mut |node| {
        found |= node.downcast_ref() == Some(&Amount::X);
        if let Some(Effect::CreateWith { value, .. }) = node.downcast_mut() {
            found |= uses(value, &Amount::X);
            return false;
        }
        std::mem::take(&mut is_root) || !node.is::<Ability>()
    });
    found
}
