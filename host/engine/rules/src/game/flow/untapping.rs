//! Choosing what to untap in an untap step, when not everything may be (rule 502.3).

use super::Offer;
use crate::prelude::*;
use hotcast_model::BoardRule;

#[derive(Clone, Debug, Hash)]
pub(crate) struct Untapping {
    due: Vec<Event>,
    chosen: Vec<Event>,
}

impl Untapping {
    pub fn of(due: Vec<Event>) -> Untapping {
        Untapping { due, chosen: Vec::new() }
    }
}

impl Game<'_> {
    /// Whether `one` is under a limit that these break, or would if it were added to them.
    fn is_over_untap_limit<'e>(&self, one: &Event, others: impl Iterator<Item = &'e Event> + Clone) -> bool {
        self.board_rules(Entity::player(self.turn.active)).any(|(rule, scope)| {
            let BoardRule::UntapLimit { count, what } = rule else { return false };
            let counts = |it: &&Event| it.player == self.turn.active && self.fits(what, it.subject, &scope);
            let rivals = others.clone().filter(counts).filter(|other| other.subject != one.subject);
            counts(&one) && rivals.count() as i32 >= self.quantity(count, &scope)
        })
    }

    pub(super) fn untap_within_limits(&mut self, mut untapping: Box<Untapping>, answer: Option<Choice>) {
        let Untapping { due, chosen } = &mut *untapping;
        chosen.extend(due.extract_if(.., |it| answer.is_some_and(|choice| choice.entity == it.subject)));
        due.retain(|one| !self.is_over_untap_limit(one, chosen.iter()));
        let all = [&chosen[..], &due[..]].concat();
        chosen.extend(due.extract_if(.., |one| !self.is_over_untap_limit(one, all.iter())));
        if due.is_empty() {
            return self.propose(untapping.chosen);
        }
        let mut choices = self.blank_choices();
        due.iter().for_each(|one| choices.entity(one.subject));
        let is_limit = |(rule, _): &(&BoardRule, Scope)| matches!(rule, BoardRule::UntapLimit { .. });
        let (kind, player, purpose) = (DecisionKind::OBJECT, self.turn.active, Purpose::UNTAP);
        let source = self.board_rules(Entity::player(player)).find(is_limit).map(|(_, scope)| scope.source);
        let source = source.unwrap_or_default();
        self.push(Task::Untap(untapping));
        self.ask(Decision { kind, player, purpose, source, min: 1, max: 1, ..Decision::default() }, choices);
    }
}
