//! The instructions that steer a program.

use super::{Frame, Then};
use crate::game::casting::{Draft, DraftKind};
use crate::game::eval::{IT, PAID};
use crate::game::flow::Offer;
use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::{Pick, Ref};

fn jump_unless(holds: bool, pc: usize) -> Then {
    if holds { Then::Next } else { Then::Jump(pc) }
}

impl Game<'_> {
    #[inline]
    pub(super) fn execute(&mut self, frame: &mut Frame, op: &Op, answer: Option<Choice>) -> Then {
        let scope = &mut frame.scope;
        match op {
            Op::Act(effect) => return self.act(frame, effect, answer),
            Op::Choose(choose) => return self.choose(frame, choose, answer),
            Op::Order { slot, random, by } => {
                return self.order_cards(frame, *slot, (*random, by.as_ref()), answer);
            }
            Op::StartWithYou(slot) => {
                let mut players: Entities = self.turn_order().into_iter().map(Entity::player).collect();
                let own = players.iter().position(|player| *player == Entity::player(scope.controller));
                players.rotate_left(own.unwrap_or(0));
                players.retain(|player| scope.bound(*slot).any(|listed| listed == *player));
                scope.bind(*slot, players);
            }
            Op::Ballot(ballots, vote) => {
                let votes: Entities = scope.bound(*vote).collect();
                for vote in votes {
                    self.note(|game| format!("a vote goes to {}", game.label(vote)));
                    scope.add(*ballots, vote, 0);
                }
            }
            Op::Elect(ballots) => {
                let votes = |one: Entity| scope.bound(*ballots).filter(|vote| *vote == one).count();
                let most = scope.bound(*ballots).map(votes).max();
                let winners: std::collections::BTreeSet<Entity> =
                    scope.bound(*ballots).filter(|one| Some(votes(*one)) == most).collect();
                self.acted_on(winners.into_iter().collect(), scope);
            }
            Op::Enter(arrival) => return self.enter(frame, arrival, answer),
            Op::Options(options) => return self.choose_option(frame, options, answer),
            Op::Sink(place) => self.sink(place, scope),
            Op::Searched { slot, by, is_own } => return self.finish_search(*slot, by, *is_own, scope),
            Op::Aimed(slot) => self.announce_targets(*slot, scope),
            Op::BindMoved(slot, filter) => {
                let before = |now: Entity| Entity { generation: now.generation.saturating_sub(1), ..now };
                let moved: Entities =
                    scope.bound(IT).map(before).filter(|it| self.fits(filter, *it, scope)).collect();
                scope.unbind(*slot);
                moved.iter().for_each(|object| scope.add(*slot, *object, moved.len() as i32));
            }
            Op::Jump(pc) | Op::Again(pc) => return Then::Jump(*pc),
            Op::JumpUnless(condition, pc) => return jump_unless(self.holds(condition, scope), *pc),
            Op::Mode(mode, pc) => return jump_unless(scope.modes & 1 << mode != 0, *pc),
            Op::May(who, pc) => return self.may(frame, who, *pc, answer),
            Op::Pay { by, times, .. } => {
                let times = self.quantity(times, scope);
                return self.offer_payment(frame, by, times, answer);
            }
            Op::Bind(slot, what) => {
                let found = self.find(what, scope).into_iter().map(|entity| self.follow(entity, scope));
                scope.bind(*slot, found.collect::<Entities>());
            }
            Op::Next { list, item, exit } => {
                let Some(index) = scope.bindings.iter().position(|bound| bound.slot == *list) else {
                    return Then::Jump(*exit);
                };
                let next = scope.bindings.remove(index).entity;
                scope.bind(*item, [next]);
            }
            Op::ActAs(slot) => {
                let actor =
                    scope.bound(*slot).next().map_or(scope.controller, |actor| self.object(actor).controller);
                (scope.controller, scope.chooser) = (actor, actor);
            }
            Op::Count(slot, times) => {
                let times = self.quantity(times, scope);
                scope.unbind(*slot);
                scope.add(*slot, Entity::NONE, times);
            }
            Op::CountDown(slot, exit) => {
                let count = scope.bindings.iter_mut().find(|bound| bound.slot == *slot && bound.number > 0);
                return jump_unless(count.map(|count| count.number -= 1).is_some(), *exit);
            }
            Op::ShuffleAround(slot, who) => {
                let set_aside: Entities = scope.bound(*slot).collect();
                self.players_in(who, scope).for_each(|player| self.shuffle_around(player, &set_aside));
                self.refresh_layers();
            }
            Op::Scried(count) => {
                let event = Event {
                    // As many as were looked at, though a scry with an empty library still happens.
                    amount: self
                        .quantity(count, scope)
                        .min(self.player(scope.controller).library.len() as i32),
                    ..self.event(EventKind::SCRY, Entity::player(scope.controller))
                };
                let happens = self.quantity(count, scope) > 0;
                return self.tallied(EventKind::SCRY, |_, events| events.extend(happens.then_some(event)));
            }
            Op::Found(slot) => {
                let found = scope.bound(*slot).count();
                if found == 0 {
                    scope.unbind(IT);
                }
                scope.report(found as i32);
            }
        }
        Then::Next
    }

    pub(super) fn ask_yes_or_no(&mut self, decision: Decision, may_say_yes: bool) -> Then {
        let mut choices = self.blank_choices();
        if may_say_yes {
            choices.plain(ChoiceKind::YES);
        }
        choices.plain(ChoiceKind::NO);
        Then::Ask(decision, choices)
    }

    fn may(&mut self, frame: &mut Frame, who: &Ref, otherwise: usize, answer: Option<Choice>) -> Then {
        if let (None, Some(player)) = (answer, self.players_in(who, &frame.scope).next()) {
            let decision = Decision { index: frame.pc as i32, ..frame.decision(DecisionKind::MAY, player) };
            return self.ask_yes_or_no(decision, self.has_enough_for_next(frame, player));
        }
        let yes = answer.is_some_and(|choice| choice.kind == ChoiceKind::YES);
        frame.scope.did = yes;
        jump_unless(yes, otherwise)
    }

    /// Nobody can choose to mill, or to use up, several cards where there are too few (rules 608.2d and 701.17b).
    fn has_enough_for_next(&self, frame: &Frame, player: Player) -> bool {
        let scope = &frame.scope;
        match self.pool.ability(frame.ability).program.get(frame.pc + 1) {
            Some(Op::Act(Act::Put { what: Ref::Top { count, of }, to: Zone::GRAVEYARD, .. })) => {
                !self.names(of, scope, Entity::player(player))
                    || self.player(player).library.len() >= self.quantity(count, scope) as usize
            }
            Some(Op::Choose(choice))
                if choice.pick == Pick::Exactly && !choice.is_search && !choice.is_dependent =>
            {
                let own = Scope { chooser: player, affected: Entity::player(player), ..scope.clone() };
                let count = self.quantity(&choice.count, &own) as usize;
                count < 2
                    || !self.names(&choice.by, scope, Entity::player(player))
                    || self.all_fitting(&choice.filter, &own).len() >= count
            }
            _ => true,
        }
    }

    /// Offers the payment to each of the players in turn, until one takes it (rule 118.12).
    fn offer_payment(&mut self, frame: &mut Frame, by: &Ref, times: i32, answer: Option<Choice>) -> Then {
        frame.scope.report(0);
        frame.progress += usize::from(answer.is_some_and(|choice| choice.kind == ChoiceKind::NO));
        let Some(player) = self.players_in(by, &frame.scope).nth(frame.progress) else { return Then::Next };
        let mut draft = Draft::new(
            DraftKind::Payment { pc: frame.pc, times },
            player,
            frame.ability,
            frame.scope.clone(),
        );
        draft.scope.unbind(PAID);
        if answer.is_some_and(|choice| choice.kind == ChoiceKind::YES) {
            return Then::Start(vec![Task::Draft(Box::new(draft))]);
        }
        let decision = Decision {
            index: frame.pc as i32,
            min: times,
            max: times,
            ..frame.decision(DecisionKind::PAY, player)
        };
        let can_pay = self.is_possible(draft);
        self.ask_yes_or_no(decision, can_pay)
    }
}
