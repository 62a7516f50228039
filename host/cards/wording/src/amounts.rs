//! Amounts.

use super::{Writer, listed, spaced, with_article};
use hotcast_model::{Amount, CastAmount, Comparison, QueryAmount, Ref};

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

impl Writer {
    pub(super) fn amount(&self, amount: &Amount) -> String {
        if self.is_spent() {
            return String::new();
        }
        let of = |what: &Ref, quantity: &str| match what {
            Ref::Each { filter } if self.is_many(what) => {
                format!("the total {quantity} of {}", self.noun(filter, true))
            }
            _ => format!("{} {quantity}", self.possessive(what)),
        };
        match amount {
            Amount::Number(number) => number.to_string(),
            Amount::X => "X".into(),
            Amount::Count { filter } => format!("the number of {}", self.counted(filter, true)),
            Amount::Power { of: what } => of(what, "power"),
            Amount::Toughness { of: what } => of(what, "toughness"),
            Amount::ManaValue { of: what } => of(what, "mana value"),
            Amount::Life { of: what } => of(what, "life total"),
            Amount::Counters { kind, on } => {
                format!("the number of {} counters on {}", kind.0, self.object(on))
            }
            Amount::AllCounters { on } => format!("the number of counters on {}", self.object(on)),
            Amount::Devotion { colors } => format!("your devotion to {}", listed(colors.words(), "and")),
            Amount::Greatest { stat, among } => {
                format!("the greatest {} among {}", spaced(stat), self.noun(among, true))
            }
            Amount::CardTypes { among } => {
                format!("the number of card types among {}", self.noun(among, true))
            }
            Amount::BasicLandTypes { among } => {
                format!("the number of basic land types among {}", self.noun(among, true))
            }
            Amount::ThatMuch | Amount::AmountDone => "that much".into(),
            Amount::Share => "its share".into(),
            Amount::ChosenNumber => "the chosen number".into(),
            Amount::Casting(CastAmount::TimesKicked) => "the number of times it was kicked".into(),
            Amount::Casting(CastAmount::Kicks { of }) => {
                format!("the number of times {} was kicked", self.object(of))
            }
            Amount::Casting(CastAmount::UnspentMana { colors }) => {
                format!("the amount of unspent {} mana you have", listed(colors.words(), "or"))
            }
            Amount::TurnsTaken { by } => format!("the number of turns {}", self.does(by, "have begun")),
            Amount::ThisTurn { event } => format!("the number of times {}", self.happened_lately(event)),
            Amount::TotalThisTurn { event } => self.total_lately(event),
            Amount::EarlierThisTurn { event } => {
                format!("the number of times {} earlier this turn", self.happened(event))
            }
            Amount::Half { of, up } => {
                format!("half {}, rounded {}", self.amount(of), if *up { "up" } else { "down" })
            }
            Amount::Min { first, second } => {
                format!("the lesser of {} and {}", self.amount(first), self.amount(second))
            }
            Amount::Max { first, second } => {
                format!("the greater of {} and {}", self.amount(first), self.amount(second))
            }
            Amount::If { condition, then, otherwise } => {
                format!("{} ({} if {})", self.amount(otherwise), self.amount(then), self.condition(condition))
            }
            Amount::Native { name } => format!("“{}”", spaced(&name.value)),
            Amount::Negative(of) => format!("minus {}", self.amount(of)),
            Amount::Plus(first, second) => format!("{} plus {}", self.amount(first), self.amount(second)),
            Amount::Minus(first, second) => format!("{} minus {}", self.amount(first), self.amount(second)),
            Amount::Times(first, second) if **first == Amount::Number(2) => {
                format!("twice {}", self.amount(second))
            }
            Amount::Times(first, second) => format!("{} times {}", self.amount(first), self.amount(second)),
            Amount::Past(hotcast_model::PastAmount::HowMany { of }) => {
                format!("the number of {}", self.object(of).trim_start_matches("the "))
            }
            Amount::Past(hotcast_model::PastAmount::LastTurn { event, of }) => {
                let whose = of.as_ref().map(|who| format!("during {} ", self.possessive(who)));
                format!("the number of times {} {}last turn", self.happened(event), whose.unwrap_or_default())
            }
            Amount::Past(hotcast_model::PastAmount::SpentFrom { sources, on }) => {
                let purpose = on
                    .as_ref()
                    .map_or("activate this ability".into(), |it| format!("cast {}", self.object(it)));
                format!("the amount of mana from {} spent to {purpose}", self.one_or(sources, "source"))
            }
            Amount::Defined(rank) => self.rank(rank),
            Amount::Query(amount) => self.query_amount(amount),
            Amount::Value { name } => super::compound::value_text(name),
            _ => self.said(amount),
        }
    }

