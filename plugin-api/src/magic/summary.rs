//! Flat summaries of cards and abilities, so that an AI can play a card that it has never seen.
//!
//! The host derives them from scripts; native parts declare their own [`EffectSummary`] list. They
//! are advice, never rules: the engine doesn't read them.

use super::{AbilityId, Colors, FaceId, Keywords, Rules, Types, Zone};
use crate::Symbol;
use crate::ids::{bit_set, open_id};
use abi_stable::StableAbi;
use abi_stable::std_types::{RString, RVec};

/// A mana cost, without the detail of hybrid, Phyrexian and snow symbols.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ManaSummary {
    /// How much mana in all, with X as 0.
    pub total: u32,
    /// How much of it must be white, blue, black, red, green and colourless.
    pub pips: [u8; 6],
    /// How many X symbols there are.
    pub x: u8,
}

impl std::ops::Add for ManaSummary {
    type Output = ManaSummary;

    fn add(self, other: ManaSummary) -> ManaSummary {
        ManaSummary {
            total: self.total.saturating_add(other.total),
            pips: std::array::from_fn(|kind| self.pips[kind].saturating_add(other.pips[kind])),
            x: self.x.saturating_add(other.x),
        }
    }
}

bit_set! {
    /// What a cost does with the object that has the ability, and what else stands out in it.
    CostFlags(u16) {
        TAP_SELF = 0,
        UNTAP_SELF = 1,
        /// It is sacrificed, discarded or exiled.
        SPEND_SELF = 2,
        /// It returns to its owner's hand.
        RETURN_SELF = 3,
        /// A loyalty ability.
        LOYALTY = 4,
        /// Some number in it isn't fixed, and is given as 1.
        VARIABLE = 5,
    }
}

/// What must be paid. The counts leave out the object that has the ability.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct CostSummary {
    /// The mana.
    pub mana: ManaSummary,
    /// Life paid.
    pub life: i32,
    /// Counters put on the object, loyalty included, or if negative removed.
    pub counters: i32,
    /// The kind of those counters.
    pub counter: Symbol,
    /// The types named by the parts that take other objects; empty if they name none.
    pub types: Types,
    /// What happens to the object itself.
    pub flags: CostFlags,
    /// Permanents sacrificed or exiled.
    pub sacrifices: u8,
    /// Cards discarded, or exiled from a hand.
    pub discards: u8,
    /// Permanents tapped.
    pub taps: u8,
    /// Permanents returned to a hand.
    pub returns: u8,
    /// Cards exiled from a graveyard or library.
    pub exiles: u8,
}

