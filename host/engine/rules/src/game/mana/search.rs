//! Choosing which mana abilities to activate.
//!
//! Sources that just tap for one mana are units in a matching. The rest (Signets, filter lands,
//! sources of several mana) are tried in turn, each adding its cost and its output to the matching.

use super::matching::{Matching, Need, Needs, Origin, Unit, Units, assign};
use super::{ANY_TYPE, Due, GENERIC, Kinds, Mana, Plan, Spending};
use crate::prelude::*;
use hotcast_model::ManaType;

/// A dead end with this many activations counts twice against the limit.
const LONG_PAYMENT: usize = 4;

/// One way to use a mana ability.
#[derive(Clone)]
pub(super) struct Activation {
    pub source: Entity,
    pub ability: AbilityId,
    pub output: usize,
    pub units: Vec<Unit>,
    pub cost: Due,
    pub life: i32,
    pub taps: bool,
    pub consumes: bool,
    /// How many times it can be used for one payment.
    pub uses: u32,
    /// The other permanents that pay for it, for which part of its cost, and whether they are tapped.
    pub paid: Entities,
    pub payment_part: usize,
    pub taps_paid: bool,
    /// The kind of the player's counters that it takes, and how many uses they are enough for.
    pub counters: Option<(Symbol, i32)>,
}

pub(super) struct Search<'a> {
    due: &'a Due,
    units: &'a [Unit],
    options: Vec<&'a Activation>,
    /// The kinds that the cost, or an option's, names.
    asked: Kinds,
    life: i32,
    chosen: Vec<usize>,
    budget: u32,
}

impl Activation {
    fn excludes(&self, other: &Activation) -> bool {
        let are_rivals = self.source == other.source
            && self.ability != other.ability
            && ((self.taps && other.taps) || self.consumes || other.consumes);
        let takes_source = |first: &Activation, second: &Activation| {
            first.paid.contains(&second.source)
                && (second.taps || !first.taps_paid)
                && first.source != second.source
        };
        are_rivals
            || self.paid.iter().any(|paid| other.paid.contains(paid))
            || takes_source(self, other)
            || takes_source(other, self)
    }

    /// How much more mana of these kinds it makes than it must spend.
    fn gain(&self, kinds: Kinds) -> i64 {
        self.units.iter().filter(|unit| unit.kinds & kinds != 0).count() as i64
            - symbols_within(&self.cost, kinds)
    }
}

/// How many of a cost's symbols only mana of these kinds can pay.
fn symbols_within(due: &Due, kinds: Kinds) -> i64 {
    let symbols = due.groups.iter().copied().chain([(ANY_TYPE | GENERIC, due.generic)]);
    symbols.filter(|(paid_by, _)| paid_by & !kinds == 0).map(|(_, count)| i64::from(count)).sum()
}

/// A bound on the mana of these kinds that can be had from `units` and from so many uses of each option.
fn most_mana(units: &[Unit], options: &[(&Activation, u32)], kinds: Kinds) -> i64 {
    let fitting = || units.iter().filter(|unit| unit.kinds & kinds != 0);
    let gain = |(option, uses): &(&Activation, u32)| {
        let is_own = |unit: &Unit| unit.origin > Origin::Made && unit.source == option.source;
        let forgone = || i64::from(option.taps && fitting().any(is_own));
        let gain = option.gain(kinds);
        if gain > 0 { (gain - forgone()) * i64::from(*uses) } else { 0 }
    };
    // The outputs of one ability are listed together.
    let abilities = options.chunk_by(|(a, _), (b, _)| (a.source, a.ability) == (b.source, b.ability));
    fitting().count() as i64 + abilities.filter_map(|outputs| outputs.iter().map(gain).max()).sum::<i64>()
}

