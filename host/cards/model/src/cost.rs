//! What must be paid.

use crate::syntax::{Context, Node, Operator, Read, Shape, Sign, Special, Term, Visitor, vocabulary};
use crate::{Amount, CounterKind, Filter, ManaCost};

vocabulary! {
    /// One part of a cost. The objects to pay with are always the payer's own, and `self` is allowed.
    pub enum CostPart("cost") {
        /// Pay life.
        "life" Life { amount: Amount },
        /// Sacrifice permanents.
        "sacrifice" Sacrifice { what: Filter, count: Amount = Amount::Number(1) },
        /// Discard cards.
        "discard" Discard { what: Filter, count: Amount = Amount::Number(1), random: bool = false },
        /// Exile permanents, or cards from the zone that the filter names.
        "exile" Exile { what: Filter, count: Amount = Amount::Number(1) },
        /// Tap untapped permanents, summoning sick or not.
        "tap" Tap { what: Filter, count: Amount = Amount::Number(1) },
        /// Tap any untapped permanents whose total power is at least this.
        "tap_power" TapPower { what: Filter, power: Amount },
        /// Return permanents to their owner's hand.
        "return_to_hand" ReturnToHand { what: Filter, count: Amount = Amount::Number(1) },
        /// Unattach an Equipment, whoever controls it.
        "unattach" Unattach { what: Filter },
        /// Remove counters from this permanent.
        "remove_counters" RemoveCounters { kind: CounterKind, count: Amount },
        /// Put counters on this permanent.
        "add_counters" AddCounters { kind: CounterKind, count: Amount },
    }
    special {
        /// `{1}{R}`
        Mana(cost: ManaCost),
        /// `{T}` is true and `{Q}` is false: tap or untap this permanent.
        TapSymbol(taps: bool),
        /// `+1`, `-2`, `+0`: a loyalty cost, which makes the ability a loyalty ability.
        Loyalty(change: Amount),
    }
}

impl Special for CostPart {
    fn read_special(term: &Term, context: &Context) -> Option<Read<Self>> {
        Some(match &term.shape {
            Shape::Symbols(symbols) if symbols == "{T}" => Ok(CostPart::TapSymbol(true)),
            Shape::Symbols(symbols) if symbols == "{Q}" => Ok(CostPart::TapSymbol(false)),
            Shape::Symbols(_) => ManaCost::read(term, context).map(CostPart::Mana),
            Shape::Signed(Sign::Plus | Sign::Minus, _) => Amount::read(term, context).map(CostPart::Loyalty),
            _ => return None,
        })
    }

    fn write_special(&self) -> Option<Term> {
        Some(match self {
            CostPart::Mana(cost) => cost.write(),
            CostPart::TapSymbol(taps) => Shape::Symbols(if *taps { "{T}" } else { "{Q}" }.to_owned()).into(),
            CostPart::Loyalty(change) => change.write_signed(),
            _ => return None,
        })
    }
}

/// All the parts of a cost: `{1}, {T}` before a colon, and `{1} and life(2)` inside brackets.
#[derive(Clone, Debug, PartialEq)]
pub struct Cost(pub Vec<CostPart>);

impl Cost {
    pub fn mana(cost: ManaCost) -> Cost {
        Cost(vec![CostPart::Mana(cost)])
    }

    pub(crate) fn write_as_head(&self) -> Term {
        Term::join(Operator::Comma, self.0.iter().map(Node::write))
    }
}

impl Node for Cost {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        Vec::read(term, context).map(Cost)
    }

    fn write(&self) -> Term {
        self.0.write()
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        self.0.walk(visitor);
    }
}
