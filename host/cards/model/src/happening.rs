//! Patterns of events, for triggers, replacements and the turn's history.

use crate::syntax::{Context, Node, Operator, Read, Shape, Special, Term, vocabulary};
use crate::{Condition, CounterKind, EventKind, Filter, KeywordName, Name, Step, Zone};

/// The action that a permanent announces when an ability that says "Do this only once each turn" has.
pub const ONCE_EACH_TURN: &str = "this_once";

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
        /// It is destroyed, by an effect or by lethal damage.
        "destroyed" Destroyed { what: Filter },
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
        /// Such a spell is cast, `from` any zone unless one is given. In the turn's history, its amount is the mana spent.
        "cast" Cast { what: Filter, by: Filter = Filter::Anything, from: Option<Zone> = None },
        /// One of its abilities is activated, other than a mana ability. `that_much` is its X, and `the_other` the ability.
        "activated" Activated { what: Filter, by: Filter = Filter::Anything, keyword: Option<KeywordName> = None },
        /// The same, for a loyalty ability.
        "loyalty_activated" LoyaltyActivated { what: Filter, by: Filter = Filter::Anything },
        /// The spell is countered.
        "countered" Countered { what: Filter },
        /// It becomes attached to such a permanent or player, or enters attached to one.
        "becomes_attached" BecomesAttached { what: Filter, to: Filter = Filter::Anything },
        /// It ceases to be attached to such a permanent, also by leaving the battlefield (rule 701.3d).
        "becomes_unattached" BecomesUnattached { what: Filter, from: Filter = Filter::Anything },
        /// A player who fits `to` gains control of it `from` another, who is `the_other`.
        "changes_control" ChangesControl { what: Filter, from: Filter = Filter::Anything, to: Filter = Filter::Anything },
        /// The player shuffles their library.
        "shuffles" Shuffles { who: Filter },
        /// The player loses the game.
        "loses_game" LosesGame { who: Filter },
        /// The player pays life.
        "pays_life" PaysLife { who: Filter },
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
        /// The player draws a card, other than the first one that they draw in their own draw step.
        "draws_extra" DrawsExtra { who: Filter },
        /// The player is to draw one or more cards, and the amount is how many (rule 121.2a).
        "draws_cards" DrawsCards { who: Filter },
        /// The player casts a spell, or puts an ability on the stack, that targets an opponent, something
        /// that one controls or a card in one's graveyard (rule 700.13).
        "commits_crime" CommitsCrime { who: Filter },
        /// The mana that the player has spent on spells this turn reaches this much (rule 700.14).
        "expends" Expends { who: Filter, mana: i32 },
        /// The player plays a land, `from` any zone unless one is given.
        "plays_land" PlaysLand { who: Filter, from: Option<Zone> = None },
        /// The player is about to begin a turn, which a replacement can `skip`.
        "begins_turn" BeginsTurn { who: Filter },
        /// The same, if it is an extra turn.
        "begins_extra_turn" BeginsExtraTurn { who: Filter },
        /// An effect is to create tokens that fit, going by their description and who is to control them.
        "tokens_created" TokensCreated { what: Filter },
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
        /// The player puts counters on something, which is `that` (rule 122.6).
        "puts_counters" PutsCounters { who: Filter, on: Filter, kind: Option<CounterKind> = None },
        /// It is tapped to pay for an ability with this keyword of another permanent, `the_other`, as when it crews.
        "taps_for" TapsFor { what: Filter, keyword: KeywordName },
        /// It is tapped for two or more mana. A replacement can make it `produce` one mana instead.
        "makes_extra_mana" MakesExtraMana { what: Filter },
        /// An ability `of` such an object triggers, because of the event `by` if that is given. A replacement
        /// can `skip` it or have it trigger `one_more_time`. For a trigger, `that` is the ability on the stack.
        "triggers" Triggers { of: Filter = Filter::Anything, by: Option<Box<Happening>> = None, keyword: Option<KeywordName> = None },
        /// Such damage is about to be prevented. A replacement can `skip` that, so that it can't be (rule 615.12).
        "prevented" Prevented { damage: Box<Happening> },
        /// This ability of this object resolves. It is for `this_turn`, which counts the present time too.
        "resolves" Resolves,
        /// Counters are removed from it.
        "loses_counters" LosesCounters { what: Filter, kind: Option<CounterKind> = None },
        /// It is turned face up.
        "turned_face_up" TurnedFaceUp { what: Filter },
        /// The player or permanent does a keyword action that a script defines.
        "does" Does { who: Filter, action: Name },
        /// Any number of such events at once, as one trigger.
        "one_or_more" OneOrMore { event: Box<Happening> },
        /// The same, as one trigger for each player that they concern, such as each one attacked.
        "per_player" PerPlayer { event: Box<Happening> },
        /// One trigger for each 1 of the event's amount, such as each counter.
        "one_by_one" OneByOne { event: Box<Happening> },
        /// For `this_turn` and its like: only if no combat phase has begun since.
        "this_combat" ThisCombat { event: Box<Happening> },
        /// The event, if the condition holds as it happens. It isn't tested again on resolution.
        "provided" Provided { event: Box<Happening>, condition: Box<Condition> },
        /// That time in a turn that the event happens, counted for each player that it concerns, or with
        /// `per_object` for each `that`. Events at the same moment are one trigger.
        "nth" Nth { event: Box<Happening>, time: i32, per_object: bool = false },
        /// The event, as an effect of such a source and not as a cost.
        "caused" Caused { event: Box<Happening>, by: Filter },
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

impl Happening {
    /// The event itself, without the words that only narrow down when it counts.
    pub fn core(&self) -> &Happening {
        match self {
            Happening::Provided { event, .. }
            | Happening::Nth { event, .. }
            | Happening::OneByOne { event }
            | Happening::ThisCombat { event }
            | Happening::Caused { event, .. } => event.core(),
            event => event,
        }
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
