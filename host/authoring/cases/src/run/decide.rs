//! Making the decisions that come up while a step runs.

use super::answers::Use;
use super::game::CaseGame;
use super::stop::{Ran, Stop};
use crate::case::{Answer, Label};
use crate::read::mana_type;
use hotcast_model::{Colors, ManaType, Symbol};
use hotcast_plugin_api::magic::{Choice, ChoiceKind, Decision, DecisionKind};

fn is_card(label: &Option<Label>) -> bool {
    matches!(label, Some(Label::Card(_) | Label::Face { .. }))
}

impl CaseGame<'_> {
    /// Answers every decision until someone has priority or the game is over.
    pub fn settle(&mut self) -> Ran {
        while self.decision().is_some_and(|decision| decision.kind != DecisionKind::PRIORITY) {
            self.go_on()?;
        }
        Ok(())
    }

    /// Makes the open decision for a player who does nothing that the step doesn't say.
    pub fn go_on(&mut self) -> Ran {
        let choice = self.passive_choice()?;
        self.apply(choice.mv)
    }

    pub fn passive_choice(&mut self) -> Result<Choice, Stop> {
        let unanswered =
            |play: &CaseGame| Stop::Failed(vec![play.stuck("an answer that is one of the options")]);
        let decision = self.decision().ok_or_else(|| unanswered(self))?;
        let choice = match decision.kind {
            DecisionKind::PRIORITY => self.first(ChoiceKind::PASS),
            DecisionKind::ATTACK | DecisionKind::BLOCK if self.first(ChoiceKind::NO).is_some() => {
                self.first(ChoiceKind::NO)
            }
            DecisionKind::ORDER_TRIGGERS | DecisionKind::ORDER_REPLACEMENTS | DecisionKind::ORDER_CARDS => {
                self.order_choice()
            }
            _ => self
                .take_answer()
                .or_else(|| self.default_choice(&decision))
                .or_else(|| self.take(Use::Ordered)),
        };
        choice.ok_or_else(|| unanswered(self))
    }

    /// Uses up the first unused answer that is one of the options.
    pub fn take_answer(&mut self) -> Option<Choice> {
        self.take(Use::Unused)
    }

    fn take(&mut self, state: Use) -> Option<Choice> {
        let (index, choice) = self.find_answer(|usage| usage == state)?;
        self.answers.uses[index] = Use::Picked(choice.entity);
        Some(choice)
    }

    fn find_answer(&self, usable: impl Fn(Use) -> bool) -> Option<(usize, Choice)> {
        let answers =
            self.answers.given.iter().enumerate().filter(|(index, _)| usable(self.answers.uses[*index]));
        answers.filter_map(|(index, answer)| Some((index, self.option_for(answer)?))).next()
    }

    fn order_choice(&mut self) -> Option<Choice> {
        let options = self.game.choices();
        let first = *options.first()?;
        if options.iter().all(|option| option.entity == first.entity) {
            // Nothing is left to order, but the answer that names the last of several is spent.
            let next =
                self.answers.uses.iter().rposition(|usage| *usage == Use::Ordered).map(|last| last + 1);
            let named = self.find_answer(|usage| usage == Use::Unused).map(|(index, _)| index);
            if let Some(index) = named.filter(|_| named == next) {
                self.answers.uses[index] = Use::Ordered;
            }
            return Some(first);
        }
        if let Some((index, choice)) = self.find_answer(|usage| usage == Use::Unused) {
            self.answers.uses[index] = Use::Ordered;
            return Some(choice);
        }
        // Cards that were picked by name keep the order of their names.
        let picked = self
            .answers
            .uses
            .iter()
            .find_map(|usage| options.iter().find(|option| *usage == Use::Picked(option.entity)));
        Some(picked.copied().unwrap_or(first))
    }

    fn option_for(&self, answer: &Answer) -> Option<Choice> {
        match answer {
            Answer::Bool(yes) => self.first(if *yes { ChoiceKind::YES } else { ChoiceKind::NO }),
            Answer::Number(mode) if self.asking(DecisionKind::MODE).is_some() => self.number(mode - 1),
            Answer::Number(place) if self.asking(DecisionKind::OPTION).is_some() => {
                self.game.choices().get(usize::try_from(*place).ok()?.checked_sub(1)?).copied()
            }
            Answer::Number(number) => self.number(*number),
            Answer::Word { text, label } => {
                let symbol = Symbol::of(text).0 as i32;
                let creature_type = self
                    .offered(ChoiceKind::CREATURE_TYPE)
                    .chain(self.offered(ChoiceKind::OPTION))
                    .find(|choice| choice.number == symbol)
                    .or_else(|| self.game.naming(Symbol::of(text)).filter(|_| is_card(label)));
                let color = mana_type(text).and_then(|mana| self.options_of_color(mana).first().copied());
                self.face_named(text).or(creature_type).or(color).or_else(|| {
                    let objects = self.offered(ChoiceKind::ENTITY).chain(self.offered(ChoiceKind::ABILITY));
                    let named = self.named(label.as_ref()?, objects);
                    let is_new = |choice: &&Choice| !self.answers.uses.contains(&Use::Picked(choice.entity));
                    named.iter().find(is_new).or(named.first()).copied()
                })
            }
        }
    }

    /// The colours or mana on offer that are `mana`, then those that include it.
    pub fn options_of_color(&self, mana: ManaType) -> Vec<Choice> {
        let colors = |choice: &Choice| Colors::from_bits_truncate(choice.number as u8);
        let mut options: Vec<Choice> =
            self.offered(ChoiceKind::COLOR).chain(self.offered(ChoiceKind::MANA_OUTPUT)).collect();
        options.retain(|choice| colors(choice) == mana.color() || colors(choice).intersects(mana.color()));
        options.sort_by_key(|choice| colors(choice) != mana.color());
        options
    }

    fn default_choice(&self, decision: &Decision) -> Option<Choice> {
        let options = self.game.choices();
        if let [only] = options {
            return Some(*only);
        }
        // A search may always fail to find (rule 701.23b), but a case that searches means to find.
        let must_pick = decision.kind == DecisionKind::SEARCH && decision.picked < decision.min;
        let objects = || self.offered(ChoiceKind::ENTITY);
        match decision.kind {
            DecisionKind::DAMAGE => {
                options.iter().copied().min_by_key(|choice| choice.number.abs_diff(decision.index))
            }
            DecisionKind::KICKER => self.number(0),
            DecisionKind::NUMBER if self.game.costs_offered().is_some() => {
                let has_name = |(answer, usage): (&Answer, &Use)| {
                    matches!(answer, Answer::Word { .. }) && *usage == Use::Unused
                };
                self.costs_meant(self.answers.given.iter().zip(&self.answers.uses).any(has_name))
                    .first()
                    .copied()
            }
            DecisionKind::ATTACK if objects().any(|choice| choice.entity.as_player().is_some()) => {
                objects().find(|choice| choice.entity.as_player().is_some())
            }
            _ => self.first(ChoiceKind::DONE).filter(|_| !must_pick).or_else(|| {
                objects().next().filter(|first| objects().all(|other| self.alike(first.entity, other.entity)))
            }),
        }
    }
}
