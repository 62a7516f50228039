//! Amounts and conditions.

use super::nouns::conjugated;
use super::{Writer, listed, spaced, when, with_article};
use hotcast_model::{Amount, Comparison, Condition, Filter, Ref};

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

impl Writer {
    pub(super) fn amount(&self, amount: &Amount) -> String {
        let of = |what: &Ref, quantity: &str| format!("{} {quantity}", self.possessive(what));
        match amount {
            Amount::Number(number) => number.to_string(),
            Amount::X => "X".into(),
            Amount::Count { filter } => format!("the number of {}", self.noun(filter, true)),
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
            Amount::TimesKicked => "the number of times it was kicked".into(),
            Amount::ThisTurn { event } => format!("the number of times {} this turn", self.event(event)),
            Amount::TotalThisTurn { event } => format!("the total for when {} this turn", self.event(event)),
            Amount::EarlierThisTurn { event } => {
                format!("the number of times {} earlier this turn", self.event(event))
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
            Amount::Native { name } => format!("the {}", spaced(&name.value)),
            Amount::Negative(of) => format!("minus {}", self.amount(of)),
            Amount::Plus(first, second) => format!("{} plus {}", self.amount(first), self.amount(second)),
            Amount::Minus(first, second) => format!("{} minus {}", self.amount(first), self.amount(second)),
            Amount::Times(first, second) => format!("{} times {}", self.amount(first), self.amount(second)),
            _ => spaced(amount),
        }
    }

    pub(super) fn count_word(&self, count: &Amount) -> String {
        match count {
            Amount::Number(number @ 0..=10) => NUMBERS[*number as usize].to_owned(),
            Amount::ThatMuch | Amount::AmountDone => "that many".into(),
            _ => self.amount(count),
        }
    }

    /// A number of things that are counted: "a card", "two cards", "a card for each Elf".
    pub(super) fn several(&self, count: &Amount, one: &str, many: &str) -> String {
        match count {
            Amount::Number(1) => with_article(one),
            Amount::Count { filter } => {
                format!("{} for each {}", with_article(one), self.noun(filter, false))
            }
            _ if is_short(count) => format!("{} {many}", self.count_word(count)),
            _ => format!("a number of {many} equal to {}", self.amount(count)),
        }
    }

    /// An amount of damage or life: "3 life", "life equal to its power".
    pub(super) fn much(&self, amount: &Amount, what: &str) -> String {
        match is_short(amount) {
            true => format!("{} {what}", self.amount(amount)),
            false => format!("{what} equal to {}", self.amount(amount)),
        }
    }

    /// "3 or less", "greater than its power".
    pub(super) fn bound(&self, comparison: Comparison, amount: &Amount) -> String {
        let text = self.amount(amount);
        match comparison {
            Comparison::AtMost if is_short(amount) => format!("{text} or less"),
            Comparison::AtLeast if is_short(amount) => format!("{text} or greater"),
            Comparison::Equal if is_short(amount) => text,
            Comparison::AtMost => format!("at most {text}"),
            Comparison::AtLeast => format!("at least {text}"),
            Comparison::Equal => format!("equal to {text}"),
            Comparison::Less => format!("less than {text}"),
            Comparison::Greater => format!("greater than {text}"),
            Comparison::Unequal => format!("other than {text}"),
        }
    }

    pub(super) fn condition(&self, condition: &Condition) -> String {
        match condition {
            Condition::Exists { filter } => self.there_is(self.one(filter), "is"),
            Condition::Is { what, filter } => self.is(what, filter, "is"),
            Condition::Not { condition } => match &**condition {
                Condition::Did => "you don't".into(),
                Condition::YourTurn => "it isn't your turn".into(),
                Condition::Kicked => "it wasn't kicked".into(),
                Condition::Is { what, filter } => self.is(what, filter, "isn't"),
                Condition::Exists { filter } => {
                    self.there_is(format!("no {}", self.noun(filter, true)), "are")
                }
                other => format!("it isn't so that {}", self.condition(other)),
            },
            Condition::Did => "you do".into(),
            Condition::YourTurn => "it's your turn".into(),
            Condition::During { step } => format!("it's the {}", super::events::step_name(*step)),
            Condition::Kicked => "it was kicked".into(),
            Condition::CastableNow => "you could cast it".into(),
            Condition::PaidAlternative => "its alternative cost was paid".into(),
            Condition::Native { name } => spaced(&name.value),
            Condition::Compare(Amount::Count { filter }, comparison, count @ Amount::Number(_)) => {
                let (number, things) = (self.count_word(count), self.noun(filter, true));
                let counted = match comparison {
                    Comparison::AtLeast => format!("{number} or more {things}"),
                    Comparison::AtMost => format!("{number} or fewer {things}"),
                    Comparison::Equal if number == "zero" => format!("no {things}"),
                    Comparison::Equal => format!("exactly {number} {things}"),
                    _ => format!("{} {things}", self.bound(*comparison, count).replace("greater", "more")),
                };
                self.there_is(counted, "are")
            }
            Condition::Compare(Amount::ThisTurn { event }, Comparison::AtLeast, Amount::Number(1)) => {
                format!("{} this turn", self.event(event))
            }
            Condition::Compare(left, comparison, right) => {
                format!("{} is {}", self.amount(left), self.bound(*comparison, right))
            }
            Condition::All(parts) => listed(parts.iter().map(|part| self.condition(part)), "and"),
            Condition::Either(parts) => listed(parts.iter().map(|part| self.condition(part)), "or"),
            _ => spaced(condition),
        }
    }

    /// "you control a Swamp", "there are no creatures".
    fn there_is(&self, things: String, verb: &str) -> String {
        let controller = ["you control", "an opponent controls", "defending player controls"]
            .into_iter()
            .find(|who| things.contains(who));
        match controller {
            Some(who) => format!("{who} {}", things.replacen(&format!(" {who}"), "", 1)),
            None => format!("there {verb} {things}"),
        }
    }

    fn is(&self, what: &Ref, filter: &Filter, verb: &str) -> String {
        // A filter with no noun of its own reads better as a bare adjective.
        let described = self.one_or(filter, "permanent");
        let bare = self.noun(filter, false);
        let bare = bare.strip_suffix(" permanent").or(bare.strip_prefix("permanent ")).map(str::to_owned);
        if let Some(had) =
            bare.as_deref().and_then(|bare| bare.strip_prefix("with ")).filter(|_| verb == "is")
        {
            return self.does(what, &format!("have {had}"));
        }
        let verb = format!("are{}", when(verb != "is", " not"));
        conjugated(&self.object(what), &format!("{verb} {}", bare.unwrap_or(described)))
    }
}

pub(super) fn is_short(amount: &Amount) -> bool {
    match amount {
        Amount::If { then, otherwise, .. } => is_short(then) && is_short(otherwise),
        _ => matches!(amount, Amount::Number(_) | Amount::X | Amount::ThatMuch | Amount::AmountDone),
    }
}
