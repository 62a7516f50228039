//! Who or what an effect is done to.

use super::Subject;
use super::secrecy::{is_knowable, is_testable};
use super::walk::Walker;
use crate::game::eval::IT;
use crate::pool::ChooseOp;
use crate::prelude::*;
use hotcast_model::{Amount, Filter, Pick, QueryRef, Ref};
use hotcast_plugin_api::magic::{EffectFlags, EffectSummary, Whom};

/// The card types that a filter speaks of.
pub fn types_named(filter: &Filter) -> Types {
    match filter {
        Filter::Type(types) => *types - Types::SUPERTYPES,
        Filter::AnyTarget => Types::CREATURE | Types::PLANESWALKER,
        Filter::Permanent => Types::PERMANENT,
        Filter::Subtype(name) => hotcast_model::subtypes::card_types_of(name.symbol()) - Types::KINDRED,
        Filter::Attacking | Filter::Blocking | Filter::Blocked | Filter::Unblocked => Types::CREATURE,
        Filter::All(parts) | Filter::Either(parts) => parts.iter().map(types_named).collect(),
        _ => Types::empty(),
    }
}

pub fn zone_named(filter: &Filter) -> Zone {
    match filter {
        Filter::In { zone } => *zone,
        Filter::Spell => Zone::STACK,
        Filter::All(parts) | Filter::Either(parts) => {
            parts.iter().map(zone_named).find(|zone| *zone != Zone::BATTLEFIELD).unwrap_or(Zone::BATTLEFIELD)
        }
        _ => Zone::BATTLEFIELD,
    }
}

/// The reference for everything that fits a filter.
pub fn all_of(filter: &Filter) -> Ref {
    match filter {
        Filter::Is(reference) => reference.clone(),
        Filter::All(parts) if let Some(one) = parts.iter().find(|part| matches!(part, Filter::Is(_))) => {
            all_of(one)
        }
        _ => Ref::each(filter.clone()),
    }
}

/// What a slot of the ability's scope holds.
#[derive(Clone)]
pub enum Held<'p> {
    Same(Ref),
    Chosen(&'p ChooseOp),
}

fn set_count(effect: &mut EffectSummary, count: &Amount, pick: Pick) {
    effect.count = match (count, pick) {
        (_, Pick::AnyNumber | Pick::OneOrMore) => EffectSummary::ALL,
        (Amount::Number(count), _) => *count,
        (Amount::X, _) => -1,
        _ => 1,
    };
    effect.flags.set(EffectFlags::UP_TO, pick != Pick::Exactly);
}

impl<'p> Walker<'p> {
    /// The reference with `it`, and slots that only copy another reference, followed to their origin.
    pub fn origin(&self, reference: &Ref) -> Ref {
        match reference {
            Ref::It => self.it.clone(),
            Ref::Targeted(slot) if let Some(Held::Same(origin)) = self.slots.get(&(*slot as u32)) => {
                origin.clone()
            }
            Ref::ControllerOf { of } => Ref::ControllerOf { of: self.origin(of).into() },
            Ref::OwnerOf { of } => Ref::OwnerOf { of: self.origin(of).into() },
            Ref::That if self.that != Ref::That => self.that.clone(),
            _ => reference.clone(),
        }
    }

    pub fn choice(&self, reference: &Ref) -> Option<&'p ChooseOp> {
        match self.origin(reference) {
            Ref::Targeted(slot) if let Some(Held::Chosen(choice)) = self.slots.get(&(slot as u32)) => {
                Some(choice)
            }
            _ => None,
        }
    }

    /// Fills in whom the effect is done to, and returns how to find them.
    pub fn aim(&self, effect: &mut EffectSummary, reference: &Ref) -> Subject {
        let reference = self.origin(reference);
        if let Some(choice) = self.choice(&reference) {
            let by = self.origin(&choice.by);
            effect.whom = if by == Ref::You { Whom::CHOSEN } else { Whom::THEIR_CHOICE };
            effect.aimed_at = types_named(&choice.filter);
            effect.flags.set(EffectFlags::RANDOM, choice.random);
            set_count(effect, &choice.count, choice.pick);
            if is_testable(&choice.filter) && (is_knowable(&by) || by == Ref::ThatPlayer) {
                return Subject::Choice { filter: choice.filter.clone(), by };
            }
            // Which cards there are to choose from isn't known, but that there is a choice is.
            effect.whom = Whom::UNKNOWN;
            return Subject::Unknown;
        }
        let target = |reference: &Ref| match reference {
            Ref::Targeted(slot) if (*slot as u32) < IT => {
                self.ability.targets.iter().find(|it| it.slot == *slot as u32)
            }
            _ => None,
        };
        if let Some(spec) = target(&reference) {
            (effect.whom, effect.target, effect.aimed_at) =
                (Whom::TARGET, spec.slot as u8, types_named(&spec.filter));
            set_count(effect, &spec.count, spec.pick);
            return if is_testable(&spec.filter) { Subject::Target(spec.slot) } else { Subject::Unknown };
        }
        effect.whom = match &reference {
            Ref::This => Whom::SOURCE,
            Ref::You => Whom::YOU,
            Ref::Opponent
            | Ref::DefendingPlayer
            | Ref::Query(QueryRef::DefenderOf { .. } | QueryRef::LeftOf { .. } | QueryRef::RightOf { .. }) => {
                Whom::OPPONENT
            }
            Ref::EachPlayer => Whom::EACH_PLAYER,
            Ref::Attached => Whom::ATTACHED,
            Ref::That | Ref::TheOther | Ref::ThatPlayer => {
                effect.whom = Whom::EVENT;
                return Subject::Named(reference);
            }
            Ref::Each { filter } if is_testable(filter) => {
                (effect.whom, effect.aimed_at) = (Whom::EACH, types_named(filter));
                return Subject::Named(reference);
            }
            Ref::ControllerOf { of } | Ref::OwnerOf { of } => match (target(of), &**of) {
                (Some(spec), _) => {
                    effect.target = spec.slot as u8;
                    Whom::TARGETS_PLAYER
                }
                (_, Ref::This) => Whom::YOU,
                (_, Ref::That | Ref::TheOther) => Whom::EVENT,
                _ => Whom::UNKNOWN,
            },
            _ => Whom::UNKNOWN,
        };
        if is_knowable(&reference) { Subject::Named(reference) } else { Subject::Unknown }
    }
}
