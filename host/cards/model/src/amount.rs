//! How much, and whether.

use crate::syntax::{Context, Node, Operator, Read, Shape, Sign, Special, Term, vocabulary};
use crate::{Colors, CounterKind, Filter, Happening, Name, Native, Ref, Step};

vocabulary! {
    /// A number, worked out when it is needed. Arithmetic saturates instead of overflowing.
    pub enum Amount("amount") {
        /// The value chosen for X.
        "x" X,
        /// How many fit the filter.
        "count" Count { filter: Filter },
        /// Their total power.
        "power" Power { of: Ref },
        /// Their total toughness.
        "toughness" Toughness { of: Ref },
        /// Their total mana value.
        "mana_value" ManaValue { of: Ref },
        /// The player's life total.
        "life" Life { of: Ref },
        /// How many such counters they have.
        "counters" Counters { kind: CounterKind, on: Ref },
        /// How many counters of all kinds they have.
        "all_counters" AllCounters { on: Ref },
        /// How many mana symbols of these colours there are in the costs of your permanents.
        "devotion" Devotion { colors: Colors },
        /// The highest value among those that fit, or 0.
        "greatest" Greatest { stat: Stat, among: Filter },
        /// How many card types there are among those that fit.
        "card_types" CardTypes { among: Filter },
        /// How many basic land types there are among those that fit.
        "basic_land_types" BasicLandTypes { among: Filter },
        /// The amount of the event: damage, life, counters, tokens or blockers.
        "that_much" ThatMuch,
        /// How much the last action did: damage dealt or prevented, life changed, objects moved.
        "amount_done" AmountDone,
        /// What an earlier `let_amount` gave this name to.
        "value" Value { name: Name } says "the {name}",
        /// The part of a `sharing` amount that this target was given.
        "share" Share,
        /// The number picked by `choose_number`.
        "chosen_number" ChosenNumber,
        /// How many such events there have been this turn.
        "this_turn" ThisTurn { event: Box<Happening> },
        /// The total amount of such events this turn, such as the life gained.
        "total_this_turn" TotalThisTurn { event: Box<Happening> },
        /// How many such events there were this turn before the one that triggered this.
        "earlier_this_turn" EarlierThisTurn { event: Box<Happening> },
        /// How many turns the player has begun, this one included.
        "turns_taken" TurnsTaken { by: Ref },
        /// Half, rounded down unless `up`.
        "half" Half { of: Box<Amount>, up: bool = false },
        /// The smaller of the two.
        "min" Min { first: Box<Amount>, second: Box<Amount> },
        /// The larger of the two.
        "max" Max { first: Box<Amount>, second: Box<Amount> },
        /// One amount or the other.
        "if" If { condition: Box<Condition>, then: Box<Amount>, otherwise: Box<Amount> },
        /// An amount worked out by a plugin.
        "native" Native { name: Native },
    }
    families {
        Defined(crate::DefinedAmount),
        Faces(crate::FaceAmount),
        Casting(crate::CastAmount),
        Query(crate::QueryAmount),
        Past(crate::PastAmount),
    }
    special {
        Number(number: i32),
        /// A named amount once it is linked: its slot.
        Stored(slot: i32),
        /// `-x`
        Negative(of: Box<Amount>),
        Plus(first: Box<Amount>, second: Box<Amount>),
        Minus(first: Box<Amount>, second: Box<Amount>),
        Times(first: Box<Amount>, second: Box<Amount>),
    }
}

vocabulary! {
    /// A number that an object or player has, to compare in a filter.
    pub enum Stat("characteristic") {
        /// Its power.
        "power" Power,
        /// Its toughness.
        "toughness" Toughness,
        /// Its mana value.
        "mana_value" ManaValue,
        /// A player's life total.
        "life" Life,
    }
}

impl Special for Stat {}

