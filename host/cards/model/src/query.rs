//! The words that compare objects, add them up, and limit which are picked together.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, Colors, Condition, Filter, Ref, Stat, Zone};

vocabulary! {
    /// Something in which objects may be alike or differ.
    pub enum Aspect("aspect") {
        /// Its name.
        "name" Name,
        /// Each of its colours.
        "color" Color,
        /// Each of its card types.
        "card_type" CardType,
        /// Each of its permanent types.
        "permanent_type" PermanentType,
        /// Each of its creature types.
        "creature_type" CreatureType,
        /// Each of its land types.
        "land_type" LandType,
        /// Each kind of counter on it.
        "counter_kind" CounterKind,
        /// Its power.
        "power" Power,
        /// Its toughness.
        "toughness" Toughness,
        /// Its mana value.
        "mana_value" ManaValue,
        /// Who controls it.
        "controller" Controller,
        /// Who owns it, and so whose graveyard it is in.
        "owner" Owner,
    }
}

impl Special for Aspect {}

vocabulary! {
    /// A test of an object against others, or of a detail of it.
    pub enum QueryFact("filter") {
        /// Is like one of these in that aspect.
        "shares" Shares { aspect: Aspect, with: Ref } says "that shares a {aspect} with {with}",
        /// The number is odd.
        "odd" Odd { stat: Stat } says "with an odd {stat}",
        /// The number is even, as 0 is.
        "even" Even { stat: Stat } says "with an even {stat}",
        /// Has a counter, an Equipment, or an Aura that its controller controls (rule 700.9).
        "modified" Modified says "that is modified",
        /// A spell or ability with exactly one target.
        "single_target" SingleTarget says "with a single target",
        /// A card that was drawn this turn, and hasn't moved since.
        "drawn_this_turn" DrawnThisTurn says "drawn this turn",
        /// Was tapped to pay for the spell that this permanent was, as with convoke (rule 702.51c).
        "helped_to_cast" HelpedToCast says "that convoked it",
        /// A card that was put into the graveyard that it is in this turn, `from` that zone if one is given.
        "buried_this_turn" BuriedThisTurn { from: Option<Zone> = None } says "that was put there{from? from {from}} this turn",
        /// Was tapped this turn to pay for an ability of one of these, as when it crews or saddles.
        "tapped_for" TappedFor { what: Ref } says "that was tapped this turn to pay for an ability of {what}",
        /// Has a mana ability (rule 605.1).
        "with_mana_ability" WithManaAbility says "with a mana ability",
        /// Has an activated ability, with `nonmana` one that isn't a mana ability.
        "with_activated_ability" WithActivatedAbility { nonmana: bool = false }
            says "with an activated ability{nonmana? that isn't a mana ability}",
        /// Nothing, such as hexproof, stops this spell or ability from targeting it.
        "targetable" Targetable says "that can be targeted",
        /// Has {X} in its mana cost.
        "with_x" WithX says "with {X} in its mana cost",
        /// Is attacking such a player, planeswalker or battle.
        "attacking_at" AttackingAt { defender: Box<Filter> } says "that is attacking {defender}",
        /// In a target, a choice or a cost: each one picked stands for a value of its own. With `card_type`, that is
        /// one card of each type. `among` is those picked so far, unless it is given.
        "all_different" AllDifferent { aspect: Aspect, among: Option<Ref> = None } says "with different {aspect}s",
        /// Likewise: all those picked have a value in common. With `owner`, they are in a single graveyard.
        "all_same" AllSame { aspect: Aspect, among: Option<Ref> = None } says "with the same {aspect}",
        /// Likewise: together they have no more than this.
        "total_at_most" TotalAtMost { stat: Stat, most: Box<Amount>, among: Option<Ref> = None }
            says "with total {stat} {most} or less",
    }
}

impl Special for QueryFact {}

