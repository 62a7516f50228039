//! The mana abilities that the solver can use, beyond those that just tap for one.

use super::matching::{Origin, Unit};
use super::search::Activation;
use super::solver::useful_count;
use super::{Bill, Due};
use crate::pool::ManaAbility;
use crate::prelude::*;
use hotcast_model::{Amount, CostPart, Filter, ManaOutput, ManaType, Ref};

/// How many different sets of objects are tried for one ability's cost.
const MOST_PAYMENTS: usize = 24;

impl Game<'_> {
    pub(super) fn activations(&self, bill: &Bill, due: &Due) -> Vec<Activation> {
        let mut activations = Vec::new();
        let hand = self.player(bill.payer).hand.iter().copied().filter(|slot| {
            self.pool.index.casting.has_mana_in_hand
                && bill.spell.as_ref().is_none_or(|(spell, _)| spell.slot != *slot)
        });
        for slot in self.battlefield.select(|row| row.of(bill.payer) & row[Group::Mana]).chain(hand) {
            let (source, object) = (self.entity(slot), self.at(slot));
            let is_plain = !object.has(Has::COMPLEX_MANA)
                && !self.pool.index.has_mana_triggers
                && object.zone != Zone::HAND;
            if is_plain || object.has_rule(Rules::CANT_ACTIVATE) {
                continue;
            }
            let bonus = self.bonus_mana(source, bill.payer);
            for ability in
                self.land_mana_abilities(object).chain(object.grants(self.pool).map(|grant| grant.ability))
            {
                let def = self.pool.ability(ability);
                let Some(mana) = def.automatic_mana().filter(|_| def.zone == object.zone) else { continue };
                let cant_tap =
                    mana.taps && (!self.can_tap_for_mana(object) || bill.tapping.contains(&source));
                let is_needed = mana.consumes
                    && (bill.losing.contains(&source)
                        || bill.ability_of == Some(source) && object.zone == Zone::HAND);
                if (mana.simple == 0 || !bonus.is_empty()) && !cant_tap && !is_needed {
                    self.add_uses(bill, due, (source, ability, mana), &bonus, &mut activations);
                }
            }
        }
        activations
    }

    /// Adds an activation for each output of the ability, with each set of objects that could pay for it.
    fn add_uses(
        &self,
        bill: &Bill,
        due: &Due,
        (source, ability, mana): (Entity, AbilityId, &ManaAbility),
        bonus: &[(Entity, Option<ManaType>)],
        activations: &mut Vec<Activation>,
    ) {
        let Some(rules) = self.pool.ability(ability).activation() else { return };
        let (object, mut cost, mut life) = (self.object(source), Due::default(), 0);
        let scope = Scope::of(source, object);
        let mut uses = if mana.taps || rules.once_each_turn || rules.once { 1 } else { u32::MAX };
        let (mut payments, mut payment_part, mut taps_paid) = (vec![Entities::new()], 0, false);
        for (index, part) in rules.cost.0.iter().enumerate() {
            match part {
                CostPart::Mana(mana) => cost.add(mana, 1),
                CostPart::Life { amount: Amount::Number(amount) } => life = *amount,
                CostPart::RemoveCounters { kind, count: Amount::Number(count) } => {
                    uses = uses.min((object.counters(kind.0.symbol()) / (*count).max(1)) as u32);
                }
                CostPart::PayCounters { kind, count: Amount::Number(count) } => {
                    uses = uses
                        .min((bill.spare_counters(self, kind.0.symbol()).max(0) / (*count).max(1)) as u32);
                }
                CostPart::Sacrifice { what: Filter::Is(Ref::This), .. }
                    if !self.can_be_sacrificed(source) =>
                {
                    return;
                }
                CostPart::Sacrifice { what: Filter::Is(Ref::This), .. } | CostPart::Exile { .. } => {
                    uses = uses.min(1)
                }
                CostPart::Sacrifice { what, count: Amount::Number(count) }
                | CostPart::Tap { what, count: Amount::Number(count) } => {
                    taps_paid = matches!(part, CostPart::Tap { .. });
                    let unfit = (taps_paid && mana.taps).then_some(source);
                    (payments, payment_part) =
                        (self.payments(bill, what, &scope, *count as usize, taps_paid, unfit), index);
                    uses = uses.min(payments.len() as u32);
                }
                _ => {}
            }
        }
        if self.pool.index.casting.has_ability_rules {
            cost.adjust(self.change_of_price(bill.payer, source, ability, cost.total(), &|_, _, _| false));
        }
        let affordable = uses > 0 && self.may_activate_now(ability, rules, &scope);
        let in_all = if affordable { self.quantity(&mana.times, &scope) } else { 0 };
        let times = if affordable { useful_count(in_all, due) } else { 0 };
        let bit = |kind: &ManaType| 1u8 << *kind as u8;
        let outputs: Vec<Vec<u8>> = match &mana.output {
            _ if times == 0 => return,
            ManaOutput::Combination(kinds) => vec![vec![kinds.iter().fold(0, |all, kind| all | bit(kind))]],
            output => {
                self.outputs(output, &scope).iter().map(|kinds| kinds.iter().map(bit).collect()).collect()
            }
        };
        for paid in payments {
            for (output, kinds) in outputs.iter().enumerate() {
                let total = in_all.saturating_mul(kinds.len() as i32);
                let instead = self.mana_instead(source, total).filter(|_| mana.taps).map(|kind| [bit(&kind)]);
                let (kinds, times) = instead.as_ref().map_or((&kinds[..], times), |kind| (&kind[..], 1));
                let unit = |kinds: &u8| self.unit(bill, source, *kinds, Origin::Made, mana.only_for);
                let extra = bonus.iter().filter(|_| mana.taps);
                let like = kinds
                    .first()
                    .filter(|first| first.is_power_of_two() && kinds.iter().all(|kind| kind == *first));
                let extra = extra.filter_map(|(from, kind)| {
                    Some(self.unit(
                        bill,
                        *from,
                        kind.as_ref().map(bit).or(like.copied())?,
                        Origin::Made,
                        None,
                    ))
                });
                let units: Vec<Unit> = (0..times).flat_map(|_| kinds.iter().map(unit)).chain(extra).collect();
                let (taps, consumes, cost, paid) = (mana.taps, mana.consumes, cost.clone(), paid.clone());
                let counters = mana
                    .spends_counters
                    .map(|(kind, each)| (kind, bill.spare_counters(self, kind) / each.max(1)));
                activations.push(Activation {
                    source,
                    ability,
                    output,
                    units,
                    cost,
                    life,
                    taps,
                    consumes,
                    uses,
                    paid,
                    payment_part,
                    taps_paid,
                    counters,
                });
            }
        }
    }

    /// Sets of the payer's permanents to tap or sacrifice, no two with one in common, the least missed first.
    fn payments(
        &self,
        bill: &Bill,
        what: &Filter,
        scope: &Scope,
        count: usize,
        taps: bool,
        unfit: Option<Entity>,
    ) -> Vec<Entities> {
        let mut fitting = self.all_fitting(what, scope);
        fitting.retain(|entity| {
            let is_spoken_for = match taps {
                true => self.object(*entity).is_tapped() || bill.tapping.contains(entity),
                false => {
                    bill.losing.contains(entity)
                        || bill.tapping.contains(entity)
                        || bill.ability_of == Some(*entity)
                        || !self.can_be_sacrificed(*entity)
                }
            };
            self.permanent(*entity).is_some_and(|object| object.controller == bill.payer)
                && !is_spoken_for
                && Some(*entity) != unfit
        });
        fitting.sort_by_key(|entity| {
            let object = self.object(*entity);
            let is_useful = if taps {
                object.traits.mana != 0 && self.can_tap_for_mana(object)
            } else {
                *entity == scope.source
            };
            (
                is_useful,
                taps && !object.is_summoning_sick(),
                !object.is_token(),
                self.pool.face(object.traits.face).mana_value,
            )
        });
        fitting.chunks_exact(count.max(1)).take(MOST_PAYMENTS).map(Entities::from_slice).collect()
    }
}
