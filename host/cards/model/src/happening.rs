//! Patterns of events, for triggers, replacements and the turn's history.

use crate::syntax::{Context, Node, Operator, Read, Shape, Special, Term, vocabulary};
use crate::{Condition, CounterKind, EventKind, Filter, Name, Step, Zone};

vocabulary! {
    /// A kind of event. What its first argument matches is `that`, and the second party is `the_other`.
    pub enum Happening("event") {
        /// It enters the battlefield.
        "enters" Enters { what: Filter },
        /// It goes from the battlefield to a graveyard.
        "dies" Dies { what: Filter },
        /// It leaves the battlefield.
        "leaves" Leaves { what: Filter },
        /// It changes zones; a zone left out is any zone.
        "moves" Moves { what: Filter, from: Option<Zone> = None, to: Option<Zone> = None },
        /// It is sacrificed.
        "sacrificed" Sacrificed { what: Filter },
        /// It is discarded.
        "discarded" Discarded { what: Filter },
        /// It deals damage. Without `to`, all that it deals at once is one trigger.
        "deals_damage" DealsDamage { source: Filter, to: Option<Filter> = None, combat: bool = false, noncombat: bool = false },
        /// It is dealt damage. Without `by`, all that it is dealt at once is one trigger.
        "dealt_damage" DealtDamage { what: Filter, by: Option<Filter> = None, combat: bool = false, noncombat: bool = false },
        /// It is declared as an attacker.
        "attacks" Attacks { what: Filter, whom: Filter = Filter::Anything, alone: bool = false },
        /// It blocks.
        "blocks" Blocks { what: Filter, attacker: Filter = Filter::Anything },
        /// It becomes blocked: once, or with `by` once for each such blocker.
        "becomes_blocked" BecomesBlocked { what: Filter, by: Option<Filter> = None },
        /// It attacks and isn't blocked.
        "attacks_unblocked" AttacksUnblocked { what: Filter },
        /// Such a spell is cast, `from` any zone unless one is given.
        "cast" Cast { what: Filter, by: Filter = Filter::Anything, from: Option<Zone> = None },
        /// One of its abilities is activated, other than a mana ability.
        "activated" Activated { what: Filter, by: Filter = Filter::Anything, keyword: Option<crate::KeywordName> = None },
        /// It becomes the target of a spell or ability.
        "targeted" Targeted { what: Filter, by: Filter = Filter::Anything },
        /// A step begins, in the turn of a player who fits `of`.
        "beginning" Beginning { step: Step, of: Filter = Filter::Anything },
        /// The player gains life.
        "gains_life" GainsLife { who: Filter },
        /// The player loses life.
        "loses_life" LosesLife { who: Filter },
        /// The player draws a card.
        "draws" Draws { who: Filter },
        /// The player plays a land.
        "plays_land" PlaysLand { who: Filter },
        /// The player is about to begin a turn, which a replacement can `skip`.
        "begins_turn" BeginsTurn { who: Filter },
        /// The player scries.
        "scries" Scries { who: Filter },
        /// An effect creates tokens for the player.
        "creates_tokens" CreatesTokens { who: Filter },
        /// It becomes tapped.
        "becomes_tapped" BecomesTapped { what: Filter, for_mana: bool = false },
        /// It becomes untapped.
        "becomes_untapped" BecomesUntapped { what: Filter },
        /// Counters are put on it; with `by_effect`, not as a cost or by combat damage.
        "gets_counters" GetsCounters { what: Filter, kind: Option<CounterKind> = None, by_effect: bool = false },
        /// Counters are removed from it.
        "loses_counters" LosesCounters { what: Filter, kind: Option<CounterKind> = None },
        /// It is turned face up.
        "turned_face_up" TurnedFaceUp { what: Filter },
        /// The player or permanent does a keyword action that a script defines.
        "does" Does { who: Filter, action: Name },
        /// Any number of such events at once, as one trigger.
        "one_or_more" OneOrMore { event: Box<Happening> },
        /// The condition is true: a state trigger (rule 603.8).
        "state" State { condition: Box<Condition> },
        /// Any event of a kind, for native code to look into.
        "event" Raw { kind: EventKind },
    }
    special {
        /// `attacks(self) or blocks(self)`
        Either(parts: Vec<Happening>),
    }
}

impl Special for Happening {
    fn read_special(term: &Term, context: &Context) -> Option<Read<Self>> {
        let Shape::Infix(Operator::Or, parts) = &term.shape else { return None };
        Some(
            parts
                .iter()
                .map(|part| Happening::read(part, context))
                .collect::<Read<_>>()
                .map(Happening::Either),
        )
    }

    fn write_special(&self) -> Option<Term> {
        let Happening::Either(parts) = self else { return None };
        Some(Term::join(Operator::Or, parts.iter().map(Node::write)))
    }
}
