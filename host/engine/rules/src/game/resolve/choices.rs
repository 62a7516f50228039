//! The choices that players make as an effect happens (rule 608.2d).

use super::{Frame, Role, Then};
use crate::game::flow::Offer;
use crate::pool::ChooseOp;
use crate::prelude::*;
use hotcast_model::{Effect, Ref, subtypes};

impl Game<'_> {
    /// Each chooser picks in turn, one object at a time; nothing happens to them until all have (rule 101.4).
    pub(super) fn choose(&mut self, frame: &mut Frame, choose: &ChooseOp, answer: Option<Choice>) -> Then {
        let scope = &mut frame.scope;
        // Progress is one more than the index of the chooser, so that 0 means not begun.
        match answer {
            Some(choice) if choice.kind == ChoiceKind::DONE => frame.progress += 1,
            Some(choice) => scope.add(choose.slot, choice.entity, frame.progress as i32),
            None if frame.progress == 0 => {
                scope.unbind(choose.slot);
                frame.progress = 1;
            }
            None => {}
        }
        while let Some(player) = self.players_in(&choose.by, &frame.scope).nth(frame.progress - 1) {
            let (scope, turn) = (&mut frame.scope, frame.progress as i32);
            (scope.chooser, scope.affected) = (player, Entity::player(player));
            let (min, max) = choose.pick.range(self.amount(&choose.count, scope));
            let picked = scope
                .bindings
                .iter()
                .filter(|bound| bound.slot == choose.slot && bound.number == turn)
                .count() as i32;
            let mut options =
                if picked < max { self.all_fitting(&choose.filter, scope) } else { Entities::new() };
            options.retain(|option| !scope.bound(choose.slot).any(|taken| taken == *option));
            let may_stop = picked >= min || choose.kind == DecisionKind::SEARCH;
            if choose.random {
                self.rng.shuffle(&mut options);
                options.truncate((max - picked) as usize);
            }
            if choose.random || options.is_empty() || (!may_stop && options.len() as i32 <= min - picked) {
                options.into_iter().for_each(|option| scope.add(choose.slot, option, turn));
                frame.progress += 1;
                continue;
            }
            let decision = Decision {
                purpose: choose.purpose,
                picked,
                min,
                max,
                index: frame.pc as i32,
                ..frame.decision(choose.kind, player)
            };
            return self.ask_among(decision, options, may_stop);
        }
        frame.scope.chooser = frame.scope.controller;
        Then::Next
    }

    /// Whoever picks among cards gets to see them.
    pub(super) fn ask_among(&mut self, decision: Decision, mut options: Entities, may_stop: bool) -> Then {
        let is_unseen = |game: &Self, card: &Entity| {
            game.object(*card).zone == Zone::LIBRARY && !game.object(*card).is_known_to(decision.player)
        };
        let is_search =
            decision.kind == DecisionKind::SEARCH || options.iter().any(|card| is_unseen(self, card));
        if is_search || decision.purpose != Purpose::TO_BOTTOM {
            // The order of the options mustn't show the order of a library.
            options.sort_by_key(|card| {
                Some(self.object(*card)).filter(|card| card.zone == Zone::LIBRARY).map(|card| card.card)
            });
        }
        let mut choices = self.blank_choices();
        for option in options {
            if matches!(self.object(option).zone, Zone::HAND | Zone::LIBRARY) {
                self.show(option, PlayerSet::only(decision.player));
            }
            choices.entity(option);
        }
        if may_stop {
            choices.plain(ChoiceKind::DONE);
        }
        Then::Ask(decision, choices)
    }

    /// The owner of cards going into a library arranges them (rule 401.4).
    pub(super) fn order_cards(
        &mut self,
        frame: &mut Frame,
        slot: u32,
        random: bool,
        answer: Option<Choice>,
    ) -> Then {
        let mut cards: Entities = frame.scope.bound(slot).filter(|card| self.live(*card).is_some()).collect();
        if random {
            self.rng.shuffle(&mut cards);
        } else if let Some(index) =
            answer.and_then(|choice| cards.iter().position(|card| *card == choice.entity))
        {
            cards[frame.progress..=index].rotate_right(1);
            frame.progress += 1;
        }
        frame.scope.bind(slot, cards.iter().copied());
        while let Some(first) = cards.get(frame.progress).filter(|_| !random) {
            let player = self.object(*first).owner;
            // Someone who has just looked at another player's cards arranges them instead.
            let is_looking = !self.object(*first).is_known_to(player);
            let arranger = if is_looking { frame.scope.controller } else { player };
            let own: Entities = cards[frame.progress..]
                .iter()
                .copied()
                .filter(|card| self.object(*card).owner == player)
                .collect();
            let can_see = own.iter().all(|card| self.object(*card).is_known_to(arranger));
            if own.len() < 2 || !can_see || self.shortcuts[arranger].auto_order {
                frame.progress += 1;
                continue;
            }
            let mut choices = self.blank_choices();
            own.into_iter().for_each(|card| choices.entity(card));
            return Then::Ask(
                Decision {
                    picked: frame.progress as i32,
                    ..frame.decision(DecisionKind::ORDER_CARDS, arranger)
                },
                choices,
            );
        }
        Then::Next
    }

    /// Rule 115.7a.
    pub(super) fn change_target(&mut self, frame: &mut Frame, of: &Ref, answer: Option<Choice>) -> Then {
        frame.scope.report(0);
        let Some(spell) = self.find(of, &frame.scope).first().copied() else { return Then::Next };
        let Some(item) = self.stack_item(spell) else { return Then::Next };
        let specs = self.target_specs(item.ability);
        let mut targets = item.scope.bindings.iter().enumerate().filter_map(|(index, bound)| {
            Some((index, bound.entity, specs.iter().find(|spec| spec.slot == bound.slot)?))
        });
        let (Some((index, old, spec)), None) = (targets.next(), targets.next()) else { return Then::Next };
        let Some(Choice { entity: new, .. }) = answer else {
            let mut options = Entities::new();
            self.for_each_target(&spec.filter, &item.scope, !self.object(spell).is_ability(), |option| {
                options.extend((option != old).then_some(option))
            });
            let decision = frame.decision(DecisionKind::OBJECT, frame.scope.controller);
            let decision = Decision { min: 1, max: 1, index: frame.pc as i32, subject: spell, ..decision };
            return if options.is_empty() { Then::Next } else { self.ask_among(decision, options, false) };
        };
        if let Some(item) = self.stack.iter_mut().rfind(|item| item.slot == spell.slot) {
            item.scope.bindings[index].entity = new;
        }
        self.note(|game| format!("{} now targets {}", game.label(spell), game.label(new)));
        self.touch(Reads::STACK);
        self.tallied(EventKind::TARGETED, |game, events| {
            events.push(Event { source: spell, ..game.event(EventKind::TARGETED, new) })
        })
    }

    /// A colour, a creature type or a number.
    pub(super) fn pick_value(&mut self, frame: &mut Frame, effect: &Effect, answer: Option<Choice>) -> Then {
        let scope = &mut frame.scope;
        if let Some(choice) = answer {
            match choice.kind {
                ChoiceKind::COLOR => scope.memory.color = Colors::from_bits_truncate(choice.number as u8),
                ChoiceKind::CREATURE_TYPE => scope.memory.creature_type = Symbol(choice.number as u32),
                ChoiceKind::CARD_NAME => scope.memory.name = Symbol(choice.number as u32),
                _ => scope.memory.number = choice.number,
            }
            self.note(|game| {
                format!("{} chooses {}", game.label(Entity::player(scope.controller)), game.describe(&choice))
            });
            let is_entering = frame.role != Role::Plain
                && scope.event.to == Zone::BATTLEFIELD
                && scope.event.subject == scope.source;
            if is_entering && self.live(scope.source).is_some() {
                self.at_mut(scope.source.slot).remember(scope.memory);
            }
            return Then::Next;
        }
        let (player, mut choices) = (scope.controller, self.blank_choices());
        let kind = match effect {
            Effect::ChooseNumber { low, high } => {
                let low = self.amount(low, scope);
                choices.numbers(low, self.amount(high, scope).max(low));
                DecisionKind::NUMBER
            }
            Effect::ChooseNonlandName => {
                // The names that no card of the match has are all alike.
                let cards = self.pool.faces().iter().filter(|face| !face.traits.types.contains(Types::LAND));
                let names: std::collections::BTreeSet<Symbol> = cards.map(|face| face.name_id).collect();
                names.into_iter().rev().for_each(|name| choices.value(ChoiceKind::CARD_NAME, name.0 as i32));
                DecisionKind::CARD_NAME
            }
            Effect::ChooseColor => {
                Colors::all().iter().for_each(|color| choices.value(ChoiceKind::COLOR, color.bits().into()));
                DecisionKind::COLOR
            }
            _ => {
                // The types that no card of the match has or names are all alike.
                let in_play = &self.pool.creature_types;
                let others = subtypes::creature_types()
                    .map(|name| Symbol::of(&name))
                    .filter(|other| !in_play.contains(other));
                let others = others.take(if self.shortcuts[player].merge_alike { 1 } else { usize::MAX });
                in_play
                    .iter()
                    .copied()
                    .chain(others)
                    .for_each(|symbol| choices.value(ChoiceKind::CREATURE_TYPE, symbol.0 as i32));
                DecisionKind::CREATURE_TYPE
            }
        };
        let (min, max) = (choices[0].number, choices[choices.len() - 1].number);
        let range = if kind == DecisionKind::NUMBER {
            Decision { min, max, ..frame.decision(kind, player) }
        } else {
            frame.decision(kind, player)
        };
        Then::Ask(range, choices)
    }
}
