//! The instructions that act on players and permanents.

use super::{Frame, Then};
use crate::game::eval::{IT, SEEN};
use crate::game::events::Triggered;
use crate::prelude::*;
use hotcast_model::{Amount, CounterKind, Filter, Ref};

impl Game<'_> {
    pub(super) fn act(&mut self, frame: &mut Frame, effect: &Act, answer: Option<Choice>) -> Then {
        use Act::*;
        let scope = &mut frame.scope;
        match effect {
            Pick { what } => _ = self.acted_on(self.find(what, scope), scope),
            Damage { to, amount, from, unpreventable } => {
                let flags = if *unpreventable { EventFlags::UNPREVENTABLE } else { EventFlags::empty() };
                let (sources, recipients) = (self.find(from, scope), self.find(to, scope));
                let amounts = self.for_each_affected(&recipients, amount, scope);
                self.acted_on(recipients, scope);
                return self.tallied(EventKind::DAMAGE, |game, events| {
                    for source in sources {
                        let damage = |(to, amount): &(Entity, i32)| Event {
                            source,
                            amount: *amount,
                            flags,
                            ..game.event(EventKind::DAMAGE, *to)
                        };
                        events.extend(amounts.iter().map(damage));
                    }
                });
            }
            Fight { first, second } => return self.fight(first, second, scope),
            GainLife { who, amount } => return self.for_players(EventKind::GAIN_LIFE, who, amount, scope),
            LoseLife { who, amount } => return self.for_players(EventKind::LOSE_LIFE, who, amount, scope),
            SetLife { who, amount } => return self.set_life(who, amount, scope),
            Shuffle { who } => return self.for_players(EventKind::SHUFFLE, who, &Amount::Number(1), scope),
            Draw { who, count } => {
                let draws = self.for_each_affected(&self.find(who, scope), count, scope);
                scope.report(draws.iter().map(|(_, count)| *count).fold(0, i32::saturating_add));
                let task =
                    |(entity, count): (Entity, i32)| Some(Task::Draw { player: entity.as_player()?, count });
                return Then::Start(draws.into_iter().rev().filter_map(task).collect());
            }
            Tap { what } => return self.for_objects(EventKind::TAP, self.permanents_in(what, scope), scope),
            Untap { what } => {
                return self.for_objects(EventKind::UNTAP, self.permanents_in(what, scope), scope);
            }
            AddCounters { on, kind, count } => {
                return self.counters_on(EventKind::ADD_COUNTERS, on, kind, count, scope);
            }
            RemoveCounters { from, kind, count } => {
                return self.counters_on(EventKind::REMOVE_COUNTERS, from, kind, count, scope);
            }
            Attach { what, to } => {
                let (attachments, host) =
                    (self.permanents_in(what, scope), self.find(to, scope).first().copied());
                scope.bind(IT, host);
                return self.tallied(EventKind::ATTACH, |game, events| {
                    let attach = |source| Some(Event { source, ..game.event(EventKind::ATTACH, host?) });
                    events.extend(attachments.into_iter().filter_map(attach));
                });
            }
            SkipUntap { what, of } => {
                let steps = |of| self.players_in(of, scope).map(Status::skips_untap_of).collect();
                let skips = of.as_ref().map_or(Status::SKIPS_UNTAP, steps);
                self.change_permanents(what, scope, |game, slot| {
                    game.edit(slot, |object| object.status.insert(skips))
                })
            }
            RemoveFromCombat { what } => self.change_permanents(what, scope, Self::remove_from_combat),
            Regenerate { what } => self.change_permanents(what, scope, |game, slot| {
                let shields = &mut game.at_mut(slot).more_mut().regeneration_shields;
                *shields = shields.saturating_add(1);
                game.reindex(slot);
            }),
            Look { at, who } => {
                let (cards, known) =
                    (self.find(at, scope), self.players_in(who, scope).collect::<PlayerSet>());
                cards.iter().for_each(|card| self.show(*card, known));
                let cards = self.acted_on(cards, scope);
                scope.bind(SEEN, cards);
            }
            Reveal { what } => {
                let cards = self.objects_to_move(what, scope);
                scope.bind(SEEN, cards.iter().copied());
                return self.for_objects(EventKind::REVEAL, cards, scope);
            }
            Remember { what } => self.remember(what, scope),
            DoubleCounters { on } => {
                let (objects, source) = (self.acted_on(self.find(on, scope), scope), scope.source);
                return self.tallied(EventKind::ADD_COUNTERS, |game, events| {
                    for object in objects {
                        let add = Event { source, ..game.event(EventKind::ADD_COUNTERS, object) };
                        let present = game.object(object).all_counters().iter();
                        events.extend(present.map(|&(kind, amount)| Event { amount, detail: kind.0, ..add }));
                    }
                });
            }
            FlipCoin => return self.flip_coins(scope, Some(1), true),
            AddMana { .. } => return self.add_mana(frame, effect, answer),
            ChooseColor => return self.choose_color(frame, Colors::all(), answer),
            ChooseCreatureType => return self.choose_creature_type(frame, answer),
            ChooseNumber { low, high } => return self.choose_number(frame, [low, high], answer),
            ChooseNonlandName => {
                return self.choose_name(frame, &Filter::Type(Types::LAND).negated(), answer);
            }
            Choosing(choice) => return self.choose_value(frame, choice, answer),
            Altering(alteration) => return self.alter(frame, alteration, answer),
            ChangeTarget { of } => return self.change_target(frame, of, None, answer),
            Give { .. } | Later { .. } | Shield { .. } => self.begin_ongoing(frame, effect),
            Trigger { effect } => {
                self.triggered.push(Triggered { ability: AbilityId(effect.id), scope: scope.clone() })
            }
            Proliferate => return self.proliferate(scope),
            Native { name } => return self.run_native(frame, name.id, answer),
            Put { attacking: true, .. } | Create { attacking: true, .. } => {
                return self.send_attackers(frame, effect, answer);
            }
            Destroy { .. }
            | Sacrifice { .. }
            | Exile { .. }
            | Put { .. }
            | Counter { .. }
            | DiscardCards { .. }
            | RevealUntil { .. }
            | Create { .. }
            | CreateCopy { .. }
            | CopySpell { .. }
            | CreateWith { .. }
            | ExileFaceDown { .. } => {
                return self.move_or_make(frame, effect, answer);
            }
            Act::Replacing(edit) => return self.edit_event(frame, edit, answer),
            Casting(instruction) => return self.play_by_effect(frame, instruction, answer),
            Faces(instruction) => return self.change_faces(frame, instruction, answer),
            Defined(instruction) => return self.designate(frame, instruction, answer),
            Turn(instruction) => return self.steer_game(frame, instruction),
        }
        Then::Next
    }

    /// A source that has left remembers it too, for its abilities that are still to resolve.
    pub(crate) fn remember(&mut self, what: &Ref, scope: &Scope) {
        let kept = self.find(what, scope).first().copied().unwrap_or_default();
        self.edit_as_last_known(scope.source, |source| source.more_mut().remembered = kept);
        self.touch(Reads::EFFECTS);
    }

    /// Makes the objects `it`, and reports how many there are.
    pub(super) fn acted_on(&self, objects: Entities, scope: &mut Scope) -> Entities {
        scope.bind(IT, objects.iter().copied());
        scope.report(objects.len() as i32);
        objects
    }

    /// Works out the amount for each of them, as `affected`.
    pub(super) fn for_each_affected(
        &self,
        entities: &[Entity],
        amount: &Amount,
        scope: &mut Scope,
    ) -> SmallVec<[(Entity, i32); 4]> {
        let amount_for = |entity: &Entity| {
            scope.affected = *entity;
            (*entity, self.quantity(amount, scope))
        };
        entities.iter().map(amount_for).collect()
    }

    pub(super) fn for_players(
        &mut self,
        kind: EventKind,
        who: &Ref,
        amount: &Amount,
        scope: &mut Scope,
    ) -> Then {
        let players: Entities = self.players_in(who, scope).map(Entity::player).collect();
        let (amounts, source) = (self.for_each_affected(&players, amount, scope), scope.source);
        self.tallied(kind, |game, events| {
            events.extend(amounts.into_iter().map(|(player, amount)| Event {
                amount,
                source,
                ..game.event(kind, player)
            }));
        })
    }

    fn for_objects(&mut self, kind: EventKind, objects: Entities, scope: &mut Scope) -> Then {
        let (objects, source) = (self.acted_on(objects, scope), scope.source);
        self.tallied(kind, |game, events| {
            events.extend(objects.into_iter().map(|object| Event { source, ..game.event(kind, object) }))
        })
    }

    pub(super) fn change_permanents(
        &mut self,
        what: &Ref,
        scope: &mut Scope,
        change: impl Fn(&mut Self, Slot),
    ) {
        self.acted_on(self.permanents_in(what, scope), scope)
            .into_iter()
            .for_each(|entity| change(self, entity.slot));
        self.refresh_layers();
    }

    fn counters_on(
        &mut self,
        kind: EventKind,
        on: &Ref,
        counter: &CounterKind,
        count: &Amount,
        scope: &mut Scope,
    ) -> Then {
        let objects = self.find(on, scope);
        let (amounts, source, detail) =
            (self.for_each_affected(&objects, count, scope), scope.source, counter.0.symbol().0);
        self.acted_on(objects, scope);
        self.tallied(kind, |game, events| {
            events.extend(amounts.into_iter().map(|(object, amount)| Event {
                amount,
                source,
                detail,
                ..game.event(kind, object)
            }));
        })
    }

    /// Adds to those just chosen (rule 701.34a).
    fn proliferate(&mut self, scope: &Scope) -> Then {
        self.tallied(EventKind::ADD_COUNTERS, |game, events| {
            for chosen in scope.bound(IT) {
                let add =
                    Event { amount: 1, source: scope.source, ..game.event(EventKind::ADD_COUNTERS, chosen) };
                let kinds = game.object(chosen).all_counters().iter().filter(|(_, count)| *count > 0);
                events.extend(kinds.map(|(kind, _)| Event { detail: kind.0, ..add }));
            }
        })
    }

    /// Rule 119.5.
    fn set_life(&mut self, who: &Ref, amount: &Amount, scope: &mut Scope) -> Then {
        let totals = self.for_each_affected(&self.find(who, scope), amount, scope);
        self.tallied(EventKind::NOTHING, |game, events| {
            for (entity, total) in totals {
                let change = entity.as_player().map_or(0, |player| total.saturating_sub(game.life(player)));
                let kind = if change < 0 { EventKind::LOSE_LIFE } else { EventKind::GAIN_LIFE };
                events.push(Event {
                    amount: change.saturating_abs(),
                    source: scope.source,
                    ..game.event(kind, entity)
                });
            }
        })
    }

    /// If either isn't a creature on the battlefield, neither deals damage (rule 701.14b).
    fn fight(&mut self, first: &Ref, second: &Ref, scope: &Scope) -> Then {
        let creature = |which| {
            self.permanents_in(which, scope)
                .into_iter()
                .find(|entity| self.object(*entity).is(Types::CREATURE))
        };
        let pair = creature(first).zip(creature(second));
        self.tallied(EventKind::DAMAGE, |game, events| {
            for (source, hit) in
                pair.into_iter().flat_map(|(first, second)| [(first, second), (second, first)])
            {
                events.push(Event {
                    source,
                    amount: game.object(source).traits.power,
                    ..game.event(EventKind::DAMAGE, hit)
                });
                if game.observes(Channels::kind(EventKind::ACTION)) {
                    events.push(game.announcing(hotcast_model::FIGHT, source, scope.source));
                }
            }
        })
    }
}
