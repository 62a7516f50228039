//! The choices that players make as an effect happens (rule 608.2d).

use super::{Frame, Then};
use crate::game::eval::zones_of;
use crate::game::flow::Offer;
use crate::pool::ChooseOp;
use crate::prelude::*;
use hotcast_model::{Filter, Ref};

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
            if choose.purpose == Purpose::SACRIFICE {
                options.retain(|option| self.can_be_sacrificed(*option));
            }
            if !choose.random {
                self.keep_playable(&mut options, choose.slot, (frame.ability, frame.pc + 1), scope);
            }
            let searcher = player;
            let player =
                if choose.is_search { self.limit_search(searcher, scope, &mut options) } else { player };
            let may_stop = picked >= min || choose.kind == DecisionKind::SEARCH;
            let at_once = if choose.is_dependent { 1 } else { max - picked };
            if choose.random {
                self.rng.shuffle(&mut options);
                options.truncate(at_once as usize);
            }
            if choose.random
                || options.is_empty()
                || (!may_stop && options.len() as i32 <= at_once.min(min - picked))
            {
                frame.progress += usize::from(!choose.is_dependent || options.is_empty());
                options.into_iter().for_each(|option| scope.add(choose.slot, option, turn));
                continue;
            }
            if choose.is_search {
                self.show_searched(&choose.filter, &options, (searcher, player), scope);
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

    /// Whoever searches a zone sees the cards that don't fit as well (rule 701.23a).
    fn show_searched(
        &mut self,
        filter: &Filter,
        options: &[Entity],
        (searcher, picker): (Player, Player),
        scope: &Scope,
    ) {
        let owners: PlayerSet = options.iter().map(|card| self.object(*card).owner).collect();
        for owner in owners.iter() {
            // A player who knows all their other cards can tell what the library holds.
            let is_known = |slot: Slot| self.at(slot).owner != owner || self.at(slot).is_known_to(owner);
            if owner == picker
                && !self.object(Entity::player(searcher)).is_restricted()
                && self.exile.iter().copied().chain(self.battlefield.with(Group::Activatable)).all(is_known)
            {
                continue;
            }
            let zones =
                [Zone::HAND, Zone::LIBRARY].into_iter().filter(|zone| zones_of(filter) & 1 << zone.0 != 0);
            let mut cards: Entities =
                zones.flat_map(|zone| self.slots(owner, zone)).map(|slot| self.entity(*slot)).collect();
            self.limit_search(searcher, scope, &mut cards);
            cards.into_iter().for_each(|card| self.show(card, PlayerSet::only(picker)));
        }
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
        (random, by): (bool, Option<&Ref>),
        answer: Option<Choice>,
    ) -> Then {
        let mut cards: Entities = frame.scope.bound(slot).filter(|card| self.live(*card).is_some()).collect();
        if random {
            self.rng.shuffle(&mut cards);
            // Nobody can follow a card through a shuffled face-down pile.
            let is_pile = cards.len() > 1
                && cards
                    .iter()
                    .all(|card| self.object(*card).zone == Zone::EXILE && self.object(*card).is_face_down());
            cards.iter().filter(|_| is_pile).for_each(|card| self.at_mut(card.slot).known = PlayerSet::NONE);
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
            let is_unknown =
                |card: &Entity| self.object(*card).owner == player && !self.object(*card).is_known_to(player);
            let is_looking = cards.iter().any(is_unknown);
            let looker = by.and_then(|who| self.players_in(who, &frame.scope).next());
            let arranger = looker.unwrap_or(if is_looking { frame.scope.controller } else { player });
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
}