impl<'a> Search<'a> {
    pub fn new(due: &'a Due, units: &'a [Unit], life: i32, mut options: Vec<&'a Activation>) -> Self {
        // A filter adds no mana, so it helps only by making a kind that is asked for, or by lifting a restriction.
        let costs = options.iter().map(|option| &option.cost).chain([due]);
        let asked = costs.flat_map(|cost| &cost.groups).fold(0, |asked, (kinds, _)| asked | kinds);
        let mut all_units = units.iter().chain(options.iter().flat_map(|option| &option.units));
        if all_units.all(|unit| unit.suits_bill && unit.only_for.is_none()) {
            options.retain(|option| {
                option.gain(Kinds::MAX) > 0 || option.units.iter().any(|unit| unit.kinds & asked != 0)
            });
        }
        options.sort_by_key(|option| !option.cost.is_nothing());
        Search { due, units, options, asked, life, chosen: Vec::new(), budget: crate::limits::WAYS_TO_PAY }
    }

    pub fn has_given_up(&self) -> bool {
        self.budget == 0
    }

    /// Begins with that activation, and keeps it whether it is needed or not.
    pub fn insist_on(&mut self, activation: &Activation) {
        self.chosen.extend(self.options.iter().position(|option| std::ptr::eq(*option, activation)));
    }

    pub fn run(&mut self, wanted: [i8; 5]) -> Option<Plan> {
        let kept = self.chosen.len();
        if !self.extend(0) {
            return None;
        }
        for position in (kept..self.chosen.len()).rev() {
            let removed = self.chosen.remove(position);
            if self.solve(&[], [0; 5]).is_none() {
                self.chosen.insert(position, removed);
            }
        }
        self.plan(wanted)
    }

    fn chosen(&self) -> impl Iterator<Item = &Activation> + Clone {
        self.chosen.iter().map(|index| self.options[*index])
    }

    fn is_open(&self, index: usize) -> bool {
        let option = self.options[index];
        let life = self.chosen().map(|chosen| chosen.life).fold(option.life, i32::saturating_add);
        let used =
            self.chosen().filter(|chosen| (chosen.source, chosen.ability) == (option.source, option.ability));
        // Each ability knows how often the player's counters allow it, but not that others take them too.
        let sharing = self.chosen().filter(|chosen| option.counters.is_some() && chosen.counters.is_some());
        (option.life == 0 || life <= self.life)
            && option.counters.is_none_or(|(_, spare)| (sharing.count() as i32) < spare)
            && (used.count() as u32) < option.uses
            && !self.chosen().any(|chosen| chosen.excludes(option))
    }

    /// The units and needs that the chosen activations leave.
    fn problem(&self) -> (Units, Needs) {
        let is_tapped = |unit: &Unit| {
            let takes = |chosen: &Activation| {
                chosen.paid.contains(&unit.source) && (chosen.taps_paid || !unit.is_mana())
            };
            (unit.origin > Origin::Made || unit.origin == Origin::Picked)
                && self.chosen().any(|chosen| (chosen.taps && chosen.source == unit.source) || takes(chosen))
        };
        let mut units = Units::from_slice(self.units);
        if !self.chosen.is_empty() {
            units.retain(|unit| !is_tapped(unit));
        }
        let mut needs = Needs::new();
        for (step, activation) in (0..).zip(self.chosen()) {
            Need::list(&activation.cost, step, &mut needs);
            units.extend(activation.units.iter().map(|unit| Unit { after: step + 1, ..*unit }));
        }
        (units, needs)
    }

    fn solve(&self, extra: &[Unit], wanted: [i8; 5]) -> Option<(Units, Needs, Matching)> {
        let (mut units, mut needs) = self.problem();
        units.extend_from_slice(extra);
        if needs.len() + self.due.total() as usize > units.len() {
            return None;
        }
        Need::list(self.due, Need::BILL, &mut needs);
        assign(&units, &needs, wanted).map(|matching| (units, needs, matching))
    }

