//! Effects as flat programs, so that a resolution can stop at any decision and be plain data.

use crate::prelude::*;
use hotcast_model::{Amount, Condition, Cost, Effect, Filter, Pick, Ref};

/// One instruction. Targets and choices have been moved out of the model's nodes into numbered
/// slots of the scope, which `Ref::Targeted` names.
#[derive(Clone)]
pub(crate) enum Op {
    /// An effect with no control flow in it.
    Act(Effect),
    Jump(usize),
    JumpUnless(Condition, usize),
    /// Jumps unless the mode was chosen.
    Mode(u32, usize),
    /// Jumps if the player declines.
    May(Ref, usize),
    /// Offers a payment, and sets `did`.
    Pay {
        cost: Cost,
        by: Ref,
        times: Amount,
    },
    Choose(ChooseOp),
    Bind(u32, Ref),
    /// Moves the first entity of `list` to `item`, or jumps if there is none.
    Next {
        list: u32,
        item: u32,
        exit: usize,
    },
    /// Makes the player in the slot `you`.
    ActAs(u32),
    /// Stores a number: a loop's count, or a named amount.
    Count(u32, Amount),
    /// Takes one off the count, or jumps if it is used up.
    CountDown(u32, usize),
    /// Sorts cards that are going into a library, topmost first.
    Order {
        slot: u32,
        random: bool,
    },
    /// Shuffles the players' libraries apart from the cards in the slot.
    ShuffleAround(u32, Ref),
    Scried(Amount),
    /// Sets `did` after a search, which goes on to shuffle.
    Found(u32),
}

#[derive(Clone)]
pub(crate) struct ChooseOp {
    pub slot: u32,
    pub filter: Filter,
    pub count: Amount,
    pub pick: Pick,
    pub by: Ref,
    pub random: bool,
    pub purpose: Purpose,
    pub kind: DecisionKind,
}

impl Op {
    pub(super) fn set_destination(&mut self, to: usize) {
        if let Op::Jump(at)
        | Op::JumpUnless(_, at)
        | Op::Mode(_, at)
        | Op::May(_, at)
        | Op::Next { exit: at, .. }
        | Op::CountDown(_, at) = self
        {
            *at = to;
        }
    }
}
