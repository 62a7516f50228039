//! Casting spells, activating abilities, putting triggers on the stack and paying costs (rules 601
//! to 603). Each is a [`Draft`]: choices are collected one at a time without touching the game, only
//! those that can be completed are offered, and the whole is committed at the end.

mod about;
mod actions;
mod assist;
mod commit;
mod costs;
mod options;
mod parts;
mod payment;
mod questions;
mod record;
mod required_targets;

pub use about::Playing;
pub(crate) use options::{Grounds, Permit};
pub(crate) use questions::most_that;
pub(crate) use record::CastRecord;

use crate::prelude::*;
use hotcast_model::CastEffect;
use options::{CastOption, Options, Price};
use questions::{Asked, Stage};

#[derive(Clone, Debug, Hash)]
pub(crate) struct Draft {
    pub kind: DraftKind,
    /// Who chooses and pays.
    pub player: Player,
    /// The spell's effect, the ability, or the morph cost.
    pub ability: AbilityId,
    pub scope: Scope,
    /// The move that began it, if it was one at priority.
    pub origin: Option<Move>,
    stage: Stage,
    /// Which kicker, target or part of the cost the stage has reached.
    index: usize,
    kickers: Vec<(AbilityId, i32)>,
    /// Which was chosen of each choice between costs.
    branches: SmallVec<[u8; 4]>,
    option: CastOption,
    /// The options that an effect leaves to choose among, until one is.
    rivals: Vec<CastOption>,
    /// Who is asked to assist, and how much they pay.
    assistant: Option<Player>,
    assisted: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum DraftKind {
    /// A card is played: as a spell, unless an effect has it played as a land.
    Spell,
    Activation,
    Trigger,
    TurnFaceUp,
    /// The cost of the instruction at `pc`, paid in mid-resolution.
    Payment {
        pc: usize,
        times: i32,
    },
    /// New targets for a copy of a spell (rule 707.10c).
    Retarget,
}

/// How many partial drafts are looked at before an option is given the benefit of the doubt.
const LOOKAHEAD_BUDGET: u32 = 256;

/// So is an X above this, which is known to be affordable.
const MOST_X_CHECKED: i32 = 32;

impl Draft {
    pub fn new(kind: DraftKind, player: Player, ability: AbilityId, scope: Scope) -> Draft {
        let stage = match kind {
            DraftKind::Payment { .. } | DraftKind::TurnFaceUp => Stage::Branch,
            DraftKind::Retarget => Stage::Targets,
            DraftKind::Spell => Stage::Splice,
            DraftKind::Activation | DraftKind::Trigger => Stage::Modes,
        };
        let (kickers, branches, option, rivals) = Default::default();
        Draft {
            kind,
            player,
            ability,
            scope,
            origin: None,
            stage,
            index: 0,
            kickers,
            branches,
            option,
            rivals,
            assistant: None,
            assisted: 0,
        }
    }

    fn is_spell(&self) -> bool {
        matches!(self.kind, DraftKind::Spell | DraftKind::Retarget)
    }
}

impl Game<'_> {
    /// A draft of anything but a spell.
    #[inline]
    pub(crate) fn new_draft(
        &self,
        kind: DraftKind,
        player: Player,
        source: Entity,
        ability: AbilityId,
    ) -> Draft {
        let scope = Scope { memory: self.object(source).memory(), ..Scope::new(source, player) };
        Draft::new(kind, player, ability, scope.granted_by(self.granter_to_activate(source, ability)))
    }

    /// The draft that plays the card as an effect resolves, if any of the options is possible.
    pub(crate) fn draft_among(&self, player: Player, card: Entity, mut options: Options) -> Option<Draft> {
        options.retain(|option| match option.price {
            Price::Land => self.turn.active == player && self.may_play_land(player),
            Price::FaceDown(_) => false,
            _ => self.can_cast(self.cast_draft(player, card, option.clone()), false),
        });
        let mut draft = self.begun_with(player, card, options.first()?.clone());
        if options.len() > 1 {
            (draft.stage, draft.rivals) = (Stage::Option, options.into_vec());
        }
        Some(draft)
    }

    fn begun_with(&self, player: Player, card: Entity, option: CastOption) -> Draft {
        let stage = if option.price == Price::Land { Stage::Complete } else { Stage::Splice };
        Draft { stage, ..self.cast_draft(player, card, option) }
    }

    /// Begins what the player chose to do with priority.
    pub(crate) fn begin_action(&mut self, player: Player, choice: &Choice) {
        let mut draft = match choice.kind {
            ChoiceKind::PLAY_LAND | ChoiceKind::CAST | ChoiceKind::CAST_FACE_DOWN => {
                let Some(option) = self.option_chosen(player, choice) else {
                    return self.fail("a card was offered that can't be played".into());
                };
                if option.price == Price::Land {
                    self.turn.passes = 0;
                    self.flow.dead_ends.clear();
                    return self.play_land(player, choice.entity, &option);
                }
                self.cast_draft(player, choice.entity, option)
            }
            ChoiceKind::TURN_FACE_UP => {
                self.new_draft(DraftKind::TurnFaceUp, player, choice.entity, choice.ability)
            }
            _ => self.new_draft(DraftKind::Activation, player, choice.entity, choice.ability),
        };
        draft.origin = Some(choice.mv);
        let is_secret = match draft.kind {
            DraftKind::Activation => {
                matches!(
                    self.pool.ability(draft.ability).cast_instruction(1),
                    Some(CastEffect::ExileForetold { .. })
                )
            }
            kind => kind == DraftKind::TurnFaceUp || draft.option.is_face_down(),
        };
        if !is_secret {
            // Rules 601.2a and 602.2a.
            self.show(draft.scope.source, PlayerSet::ALL);
        }
        // Most actions ask nothing, and never have to wait as a task.
        if let Some((decision, choices)) = self.question_or_commit(&mut draft) {
            self.push(Task::Draft(Box::new(draft)));
            self.ask(decision, choices);
        }
    }