    /// Whether the cost could be met if every option still open were as good as it might be.
    fn has_hope(&self, from: usize) -> bool {
        let open: Vec<(&Activation, u32)> = (0..self.options.len())
            .filter(|index| {
                (*index >= from || !self.options[*index].cost.is_nothing()) && self.is_open(*index)
            })
            .map(|index| self.options[index])
            .map(|option| (option, option.uses.min(self.due.total().clamp(1, 64))))
            .collect();
        let (units, needs) = self.problem();
        let is_enough = |kinds: Kinds| {
            let needed = needs.iter().filter(|need| need.kinds & !kinds == 0).count() as i64;
            most_mana(&units, &open, kinds) >= needed + symbols_within(self.due, kinds)
        };
        let extra = open.iter().flat_map(|(option, uses)| (0..*uses).flat_map(|_| &option.units));
        // Each set of kinds is counted: turning green into white adds nothing to the two together.
        let mut sets = std::iter::successors(Some(self.asked), |set| Some(set.checked_sub(1)? & self.asked));
        is_enough(Kinds::MAX)
            && sets.all(is_enough)
            && self.solve(&extra.copied().collect::<Vec<Unit>>(), [0; 5]).is_some()
    }

    /// Adds activations until the cost can be met. Those that cost no mana come first and in a fixed
    /// order, since their order can't matter; `from` is the first of them still allowed.
    fn extend(&mut self, from: usize) -> bool {
        if self.solve(&[], [0; 5]).is_some() {
            return true;
        }
        // Far into a payment, looking ahead at every step would take most of the time.
        let is_worth_a_look = self.chosen.len() < 2 * LONG_PAYMENT || self.chosen.len().is_power_of_two();
        if self.budget == 0
            || self.chosen.len() > self.due.total().min(200) as usize + 8
            || (is_worth_a_look && !self.has_hope(from))
        {
            return false;
        }
        self.budget -= 1;
        let mut tried: Vec<(AbilityId, usize, usize)> = Vec::new();
        for index in 0..self.options.len() {
            let option = self.options[index];
            let (is_free, key) =
                (option.cost.is_nothing(), (option.ability, option.output, option.units.len()));
            if (is_free && index < from) || tried.contains(&key) || !self.is_open(index) {
                continue;
            }
            tried.push(key);
            self.chosen.push(index);
            let can_start = is_free || {
                let (units, needs) = self.problem();
                assign(&units, &needs, [0; 5]).is_some()
            };
            if can_start && self.extend(if is_free { index } else { self.options.len() }) {
                return true;
            }
            self.chosen.pop();
            // A dead end takes time in proportion to the square of its length.
            self.budget = self.budget.saturating_sub((self.chosen.len().pow(2) / LONG_PAYMENT.pow(2)) as u32);
            if self.budget == 0 {
                break;
            }
        }
        false
    }

    /// The plan that uses the activations chosen so far, if they are enough.
    fn plan(&self, wanted: [i8; 5]) -> Option<Plan> {
        let (units, needs, matching) = self.solve(&[], wanted)?;
        let mut plan = Plan::default();
        plan.activations.extend(self.chosen().map(|activation| (activation.clone(), Spending::new())));
        plan.spend(&units, &needs, &matching);
        Some(plan)
    }
}

impl Plan {
    /// The plan that needs nothing but these units, which is nearly every plan.
    #[inline]
    pub(super) fn without_activations(due: &Due, units: &[Unit], wanted: [i8; 5]) -> Option<Plan> {
        if due.total() as usize > units.len() {
            return None;
        }
        let (mut needs, mut plan) = (Needs::new(), Plan::default());
        Need::list(due, Need::BILL, &mut needs);
        plan.spend(units, &needs, &assign(units, &needs, wanted)?);
        Some(plan)
    }

    /// Adds what the matching uses.
    fn spend(&mut self, units: &[Unit], needs: &[Need], matching: &[Option<u32>]) {
        for (unit, need) in
            units.iter().zip(matching).filter_map(|(unit, need)| Some((unit, needs[(*need)? as usize])))
        {
            if !unit.is_mana() {
                self.helpers.push(unit.source);
                continue;
            }
            let shared = unit.kinds & need.kinds & ANY_TYPE;
            let kind = ManaType::ALL[if shared == 0 { unit.kinds } else { shared }.trailing_zeros() as usize];
            if unit.origin > Origin::Made {
                self.taps.push((unit.source, kind));
                if self.activations.is_empty() {
                    continue;
                }
            }
            let spending = self
                .activations
                .get_mut(usize::from(need.step))
                .map_or(&mut self.spending, |(_, spending)| spending);
            spending.push(Mana { kind, count: 1, source: unit.source, only_for: unit.only_for });
        }
    }
}
