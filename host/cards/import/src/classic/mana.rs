//! The format gives each colour of mana a line of its own, where today's cards have one ability or none.

use hotcast_model::{
    Ability, Activated, Cost, CostPart, Effect, Face, ManaOutput, ManaType, Types, subtypes,
};

/// The choices of an ability that only adds mana, and the ability with those left out.
fn split(ability: &Ability) -> Option<(Vec<Vec<ManaType>>, Activated)> {
    let Ability::Activated(activated) = ability else { return None };
    let mut rest = activated.clone();
    let Effect::AddMana { mana: ManaOutput::OneOf(choices), .. } = &mut rest.effect else { return None };
    Some((std::mem::take(choices), rest))
}

/// Whether a basic land type already gives the face this ability (rule 305.6).
pub fn is_intrinsic(ability: &Ability, face: &Face) -> bool {
    let Some((choices, rest)) = split(ability) else { return false };
    let is_single = matches!(rest.effect, Effect::AddMana { times: hotcast_model::Amount::Number(1), .. });
    let has_type = |mana: &ManaType| {
        let land_type = subtypes::BASIC_LAND_TYPES.get(*mana as usize);
        face.subtypes.iter().any(|name| Some(&name.symbol()) == land_type)
    };
    face.types.contains(Types::LAND)
        && is_single
        && rest.cost == Cost(vec![CostPart::TapSymbol(true)])
        && choices.iter().all(|choice| matches!(&choice[..], [mana] if has_type(mana)))
}

/// Makes `next` one more choice of `earlier`, if they differ only in the colours that they add.
pub fn join(earlier: &mut Ability, next: &Ability) -> bool {
    let Some(((mut choices, mut joined), (more, rest))) = split(earlier).zip(split(next)) else {
        return false;
    };
    choices.extend(more);
    let colored = choices.iter().flatten().all(|mana| *mana != ManaType::Colorless);
    if joined != rest || !colored || choices.iter().any(|choice| choice.len() != choices[0].len()) {
        return false;
    }
    if choices.len() == ManaType::ALL.len() - 1 {
        choices.sort();
    }
    if let Effect::AddMana { mana, .. } = &mut joined.effect {
        *mana = ManaOutput::OneOf(choices);
    }
    *earlier = Ability::Activated(joined);
    true
}
