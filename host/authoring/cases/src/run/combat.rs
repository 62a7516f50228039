//! Declaring attackers and blockers.

use super::game::CaseGame;
use super::search::Plan;
use super::stop::{Ran, Stop};
use crate::case::{Label, seat_name};
use crate::report::Mismatch;
use hotcast_model::Step;
use hotcast_plugin_api::Player;
use hotcast_plugin_api::magic::{Choice, ChoiceKind, DecisionKind, Entity};

/// Creatures, each with what it attacks or blocks.
#[derive(Clone)]
struct Declaration<'a> {
    kind: DecisionKind,
    /// An attacker with no second name attacks the defending player.
    entries: &'a [(&'a Label, Option<&'a Label>)],
    /// The creature that each entry has turned out to mean.
    declared: Vec<Option<Entity>>,
}

impl CaseGame<'_> {
    pub fn attack(&mut self, by: Option<Player>, attackers: &[Label], at: Option<&Label>) -> Ran {
        let entries: Vec<_> = attackers.iter().map(|attacker| (attacker, at)).collect();
        if let Some(declaration) = self.reach(Step::ATTACKERS, DecisionKind::ATTACK, by, &entries)? {
            self.carry_out(declaration)?;
        }
        self.settle()
    }

    pub fn block(&mut self, by: Option<Player>, pairs: &[(Label, Label)]) -> Ran {
        let entries: Vec<_> = pairs.iter().map(|(blocker, attacker)| (blocker, Some(attacker))).collect();
        if let Some(declaration) = self.reach(Step::BLOCKERS, DecisionKind::BLOCK, by, &entries)? {
            // Damage goes to blockers in the order declared, so first find out who they are.
            let blockers = self.clone().carry_out(declaration.clone())?.declared;
            self.game.prefer_blocker_order(&blockers.into_iter().flatten().collect::<Vec<_>>());
            self.carry_out(declaration)?;
        }
        self.settle()
    }

    /// Goes on to the beginning of another combat, if this turn has one.
    fn reach_extra_combat(&mut self) {
        let mut ahead = self.clone();
        while ahead.decision().is_some() && ahead.game.turn() == self.game.turn() && ahead.go_on().is_ok() {
            if ahead.game.step() == Step::BEGIN_COMBAT && ahead.game.turn() == self.game.turn() {
                *self = ahead;
                return;
            }
        }
    }

    /// Goes on to the declaration. `None` if the game ends first.
    fn reach<'a>(
        &mut self,
        step: Step,
        kind: DecisionKind,
        by: Option<Player>,
        entries: &'a [(&'a Label, Option<&'a Label>)],
    ) -> Result<Option<Declaration<'a>>, Stop> {
        if let Some(by) = by.filter(|by| (*by == self.game.active()) != (step == Step::ATTACKERS)) {
            let (expected, active) =
                (format!("{} to {}", seat_name(by), kind.name()), seat_name(self.game.active()));
            return Err(Stop::Refused(Mismatch::new(expected, format!("it is {active}'s turn"))));
        }
        if step == Step::ATTACKERS && self.game.step() >= step {
            self.reach_extra_combat();
        }
        if self.decision().is_none() || self.game.step() >= step {
            return Err(Stop::Refused(
                self.stuck(format!("this turn's {} still to be declared", step.name())),
            ));
        }
        let turn = self.game.turn();
        while self.decision().is_some() && self.game.turn() == turn && self.game.step() < step {
            self.go_on()?;
        }
        Ok(self.decision().map(|_| Declaration { kind, entries, declared: vec![None; entries.len()] }))
    }
}

impl Plan for Declaration<'_> {
    fn next(&self, play: &mut CaseGame) -> Result<Option<Vec<(Choice, Self)>>, Stop> {
        let mut open = (0..self.entries.len()).filter(|index| self.declared[*index].is_none());
        let Some(decision) = play.asking(self.kind) else {
            return open.next().map_or(Ok(None), |index| Err(self.refusal(index)));
        };
        let creature = decision.subject;
        let mut mine: Vec<usize> =
            open.filter(|index| play.answers_to(creature, self.entries[*index].0)).collect();
        // An alias can mean no other creature, so it goes first. Equal entries are tried once.
        mine.sort_by_key(|index| !matches!(self.entries[*index].0, Label::Alias(..)));
        mine.dedup_by_key(|index| self.entries[*index]);
        let mut ways = Vec::new();
        for index in mine {
            let mut next = self.clone();
            next.declared[index] = Some(creature);
            ways.extend(self.opponents(index, play).into_iter().map(|choice| (choice, next.clone())));
        }
        ways.extend(play.first(ChoiceKind::NO).map(|no| (no, self.clone())));
        if ways.is_empty() {
            let expected = format!("{} to be allowed to do as declared", play.name(creature));
            return Err(Stop::Refused(play.stuck(expected)));
        }
        Ok(Some(ways))
    }
}

impl Declaration<'_> {
    fn opponents(&self, index: usize, play: &CaseGame) -> Vec<Choice> {
        let offered = play.offered(ChoiceKind::ENTITY);
        let Some(label) = self.entries[index].1 else {
            return offered.filter(|choice| choice.entity.as_player().is_some()).collect();
        };
        let mut named = play.named(label, offered);
        if self.kind == DecisionKind::BLOCK {
            // A repeated attacker is another one each time, for as long as there are others.
            let earlier = self.entries[..index].iter().filter(|(_, other)| *other == Some(label)).count();
            let shift = earlier % named.len().max(1);
            named.rotate_left(shift);
        }
        named
    }

    fn refusal(&self, index: usize) -> Stop {
        let (creature, opponent) = self.entries[index];
        let opponent = opponent.map_or_else(String::new, |opponent| format!(" {opponent}"));
        let expected = format!("{creature} to be able to {}{opponent}", self.kind.name());
        Stop::Refused(Mismatch::new(expected, "the rules don't allow it in this declaration"))
    }
}
