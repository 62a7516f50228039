//! One step of a case.

use super::answers::Answers;
use super::game::CaseGame;
use super::stop::{Ran, Stop};
use crate::case::{CaseStep, Verb};
use crate::report::Mismatch;
use hotcast_players::Agent;

/// Starts the AI of this profile, or of the usual one.
type StartAi<'a> = dyn FnMut(Option<&str>) -> Result<Agent, Stop> + 'a;

impl<'c> CaseGame<'c> {
    pub fn run_step(&mut self, step: &'c CaseStep, seat: &mut StartAi) -> Ran {
        self.soundness()?;
        self.answers = Answers::new(&step.answers);
        if !step.illegal {
            self.perform(step, seat)?;
            let unused =
                |answer| Stop::failed(format!("a decision to take the answer `{answer}`"), "none came up");
            return self.answers.left_over().map_or(Ok(()), |answer| Err(unused(answer)));
        }
        let mut trial = self.clone();
        let failure = match trial.perform(step, seat) {
            Err(Stop::Refused(_)) => return Ok(()),
            Err(failure) => failure,
            Ok(()) => Stop::failed("the engine to refuse this", "it was allowed"),
        };
        *self = trial;
        Err(failure)
    }

    fn perform(&mut self, step: &CaseStep, seat: &mut StartAi) -> Ran {
        match &step.verb {
            Verb::Act(action) => self.act(action, step.illegal)?,
            Verb::Attack { by, attackers, at } => self.attack(*by, attackers, at.as_ref())?,
            Verb::Block { by, pairs } => self.block(*by, pairs)?,
            Verb::ResolveTop => self.resolve(false)?,
            Verb::ResolveAll => self.resolve(true)?,
            Verb::Until(moment) => self.until(*moment)?,
            Verb::Ai { seats, to, profile } => {
                let [p1, p2] = seats.map(|plays| plays.then(|| seat(profile.as_deref())).transpose());
                self.let_play(&mut [p1?, p2?], *to)?;
            }
            Verb::Expect(checks) => {
                if !self.untouched {
                    self.settle()?;
                }
                let mismatches: Vec<Mismatch> =
                    checks.iter().flat_map(|check| self.mismatches(check)).collect();
                return if mismatches.is_empty() { Ok(()) } else { Err(Stop::Failed(mismatches)) };
            }
        }
        self.untouched = false;
        Ok(())
    }
}