open_id! {
    /// What an [`EffectSummary`] does, which says what its fields mean.
    EffectKind(u16) {
        /// Something that only [`EffectSummary::intent`] describes.
        OTHER = 0 "other",
        /// Deals `amount` damage.
        DAMAGE = 1 "damage",
        DESTROY = 2 "destroy",
        SACRIFICE = 3 "sacrifice",
        /// Moves objects to `zone`; exiling too.
        MOVE = 4 "move",
        /// Counters a spell or ability.
        COUNTER = 5 "counter",
        /// Draws `amount` cards.
        DRAW = 6 "draw",
        /// Discards `amount` cards.
        DISCARD = 7 "discard",
        /// Mills `amount` cards.
        MILL = 8 "mill",
        /// Scries, looks or reveals.
        LOOK = 9 "look",
        /// Finds `amount` cards of `types` and puts them in `zone`.
        SEARCH = 10 "search",
        /// Gains `amount` life.
        GAIN_LIFE = 11 "gain_life",
        /// Loses `amount` life.
        LOSE_LIFE = 12 "lose_life",
        /// Sets a life total to `amount`.
        SET_LIFE = 13 "set_life",
        TAP = 14 "tap",
        UNTAP = 15 "untap",
        /// Adds `amount` counters of the kind `symbol`, or if it is negative removes them.
        /// Counters that change size are a lasting `BOOST` with that `symbol`.
        COUNTERS = 16 "counters",
        /// Creates `amount` tokens of `face`.
        TOKENS = 17 "tokens",
        /// Makes or becomes a copy of something.
        COPY = 18 "copy",
        /// Adds `amount` power and `toughness`, and grants `keywords` and `rules`.
        BOOST = 19 "boost",
        /// Sets base power to `amount` and base toughness to `toughness`; -1 leaves one as it is.
        SET_SIZE = 20 "set_size",
        /// Grants `ability`, which is the keyword `symbol` if it is one.
        GRANT = 21 "grant",
        /// Removes `keywords` or the keyword `symbol`, or with neither all abilities.
        REMOVE_ABILITY = 22 "remove_ability",
        /// Gives `types`, subtypes or `colors`.
        BECOME = 23 "become",
        /// The controller of the effect gains control.
        CONTROL = 24 "control",
        REGENERATE = 25 "regenerate",
        /// Prevents `amount` damage that would be dealt to them.
        PREVENT = 26 "prevent",
        /// Prevents `amount` damage that they would deal, or removes them from combat.
        DISARM = 27 "disarm",
        /// Attaches the source to them.
        ATTACH = 28 "attach",
        /// Adds `amount` mana, each of one of `colors`.
        ADD_MANA = 29 "add_mana",
        /// They fight. The effect before or after this one names the other party.
        FIGHT = 30 "fight",
        EXTRA_TURN = 31 "extra_turn",
        WIN = 32 "win",
        LOSE = 33 "lose",
        /// It enters the battlefield tapped.
        ENTER_TAPPED = 34 "enter_tapped",
        SWITCH_SIZE = 35 "switch_size",
    }
}

open_id! {
    /// Who or what an effect is done to.
    Whom(u8) {
        /// Something that can't be told beforehand.
        UNKNOWN = 0 "unknown",
        /// The object that has the ability.
        SOURCE = 1 "source",
        /// Its controller.
        YOU = 2 "you",
        OPPONENT = 3 "opponent",
        EACH_PLAYER = 4 "each_player",
        /// The target numbered [`EffectSummary::target`].
        TARGET = 5 "target",
        /// The controller or owner of that target.
        TARGETS_PLAYER = 6 "targets_player",
        /// Everything that fits a filter.
        EACH = 7 "each",
        /// Something that the controller chooses as the effect happens.
        CHOSEN = 8 "chosen",
        /// Something that another player, or each player, chooses.
        THEIR_CHOICE = 9 "their_choice",
        /// What the source is attached to.
        ATTACHED = 10 "attached",
        /// A party to the event that triggered it, or that it replaces.
        EVENT = 11 "event",
    }
}

open_id! {
    /// Whether an effect is good for what it is done to.
    Intent(u8) {
        NEUTRAL = 0 "neutral",
        HELPS = 1 "helps",
        HARMS = 2 "harms",
    }
}

open_id! {
    /// How long an effect lasts.
    Lasting(u8) {
        /// For good, which is also said of what is over at once.
        FOREVER = 0 "forever",
        /// Until the end of this turn, or of combat.
        THIS_TURN = 1 "this_turn",
        /// Into a later turn, or while a condition holds.
        A_WHILE = 2 "a_while",
        /// While the source stays: a static ability.
        STATIC = 3 "static",
    }
}

bit_set! {
    /// The circumstances of an effect.
    EffectFlags(u32) {
        /// The numbers depend on the game, and are given as a guess. Ask the view for them.
        VARIABLE = 0,
        /// The numbers depend on X.
        USES_X = 1,
        /// `amount` is divided among the targets.
        DIVIDED = 2,
        /// A player may decline it.
        OPTIONAL = 3,
        /// It happens only if some condition holds.
        CONDITIONAL = 4,
        /// Objects arrive tapped.
        TAPPED = 5,
        /// A granted ability is protection, from `colors` if there are any.
        PROTECTION = 6,
        /// It happens at a later time.
        DELAYED = 7,
        /// Paying `price` stops it.
        UNLESS_PAID = 8,
        /// It happens only if `price` is paid.
        IF_PAID = 9,
        /// Regeneration doesn't stop it.
        NO_REGENERATION = 10,
        /// It concerns combat damage only.
        COMBAT_ONLY = 11,
        /// It happens only if an optional effect is declined.
        DECLINED = 12,
        /// What it is done to is picked at random.
        RANDOM = 13,
        /// Fewer than `count` may be picked.
        UP_TO = 14,
    }
}

