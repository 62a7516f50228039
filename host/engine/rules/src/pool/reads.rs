//! What part of the game an expression reads, so that layers are recomputed only when it changes.

use crate::game::eval::{required_types, zones_of};
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{
    Amount, Aspect, CastAmount, CastCondition, Condition, Filter, QueryAmount, QueryFact, QueryRef, Ref, Stat,
};
use std::any::Any;

bitflags::bitflags! {
    /// Parts of the game. The low bits are the zones' contents, by zone number.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Reads: u64 {
        const LIBRARY = 1 << Zone::LIBRARY.0;
        const HAND = 1 << Zone::HAND.0;
        const BATTLEFIELD = 1 << Zone::BATTLEFIELD.0;
        const GRAVEYARD = 1 << Zone::GRAVEYARD.0;
        const STACK = 1 << Zone::STACK.0;
        const EXILE = 1 << Zone::EXILE.0;
        /// Which continuous effects exist.
        const EFFECTS = 1 << 8;
        const TAPPED = 1 << 9;
        const LIFE = 1 << 10;
        const COUNTERS = 1 << 11;
        const COMBAT = 1 << 12;
        const TURN = 1 << 13;
        const ATTACHMENTS = 1 << 14;
        const DAMAGE = 1 << 15;
        /// Any event at all.
        const EVENTS = 1 << 16;
        const CONTROL = 1 << 17;
        const TYPES = 1 << 18;
        const COLORS = 1 << 19;
        const ABILITIES = 1 << 20;
        const SIZE = 1 << 21;
        /// Which creatures are on the battlefield: a part of `BATTLEFIELD`.
        const CREATURES = 1 << 22;
        const MANA = 1 << 23;
        const HISTORY = 1 << 24;
        /// A bit for each player: which of their cards and permanents might be used at instant speed.
        const OPTIONS = ((1 << PLAYERS) - 1) << 48;
        /// A bit for each player: their mana, and which of their permanents can tap.
        const RESOURCES = ((1 << PLAYERS) - 1) << 56;
        /// Which permanents have just entered: a part of `BATTLEFIELD`, and all of it that an anthem needs.
        const ARRIVALS = 1 << 25;
        const ZONES = 0b1111_1110;
    }
}

impl Reads {
    #[inline]
    pub fn zone(zone: Zone) -> Reads {
        Reads::from_bits_retain(1 << zone.0)
    }

    #[inline]
    pub fn options(player: Player) -> Reads {
        Reads::from_bits_retain(1 << Reads::OPTIONS.bits().trailing_zeros() << player.0)
    }

    #[inline]
    pub fn resources(player: Player) -> Reads {
        Reads::from_bits_retain(1 << Reads::RESOURCES.bits().trailing_zeros() << player.0)
    }

    /// These or none, without a branch.
    #[inline]
    pub fn only_if(self, applies: bool) -> Reads {
        Reads::from_bits_retain(self.bits() * u64::from(applies))
    }

    pub fn of<T: Node + Clone>(node: &T) -> Reads {
        let mut reads = Reads::empty();
        node.clone().walk(&mut |node| {
            reads |= Reads::of_node(node);
            true
        });
        reads
    }

    /// What one node reads, its children aside.
    fn of_node(node: &dyn Any) -> Reads {
        if let Some(filter) = node.downcast_ref() {
            Reads::of_filter(filter)
        } else if let Some(reference) = node.downcast_ref() {
            Reads::of_ref(reference)
        } else if let Some(amount) = node.downcast_ref() {
            Reads::of_amount(amount)
        } else if let Some(condition) = node.downcast_ref() {
            Reads::of_condition(condition)
        } else if let Some(aspect) = node.downcast_ref() {
            Reads::of_aspect(aspect)
        } else {
            match node.downcast_ref() {
                Some(Stat::Power | Stat::Toughness) => Reads::SIZE | Reads::ZONES,
                Some(Stat::Life) => Reads::LIFE,
                Some(Stat::ManaValue) | None => Reads::empty(),
            }
        }
    }

