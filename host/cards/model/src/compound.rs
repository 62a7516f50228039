//! The words for instructions that are made of simpler ones.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, CounterKind, Effect, Filter, Linked, Modes, Name, Ref};

/// In the filter of a `choose` or a `search_for`, the name of what has been picked so far.
pub const PICKED: &str = "picked";
/// The action that each search of a library announces, for `does(who, search)`.
pub const SEARCH: &str = "search";

vocabulary! {
    /// An instruction that is made of others.
    pub enum Compound("effect") {
        /// The player picks one of the effects joined by `or`, as this happens (rule 608.2d). They are
        /// `called` by these words, or else by their own first words.
        "either" Either { options: Modes, who: Ref = Ref::You, called: Vec<Name> = Vec::new() },
        /// Marks where `again` goes back to.
        "process" Process { effect: Box<Effect> } says "{effect}",
        /// Goes back to the start of the `process`, or else of the ability.
        "again" Again says "repeat this process",
        /// Gives a name to those of the objects just moved that fitted the filter, as they were before the move.
        /// `value(name)` is how many they are.
        "let_moved" LetMoved { name: Name, filter: Filter = Filter::Anything } says "",
        /// The player searches a library, and with the flags its owner's `graveyard` and `hand` too. What they
        /// find is `it`, and stays where it is: move it, and then `shuffle`. With `all`, only hidden cards may be left.
        "search_for" SearchFor {
            filter: Filter,
            count: Amount = Amount::Number(1),
            of: Ref = Ref::You,
            who: Ref = Ref::You,
            up_to: bool = false,
            any_number: bool = false,
            revealed: bool = false,
            graveyard: bool = false,
            hand: bool = false,
            all: bool = false,
        },
        /// Several `search_for` with `;` between them, as one search for different cards. All that is found is `it`.
        "search_for_each" SearchForEach { searches: Box<Effect> },
        /// The players shuffle their libraries apart from these cards, which can then be put in place (rule 701.24b).
        "shuffle_around" ShuffleAround { what: Ref, who: Ref = Ref::You } says "{who:shuffle}",
        /// Like `draw`, and the cards drawn become `it`.
        "draw_and_pick" DrawAndPick { who: Ref, count: Amount } says "{who:draw} {count:card}",
        /// Like `for_each` for players, but in turn order from you.
        "in_turn" InTurn { who: Ref, effect: Box<Effect> },
        /// Each player votes for one of the words, and `value(number_of_WORD_votes)` counts them (rule 701.38).
        "vote" Vote { words: Vec<Name> },
        /// Each player votes for something that fits. Those with the most votes become `it`.
        "vote_for" VoteFor { filter: Filter }
            says "starting with you, each player votes for {filter}; those with the most votes are chosen",
        /// Puts cards into their owners' libraries at this `place` from the top, or at the bottom of a smaller one.
        "put_at" PutAt { what: Ref, place: Amount },
        /// One player separates these into two piles and the `chooser` takes one, which becomes `it`. The
        /// other becomes `seen` (rule 700.3). With `one_shown`, the second pile is revealed before the choice.
        "piles" Piles { what: Ref, by: Ref, chooser: Ref, one_shown: bool = false }
            says "{by:separate} {what} into two piles{one_shown?, one face down and one face up}, and {chooser:choose} one",
        /// The controllers of two permanents exchange them, if both are still there (rule 701.12).
        "exchange_control" ExchangeControl { what: Ref } says "exchange control of {what}",
        /// Two players exchange life totals.
        "exchange_life" ExchangeLife { who: Ref } says "exchange the life totals of {who}",
        /// A `put`, `create` or `create_copy` whose permanents arrive in this way. `counter` is for `put`, and
        /// `size` is the power and toughness of tokens.
        "entering" Entering {
            effect: Box<Effect>,
            tapped: bool = false,
            attacking: bool = false,
            counter: Option<CounterKind> = None,
            count: Amount = Amount::Number(1),
            size: Option<Amount> = None,
        },
        /// A `put`, `put_transformed` or `entering` whose permanents arrive `attached_to` this (rules 303.4h and 303.4i), or
        /// `face_down` as 2/2 creatures (rule 708.2a).
        "arriving" Arriving { effect: Box<Effect>, attached_to: Option<Ref> = None, face_down: bool = false }
            says "{effect}{face_down? face down}{attached_to? attached to {attached_to}}",
        /// This player chooses the ability's targets, in place of its controller.
        "targeted_by" TargetedBy { who: Ref, effect: Box<Effect> } says "{effect} ({who:choose} the target)",
        /// `modes` with more rules. With `repeating` one may be chosen several times (rule 700.2d). It must be `new`
        /// for this permanent, or `new_this_turn`. Each counts as its number in `weights`, and `most` is a further limit.
        "mode_rules" ModeRules {
            modes: Box<Effect>,
            repeating: bool = false,
            new: bool = false,
            new_this_turn: bool = false,
            weights: Vec<i32> = Vec::new(),
            most: Option<Amount> = None,
        },
    }
}

impl Special for Compound {}

vocabulary! {
    /// A change to how a player searches libraries.
    pub enum SearchRule("modification") {
        /// For a player: can't search libraries, or with `own` not their own by their own spells and abilities.
        "cant_search" CantSearch { own: bool = false }
            says "can't search libraries{own? of their own with spells and abilities they control}",
        /// For a player: searches only this many cards from the top of a library.
        "searches_top" SearchesTop { count: Amount }
            says "can search only the top {count:card} of a library",
        /// For a player: you make the choices of their searches, and at once do the effect with what is found as `it`.
        "searched_for" SearchedFor { then: Linked<Effect> }
            says "can search only under your control, and when a card is found, {then}",
    }
}

impl Special for SearchRule {}
