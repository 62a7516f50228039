//! Flat summaries of a pool's faces and abilities, for AIs. The engine itself never reads them.

mod action;
mod board;
mod changes;
mod cost;
mod designations;
mod faces;
mod secrecy;
mod subject;
mod timing;
mod walk;

use crate::prelude::*;
use crate::{FaceDef, Pool};
use hotcast_model::{Ability, Amount, CastAbility, Condition, Filter, Ref};
use hotcast_plugin_api::magic::{
    AbilityKind as Sort, AbilitySummary, EffectKind, EffectSummary, FaceSummary, Intent, Timing, Whom,
};
use walk::Walker;

#[derive(Default)]
pub(crate) struct Summaries {
    pub faces: Vec<FaceSummary>,
    pub abilities: Vec<AbilitySummary>,
    /// For each effect of each ability, how to work it out in a game.
    pub recipes: Vec<Vec<Recipe>>,
    /// For each ability, which other objects its cost takes, and from where.
    pub payers: Vec<Option<(Filter, Zone)>>,
}

/// The expressions behind one [`EffectSummary`]. None of them reads a hidden card or runs native code.
#[derive(Clone, Default)]
pub(crate) struct Recipe {
    pub subject: Subject,
    /// The amount and the toughness, where they aren't fixed and can be known.
    pub numbers: [Option<Amount>; 2],
    pub conditions: Vec<Condition>,
}

/// What an effect is done to.
#[derive(Clone, Default)]
pub(crate) enum Subject {
    #[default]
    Unknown,
    /// The target in this slot.
    Target(u32),
    Named(Ref),
    Choice {
        filter: Filter,
        by: Ref,
    },
}

impl Summaries {
    pub fn of(pool: &Pool) -> Summaries {
        let (mut abilities, mut recipes): (Vec<_>, Vec<_>) =
            pool.abilities().iter().map(|it| summarise(pool, it)).unzip();
        for face in pool.faces().iter().filter(|face| face.traits.types.intersects(Types::PERMANENT)) {
            describe_aura(face, &mut abilities);
        }
        faces::name_sides(pool, &mut abilities, &mut recipes);
        let faces = pool.faces().iter().map(|face| summarise_face(pool, face, &abilities)).collect();
        Summaries { faces, abilities, recipes, payers: pool.abilities().iter().map(payers).collect() }
    }
}

/// A permanent's spell effect only picks what its Aura will enchant.
fn describe_aura(face: &FaceDef, abilities: &mut [AbilitySummary]) {
    let effects = face.abilities.iter().flat_map(|id| &abilities[id.0 as usize].effects);
    let mut on_host =
        effects.filter(|effect| effect.whom == Whom::ATTACHED && effect.intent != Intent::NEUTRAL);
    let intent = on_host.next().map_or(Intent::NEUTRAL, |effect| effect.intent);
    if let Some(spell) = abilities.get_mut(face.spell.0 as usize) {
        spell.kind = Sort::ENCHANT;
        for effect in &mut spell.effects {
            (effect.kind, effect.intent) = (EffectKind::ATTACH, intent);
        }
    }
}

fn summarise_face(pool: &Pool, face: &FaceDef, abilities: &[AbilitySummary]) -> FaceSummary {
    let printed = face.abilities.iter().copied().filter(|id| !pool.ability(*id).intrinsic);
    let ids: Vec<AbilityId> =
        Some(face.spell).filter(|id| *id != AbilityId::NONE).into_iter().chain(printed).collect();
    let mana_abilities =
        ids.iter().map(|id| &abilities[id.0 as usize]).filter(|ability| ability.kind == Sort::MANA);
    let added =
        mana_abilities.flat_map(|ability| &ability.effects).filter(|it| it.kind == EffectKind::ADD_MANA);
    FaceSummary {
        name: face.name.as_str().into(),
        cost: face.written.cost.as_ref().map(cost::mana).unwrap_or_default(),
        symbols: face.written.cost.as_ref().map(cost::colored_symbols).unwrap_or_default(),
        types: face.traits.types,
        colors: face.traits.colors,
        mana_colors: added.fold(face.traits.land_types, |colors, effect| colors | effect.colors),
        keywords: face.traits.keywords,
        power: face.traits.power,
        toughness: face.traits.toughness,
        loyalty: face.written.loyalty.unwrap_or(0),
        abilities: ids.into(),
    }
}

