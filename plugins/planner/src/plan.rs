//! What a goal tells the search: how far to look, which lines to try, how to play on, and what to value.

use crate::aims;
use crate::goal::Goal;
use crate::options::Options;
use crate::sift;
use crate::situation::{Situation, Sweeper};
use hotcast_alphabeta::Bias;
use hotcast_features::{Survey, rounded};
use hotcast_plugin_api::prelude::*;

pub struct Plan {
    pub goal: Goal,
    pub situation: Situation,
    pub options: Options,
}

impl Bias for Plan {
    /// Combat shows its result at once, but holding back looks like doing nothing until it pays off.
    fn horizon(&self, usual: u32) -> u32 {
        if self.situation.is_in_combat { usual } else { usual + self.options.foresight }
    }

    /// Whole declarations and whole turns, which a search of one move at a time doesn't find: one
    /// more attacker alone is a mistake where all of them win.
    fn proposals(&self, position: &Position, suggested: Move) -> Vec<Vec<Move>> {
        let Some(view) = position.magic() else { return Vec::new() };
        let Some(decision) = view.decision().into_option() else { return Vec::new() };
        let opponent = Entity::player(Player(1 - self.situation.me.0));
        let all_attack =
            view.choices().iter().find(|choice| choice.entity == opponent).map(|choice| choice.mv);
        let (none, pass) = (of_kind(&view, ChoiceKind::NO), of_kind(&view, ChoiceKind::PASS));
        let (mv, times) = match (decision.kind, self.goal) {
            (DecisionKind::ATTACK, Goal::Stabilise) if none != Some(suggested) => {
                (none, undeclared(&view, &decision))
            }
            (DecisionKind::ATTACK, _) => (all_attack, undeclared(&view, &decision)),
            (DecisionKind::PRIORITY, Goal::Wait) if self.spends_what_answers_need(&view, suggested) => {
                (pass, 2)
            }
            _ => return Vec::new(),
        };
        Vec::from_iter(mv.filter(|_| times > 1).map(|mv| vec![mv; times]))
    }

    fn is_unlikely(&self, position: &Position, suggested: Move, mv: Move) -> bool {
        position.magic().is_some_and(|view| sift::is_unlikely(&view, suggested, mv))
    }

    fn prune(&self, position: &Position, moves: &mut Vec<Move>) {
        if let Some(view) = position.magic() {
            sift::drop_alike(&view, moves);
        }
    }

    fn steer(&self, position: &Position, suggested: Move) -> Move {
        let steered = match self.goal {
            Goal::Sweep(sweeper) => position.magic().and_then(|view| hold_back(&view, sweeper, suggested)),
            _ => None,
        };
        steered.unwrap_or(suggested)
    }

    fn bonus(&self, position: &Position) -> Result<i32> {
        if self.options.emphasis == 0.0 {
            return Ok(0);
        }
        Ok(rounded(
            self.options.emphasis * aims::worth(self.goal, &Survey::detailed(position)?, self.situation.me),
        ))
    }

    fn note(&self) -> String {
        self.goal.describe(&self.situation)
    }
}

impl Plan {
    /// Whether the guide would use mana in my first main phase while an answer needs some.
    fn spends_what_answers_need(&self, view: &MagicRef, suggested: Move) -> bool {
        let spends = sift::choice_of(view, suggested)
            .is_some_and(|choice| !matches!(choice.kind, ChoiceKind::PASS | ChoiceKind::PLAY_LAND));
        spends
            && sift::is_before_my_attack(view)
            && self.situation.answers.iter().any(|answer| answer.mana > 0)
    }
}

/// Instead of casting a creature while the sweeper is still to come: the sweeper, or else nothing.
fn hold_back(view: &MagicRef, sweeper: Sweeper, suggested: Move) -> Option<Move> {
    let choices = view.choices().as_slice();
    let spell = choices.iter().find(|choice| choice.mv == suggested && choice.kind == ChoiceKind::CAST)?;
    let is_pending = !view.object(sweeper.card).status.contains(Status::GONE);
    if !is_pending
        || spell.entity == sweeper.card
        || !view.object(spell.entity).types.contains(Types::CREATURE)
    {
        return None;
    }
    let sweeps = choices.iter().find(|choice| choice.entity == sweeper.card);
    sweeps.map(|choice| choice.mv).or_else(|| of_kind(view, ChoiceKind::PASS))
}

fn of_kind(view: &MagicRef, kind: ChoiceKind) -> Option<Move> {
    view.choices().iter().find(|choice| choice.kind == kind).map(|choice| choice.mv)
}

/// How many creatures are still to be asked whether they attack, this one included.
fn undeclared(view: &MagicRef, decision: &Decision) -> usize {
    let (mut mine, opponent) = (RVec::new(), Entity::player(Player(1 - decision.player.0)));
    view.forces(decision.player, &mut mine);
    let is_ready = |creature: &&ObjectView| {
        let is_sick = creature.status.contains(Status::SICK) && !creature.keywords.contains(Keywords::HASTE);
        !is_sick && !creature.status.contains(Status::TAPPED) && view.can_attack(creature.entity, opponent)
    };
    mine.iter().skip_while(|creature| creature.entity != decision.subject).filter(is_ready).count()
}
