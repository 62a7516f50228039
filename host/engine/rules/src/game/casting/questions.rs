//! The choices of a draft, in the order of rule 601.2.

use super::costs::chosen_objects;
use super::{Draft, DraftKind, Way};
use crate::game::eval::{HELPERS, PAID};
use crate::game::flow::{MOST_NUMBERS, Offer};
use crate::pool::TargetSpec;
use crate::prelude::*;
use hotcast_model::{Ability, CostPart};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Stage {
    Modes,
    Kicker,
    X,
    Targets,
    Divide,
    Costs,
    /// What to tap or exile in place of mana.
    Helpers,
    Complete,
}

pub(super) enum Asked {
    Question(Decision),
    /// The draft is complete, or it is stuck short of that.
    Nothing,
}

/// What a stage has to say about the draft's current index.
enum Turn {
    Ask(Decision),
    NextIndex,
    NextStage(Stage),
    Stuck,
}

fn picking(kind: DecisionKind, picked: i32, (min, max): (i32, i32)) -> Decision {
    Decision { kind, picked, min, max, ..Decision::default() }
}

impl<'p> Game<'p> {
    /// Moves the draft on to its next question, and lists the options. Of the objects that could
    /// pay a cost, it lists at most `spare` more than are needed.
    pub(super) fn next_question(&self, draft: &mut Draft, spare: usize, choices: &mut Vec<Choice>) -> Asked {
        let is_plain = self.has_plain_cost(draft);
        loop {
            let turn = match draft.stage {
                Stage::Kicker if is_plain => Turn::NextStage(Stage::Targets),
                Stage::Costs if is_plain => Turn::NextStage(Stage::Complete),
                Stage::Modes => self.ask_mode(draft, choices),
                Stage::Kicker => self.ask_kicker(draft, choices),
                Stage::X => self.ask_x(draft, choices),
                Stage::Targets => self.ask_target(draft, choices),
                Stage::Divide => self.ask_share(draft, choices),
                Stage::Costs => self.ask_cost(draft, spare, choices),
                Stage::Helpers => self.ask_helper(draft, choices),
                Stage::Complete => Turn::Stuck,
            };
            match turn {
                Turn::Ask(decision) => {
                    let ability =
                        if decision.ability == AbilityId::NONE { draft.ability } else { decision.ability };
                    return Asked::Question(Decision {
                        player: draft.player,
                        source: draft.scope.source,
                        ability,
                        ..decision
                    });
                }
                Turn::NextIndex => draft.index += 1,
                Turn::NextStage(stage) => (draft.stage, draft.index) = (stage, 0),
                Turn::Stuck => return Asked::Nothing,
            }
            choices.clear();
        }
    }

    pub(super) fn take_choice(&self, draft: &mut Draft, choice: &Choice) {
        let scope = &mut draft.scope;
        match (draft.stage, choice.kind) {
            (Stage::Modes, ChoiceKind::DONE) => draft.stage = Stage::Kicker,
            (Stage::Helpers, ChoiceKind::DONE) => draft.stage = Stage::Complete,
            (Stage::Helpers, _) => scope.add(HELPERS, choice.entity, 0),
            (_, ChoiceKind::DONE) => draft.index += 1,
            (Stage::Modes, _) => scope.modes |= 1 << choice.number,
            (Stage::Kicker, _) => {
                let kicker = self.kicker(draft).map(|(kicker, _)| (kicker, choice.number));
                if !kicker.is_some_and(|(id, _)| self.is_buyback(id)) {
                    draft.scope.memory.kicked = draft.scope.memory.kicked.saturating_add(choice.number);
                }
                draft.kickers.extend(kicker.filter(|(_, times)| *times > 0));
                draft.index += 1;
            }
            (Stage::X, _) => (scope.memory.x, draft.stage) = (choice.number, Stage::Targets),
            (Stage::Targets, _) => {
                scope.add(self.target_specs(draft.ability)[draft.index].slot, choice.entity, 0)
            }
            (Stage::Divide, _) => {
                let slot = self.target_specs(draft.ability)[draft.index].slot;
                let unshared =
                    scope.bindings.iter_mut().find(|target| target.slot == slot && target.number == 0);
                unshared.into_iter().for_each(|target| target.number = choice.number);
            }
            (Stage::Costs | Stage::Complete, _) => scope.add(PAID, choice.entity, draft.index as i32),
        }
    }