    pub(super) fn count_word(&self, count: &Amount) -> String {
        match count {
            Amount::Number(number @ 0..=10) => NUMBERS[*number as usize].to_owned(),
            _ => self.amount(count).replace("that much", "that many"),
        }
    }

    /// An amount as so much for each of something: 2 and " for each Elf you control".
    pub(super) fn rate(&self, amount: &Amount) -> Option<(i32, String)> {
        let each = match amount {
            Amount::Count { filter } => self.counted(filter, false),
            Amount::Counters { kind, on } => format!("{} counter on {}", kind.0, self.object(on)),
            Amount::Query(QueryAmount::Party) => "creature in your party".to_owned(),
            Amount::BasicLandTypes { among } => {
                format!("basic land type among {}", self.counted(among, true))
            }
            Amount::Casting(CastAmount::TimesKicked | CastAmount::Kicks { of: Ref::This }) => {
                "time it was kicked".to_owned()
            }
            Amount::ThisTurn { event } => format!("time {}", self.happened_lately(event)),
            Amount::Times(first, second) => {
                let (Amount::Number(factor), (rate, each)) = (&**first, self.rate(second)?) else {
                    return None;
                };
                return Some((rate.saturating_mul(*factor), each));
            }
            _ => return None,
        };
        Some((1, format!(" for each {each}")))
    }

    /// A number of things that are counted: "a card", "two cards", "a card for each Elf".
    pub(super) fn several(&self, count: &Amount, one: &str, many: &str) -> String {
        match (count, self.rate(count)) {
            (Amount::Number(1), _) => with_article(one),
            (_, Some((rate, each))) => self.several(&Amount::Number(rate), one, many) + &each,
            _ if is_short(count) => format!("{} {many}", self.count_word(count)),
            _ => format!("a number of {many} equal to {}", self.amount(count)),
        }
    }

    /// An amount of damage or life: "3 life", "life equal to its power".
    pub(super) fn much(&self, amount: &Amount, what: &str) -> String {
        match self.rate(amount) {
            Some((rate, each)) => format!("{rate} {what}{each}"),
            None if is_short(amount) => format!("{} {what}", self.amount(amount)),
            None => format!("{what} equal to {}", self.amount(amount)),
        }
    }

    /// "3 or less", "greater than its power".
    pub(super) fn bound(&self, comparison: Comparison, amount: &Amount) -> String {
        let text = self.amount(amount);
        match comparison {
            Comparison::AtMost if is_short(amount) => format!("{text} or less"),
            Comparison::AtLeast if is_short(amount) => format!("{text} or greater"),
            Comparison::Equal if is_short(amount) => text,
            Comparison::AtMost => format!("less than or equal to {text}"),
            Comparison::AtLeast => format!("greater than or equal to {text}"),
            Comparison::Equal => format!("equal to {text}"),
            Comparison::Less => format!("less than {text}"),
            Comparison::Greater => format!("greater than {text}"),
            Comparison::Unequal => format!("other than {text}"),
        }
    }
}

pub(super) fn is_short(amount: &Amount) -> bool {
    match amount {
        Amount::If { then, otherwise, .. } => is_short(then) && is_short(otherwise),
        Amount::Times(first, second) => **first == Amount::Number(2) && is_short(second),
        _ => matches!(amount, Amount::Number(_) | Amount::X | Amount::ThatMuch | Amount::AmountDone),
    }
}