    pub(super) fn searched_by(filter: &Filter) -> Reads {
        let zones = Reads::from_bits_retain(zones_of(filter).into()) & Reads::ZONES;
        // An effect that could make an arriving land a creature reads the whole battlefield itself.
        let only_creatures = zones == Reads::BATTLEFIELD && required_types(filter).contains(Types::CREATURE);
        if only_creatures { Reads::CREATURES } else { zones }
    }

    fn of_filter(filter: &Filter) -> Reads {
        use Filter::*;
        match filter {
            Filter::SummoningSick => Reads::all(),
            Anything
            | Player
            | Card
            | Token
            | Other
            | Not { .. }
            | All(_)
            | Either(_)
            | Compare(..)
            | Is(_) => Reads::empty(),
            OwnedBy { .. } | Named { .. } | SameNameAs { .. } | SuchThat { .. } | FaceDown => Reads::empty(),
            In { zone } => Reads::zone(*zone),
            Spell | ActivatedAbility | TriggeredAbility | Targeting { .. } => Reads::STACK,
            AnyTarget | Permanent | Type(_) | Subtype(_) | ChosenType | SharesCreatureType { .. } => {
                Reads::TYPES
            }
            Yours | Opponents | Theirs | ControlledBy { .. } => Reads::CONTROL,
            Color(_) | Colorless | Multicolored | Monocolored | ChosenColor | SharesColor { .. } => {
                Reads::COLORS
            }
            Defined(_) => Reads::EFFECTS,
            Tapped | Untapped => Reads::TAPPED,
            Attacking | Blocking | Blocked | Unblocked | InCombatWith { .. } => Reads::COMBAT,
            With { .. } | NoAbilities => Reads::ABILITIES,
            WithCounter { .. } | WithCounters => Reads::COUNTERS,
            AttachedTo { .. } | Bearing { .. } => Reads::ATTACHMENTS | Reads::BATTLEFIELD,
            Faces(_) => Reads::EFFECTS,
            Query(fact) => Reads::of_query_fact(fact),
            ChosenName | DamagedBy { .. } | EnteredThisTurn | NewSinceLastUpkeep | Casting(_) => Reads::all(),
        }
    }

    fn of_query_fact(fact: &QueryFact) -> Reads {
        use QueryFact::*;
        match fact {
            Shares { .. } | Odd { .. } | Even { .. } | WithX => Reads::empty(),
            DrawnThisTurn | BuriedThisTurn { .. } | TappedFor { .. } => Reads::HISTORY,
            WithManaAbility | WithActivatedAbility { .. } => Reads::ABILITIES | Reads::TYPES,
            Targetable => Reads::all(),
            HelpedToCast => Reads::BATTLEFIELD,
            AllDifferent { .. } | AllSame { .. } | TotalAtMost { .. } => Reads::empty(),
            Modified => {
                Reads::COUNTERS | Reads::ATTACHMENTS | Reads::BATTLEFIELD | Reads::CONTROL | Reads::TYPES
            }
            SingleTarget => Reads::STACK,
            AttackingAt { .. } => Reads::COMBAT | Reads::BATTLEFIELD,
        }
    }

    fn of_aspect(aspect: &Aspect) -> Reads {
        match aspect {
            Aspect::Name | Aspect::ManaValue | Aspect::Owner => Reads::empty(),
            Aspect::Color => Reads::COLORS,
            Aspect::CardType | Aspect::PermanentType | Aspect::CreatureType | Aspect::LandType => {
                Reads::TYPES
            }
            Aspect::CounterKind => Reads::COUNTERS,
            Aspect::Power | Aspect::Toughness => Reads::SIZE | Reads::ZONES,
            Aspect::Controller => Reads::CONTROL,
        }
    }

