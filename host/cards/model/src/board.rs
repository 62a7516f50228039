//! The words that change the rules for an object, a player or the whole game, and the abilities that go with them.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, CounterKind, Deed, Filter, Keywords, Modifications, Ref, Zone};

vocabulary! {
    /// A change to the rules (rule 613.11). In its filters and amounts, `affected` is who has it.
    pub enum BoardRule("modification") {
        /// For the whole game, whichever player has it: such cards, as they are where they come from, can't
        /// enter the battlefield.
        "cant_enter" CantEnter { cards: Filter } says "{cards:s} can't enter the battlefield",
        /// For the whole game: no more creatures than this can attack in one combat.
        "most_attackers" MostAttackers { count: Amount } says "no more than {count:creature} can attack each combat",
        /// For the whole game: no more creatures than this can block in one combat.
        "most_blockers" MostBlockers { count: Amount } says "no more than {count:creature} can block each combat",
        /// For a player: can't draw more cards than this in one turn.
        "draw_limit" DrawLimit { count: Amount } says "can't draw more than {count:card} each turn",
        /// For a player: can't cast more such spells than this in one turn.
        "cast_limit" CastLimit { count: Amount, spell: Filter = Filter::Spell }
            says "can cast no more {spell:s} each turn than {count}",
        /// For a player: has this maximum hand size.
        "max_hand_size" MaxHandSize { size: Amount } says "have a maximum hand size of {size}",
        /// For a player: has a maximum hand size that is greater by this much, or less if it is negative.
        "hand_size_change" HandSizeChange { by: Amount } says "add {by} to maximum hand size",
        /// For a player: everyone sees the top card of their library (rule 401.5).
        "shows_top_card" ShowsTopCard says "play with the top card of the library revealed",
        /// For a player: must choose such a permanent as one of the targets of each spell and activated ability, if they can.
        "must_target" MustTarget { what: Filter } says "must choose {what} as a target of each spell and activated ability, if able",
        /// Can't have counters put on it, or those of this `kind`.
        "cant_get_counters" CantGetCounters { kind: Option<CounterKind> = None } says "can't get {kind?{kind} }counters",
        /// Doesn't have the keyword, whatever would give it one.
        "cant_have" CantHave { keyword: Keywords } says "can't have or gain {keyword}",
        /// Stays tapped, whatever would untap it.
        "cant_untap" CantUntap says "can't become untapped",
        /// Can be targeted as though it had no hexproof.
        "ignores_hexproof" IgnoresHexproof says "can be targeted as though without hexproof",
        /// For a spell or an ability on the stack: can't be countered.
        "cant_be_countered" CantBeCountered says "can't be countered",
        /// Can't be blocked except by this many creatures or more.
        "least_blockers" LeastBlockers { count: Amount } says "can't be blocked except by {count} or more creatures",
        /// Can block this many additional creatures, or without a `count` any number.
        "extra_blocks" ExtraBlocks { count: Option<Amount> = None }
            says "can block additional creatures each combat{count? (up to {count})}",
        /// Attacks such a player or planeswalker if it can.
        "must_attack_at" MustAttackAt { defender: Filter } says "attack {defender} each combat if able",
        /// For a player or a planeswalker: can't be attacked.
        "cant_be_attacked" CantBeAttacked says "can't be attacked",
        /// Can't attack unless its controller pays this much generic mana.
        "costs_to_attack" CostsToAttack { amount: Amount } says "can't attack unless {amount} mana is paid for each that does",
        /// Can't block unless its controller pays this much generic mana.
        "costs_to_block" CostsToBlock { amount: Amount } says "can't block unless {amount} mana is paid for each that does",
        /// Phases out before its controller's untap step (rule 702.26a).
        "phases" Phases says "phase in or out before each untap step of its controller",
        /// Crews Vehicles, and with `saddles` saddles Mounts, as though its power, or else its `toughness`, were
        /// greater by this much.
        "crews_with" CrewsWith { more: Amount, saddles: bool = false, toughness: bool = false },
        /// Can't be tapped to crew a Vehicle.
        "cant_crew" CantCrew says "can't crew Vehicles",
        /// Can't be sacrificed.
        "cant_be_sacrificed" CantBeSacrificed says "can't be sacrificed",
        /// May attack in a band, and its controller assigns the combat damage of what it is in combat with (rule 702.22).
        "bands" Bands says "have banding",
        /// Attacks if it can, and a player other than you if it can (rule 701.15b).
        "is_goaded" IsGoaded says "are goaded",
        /// Assigns no combat damage.
        "assigns_no_damage" AssignsNoDamage says "assign no combat damage",
        /// Assigns its combat damage as though it weren't blocked, or with `optional` may.
        "assigns_as_unblocked" AssignsAsUnblocked { optional: bool = false }
            says "{optional?may }assign combat damage as though unblocked",
        /// Can attack as though it had haste.
        "attacks_with_haste" AttacksWithHaste says "can attack as though with haste",
        /// Can be blocked as though it didn't have landwalk, or that for just this `land`.
        "ignores_landwalk" IgnoresLandwalk { land: Option<Filter> = None }
            says "can be blocked as though without landwalk{land? for {land:s}}",
        /// Damage isn't removed from it in cleanup steps.
        "keeps_damage" KeepsDamage says "keep damage through cleanup steps",
        /// The protection that this object gives it doesn't remove such attachments (rules 702.16n and 702.16p).
        "keeps_attached" KeepsAttached { what: Filter } says "keep {what:s} attached despite that protection",
        /// The legend rule passes it over.
        "ignores_legend_rule" IgnoresLegendRule says "are exempt from the legend rule",
        /// Given to two creatures by one instruction: each is the `partner_of` the other (rule 702.95).
        "paired" Paired says "are paired",
        /// Can't have such Auras or Equipment attached to it.
        "cant_bear" CantBear { what: Filter } says "can't have {what:s} attached",
        /// Can't be given the designation of this name.
        "cant_become" CantBecome { designation: crate::Name } says "can't become {designation}",
        /// Its loyalty abilities can't be activated.
        "cant_use_loyalty" CantUseLoyalty says "can't have loyalty abilities activated",
        /// For a player: can't play lands.
        "cant_play_lands" CantPlayLands says "can't play lands",
        /// For a player: can't lose life, and so can't pay any (rule 119.8).
        "cant_lose_life" CantLoseLife says "can't lose life",
        /// For a player: damage that would reduce their life total to less than this reduces it to this instead.
        "life_floor" LifeFloor { least: Amount } says "can't be brought below {least} life by damage",
        /// For a player: doesn't lose the game for having 0 or less life.
        "survives_without_life" SurvivesWithoutLife says "don't lose the game for having 0 or less life",
        /// For a player: can't untap more such permanents than this in their untap step.
        "untap_limit" UntapLimit { count: Amount, what: Filter }
            says "can untap no more {what:s} than {count} in each untap step",
        /// For a player: may look at such objects at any time.
        "sees" Sees { what: Filter } says "may look at {what:s} any time",
    }
}

