//! The words about playing cards and paying for them.

use crate::syntax::{Context, Node, Read, Special, Term, Visitor, vocabulary};
use crate::{
    Ability, Amount, Colors, Condition, Cost, Effect, Filter, KeywordName, Linked, ManaCost, Name, Ref, Zone,
};

/// What `cost_of` calls the cost of turning a permanent face up, and any cost with an X.
pub const TURNING_FACE_UP: &str = "turning_face_up";
pub const WITH_X: &str = "X";

vocabulary! {
    /// One of the terms on which a card is played. In their costs, `self` is that card.
    pub enum CastTerm("term of a cast") {
        /// Without paying its mana cost.
        "free" Free,
        /// For this cost, in place of its mana cost.
        "instead" Instead { cost: Cost },
        /// For this cost as well as its others.
        "plus" Plus { cost: Cost },
        /// As though it had flash.
        "flash" Flash,
        /// Only when a sorcery could be cast.
        "as_sorcery" AsSorcery,
        /// Mana of any type can be spent on it.
        "any_mana" AnyMana,
        /// Mana can be spent on it as though it were of any colour.
        "any_color" AnyColor,
        /// It may be cast, but not played as a land.
        "spells" Spells,
        /// It may be played as a land, but not cast.
        "lands" Lands,
        /// Only as such a spell or land, going by the face that is played.
        "only" Only { spell: Filter },
        /// Only while the condition holds.
        "only_if" OnlyIf { condition: Condition },
        /// Only in a turn with a higher `turn_number`.
        "after_turn" AfterTurn { turn: Amount },
        /// One card each turn.
        "once_each_turn" OnceEachTurn,
/// In a permission that an effect gives: one card in all.
"once" Once,
        /// The spell is exiled when it leaves the stack, unless it becomes a permanent.
        "then_exile" ThenExile,
        /// The spell is exiled if it would go to a graveyard.
        "not_to_graveyard" NotToGraveyard,
        /// It counts as `cast_with` this name.
        "as" As { name: Name },
        /// A copy of the card is cast, and the card stays where it is (rule 707.12).
        "copy" Copy,
        /// The permanent enters tapped and attacking.
        "enters_attacking" EntersAttacking,
        /// This is done as soon as it is cast, with the spell as `it`.
        "then" Then { effect: Deed },
    }
}

impl Special for CastTerm {}

vocabulary! {
    /// An ability about how its own card is cast.
    pub enum CastAbility("ability") {
        /// Its owner may cast it from that zone.
        "castable" Castable { from: Zone, terms: Vec<CastTerm> = Vec::new() },
        /// An optional additional cost, which `cast_with` and `times_paid` know by its name. With `multi` it
        /// may be paid many times, and with `kicks` it makes the spell kicked.
        "optional_cost" OptionalCost { name: Name, cost: Cost, multi: bool = false, kicks: bool = false },
        /// Choosing this mode, counted from 1, costs this as well (rule 700.2h).
        "mode_cost" ModeCost { mode: i32, cost: Cost },
        /// Each mode beyond the first costs this as well.
        "escalate_cost" EscalateCost { cost: Cost },
        /// If the condition holds as it is cast, up to this many modes are chosen, or `exactly` this many.
        "more_modes" MoreModes { count: i32, condition: Condition, exactly: bool = false },
        /// As you cast such a spell, you may reveal this card from your hand and pay the cost, to add its
        /// effects to that spell (rule 702.47).
        "splice" Splice { onto: Filter, cost: Cost },
        /// The spell does this when it has resolved, before it would go to the graveyard.
        "after_resolving" AfterResolving { effect: Deed },
        /// In a sideboard, it is revealed as your companion if the condition holds of your library before you draw
        /// your first hand (rule 702.139).
        "companion_if" CompanionIf { condition: Condition },
/// Matters only to which decks are legal, as partner does.
"for_decks" ForDecks,
/// This spell can't be copied.
"cant_be_copied" CantBeCopied,
        /// Another player may pay for its generic mana (rule 702.132).
        "assist" Assist,
    }
}

impl Special for CastAbility {}

vocabulary! {
    /// An instruction that plays a card, or pays.
    pub enum CastEffect("effect") {
        /// You cast the cards now, on these terms. Afterwards `it` is the last of the spells.
        "cast" Cast { what: Ref, terms: Vec<CastTerm> = Vec::new() },
        /// Like `cast`, but a land is played, if it is your turn and you have a land play left.
        "play" Play { what: Ref, terms: Vec<CastTerm> = Vec::new() },
        /// You cast the cards now, without paying their mana costs.
        "cast_free" CastFree { what: Ref },
        /// You cast the cards now, for their `alternative_cost` with `from: nowhere`.
        "cast_alternative" CastAlternative { what: Ref },
        /// You play the land now, if it is your turn and you have a land play left (rule 305.2a).
        "play_land" PlayLand { what: Ref },
        /// At the start of an activated ability: it is a special action, and doesn't use the stack (rule 116).
        "special_action" SpecialAction,
        /// Exiles cards from your hand face down. On a later turn, each may be cast for its `alternative_cost`
        /// with `from: exile` (rule 702.143).
        "exile_foretold" ExileForetold { what: Ref } says "exile {what} face down, to be cast on a later turn",
        /// You pay the cost any number of times, which becomes `amount_done`.
        "pay_any" PayAny { cost: Cost, at_most: Option<Amount> = None },
        /// In an activated ability: the permanent notes the type of mana spent on it, for `add_mana(noted_type)`.
        "note_mana_spent" NoteManaSpent says "note the type of mana spent on this ability",
        /// After `add_mana`: this is done when that mana is spent on a spell, which is `it`.
        "when_spent" WhenSpent { effect: Deed },
        /// After `add_mana`: that mana isn't lost as steps and phases end, until the end of the turn or of `combat`.
        "lasting_mana" LastingMana { combat: bool = false },
    }
}

