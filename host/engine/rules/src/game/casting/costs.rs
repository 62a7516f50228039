//! What a draft costs, whether that can be paid, and the events that pay it (rules 118 and 601.2f).

use super::{Draft, DraftKind, Way};
use crate::game::eval::{HELPERS, PAID, zones_of};
use crate::game::mana::{Bill, Due, Helper, Plan};
use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::{Ability, Amount, CastRule, Cost, CostPart, Filter, Modification, Ref};

/// Rule 702.37a.
const FACE_DOWN_COST: i32 = 3;
/// No other cost is paid with objects that stay as they are.
const UNATTACH: Purpose = Purpose::OTHER;

/// Each part, and how many times over it is due.
type Parts<'p> = SmallVec<[(&'p CostPart, i32); 4]>;

/// A part of a cost that is paid with objects.
pub(super) struct Objects<'p> {
    pub what: &'p Filter,
    pub count: &'p Amount,
    pub purpose: Purpose,
    random: bool,
}

pub(super) fn chosen_objects(part: &CostPart) -> Option<Objects<'_>> {
    let (what, count, purpose) = match part {
        CostPart::Sacrifice { what, count } => (what, count, Purpose::SACRIFICE),
        CostPart::Discard { what, count, .. } => (what, count, Purpose::DISCARD),
        CostPart::Exile { what, count } => (what, count, Purpose::EXILE),
        CostPart::Tap { what, count } | CostPart::TapPower { what, power: count } => {
            (what, count, Purpose::TAP)
        }
        CostPart::ReturnToHand { what, count } => (what, count, Purpose::TO_HAND),
        CostPart::Unattach { what } => (what, &Amount::Number(1), UNATTACH),
        _ => return None,
    };
    Some(Objects { what, count, purpose, random: matches!(part, CostPart::Discard { random: true, .. }) })
}

impl Objects<'_> {
    fn is_source(&self) -> bool {
        matches!(self.what, Filter::Is(Ref::This))
    }

    pub fn needs_choice(&self) -> bool {
        !self.is_source() && !self.random
    }
}

impl Draft {
    /// The objects picked for one part of the cost.
    pub(super) fn paid_for(&self, part: usize) -> impl Iterator<Item = Entity> + '_ {
        let picks =
            self.scope.bindings.iter().filter(move |pick| pick.slot == PAID && pick.number == part as i32);
        picks.map(|pick| pick.entity)
    }
}