    fn of_ref(reference: &Ref) -> Reads {
        use Ref::*;
        match reference {
            This | You | Opponent | EachPlayer | Affected | OwnerOf { .. } | OpponentsOf { .. } | Both(_) => {
                Reads::empty()
            }
            Each { filter } => Reads::searched_by(filter),
            Attached => Reads::ATTACHMENTS | Reads::BATTLEFIELD,
            ControllerOf { .. } => Reads::CONTROL,
            ActivePlayer | DefendingPlayer => Reads::TURN,
            Board(_) => Reads::EFFECTS | Reads::BATTLEFIELD,
            Query(QueryRef::Topmost { filter, .. }) => Reads::searched_by(filter),
            Query(QueryRef::HostOf { .. }) => Reads::ATTACHMENTS | Reads::BATTLEFIELD,
            Query(QueryRef::TargetsOf { .. } | QueryRef::SourceOf { .. } | QueryRef::Now { .. }) => {
                Reads::all()
            }
            Query(QueryRef::DefenderOf { .. }) => Reads::COMBAT | Reads::BATTLEFIELD,
            Query(QueryRef::LeftOf { .. } | QueryRef::RightOf { .. }) => Reads::empty(),
            // These may be anywhere, and may have moved.
            Target { .. } | Targeted(_) | Choose { .. } | That | TheOther | ThatPlayer | It | Seen => {
                Reads::all()
            }
            Past(_) => Reads::all(),
            The { .. } | Those | Paid | Exiled | Remembered | Item | Top { .. } => Reads::all(),
        }
    }

    fn of_amount(amount: &Amount) -> Reads {
        use Amount::*;
        match amount {
            Number(_)
            | Negative(_)
            | Plus(..)
            | Minus(..)
            | Times(..)
            | Half { .. }
            | Min { .. }
            | Max { .. } => Reads::empty(),
            X | ChosenNumber | Amount::Casting(CastAmount::TimesKicked) | If { .. } | ManaValue { .. } => {
                Reads::empty()
            }
            Count { filter } | Greatest { among: filter, .. } => Reads::searched_by(filter),
            CardTypes { among } | BasicLandTypes { among } => Reads::searched_by(among) | Reads::TYPES,
            Life { .. } => Reads::LIFE,
            Faces(_) => Reads::TURN,
            Defined(_) => Reads::EFFECTS,
            Counters { .. } | AllCounters { .. } => Reads::COUNTERS,
            Amount::Casting(CastAmount::UnspentMana { .. }) => Reads::MANA,
            Query(amount) => Reads::of_query_amount(amount),
            Power { .. } | Toughness { .. } | Devotion { .. } | TurnsTaken { .. } | Native { .. } => {
                Reads::all()
            }
            ThatMuch | AmountDone | Value { .. } | Stored(_) | Share | Casting(_) => Reads::all(),
            ThisTurn { .. } | TotalThisTurn { .. } | EarlierThisTurn { .. } | Past(_) => Reads::all(),
        }
    }

    fn of_query_amount(amount: &QueryAmount) -> Reads {
        use QueryAmount::*;
        match amount {
            Distinct { .. } | Highest { .. } | Lowest { .. } | Sum { .. } => Reads::empty(),
            StartingLife | Raised { .. } => Reads::empty(),
            BasePower { .. } => Reads::SIZE | Reads::EFFECTS,
            LethalDamage { .. } => Reads::SIZE | Reads::DAMAGE | Reads::ABILITIES,
            ManaSymbols { .. } => Reads::EFFECTS,
            Least { among, .. } => Reads::searched_by(among),
            Party => Reads::CREATURES | Reads::TYPES | Reads::CONTROL,
        }
    }

    fn of_condition(condition: &Condition) -> Reads {
        use Condition::*;
        match condition {
            Casting(CastCondition::CastWith { .. }) | Choosing(_) | Query(_) => Reads::empty(),
            Not { .. } | Compare(..) | All(_) | Either(_) | Kicked | PaidAlternative => Reads::empty(),
            Is { .. } => Reads::BATTLEFIELD,
            Exists { filter } => Reads::searched_by(filter),
            YourTurn | During { .. } => Reads::TURN,
            Did | CastableNow | AnyPlayer | Native { .. } | Casting(_) => Reads::all(),
        }
    }
}
