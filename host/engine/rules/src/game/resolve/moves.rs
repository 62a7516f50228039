//! The instructions that move objects between zones, or make new ones.

use super::{Frame, Then};
use crate::game::eval::{IT, SEEN};
use crate::prelude::*;
use hotcast_model::{Filter, Ref};

fn flags_of<const N: usize>(flags: [(bool, EventFlags); N]) -> EventFlags {
    flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).collect()
}

impl Game<'_> {
    /// Puts or creates attackers, once their controller has said what they attack (rule 508.4).
    pub(super) fn send_attackers(&mut self, frame: &mut Frame, effect: &Act, answer: Option<Choice>) -> Then {
        let (attacker, defender) = (self.turn.active, self.defending_player());
        let mut options = Entities::from_slice(&[Entity::player(defender)]);
        let planeswalkers = self.battlefield.select(|row| row.of(defender) & row[Group::Planeswalker]);
        options.extend(planeswalkers.map(|slot| self.entity(slot)));
        let named = frame.scope.bound(super::turn::DEFENDER).next();
        let has_arrivals =
            !matches!(effect, Act::Put { what, .. } if self.objects_to_move(what, &frame.scope).is_empty());
        if answer.is_none()
            && named.is_none()
            && options.len() > 1
            && has_arrivals
            && self.turn.step.is_combat()
        {
            let decision = frame.decision(DecisionKind::OBJECT, attacker);
            return self.ask_among(
                Decision { min: 1, max: 1, index: frame.pc as i32, ..decision },
                options,
                false,
            );
        }
        let mut then = self.move_or_make(frame, effect, None);
        if let (Then::Perform(batch), Some(defender)) =
            (&mut then, named.or(answer.map(|choice| choice.entity)))
        {
            batch.attacked = defender;
        }
        then
    }

    pub(super) fn enter(
        &mut self,
        frame: &mut Frame,
        arrival: &crate::pool::Arrival,
        answer: Option<Choice>,
    ) -> Then {
        let counters: Vec<_> =
            arrival.counters.iter().map(|(kind, count)| (kind, self.quantity(count, &frame.scope))).collect();
        let host = arrival.host.as_ref().map(|host| self.find(host, &frame.scope).first().copied());
        let size = arrival.size.as_ref().map(|(changes, size)| (*changes, self.quantity(size, &frame.scope)));
        let mut then = match arrival.attacking {
            true => self.send_attackers(frame, &arrival.action, answer),
            false => self.act(frame, &arrival.action, answer),
        };
        let Then::Perform(batch) = &mut then else { return then };
        let flags =
            flags_of([(arrival.tapped, EventFlags::TAPPED), (arrival.attacking, EventFlags::ATTACKING)]);
        for mut event in std::mem::take(&mut batch.events) {
            let is_arrival = event.kind != EventKind::ADD_COUNTERS;
            event.flags |= if is_arrival { flags } else { EventFlags::empty() };
            if is_arrival && arrival.face_down && !self.object(event.subject).is_token() {
                self.cover_plainly(event.subject.slot);
                event.flags |= EventFlags::FACE_DOWN;
            }
            if let Some(host) = host.filter(|_| is_arrival) {
                self.seat(&mut event, host);
            }
            batch.events.push(event);
            let counters = counters.iter().filter(|_| is_arrival);
            batch
                .events
                .extend(counters.map(|(kind, count)| super::edits::entering_counters(&event, kind, *count)));
        }
        if arrival.face_down {
            self.refresh_layers();
        }
        if let Some((changes, size)) = size {
            (batch.rider, batch.rider_x) = (Some(changes), size);
        }
        then
    }

    /// Has a card enter attached. If it can't be, an Aura stays where it is (rule 303.4i).
    fn seat(&mut self, event: &mut Event, host: Option<Entity>) {
        if event.from == Zone::BATTLEFIELD {
            return;
        }
        self.at_mut(event.subject.slot).controller = event.player;
        match host.filter(|host| self.can_attach(event.subject, *host)) {
            Some(host) => self.at_mut(event.subject.slot).attached_to = host,
            None if self.object(event.subject).has(Has::AURA) => event.kind = EventKind::NOTHING,
            None => {}
        }
    }

    pub(super) fn move_or_make(&mut self, frame: &mut Frame, effect: &Act, answer: Option<Choice>) -> Then {
        let scope = &mut frame.scope;
        match effect {
            Act::Destroy { what, no_regeneration } => {
                let flags = flags_of([
                    (true, EventFlags::DESTROYED),
                    (*no_regeneration, EventFlags::NO_REGENERATION),
                ]);
                self.move_all(self.permanents_in(what, scope), Zone::GRAVEYARD, flags, scope)
            }
            Act::Sacrifice { what, by } => {
                let mut permanents = self.permanents_in(what, scope);
                // A player can sacrifice only what they control (rule 701.21a).
                if let Some(by) = by.as_ref().or((*what == Ref::This).then_some(&Ref::You)) {
                    permanents.retain(|entity| {
                        self.names(by, scope, Entity::player(self.object(*entity).controller))
                    });
                }
                self.move_all(permanents, Zone::GRAVEYARD, EventFlags::SACRIFICED, scope)
            }
            Act::Exile { what } => {
                self.move_all(self.objects_to_move(what, scope), Zone::EXILE, EventFlags::empty(), scope)
            }
            Act::DiscardCards { what } => {
                let mut cards = self.objects_to_move(what, scope);
                cards.retain(|card| self.object(*card).zone == Zone::HAND);
                self.move_all(cards, Zone::GRAVEYARD, EventFlags::DISCARDED, scope)
            }
            Act::Put { .. } => self.put(effect, scope),
            Act::Counter { what, to } => self.counter(what, *to, scope),
            Act::RevealUntil { filter, of, exile, count, worth } => {
                let wanted = (self.quantity(worth.as_ref().unwrap_or(count), scope), worth.is_some());
                self.reveal_until(filter, of, *exile, wanted, scope)
            }
            Act::Create { token, count, who, tapped, attacking } => {
                let flags = flags_of([(*tapped, EventFlags::TAPPED), (*attacking, EventFlags::ATTACKING)]);
                let players: Entities = self.players_in(who, scope).map(Entity::player).collect();
                let (amounts, source) = (self.for_each_affected(&players, count, scope), scope.source);
                self.tallied(EventKind::MOVE, |game, events| {
                    let create = |(player, amount)| Event {
                        amount,
                        source,
                        flags,
                        detail: token.id,
                        ..game.event(EventKind::CREATE_TOKENS, player)
                    };
                    events.extend(amounts.into_iter().map(create));
                })
            }
            Act::CreateCopy { of, count, except } => {
                let create = self.event(EventKind::CREATE_TOKENS, Entity::player(scope.controller));
                let create = Event { amount: self.quantity(count, scope), source: scope.source, ..create };
                let mut batch = crate::game::events::Batch::new(self.blank_events());
                let models =
                    self.find(of, scope).into_iter().filter(|model| self.object(*model).is(Types::PERMANENT));
                batch.events.extend(models.map(|result| Event {
                    result,
                    detail: self.copiable_values(result).0.0,
                    ..create
                }));
                (batch.tally, batch.rider) = (EventKind::MOVE, except.as_ref().map(|changes| changes.id));
                Then::Perform(batch)
            }
            Act::CopySpell { what, new_targets } => self.copy_spells(frame, what, *new_targets, answer),
            Act::CreateWith { token, changes, value } => {
                let create = self.event(EventKind::CREATE_TOKENS, Entity::player(scope.controller));
                let mut batch = crate::game::events::Batch::new(self.blank_events());
                batch.events.push(Event { amount: 1, source: scope.source, detail: token.id, ..create });
                (batch.tally, batch.rider, batch.rider_x) =
                    (EventKind::MOVE, Some(changes.id), self.quantity(value, scope));
                Then::Perform(batch)
            }
            Act::ExileFaceDown { what } => {
                self.move_all(self.objects_to_move(what, scope), Zone::EXILE, EventFlags::FACE_DOWN, scope)
            }
            _ => Then::Next,
        }
    }

    fn move_all(&mut self, objects: Entities, to: Zone, flags: EventFlags, scope: &Scope) -> Then {
        self.tallied(EventKind::MOVE, |game, events| {
            events.extend(objects.into_iter().map(|object| Event {
                flags,
                source: scope.source,
                ..game.move_event(object, to)
            }));
        })
    }

    fn put(&mut self, effect: &Act, scope: &mut Scope) -> Then {
        let Act::Put { what, to, under, counter, tapped, attacking, bottom, shuffled, random, revealed } =
            effect
        else {
            return Then::Next;
        };
        let flags = flags_of([
            (*tapped, EventFlags::TAPPED),
            (*attacking, EventFlags::ATTACKING),
            (*bottom, EventFlags::BOTTOM),
            (*shuffled, EventFlags::SHUFFLED),
            (*revealed, EventFlags::REVEALED),
        ]);
        let mut objects = self.objects_to_move(what, scope);
        let mut unshuffled = PlayerSet::NONE;
        if *shuffled && *to == Zone::LIBRARY {
            // A library is shuffled even if the cards meant for it have gone, or are none (rules 701.24c and 701.24d).
            let owners = self.find(what, scope).into_iter().map(|card| self.object(card).owner);
            let gets_none = |player: &Player| objects.iter().all(|card| self.object(*card).owner != *player);
            unshuffled = owners.chain(self.players_in(under, scope)).filter(gets_none).collect();
        }
        scope.bindings.retain(|bound| bound.slot != SEEN || !objects.contains(&bound.entity));
        if *to == Zone::LIBRARY {
            // They are listed from the top, and each one that goes on top covers the last.
            if !bottom {
                objects.reverse();
            }
            if objects.iter().all(|card| self.object(*card).zone == Zone::LIBRARY) {
                return self.rearrange(objects, flags, *random, unshuffled, scope);
            }
        }
        // With several objects, each goes under its own owner or controller.
        let controller = |game: &Self, object: Entity| match under {
            _ if *to != Zone::BATTLEFIELD => game.object(object).controller,
            Ref::OwnerOf { .. } => game.object(object).owner,
            _ => game.players_in(under, scope).next().unwrap_or(scope.controller),
        };
        self.tallied(EventKind::MOVE, |game, events| {
            for object in objects {
                let event = Event {
                    flags,
                    player: controller(game, object),
                    source: scope.source,
                    ..game.move_event(object, *to)
                };
                events.push(event);
                let counter = counter.as_ref().filter(|_| *to == Zone::BATTLEFIELD);
                events.extend(counter.map(|kind| super::edits::entering_counters(&event, kind, 1)));
            }
            events
                .extend(unshuffled.iter().map(|owner| game.event(EventKind::SHUFFLE, Entity::player(owner))));
        })
    }

    /// Moves cards within their libraries.
    fn rearrange(
        &mut self,
        cards: Entities,
        flags: EventFlags,
        random: bool,
        others: PlayerSet,
        scope: &mut Scope,
    ) -> Then {
        let mut owners: Entities = others.iter().map(Entity::player).collect();
        for card in &cards {
            self.reposition(card.slot, flags.contains(EventFlags::BOTTOM));
            let object = self.at_mut(card.slot);
            match flags.contains(EventFlags::REVEALED) {
                true => object.known = PlayerSet::ALL,
                false if random => object.known = PlayerSet::NONE,
                false => {}
            }
            let owner = Entity::player(object.owner);
            owners
                .extend((flags.contains(EventFlags::SHUFFLED) && !owners.contains(&owner)).then_some(owner));
        }
        self.acted_on(cards, scope);
        self.tallied(EventKind::NOTHING, |game, events| {
            events.extend(owners.into_iter().map(|owner| game.event(EventKind::SHUFFLE, owner)))
        })
    }

    /// Rule 701.6a.
    fn counter(&mut self, what: &Ref, to: Zone, scope: &mut Scope) -> Then {
        let mut spells = self.find(what, scope);
        spells.retain(|spell| {
            self.stack_item(*spell).is_some() && !self.object(*spell).has_keyword(Keywords::UNCOUNTERABLE)
        });
        let abilities: Entities =
            spells.iter().copied().filter(|entity| self.object(*entity).is_ability()).collect();
        for ability in &abilities {
            self.note(|game| format!("{} is countered", game.label(*ability)));
            self.release(ability.slot);
        }
        if abilities.len() == spells.len() {
            self.refresh_layers();
            self.acted_on(abilities, scope);
            return Then::Next;
        }
        self.move_all(spells, to, EventFlags::COUNTERED, scope)
    }

    fn reveal_until(
        &mut self,
        filter: &Filter,
        of: &Ref,
        exile: bool,
        (wanted, by_value): (i32, bool),
        scope: &mut Scope,
    ) -> Then {
        let (mut seen, mut found) = (Entities::new(), Entities::new());
        for player in self.players_in(of, scope) {
            let (mut lacking, mut cards) = (wanted, self.player(player).library.iter().rev());
            while let Some(card) = cards.next().filter(|_| lacking > 0).map(|slot| self.entity(*slot)) {
                seen.push(card);
                if self.fits(filter, card, scope) {
                    found.push(card);
                    lacking -= if by_value { self.object(card).mana_value(self.pool) } else { 1 };
                }
            }
        }
        let afterwards = |card: &Entity| Entity { generation: card.generation + u32::from(exile), ..*card };
        scope.bind(SEEN, seen.iter().map(afterwards));
        scope.bind(IT, found.iter().map(afterwards));
        scope.report(found.len() as i32);
        self.tallied(EventKind::NOTHING, |game, events| {
            let show = |card| {
                if exile { game.move_event(card, Zone::EXILE) } else { game.event(EventKind::REVEAL, card) }
            };
            events.extend(seen.into_iter().map(|card| Event { source: scope.source, ..show(card) }));
        })
    }
}
