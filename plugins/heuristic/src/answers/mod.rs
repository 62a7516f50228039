//! The decisions other than priority.

mod announce;
pub mod cards;
pub mod declare;
mod effects;

use crate::priority::Memory;
use crate::table::Table;
use hotcast_plugin_api::Move;
use hotcast_plugin_api::magic::{Choice, ChoiceKind, Decision, DecisionKind as Kind, Use};

/// A decision, with what is needed to answer it.
pub struct Question<'a> {
    pub table: &'a Table<'a>,
    pub decision: &'a Decision,
    pub choices: &'a [Choice],
}

impl Question<'_> {
    pub fn answer(&self, memory: &mut Memory, plan: &mut declare::Plan) -> Option<Move> {
        match self.decision.kind {
            Kind::PRIORITY => {
                plan.forget();
                crate::priority::choose(self.table, self.choices, memory)
            }
            Kind::MULLIGAN => self.yes_if(cards::should_mulligan(self.table, self.decision.picked)),
            Kind::MODE => self.mode(memory),
            Kind::X => self.x(memory),
            Kind::KICKER => self.kicker(memory),
            Kind::TARGET => self.target(memory),
            Kind::DIVIDE => self.divide(memory),
            Kind::COST | Kind::OBJECT | Kind::SEARCH | Kind::ORDER_CARDS | Kind::LEGEND => self.object(),
            Kind::MAY => self.may(),
            Kind::PAY => self.pay(),
            Kind::COLOR => self.color(),
            Kind::MANA => self.mana(),
            Kind::CREATURE_TYPE => self.creature_type(),
            Kind::NUMBER => self.any_number(),
            Kind::ATTACK => self.attack(memory, plan),
            Kind::BLOCK => self.block(plan),
            Kind::DAMAGE => self.assign_damage(),
            Kind::ORDER_REPLACEMENTS | Kind::ORDER_TRIGGERS => self.order(),
            _ => None,
        }
    }

    fn of_kind(&self, kind: ChoiceKind) -> Option<Move> {
        self.choices.iter().find(|choice| choice.kind == kind).map(|choice| choice.mv)
    }

    fn yes_if(&self, yes: bool) -> Option<Move> {
        self.of_kind(if yes { ChoiceKind::YES } else { ChoiceKind::NO })
    }

    /// The first option with the highest merit.
    fn best<T: Ord>(&self, merit: impl Fn(&Choice) -> T) -> Option<Move> {
        self.choices.iter().rev().max_by_key(|choice| merit(choice)).map(|choice| choice.mv)
    }

    /// The number nearest to the one wanted.
    fn number(&self, wanted: i32) -> Option<Move> {
        self.best(|choice| {
            (choice.kind == ChoiceKind::NUMBER, std::cmp::Reverse(choice.number.abs_diff(wanted)))
        })
    }

    /// The spell or ability that asks, as far as it has been announced.
    fn usage(&self) -> Use {
        let Decision { source, ability, player, .. } = *self.decision;
        let on_stack =
            self.table.stack().into_iter().rev().find(|it| it.source == source && it.ability == ability);
        on_stack.unwrap_or(Use { source, ability, controller: player, ..Use::default() })
    }
}
