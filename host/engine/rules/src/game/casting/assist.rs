//! Assist: another player pays some of a spell's generic mana (rule 702.132).

use super::Draft;
use super::questions::{Stage, most_that};
use crate::game::mana::{Bill, Plan};
use crate::prelude::*;
use hotcast_model::{Ability, CastAbility};

impl Game<'_> {
    /// A seat that pays automatically asks nobody for help.
    #[inline]
    pub(super) fn seeks_assistance(&self, draft: &Draft) -> bool {
        self.pool.index.casting.has_assist
            && !self.shortcuts[draft.player].hide_mana_abilities
            && self.cast_rules(draft).any(|(_, rule)| *rule == Ability::Casting(CastAbility::Assist))
    }

    pub(super) fn assistants(&self, draft: &Draft) -> Entities {
        self.find(&hotcast_model::Ref::Opponent, &draft.scope)
    }

    pub(super) fn plan_assistance(&self, draft: &Draft, payer: Player, amount: i32) -> Option<Plan> {
        let mut bill =
            Bill { payer, spell: Some((draft.scope.source, self.as_spell(draft))), ..Bill::default() };
        bill.due.adjust(amount);
        self.plan_payment(&bill)
    }

    pub(super) fn most_assistance(&self, draft: &Draft, payer: Player, generic: u32) -> i32 {
        most_that(generic as i32, |amount| self.plan_assistance(draft, payer, amount).is_some())
    }

    /// What another player pays, or until they have said, the most that one could.
    pub(super) fn assistance(&self, draft: &Draft, generic: u32) -> i32 {
        if draft.stage > Stage::Assist {
            return draft.assisted;
        }
        let most = |player: Entity| self.most_assistance(draft, self.object(player).controller, generic);
        self.assistants(draft).into_iter().map(most).max().unwrap_or(0)
    }
}
