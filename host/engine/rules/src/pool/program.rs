//! Effects as flat programs, so that a resolution can stop at any decision and be plain data.

use crate::prelude::*;
use hotcast_model::{Amount, Condition, Cost, CounterKind, Filter, Pick, Ref};

/// One instruction. Targets and choices have been moved out of the model's nodes into numbered
/// slots of the scope, which `Ref::Targeted` names.
#[derive(Clone)]
pub(crate) enum Op {
    /// An effect with no control flow in it.
    Act(Act),
    /// An action that brings permanents in, with more about how they arrive.
    Enter(Box<Arrival>),
    Jump(usize),
    /// Goes back, to repeat a process.
    Again(usize),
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
    Options(OptionsOp),
    Bind(u32, Ref),
    /// Keeps those just moved that fitted the filter, as they were, each with the number of them.
    BindMoved(u32, Filter),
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
        /// Who has looked at them, and so arranges them in their owner's place.
        by: Option<Ref>,
    },
    /// Puts the players in the slot in turn order from you.
    StartWithYou(u32),
    /// Adds what is in the second slot to the first, even if it is there already.
    Ballot(u32, u32),
    /// Makes `it` whatever is in the slot most often.
    Elect(u32),
    /// Shuffles the players' libraries apart from the cards in the slot.
    ShuffleAround(u32, Ref),
    /// Moves the cards just put on top of a library down to this place.
    Sink(Amount),
    /// The players have searched, and found what is in the slot.
    Searched {
        slot: u32,
        by: Ref,
        is_own: bool,
    },
    /// The copy of an ability in the slot has its final targets.
    Aimed(u32),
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
    pub is_search: bool,
    /// What fits depends on what has been picked so far.
    pub is_dependent: bool,
}

/// A choice among words. The slot gets the number of the one taken, from 1.
#[derive(Clone)]
pub(crate) struct OptionsOp {
    pub slot: u32,
    pub by: Ref,
    pub words: Vec<Symbol>,
    /// If the words stand for two piles, their slots.
    pub piles: Option<[u32; 2]>,
}

#[derive(Clone)]
pub(crate) struct Arrival {
    pub action: Act,
    pub tapped: bool,
    pub attacking: bool,
    pub counters: Vec<(CounterKind, Amount)>,
    pub host: Option<Ref>,
    pub face_down: bool,
    /// The changes that make a token X/X, and that X.
    pub size: Option<(u32, Amount)>,
}

#[derive(Clone)]
pub(crate) struct ModeLimits {
    /// How often a mode may be chosen. Its later choosings have the bits after those of all the modes.
    pub copies: u32,
    pub new: bool,
    pub new_this_turn: bool,
    pub weights: Vec<i32>,
    pub most: Option<Amount>,
}

impl ModeLimits {
    pub fn weight(&self, mode: u32) -> i32 {
        self.weights.get(mode as usize).copied().unwrap_or(1)
    }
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
