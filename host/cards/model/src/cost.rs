//! What must be paid.

use crate::syntax::{Context, Node, Operator, Read, Shape, Sign, Special, Term, Visitor, vocabulary};
use crate::{ActionUse, Amount, CounterKind, Deed, Effect, Filter, ManaCost, Ref, Zone};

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
        /// Put counters on one of your permanents.
        "put_counters" PutCounters { what: Filter, kind: CounterKind, count: Amount },
        /// Remove counters from one of your permanents.
        "take_counters" TakeCounters { what: Filter, kind: CounterKind, count: Amount },
        /// Remove a counter of any kind from one of your permanents. `by` is the instruction that takes it off.
        "take_a_counter" TakeACounter { what: Filter, by: Deed = Deed::taking_counters() },
        /// Put cards, whoever's they are, into that zone of their owner's.
        "put" Put { what: Filter, to: Zone, count: Amount = Amount::Number(1), bottom: bool = false },
        /// Pay counters that you have, such as energy.
        "pay_counters" PayCounters { kind: CounterKind, count: Amount },
        /// Reveal cards from your hand.
        "reveal" Reveal { what: Filter, count: Amount = Amount::Number(1) },
        /// Choose one of your objects, which is then `paid`.
        "name" Name { what: Filter } says "choose {what}",
        /// Exile any such objects for which `total`, an amount about `paid`, is `at_least` this.
        "exile_enough" ExileEnough { what: Filter, total: Amount, at_least: Amount },
        /// The mana cost of that card. If it has none, this can't be paid.
        "mana_cost" ManaCostOf { of: Ref = Ref::This } says "{of:'s} mana cost",
        /// The cost, this many times over: `times({1}, power(self))`.
        "times" Times { cost: Cost, count: Amount },
        /// The whole cost is less by this mana, `times` over (rule 118.7).
        "reduced" Reduced { by: Cost, times: Amount = Amount::Number(1) },
        /// The mana, for each {1} of which one such permanent can be tapped instead.
        "helped" Helped { cost: Cost, what: Filter },
        /// X can't be less than this.
        "x_at_least" LeastX { least: i32 } says "choose at least {least} for X",
        /// X must be this.
        "x_is" ExactX { amount: Amount } says "choose {amount} for X",
        /// The ability can be activated no more than this many times each turn.
        "uses_each_turn" UsesEachTurn { most: Amount } says "do this no more than {most:time} each turn",
        /// Do this, which is always possible. What the other parts take is `paid`.
        "doing" Doing { effect: Deed },
    }
    special {
        /// `discard(card) or life(3)`: the payer picks one.
        Either(ways: Vec<Cost>),
        /// `{1}{R}`
        Mana(cost: ManaCost),
        /// `{T}` is true and `{Q}` is false: tap or untap this permanent.
        TapSymbol(taps: bool),
        /// `+1`, `-2`, `+0`: a loyalty cost, which makes the ability a loyalty ability.
        Loyalty(change: Amount),
    }
}

impl Deed {
    /// Removes a counter from each object that is paid, once for each time that it is.
    pub fn taking_counters() -> Deed {
        let effect = Box::new(crate::Alteration::RemoveACounter { from: Ref::Item }.into());
        Effect::ForEach { what: Ref::Paid, effect }.into()
    }
}

impl CostPart {
    /// The keyword action that the parts before this one pay for.
    pub fn action(&self) -> Option<&ActionUse> {
        let CostPart::Doing { effect } = self else { return None };
        if let Effect::Action(usage) = &*effect.0.value {
            Some(usage).filter(|it| it.paid_parts > 0)
        } else {
            None
        }
    }
}

impl Special for CostPart {
    fn read_special(term: &Term, context: &Context) -> Option<Read<Self>> {
        Some(match &term.shape {
            Shape::Symbols(symbols) if symbols == "{T}" => Ok(CostPart::TapSymbol(true)),
            Shape::Symbols(symbols) if symbols == "{Q}" => Ok(CostPart::TapSymbol(false)),
            Shape::Symbols(_) => ManaCost::read(term, context).map(CostPart::Mana),
            Shape::Signed(Sign::Plus | Sign::Minus, _) => Amount::read(term, context).map(CostPart::Loyalty),
            Shape::Infix(Operator::Or, ways) => {
                ways.iter().map(|way| Cost::read(way, context)).collect::<Read<_>>().map(CostPart::Either)
            }
            _ => return None,
        })
    }

    fn write_special(&self) -> Option<Term> {
        Some(match self {
            CostPart::Mana(cost) => cost.write(),
            CostPart::Either(ways) => Term::join(Operator::Or, ways.iter().map(Node::write)),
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

    /// This much generic mana.
    pub fn generic(amount: Amount) -> Cost {
        let mana = |generic| Cost::mana(ManaCost { generic, ..ManaCost::default() });
        match amount {
            Amount::Number(number @ 0..) => mana(number as u32),
            count => Cost(vec![CostPart::Times { cost: mana(1), count }]),
        }
    }

    pub(crate) fn write_as_head(&self) -> Term {
        Term::join(Operator::Comma, self.terms())
    }

    /// Its parts, without those that an action stands for.
    pub fn stated(&self) -> Vec<&CostPart> {
        let (mut stated, mut rest) = (Vec::new(), &self.0[..]);
        while let [before @ .., part] = rest {
            stated.push(part);
            rest = &before[..before.len().saturating_sub(part.action().map_or(0, |usage| usage.paid_parts))];
        }
        stated.reverse();
        stated
    }

    fn terms(&self) -> impl Iterator<Item = Term> {
        self.stated().into_iter().map(|part| part.action().map_or_else(|| part.write(), ActionUse::write))
    }
}

impl Node for Cost {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        let parts = |item| match CostPart::try_read(item, context) {
            Some(part) => part.map(|part| vec![part]),
            None => ActionUse::read_as_cost(item, context).unwrap_or_else(|| Vec::read(item, context)),
        };
        Ok(Cost(term.items().into_iter().map(parts).collect::<Read<Vec<_>>>()?.concat()))
    }

    fn write(&self) -> Term {
        Term::join(Operator::And, self.terms())
    }

    fn walk_children(&mut self, visitor: &mut Visitor) {
        self.0.walk(visitor);
    }
}
