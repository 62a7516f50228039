//! Opening hands (rule 103.5).

use super::Offer;
use crate::prelude::*;

pub(super) const HAND_SIZE: usize = 7;

/// One round of declarations.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Round {
    undeclared: PlayerSet,
    taking: PlayerSet,
}

impl Game<'_> {
    pub(crate) fn deal_opening_hands(&mut self) {
        self.turn_order().into_iter().for_each(|player| self.deal_hand(player));
        self.push(Task::Mulligan(Round { undeclared: PlayerSet::ALL, taking: PlayerSet::NONE }));
    }

    /// Nothing can trigger or be replaced before the game begins, so the cards simply move.
    fn deal_hand(&mut self, player: Player) {
        for _ in 0..HAND_SIZE {
            match self.player(player).library.last() {
                Some(top) => _ = self.relocate(&self.move_event(self.entity(*top), Zone::HAND)),
                None => self.player_mut(player).drew_from_nothing = true,
            }
        }
    }

    pub(super) fn mulligan(&mut self, mut round: Round, answer: Option<Choice>) {
        let order = self.turn_order();
        let among = |players: PlayerSet| order.into_iter().filter(move |player| players.contains(*player));
        match (among(round.undeclared).next(), answer) {
            (Some(player), Some(choice)) => {
                round.undeclared = round.undeclared.without(player);
                if choice.kind == ChoiceKind::YES {
                    round.taking |= PlayerSet::only(player);
                }
                self.push(Task::Mulligan(round));
            }
            (Some(player), None) => {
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
                self.push(Task::Mulligan(Round { undeclared: round.taking, taking: PlayerSet::NONE }));
            }
            (None, _) => {
                self.push(Task::BeginTurn);
                // Cards go to the bottom once a hand is kept, which offers the same choices as
                // doing it after each mulligan and asks less.
                for player in order.into_iter().rev() {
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
}
