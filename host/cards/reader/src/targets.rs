//! Puts the declarations of an ability's targets where the script wants them.

use super::build::{branch, has_own, uses, visit_own};
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, CastCondition, Condition, Cost, Effect, Filter, Linked, Modifications, Ref};
use std::any::Any;

/// Declares `targets`, the first of which has the number `first`, in an effect that refers to them
/// by number. Each is declared where it is first used if that keeps the order of the text, and
/// otherwise all are declared at the start.
pub fn declare(effect: Effect, targets: &[Ref], first: usize) -> Effect {
    if targets.is_empty() {
        return effect;
    }
    let mut inlined = effect.clone();
    let (mut next, mut in_order) = (first, true);
    inlined.walk(&mut |node| {
        if node.is::<Ability>() || !in_order {
            return false;
        }
        if let Some(early) = uses_before_declaring(node, next) {
            in_order = !early;
            return false;
        }
        // A target declared under `if(kicked)` would be chosen only for a kicked spell.
        if let Some(Effect::If { then, otherwise, .. }) = node.downcast_mut() {
            let target = Ref::Targeted(next as i32);
            in_order = !(uses(then, &target) && uses(otherwise, &target));
        }
        let Some(reference) = node.downcast_mut::<Ref>() else { return true };
        let Ref::Targeted(index) = *reference else { return true };
        in_order = index as usize <= next;
        if let Some(declaration) = targets.get(next - first).filter(|_| index as usize == next) {
            *reference = declaration.clone();
            next += 1;
        }
        false
    });
    if in_order && next == first + targets.len() {
        return inlined;
    }
    let picks: Vec<Effect> = (first..).zip(targets).map(|(index, what)| pick(what, index, &effect)).collect();
    Effect::sequence(picks.into_iter().chain([effect]))
}

/// A target that is used only if a cost was paid, or only if it wasn't, is chosen only then (rule 702.33g).
fn pick(what: &Ref, index: usize, effect: &Effect) -> Effect {
    let (target, mut pick) = (Ref::Targeted(index as i32), Effect::Pick { what: what.clone() });
    let count = |part: &Effect| {
        let mut count = 0;
        visit_own(&mut part.clone(), |used: &mut Ref| count += usize::from(*used == target));
        count
    };
    let all = count(effect);
    visit_own(&mut effect.clone(), |step: &mut Effect| {
        let Effect::If { condition, then, otherwise } = step else { return };
        if all > 0
            && matches!(condition, Condition::Kicked | Condition::Casting(CastCondition::CastWith { .. }))
        {
            let arm = |arm: &Effect| if count(arm) == all { pick.clone() } else { Effect::Nothing };
            if count(then) == all || count(otherwise) == all {
                pick = branch(condition.clone(), arm(then), arm(otherwise));
            }
        }
    });
    pick
}

/// For a part in which nothing can be declared: whether it uses the target `next` or a later one.
fn uses_before_declaring(node: &mut dyn Any, next: usize) -> Option<bool> {
    fn check<T: Node>(node: &mut dyn Any, next: usize) -> Option<bool> {
        let is_later = |reference: &Ref| matches!(reference, Ref::Targeted(index) if *index as usize >= next);
        Some(has_own(node.downcast_mut::<T>()?, is_later))
    }
    check::<Filter>(node, next)
        .or_else(|| check::<Condition>(node, next))
        .or_else(|| check::<Cost>(node, next))
        .or_else(|| check::<Linked<Effect>>(node, next))
        .or_else(|| check::<Linked<Modifications>>(node, next))
}
