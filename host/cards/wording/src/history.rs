//! Conditions and events that look back, where the general wording would read badly.

use super::verbs::conjugated;
use super::{Writer, when};
use hotcast_model::{Amount, Comparison, Condition, Filter, Happening, PastAmount, PastRef, Ref};

impl Writer {
    pub(super) fn past_compared(
        &self,
        amount: &PastAmount,
        comparison: Comparison,
        number: i32,
    ) -> Option<String> {
        let is_none = matches!((comparison, number), (Comparison::Less, 1) | (Comparison::Equal, 0));
        let is_some = (comparison, number) == (Comparison::AtLeast, 1);
        Some(match amount {
            PastAmount::HowMany { of: Ref::Past(PastRef::Involved { event, other: false }) } => {
                let text = self.happened_lately(event);
                let (_, deed) = text.split_once(' ')?;
                match comparison {
                    _ if is_none => format!("no {deed}"),
                    Comparison::AtLeast if number == 2 => format!("more than one {deed}"),
                    Comparison::AtLeast => format!("{text} ({number} or more different ones)"),
                    _ => return None,
                }
            }
            PastAmount::Remainder { of, by: 2 }
                if matches!(comparison, Comparison::Equal | Comparison::Unequal) =>
            {
                let is_odd = (number == 1) == (comparison == Comparison::Equal);
                format!("{} is {}", self.amount(of), if is_odd { "odd" } else { "even" })
            }
            PastAmount::ExcessDamage { to } if is_some => {
                let victim = (*to != Filter::Anything).then(|| format!(" to {}", self.one(to)));
                format!("excess damage was dealt{}", victim.unwrap_or_default())
            }
            PastAmount::LastTurn { event, of } if is_some => {
                let whose = of.as_ref().map(|who| format!("during {} ", self.possessive(who)));
                format!("{} {}last turn", self.happened(event), whose.unwrap_or_default())
            }
            PastAmount::SpentFrom { .. } if is_some => {
                let amount = self.amount(&amount.clone().into());
                amount.strip_prefix("the amount of ")?.replacen(" spent to ", " was spent to ", 1)
            }
            _ => return None,
        })
    }

    /// An event whose test English says as part of it: "is dealt excess damage", "you turn a permanent face up".
    pub(super) fn tested_event(&self, event: &Happening, test: &Condition, is_past: bool) -> Option<String> {
        let plain = || if is_past { self.happened(event) } else { self.event(event) };
        Some(match (event, test) {
            (
                _,
                Condition::Compare(
                    Amount::Past(PastAmount::ExcessDamage { .. }),
                    Comparison::AtLeast,
                    Amount::Number(1),
                ),
            ) => plain().replacen("dealt ", "dealt excess ", 1),
            (
                Happening::TurnedFaceUp { what },
                Condition::Is { what: Ref::TheOther, filter: Filter::Yours },
            ) => conjugated("you", &format!("turn{} {} face up", when(is_past, "ed"), self.one(what))),
            (Happening::TapsFor { .. }, Condition::Is { what: Ref::TheOther, filter }) => {
                format!("{}{}", plain().strip_suffix("a permanent")?, self.one(filter))
            }
            _ => return None,
        })
    }
}
