//! Looking back: who took part in the turn's events, excess damage, and what was so as a spell was cast.

use super::{Match, Moment};
use crate::pool::Role;
use crate::prelude::*;
use hotcast_model::{Amount, Filter, Happening, Layout, PastAmount, PastRef, Ref};

/// What was dealt excess damage, each with how much.
const EXCESS: u32 = u32::MAX - 100;
/// The place in the turn's history of the event that a trigger is about.
const PLACE: u32 = u32::MAX - 101;
/// The source of each mana that was spent on the ability.
const MANA_SOURCES: u32 = u32::MAX - 102;
/// The slots from here down hold the pool's `as_cast` amounts.
const AS_CAST: u32 = u32::MAX - 103;
/// The action by which the history says that one mana from `source` was spent on the spell `subject`.
const PAID_FOR: Symbol = Symbol::of("paid for");

impl Scope {
    pub(crate) fn note_mana_sources(&mut self, sources: impl Iterator<Item = Entity>) {
        self.bind(MANA_SOURCES, sources);
    }

    fn number_in(&self, slot: u32) -> Option<i32> {
        self.bindings.iter().find(|bound| bound.slot == slot).map(|bound| bound.number)
    }

    /// Adds the excess of a damage event, which is its `detail`.
    #[inline]
    pub(crate) fn add_excess(&mut self, event: &Event) {
        if event.kind == EventKind::DAMAGE && event.detail > 0 {
            self.add(EXCESS, event.subject, event.detail.cast_signed());
        }
    }

    pub(crate) fn report_excess(&mut self, events: &[Event]) {
        self.unbind(EXCESS);
        events.iter().for_each(|event| self.add_excess(event));
    }
}