vocabulary! {
    /// Something that is true or false of the game.
    pub enum Condition("condition") {
        /// Something fits the filter.
        "exists" Exists { filter: Filter },
        /// One of these fits the filter, or did when it was last there.
        "is" Is { what: Ref, filter: Filter },
        /// The condition doesn't hold.
        "not" Not { condition: Box<Condition> },
        /// The last action did something: "if you do".
        "did" Did,
        /// It is your turn.
        "your_turn" YourTurn,
        /// It is that step, of anyone's turn.
        "during" During { step: Step },
        /// The spell was kicked.
        "kicked" Kicked,
        /// The spell could begin to be cast now, as far as timing and prohibitions go.
        "castable_now" CastableNow,
        /// Always true. As the `if` of an activated ability, it lets every player activate it.
        "any_player" AnyPlayer,
        /// The spell was cast for its alternative cost.
        "paid_alternative" PaidAlternative,
        /// A condition decided by a plugin.
        "native" Native { name: Native },
    }
    families {
        Casting(crate::CastCondition),
        Query(crate::QueryCondition),
        Choosing(crate::ChoiceCondition),
    }
    special {
        /// `life(you) >= 40`
        Compare(left: Amount, comparison: Comparison, right: Amount),
        /// `a and b`
        All(parts: Vec<Condition>),
        /// `a or b`
        Either(parts: Vec<Condition>),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Comparison {
    const OPERATORS: [(Comparison, Operator); 6] = [
        (Comparison::Less, Operator::Less),
        (Comparison::AtMost, Operator::AtMost),
        (Comparison::Equal, Operator::Equal),
        (Comparison::Unequal, Operator::Unequal),
        (Comparison::AtLeast, Operator::AtLeast),
        (Comparison::Greater, Operator::Greater),
    ];

    #[inline]
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Comparison::Less => left < right,
            Comparison::AtMost => left <= right,
            Comparison::Equal => left == right,
            Comparison::Unequal => left != right,
            Comparison::AtLeast => left >= right,
            Comparison::Greater => left > right,
        }
    }

    pub(crate) fn operator(self) -> Operator {
        Self::OPERATORS[self as usize].1
    }

    pub(crate) fn from_operator(operator: Operator) -> Option<Comparison> {
        Self::OPERATORS.iter().find(|(_, known)| *known == operator).map(|(comparison, _)| *comparison)
    }

    /// A comparison is part of its parent's syntax and has no children.
    pub(crate) fn walk(&mut self, _: &mut crate::syntax::Visitor) {}
}

impl Amount {
    pub fn one() -> Box<Amount> {
        Box::new(Amount::Number(1))
    }

    pub fn negated(self) -> Amount {
        match self {
            Amount::Number(number) => Amount::Number(number.saturating_neg()),
            Amount::Negative(inner) => *inner,
            other => Amount::Negative(Box::new(other)),
        }
    }

    /// The term with its sign always shown, as in `+1/+1`.
    pub(crate) fn write_signed(&self) -> Term {
        let term = self.write();
        if matches!(term.shape, Shape::Signed(..)) { term } else { Term::signed(Sign::Plus, term) }
    }
}

impl Special for Amount {
    fn read_special(term: &Term, context: &Context) -> Option<Read<Self>> {
        Some(match &term.shape {
            Shape::Number(number) => Ok(Amount::Number(*number)),
            Shape::Word(..) if term.as_word() == Some("X") => Ok(Amount::X),
            Shape::Signed(Sign::Plus, inner) => Amount::read(inner, context),
            Shape::Signed(Sign::Minus, inner) => Amount::read(inner, context).map(Amount::negated),
            Shape::Infix(operator, sides) => {
                let build = match operator {
                    Operator::Plus => Amount::Plus,
                    Operator::Minus => Amount::Minus,
                    Operator::Times => Amount::Times,
                    _ => return None,
                };
                Node::read(&sides[0], context)
                    .and_then(|first| Ok(build(first, Node::read(&sides[1], context)?)))
            }
            _ => return None,
        })
    }

    fn write_special(&self) -> Option<Term> {
        Some(match self {
            Amount::Number(number) => number.write(),
            Amount::Stored(slot) => Term::call("value", [slot.write()]),
            Amount::Negative(inner) => Term::signed(Sign::Minus, inner.write()),
            Amount::Plus(first, second) => Term::join(Operator::Plus, [first.write(), second.write()]),
            Amount::Minus(first, second) => Term::join(Operator::Minus, [first.write(), second.write()]),
            Amount::Times(first, second) => Term::join(Operator::Times, [first.write(), second.write()]),
            _ => return None,
        })
    }
}

impl Special for Condition {
    fn read_special(term: &Term, context: &Context) -> Option<Read<Self>> {
        let Shape::Infix(operator, parts) = &term.shape else { return None };
        let each = || parts.iter().map(|part| Condition::read(part, context)).collect::<Read<Vec<_>>>();
        Some(match operator {
            Operator::And => each().map(Condition::All),
            Operator::Or => each().map(Condition::Either),
            _ => {
                let comparison = Comparison::from_operator(*operator)?;
                let left = Amount::read(&parts[0], context);
                left.and_then(|left| {
                    Ok(Condition::Compare(left, comparison, Amount::read(&parts[1], context)?))
                })
            }
        })
    }

    fn write_special(&self) -> Option<Term> {
        Some(match self {
            Condition::Compare(left, comparison, right) => {
                Term::join(comparison.operator(), [left.write(), right.write()])
            }
            Condition::All(parts) => parts.write(),
            Condition::Either(parts) => Term::join(Operator::Or, parts.iter().map(Node::write)),
            _ => return None,
        })
    }
}
