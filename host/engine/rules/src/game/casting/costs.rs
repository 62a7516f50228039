//! What a draft's cost comes to, and whether it can be paid (rules 118 and 601.2f).

use super::options::Price;
use super::parts::{Fate, chosen_objects, open_branch};
use super::{Draft, DraftKind, Stage};
use crate::game::eval::{HELPERS, PAID};
use crate::game::mana::{Bill, Due, Helper, Plan};
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Ability, Amount, CastAmount, CastCondition, CastRule, CastTerm, Cost, CostPart, Effect, Filter,
    KeywordName, Ref,
};

/// Rule 702.37a.
const FACE_DOWN_COST: i32 = 3;
/// What a discount is taken to be until the targets or optional costs that decide it are chosen.
const HOPED_FOR_DISCOUNT: i32 = 20;

impl<'p> Game<'p> {
    /// Whether it costs no more than {T} and a fixed amount of mana, so that there is nothing to ask.
    #[inline]
    pub(super) fn has_plain_cost(&self, draft: &Draft) -> bool {
        match draft.kind {
            DraftKind::Trigger => true,
            DraftKind::Spell => {
                self.has_only_its_mana_cost(draft) && self.printed_due(draft).is_none_or(|due| due.x == 0)
            }
            DraftKind::Activation => {
                self.pool.ability(draft.ability).activation().is_some_and(|it| it.is_plain && it.due.x == 0)
            }
            DraftKind::TurnFaceUp | DraftKind::Payment { .. } | DraftKind::Retarget => false,
        }
    }

