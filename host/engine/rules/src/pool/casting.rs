//! Linking the words about casting, and noting which of them a pool has at all.

use super::builder::{Link, LinkError, PoolBuilder};
use super::lower::{Lowering, Place};
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, CastAbility, CastAmount, CastCondition, CastEffect, CastFact, CastRule, CostPart, Deed,
    Effect, Filter, Linked, ManaType, Name, Pip, Ref, Token,
};
use std::any::Any;

/// How many kinds of mana source the cards of one match can ask about.
pub(crate) const MOST_SOURCES: usize = 6;

/// What any card of the pool might ask of casting and paying, so that other matches pay nothing for it.
#[derive(Clone, Default)]
pub(crate) struct CastIndex {
    /// Some card asks how a spell was cast.
    pub keeps_records: bool,
    pub counts_spells: bool,
    /// The ways and optional costs that cards ask about.
    pub words: Vec<Symbol>,
    /// The kinds of mana source that cards ask about.
    pub sources: Vec<Filter>,
    pub has_assist: bool,
    /// An effect can give a player another way to play a card.
    pub has_permits: bool,
    pub has_surcharges: bool,
    /// An effect can change whether, or for how much, a player activates abilities.
    pub has_ability_rules: bool,
    /// A cost may depend on targets, on other costs, or on the objects that pay it.
    pub has_late_prices: bool,
    pub has_branches: bool,
    pub has_helped_costs: bool,
    pub has_deeds: bool,
    pub has_splice: bool,
    pub has_riders: bool,
    pub has_mana_in_hand: bool,
    pub notes_mana: bool,
    /// Some mana is only for the costs of a keyword.
    pub has_purposes: bool,
    /// Something adds mana of a type that was just produced.
    pub echoes_mana: bool,
    /// A card can get at the cards outside the game.
    pub reaches_outside: bool,
    /// The mana that an ability would like to have been spent on its own spell, the most wanted first.
    pub wishes: Vec<(AbilityId, ManaType, u32)>,
}

