//! The words that alter a spell on the stack, or counters of whatever kind.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, CounterKind, Ref};

/// The action that each copy of a spell announces, for `does(spell, copy)`.
pub const COPY: &str = "copy";

vocabulary! {
    /// An instruction that changes an object where it is.
    pub enum Alteration("effect") {
        /// You may choose new targets for a spell or ability (rule 115.7d).
        "new_targets" NewTargets { of: Ref } says "you may choose new targets for {of}",
        /// The single target of a spell or ability becomes this one, if that is legal.
        "change_target_to" ChangeTargetTo { of: Ref, to: Ref } says "change the target of {of} to {to}",
        /// You gain control of spells.
        "take_spell" TakeSpell { what: Ref } says "gain control of {what}",
        /// Moves counters from permanents onto another: all, or those of a `kind`, at most `count` of each (rule 122.5).
        "move_counters" MoveCounters { from: Ref, to: Ref, kind: Option<CounterKind> = None, count: Option<Amount> = None },
        /// Puts as many counters of each kind on these as are on the others, or were when they left (rule 122.8).
        "same_counters" SameCounters { from: Ref, on: Ref } says "put {from:'s} counters on {on}",
        /// Removes one counter of a kind of your choice.
        "remove_a_counter" RemoveACounter { from: Ref } says "remove a counter from {from}",
        /// Removes all the damage that is marked on permanents.
        "remove_damage" RemoveDamage { from: Ref } says "remove all damage from {from}",
        /// Moves one counter of a kind of your choice.
        "move_a_counter" MoveACounter { from: Ref, to: Ref } says "move a counter from {from} onto {to}",
        /// Adds one counter of a kind of your choice among those that it has.
        "another_counter" AnotherCounter { on: Ref } says "choose a counter on {on}, and add another of that kind",
        /// Removes the counters of every kind.
        "remove_all_counters" RemoveAllCounters { from: Ref } says "remove all counters from {from}",
    }
}

impl Special for Alteration {}
