//! Conditions, as what follows "if".

use super::events::{step_name, zone_name};
use super::verbs::conjugated;
use super::{Writer, listed, spaced, when};
use hotcast_model::{Amount, CastAmount, Comparison, Condition, Filter, Ref, Step, Zone};

const BEFORE_ATTACKERS: [Step; 4] = [Step::UPKEEP, Step::DRAW, Step::MAIN1, Step::BEGIN_COMBAT];

impl Writer {
    pub(super) fn condition(&self, condition: &Condition) -> String {
        if self.is_spent() {
            return String::new();
        }
        match condition {
            Condition::Exists { filter: Filter::All(parts) } if parts[0] == Filter::Is(Ref::This) => {
                self.is(&Ref::This, &Filter::all(parts[1..].to_vec()), true)
            }
            Condition::Exists { filter: Filter::All(parts) }
                if let [
                    who @ (Filter::Player | Filter::Is(Ref::Opponent)),
                    Filter::SuchThat { condition },
                ] = &parts[..]
                    && let Some(deed) = self.condition(condition).strip_prefix("it ") =>
            {
                format!("{} {deed}", self.one(who))
            }
            Condition::Exists { filter } => self.there_is(self.one(filter), "is"),
            Condition::Is { what, filter } => self.is(what, filter, true),
            Condition::Not { condition } => self.negated(condition),
            Condition::Did => if self.has_flipped { "you win the flip" } else { "you do" }.into(),
            Condition::YourTurn => "it's your turn".into(),
            Condition::During { step } => format!("it's the {}", step_name(*step)),
            Condition::Kicked => "it was kicked".into(),
            Condition::Casting(hotcast_model::CastCondition::CastWith { name }) => {
                super::casting::cast_with_text(name)
            }
            Condition::CastableNow => "you could cast it".into(),
            Condition::PaidAlternative => "its alternative cost was paid".into(),
            Condition::Native { name } => match spaced(&name.value) {
                words if words.starts_with("has ") || words.starts_with("is ") => format!("it {words}"),
                words => words,
            },
            Condition::Compare(left, comparison, right) => self.compared(left, *comparison, right),
            Condition::All(parts) if let [Condition::YourTurn, Condition::During { step }] = &parts[..] => {
                format!("it's your {}", step_name(*step))
            }
            Condition::Either(parts) if *parts == BEFORE_ATTACKERS.map(|step| Condition::During { step }) => {
                "attackers haven't been declared yet".into()
            }
            Condition::All(parts) => listed(parts.iter().map(|part| self.condition(part)), "and"),
            Condition::Either(parts) => {
                let shared = |(at, part): (usize, &Condition)| match part {
                    Condition::During { step } if at > 0 => step_name(*step),
                    _ => self.condition(part),
                };
                listed(parts.iter().enumerate().map(shared), "or")
            }
            Condition::Query(condition) => self.query_condition(condition),
            _ => self.said(condition),
        }
    }

    fn negated(&self, condition: &Condition) -> String {
        match condition {
            Condition::Did => if self.has_flipped { "you lose the flip" } else { "you don't" }.into(),
            Condition::Not { condition } => self.condition(condition),
            Condition::Either(parts) if !matches!(parts[0], Condition::During { .. }) => {
                listed(parts.iter().map(|part| self.negated(part)), "and")
            }
            Condition::All(parts) => listed(parts.iter().map(|part| self.negated(part)), "or"),
            Condition::During { step } => format!("it isn't the {}", step_name(*step)),
            Condition::YourTurn => "it isn't your turn".into(),
            Condition::Kicked => "it wasn't kicked".into(),
            Condition::Is { what, filter } => self.is(what, filter, false),
            Condition::Exists { filter } => self.there_is(format!("no {}", self.noun(filter, true)), "are"),
            Condition::Compare(left, comparison, right) => self.compared(left, opposite(*comparison), right),
            other => match self.condition(other) {
                text if text.contains(" was ") => text.replacen(" was ", " wasn't ", 1),
                text if text.contains(" is ") => text.replacen(" is ", " isn't ", 1),
                text => format!("it isn't so that {text}"),
            },
        }
    }