fn summarise(pool: &Pool, ability: &AbilityDef) -> (AbilitySummary, Vec<Recipe>) {
    let mut summary = AbilitySummary {
        zone: ability.zone,
        targets: ability.targets.len() as u8,
        modes: ability.modes.map_or(0, |modes| modes.available as u8),
        keyword: ability.keywords.first().copied().unwrap_or_default(),
        ..AbilitySummary::default()
    };
    let mut walker = Walker::new(pool, ability);
    match &ability.kind {
        AbilityKind::Spell => summary.kind = Sort::SPELL,
        AbilityKind::Routine => {}
        AbilityKind::Activated(activation) => {
            summary.kind = if activation.is_mana { Sort::MANA } else { Sort::ACTIVATED };
            summary.cost = cost::summarise(&activation.cost);
            summary.timing.set(Timing::AS_SORCERY, activation.as_sorcery || activation.is_loyalty);
            summary.timing.set(Timing::ONCE_EACH_TURN, activation.once_each_turn || activation.is_loyalty);
            summary.timing.set(Timing::CONDITIONAL, activation.condition.is_some());
        }
        AbilityKind::Triggered(listener) | AbilityKind::Replacement(listener) => {
            let triggered = matches!(ability.kind, AbilityKind::Triggered(_));
            summary.kind = if triggered { Sort::TRIGGERED } else { Sort::REPLACEMENT };
            summary.timing = timing::of(&listener.event);
            summary.timing.set(Timing::ONCE_EACH_TURN, listener.once_each_turn);
            summary.timing.set(Timing::CONDITIONAL, listener.condition.is_some());
            walker.listen(listener);
        }
        AbilityKind::Static(_) if ability.has.contains(Has::DEFINED_SIZE) => {}
        AbilityKind::Static(definition) => {
            summary.kind = Sort::STATIC;
            summary.timing.set(Timing::CONDITIONAL, definition.condition.is_some());
            walker.walk_static(definition);
        }
        AbilityKind::Passive(passive) => describe_passive(passive, &mut summary),
    }
    let (effects, recipes): (Vec<EffectSummary>, _) = walker.finish().into_iter().unzip();
    summary.effects = effects.into();
    (summary, recipes)
}

fn describe_passive(passive: &Ability, summary: &mut AbilitySummary) {
    summary.kind = match passive {
        Ability::Protection { .. } => Sort::PROTECTION,
        Ability::Landwalk { .. } => Sort::LANDWALK,
        Ability::Morph { .. } => Sort::MORPH,
        Ability::Kicker { .. }
        | Ability::Buyback { .. }
        | Ability::Casting(CastAbility::OptionalCost { .. }) => Sort::KICKER,
        Ability::AdditionalCost { .. } => Sort::ADDITIONAL_COST,
        Ability::AlternativeCost { .. } | Ability::FreeWithFlash => Sort::ALTERNATIVE_COST,
        _ => Sort::OTHER,
    };
    summary.timing = match passive {
        Ability::Kicker { multi: false, .. }
        | Ability::Buyback { .. }
        | Ability::Casting(CastAbility::OptionalCost { multi: false, .. }) => Timing::ONCE_EACH_TURN,
        Ability::CastOnlyIf { .. } | Ability::SpendOnly { .. } => Timing::CONDITIONAL,
        _ => Timing::empty(),
    };
    summary.cost = passive_cost(passive).map(cost::summarise).unwrap_or_default();
}

fn passive_cost(passive: &Ability) -> Option<&hotcast_model::Cost> {
    match passive {
        Ability::Morph { cost }
        | Ability::Kicker { cost, .. }
        | Ability::Buyback { cost }
        | Ability::Casting(CastAbility::OptionalCost { cost, .. })
        | Ability::AdditionalCost { cost }
        | Ability::AlternativeCost { cost, .. } => Some(cost),
        _ => None,
    }
}

/// The filter of the first part of an ability's cost that takes other objects, and where they are.
fn payers(ability: &AbilityDef) -> Option<(Filter, Zone)> {
    let cost = ability
        .activation()
        .map(|activation| &activation.cost)
        .or_else(|| passive_cost(ability.passive()?))?;
    let (filter, _, zone) =
        cost.0.iter().filter_map(cost::objects).find(|(filter, ..)| !cost::is_self(filter))?;
    secrecy::is_testable(filter).then(|| (filter.clone(), zone))
}
