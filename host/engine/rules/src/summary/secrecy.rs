//! Which expressions a player's view may work out: those that read no hidden card, run no native
//! code, and depend on nothing that is decided only as the ability resolves.

use crate::game::eval::IT;
use crate::prelude::*;
use hotcast_model::syntax::Node;
use hotcast_model::{Amount, Condition, Filter, Ref};
use std::any::Any;

/// Whether the filter tells cards apart only by where and whose they are.
fn is_blind(filter: &Filter) -> bool {
    match filter {
        Filter::In { .. }
        | Filter::Yours
        | Filter::Opponents
        | Filter::Theirs
        | Filter::Card
        | Filter::Other => true,
        Filter::ControlledBy { who } | Filter::OwnedBy { who } => is_knowable(who),
        Filter::All(parts) => parts.iter().all(is_blind),
        _ => false,
    }
}

fn is_closed_ref(word: &Ref) -> bool {
    use Ref::*;
    match word {
        Targeted(slot) => *slot as u32 >= IT,
        That | TheOther | ThatPlayer | It | Seen => true,
        The { .. } | Those | Paid | Item | Top { .. } | Past(..) => true,
        This | You | Opponent | EachPlayer | ActivePlayer => false,
        DefendingPlayer | Target { .. } | Each { .. } | Choose { .. } | Attached => false,
        Exiled | Remembered | Affected | ControllerOf { .. } | OwnerOf { .. } => false,
        Board(..) => false,
        OpponentsOf { .. } | Query(..) | Both(..) => false,
    }
}

fn is_closed_filter(word: &Filter) -> bool {
    use Filter::*;
    match word {
        In { zone } => matches!(*zone, Zone::HAND | Zone::LIBRARY | Zone::OUTSIDE),
        Anything | AnyTarget | Player | Permanent | Spell => false,
        ActivatedAbility | TriggeredAbility | Card | Token | Yours => false,
        Opponents | Theirs | ControlledBy { .. } | OwnedBy { .. } | Other => false,
        Not { .. } | Colorless | Multicolored | Monocolored | ChosenColor => false,
        ChosenType | ChosenName | Tapped | Untapped | SummoningSick => false,
        FaceDown | Attacking | Blocking | Blocked | Unblocked => false,
        InCombatWith { .. } | With { .. } | NoAbilities | WithCounter { .. } | WithCounters => false,
        Named { .. }
        | SameNameAs { .. }
        | SharesCreatureType { .. }
        | SharesColor { .. }
        | AttachedTo { .. } => false,
        Bearing { .. } | Targeting { .. } | DamagedBy { .. } | EnteredThisTurn | NewSinceLastUpkeep => false,
        SuchThat { .. } | Defined(..) | Faces(..) | Casting(..) | Query(..) => false,
        All(..) | Either(..) | Type(..) | Color(..) | Subtype(..) => false,
        Compare(..) | Is(..) => false,
    }
}

fn is_closed_amount(word: &Amount) -> bool {
    use Amount::*;
    match word {
        ThatMuch | AmountDone | Value { .. } | ChosenNumber | ThisTurn { .. } => true,
        EarlierThisTurn { .. } | Native { .. } | Stored(..) => true,
        Past(amount) => {
            matches!(
                amount,
                hotcast_model::PastAmount::ExcessDamage { .. }
                    | hotcast_model::PastAmount::SpentFrom { .. }
                    | hotcast_model::PastAmount::AsCast { .. }
            )
        }
        X | Count { .. } | Power { .. } | Toughness { .. } | ManaValue { .. } => false,
        Life { .. } | Counters { .. } | AllCounters { .. } | Devotion { .. } | Greatest { .. } => false,
        CardTypes { .. } | BasicLandTypes { .. } | Share | TotalThisTurn { .. } | TurnsTaken { .. } => false,
        Half { .. } | Min { .. } | Max { .. } | If { .. } | Defined(..) => false,
        Faces(..) | Casting(..) | Query(..) | Number(..) | Negative(..) => false,
        Plus(..) | Minus(..) | Times(..) => false,
    }
}

fn is_closed_condition(word: &Condition) -> bool {
    use Condition::*;
    match word {
        Did | Native { .. } | Choosing(..) => true,
        Exists { .. } | Is { .. } | Not { .. } | YourTurn | During { .. } => false,
        Kicked | CastableNow | AnyPlayer | PaidAlternative | Casting(..) => false,
        Query(..) | Compare(..) | All(..) | Either(..) => false,
    }
}

/// Whether the word itself is hidden or not yet decided; its arguments are asked apart.
fn is_closed(node: &dyn Any) -> bool {
    node.downcast_ref().is_some_and(is_closed_ref)
        || node.downcast_ref().is_some_and(is_closed_filter)
        || node.downcast_ref().is_some_and(is_closed_amount)
        || node.downcast_ref().is_some_and(is_closed_condition)
}

pub fn is_knowable<T: Node + Clone>(node: &T) -> bool {
    let mut knowable = true;
    node.clone().walk(&mut |node| {
        let counts_blindly =
            matches!(node.downcast_ref(), Some(Amount::Count { filter }) if is_blind(filter));
        knowable &= !is_closed(node);
        knowable && !counts_blindly
    });
    knowable
}

/// Whether the filter can be tried on the cards that a player sees, wherever they are.
pub fn is_testable(filter: &Filter) -> bool {
    match filter {
        Filter::In { .. } => true,
        Filter::All(parts) | Filter::Either(parts) => parts.iter().all(is_testable),
        _ => is_knowable(filter),
    }
}