/// One thing that an ability does.
///
/// ```
/// use hotcast_plugin_api::magic::{EffectKind, EffectSummary, Intent, Whom};
/// let burn = EffectSummary::new(EffectKind::DAMAGE, Whom::TARGET).with_amount(3);
/// assert_eq!(burn.intent, Intent::HARMS);
/// ```
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct EffectSummary {
    /// What it does.
    pub kind: EffectKind,
    /// Who or what it is done to.
    pub whom: Whom,
    /// Which target, counted from 0, where `whom` speaks of one.
    pub target: u8,
    /// Whether that is good for them.
    pub intent: Intent,
    /// How long it lasts.
    pub lasting: Lasting,
    /// The mode that it belongs to, counted from 1; 0 if it happens in any mode.
    pub mode: u8,
    /// Where objects go.
    pub zone: Zone,
    /// The circumstances.
    pub flags: EffectFlags,
    /// How much; [`EffectSummary::ALL`] for "all".
    pub amount: i32,
    /// The second half of a size.
    pub toughness: i32,
    /// How many targets or choices it takes at most; -1 for X.
    pub count: i32,
    /// The mana of an `UNLESS_PAID` or `IF_PAID` cost, with each card or permanent in it as 4.
    pub price: i32,
    /// The life of that cost.
    pub toll: i32,
    /// Keywords granted or removed.
    pub keywords: Keywords,
    /// Rules imposed.
    pub rules: Rules,
    /// Types given or looked for.
    pub types: Types,
    /// The types that the filter of its target, choice or sweep names.
    pub aimed_at: Types,
    /// A kind of counter, or a scripted keyword.
    pub symbol: Symbol,
    /// A token.
    pub face: FaceId,
    /// A granted ability.
    pub ability: AbilityId,
    /// Colours given, or of mana.
    pub colors: Colors,
}

impl EffectSummary {
    /// The amount that stands for "all".
    pub const ALL: i32 = 1_000_000;

    /// An effect with an amount of 1 and the intent that is usual for its kind.
    pub fn new(kind: EffectKind, whom: Whom) -> EffectSummary {
        EffectSummary { kind, whom, intent: kind.usual_intent(), amount: 1, count: 1, ..Self::default() }
    }

    /// The same with this amount.
    pub fn with_amount(self, amount: i32) -> EffectSummary {
        EffectSummary { amount, ..self }
    }

    /// The same with this intent.
    pub fn with_intent(self, intent: Intent) -> EffectSummary {
        EffectSummary { intent, ..self }
    }

    /// Whether it is done to the target numbered `index`, or to that target's player.
    #[inline]
    pub fn concerns_target(&self, index: u8) -> bool {
        (self.whom == Whom::TARGET || self.whom == Whom::TARGETS_PLAYER) && self.target == index
    }
}

impl EffectKind {
    /// What such an effect means for what it is done to, before its details are known.
    pub fn usual_intent(self) -> Intent {
        use EffectKind as K;
        match self {
            K::DAMAGE | K::DESTROY | K::SACRIFICE | K::MOVE | K::COUNTER | K::DISCARD | K::MILL => {
                Intent::HARMS
            }
            K::LOSE_LIFE | K::TAP | K::REMOVE_ABILITY | K::CONTROL | K::DISARM | K::LOSE => Intent::HARMS,
            K::ENTER_TAPPED => Intent::HARMS,
            K::DRAW | K::SEARCH | K::GAIN_LIFE | K::UNTAP | K::TOKENS | K::BOOST | K::GRANT => Intent::HELPS,
            K::REGENERATE | K::PREVENT | K::ATTACH | K::ADD_MANA | K::EXTRA_TURN | K::WIN => Intent::HELPS,
            _ => Intent::NEUTRAL,
        }
    }
}

