//! The words that look back: at the turn's events, at damage just dealt, and at the moment of casting.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, Aspect, Filter, Happening, Ref};

/// What the rules announce for `does`, each for the card or permanent concerned.
pub const MILLED: &str = "are_milled";
pub const FIGHT: &str = "fight";
pub const PHASE_IN: &str = "phase_in";

vocabulary! {
    /// Players or objects that took part in this turn's events. Those that have left are as they last were.
    pub enum PastRef("player or object") {
        /// Each one that was `that` in such an event this turn, or with `other` was `the_other`, only once.
        "involved" Involved { event: Box<Happening>, other: bool = false },
    }
}

impl Special for PastRef {}

vocabulary! {
    /// A number about what has happened, or about things that may have left since.
    pub enum PastAmount("amount") {
        /// How many these are, whether or not they are still there.
        "how_many" HowMany { of: Ref },
        /// How much of the damage of the event, or of the last action, was more than lethal (rule 120.10).
        "excess_damage" ExcessDamage { to: Filter = Filter::Anything } says "the excess damage",
        /// What the amount was as this spell was cast; 0 for a copy that wasn't. It can use no target or name.
        "as_cast" AsCast { amount: Box<Amount> } says "{amount} as you cast this spell",
        /// How many such events there were in the last turn, or in the last one `of` that player. Objects that have
        /// left since can't be described.
        "last_turn" LastTurn { event: Box<Happening>, of: Option<Ref> = None },
        /// How much mana from such sources was spent to cast these this turn, or with no `on` to activate this ability.
        "spent_from" SpentFrom { sources: Filter, on: Option<Ref> = None },
        /// The greatest number of these that have one value of the aspect in common.
        "most_alike" MostAlike { aspect: Aspect, of: Ref }
            says "the greatest number that have a {aspect} in common among {of}",
        /// How many permanent types they have between them (rule 110.4).
        "permanent_types" PermanentTypes { of: Ref } says "the number of permanent types among {of}",
        /// What is left of the first number when it is divided by the second.
        "remainder" Remainder { of: Box<Amount>, by: i32 } says "the remainder of {of} divided by {by}",
        /// How many times they have mutated (rule 702.140).
        "times_mutated" TimesMutated { of: Ref } says "the number of times {of:have} mutated",
        /// How many of their doors are unlocked (rule 709.5).
        "unlocked_doors" UnlockedDoors { of: Ref } says "the number of unlocked doors among {of}",
        /// How much unspent mana you have, of any type.
        "all_unspent_mana" AllUnspentMana says "the amount of unspent mana you have",
        /// How many cards lie above these in their graveyard and fit, or with `directly` whether the next one does.
        "cards_above" CardsAbove { of: Ref, filter: Filter, directly: bool = false }
            says "the number of {filter:s} {directly?directly }above {of}",
    }
}

impl Special for PastAmount {}
