//! Summaries of costs.

use super::subject::{types_named, zone_named};
use crate::prelude::*;
use hotcast_model::{Amount, Cost, CostPart, Filter, ManaCost, Pip, Ref};
use hotcast_plugin_api::magic::{CostFlags, CostSummary, ManaSummary};

pub fn mana(cost: &ManaCost) -> ManaSummary {
    let mut summary = ManaSummary { total: cost.value(), x: cost.x.min(255) as u8, ..ManaSummary::default() };
    for pip in &cost.pips {
        if let Pip::Plain(kind) = pip {
            summary.pips[*kind as usize] += 1;
        }
    }
    summary
}

pub fn colored_symbols(cost: &ManaCost) -> [u8; 5] {
    let colors = |pip: &Pip| ManaCost { pips: vec![*pip], ..ManaCost::default() }.colors().bits();
    std::array::from_fn(|color| cost.pips.iter().filter(|pip| colors(pip) >> color & 1 != 0).count() as u8)
}

pub fn is_self(filter: &Filter) -> bool {
    *filter == Filter::Is(Ref::This)
}

/// Which objects a part of a cost takes, how many, and from where.
pub fn objects(part: &CostPart) -> Option<(&Filter, &Amount, Zone)> {
    match part {
        CostPart::Discard { what, count, .. } => Some((what, count, Zone::HAND)),
        CostPart::Sacrifice { what, count }
        | CostPart::Exile { what, count }
        | CostPart::Tap { what, count }
        | CostPart::ReturnToHand { what, count } => Some((what, count, zone_named(what))),
        _ => None,
    }
}

/// The parts of the cost, taking the first of each choice between costs.
fn leaves(cost: &Cost) -> Vec<&CostPart> {
    let inner = cost.0.iter().flat_map(|part| match part {
        CostPart::Either(ways) => ways.first().map(leaves).unwrap_or_default(),
        CostPart::Helped { cost, .. } => leaves(cost),
        _ => vec![part],
    });
    inner.collect()
}

pub fn summarise(cost: &Cost) -> CostSummary {
    let mut summary = CostSummary::default();
    let mut variable = false;
    let mut number = |amount: &Amount| match amount {
        Amount::Number(number) => (*number).clamp(-1_000_000, 1_000_000),
        _ => {
            variable = true;
            if matches!(amount, Amount::Negative(_)) { -1 } else { 1 }
        }
    };
    for part in leaves(cost) {
        match part {
            CostPart::ExileEnough { .. }
            | CostPart::PayCounters { .. }
            | CostPart::Doing { .. }
            | CostPart::ManaCostOf { .. }
            | CostPart::Times { .. } => summary.flags |= CostFlags::VARIABLE,
            CostPart::Mana(cost) => summary.mana = summary.mana + mana(cost),
            CostPart::TapSymbol(true) => summary.flags |= CostFlags::TAP_SELF,
            CostPart::TapSymbol(false) => summary.flags |= CostFlags::UNTAP_SELF,
            CostPart::Life { amount } => summary.life = summary.life.saturating_add(number(amount)),
            CostPart::Loyalty(change) => {
                (summary.counter, summary.counters) = (counters::LOYALTY, number(change));
                summary.flags |= CostFlags::LOYALTY;
            }
            CostPart::AddCounters { kind, count } => {
                (summary.counter, summary.counters) = (kind.0.symbol(), number(count))
            }
            CostPart::RemoveCounters { kind, count } => {
                (summary.counter, summary.counters) = (kind.0.symbol(), -number(count));
            }
            _ => {}
        }
        let Some((filter, count, zone)) = objects(part) else { continue };
        let (own, tally) = match (part, zone) {
            (CostPart::Tap { .. }, _) => (CostFlags::TAP_SELF, &mut summary.taps),
            (CostPart::ReturnToHand { .. }, _) => (CostFlags::RETURN_SELF, &mut summary.returns),
            (_, Zone::BATTLEFIELD) => (CostFlags::SPEND_SELF, &mut summary.sacrifices),
            (_, Zone::HAND) => (CostFlags::SPEND_SELF, &mut summary.discards),
            _ => (CostFlags::SPEND_SELF, &mut summary.exiles),
        };
        if is_self(filter) {
            summary.flags |= own;
        } else {
            *tally = tally.saturating_add(number(count).clamp(0, 50) as u8).min(50);
            summary.types |= types_named(filter);
        }
    }
    summary.flags |= if variable { CostFlags::VARIABLE } else { CostFlags::empty() };
    summary
}

/// A cost as one number of mana, as [`EffectSummary::price`](hotcast_plugin_api::magic::EffectSummary::price) has it.
pub fn price(cost: &CostSummary) -> i32 {
    let objects = [cost.sacrifices, cost.discards, cost.returns].map(i32::from);
    cost.mana.total as i32 + i32::from(cost.taps) + 4 * objects.iter().sum::<i32>()
}
