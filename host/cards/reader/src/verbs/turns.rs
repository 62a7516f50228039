//! Instructions about turns, phases and steps.

use crate::build::{has_own, substitute, uses};
use crate::parser::{Parser, require};
use hotcast_model::{Amount, Duration, Edit, Effect, Filter, Happening, Name, Ref, Step, TurnEffect};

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
        if let Some(count) =
            self.after("there are", |p| p.numeral().filter(|_| p.eat("additional combat phases")))
        {
            let effect = TurnEffect::ExtraCombat { then_main: false, after_main: leading? }.into();
            return Some(Effect::Repeat { times: Amount::Number(count), effect: Box::new(effect) });
        }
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

    /// Carries out `effect` as the player's next turn begins, or their next combat if it lasts for that, without the stack.
    pub fn in_next_turn(&mut self, who: Ref, mut effect: Effect) -> Option<Effect> {
        let is_for_combat = matches!(effect, Effect::Give { until: Duration::EndOfCombat, .. });
        let step = if is_for_combat { Step::BEGIN_COMBAT } else { Step::UNTAP };
        require(!has_own(&mut effect, |it| {
            matches!(it, Ref::That | Ref::TheOther | Ref::Choose { .. } | Ref::Attached)
        }))?;
        let wait = |who: Ref, effect: Effect| Effect::Shield {
            event: Happening::Beginning { step, of: Filter::Is(who) },
            instead: Effect::sequence([Edit::Afterwards.into(), effect]).into(),
            points: None,
            until: Duration::Forever,
            once: true,
        };
        self.said.scope.binding += 1;
        match who {
            Ref::Opponent => {
                substitute(&mut effect, &who, &Ref::Item);
                substitute(&mut effect, &Filter::Opponents, &Filter::ControlledBy { who: Ref::Item });
                Some(Effect::ForEach { what: who, effect: Box::new(wait(Ref::Item, effect)) })
            }
            // The shield has an event of its own.
            Ref::ThatPlayer => {
                let name = Name::new("player");
                substitute(&mut effect, &who, &Ref::The { name: name.clone() });
                Some(Effect::sequence([
                    Effect::Let { name: name.clone(), what: who },
                    wait(Ref::The { name }, effect),
                ]))
            }
            Ref::You | Ref::Targeted(_) | Ref::ControllerOf { .. } => {
                require(
                    !uses(&mut effect, &Ref::ThatPlayer)
                        && !uses(&mut who.clone(), &Ref::That)
                        && !uses(&mut who.clone(), &Ref::TheOther),
                )?;
                Some(wait(who, effect))
            }
            _ => None,
        }
    }

    /// "during that player's next turn"
    pub fn whose_next_turn(&mut self) -> Option<Ref> {
        self.after("during", |p| p.players_possessive().filter(|_| p.eat("next turn")))
    }

    /// "During target player's next turn, creatures that player controls attack you if able."
    pub(super) fn during_next_turn(&mut self) -> Option<Effect> {
        let who = self.whose_next_turn().filter(|_| self.eat(","))?;
        self.said.scope.duration = Some(Duration::EndOfTurn);
        let effect =
            self.clauses().filter(|it| matches!(it, Effect::Give { until: Duration::EndOfTurn, .. }))?;
        self.in_next_turn(who, effect)
    }

    /// Rule 500.10.
    pub(super) fn extra_beginning(&mut self) -> Option<Effect> {
        if self.eat("there is an additional beginning phase after this phase") {
            return Some(TurnEffect::ExtraBeginning { only_upkeep: false }.into());
        }
        let times = self
            .after("you get", Self::count)
            .filter(|_| self.eat("additional upkeep step+ after this phase"))?;
        let effect = Box::new(TurnEffect::ExtraBeginning { only_upkeep: true }.into());
        // In another player's turn, nothing is added (rule 500.10a).
        Some(crate::build::when(hotcast_model::Condition::YourTurn, Effect::Repeat { times, effect }))
    }

    /// "At the beginning of the end step on your next turn, sacrifice it"
    pub(super) fn in_a_later_step(&mut self) -> Option<Effect> {
        self.need("at the beginning of the end step on your next turn ,")?;
        let targets = self.said.targets.len();
        let effect = self.clauses().filter(|_| self.said.targets.len() == targets)?;
        let later = self.delay(Happening::Beginning { step: Step::END, of: crate::build::YOU }, effect)?;
        self.in_next_turn(Ref::You, later)
    }
}
