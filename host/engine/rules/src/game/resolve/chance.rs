//! Flipping coins and rolling dice (rules 705 and 706).

use super::Then;
use crate::game::events::Batch;
use crate::game::flow::limits;
use crate::prelude::*;
use hotcast_model::{Amount, LOSE_FLIP, ROLL, WIN_FLIP};

impl Game<'_> {
    /// Without a count, the flipping goes on until one is lost.
    pub(super) fn flip_coins(&mut self, scope: &mut Scope, count: Option<i32>, is_called: bool) -> Then {
        let mut flips = Vec::new();
        while count
            .map_or(flips.last() != Some(&false), |count| flips.len() < limits::OBJECTS.min(count as usize))
        {
            let won = self.rng.below(2) == 1;
            let words = if is_called { ["lost", "won"] } else { ["tails", "heads"] };
            self.note(|_| format!("the flip is {}", words[usize::from(won)]));
            flips.push(won);
        }
        scope.report(flips.iter().filter(|won| **won).count() as i32);
        let called = flips.into_iter().filter(|_| is_called);
        self.announce_luck(called.map(|won| (if won { WIN_FLIP } else { LOSE_FLIP }, 0)), scope)
    }

    pub(super) fn roll_dice(&mut self, scope: &mut Scope, sides: &Amount, count: &Amount) -> Then {
        let (sides, count) = (self.quantity(sides, scope).max(1), self.quantity(count, scope) as usize);
        let results: Vec<i32> =
            (0..count.min(limits::OBJECTS)).map(|_| self.rng.below(sides as _) as i32 + 1).collect();
        results.iter().for_each(|result| self.note(|_| format!("the die shows {result}")));
        scope.report(results.iter().copied().fold(0, i32::saturating_add));
        if count > 1 {
            scope.memory.number = results.iter().copied().max().unwrap_or(0);
        }
        self.announce_luck(results.into_iter().map(|result| (ROLL, result)), scope)
    }

    fn announce_luck(&self, outcomes: impl Iterator<Item = (&'static str, i32)>, scope: &Scope) -> Then {
        if !self.observes(Channels::kind(EventKind::ACTION)) {
            return Then::Next;
        }
        let you = Entity::player(scope.controller);
        let event = |(action, amount)| Event { amount, ..self.announcing(action, you, scope.source) };
        Then::Perform(Batch::new(outcomes.map(event).collect()))
    }
}