    #[inline]
    fn printed_due(&self, draft: &Draft) -> Option<&'p Due> {
        self.pool.face(draft.option.face).due.as_ref().filter(|_| draft.option.price == Price::Printed)
    }

    /// The mana cost of the card, as it is played if it is the draft's own.
    fn mana_cost_of(&self, of: &Ref, draft: &Draft) -> Option<&'p hotcast_model::ManaCost> {
        let face = match (of, draft.kind) {
            (Ref::This, DraftKind::Spell) => draft.option.face,
            _ => self.object(*self.find(of, &draft.scope).first()?).traits.face,
        };
        self.pool.face(face).written.cost.as_ref()
    }

    /// The mana in a cost that is all mana.
    pub(super) fn due_of(&self, cost: &Cost, scope: &Scope) -> Due {
        let mut due = Due::default();
        for part in &cost.0 {
            match part {
                CostPart::Mana(mana) => due.add(mana, 1),
                CostPart::ManaCostOf { of } => {
                    let faces = self
                        .find(of, scope)
                        .into_iter()
                        .map(|card| self.pool.face(self.object(card).traits.face));
                    faces.filter_map(|face| face.written.cost.as_ref()).for_each(|mana| due.add(mana, 1));
                }
                _ => {}
            }
        }
        due.adjust(scope.memory.x.saturating_mul(due.x as i32));
        due
    }

    pub(super) fn has_x(&self, draft: &Draft) -> bool {
        let is_x = |amount: &Amount| {
            matches!(amount, Amount::X) || matches!(amount, Amount::Negative(inner) if **inner == Amount::X)
        };
        self.printed_due(draft).is_some_and(|due| due.x > 0)
            || self.cost_parts(draft).iter().any(|(part, _)| match part {
                CostPart::Mana(mana) => mana.x > 0,
                CostPart::ManaCostOf { of } => self.mana_cost_of(of, draft).is_some_and(|mana| mana.x > 0),
                CostPart::Life { amount }
                | CostPart::Loyalty(amount)
                | CostPart::RemoveCounters { count: amount, .. }
                | CostPart::TakeCounters { count: amount, .. }
                | CostPart::PayCounters { count: amount, .. }
                | CostPart::Times { count: amount, .. } => is_x(amount),
                _ => chosen_objects(part)
                    .is_some_and(|objects| is_x(objects.count) || self.is_sought_by_x(&objects)),
            })
    }

    /// Whether objects are picked for just one part of the cost, so that none is needed for another.
    pub(super) fn has_one_object_cost(&self, draft: &Draft) -> bool {
        let parts = self.cost_parts(draft);
        let mut picked =
            parts.iter().filter_map(|(part, _)| chosen_objects(part)).filter(|objects| !objects.is_source());
        let is_reduced = parts.iter().any(|(part, _)| matches!(part, CostPart::Reduced { .. }));
        picked.nth(1).is_none() && !is_reduced && self.helpers(draft).is_empty()
    }

    /// Whether the choice of targets may change the cost.
    pub(super) fn cost_names_target(&self, draft: &Draft) -> bool {
        (self.pool.index.casting.has_late_prices && draft.kind != DraftKind::Trigger)
            || self.cast_rules(draft).any(|(_, rule)| matches!(rule, Ability::CostsLess { .. }))
    }

    /// How much mana the cost comes to.
    pub(super) fn mana_due(&self, draft: &Draft) -> i32 {
        self.with_bill(draft, |bill| bill.due.total() as i32).unwrap_or(0)
    }

    /// How much generic mana it comes to without assistance.
    pub(super) fn generic_due(&self, draft: &Draft) -> u32 {
        self.with_bill(&Draft { stage: Stage::Complete, ..draft.clone() }, |bill| bill.due.generic)
            .unwrap_or(0)
    }

    /// Shows `read` the mana to pay, unless some other part of the cost can't be paid.
    #[inline]
    fn with_bill<T>(&self, draft: &Draft, read: impl FnOnce(&mut Bill) -> T) -> Option<T> {
        let due = self.printed_due(draft).cloned().unwrap_or_default();
        let mut bill = Bill { payer: draft.player, due, ..Bill::default() };
        self.draw_up(draft, &mut bill).map(|()| read(&mut bill))
    }

    fn draw_up(&self, draft: &Draft, bill: &mut Bill<'p>) -> Option<()> {
        let (scope, source) = (&draft.scope, draft.scope.source);
        let counters_on_source = |kind| self.permanent(source).map(|object| object.counters(kind));
        let parts = self.cost_parts(draft);
        for (index, &(part, times)) in parts.iter().enumerate() {
            let total = |amount| self.quantity(amount, scope).saturating_mul(times);
            match part {
                CostPart::Mana(mana) => bill.due.add(mana, times as u32),
                // Until the card is picked, its cost is hoped to be nothing.
                CostPart::ManaCostOf { of: Ref::Paid }
                    if draft.stage <= Stage::Costs && scope.bound(PAID).next().is_none() => {}
                CostPart::ManaCostOf { of } => bill.due.add(self.mana_cost_of(of, draft)?, times as u32),
                CostPart::Life { amount } => bill.life = bill.life.saturating_add(total(amount)),
                CostPart::TapSymbol(taps) => {
                    self.permanent(source)
                        .filter(|object| object.is_tapped() != *taps && !self.is_too_new(object))?;
                    bill.tapping.push(source);
                }
                CostPart::RemoveCounters { kind, count } => {
                    _ = counters_on_source(kind.0.symbol()).filter(|has| *has >= total(count))?
                }
                CostPart::PayCounters { kind, count } => {
                    let kind = kind.0.symbol();
                    bill.counters.push((kind, total(count)));
                    (bill.spare_counters(self, kind) >= 0).then_some(())?;
                }
                // Rule 701.17b.
                CostPart::Doing { effect } if let Effect::Mill { count, .. } = &*effect.0.value => {
                    (self.player(draft.player).library.len() >= total(count) as usize).then_some(())?;
                }
                CostPart::AddCounters { kind, .. } => {
                    self.permanent(source).filter(|_| !self.refuses_counters(source, kind.0.symbol()))?;
                }
                CostPart::UsesEachTurn { most } => {
                    let uses = self.turn.used.iter().filter(|used| **used == (source, draft.ability)).count();
                    ((uses as i32) < self.quantity(most, scope)).then_some(())?;
                }
                CostPart::Loyalty(change) => {
                    counters_on_source(counters::LOYALTY)
                        .filter(|has| has.saturating_add(self.amount(change, scope)) >= 0)?;
                }
                _ => self.draw_up_objects(draft, index, part, times, bill)?,
            }
        }
        if matches!(draft.kind, DraftKind::Payment { .. })
            && parts.iter().any(|(part, _)| matches!(part, CostPart::ManaCostOf { .. }))
        {
            // Rule 107.3h.
            bill.due.x = 0;
        }
        if self.pool.index.casting.has_purposes {
            bill.purposes = self.purposes(draft, bill.due.x > 0);
        }
        bill.due.adjust(scope.memory.x.saturating_mul(bill.due.x as i32));
        let mut change = match draft.kind {
            DraftKind::Spell => self.apply_spell_rules(draft, bill),
            DraftKind::Activation => self.apply_ability_rules(draft, bill),
            _ => 0,
        };
        // Increases come before reductions (rule 601.2f).
        bill.due.adjust(change.max(0));
        change = change.min(0);
        for &(part, times) in &parts {
            if let CostPart::Reduced { by, times: count } = part {
                bill.due.reduce(
                    &self.due_of(by, self.hopeful_scope(by, draft).as_ref().unwrap_or(scope)),
                    self.discount(count, draft).saturating_mul(times) as u32,
                );
            }
        }
        bill.due.adjust(change);
        if self.at(draft.player.0.into()).is_restricted() && draft.kind == DraftKind::Spell {
            self.apply_floors(draft, bill);
        }
        if self.seeks_assistance(draft) {
            bill.due.adjust(-self.assistance(draft, bill.due.generic));
        }
        if !draft.option.rules.is_empty() || self.pool.index.casting.has_helped_costs {
            for (entity, colored) in self.helpers(draft) {
                let is_picked = scope.bound(HELPERS).any(|picked| picked == entity);
                bill.tapping.extend(is_picked.then_some(entity));
                bill.helpers.push(Helper { entity, colored, is_picked });
            }
        }
        // Rule 119.4.
        (bill.life == 0 || bill.life <= self.payable_life(draft.player)).then_some(())
    }

    fn draw_up_objects(
        &self,
        draft: &Draft,
        index: usize,
        part: &CostPart,
        times: i32,
        bill: &mut Bill,
    ) -> Option<()> {
        let Some(objects) = chosen_objects(part) else { return Some(()) };
        let due = self.quantity(objects.count, &draft.scope).saturating_mul(times);
        let is_enough = if objects.is_open {
            let mut candidates = self.cost_candidates(draft, &objects);
            candidates.retain(|entity| {
                objects.fate != Fate::Tapped || self.power_to_pay_for(*entity, draft.ability) > 0
            });
            self.total_paid(draft, part, draft.paid_for(index).chain(candidates)) >= due
        } else {
            let needed = (due as usize).saturating_sub(draft.paid_for(index).count());
            needed == 0
                || (draft.stage <= Stage::X && self.is_sought_by_x(&objects))
                || self.cost_candidates_up_to(needed, draft, &objects).len() >= needed
        };
        let paid = draft.paid_for(index).chain(objects.is_source().then_some(draft.scope.source));
        match objects.fate {
            Fate::Tapped => bill.tapping.extend(paid),
            _ => bill.losing.extend(paid),
        }
        is_enough.then_some(())
    }

    /// The amount of a reduction, or the most that it might be if that depends on choices still to come.
    fn discount(&self, amount: &Amount, draft: &Draft) -> i32 {
        if !self.pool.index.casting.has_late_prices || draft.stage > Stage::Costs {
            return self.quantity(amount, &draft.scope);
        }
        let by_targets = || {
            amount.any_node(|test: &CastCondition| matches!(test, CastCondition::Targets { .. }))
                || amount.any_node(|count: &CastAmount| *count == CastAmount::TargetCount)
        };
        let by_options = || {
            amount.any_node(|test: &CastCondition| matches!(test, CastCondition::CastWith { .. }))
                || amount.any_node(|count: &CastAmount| matches!(count, CastAmount::TimesPaid { .. }))
        };
        if (draft.stage <= Stage::Targets && by_targets()) || (draft.stage <= Stage::Kicker && by_options()) {
            return HOPED_FOR_DISCOUNT;
        }
        self.quantity(amount, self.hopeful_scope(amount, draft).as_ref().unwrap_or(&draft.scope))
    }

    /// For a reduction that depends on objects still to be picked, a scope in which all that could be are `paid`.
    fn hopeful_scope(&self, reduction: &(impl Node + Clone), draft: &Draft) -> Option<Scope> {
        let is_open = self.pool.index.casting.has_late_prices && draft.stage <= Stage::Costs;
        let mut scope =
            (is_open && reduction.any_node(|what: &Ref| *what == Ref::Paid)).then(|| draft.scope.clone())?;
        for objects in self.cost_parts(draft).iter().filter_map(|(part, _)| chosen_objects(part)) {
            self.cost_candidates(draft, &objects).into_iter().for_each(|entity| scope.add(PAID, entity, -1));
        }
        Some(scope)
    }

    /// What `cost_of` calls the cost.
    fn purposes(&self, draft: &Draft, has_x: bool) -> Vec<Symbol> {
        let mut purposes = match draft.kind {
            DraftKind::Activation | DraftKind::Payment { .. } => {
                self.pool.ability(draft.ability).keywords.clone()
            }
            DraftKind::TurnFaceUp => vec![Symbol::of(hotcast_model::TURNING_FACE_UP)],
            DraftKind::Spell | DraftKind::Trigger | DraftKind::Retarget => Vec::new(),
        };
        purposes.extend(has_x.then_some(Symbol::of(hotcast_model::WITH_X)));
        purposes
    }

    /// Returns how much more generic mana the spell costs.
    fn apply_spell_rules(&self, draft: &Draft, bill: &mut Bill<'p>) -> i32 {
        let (source, spell) = (draft.scope.source, self.as_spell(draft));
        let mut change = if draft.option.is_face_down() { FACE_DOWN_COST } else { 0 };
        for (_, rule, scope) in self.rules_for(draft.player) {
            if let CastRule::SpellsCost { spell: filter, more } = rule
                && self.object_fits(filter, source, &spell, &scope)
            {
                change = change.saturating_add(self.amount(more, &scope.about(source)));
            }
        }
        for (_, rule) in self.cast_rules(draft) {
            match rule {
                Ability::CostsLess { amount } => change = change.saturating_sub(self.discount(amount, draft)),
                Ability::SpendOnly { from } => bill.only_from = Some(from),
                _ => {}
            }
        }
        for (term, _) in self.terms(&draft.option, draft.player) {
            if matches!(term, CastTerm::AnyMana | CastTerm::AnyColor) {
                bill.due.take_any_mana(*term == CastTerm::AnyMana);
            }
        }
        bill.spell = Some((source, spell));
        change
    }

    /// Returns how much more generic mana the ability costs.
    fn apply_ability_rules(&self, draft: &Draft, bill: &mut Bill<'p>) -> i32 {
        let source = draft.scope.source;
        bill.ability_of = (!self.pool.ability(draft.ability).is_special_action()).then_some(source);
        let is_aimed =
            |filter: &Filter, scope: &Scope, is_less| self.is_aimed_at(draft, filter, scope, is_less);
        self.change_of_price(draft.player, source, draft.ability, bill.due.total(), &is_aimed)
    }

    /// How much more than its `printed` mana the player pays for an ability. Only a rule that names its keyword
    /// changes the cost of a special action.
    pub(crate) fn change_of_price(
        &self,
        player: Player,
        source: Entity,
        ability: AbilityId,
        printed: u32,
        is_aimed: &dyn Fn(&Filter, &Scope, bool) -> bool,
    ) -> i32 {
        let (def, mut change, mut floored) = (self.pool.ability(ability), 0i32, 0i32);
        for (_, rule, scope) in self.rules_for(player) {
            let CastRule::AbilitiesCost { source: filter, more, keyword, keeps_one, mana, targeting } = rule
            else {
                continue;
            };
            let is_named = |it: &KeywordName| matches!(it, KeywordName::Scripted(name) if def.keywords.contains(&name.symbol()));
            if !keyword.as_ref().map_or(!def.is_special_action(), is_named)
                || !self.fits(filter, source, &scope)
            {
                continue;
            }
            let more = self.amount(more, &scope.about(source));
            if (!def.is_mana_ability() || (*mana && more < 0))
                && targeting.as_ref().is_none_or(|it| is_aimed(it, &scope, more < 0))
            {
                let sum = if *keeps_one { &mut floored } else { &mut change };
                *sum = sum.saturating_add(more);
            }
        }
        let room = (printed as i32).saturating_add(change.max(0)).saturating_sub(1).max(0);
        change.saturating_add(floored.max(-room))
    }

    fn apply_floors(&self, draft: &Draft, bill: &mut Bill) {
        for (_, rule, scope) in self.rules_for(draft.player) {
            if let CastRule::SpellsCostAtLeast { amount } = rule {
                bill.at_least = bill.at_least.max(self.quantity(amount, &scope) as u32);
            }
        }
        if bill.due.is_fixed() {
            bill.due.adjust(bill.at_least.saturating_sub(bill.due.total()) as i32);
        }
    }

    /// Whether the cost can be paid, given the choices made so far.
    pub(super) fn can_afford(&self, draft: &Draft) -> bool {
        if self.pool.index.casting.has_branches
            && let Some(ways) = open_branch(&self.cost_parts(draft))
        {
            return (0..ways.len() as u8).any(|way| {
                let mut chosen = draft.clone();
                chosen.branches.push(way);
                self.can_afford(&chosen)
            });
        }
        let can_pay = |bill: &mut Bill| {
            let taps_a_source = bill.tapping.iter().any(|entity| self.object(*entity).has(Has::MANA));
            let is_plain = bill.only_from.is_none() && bill.helpers.is_empty() && !taps_a_source;
            let quick = || is_plain.then(|| self.covers(&self.supply(draft.player), &bill.due)).flatten();
            bill.due.is_nothing() || quick().unwrap_or_else(|| self.plan_payment(bill).is_some())
        };
        self.with_bill(draft, can_pay).unwrap_or(false)
    }

    pub(super) fn plan_for(&self, draft: &Draft) -> Option<Plan> {
        if draft.kind == DraftKind::Trigger || draft.option.price == Price::Land {
            return Some(Plan::default());
        }
        self.with_bill(draft, |bill| {
            let named = draft.scope.targets().chain([draft.scope.source]);
            bill.involved
                .extend(named.filter(|entity| self.permanent(*entity).is_some_and(|it| it.has(Has::MANA))));
            bill.seeks_riders = self.pool.index.casting.has_riders && draft.kind == DraftKind::Spell;
            let plan = self.plan_payment(bill)?;
            Some(match self.pool.index.casting.wishes.is_empty() {
                true => plan,
                false => self.plan_as_wished(bill, draft.option.face, plan),
            })
        })?
    }
}