impl Special for CastEffect {}

vocabulary! {
    /// A change to what a player may play, and for what.
    pub enum CastRule("modification") {
        /// For a player: may spend mana of these colours as though it were of those.
        "spends_as" SpendsAs { mana: Colors, as_though: Colors },
        /// For a player: may spend any mana as though it were of any colour, on what `only_for` allows.
        /// With `any_type`, as though it were colourless too.
        "spends_any_color" SpendsAnyColor { only_for: Option<Filter> = None, any_type: bool = false },
        /// For a player: can't play lands or cast spells from that zone.
        "cant_play_from" CantPlayFrom { zone: Zone } says "can't play cards from {zone}",
        /// For a player: can't cast such spells.
        "cant_cast" CantCast { spell: Filter },
        /// For a player: can't activate the abilities of such sources in any zone, apart from mana abilities.
        "cant_activate_abilities" CantActivateAbilities { source: Filter }
            says "can't activate abilities of {source:s}, unless they're mana abilities",
        /// For a player: may cast such spells as though they had flash.
        "casts_with_flash" CastsWithFlash { spell: Filter },
        /// For a player: can cast spells only when they could cast a sorcery.
        "casts_as_sorcery" CastsAsSorcery says "can cast spells only any time they could cast a sorcery",
        /// For a player: such spells cost this much more generic mana, or less if it is negative.
        "spells_cost" SpellsCost { spell: Filter, more: Amount },
        /// For a player: such spells, if they have such a target, cost this as well. It may be `reduced`.
        "spells_pay" SpellsPay { spell: Filter, cost: Cost, targeting: Option<Filter> = None },
        /// For a player: a spell that would cost less mana than this costs this much.
        "spells_cost_at_least" SpellsCostAtLeast { amount: Amount }
            says "must pay at least {amount} mana for each spell",
        /// For a player: such spells have this ability about being cast, such as convoke or cascade.
        "spells_have" SpellsHave { spell: Filter, ability: Linked<Ability> },
        /// For a player: the abilities of such sources, apart from mana abilities, cost this much more generic
        /// mana, or less. With `keeps_one`, that can't make them cost less than one mana. With `mana`, a
/// reduction applies to mana abilities too. With `targeting`, they must have such a target.
        "abilities_cost" AbilitiesCost {
            source: Filter,
            more: Amount,
            keyword: Option<KeywordName> = None,
            keeps_one: bool = false,
            mana: bool = false,
            targeting: Option<Filter> = None,
        },
        /// For a player: may activate abilities with this keyword whenever they could cast an instant.
        "activates_at_any_time" ActivatesAtAnyTime { keyword: Name }
            says "may activate {keyword} abilities any time you could cast an instant",
        /// For a player: may play this many additional lands each turn.
        "extra_lands" ExtraLands { count: Amount },
        /// For a player: may play such cards from where they are, on these terms.
        "may_play" MayPlay { cards: Filter, terms: Vec<CastTerm> = Vec::new() },
        /// For a player: may cast such spells on these terms, from wherever they could be cast.
        "may_cast_for" MayCastFor { spell: Filter, terms: Vec<CastTerm> },
        /// For a player: doesn't lose unspent mana of these colours as steps and phases end.
        "keeps_mana" KeepsMana { colors: Colors },
        /// Its abilities can be activated as though it had haste.
        "activates_with_haste" ActivatesWithHaste says "can use abilities as though with haste",
        /// Its loyalty abilities can be activated whenever an instant could be cast.
        "loyalty_at_any_time" LoyaltyAtAnyTime says "can use loyalty abilities any time you could cast an instant",
    }
}

impl Special for CastRule {}

