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

fn is_closed(node: &dyn Any) -> bool {
    use Ref::*;
    let late = |reference: &Ref| match reference {
        Targeted(slot) => *slot as u32 >= IT,
        _ => matches!(reference, Top { .. } | It | Seen | Paid | That | TheOther | ThatPlayer | Item),
    };
    node.downcast_ref().is_some_and(late)
        || matches!(node.downcast_ref(), Some(Filter::In { zone: Zone::HAND | Zone::LIBRARY }))
        || matches!(node.downcast_ref(), Some(Condition::Did | Condition::Native { .. }))
        || matches!(
            node.downcast_ref(),
            Some(
                Amount::Native { .. }
                    | Amount::ThatMuch
                    | Amount::AmountDone
                    | Amount::ChosenNumber
                    | Amount::Stored(_)
                    | Amount::ThisTurn { .. }
                    | Amount::EarlierThisTurn { .. }
            )
        )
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
