//! Amounts, conditions and references about several objects.

use crate::{Writer, listed, spaced};
use hotcast_model::{Amount, Aspect, QueryAmount, QueryCondition, QueryRef, Ref};

impl Writer {
    /// "creatures you control", where `object` would say "each creature you control".
    fn group(&self, what: &Ref) -> String {
        if let Ref::Each { filter } = what { self.noun(filter, true) } else { self.object(what) }
    }

    pub(crate) fn query_amount(&self, amount: &QueryAmount) -> String {
        let is_highest = matches!(amount, QueryAmount::Highest { .. });
        match amount {
            QueryAmount::Distinct { aspect: Aspect::CounterKind, of } => {
                format!("the number of kinds of counter on {}", self.group(of))
            }
            QueryAmount::Distinct { aspect, of } => {
                format!("the number of different {}s among {}", spaced(aspect), self.group(of))
            }
            QueryAmount::Highest { amount, over } | QueryAmount::Lowest { amount, over }
                if let Amount::Life { of: Ref::Affected } | Amount::ManaValue { of: Ref::Affected } =
                    **amount =>
            {
                let stat = self.amount(amount).replacen("its ", "", 1);
                let extreme = if is_highest { "highest" } else { "lowest" };
                let among = if *over == Ref::EachPlayer { "players".to_owned() } else { self.group(over) };
                format!("the {extreme} {stat} among {among}")
            }
            QueryAmount::ManaSymbols { of, colors } => {
                let symbols = match colors {
                    Some(colors) => format!("{} mana symbols", listed(colors.words(), "or")),
                    None => "mana symbols of the chosen color".to_owned(),
                };
                format!("the number of {symbols} in the mana costs of {}", self.group(of))
            }
            _ => self.said(amount),
        }
    }

    pub(crate) fn query_condition(&self, condition: &QueryCondition) -> String {
        let (subject, condition) = match condition {
            QueryCondition::ForAny { of: Ref::Opponent, condition } => ("an opponent".to_owned(), condition),
            QueryCondition::ForAny { of: Ref::EachPlayer, condition } => ("a player".to_owned(), condition),
            QueryCondition::ForAny { of: Ref::Each { filter }, condition } => (self.one(filter), condition),
            QueryCondition::ForAny { of, condition } => (format!("one of {}", self.object(of)), condition),
            QueryCondition::ForAll { of: Ref::Opponent, condition } => {
                ("every opponent".to_owned(), condition)
            }
            QueryCondition::ForAll { of, condition } => (self.object(of), condition),
        };
        let mut inner = self.clone();
        inner.names.insert(0, (Ref::Affected, subject));
        inner.condition(condition)
    }

    pub(crate) fn related(&self, what: &QueryRef) -> String {
        match what {
            QueryRef::Topmost { filter, count } if **count == Amount::Number(1) => {
                format!("the top {}", self.noun(filter, false))
            }
            QueryRef::Topmost { filter, count } => {
                format!("the top {} {}", self.count_word(count), self.noun(filter, true))
            }
            _ => self.said(what),
        }
    }
}