impl Game<'_> {
    /// Makes the scope that of an ability that answers the event.
    #[inline]
    pub(crate) fn answer_event(&self, scope: &mut Scope, event: &Event, found: Match, moment: Moment) {
        scope.react_to(event, found);
        if self.pool.index.past.asks_excess && event.kind == EventKind::DAMAGE {
            scope.report_excess(std::slice::from_ref(event));
        }
        if self.pool.index.past.counts_earlier {
            let place = match moment {
                Moment::Proposed | Moment::Before => self.history.len(),
                Moment::Past(place) => place,
                Moment::After(start) => {
                    start + self.history.iter().skip(start).position(|past| past == event).unwrap_or(0)
                }
            };
            scope.unbind(PLACE);
            scope.add(PLACE, Entity::NONE, i32::try_from(place).unwrap_or(i32::MAX));
        }
    }

    /// The turn's history up to the event that the ability answers.
    pub(super) fn history_until_trigger(&self, scope: &Scope) -> &[Event] {
        let place = scope.number_in(PLACE).map_or(usize::MAX, |place| place as usize);
        &self.history[..place.min(self.history.len())]
    }

    /// Whether no combat phase has begun since the event.
    pub(super) fn is_in_latest_combat(&self, moment: Moment) -> bool {
        let Moment::Past(place) = moment else { return true };
        let begins = |event: &Event| Channels::of_event(event).intersects(Channels::step(Step::BEGIN_COMBAT));
        !self.history.iter().skip(place).any(begins)
    }

    /// Gives each damage event that is about to be dealt its share of the excess (rule 120.10).
    #[cold]
    pub(crate) fn measure_excess(&self, events: &mut [Event]) {
        for index in 0..events.len() {
            let event = events[index];
            let Some(hit) = self.permanent(event.subject).filter(|_| event.kind == EventKind::DAMAGE) else {
                continue;
            };
            let alike = |other: &&Event| other.kind == EventKind::DAMAGE && other.subject == event.subject;
            let sources = events.iter().filter(alike).map(|other| other.source);
            let limits = [
                (Types::CREATURE, sources.map(|it| self.lethal_damage(it, event.subject)).min().unwrap_or(0)),
                (Types::PLANESWALKER, hit.counters(counters::LOYALTY)),
                (Types::BATTLE, hit.counters(hotcast_model::DEFENSE)),
            ];
            let lethal = limits.into_iter().filter(|(types, _)| hit.is(*types)).map(|(_, limit)| limit).min();
            let earlier =
                events[..index].iter().filter(alike).fold(0i32, |all, it| all.saturating_add(it.amount));
            let needed = lethal.unwrap_or(i32::MAX).saturating_sub(earlier).max(0);
            events[index].detail = event.amount.saturating_sub(needed).max(0).cast_unsigned();
        }
    }

    /// Keeps in a spell's scope what its text may ask about the moment that it was cast.
    #[inline]
    pub(crate) fn note_as_cast(&self, scope: &mut Scope) {
        for (index, amount) in (0..).zip(&self.pool.index.past.as_cast) {
            let value = self.amount(amount, scope);
            if value != 0 {
                scope.add(AS_CAST - index, scope.source, value);
            }
        }
    }

    /// Keeps where the mana for a spell came from, which the permanent that it becomes may ask.
    pub(crate) fn note_mana_for_spell(&mut self, spell: Entity, sources: impl Iterator<Item = Entity>) {
        let payment = Event { detail: PAID_FOR.0, ..self.event(EventKind::ACTION, spell) };
        self.history.extend(sources.map(|source| Event { source, ..payment }));
    }

    fn spent_from(&self, sources: &Filter, on: Option<&Ref>, scope: &Scope) -> usize {
        let Some(on) = on else {
            return scope.bound(MANA_SOURCES).filter(|source| self.fits(sources, *source, scope)).count();
        };
        let as_spell = |it: Entity| match self.object(it).zone {
            Zone::BATTLEFIELD => Entity { generation: it.generation.wrapping_sub(1), ..it },
            _ => it,
        };
        let spells: Entities = self.find(on, scope).into_iter().map(as_spell).collect();
        let payments =
            self.history.iter().filter(|it| it.kind == EventKind::ACTION && it.detail == PAID_FOR.0);
        payments.filter(|it| spells.contains(&it.subject) && self.fits(sources, it.source, scope)).count()
    }

    /// Keeps the history of the turn that is over as its player's last, if some card asks.
    #[inline]
    pub(crate) fn keep_last_turn(&mut self) {
        if self.pool.index.past.asks_last_turn {
            let player = self.turn.active;
            self.last_turns.retain(|(whose, _)| *whose != player);
            self.last_turns.push((player, self.history.clone()));
        }
    }

    fn as_cast(&self, amount: &Amount, scope: &Scope) -> Option<i32> {
        let index = self.pool.index.past.as_cast.iter().position(|known| known == amount)?;
        let kept = scope.bindings.iter().find(|bound| bound.slot == AS_CAST - index as u32)?;
        // A copy has the scope of the spell that was cast.
        (kept.entity == scope.source).then_some(kept.number)
    }

    pub(super) fn find_in_past(&self, reference: &PastRef, scope: &Scope) -> Entities {
        let PastRef::Involved { event: pattern, other } = reference;
        let mut found = Entities::new();
        for parties in self.past_matches(pattern, scope) {
            let entity = if *other { parties.other } else { parties.that };
            if !entity.is_none() && !found.contains(&entity) {
                found.push(entity);
            }
        }
        found
    }

    fn past_matches<'a>(&'a self, pattern: &'a Happening, scope: &'a Scope) -> impl Iterator<Item = Match> {
        let events = self.history.iter().enumerate();
        events.filter_map(|(place, event)| self.matches(pattern, event, scope, Moment::Past(place)))
    }

    pub(super) fn past_amount(&self, amount: &PastAmount, scope: &Scope) -> i32 {
        let total = |of, value: &dyn Fn(Entity, &Object) -> usize| {
            self.find(of, scope).into_iter().map(|it| value(it, self.object(it))).sum::<usize>() as i32
        };
        match amount {
            PastAmount::HowMany { of } => total(of, &|_, _| 1),
            PastAmount::ExcessDamage { to } => {
                let hit =
                    scope.bindings.iter().filter(|it| it.slot == EXCESS && self.fits(to, it.entity, scope));
                hit.fold(0, |all, it| all.saturating_add(it.number))
            }
            PastAmount::AsCast { amount } => self.as_cast(amount, scope).unwrap_or(0),
            PastAmount::SpentFrom { sources, on } => self.spent_from(sources, on.as_ref(), scope) as i32,
            PastAmount::LastTurn { event: pattern, of } => {
                let is_meant =
                    |player| of.as_ref().is_none_or(|who| self.names(who, scope, Entity::player(player)));
                let turn = self.last_turns.iter().rfind(|(player, _)| is_meant(*player));
                let events = turn.into_iter().flat_map(|(_, events)| events);
                events
                    .filter(|it| self.matches(pattern, it, scope, Moment::Past(usize::MAX)).is_some())
                    .count() as i32
            }
            PastAmount::MostAlike { aspect, of } => {
                let objects = self.find(of, scope).into_iter();
                let mut values: Vec<u32> = Vec::new();
                for entity in objects {
                    let mut own = self.aspect_values(aspect, entity, self.object(entity), scope);
                    own.sort_unstable();
                    own.dedup();
                    values.extend(own);
                }
                values.sort_unstable();
                values.chunk_by(|first, second| first == second).map(<[u32]>::len).max().unwrap_or(0) as i32
            }
            PastAmount::PermanentTypes { of } => {
                let types: Types =
                    self.find(of, scope).into_iter().map(|it| self.object(it).traits.types).collect();
                (types & Types::PERMANENT).bits().count_ones() as i32
            }
            PastAmount::Remainder { of, by } => self.amount(of, scope).checked_rem_euclid(*by).unwrap_or(0),
            PastAmount::TimesMutated { of } => total(of, &|_, object| {
                let is_meld = |face: FaceId| self.pool.face(face).sides.layout == Layout::Meld;
                let melds = object.parts().iter().filter(|(_, face)| is_meld(*face)).count();
                // Two meld cards in one permanent came together by melding.
                object.parts().len() - (melds + usize::from(is_meld(object.card))) / 2
            }),
            PastAmount::UnlockedDoors { of } => total(of, &|_, object| {
                let sides = &self.pool.face(object.traits.face).sides;
                let is_open = sides.layout == Layout::Room && sides.role != Role::Locked;
                usize::from(is_open) + usize::from(is_open && sides.role == Role::Whole)
            }),
            PastAmount::AllUnspentMana => self.unspent(scope.controller, |_| true),
            PastAmount::CardsAbove { of, filter, directly } => total(of, &|entity, object| {
                let cards = self.player(object.owner).graveyard.iter().map(|slot| self.entity(*slot));
                let above = cards.skip_while(|card| *card != entity).skip(1);
                above
                    .take(if *directly { 1 } else { usize::MAX })
                    .filter(|it| self.fits(filter, *it, scope))
                    .count()
            }),
        }
    }
}
