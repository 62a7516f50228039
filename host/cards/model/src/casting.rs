//! The words about playing cards and paying for them.

use crate::syntax::{Special, vocabulary};
use crate::{Amount, Colors, Filter, Ref};

vocabulary! {
    /// An instruction that plays a card.
    pub enum CastEffect("effect") {
        /// You cast the cards now, without paying their mana costs.
        "cast_free" CastFree { what: Ref },
        /// You cast the cards now, for their `alternative_cost` with `from: nowhere`.
        "cast_alternative" CastAlternative { what: Ref },
        /// You play the land now, if it is your turn and you have a land play left (rule 305.2a).
        "play_land" PlayLand { what: Ref },
        /// At the start of an activated ability: it is a special action, and doesn't use the stack (rule 116).
        "special_action" SpecialAction,
    }
}

impl Special for CastEffect {}

vocabulary! {
    /// A change to what a player may play, and for what.
    pub enum CastRule("modification") {
        /// For a player: may spend mana of these colours as though it were of those.
        "spends_as" SpendsAs { mana: Colors, as_though: Colors },
        /// For a player: can't cast such spells.
        "cant_cast" CantCast { spell: Filter },
        /// For a player: such spells cost this much more generic mana, or less if it is negative.
        "spells_cost" SpellsCost { spell: Filter, more: Amount },
        /// For a player: may play this many additional lands each turn.
        "extra_lands" ExtraLands { count: Amount },
        /// For a player: may play such cards from where they are, as if from their hand.
        "may_play" MayPlay { cards: Filter },
        /// For a player: doesn't lose unspent mana of these colours as steps and phases end.
        "keeps_mana" KeepsMana { colors: Colors },
    }
}

impl Special for CastRule {}

vocabulary! {
    /// A test of how something was cast.
    pub enum CastFact("filter") {
        /// Was kicked as it was cast.
        "was_kicked" WasKicked,
    }
}

impl Special for CastFact {}

vocabulary! {
    /// A number about mana, or about how something was cast.
    pub enum CastAmount("amount") {
        /// How many times the spell was kicked.
        "times_kicked" TimesKicked,
        /// How many times those spells were kicked.
        "kicks" Kicks { of: Ref },
        /// How much unspent mana of these colours you have.
        "unspent_mana" UnspentMana { colors: Colors },
    }
}

impl Special for CastAmount {}
