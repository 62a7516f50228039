//! What a card's costs and targets call for.

use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Amount, CostPart, Face, Filter, ManaCost, ManaType, Pip, Ref, Zone};
use std::any::Any;

/// How many objects stand in for a number that only a game can tell.
const SOME: usize = 2;

/// Some objects that fit a filter.
#[derive(Clone, Debug, PartialEq)]
pub struct Need {
    pub filter: Filter,
    pub count: usize,
}

/// What a land must offer to pay for a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ManaSource {
    Of(ManaType),
    Snow,
}

/// Shows `visit` every node of an ability, and of the tokens and abilities that it makes.
pub(crate) fn walk(abilities: &[Ability], mut visit: impl FnMut(&dyn Any)) {
    abilities.to_vec().walk(&mut |node| {
        visit(node);
        true
    });
}

/// The targets of its spell and abilities, and the objects that their costs take.
pub fn needs(face: &Face) -> Vec<Need> {
    let mut needs = Vec::new();
    walk(&face.abilities, |node| needs.extend(need_of(node)));
    needs
}

fn need_of(node: &dyn Any) -> Option<Need> {
    let number = |count: &Amount| match count {
        Amount::Number(number) => usize::try_from(*number).unwrap_or(0),
        _ => SOME,
    };
    let own = |what: &Filter| Filter::all([what.clone(), Filter::Yours]);
    let (filter, count) = match (node.downcast_ref(), node.downcast_ref(), node.downcast_ref()) {
        (Some(Ref::Target { filter, count, .. }), ..) => ((**filter).clone(), number(count)),
        (_, Some(Ability::Enchant { what }), _) => (what.clone(), 1),
        (_, Some(Ability::SpendOnly { from }), _) => (own(from), SOME),
        (.., Some(CostPart::Discard { what, count, .. })) => {
            (Filter::all([own(what), Filter::In { zone: Zone::HAND }]), number(count))
        }
        (
            ..,
            Some(
                CostPart::Sacrifice { what, count }
                | CostPart::Exile { what, count }
                | CostPart::Tap { what, count }
                | CostPart::ReturnToHand { what, count },
            ),
        ) => (own(what), number(count)),
        (.., Some(CostPart::TapPower { what, power })) => (own(what), number(power)),
        _ => return None,
    };
    Some(Need { filter, count })
}

/// Enough to pay its mana cost and every other cost on it once: a source for each symbol, either half of
/// a hybrid one, and how much generic mana.
pub fn mana_needs(face: &Face) -> (Vec<ManaSource>, u32) {
    let mut costs: Vec<ManaCost> = face.cost.iter().cloned().collect();
    walk(&face.abilities, |node| {
        if let Some(CostPart::Mana(cost)) = node.downcast_ref() {
            costs.push(cost.clone());
        }
    });
    let sources = |pip: &Pip| match *pip {
        Pip::Plain(mana) | Pip::OrTwo(mana) | Pip::Phyrexian(mana) => vec![ManaSource::Of(mana)],
        Pip::Hybrid(first, second) | Pip::HybridPhyrexian(first, second) => {
            vec![ManaSource::Of(first), ManaSource::Of(second)]
        }
        Pip::Snow => vec![ManaSource::Snow],
    };
    let generic = costs.iter().fold(0, |sum: u32, cost| sum.saturating_add(cost.generic));
    (costs.iter().flat_map(|cost| &cost.pips).flat_map(sources).collect(), generic)
}