    fn compared(&self, left: &Amount, comparison: Comparison, right: &Amount) -> String {
        let is_one = comparison == Comparison::Equal && *right == Amount::Number(1);
        let things = match left {
            Amount::Count { filter } => Some(self.noun(filter, !is_one)),
            Amount::Counters { kind, on } => {
                Some(format!("{} counter{} on {}", kind.0, when(!is_one, "s"), self.object(on)))
            }
            _ => None,
        };
        match (things, left, comparison, right) {
            (Some(things), .., Amount::Number(_)) => {
                let number = self.count_word(right);
                let counted = match comparison {
                    Comparison::AtLeast => format!("{number} or more {things}"),
                    Comparison::AtMost => format!("{number} or fewer {things}"),
                    Comparison::Equal if number == "zero" => format!("no {things}"),
                    Comparison::Equal => format!("exactly {number} {things}"),
                    Comparison::Greater if number == "zero" => format!("any {things}"),
                    Comparison::Greater => format!("more than {number} {things}"),
                    Comparison::Less => format!("fewer than {number} {things}"),
                    Comparison::Unequal => format!("other than {number} {things}"),
                };
                self.there_is(counted, if is_one { "is" } else { "are" })
            }
            (_, Amount::ThisTurn { event }, Comparison::AtLeast, Amount::Number(1)) => {
                self.happened_lately(event)
            }
            (_, Amount::ThisTurn { event }, Comparison::Equal, Amount::Number(1))
                if let hotcast_model::Happening::Beginning { step, .. } = **event =>
            {
                format!(
                    "it's the first {} of the turn",
                    step_name(step).replace("beginning of combat", "combat phase")
                )
            }
            (_, Amount::Past(amount), _, Amount::Number(number))
                if let Some(text) = self.past_compared(amount, comparison, *number) =>
            {
                text
            }
            (_, Amount::Casting(CastAmount::Kicks { of }), Comparison::AtLeast, Amount::Number(1)) => {
                format!("{} was kicked", self.object(of))
            }
            (.., Amount::Number(number)) if let Some(text) = self.tallied(left, comparison, *number) => text,
            (_, Amount::ThatMuch, ..) => format!("the amount is {}", self.bound(comparison, right)),
            _ => format!("{} is {}", self.amount(left), self.bound(comparison, right)),
        }
    }

    /// "you control a Swamp", "there are no creatures".
    pub(super) fn there_is(&self, things: String, verb: &str) -> String {
        let controller =
            ["you control", "an opponent controls", "defending player controls", "that player controls"]
                .into_iter()
                .find(|who| things.contains(who));
        match controller {
            Some(who) => format!("{who} {}", things.replacen(&format!(" {who}"), "", 1)),
            None => format!("there {verb} {things}"),
        }
    }

    fn is(&self, what: &Ref, filter: &Filter, holds: bool) -> String {
        if let Filter::Defined(hotcast_model::DefinedFact::Designated { designation }) = filter {
            return self.is_designated(what, designation, holds);
        }
        let (subject, bare) = (self.object(what), self.noun(filter, false));
        // A filter with no noun of its own reads better as a bare adjective.
        let bare = bare.strip_suffix(" permanent").or(bare.strip_prefix("permanent "));
        let described = match (filter, bare.and_then(|bare| bare.split_once(' '))) {
            (Filter::In { zone }, _) => {
                let word = if [Zone::BATTLEFIELD, Zone::STACK].contains(zone) { "on" } else { "in" };
                format!("{word} {}", zone_name(*zone))
            }
            (Filter::Yours, _) => return format!("you {}control {subject}", when(!holds, "don't ")),
            (Filter::OwnedBy { who: Ref::You }, _) => {
                return format!("you {}own {subject}", when(!holds, "don't "));
            }
            (Filter::Is(Ref::ActivePlayer), _) => {
                return format!("it is{} {} turn", when(!holds, "n't"), self.possessive(what));
            }
            (Filter::SuchThat { condition }, _) if holds => {
                return self.condition(condition).replace(" on it", &format!(" on {subject}"));
            }
            (_, Some(("with", had))) => {
                return conjugated(&subject, &format!("{}have {had}", when(!holds, "don't ")));
            }
            (_, Some(("that", predicate))) if holds => return format!("{subject} {predicate}"),
            _ => bare.map_or_else(|| self.one(filter), str::to_owned),
        };
        conjugated(&subject, &format!("are{} {described}", when(!holds, " not")))
    }
}

fn opposite(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::Greater,
        Comparison::Equal => Comparison::Unequal,
        Comparison::Unequal => Comparison::Equal,
        Comparison::AtLeast => Comparison::Less,
        Comparison::Greater => Comparison::AtMost,
    }
}