    pub(crate) fn advance_draft(&mut self, mut draft: Box<Draft>, answer: Option<Choice>) {
        if let Some(choice) = answer {
            self.take_choice(&mut draft, &choice);
        }
        if let Some((decision, choices)) = self.question_or_commit(&mut draft) {
            self.push(Task::Draft(draft));
            self.ask(decision, choices);
        }
    }

    /// The draft's next question. With none left, it is committed or abandoned.
    fn question_or_commit(&mut self, draft: &mut Draft) -> Option<(Decision, Vec<Choice>)> {
        let mut choices = self.blank_choices();
        if let Asked::Question(decision) = self.next_question(draft, usize::MAX, &mut choices) {
            if self.choices_interact(draft) {
                let only_mana_competes = draft.stage == Stage::Costs && self.has_one_object_cost(draft);
                let takes_mana = only_mana_competes && self.mana_due(draft) > 0;
                choices.retain(|choice| {
                    (draft.stage == Stage::X && choice.number > MOST_X_CHECKED)
                        || (only_mana_competes && !(takes_mana && self.object(choice.entity).has(Has::MANA)))
                        || self.leads_somewhere(draft, choice, &mut { LOOKAHEAD_BUDGET })
                });
            }
            if draft.stage == Stage::Costs && decision.purpose == Purpose::TAP {
                choices.retain(|choice| !self.spoils_total(draft, choice));
            }
            if draft.stage == Stage::Targets {
                self.keep_required_targets(draft, &mut choices);
            }
            if !choices.is_empty() {
                return Some((decision, choices));
            }
        }
        self.recycle_choices(choices);
        match &mut (draft.stage == Stage::Complete).then(|| self.plan_for(draft)).flatten() {
            Some(plan) => self.commit(draft, plan),
            None => self.abandon(draft),
        }
        None
    }

    /// Whether some way of going on completes the draft.
    pub(crate) fn is_possible(&self, draft: Draft) -> bool {
        self.can_afford(&draft) && self.can_complete(draft, &mut { LOOKAHEAD_BUDGET })
    }

    fn can_complete(&self, mut draft: Draft, budget: &mut u32) -> bool {
        let mut choices = Vec::new();
        // The budget would be spent before any further option was reached.
        match self.next_question(&mut draft, *budget as usize + 1, &mut choices) {
            Asked::Nothing => draft.stage == Stage::Complete && self.can_afford(&draft),
            Asked::Question(_) => choices.iter().any(|choice| self.leads_somewhere(&draft, choice, budget)),
        }
    }

    fn leads_somewhere(&self, draft: &Draft, choice: &Choice, budget: &mut u32) -> bool {
        let Some(rest) = budget.checked_sub(1) else { return true };
        *budget = rest;
        let mut next = draft.clone();
        self.take_choice(&mut next, choice);
        self.can_complete(next, budget)
    }

    /// Whether tapping a creature with negative power would put a total power out of reach.
    fn spoils_total(&self, draft: &Draft, choice: &Choice) -> bool {
        choice.kind == ChoiceKind::ENTITY && self.power_to_pay_for(choice.entity, draft.ability) < 0 && {
            let mut next = draft.clone();
            self.take_choice(&mut next, choice);
            !self.can_afford(&next)
        }
    }

    /// Whether a choice at this stage can leave a later one, or the payment, impossible.
    fn choices_interact(&self, draft: &Draft) -> bool {
        match draft.stage {
            Stage::Targets => {
                self.target_at(draft, draft.index + 1).is_some()
                    || self.cost_names_target(draft)
                    || (self.pool.index.has_limited_targets
                        && self.target_at(draft, draft.index).is_some_and(|(_, spec)| {
                            !spec.is_plain && spec.pick == hotcast_model::Pick::Exactly
                        }))
            }
            // A picked helper is only preferred, so it can't spoil the payment.
            Stage::Option | Stage::Divide | Stage::Assist | Stage::Helpers => false,
            _ => true,
        }
    }

    /// Nothing was changed, so there is nothing to take back (rule 732.1).
    fn abandon(&mut self, draft: &Draft) {
        if let Some(origin) = draft.origin {
            self.flow.dead_ends.push(origin);
            self.flow.dead_end_count += 1;
        } else if draft.kind == DraftKind::Trigger {
            // Rule 603.3d.
            self.note(|game| format!("a trigger of {} has no legal choices", game.label(draft.scope.source)));
        }
    }

    /// The spell or ability whose choices are being made.
    pub(crate) fn draft(&self) -> Option<&Draft> {
        if let Some(Task::Draft(draft)) = self.flow.tasks.last() { Some(draft) } else { None }
    }
}
