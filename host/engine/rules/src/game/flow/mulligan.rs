//! Opening hands (rules 103.5 and 103.6).

use super::Offer;
use crate::game::layers::HAND_SIZE;
use crate::game::resolve::{Frame, Role};
use crate::prelude::*;
use hotcast_model::{Ability, BoardAbility, Deed};

/// One round of declarations.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(crate) struct Round {
    undeclared: PlayerSet,
    taking: PlayerSet,
    /// Who has put the cards that their mulligans cost them on the bottom already.
    paid: PlayerSet,
    /// The card that last had its chance to act before this declaration.
    offered: Entity,
}

/// How far the actions from opening hands have got. Cards are looked for only as their turn comes, so that
/// this says nothing of a hand that is still to act.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Opening {
    /// Counting from the starting player.
    seat: usize,
    offered: Vec<Entity>,
}

impl Game<'_> {
    pub(crate) fn deal_opening_hands(&mut self) {
        self.turn_order().into_iter().for_each(|player| self.deal_hand(player));
        self.begin_mulligans();
    }

    pub(crate) fn begin_mulligans(&mut self) {
        self.push(Task::Mulligan(Round { undeclared: PlayerSet::ALL, ..Round::default() }));
    }

    /// Nothing can trigger or be replaced before the game begins, so the cards simply move.
    fn deal_hand(&mut self, player: Player) {
        for _ in 0..HAND_SIZE {
            match self.player(player).library.last() {
                Some(top) => _ = self.relocate(&self.move_event(self.entity(*top), Zone::HAND)),
                None => self.player_mut(player).drew_from_nothing = true,
            }
        }
        // Some abilities work in every zone, and no event concludes here to apply them.
        self.refresh_layers();
    }

    pub(super) fn mulligan(&mut self, mut round: Round, answer: Option<Choice>) {
        let order = self.turn_order();
        let among = |players: PlayerSet| order.into_iter().filter(move |player| players.contains(*player));
        match (among(round.undeclared).next(), answer) {
            (Some(player), Some(choice)) => {
                (round.undeclared, round.offered) = (round.undeclared.without(player), Entity::NONE);
                if choice.kind == ChoiceKind::YES {
                    (round.taking, round.paid) =
                        (round.taking | PlayerSet::only(player), round.paid.without(player));
                }
                self.push(Task::Mulligan(round));
            }
            (Some(player), None) => {
                if self.pool.index.board.has_mulligan_actions && self.act_before_mulligan(player, round) {
                    return;
                }
                let (picked, mut choices) = (self.player(player).mulligans, self.blank_choices());
                choices.plain(ChoiceKind::NO);
                if picked < HAND_SIZE as i32 {
                    choices.plain(ChoiceKind::YES);
                }
                self.push(Task::Mulligan(round));
                self.ask(
                    Decision { kind: DecisionKind::MULLIGAN, player, picked, ..Decision::default() },
                    choices,
                );
            }
            (None, _) if !round.taking.is_empty() => {
                among(round.taking).for_each(|player| self.take_mulligan(player));
                self.push(Task::Mulligan(Round {
                    undeclared: round.taking,
                    taking: PlayerSet::NONE,
                    ..round
                }));
            }
            (None, _) => {
                self.push(Task::BeginTurn);
                if self.pool.index.board.has_opening_actions {
                    self.push(Task::OpeningHands(Box::default()));
                }
                // Cards go to the bottom once a hand is kept, which offers the same choices as
                // doing it after each mulligan and asks less.
                for player in order.into_iter().rev().filter(|player| !round.paid.contains(*player)) {
                    self.start_routine(self.pool.routines.bottom, player, self.player(player).mulligans);
                }
            }
        }
    }

    fn take_mulligan(&mut self, player: Player) {
        self.note(|game| format!("{} takes a mulligan", game.label(Entity::player(player))));
        self.player_mut(player).mulligans += 1;
        while let Some(card) = self.player(player).hand.last() {
            self.relocate(&self.move_event(self.entity(*card), Zone::LIBRARY));
        }
        self.shuffle_library(player, &[]);
        self.deal_hand(player);
    }

    /// Rule 103.5b. Says whether it has begun something, and left the round to go on afterwards.
    fn act_before_mulligan(&mut self, player: Player, round: Round) -> bool {
        // Such a card acts on the hand as the rules have it by now, without the cards that go to the bottom.
        if !round.paid.contains(player) {
            self.push(Task::Mulligan(Round { paid: round.paid | PlayerSet::only(player), ..round }));
            self.start_routine(self.pool.routines.bottom, player, self.player(player).mulligans);
            return true;
        }
        let was_declined = !round.offered.is_none() && self.live(round.offered).is_some();
        let action = self.action_in_hand(player, &[], |word| {
            if let BoardAbility::BeforeMulligan { effect } = word { Some(effect) } else { None }
        });
        let Some(frame) = action.filter(|_| !was_declined) else { return false };
        self.push(Task::Mulligan(Round { offered: frame.scope.source, ..round }));
        self.push(Task::Run(frame));
        true
    }

    /// Rule 103.6.
    pub(super) fn act_from_opening_hands(&mut self, mut opening: Box<Opening>) {
        while let Some(&player) = self.turn_order().get(opening.seat) {
            let action = self.action_in_hand(player, &opening.offered, |word| {
                if let BoardAbility::OpeningHand { effect } = word { Some(effect) } else { None }
            });
            if let Some(frame) = action {
                opening.offered.push(frame.scope.source);
                return self.flow.tasks.extend([Task::OpeningHands(opening), Task::Run(frame)]);
            }
            *opening = Opening { seat: opening.seat + 1, offered: Vec::new() };
        }
    }

    /// What the first card in the hand that has such an ability does, leaving out those that have had their chance.
    fn action_in_hand(
        &self,
        player: Player,
        offered: &[Entity],
        deed_of: fn(&BoardAbility) -> Option<&Deed>,
    ) -> Option<Box<Frame>> {
        let hand = self.player(player).hand.iter().map(|slot| self.entity(*slot));
        hand.filter(|card| !offered.contains(card)).find_map(|card| {
            self.object(card).abilities(self.pool).find_map(|(id, def)| {
                let Ability::Board(word) = def.passive()? else { return None };
                let program = AbilityId(deed_of(word)?.0.id);
                self.pool.note_use(id);
                Some(Frame::new(program, Scope::new(card, player), Role::Plain))
            })
        })
    }
}
