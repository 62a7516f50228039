//! The summaries of changes to the rules and to the course of the game.

use super::walk::Walker;
use crate::prelude::*;
use hotcast_model::{Amount, BoardRule, Ref, TurnEffect};
use hotcast_plugin_api::magic::{EffectKind as Kind, Intent, Lasting};

/// Whether it is good for whoever has it.
pub fn intent_of_rule(rule: &BoardRule) -> Intent {
    use BoardRule::*;
    match rule {
        DrawLimit { .. }
        | MustTarget { .. }
        | CastLimit { .. }
        | CantGetCounters { .. }
        | CantHave { .. }
        | CantUntap
        | IgnoresHexproof
        | MustAttackAt { .. }
        | CostsToAttack { .. }
        | CostsToBlock { .. }
        | Phases
        | CantCrew
        | IsGoaded
        | AssignsNoDamage
        | IgnoresLandwalk { .. }
        | KeepsDamage
        | CantUseLoyalty
        | CantPlayLands
        | UntapLimit { .. }
        | MaxHandSize { size: Amount::Number(..7) }
        | HandSizeChange { by: Amount::Number(..0) } => Intent::HARMS,
        ShowsTopCard | CantBeSacrificed | CantBear { .. } | CantBecome { .. } | KeepsAttached { .. } => {
            Intent::NEUTRAL
        }
        CantEnter { .. }
        | MostAttackers { .. }
        | MostBlockers { .. }
        | MaxHandSize { .. }
        | HandSizeChange { .. }
        | CantBeCountered
        | LeastBlockers { .. }
        | ExtraBlocks { .. }
        | CantBeAttacked
        | CrewsWith { .. }
        | Bands
        | AssignsAsUnblocked { .. }
        | AttacksWithHaste
        | IgnoresLegendRule
        | Paired
        | CantLoseLife
        | LifeFloor { .. }
        | SurvivesWithoutLife
        | Sees { .. } => Intent::HELPS,
    }
}

impl Walker<'_> {
    pub fn turn_effect(&mut self, effect: &TurnEffect) {
        match effect {
            TurnEffect::ExtraTurn { who } => self.emit(Kind::EXTRA_TURN, who, |_| {}),
            TurnEffect::Win { who } => self.emit(Kind::WIN, who, |_| {}),
            TurnEffect::Lose { who } => self.emit(Kind::LOSE, who, |_| {}),
            TurnEffect::PhaseOutWhileHere { what, .. } => self.movement(what, Zone::EXILE, false),
            TurnEffect::SendAgainst { .. } => {}
            TurnEffect::EndThisEffect => self.emit(Kind::OTHER, &Ref::This, |it| it.intent = Intent::NEUTRAL),
            TurnEffect::PhaseOut { what } | TurnEffect::BecomeBlocked { what } => {
                self.emit(Kind::DISARM, what, |it| it.lasting = Lasting::THIS_TURN)
            }
            TurnEffect::ExtraCombat { .. } | TurnEffect::ExtraBeginning { .. } | TurnEffect::EndTurn => {
                self.emit(Kind::OTHER, &Ref::You, |it| it.intent = Intent::HELPS)
            }
            TurnEffect::SkipTurns { who, .. }
            | TurnEffect::SkipStep { who, .. }
            | TurnEffect::ControlNextTurn { who, .. } => {
                self.emit(Kind::OTHER, who, |it| it.intent = Intent::HARMS)
            }
        }
    }
}