impl<'p> Game<'p> {
    /// Everything but a spell's own mana cost.
    #[inline]
    pub(super) fn cost_parts(&self, draft: &Draft) -> Parts<'p> {
        let mut parts = Parts::new();
        let mut add = |cost: &'p Cost, times| cost.0.iter().for_each(|part| parts.push((part, times)));
        match draft.kind {
            DraftKind::Trigger | DraftKind::Retarget => {}
            DraftKind::Spell(_) if !self.object(draft.scope.source).has(Has::CAST_RULES) => {}
            DraftKind::Spell(way) => {
                for (id, rule) in self.cast_rules(draft) {
                    match rule {
                        Ability::AdditionalCost { cost } => add(cost, 1),
                        Ability::AlternativeCost { cost, .. } if way == Way::Alternative(id) => add(cost, 1),
                        Ability::Kicker { cost, .. } | Ability::Buyback { cost } => {
                            draft
                                .kickers
                                .iter()
                                .filter(|(kicker, _)| *kicker == id)
                                .for_each(|(_, times)| add(cost, *times));
                        }
                        _ => {}
                    }
                }
            }
            DraftKind::Payment { pc, times } => {
                if let Op::Pay { cost, .. } = &self.pool.ability(draft.ability).program[pc] {
                    add(cost, times);
                }
            }
            DraftKind::Activation | DraftKind::TurnFaceUp => match &self.pool.ability(draft.ability).kind {
                AbilityKind::Activated(activation) => add(&activation.cost, 1),
                AbilityKind::Passive(Ability::Morph { cost }) => add(cost, 1),
                _ => {}
            },
        }
        parts
    }

    /// Whether it costs no more than {T} and a fixed amount of mana, so that there is nothing to ask.
    #[inline]
    pub(super) fn has_plain_cost(&self, draft: &Draft) -> bool {
        match draft.kind {
            DraftKind::Trigger => true,
            DraftKind::Spell(Way::Normal) => {
                !self.object(draft.scope.source).has(Has::CAST_RULES)
                    && self.printed_due(draft).is_none_or(|due| due.x == 0)
            }
            DraftKind::Activation => {
                self.pool.ability(draft.ability).activation().is_some_and(|it| it.is_plain && it.due.x == 0)
            }
            _ => false,
        }
    }

    #[inline]
    fn printed_due(&self, draft: &Draft) -> Option<&'p Due> {
        let face = self.pool.face(self.object(draft.scope.source).traits.face);
        face.due.as_ref().filter(|_| draft.kind == DraftKind::Spell(Way::Normal))
    }

    pub(super) fn has_x(&self, draft: &Draft) -> bool {
        let is_x = |amount: &Amount| {
            matches!(amount, Amount::X) || matches!(amount, Amount::Negative(inner) if **inner == Amount::X)
        };
        self.printed_due(draft).is_some_and(|due| due.x > 0)
            || self.cost_parts(draft).iter().any(|(part, _)| match part {
                CostPart::Mana(mana) => mana.x > 0,
                CostPart::Life { amount }
                | CostPart::Loyalty(amount)
                | CostPart::RemoveCounters { count: amount, .. } => is_x(amount),
                _ => chosen_objects(part).is_some_and(|objects| is_x(objects.count)),
            })
    }

    /// Whether objects are picked for just one part of the cost, so that none is needed for another.
    pub(super) fn has_one_object_cost(&self, draft: &Draft) -> bool {
        let parts = self.cost_parts(draft);
        let mut picked =
            parts.iter().filter_map(|(part, _)| chosen_objects(part)).filter(|objects| !objects.is_source());
        picked.nth(1).is_none() && self.helpers(draft).is_empty()
    }

    /// Whether the choice of targets may change the cost.
    pub(super) fn cost_names_target(&self, draft: &Draft) -> bool {
        self.cast_rules(draft).any(|(_, rule)| matches!(rule, Ability::CostsLess { .. }))
    }

    /// The card as it will be on the stack, for the filters that test spells.
    pub(super) fn as_spell(&self, draft: &Draft) -> Object {
        let mut spell = self.object(draft.scope.source).clone();
        if draft.kind == DraftKind::Spell(Way::FaceDown) {
            spell.status.insert(Status::FACE_DOWN);
            spell.reset_traits(self.pool);
        }
        (spell.zone, spell.controller) = (Zone::STACK, draft.player);
        spell.remember(draft.scope.memory);
        spell
    }

    /// The payer's objects that can still be picked for the part.
    pub(super) fn cost_candidates(&self, draft: &Draft, objects: &Objects) -> Entities {
        self.cost_candidates_up_to(usize::MAX, draft, objects)
    }

    pub(super) fn cost_candidates_up_to(&self, most: usize, draft: &Draft, objects: &Objects) -> Entities {
        let scope = &Scope { chooser: draft.player, ..draft.scope.clone() };
        let parts = self.cost_parts(draft);
        let is_tap = objects.purpose == Purpose::TAP;
        // Tapping a permanent doesn't stop it being sacrificed as well, but nothing is used up twice.
        let is_spoken_for = |entity: Entity| {
            parts.iter().enumerate().any(|(index, (part, _))| match chosen_objects(part) {
                Some(other) if (other.purpose == Purpose::TAP) != is_tap => false,
                Some(other) if other.is_source() => entity == scope.source && !objects.is_source(),
                Some(_) => draft.paid_for(index).any(|picked| picked == entity),
                None => is_tap && matches!(part, CostPart::TapSymbol(true)) && entity == scope.source,
            })
        };
        let anywhere = objects.purpose == Purpose::DISCARD
            || (objects.purpose == Purpose::EXILE && zones_of(objects.what) > 1);
        let mut found = Entities::new();
        let mut consider = |entity: Entity, object: &Object| {
            let is_being_cast = draft.is_spell() && entity == scope.source;
            let is_usable = (anywhere || object.zone == Zone::BATTLEFIELD) && !(is_tap && object.is_tapped());
            let is_theirs = match objects.purpose {
                UNATTACH => !object.attached_to.is_none(),
                _ => object.controller == draft.player,
            };
            if is_theirs && is_usable && !is_being_cast && !is_spoken_for(entity) {
                found.push(entity);
            }
            found.len() >= most
        };
        if objects.purpose == Purpose::DISCARD {
            let mut hand = self.player(draft.player).hand.iter().map(|slot| self.entity(*slot));
            hand.any(|card| self.fits(objects.what, card, scope) && consider(card, self.object(card)));
        } else {
            self.any_fitting(objects.what, scope, consider);
        }
        found
    }

    /// The total power of the permanents picked for one part of the cost.
    pub(super) fn power_paid(&self, draft: &Draft, part: usize) -> i32 {
        draft.paid_for(part).map(|entity| self.object(entity).traits.power).fold(0, i32::saturating_add)
    }

    /// What could still be tapped or exiled in place of mana, and whether it pays for its colours
    /// (rules 702.51, 702.66 and 702.126).
    pub(super) fn helpers(&self, draft: &Draft) -> SmallVec<[(Entity, bool); 4]> {
        let mut helpers = SmallVec::<[(Entity, bool); 4]>::new();
        for (_, rule) in self.cast_rules(draft) {
            let Ability::PayWith { what, colored } = rule else { continue };
            let earlier = helpers.len();
            self.for_each_fitting(what, &draft.scope, |entity, object| {
                let is_taken =
                    entity == draft.scope.source || draft.scope.bound(PAID).any(|paid| paid == entity);
                let is_listed = helpers[..earlier].iter().any(|(listed, _)| *listed == entity);
                let is_usable =
                    matches!(object.zone, Zone::BATTLEFIELD | Zone::GRAVEYARD) && !object.is_tapped();
                if object.controller == draft.player && is_usable && !is_taken && !is_listed {
                    helpers.push((entity, *colored));
                }
            });
        }
        helpers
    }

    /// How much mana the cost comes to.
    pub(super) fn mana_due(&self, draft: &Draft) -> i32 {
        self.with_bill(draft, |bill| bill.due.total() as i32).unwrap_or(0)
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
        for (index, &(part, times)) in self.cost_parts(draft).iter().enumerate() {
            let total = |amount| self.quantity(amount, scope).saturating_mul(times);
            match part {
                CostPart::Mana(mana) => bill.due.add(mana, times as u32),
                CostPart::Life { amount } => bill.life = bill.life.saturating_add(total(amount)),
                CostPart::TapSymbol(taps) => {
                    self.permanent(source)
                        .filter(|object| object.is_tapped() != *taps && !object.is_summoning_sick())?;
                    bill.tapping.push(source);
                }
                CostPart::RemoveCounters { kind, count } => {
                    _ = counters_on_source(kind.0.symbol()).filter(|has| *has >= total(count))?
                }
                CostPart::AddCounters { .. } => _ = self.permanent(source)?,
                CostPart::Loyalty(change) => {
                    counters_on_source(counters::LOYALTY)
                        .filter(|has| has.saturating_add(self.amount(change, scope)) >= 0)?;
                }
                CostPart::TapPower { power, .. } => {
                    let candidates = self.cost_candidates(draft, &chosen_objects(part)?);
                    let to_come = candidates.iter().map(|entity| self.object(*entity).traits.power.max(0));
                    if to_come.fold(self.power_paid(draft, index), i32::saturating_add) < total(power) {
                        return None;
                    }
                    bill.tapping.extend(draft.paid_for(index));
                }
                _ => {
                    let objects = chosen_objects(part)?;
                    let needed =
                        (total(objects.count) as usize).saturating_sub(draft.paid_for(index).count());
                    if needed > 0 && self.cost_candidates_up_to(needed, draft, &objects).len() < needed {
                        return None;
                    }
                    let list =
                        if objects.purpose == Purpose::TAP { &mut bill.tapping } else { &mut bill.losing };
                    list.extend(draft.paid_for(index).chain(objects.is_source().then_some(source)));
                }
            }
        }
        bill.due.adjust(scope.memory.x.saturating_mul(bill.due.x as i32));
        if matches!(draft.kind, DraftKind::Spell(_)) {
            self.apply_spell_rules(draft, bill);
        }
        // Rule 119.4.
        (bill.life == 0 || bill.life <= self.life(draft.player)).then_some(())
    }

    /// Increases come before reductions (rule 601.2f), which adding them up first respects.
    fn apply_spell_rules(&self, draft: &Draft, bill: &mut Bill<'p>) {
        let (source, spell) = (draft.scope.source, self.as_spell(draft));
        let has_rules = spell.has(Has::CAST_RULES);
        let mut change = if draft.kind == DraftKind::Spell(Way::FaceDown) { FACE_DOWN_COST } else { 0 };
        for (restriction, scope) in self.restrictions(self.at(draft.player.0.into())) {
            if let Modification::Casting(CastRule::SpellsCost { spell: filter, more }) = restriction
                && self.object_fits(filter, source, &spell, &scope)
            {
                change = change.saturating_add(self.amount(more, &scope.about(source)));
            }
        }
        for (_, rule) in self.cast_rules(draft) {
            match rule {
                Ability::CostsLess { amount } => {
                    change = change.saturating_sub(self.quantity(amount, &draft.scope))
                }
                Ability::SpendOnly { from } => bill.only_from = Some(from),
                _ => {}
            }
        }
        bill.due.adjust(change);
        bill.spell = Some((source, spell));
        if !has_rules {
            return;
        }
        for (entity, colored) in self.helpers(draft) {
            let is_picked = draft.scope.bound(HELPERS).any(|picked| picked == entity);
            bill.tapping.extend(is_picked.then_some(entity));
            bill.helpers.push(Helper { entity, colored, is_picked });
        }
    }

    /// Whether the cost can be paid, given the choices made so far.
    pub(super) fn can_afford(&self, draft: &Draft) -> bool {
        let can_pay = |bill: &mut Bill| {
            let taps_a_source = bill.tapping.iter().any(|entity| self.object(*entity).has(Has::MANA));
            let is_plain = bill.only_from.is_none() && bill.helpers.is_empty() && !taps_a_source;
            let quick = || is_plain.then(|| self.covers(&self.supply(draft.player), &bill.due)).flatten();
            bill.due.is_nothing() || quick().unwrap_or_else(|| self.plan_payment(bill).is_some())
        };
        self.with_bill(draft, can_pay).unwrap_or(false)
    }

    pub(super) fn plan_for(&self, draft: &Draft) -> Option<Plan> {
        if draft.kind == DraftKind::Trigger {
            return Some(Plan::default());
        }
        self.with_bill(draft, |bill| {
            let named = draft.scope.targets().chain([draft.scope.source]);
            bill.involved
                .extend(named.filter(|entity| self.permanent(*entity).is_some_and(|it| it.has(Has::MANA))));
            self.plan_payment(bill)
        })?
    }

    /// The events that pay everything but mana.
    pub(crate) fn cost_events(&mut self, draft: &mut Draft) -> Vec<Event> {
        let parts = self.cost_parts(draft);
        if parts.iter().all(|(part, _)| matches!(part, CostPart::Mana(_))) {
            return Vec::new();
        }
        let (source, mut events) = (draft.scope.source, self.blank_events());
        for (index, &(part, times)) in parts.iter().enumerate() {
            let total = |amount| self.quantity(amount, &draft.scope).saturating_mul(times);
            let counters = |kind, counter: Symbol, amount| Event {
                amount,
                detail: counter.0,
                ..self.event(kind, source)
            };
            match part {
                CostPart::Mana(_) => {}
                CostPart::TapSymbol(true) => {
                    let is_mana = draft.kind == DraftKind::Activation
                        && self.pool.ability(draft.ability).is_mana_ability();
                    let flags = if is_mana { EventFlags::FOR_MANA } else { EventFlags::empty() };
                    events.push(Event { flags, ..self.event(EventKind::TAP, source) });
                }
                CostPart::TapSymbol(false) => events.push(self.event(EventKind::UNTAP, source)),
                CostPart::Life { amount } => events.push(self.life_payment(draft.player, total(amount))),
                CostPart::AddCounters { kind, count } => {
                    events.push(counters(EventKind::ADD_COUNTERS, kind.0.symbol(), total(count)))
                }
                CostPart::RemoveCounters { kind, count } => {
                    events.push(counters(EventKind::REMOVE_COUNTERS, kind.0.symbol(), total(count)));
                }
                CostPart::Loyalty(change) => {
                    let change = self.amount(change, &draft.scope);
                    let kind = if change < 0 { EventKind::REMOVE_COUNTERS } else { EventKind::ADD_COUNTERS };
                    events.push(counters(kind, counters::LOYALTY, change.saturating_abs()));
                }
                _ => {
                    let Some(objects) = chosen_objects(part) else { continue };
                    if objects.random {
                        let (count, mut cards) =
                            (total(objects.count) as usize, self.cost_candidates(draft, &objects));
                        self.rng.shuffle(&mut cards);
                        cards
                            .into_iter()
                            .take(count)
                            .for_each(|card| draft.scope.add(PAID, card, index as i32));
                    }
                    let paid = draft.paid_for(index).chain(objects.is_source().then_some(source));
                    events.extend(paid.map(|entity| self.payment_event(entity, objects.purpose)));
                }
            }
        }
        // Taps and counters come first, while a permanent that also leaves is still there.
        if events.len() > 1 {
            events.sort_by_key(|event| event.kind == EventKind::MOVE);
        }
        if events.last().is_some_and(|event| event.kind == EventKind::MOVE)
            && draft.scope.bound(PAID).next().is_none()
        {
            draft.scope.add(PAID, source, -1);
        }
        for event in &mut events {
            event.flags |= EventFlags::COST;
            if event.source.is_none() {
                event.source = source;
            }
        }
        events
    }

    pub(super) fn life_payment(&self, player: Player, amount: i32) -> Event {
        Event { amount, flags: EventFlags::COST, ..self.event(EventKind::LOSE_LIFE, Entity::player(player)) }
    }

    pub(super) fn helper_event(&self, helper: Entity) -> Event {
        let is_permanent = self.object(helper).zone == Zone::BATTLEFIELD;
        let event = self.payment_event(helper, if is_permanent { Purpose::TAP } else { Purpose::EXILE });
        Event { flags: EventFlags::COST, ..event }
    }

    fn payment_event(&self, entity: Entity, purpose: Purpose) -> Event {
        let (to, flags) = match purpose {
            Purpose::TAP => return self.event(EventKind::TAP, entity),
            UNATTACH => {
                let player = self.object(entity).controller;
                return Event { source: entity, player, ..self.event(EventKind::ATTACH, Entity::NONE) };
            }
            Purpose::SACRIFICE => (Zone::GRAVEYARD, EventFlags::SACRIFICED),
            Purpose::DISCARD => (Zone::GRAVEYARD, EventFlags::DISCARDED),
            Purpose::EXILE => (Zone::EXILE, EventFlags::empty()),
            _ => (Zone::HAND, EventFlags::empty()),
        };
        Event { flags, ..self.move_event(entity, to) }
    }
}