vocabulary! {
    /// A test of how something was cast, or of what mana is for.
    pub enum CastFact("filter") {
        /// Was kicked as it was cast.
        "was_kicked" WasKicked,
        /// Is a spell that was cast, or the permanent that one became.
        "was_cast" WasCast says "that was cast",
        /// Was cast from that zone.
        "cast_from" CastFrom { zone: Zone } says "cast from {zone}",
        /// Was cast for the alternative cost of this keyword, or with the optional cost of this name.
        "cast_with" CastWith { name: Name } says "cast with {name}",
        /// At least this mana was spent to cast it.
        "spent" Spent { mana: ManaCost } says "cast with {mana} spent",
        /// Has a mana ability that could add one of these types of mana (rule 106.7).
        "could_produce" CouldProduce { mana: ManaCost } says "that could produce {mana}",
        /// Was revealed as its owner's companion, and is still outside the game.
        "is_companion" IsCompanion says "chosen as your companion",
        /// Has more than one of the same symbol in its mana cost.
        "repeats_symbol" RepeatsSymbol says "with more than one of the same mana symbol in its mana cost",
        /// As an alternative in `only_for`: the mana can't pay generic costs, whatever else it is for.
        "symbols_only" SymbolsOnly says "but no generic costs",
        /// In `only_for`: the cost of an activated ability of such a source.
        "ability_of" AbilityOf { source: Box<Filter> } says "abilities of {source:s}",
        /// In `only_for`: the cost of an ability or a special action with this keyword, that of `turning_face_up`,
        /// or any that contains `X`.
        "cost_of" CostOf { keyword: Name } says "{keyword} costs",
        /// In `only_for`: any cost but that of a spell.
        "other_costs" OtherCosts says "anything but spells",
    }
    special {
        /// Where linking keeps a `when_spent`: in the `only_for` of its mana.
        Rider(effect: Deed),
        /// Likewise a `lasting_mana`.
        Lasts(combat: bool),
    }
}

impl Special for CastFact {
    fn write_special(&self) -> Option<Term> {
        match self {
            CastFact::Rider(effect) => Some(CastEffect::WhenSpent { effect: effect.clone() }.write()),
            CastFact::Lasts(combat) => Some(CastEffect::LastingMana { combat: *combat }.write()),
            _ => None,
        }
    }
}

vocabulary! {
    /// Something that is true or false of how this spell is being cast, or was.
    pub enum CastCondition("condition") {
        /// It was cast for the alternative cost of this keyword, or with the optional cost of this name. A target
        /// in one branch of an `if` on this is chosen only for that branch.
        "cast_with" CastWith { name: Name } says "it was cast with {name}",
        /// It has such a target.
        "targets" Targets { filter: Box<Filter> } says "it targets {filter}",
        /// This card was discarded this turn, and hasn't moved since.
        "was_discarded" WasDiscarded says "you discarded it this turn",
        /// This card is the first that you have drawn this turn.
        "first_drawn" FirstDrawn says "it's the first card you drew this turn",
    }
}

impl Special for CastCondition {}

vocabulary! {
    /// A number about mana, or about how something was cast.
    pub enum CastAmount("amount") {
        /// How many times the spell was kicked.
        "times_kicked" TimesKicked,
        /// The X that was chosen for those spells.
        "x_of" XOf { of: Ref } says "the value of X for {of}",
        /// How many times those spells were kicked.
        "kicks" Kicks { of: Ref },
        /// How many times the optional cost of this name was paid.
        "times_paid" TimesPaid { name: Name } says "the number of times its {name} cost was paid",
        /// How much mana was spent to cast them.
        "mana_spent" ManaSpent { of: Ref = Ref::This } says "the amount of mana spent to cast {of}",
        /// How much mana from such sources was spent to cast them, or in an activated ability to activate it.
        "mana_from" ManaFrom { source: Box<Filter>, of: Ref = Ref::This } says "the amount of mana from {source:s} spent on {of}",
        /// How many colours of mana were spent to cast them.
        "colors_spent" ColorsSpent { of: Ref = Ref::This } says "the number of colors of mana spent to cast {of}",
        /// How many objects were tapped or exiled in place of mana to cast them.
        "helpers_used" HelpersUsed { of: Ref = Ref::This } says "the number of objects that helped to cast {of}",
        /// How many Phyrexian mana symbols were paid with life to cast this.
        "symbols_paid_with_life" SymbolsPaidWithLife says "the number of Phyrexian mana symbols paid with life",
        /// The X of a cost that the text gives as "any number".
        "number_paid" NumberPaid says "X",
        /// How many targets this spell or ability has.
        "target_count" TargetCount says "the number of its targets",
        /// How many spells the players have cast in this game.
        "spells_this_game" SpellsThisGame { by: Ref } says "the number of spells cast this game by {by}",
        /// The number of this turn, from 1, counting every player's.
        "turn_number" TurnNumber says "the number of this turn",
        /// How much unspent mana of these colours you have.
        "unspent_mana" UnspentMana { colors: Colors },
    }
}

impl Special for CastAmount {}

/// An effect that is done apart from the ability that states it, with no targets and none of its names.
#[derive(Clone, Debug, PartialEq)]
pub struct Deed(pub Linked<Effect>);

impl From<Effect> for Deed {
    fn from(effect: Effect) -> Deed {
        Deed(effect.into())
    }
}

impl Node for Deed {
    fn read(term: &Term, context: &Context) -> Read<Self> {
        Effect::read(term, context).map(Deed::from)
    }

    fn write(&self) -> Term {
        self.0.write()
    }

    /// Once it is a program of its own, it is no part of the ability around it.
    fn walk_children(&mut self, visitor: &mut Visitor) {
        if self.0.id == u32::MAX {
            self.0.value.walk(visitor);
        }
    }
}
