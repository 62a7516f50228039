//! The choices of a draft, in the order of rule 601.2.

use super::parts::{chosen_objects, open_branch};
use super::{CastRecord, Draft};
use crate::game::eval::{HELPERS, PAID};
use crate::game::flow::{MOST_NUMBERS, Offer};
use crate::game::resolve::SPLICED;
use crate::game::state::Memory;
use crate::pool::TargetSpec;
use crate::prelude::*;
use hotcast_model::{Ability, CastAbility, CastRule, CastTerm};

/// The highest X that is tried where it says which objects can pay.
const MOST_X_SOUGHT: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Stage {
    /// Which face or cost, where an effect has the card cast.
    Option,
    Splice,
    /// Optional costs, if one may pay for more modes.
    EarlyKicker,
    Modes,
    Kicker,
    /// Which of several costs.
    Branch,
    X,
    Targets,
    Divide,
    Costs,
    /// Who assists, and then with how much.
    Assist,
    /// What to tap or exile in place of mana.
    Helpers,
    Complete,
}

/// The highest number up to `limit` for which `holds`, given that it does for all lower ones.
pub(crate) fn most_that(limit: i32, holds: impl Fn(i32) -> bool) -> i32 {
    // Each trial takes time in proportion to its number, so they double and then close in.
    let (mut max, mut too_much) = (0, limit + 1);
    while max + 1 < too_much {
        let number = (2 * max + 1).min(max.midpoint(too_much));
        if holds(number) { max = number } else { too_much = number }
    }
    max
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
        let is_plain = self.has_plain_cost(draft) && !self.pool.index.casting.has_splice;
        loop {
            let turn = match draft.stage {
                Stage::Splice if is_plain && draft.ability == AbilityId::NONE => {
                    Turn::NextStage(Stage::Complete)
                }
                Stage::Splice if is_plain => Turn::NextStage(Stage::Modes),
                Stage::Kicker | Stage::Branch if is_plain => Turn::NextStage(Stage::Targets),
                Stage::Costs if is_plain => Turn::NextStage(Stage::Complete),
                Stage::Option => Self::ask_number(draft.rivals.len(), choices),
                Stage::Splice => self.ask_splice(draft, choices),
                Stage::Branch => match (open_branch(&self.cost_parts(draft)), draft.kind) {
                    (Some(ways), _) => Self::ask_number(ways.len(), choices),
                    (None, super::DraftKind::Payment { .. } | super::DraftKind::TurnFaceUp) => {
                        Turn::NextStage(Stage::Costs)
                    }
                    (None, _) => Turn::NextStage(Stage::X),
                },
                Stage::Modes => self.ask_mode(draft, choices),
                Stage::EarlyKicker | Stage::Kicker => self.ask_kicker(draft, choices),
                Stage::X => self.ask_x(draft, spare, choices),
                Stage::Targets => self.ask_target(draft, choices),
                Stage::Divide => self.ask_share(draft, choices),
                Stage::Costs => self.ask_cost(draft, spare, choices),
                Stage::Assist => self.ask_assistance(draft, choices),
                Stage::Helpers => self.ask_helper(draft, choices),
                Stage::Complete => Turn::Stuck,
            };
            match turn {
                Turn::Ask(decision) => {
                    let ability =
                        if decision.ability == AbilityId::NONE { draft.ability } else { decision.ability };
                    return Asked::Question(Decision {
                        player: self
                            .target_chooser(draft, &decision)
                            .or(draft.assistant.filter(|_| draft.stage == Stage::Assist))
                            .unwrap_or(draft.player),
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

    #[inline]
    fn target_chooser(&self, draft: &Draft, decision: &Decision) -> Option<Player> {
        let is_target = decision.kind == DecisionKind::TARGET && draft.ability != AbilityId::NONE;
        let who = is_target.then(|| self.pool.ability(draft.ability).target_chooser.as_ref())??;
        self.players_in(who, &draft.scope).next()
    }

    pub(super) fn take_choice(&self, draft: &mut Draft, choice: &Choice) {
        let scope = &mut draft.scope;
        match (draft.stage, choice.kind) {
            (Stage::Option, _) => {
                *draft = self.begun_with(
                    draft.player,
                    draft.scope.source,
                    draft.rivals[choice.number as usize].clone(),
                );
            }
            (Stage::Splice, ChoiceKind::DONE) => draft.stage = Stage::EarlyKicker,
            (Stage::Splice, _) => {
                let spell = self.pool.face(self.object(choice.entity).traits.face).spell;
                scope.add(SPLICED, choice.entity, spell.0 as i32);
            }
            (Stage::Branch, _) => draft.branches.push(choice.number as u8),
            (Stage::Modes, ChoiceKind::DONE) => draft.stage = Stage::Kicker,
            (Stage::Assist, ChoiceKind::ENTITY) => {
                draft.assistant = Some(self.object(choice.entity).controller)
            }
            (Stage::Assist, _) => (draft.assisted, draft.stage) = (choice.number, Stage::Helpers),
            (Stage::Helpers, ChoiceKind::DONE) => draft.stage = Stage::Complete,
            (Stage::Helpers, _) => scope.add(HELPERS, choice.entity, 0),
            (_, ChoiceKind::DONE) => draft.index += 1,
            (Stage::Modes, _) => {
                scope.modes |=
                    self.next_mode_bit(draft.ability, choice.number as u32, i32::MAX, scope).unwrap_or(0)
            }
            (Stage::EarlyKicker | Stage::Kicker, _) => {
                if let Some((id, _)) = self.kicker(draft).filter(|_| choice.number > 0) {
                    let (memory, rule) = (&mut draft.scope.memory, self.pool.ability(id).passive());
                    if let Some(
                        Ability::Kicker { .. }
                        | Ability::Casting(CastAbility::OptionalCost { kicks: true, .. }),
                    ) = rule
                    {
                        memory.kicked = memory.kicked.saturating_add(choice.number);
                    }
                    if let Some(Ability::Casting(CastAbility::OptionalCost { name, .. })) = rule {
                        self.note_word(&mut memory.cast, name.symbol(), choice.number);
                    }
                    draft.kickers.push((id, choice.number));
                }
                draft.index += 1;
            }
            (Stage::X, _) => (scope.memory.x, draft.stage) = (choice.number, Stage::Targets),
            (Stage::Targets, _) => {
                let slot = self.target_at(draft, draft.index).map_or(0, |(slot, _)| slot);
                draft.scope.add(slot, choice.entity, 0)
            }
            (Stage::Divide, _) => {
                let slot = self.target_at(draft, draft.index).map_or(0, |(slot, _)| slot);
                let unshared =
                    draft.scope.bindings.iter_mut().find(|target| target.slot == slot && target.number == 0);
                unshared.into_iter().for_each(|target| target.number = choice.number);
            }
            (Stage::Costs | Stage::Complete, _) => scope.add(PAID, choice.entity, draft.index as i32),
        }
    }

    #[inline]
    pub(crate) fn target_specs(&self, ability: AbilityId) -> &'p [TargetSpec] {
        if ability == AbilityId::NONE { &[] } else { &self.pool.ability(ability).targets }
    }

    /// The target that is chosen at this place in the order, with the slot that holds it.
    #[inline]
    pub(super) fn target_at(&self, draft: &Draft, index: usize) -> Option<(u32, &'p TargetSpec)> {
        let own = self.target_specs(draft.ability).get(index).map(|spec| (spec.slot, spec));
        own.or_else(|| self.all_target_specs(draft.ability, &draft.scope).nth(index))
    }

    fn ask_number(options: usize, choices: &mut Vec<Choice>) -> Turn {
        let last = options as i32 - 1;
        choices.numbers(0, last);
        Turn::Ask(picking(DecisionKind::NUMBER, 0, (0, last)))
    }

    /// Rule 702.47a.
    fn ask_splice(&self, draft: &Draft, choices: &mut Vec<Choice>) -> Turn {
        if !self.pool.index.casting.has_splice {
            return Turn::NextStage(Stage::EarlyKicker);
        }
        choices.plain(ChoiceKind::DONE);
        let (source, targets) =
            (draft.scope.source, self.all_target_specs(draft.ability, &draft.scope).count());
        for card in self.player(draft.player).hand.iter().map(|slot| self.entity(*slot)) {
            let is_spare = card != source && !draft.scope.bound(SPLICED).any(|spliced| spliced == card);
            if let Some((onto, _)) = self.splice_of(card).filter(|_| is_spare)
                && self.object_fits(onto, source, &self.as_spell(draft), &draft.scope)
                && targets + self.target_specs(self.pool.face(self.object(card).traits.face).spell).len()
                    <= hotcast_model::Ref::MAX_TARGETS as usize
            {
                choices.entity(card);
            }
        }
        match choices.len() as i32 - 1 {
            0 => Turn::NextStage(Stage::EarlyKicker),
            most => Turn::Ask(picking(DecisionKind::OBJECT, 0, (0, most))),
        }
    }

    fn ask_mode(&self, draft: &Draft, choices: &mut Vec<Choice>) -> Turn {
        let rule =
            (draft.ability != AbilityId::NONE).then(|| self.pool.ability(draft.ability).modes).flatten();
        let Some(mut rule) = rule else { return Turn::NextStage(Stage::Kicker) };
        for (_, more) in self.cast_rules(draft) {
            if let Ability::Casting(CastAbility::MoreModes { count, condition, exactly }) = more
                && self.holds(condition, &draft.scope)
            {
                rule.max = (*count).min(rule.available as i32);
                rule.min = if *exactly { rule.max } else { rule.min };
            }
        }
        let picked = self.modes_spent(draft.ability, &draft.scope);
        if picked >= rule.max {
            return Turn::NextStage(Stage::Kicker);
        }
        if picked >= rule.min {
            choices.plain(ChoiceKind::DONE);
        }
        (0..rule.available)
            .filter(|mode| {
                self.next_mode_bit(draft.ability, *mode, rule.max - picked, &draft.scope).is_some()
            })
            .for_each(|mode| choices.number(mode as i32));
        Turn::Ask(picking(DecisionKind::MODE, picked, (rule.min, rule.max)))
    }

    /// The optional cost at the draft's index, and how many times it may be paid.
    fn kicker(&self, draft: &Draft) -> Option<(AbilityId, i32)> {
        let mut kickers = self.cast_rules(draft).filter_map(|(id, rule)| match rule {
            Ability::Kicker { multi: true, .. } => Some((id, MOST_NUMBERS)),
            Ability::Casting(CastAbility::OptionalCost { multi: true, .. }) => {
                Some((id, CastRecord::MOST_TIMES))
            }
            Ability::Kicker { .. }
            | Ability::Buyback { .. }
            | Ability::Casting(CastAbility::OptionalCost { .. }) => Some((id, 1)),
            _ => None,
        });
        kickers.nth(draft.index)
    }

    fn ask_kicker(&self, draft: &Draft, choices: &mut Vec<Choice>) -> Turn {
        let is_early = draft.stage == Stage::EarlyKicker;
        let buys_modes = self
            .cast_rules(draft)
            .any(|(_, rule)| matches!(rule, Ability::Casting(CastAbility::MoreModes { .. })));
        let Some((ability, most)) = self.kicker(draft).filter(|_| is_early == buys_modes) else {
            return Turn::NextStage(if is_early { Stage::Modes } else { Stage::Branch });
        };
        let max = self.offer_affordable(draft, most, choices);
        Turn::Ask(Decision { ability, ..picking(DecisionKind::KICKER, 0, (0, max)) })
    }

    fn ask_x(&self, draft: &Draft, spare: usize, choices: &mut Vec<Choice>) -> Turn {
        if !self.has_x(draft) {
            return Turn::NextStage(Stage::Targets);
        }
        let parts = self.cost_parts(draft);
        if parts.iter().filter_map(|(part, _)| chosen_objects(part)).any(|it| self.is_sought_by_x(&it)) {
            (0..=MOST_X_SOUGHT).filter(|x| self.can_afford_with(draft, *x)).for_each(|x| choices.number(x));
        } else {
            let is_exact =
                parts.iter().any(|(part, _)| matches!(part, hotcast_model::CostPart::ExactX { .. }));
            let is_lookahead = spare < usize::MAX && !is_exact;
            self.offer_affordable(draft, if is_lookahead { MOST_X_SOUGHT } else { MOST_NUMBERS }, choices);
        }
        let limits = parts
            .iter()
            .map(|(part, _)| if let hotcast_model::CostPart::LeastX { least } = part { *least } else { 0 });
        let least = limits.max().unwrap_or(0);
        for (part, _) in &parts {
            if let hotcast_model::CostPart::ExactX { amount } = part {
                choices.retain(|choice| choice.number == self.quantity(amount, &draft.scope));
            }
        }
        choices.retain(|choice| choice.number >= least && self.may_cast_with_x(draft, choice.number));
        match (choices.first(), choices.last()) {
            (Some(least), Some(most)) => Turn::Ask(picking(DecisionKind::X, 0, (least.number, most.number))),
            _ => Turn::Stuck,
        }
    }

    /// X counts in a spell's mana value, which a permission or a prohibition may limit (rule 601.2e).
    fn may_cast_with_x(&self, draft: &Draft, x: i32) -> bool {
        let has_limits = !draft.option.permits.is_empty() || self.at(draft.player.0.into()).is_restricted();
        if draft.kind != super::DraftKind::Spell || !has_limits {
            return true;
        }
        let mut spell = self.as_spell(draft);
        spell.remember(Memory { x, ..spell.memory() });
        let fits = |filter, scope: &Scope| self.object_fits(filter, draft.scope.source, &spell, scope);
        let mut terms = self.terms(&draft.option, draft.player);
        let mut rules = self.rules_for(draft.player);
        terms.all(|(term, scope)| !matches!(term, CastTerm::Only { spell } if !fits(spell, scope)))
            && !rules
                .any(|(_, rule, scope)| matches!(rule, CastRule::CantCast { spell } if fits(spell, &scope)))
    }

    fn can_afford_with(&self, draft: &Draft, number: i32) -> bool {
        let mut trial = draft.clone();
        self.take_choice(&mut trial, &Choice { kind: ChoiceKind::NUMBER, number, ..Choice::default() });
        self.can_afford(&trial)
    }

    /// Offers 0, 1, 2... for as long as the cost can be paid, and returns the last.
    fn offer_affordable(&self, draft: &Draft, limit: i32, choices: &mut Vec<Choice>) -> i32 {
        let max = most_that(limit, |number| self.can_afford_with(draft, number));
        choices.numbers(0, max);
        max
    }

    fn ask_target(&self, draft: &Draft, choices: &mut Vec<Choice>) -> Turn {
        let Some((slot, spec)) = self.target_at(draft, draft.index) else {
            return Turn::NextStage(Stage::Divide);
        };
        let scope = &draft.scope;
        if !spec.is_in_use(self, scope) {
            return Turn::NextIndex;
        }
        let (mut min, mut max) = spec.pick.range(self.amount(&spec.count, scope));
        if let Some(total) = &spec.sharing {
            // Each target must get at least one (rule 601.2d).
            (min, max) = (min.min(1), max.min(self.quantity(total, scope)));
        }
        let (min, picked) = (min.min(max), scope.bound(slot).count() as i32);
        if picked >= max {
            return Turn::NextIndex;
        }
        if picked >= min {
            choices.plain(ChoiceKind::DONE);
        }
        let before = choices.len();
        self.for_each_target(&spec.filter, scope, draft.is_spell(), |entity| {
            // Rule 115.3.
            if picked == 0 || !scope.bound(slot).any(|chosen| chosen == entity) {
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
        let Some((slot, spec)) = self.target_at(draft, draft.index) else {
            return Turn::NextStage(Stage::Costs);
        };
        let Some(total) = &spec.sharing else { return Turn::NextIndex };
        let targets = || draft.scope.bindings.iter().filter(|target| target.slot == slot);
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
        let Some(&(part, times)) = parts.get(draft.index) else { return Turn::NextStage(Stage::Assist) };
        let Some(objects) = chosen_objects(part).filter(|objects| objects.needs_choice()) else {
            return Turn::NextIndex;
        };
        let needed = self.quantity(objects.count, &draft.scope).saturating_mul(times);
        let picked = draft.paid_for(draft.index).count() as i32;
        if objects.is_open {
            let is_enough = self.total_paid(draft, part, draft.paid_for(draft.index)) >= needed;
            if is_enough {
                choices.plain(ChoiceKind::DONE);
            }
            self.cost_candidates(draft, &objects).into_iter().for_each(|entity| choices.entity(entity));
            let range =
                (picked + i32::from(!is_enough), picked + choices.len() as i32 - i32::from(is_enough));
            return match is_enough && choices.len() == 1 {
                true => Turn::NextIndex,
                false => Turn::Ask(Decision {
                    purpose: objects.fate.purpose(),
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
        // A permanent is listed once for each counter that it can spare.
        choices.dedup_by_key(|choice| choice.entity);
        Turn::Ask(Decision {
            purpose: objects.fate.purpose(),
            ..picking(DecisionKind::COST, picked, (needed, needed))
        })
    }

    fn ask_assistance(&self, draft: &Draft, choices: &mut Vec<Choice>) -> Turn {
        if !self.seeks_assistance(draft) {
            return Turn::NextStage(Stage::Helpers);
        }
        if let Some(assistant) = draft.assistant {
            let most = self.most_assistance(draft, assistant, self.generic_due(draft));
            return Self::ask_number(most as usize + 1, choices);
        }
        choices.plain(ChoiceKind::DONE);
        self.assistants(draft).into_iter().for_each(|player| choices.entity(player));
        Turn::Ask(picking(DecisionKind::OBJECT, 0, (0, 1)))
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
}
