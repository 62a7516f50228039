//! What an effect can add to a mana pool.

use super::Kinds;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{Ability, Effect, Filter, ManaCost, ManaOutput, ManaType, Pip};
use std::borrow::Cow;

/// The types of mana among its plain symbols.
pub(crate) fn kinds_in(cost: &ManaCost) -> Kinds {
    cost.pips
        .iter()
        .fold(0, |kinds, pip| if let Pip::Plain(kind) = pip { kinds | 1 << *kind as u8 } else { kinds })
}

fn types_in(kinds: Kinds) -> impl Iterator<Item = ManaType> {
    ManaType::ALL.into_iter().filter(move |kind| kinds & 1 << *kind as u8 != 0)
}

impl Game<'_> {
    /// The mana that an effect can add, as alternatives.
    pub(crate) fn outputs<'a>(&self, output: &'a ManaOutput, scope: &Scope) -> Cow<'a, [Vec<ManaType>]> {
        let among = |filter: &Filter, kinds_of: &dyn Fn(&Object) -> Kinds| {
            self.all_fitting(filter, scope)
                .into_iter()
                .fold(0, |kinds, entity| kinds | kinds_of(self.object(entity)))
        };
        let colors = |object: &Object| object.traits.colors.bits();
        let chosen = scope.memory.color.bits() & scope.memory.color.bits().wrapping_neg();
        let kinds = match output {
            ManaOutput::OneOf(options) => return options.into(),
            ManaOutput::Combination(kinds) => return kinds.iter().map(|kind| vec![*kind]).collect(),
            ManaOutput::EachColorAmong(filter) => {
                return vec![types_in(among(filter, &colors)).collect()].into();
            }
            ManaOutput::ChosenColor => chosen,
            ManaOutput::TypeProduced if scope.that.is_none() => 0,
            ManaOutput::TypeProduced => {
                let source = self.object(scope.that);
                let made =
                    self.player(source.controller).mana.iter().filter(|mana| mana.source == scope.that);
                made.map(|mana| 1 << mana.kind as u8)
                    .reduce(|all, kind| all | kind)
                    .unwrap_or_else(|| self.could_produce(source))
            }
            ManaOutput::NotedType => scope.memory.cast.noted,
            ManaOutput::OrChosenColor(kind) => chosen | 1 << *kind as u8,
            ManaOutput::ColorAmong(filter) => among(filter, &colors),
            ManaOutput::ProducedBy(filter) => among(filter, &|object| self.could_produce(object)),
            ManaOutput::ColorProducedBy(filter) => {
                among(filter, &|object| self.could_produce(object)) & Colors::all().bits()
            }
        };
        types_in(kinds).map(|kind| vec![kind]).collect()
    }

    /// Rule 106.7. An ability that asks this of others in turn adds nothing.
    pub(crate) fn could_produce(&self, object: &Object) -> Kinds {
        let mut kinds = object.traits.mana | object.traits.land_mana().bits();
        let slot = self.battlefield.iter().find(|slot| std::ptr::eq(self.at(*slot), object));
        let scope = Scope::of(slot.map_or(Entity::NONE, |slot| self.entity(slot)), object);
        for (_, def) in object
            .abilities(self.pool)
            .filter(|(_, def)| def.automatic_mana().is_none_or(|mana| mana.simple == 0))
        {
            let Ability::Activated(ability) = &def.written else { continue };
            ability.effect.any_node(|effect: &Effect| {
                if let Effect::AddMana { mana, .. } = effect
                    && !matches!(mana, ManaOutput::ProducedBy(_) | ManaOutput::ColorProducedBy(_))
                {
                    self.outputs(mana, &scope).iter().flatten().for_each(|kind| kinds |= 1 << *kind as u8);
                }
                false
            });
        }
        kinds
    }
}
