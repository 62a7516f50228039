//! Carrying out an action that takes several decisions.
//!
//! A name means the first object that is legal there, and whether one is legal may show only later
//! in the action. So each reading is tried in turn, on a copy of the game.

use super::game::CaseGame;
use super::stop::{Ran, Stop};
use crate::report::Mismatch;
use hotcast_plugin_api::magic::Choice;

/// How often a step may go back and try another reading. Many objects of one name would otherwise
/// make an illegal step take for ever.
const MAX_RETRIES: usize = 2_000;
/// The most objects in the copies that wait to be tried, which bounds their memory on a crowded board.
const MAX_WAITING_OBJECTS: usize = 500_000;

/// What remains of an action.
pub(super) trait Plan: Clone {
    /// The ways to make the open decision, best first, each with what then remains. `None` when
    /// the action is complete.
    fn next(&self, play: &mut CaseGame) -> Result<Option<Vec<(Choice, Self)>>, Stop>;
}

impl CaseGame<'_> {
    /// Plays `plan` to its end and returns it as it is then. A refusal leaves the game as it was.
    pub fn carry_out<P: Plan>(&mut self, plan: P) -> Result<P, Stop> {
        let dead_ends = self.game.dead_ends();
        let mut untried = vec![(self.clone(), None, plan)];
        let mut first_refusal = None;
        for _ in 0..MAX_RETRIES {
            let Some((mut play, mut choice, mut plan)) = untried.pop() else { break };
            let stop = loop {
                let made = choice.map_or(Ok(()), |choice| play.make(choice, dead_ends));
                let mut ways = match made.and_then(|()| plan.next(&mut play)) {
                    Ok(Some(ways)) => ways.into_iter(),
                    Ok(None) => {
                        *self = play;
                        return Ok(plan);
                    }
                    Err(stop) => break stop,
                };
                let Some(best) = ways.next() else { break Stop::Refused(play.stuck("a legal option")) };
                let most = MAX_RETRIES.min(MAX_WAITING_OBJECTS / play.game.object_count());
                let room = most.saturating_sub(untried.len());
                untried
                    .extend(ways.take(room).rev().map(|(choice, plan)| (play.clone(), Some(choice), plan)));
                (choice, plan) = (Some(best.0), best.1);
            };
            match stop {
                Stop::Refused(why) => first_refusal = first_refusal.or(Some(why)),
                failure => {
                    *self = play;
                    return Err(failure);
                }
            }
        }
        Err(Stop::Refused(first_refusal.unwrap_or_else(|| self.stuck("a legal option"))))
    }

    fn make(&mut self, choice: Choice, dead_ends: u32) -> Ran {
        self.apply(choice.mv)?;
        if self.game.dead_ends() > dead_ends {
            let found = "it can't be completed or paid for with these choices";
            return Err(Stop::Refused(Mismatch::new("a legal action", found)));
        }
        Ok(())
    }
}