impl QueryFact {
    /// For a limit on what is picked together, where the others are.
    pub fn companions_mut(&mut self) -> Option<&mut Option<Ref>> {
        use QueryFact::*;
        match self {
            AllDifferent { among, .. } | AllSame { among, .. } | TotalAtMost { among, .. } => Some(among),
            Shares { .. }
            | Odd { .. }
            | Even { .. }
            | Modified
            | SingleTarget
            | WithX
            | DrawnThisTurn
            | HelpedToCast
            | BuriedThisTurn { .. }
            | TappedFor { .. }
            | WithManaAbility
            | WithActivatedAbility { .. }
            | Targetable
            | AttackingAt { .. } => None,
        }
    }
}

vocabulary! {
    /// A number about several objects or players.
    pub enum QueryAmount("amount") {
        /// How many different values of the aspect they have between them.
        "distinct" Distinct { aspect: Aspect, of: Ref } says "the number of different {aspect}s among {of}",
        /// The lowest value among those that fit, or 0.
        "least" Least { stat: Stat, among: Filter } says "the least {stat} among {among:s}",
        /// The highest that the amount is for any of these as `affected`, or 0.
        "highest" Highest { amount: Box<Amount>, over: Ref } says "the highest, for {over}, of {amount}",
        /// The lowest that the amount is for any of these as `affected`, or 0.
        "lowest" Lowest { amount: Box<Amount>, over: Ref } says "the lowest, for {over}, of {amount}",
        /// The total of the amount for each of these as `affected`.
        "sum" Sum { amount: Box<Amount>, over: Ref } says "the total, for {over}, of {amount}",
        /// How many mana symbols of these colours their costs have, or of the chosen colour if none is given.
        "mana_symbols" ManaSymbols { of: Ref, colors: Option<Colors> = None },
        /// How many creatures there are in your party (rule 700.8).
        "party" Party says "the number of creatures in your party",
        /// Their total power before bonuses and counters (rule 208.4b).
        "base_power" BasePower { of: Ref } says "{of:'s} base power",
        /// How much damage from that source would be lethal to the creature now (rule 120.4a).
        "lethal_damage" LethalDamage { to: Ref, from: Ref = Ref::This } says "the damage that would be lethal to {to}",
        /// The life total that players begin with.
        "starting_life" StartingLife says "your starting life total",
        /// The first number to the power of the second.
        "raised" Raised { base: Box<Amount>, exponent: Box<Amount> } says "{base} to the power of {exponent}",
    }
}

impl Special for QueryAmount {}

vocabulary! {
    /// A condition that is tested for each of several players or objects apart.
    pub enum QueryCondition("condition") {
        /// It holds for one of these as `affected`: "if an opponent has 10 or less life".
        "for_any" ForAny { of: Ref, condition: Box<Condition> },
        /// It holds for each of these as `affected`.
        "for_all" ForAll { of: Ref, condition: Box<Condition> },
    }
}

impl Special for QueryCondition {}

vocabulary! {
    /// Objects that are found from others, or by their order.
    pub enum QueryRef("player or object") {
        /// The cards that fit and are nearest the top of their graveyard.
        "topmost" Topmost { filter: Box<Filter>, count: Box<Amount> = Amount::one() },
        /// What these are attached to.
        "host_of" HostOf { of: Box<Ref> } says "what {of} is attached to",
        /// The targets of these spells or abilities.
        "targets_of" TargetsOf { of: Box<Ref> } says "{of:'s} targets",
        /// The cards that these have become, where the event or the cost of this ability put them (rule 400.7).
        "now" Now { of: Box<Ref> } says "{of}",
        /// The players and planeswalkers that these creatures are attacking.
        "defender_of" DefenderOf { of: Box<Ref> } says "the player or planeswalker that {of} is attacking",
        /// The next player in turn order after each of these.
        "left_of" LeftOf { of: Box<Ref> } says "the player to {of:'s} left",
        /// The player before each of these in turn order.
        "right_of" RightOf { of: Box<Ref> } says "the player to {of:'s} right",
        /// The sources of these abilities, which are on the stack.
        "source_of" SourceOf { of: Box<Ref> } says "{of:'s} source",
    }
}

impl Special for QueryRef {}
