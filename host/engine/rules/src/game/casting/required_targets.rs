//! Effects that say what must be chosen as a target (rule 601.2c).

use super::questions::{Asked, Stage};
use super::{Draft, DraftKind, LOOKAHEAD_BUDGET};
use crate::prelude::*;
use hotcast_model::BoardRule;

impl Game<'_> {
    /// Leaves only the options after which a required target can be among those chosen, if there are any.
    pub(super) fn keep_required_targets(&self, draft: &Draft, choices: &mut Vec<Choice>) {
        let player = Entity::player(draft.player);
        if !self.object(player).is_restricted() || draft.kind == DraftKind::Trigger {
            return;
        }
        for (rule, scope) in self.board_rules(player) {
            let BoardRule::MustTarget { what } = rule else { continue };
            let required = self.all_fitting(what, &scope);
            let obeys = |choice: &Choice| self.can_reach(&required, draft, choice, &mut { LOOKAHEAD_BUDGET });
            let obeying: Vec<Choice> = choices.iter().copied().filter(obeys).collect();
            if !obeying.is_empty() {
                *choices = obeying;
            }
        }
    }

    fn can_reach(&self, required: &[Entity], draft: &Draft, choice: &Choice, budget: &mut u32) -> bool {
        let Some(rest) = budget.checked_sub(1) else { return false };
        *budget = rest;
        let (mut next, mut choices) = (draft.clone(), Vec::new());
        self.take_choice(&mut next, choice);
        if next.scope.targets().any(|target| required.contains(&target)) {
            return self.can_complete(next, &mut { LOOKAHEAD_BUDGET });
        }
        let is_asked = matches!(self.next_question(&mut next, 0, &mut choices), Asked::Question(_));
        // The likeliest are tried first, so that the budget goes far.
        choices.sort_by_key(|later| (!required.contains(&later.entity), later.kind != ChoiceKind::DONE));
        is_asked
            && next.stage == Stage::Targets
            && choices.iter().any(|later| self.can_reach(required, &next, later, budget))
    }
}
