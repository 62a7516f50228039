//! The English of abilities that work outside the battlefield, and of the course of the game.

use crate::{Writer, sentence, step_name};
use hotcast_model::{BoardAbility, Ref, Step, TurnEffect};

impl Writer {
    pub(crate) fn board_ability(&self, ability: &BoardAbility) -> String {
        let this = &self.this;
        sentence(&match ability {
            BoardAbility::HexproofFrom { from } => {
                return format!("hexproof from {}", self.noun_or(from, true, "source"));
            }
            BoardAbility::OpeningHand { effect } => {
                format!("if {this} is in your opening hand, {}", self.effect(&effect.0.value))
            }
            BoardAbility::BeforeMulligan { effect } => {
                format!(
                    "any time you could mulligan and {this} is in your hand, {}",
                    self.effect(&effect.0.value)
                )
            }
            BoardAbility::InEveryZone { changes, except } => {
                let gap = except.map(|zone| format!(" but the {}", zone.name())).unwrap_or_default();
                format!("in every zone{gap}, {}", self.changed(&Ref::This, changes, "have"))
            }
        })
    }

    pub(crate) fn turn_effect(&self, effect: &TurnEffect) -> String {
        match effect {
            TurnEffect::ExtraTurn { who } => self.order(who, "take an extra turn after this one"),
            TurnEffect::SkipStep { who, step } => {
                let step = if *step == Step::BEGIN_COMBAT {
                    "combat phase".into()
                } else {
                    step_name(*step).to_string()
                };
                let whose = if *who == Ref::You { "your" } else { "their" };
                self.does(who, &format!("skip {whose} next {step}"))
            }
            word => self.said(word),
        }
    }
}