impl PoolBuilder<'_> {
    /// The ability with its deeds made into programs.
    pub(super) fn with_deeds_linked(&mut self, written: &Ability) -> Link<Ability> {
        let (mut ability, mut result) = (written.clone(), Ok(()));
        ability.walk(&mut |node| {
            if node.is::<Linked<Ability>>() || node.is::<Linked<Token>>() || result.is_err() {
                return false;
            }
            result = self.note_casting_word(node);
            true
        });
        // Inner deeds go first, since a linked one is no longer walked into.
        while result.is_ok()
            && let Some(linked) = self.link_one_deed(&mut ability)
        {
            result = linked;
        }
        result.map(|()| ability)
    }

    fn link_one_deed(&mut self, ability: &mut Ability) -> Option<Link<()>> {
        let is_unlinked = |deed: &Deed| deed.0.id == u32::MAX;
        let mut result = None;
        ability.walk(&mut |node| {
            if let Some(deed) = node.downcast_mut::<Deed>()
                && result.is_none()
                && is_unlinked(deed)
                && !deed.0.value.any_node(is_unlinked)
            {
                let mut lowering = Lowering::new(self, Place::Fragment);
                lowering.lower((*deed.0.value).clone());
                let id = lowering.finish(
                    Ability::Spell((*deed.0.value).clone()),
                    AbilityKind::Routine,
                    Zone::NOWHERE,
                );
                result = Some(id.map(|id| deed.0.id = id.0));
            }
            !node.is::<Linked<Ability>>() && !node.is::<Linked<Token>>()
        });
        result
    }

    fn note_casting_word(&mut self, node: &mut dyn Any) -> Link<()> {
        let (index, mut word) = (&mut self.pool.index, None::<&Name>);
        if let Some(Effect::Sequence(steps)) = node.downcast_mut() {
            index.casting.has_riders |= attach_riders(steps);
        }
        let casting = &mut index.casting;
        if let Some(rule) = node.downcast_ref::<CastRule>() {
            use CastRule::*;
            casting.has_permits |= matches!(
                rule,
                MayPlay { .. }
                    | MayCastFor { .. }
                    | SpellsHave { .. }
                    | CastsWithFlash { .. }
                    | CantPlayFrom { .. }
            );
            casting.has_surcharges |= matches!(rule, SpellsPay { .. });
            casting.has_late_prices |= matches!(
                rule,
                SpellsPay { targeting: Some(_), .. } | AbilitiesCost { targeting: Some(_), .. }
            );
            casting.has_ability_rules |= matches!(
                rule,
                AbilitiesCost { .. } | CantActivateAbilities { .. } | ActivatesAtAnyTime { .. }
            );
        } else if let Some(part) = node.downcast_ref::<CostPart>() {
            casting.has_branches |= matches!(part, CostPart::Either(_));
            casting.has_helped_costs |= matches!(part, CostPart::Helped { .. });
            casting.has_deeds |= matches!(part, CostPart::Doing { .. } | CostPart::TakeACounter { .. });
            casting.has_late_prices |= part.any_node(|what: &Ref| *what == Ref::Paid)
                || part.any_node(|filter: &Filter| filter.any_node(|amount: &Amount| *amount == Amount::X));
        } else if let Some(fact) = node.downcast_ref::<CastFact>() {
            casting.keeps_records |=
                matches!(fact, CastFact::WasCast | CastFact::CastFrom { .. } | CastFact::Spent { .. });
            casting.has_purposes |= matches!(fact, CastFact::CostOf { .. });
            word = if let CastFact::CastWith { name } = fact { Some(name) } else { None };
        } else if let Some(amount) = node.downcast_ref::<CastAmount>() {
            use CastAmount::*;
            casting.keeps_records |= matches!(
                amount,
                ManaSpent { .. } | ColorsSpent { .. } | HelpersUsed { .. } | SymbolsPaidWithLife
            );
            if let ManaFrom { source, .. } = amount
                && !casting.sources.contains(source)
            {
                if casting.sources.len() == MOST_SOURCES {
                    return Err(LinkError(format!(
                        "the cards of one match can ask about at most {MOST_SOURCES} kinds of mana source"
                    )));
                }
                casting.sources.push((**source).clone());
                casting.keeps_records = true;
            }
            casting.counts_spells |= matches!(amount, SpellsThisGame { .. });
            casting.has_late_prices |= *amount == TargetCount;
            word = if let TimesPaid { name } = amount { Some(name) } else { None };
        } else if let Some(condition) = node.downcast_ref::<CastCondition>() {
            match condition {
                CastCondition::CastWith { name } => word = Some(name),
                CastCondition::Targets { .. } => casting.has_late_prices = true,
                CastCondition::WasDiscarded => index.history |= Channels::kind(EventKind::MOVE),
                CastCondition::FirstDrawn => index.history |= Channels::kind(EventKind::DRAW),
            }
        } else if let Some(Ability::CostsLess { amount }) = node.downcast_ref() {
            casting.has_late_prices |= amount.any_node(|what: &Ref| *what == Ref::Paid)
                || amount.any_node(|_: &CastCondition| true)
                || amount.any_node(|count: &CastAmount| matches!(count, CastAmount::TimesPaid { .. }));
        } else if let Some(CastEffect::WhenSpent { .. } | CastEffect::LastingMana { .. }) =
            node.downcast_ref()
        {
            return Err(LinkError(
                "`when_spent` and `lasting_mana` must come just after an `add_mana`".into(),
            ));
        }
        let casting = &mut index.casting;
        casting.has_assist |= node.downcast_ref() == Some(&CastAbility::Assist);
        casting.has_splice |= matches!(node.downcast_ref(), Some(CastAbility::Splice { .. }));
        casting.notes_mana |= node.downcast_ref() == Some(&CastEffect::NoteManaSpent);
        casting.echoes_mana |= node.downcast_ref() == Some(&hotcast_model::ManaOutput::TypeProduced);
        casting.reaches_outside |= node.downcast_ref() == Some(&Filter::In { zone: Zone::OUTSIDE });
        if let Some(word) = word.map(Name::symbol).filter(|word| !casting.words.contains(word)) {
            if casting.words.len() > u8::MAX.into() {
                return Err(LinkError("the cards of one match can ask about at most 256 named costs".into()));
            }
            casting.keeps_records = true;
            casting.words.push(word);
        }
        Ok(())
    }

    /// Notes the mana that the ability asks whether its own spell was cast with.
    pub(super) fn note_wishes(&mut self, id: AbilityId, written: &Ability) {
        let casting = &mut self.pool.index.casting;
        if !casting.keeps_records {
            return;
        }
        written.clone().walk(&mut |node| {
            if let Some(CastFact::Spent { mana }) = node.downcast_ref() {
                let count = |kind| mana.pips.iter().filter(|pip| **pip == Pip::Plain(kind)).count() as u32;
                casting.wishes.extend(
                    ManaType::ALL.into_iter().map(|kind| (id, kind, count(kind))).filter(|wish| wish.2 > 0),
                );
            } else if let Some(CastAmount::ColorsSpent { of: Ref::This }) = node.downcast_ref() {
                casting.wishes.extend(ManaType::ALL[..5].iter().map(|kind| (id, *kind, 1)));
            }
            true
        });
    }
}

/// Moves each `when_spent` and `lasting_mana` into the mana that it is about, and says whether there was one.
fn attach_riders(steps: &mut Vec<Effect>) -> bool {
    let before = steps.len();
    steps.dedup_by(|step, earlier| {
        let Effect::AddMana { only_for, .. } = earlier else { return false };
        let rider = match step {
            Effect::Casting(CastEffect::WhenSpent { effect }) => CastFact::Rider(effect.clone()),
            Effect::Casting(CastEffect::LastingMana { combat }) => CastFact::Lasts(*combat),
            _ => return false,
        };
        let anything = || Filter::either([Filter::Anything, CastFact::OtherCosts.into()]);
        let uses = only_for.take().map_or_else(anything, |filter| *filter.value);
        *only_for = Some(Filter::either([uses, rider.into()]).into());
        true
    });
    steps.len() < before
}