open_id! {
    /// What sort of ability an [`AbilitySummary`] describes.
    AbilityKind(u8) {
        OTHER = 0 "other",
        /// What an instant or sorcery does.
        SPELL = 1 "spell",
        /// An activated ability other than a mana ability.
        ACTIVATED = 2 "activated",
        /// An activated mana ability.
        MANA = 3 "mana",
        TRIGGERED = 4 "triggered",
        REPLACEMENT = 5 "replacement",
        STATIC = 6 "static",
        /// An Aura's enchant ability; its one effect is an `ATTACH` to the first target.
        ENCHANT = 7 "enchant",
        PROTECTION = 8 "protection",
        LANDWALK = 9 "landwalk",
        MORPH = 10 "morph",
        KICKER = 11 "kicker",
        ADDITIONAL_COST = 12 "additional_cost",
        ALTERNATIVE_COST = 13 "alternative_cost",
    }
}

bit_set! {
    /// When an ability can be used, or what sets it off.
    Timing(u32) {
        AS_SORCERY = 0,
        ONCE_EACH_TURN = 1,
        /// Only while some condition holds.
        CONDITIONAL = 2,
        /// When the source enters the battlefield, or is cast.
        ENTERS = 3,
        /// When the source dies or leaves the battlefield.
        LEAVES = 4,
        /// When the source attacks.
        ATTACKS = 5,
        /// When the source blocks.
        BLOCKS = 6,
        /// When the source becomes blocked.
        BLOCKED = 7,
        /// When the source damages a player, or attacks and isn't blocked.
        HITS_PLAYER = 8,
        /// When the source damages a creature.
        HITS_CREATURE = 9,
        /// When the source is dealt damage.
        DAMAGED = 10,
        /// When the source becomes a target.
        TARGETED = 11,
        /// At the beginning of some step.
        EACH_TURN = 12,
        /// When the source is turned face up.
        TURNED_UP = 13,
        /// At some other event.
        OTHER_EVENT = 14,
        /// When any creature of its controller's attacks alone.
        LONE_ATTACK = 15,
    }
}

/// One ability, or the effect of a spell.
#[repr(C)]
#[derive(StableAbi, Clone, Debug, Default, PartialEq, Eq)]
pub struct AbilitySummary {
    /// What sort it is.
    pub kind: AbilityKind,
    /// Where its object must be.
    pub zone: Zone,
    /// How many `target` declarations it has, in all its modes. Each has an effect done to it.
    pub targets: u8,
    /// How many modes there are to choose from; 0 if it isn't modal.
    pub modes: u8,
    /// When it happens.
    pub timing: Timing,
    /// The scripted keyword that it comes from, if any.
    pub keyword: Symbol,
    /// What it costs. A spell's mana cost is in its [`FaceSummary`].
    pub cost: CostSummary,
    /// What it does, in order.
    pub effects: RVec<EffectSummary>,
}

/// What is printed on a card or token.
#[repr(C)]
#[derive(StableAbi, Clone, Debug, Default, PartialEq, Eq)]
pub struct FaceSummary {
    /// Its name.
    pub name: RString,
    /// Its mana cost.
    pub cost: ManaSummary,
    /// How many symbols in its cost are white, blue, black, red and green. A hybrid symbol counts
    /// for each of its colours.
    pub symbols: [u8; 5],
    /// Its supertypes and card types.
    pub types: Types,
    /// Its colours.
    pub colors: Colors,
    /// The colours of mana that its mana abilities add.
    pub mana_colors: Colors,
    /// Its built-in keywords.
    pub keywords: Keywords,
    /// Its power, with `*` as 0.
    pub power: i32,
    /// Its toughness, with `*` as 0.
    pub toughness: i32,
    /// Its loyalty.
    pub loyalty: i32,
    /// Its abilities other than built-in keywords, with scripted keywords expanded.
    pub abilities: RVec<AbilityId>,
}
