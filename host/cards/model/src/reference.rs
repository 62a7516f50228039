//! Who or what an effect is about.

use crate::syntax::{Context, Node, Operator, Read, Shape, Special, Term, vocabulary};
use crate::{Amount, Filter, Name};

vocabulary! {
    /// Some players or objects.
    pub enum Ref("player or object") {
        /// The object that has the ability.
        "self" This,
        /// The controller of the spell or ability.
        "you" You,
        /// Each of your opponents, also written `each_opponent`; as a filter, any of them. `an_opponent` is one that you choose.
        "opponent" Opponent,
        /// Every player, the active one first.
        "each_player" EachPlayer,
        /// The player whose turn it is.
        "active_player" ActivePlayer,
        /// The player who is being attacked, or who could be this turn.
        "defending_player" DefendingPlayer,
        /// Declares a target, which later effects call `target1`, `target2`... in the order written.
        /// With `sharing`, that amount is divided among one to `count` targets, and each one's part is `share`.
        /// With `at_least_one`, `up_to` and `any_number` don't allow none.
        "target" Target {
            filter: Box<Filter>,
            count: Box<Amount> = Amount::one(),
            up_to: bool = false,
            any_number: bool = false,
            sharing: Option<Box<Amount>> = None,
            at_least_one: bool = false,
        },
        /// Everything that fits the filter.
        "each" Each { filter: Box<Filter> },
        /// Chosen as the effect happens, without targeting. Each player of `by` chooses in turn, and
        /// in the filter `theirs` means that player's.
        "choose" Choose {
            filter: Box<Filter>,
            count: Box<Amount> = Amount::one(),
            by: Box<Ref> = Box::new(Ref::You),
            up_to: bool = false,
            any_number: bool = false,
            random: bool = false,
        },
        /// What this Aura or Equipment is attached to.
        "attached" Attached,
        /// The object or player that the first argument of the event matched.
        "that" That,
        /// The other party to the event: who was damaged or attacked, or what blocked or was blocked.
        "the_other" TheOther,
        /// The player that the event concerns: who was damaged, cast the spell, has the turn, or
        /// controls the object.
        "that_player" ThatPlayer,
        /// What the last action moved, created or was done to.
        "it" It,
        /// The cards last looked at or revealed that haven't moved since: "the rest".
        "seen" Seen,
        /// What an earlier `let` gave this name to.
        "the" The { name: Name } says "the {name}",
        /// Everything that a `one_or_more` event matched.
        "those" Those says "them",
        /// The objects chosen to pay the cost.
        "paid" Paid,
        /// The cards in exile that this object's abilities put there (rule 607.2a).
        "exiled" Exiled,
        /// What this permanent last kept with `remember`.
        "remembered" Remembered,
        /// The current one of a `for_each`.
        "item" Item,
        /// In an amount, the one that is getting it: each damaged player, each boosted creature.
        "affected" Affected,
        /// The controller of each, or the last one if it has left.
        "controller_of" ControllerOf { of: Box<Ref> },
        /// The owner of each.
        "owner_of" OwnerOf { of: Box<Ref> },
        /// The opponents of these players.
        "opponents_of" OpponentsOf { of: Box<Ref> },
        /// The top cards of a library.
        "top" Top { count: Box<Amount>, of: Box<Ref> = Box::new(Ref::You) },
    }
    families {
        Board(crate::BoardRef),
        Query(crate::QueryRef),
        Past(crate::PastRef),
    }
    special {
        /// `target1`: a target declared earlier, counted from 0 here.
        Targeted(index: i32),
        /// `a and b`
        Both(parts: Vec<Ref>),
    }
}

/// How many objects a target or a choice takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Exactly,
    UpTo,
    AnyNumber,
    /// "One or two".
    OneUpTo,
    OneOrMore,
}

impl Pick {
    pub fn from_flags(up_to: bool, any_number: bool) -> Pick {
        match (up_to, any_number) {
            (_, true) => Pick::AnyNumber,
            (true, _) => Pick::UpTo,
            _ => Pick::Exactly,
        }
    }

    /// The same, but never none if `applies`.
    pub fn at_least_one(self, applies: bool) -> Pick {
        match self {
            Pick::UpTo if applies => Pick::OneUpTo,
            Pick::AnyNumber if applies => Pick::OneOrMore,
            same => same,
        }
    }

    /// The fewest and the most to take, where the script says `count`.
    pub fn range(self, count: i32) -> (i32, i32) {
        match self {
            Pick::Exactly => (count.max(0), count.max(0)),
            Pick::UpTo => (0, count.max(0)),
            Pick::AnyNumber => (0, i32::MAX),
            Pick::OneUpTo => (count.clamp(0, 1), count.max(0)),
            Pick::OneOrMore => (1, i32::MAX),
        }
    }
}

impl Ref {
    /// The most `target(...)` declarations in one ability.
    pub const MAX_TARGETS: i32 = 32;

    pub(crate) const AN_OPPONENT: &str = "an_opponent";
    const EACH_OPPONENT: &str = "each_opponent";

    /// One opponent of your choice.
    pub fn an_opponent() -> Ref {
        Ref::choose(Filter::Is(Ref::Opponent))
    }

    /// One target.
    pub fn target(filter: Filter) -> Ref {
        let (filter, count) = (Box::new(filter), Amount::one());
        Ref::Target { filter, count, up_to: false, any_number: false, sharing: None, at_least_one: false }
    }

    pub fn each(filter: Filter) -> Ref {
        Ref::Each { filter: Box::new(filter) }
    }

    /// One object of your choice.
    pub fn choose(filter: Filter) -> Ref {
        let (filter, count, by) = (Box::new(filter), Amount::one(), Box::new(Ref::You));
        Ref::Choose { filter, count, by, up_to: false, any_number: false, random: false }
    }
}

impl Special for Ref {
    fn read_special(term: &Term, context: &Context) -> Option<Read<Self>> {
        if let Shape::Infix(Operator::And, parts) = &term.shape {
            return Some(
                parts.iter().map(|part| Ref::read(part, context)).collect::<Read<_>>().map(Ref::Both),
            );
        }
        match term.as_word()? {
            Ref::AN_OPPONENT => return Some(Ok(Ref::an_opponent())),
            Ref::EACH_OPPONENT => return Some(Ok(Ref::Opponent)),
            _ => {}
        }
        let number: i32 = term.as_word()?.strip_prefix("target")?.parse().ok()?;
        (1..=Ref::MAX_TARGETS).contains(&number).then(|| Ok(Ref::Targeted(number - 1)))
    }

    fn write_special(&self) -> Option<Term> {
        match self {
            Ref::Targeted(index) => Some(Term::word(format!("target{}", index + 1))),
            Ref::Both(parts) => Some(parts.write()),
            Ref::Choose { .. } if *self == Ref::an_opponent() => Some(Term::word(Ref::AN_OPPONENT)),
            _ => None,
        }
    }

    fn special_words(_: &Context) -> Vec<String> {
        [Ref::AN_OPPONENT, Ref::EACH_OPPONENT].map(str::to_owned).into()
    }
}