impl Special for BoardRule {}

impl BoardRule {
    /// Whether it is the same whoever has it.
    pub fn is_impersonal(&self) -> bool {
        matches!(self, Self::CantEnter { .. } | Self::MostAttackers { .. } | Self::MostBlockers { .. })
    }
}

vocabulary! {
    /// A static ability that isn't a continuous effect of a permanent.
    pub enum BoardAbility("ability") {
        /// Can't be the target of such spells of opponents, or of their abilities of such sources (rule 702.11d).
        "hexproof_from" HexproofFrom { from: Filter } says "hexproof from {from:s}",
        /// If this card is in an opening hand, its owner does this before the first turn (rule 103.6).
        "opening_hand" OpeningHand { effect: Deed },
        /// If this card is in a hand, its owner does this whenever they could take a mulligan (rule 103.5b).
        "before_mulligan" BeforeMulligan { effect: Deed },
        /// This card has these changes wherever it is, apart from the zone that is left out (rule 113.6).
        "in_every_zone" InEveryZone { changes: Modifications, except: Option<Zone> = None },
    }
}

impl Special for BoardAbility {}

vocabulary! {
    /// An object that a continuous effect ties to another.
    pub enum BoardRef("player or object") {
        /// In an ability that a static ability grants: the permanent that grants it (rule 201.5a).
        "granter" Granter says "the permanent that grants this ability",
        /// The creatures that these are `paired` with.
        "partner_of" PartnerOf { of: Box<Ref> } says "the creature paired with {of}",
    }
}

impl Special for BoardRef {}
