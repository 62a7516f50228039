//! "Add {C}. If ..., add {C}{C} instead" as one instruction, which the solver can use.

use hotcast_model::{Amount, Effect, ManaOutput, ManaType, Ref};

/// The type and the amount, if all that the effect does is add some mana of one type.
fn plain_mana(effect: &Effect) -> Option<(ManaType, i32)> {
    let Effect::AddMana {
        mana: ManaOutput::OneOf(options),
        times: Amount::Number(times),
        who: Ref::You,
        only_for: None,
    } = effect
    else {
        return None;
    };
    let [option] = &options[..] else { return None };
    let kind = *option.first().filter(|first| option.iter().all(|other| other == *first))?;
    Some((kind, times.saturating_mul(option.len() as i32)))
}

pub(super) fn fold(effect: Effect) -> Effect {
    if let Effect::If { condition, then, otherwise } = &effect
        && let (Some((kind, more)), Some((usual_kind, usual))) = (plain_mana(then), plain_mana(otherwise))
        && kind == usual_kind
    {
        let [then, otherwise] = [more, usual].map(|number| Box::new(Amount::Number(number)));
        let times = Amount::If { condition: Box::new(condition.clone()), then, otherwise };
        return Effect::AddMana {
            mana: ManaOutput::OneOf(vec![vec![kind]]),
            times,
            who: Ref::You,
            only_for: None,
        };
    }
    effect
}