    #[inline]
    pub(crate) fn target_specs(&self, ability: AbilityId) -> &'p [TargetSpec] {
        if ability == AbilityId::NONE { &[] } else { &self.pool.ability(ability).targets }
    }

    fn ask_mode(&self, draft: &Draft, choices: &mut Vec<Choice>) -> Turn {
        let rule =
            (draft.ability != AbilityId::NONE).then(|| self.pool.ability(draft.ability).modes).flatten();
        let picked = draft.scope.modes.count_ones() as i32;
        let Some(rule) = rule.filter(|rule| picked < rule.max) else { return Turn::NextStage(Stage::Kicker) };
        if picked >= rule.min {
            choices.plain(ChoiceKind::DONE);
        }
        (0..rule.available)
            .filter(|mode| draft.scope.modes & 1 << mode == 0)
            .for_each(|mode| choices.number(mode as i32));
        Turn::Ask(picking(DecisionKind::MODE, picked, (rule.min, rule.max)))
    }

    /// The kicker at the draft's index, and whether it may be paid many times.
    fn kicker(&self, draft: &Draft) -> Option<(AbilityId, bool)> {
        let mut kickers = self.cast_rules(draft).filter_map(|(id, rule)| match rule {
            Ability::Kicker { multi, .. } => Some((id, *multi)),
            Ability::Buyback { .. } => Some((id, false)),
            _ => None,
        });
        kickers.nth(draft.index)
    }

    /// Buyback is asked for as a kicker is, but doesn't make the spell kicked.
    pub(super) fn is_buyback(&self, cost: AbilityId) -> bool {
        matches!(self.pool.ability(cost).passive(), Some(Ability::Buyback { .. }))
    }

    fn ask_kicker(&self, draft: &Draft, choices: &mut Vec<Choice>) -> Turn {
        let Some((ability, multi)) = self.kicker(draft) else { return Turn::NextStage(Stage::X) };
        let max = self.offer_affordable(draft, if multi { MOST_NUMBERS } else { 1 }, choices);
        Turn::Ask(Decision { ability, ..picking(DecisionKind::KICKER, 0, (0, max)) })
    }

    fn ask_x(&self, draft: &Draft, choices: &mut Vec<Choice>) -> Turn {
        if !self.has_x(draft) {
            return Turn::NextStage(Stage::Targets);
        }
        let max = self.offer_affordable(draft, MOST_NUMBERS, choices);
        Turn::Ask(picking(DecisionKind::X, 0, (0, max)))
    }

    /// Offers 0, 1, 2... for as long as the cost can be paid, and returns the last.
    fn offer_affordable(&self, draft: &Draft, limit: i32, choices: &mut Vec<Choice>) -> i32 {
        let is_affordable = |number: &i32| {
            let mut trial = draft.clone();
            self.take_choice(
                &mut trial,
                &Choice { kind: ChoiceKind::NUMBER, number: *number, ..Choice::default() },
            );
            self.can_afford(&trial)
        };
        // Each trial takes time in proportion to its number, so they double and then close in.
        let (mut max, mut too_much) = (0, limit + 1);
        while max + 1 < too_much {
            let number = (2 * max + 1).min(max.midpoint(too_much));
            if is_affordable(&number) { max = number } else { too_much = number }
        }
        choices.numbers(0, max);
        max
    }

    fn ask_target(&self, draft: &Draft, choices: &mut Vec<Choice>) -> Turn {
        let Some(spec) = self.target_specs(draft.ability).get(draft.index) else {
            return Turn::NextStage(Stage::Divide);
        };
        let scope = &draft.scope;
        if !spec.is_in_use(scope) {
            return Turn::NextIndex;
        }
        let (mut min, mut max) = spec.pick.range(self.amount(&spec.count, scope));
        if let Some(total) = &spec.sharing {
            // Each target must get at least one (rule 601.2d).
            (min, max) = (min.min(1), max.min(self.quantity(total, scope)));
        }
        let (min, picked) = (min.min(max), scope.bound(spec.slot).count() as i32);
        if picked >= max {
            return Turn::NextIndex;
        }
        if picked >= min {
            choices.plain(ChoiceKind::DONE);
        }
        let before = choices.len();
        self.for_each_target(&spec.filter, scope, draft.is_spell(), |entity| {
            // Rule 115.3.
            if picked == 0 || !scope.bound(spec.slot).any(|chosen| chosen == entity) {
                choices.entity(entity);
            }
        });
        match (choices.len() - before) as i32 {
            available if available < min - picked => Turn::Stuck,
            0 => Turn::NextIndex,
            _ => Turn::Ask(Decision {
                index: draft.index as i32,
                ..picking(DecisionKind::TARGET, picked, (min, max))
            }),
        }
    }

    fn ask_share(&self, draft: &mut Draft, choices: &mut Vec<Choice>) -> Turn {
        let Some(spec) = self.target_specs(draft.ability).get(draft.index) else {
            return Turn::NextStage(Stage::Costs);
        };
        let Some(total) = &spec.sharing else { return Turn::NextIndex };
        let targets = || draft.scope.bindings.iter().filter(|target| target.slot == spec.slot);
        let left = self.quantity(total, &draft.scope) - targets().map(|target| target.number).sum::<i32>();
        let mut unshared = targets().filter(|target| target.number == 0);
        let Some(subject) = unshared.next().map(|target| target.entity) else { return Turn::NextIndex };
        let others = unshared.count() as i32;
        if others == 0 {
            self.take_choice(draft, &Choice { kind: ChoiceKind::NUMBER, number: left, ..Choice::default() });
            return Turn::NextIndex;
        }
        choices.numbers(1, left - others);
        Turn::Ask(Decision {
            subject,
            index: draft.index as i32,
            ..picking(DecisionKind::DIVIDE, 0, (1, left - others))
        })
    }

    fn ask_cost(&self, draft: &Draft, spare: usize, choices: &mut Vec<Choice>) -> Turn {
        let parts = self.cost_parts(draft);
        let Some(&(part, times)) = parts.get(draft.index) else { return Turn::NextStage(Stage::Helpers) };
        let Some(objects) = chosen_objects(part).filter(|objects| objects.needs_choice()) else {
            return Turn::NextIndex;
        };
        let needed = self.quantity(objects.count, &draft.scope).saturating_mul(times);
        let picked = draft.paid_for(draft.index).count() as i32;
        if matches!(part, CostPart::TapPower { .. }) {
            let is_enough = self.power_paid(draft, draft.index) >= needed;
            if is_enough {
                choices.plain(ChoiceKind::DONE);
            }
            self.cost_candidates(draft, &objects).into_iter().for_each(|entity| choices.entity(entity));
            let range =
                (picked + i32::from(!is_enough), picked + choices.len() as i32 - i32::from(is_enough));
            return match is_enough && choices.len() == 1 {
                true => Turn::NextIndex,
                false => Turn::Ask(Decision {
                    purpose: Purpose::TAP,
                    ..picking(DecisionKind::COST, picked, range)
                }),
            };
        }
        if picked >= needed {
            return Turn::NextIndex;
        }
        let most = spare.saturating_add((needed - picked) as usize);
        self.cost_candidates_up_to(most, draft, &objects)
            .into_iter()
            .for_each(|entity| choices.entity(entity));
        if (choices.len() as i32) < needed - picked {
            return Turn::Stuck;
        }
        // If all of them must go, trying every order would only be slow.
        if choices.len() as i32 == needed - picked {
            choices.truncate(1);
        }
        Turn::Ask(Decision {
            purpose: objects.purpose,
            ..picking(DecisionKind::COST, picked, (needed, needed))
        })
    }

    /// Those picked pay first. Others pay only what mana can't, so a seat that pays automatically isn't asked.
    #[inline]
    fn ask_helper(&self, draft: &Draft, choices: &mut Vec<Choice>) -> Turn {
        if self.shortcuts[draft.player].hide_mana_abilities {
            return Turn::NextStage(Stage::Complete);
        }
        let mut helpers = self.helpers(draft);
        helpers.retain(|(helper, _)| !draft.scope.bound(HELPERS).any(|picked| picked == *helper));
        let picked = draft.scope.bound(HELPERS).count() as i32;
        let due = if helpers.is_empty() { 0 } else { self.mana_due(draft) };
        if picked >= due {
            return Turn::NextStage(Stage::Complete);
        }
        choices.plain(ChoiceKind::DONE);
        helpers.iter().for_each(|(helper, _)| choices.entity(*helper));
        let purpose =
            if self.object(helpers[0].0).zone == Zone::BATTLEFIELD { Purpose::TAP } else { Purpose::EXILE };
        Turn::Ask(Decision { purpose, ..picking(DecisionKind::COST, picked, (0, due)) })
    }

    /// The card's own rules about being cast. A face-down spell has none.
    #[inline]
    pub(super) fn cast_rules<'a>(
        &'a self,
        draft: &Draft,
    ) -> impl Iterator<Item = (AbilityId, &'p Ability)> + use<'a, 'p> {
        let is_face_up_spell = matches!(draft.kind, DraftKind::Spell(way) if way != Way::FaceDown);
        let (pool, card) = (self.pool, self.object(draft.scope.source));
        let most = if is_face_up_spell && card.has(Has::CAST_RULES) { usize::MAX } else { 0 };
        card.abilities(pool).take(most).filter_map(|(id, def)| Some((id, def.passive()?)))
    }
}
