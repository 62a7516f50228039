//! The events that pay a cost, apart from its mana (rule 601.2h).

use super::parts::{Fate, chosen_objects};
use super::{Draft, DraftKind};
use crate::game::eval::PAID;
use crate::game::resolve::{Frame, Role};
use crate::prelude::*;
use hotcast_model::{CostPart, Filter, Ref};

impl Game<'_> {
    /// The programs that pay the parts of the cost that are instructions.
    pub(crate) fn cost_deeds(&self, draft: &Draft) -> Vec<Task> {
        if !self.pool.index.casting.has_deeds {
            return Vec::new();
        }
        let mut deeds = Vec::new();
        for (index, (part, times)) in self.cost_parts(draft).into_iter().enumerate() {
            if let CostPart::TakeACounter { what, by } = part {
                let mut scope = Scope::new(draft.scope.source, draft.player);
                let own = if *what == Filter::Is(Ref::This) { times } else { 0 };
                scope.bind(PAID, draft.paid_for(index).chain((0..own).map(|_| draft.scope.source)));
                deeds.push(Task::Run(Frame::new(AbilityId(by.0.id), scope, Role::Plain)));
            }
            if let CostPart::Doing { effect } = part {
                let mut scope = Scope::new(draft.scope.source, draft.player);
                scope.bind(PAID, draft.scope.bound(PAID));
                deeds.extend(
                    (0..times)
                        .map(|_| Task::Run(Frame::new(AbilityId(effect.0.id), scope.clone(), Role::Plain))),
                );
            }
        }
        deeds
    }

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
                CostPart::PayCounters { kind, count } => {
                    let removal = self.event(EventKind::REMOVE_COUNTERS, Entity::player(draft.player));
                    events.push(Event { amount: total(count), detail: kind.0.symbol().0, ..removal });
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
                    events.extend(
                        paid.filter_map(|entity| self.payment_event(entity, objects.fate, &draft.scope)),
                    );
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
            if event.kind == EventKind::TAP {
                event.detail = draft.ability.0;
            }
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
        let event = match self.object(helper).zone {
            Zone::BATTLEFIELD => self.event(EventKind::TAP, helper),
            _ => self.move_event(helper, Zone::EXILE),
        };
        Event { flags: EventFlags::COST, ..event }
    }

    fn payment_event(&self, entity: Entity, fate: Fate, scope: &Scope) -> Option<Event> {
        let moved = |to, flags| Event { flags, ..self.move_event(entity, to) };
        let counters = |kind, counter: Symbol, count| Event {
            amount: self.quantity(count, scope),
            detail: counter.0,
            ..self.event(kind, entity)
        };
        Some(match fate {
            Fate::Sacrificed => moved(Zone::GRAVEYARD, EventFlags::SACRIFICED),
            Fate::Discarded => moved(Zone::GRAVEYARD, EventFlags::DISCARDED),
            Fate::Exiled => moved(Zone::EXILE, EventFlags::empty()),
            Fate::Returned => moved(Zone::HAND, EventFlags::empty()),
            Fate::Tapped => self.event(EventKind::TAP, entity),
            Fate::Revealed => self.event(EventKind::REVEAL, entity),
            Fate::Gains(kind, count) => counters(EventKind::ADD_COUNTERS, kind.0.symbol(), count),
            Fate::Loses(kind, count) => counters(EventKind::REMOVE_COUNTERS, kind.0.symbol(), count),
            Fate::Unattached => {
                let player = self.object(entity).controller;
                Event { source: entity, player, ..self.event(EventKind::ATTACH, Entity::NONE) }
            }
            Fate::Put(to, bottom) => moved(to, if bottom { EventFlags::BOTTOM } else { EventFlags::empty() }),
            Fate::Named if self.object(entity).zone == Zone::HAND => self.event(EventKind::REVEAL, entity),
            Fate::Named | Fate::LosesAny => return None,
        })
    }
}
