//! Instructions about turns, phases and steps.

use crate::parser::{Parser, require};
use hotcast_model::{Amount, Effect, Ref, Step, TurnEffect};

impl Parser<'_> {
    /// "skips their next combat phase"
    pub(super) fn skip_next(&mut self) -> Option<Effect> {
        self.need("skip+ your|their next")?;
        let who = self.actor();
        let step = self.lookup(&[
            ("untap step", Step::UNTAP),
            ("upkeep step", Step::UPKEEP),
            ("draw step", Step::DRAW),
            ("combat phase", Step::BEGIN_COMBAT),
        ]);
        let effect = match step {
            Some(step) => TurnEffect::SkipStep { who, step },
            None => {
                let count = self.number().unwrap_or(Amount::Number(1));
                self.need("turn+").map(|()| TurnEffect::SkipTurns { who, count })?
            }
        };
        Some(effect.into())
    }

    pub(super) fn end_the_turn(&mut self) -> Option<Effect> {
        self.need("end+ the turn").map(|()| TurnEffect::EndTurn.into())
    }

    /// Rule 500.8.
    pub(super) fn extra_combat(&mut self) -> Option<Effect> {
        let moments = [("after this main phase", true), ("after this combat? phase", false)];
        let leading = self.attempt(|p| p.lookup(&moments).filter(|_| p.eat(",")));
        self.need("there is an additional combat phase")?;
        let after_main = leading.or_else(|| self.lookup(&moments))?;
        let then_main = self.eat(",? followed by an additional main phase");
        Some(TurnEffect::ExtraCombat { then_main, after_main }.into())
    }

    /// Rule 723.
    pub(super) fn control_player(&mut self) -> Option<Effect> {
        require(self.actor() == Ref::You && (self.eat("gain control of") || self.eat("control")))?;
        let who = self.player()?;
        require(self.eat("during that player 's next turn") || self.eat("during their next turn"))?;
        let then_extra = self.eat(". after that turn , that player takes an extra turn");
        Some(TurnEffect::ControlNextTurn { who, then_extra }.into())
    }
}
