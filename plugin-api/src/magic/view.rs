//! The read-only view of a game that strategies, evaluators and native card code get.
//!
//! A view for a player shows only what that player knows. Lists are appended to a buffer that the
//! caller keeps and clears, so reading a position takes a few calls and no allocation.

// `sabi_trait` expands to the unsafe calls through its table of methods.
#![allow(unsafe_code)]

use super::{
    AbilityId, AbilitySummary, Choice, Colors, Decision, Entity, FaceId, FaceSummary, Keywords, ManaSummary,
    Rules, Step, Types, Zone,
};
use crate::ids::bit_set;
use crate::{Player, Symbol};
use abi_stable::std_types::{ROption, RSlice, RStr, RVec};
use abi_stable::{StableAbi, sabi_trait};

/// Where the game has got to.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TurnView {
    /// The turn, counted from 1 over all players.
    pub number: u32,
    /// How many objects are on the stack, with one that the viewer is announcing.
    pub stack: u32,
    /// Whose turn it is.
    pub active: Player,
    /// The step or main phase.
    pub step: Step,
    /// How many players there are.
    pub players: u8,
}

/// What everyone knows of a player.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlayerView {
    /// Their life total.
    pub life: i32,
    /// Their poison counters.
    pub poison: i32,
    /// How many cards are in their hand.
    pub hand: u32,
    /// How many cards are in their library.
    pub library: u32,
    /// How many cards are in their graveyard.
    pub graveyard: u32,
    /// How many lands they have played this turn.
    pub lands_played: u32,
    /// How much mana is in their pool.
    pub floating: u32,
    /// The changes to the rules for them.
    pub rules: Rules,
}

/// The mana that a player could have now, from their pool and their untapped sources. It is an
/// estimate where mana abilities have costs or restrictions.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ManaView {
    /// How much in all.
    pub total: u32,
    /// The most white, blue, black, red, green and colourless mana, each taken by itself.
    pub most: [u32; 6],
}

impl ManaView {
    /// Whether there is enough in all and of each colour. A source of several colours counts for
    /// each of them, so this errs towards yes.
    #[inline]
    pub fn covers(&self, cost: &ManaSummary) -> bool {
        cost.total <= self.total
            && cost.pips.iter().zip(self.most).all(|(&need, have)| u32::from(need) <= have)
    }
}

bit_set! {
    /// The state of an object.
    Status(u32) {
        TAPPED = 0,
        /// Its controller hasn't had it since their turn began. Haste doesn't clear this.
        SICK = 1,
        TOKEN = 2,
        FACE_DOWN = 3,
        ATTACKING = 4,
        BLOCKING = 5,
        /// An attacker that has become blocked.
        BLOCKED = 6,
        /// It has a regeneration shield.
        REGENERATING = 7,
        /// It has left its zone, and this is its last known information.
        GONE = 8,
        /// Its abilities aren't just those of its face; [`MagicView::abilities`] lists them.
        ALTERED = 9,
        /// Its keywords and rules may not tell all about combat and damage: it has protection,
        /// landwalk or the like. Between two objects without this, nothing is prevented.
        SPECIAL = 10,
    }
}

/// An object as it is now. One that the viewer can't see has [`FaceId::BLANK`] and no characteristics.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ObjectView {
    /// Which object it is.
    pub entity: Entity,
    /// What it is attached to.
    pub attached_to: Entity,
    /// The player or planeswalker that it attacks, or the attacker that it blocks.
    pub fighting: Entity,
    /// Its built-in keywords.
    pub keywords: Keywords,
    /// What is printed on it, or on what it copies.
    pub face: FaceId,
    /// Its supertypes and card types.
    pub types: Types,
    /// The changes to the rules for it.
    pub rules: Rules,
    /// Its state.
    pub status: Status,
    /// Its power.
    pub power: i32,
    /// Its toughness.
    pub toughness: i32,
    /// The damage marked on it.
    pub damage: i32,
    /// Its loyalty counters.
    pub loyalty: i32,
    /// Its mana value.
    pub mana_value: i32,
    /// Its colours.
    pub colors: Colors,
    /// Where it is.
    pub zone: Zone,
    /// Who owns it.
    pub owner: Player,
    /// Who controls it; outside the battlefield and the stack, its owner.
    pub controller: Player,
}

/// A use of an ability: one on the stack, or one that a player is thinking about.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Use {
    /// The spell or ability on the stack; nothing for one that isn't there yet.
    pub item: Entity,
    /// The spell itself, or the object that has the ability.
    pub source: Entity,
    /// The ability, the spell's effect or an Aura's enchant ability; none for other permanent spells.
    pub ability: AbilityId,
    /// The value of X.
    pub x: i32,
    /// How many times it is kicked.
    pub kicked: i32,
    /// A bit for each chosen mode, the first lowest.
    pub modes: u32,
    /// Who controls it.
    pub controller: Player,
    /// Whether it is cast for an alternative cost.
    pub alternative: bool,
}

/// One chosen target.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TargetView {
    /// The object or player.
    pub entity: Entity,
    /// Its part of a divided amount.
    pub share: i32,
    /// Which of the ability's `target` declarations it is for, from 0.
    pub index: u8,
}

/// The numbers of one effect, worked out for the game as it is.
#[repr(C)]
#[derive(StableAbi, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Forecast {
    /// As [`EffectSummary::amount`](super::EffectSummary::amount).
    pub amount: i32,
    /// As [`EffectSummary::toughness`](super::EffectSummary::toughness).
    pub toughness: i32,
    /// False if the effect has a condition that is known not to hold.
    pub happens: bool,
}

/// A game of Magic as one player sees it, or for native card code as it is.
///
/// Any method may be called at any time, on the thread that was given the view. An entity, player
/// or id that doesn't exist gets an empty answer.
#[sabi_trait]
pub trait MagicView {
    /// The player whose knowledge limits the view; none if it shows everything.
    fn viewer(&self) -> ROption<Player>;

    /// The turn and step.
    fn turn(&self) -> TurnView;

    /// A player's totals.
    fn player(&self, player: Player) -> PlayerView;

    /// The open decision, unless it is another player's.
    fn decision(&self) -> ROption<Decision>;

    /// The options of that decision.
    fn choices(&self) -> RSlice<'_, Choice>;

    /// Every face in the match, indexed by [`FaceId`]. Deck lists count as known.
    fn faces(&self) -> RSlice<'_, FaceSummary>;

    /// Every ability in the match, indexed by [`AbilityId`].
    fn summaries(&self) -> RSlice<'_, AbilitySummary>;

    /// Appends the objects that the viewer can see in a player's zone: on the battlefield and the
    /// stack by controller, elsewhere by owner. A library is listed from the top.
    fn zone(&self, player: Player, zone: Zone, out: &mut RVec<ObjectView>);

    /// The battlefield as [`zone`](Self::zone) lists it, but without the lands that aren't creatures,
    /// which are most of it. Returns how many lands the player controls.
    fn forces(&self, player: Player, out: &mut RVec<ObjectView>) -> u32;

    /// One object, or its last known information.
    fn object(&self, entity: Entity) -> ObjectView;

    /// An object's name.
    fn name(&self, entity: Entity) -> RStr<'_>;

    /// The text of a subtype, keyword or kind of counter that some card in the match names.
    fn symbol_name(&self, symbol: Symbol) -> RStr<'_>;

    /// Whether an object has a subtype.
    fn has_subtype(&self, entity: Entity, subtype: Symbol) -> bool;

    /// Whether an object has a keyword, built in or scripted.
    fn has_keyword(&self, entity: Entity, keyword: Symbol) -> bool;

    /// How many such counters an object or player has.
    fn counters(&self, entity: Entity, kind: Symbol) -> i32;

    /// Appends the abilities that an object has now, other than built-in keywords.
    fn abilities(&self, entity: Entity, out: &mut RVec<AbilityId>);

    /// Appends the stack from the bottom up, and last a spell or ability that the viewer is announcing.
    fn stack(&self, out: &mut RVec<Use>);

    /// Appends the targets of a spell or ability on the stack, or with [`Entity::NONE`] those
    /// chosen so far for the one being announced.
    fn targets(&self, item: Entity, out: &mut RVec<TargetView>);

    /// Whether a creature could attack this player or planeswalker if it were untapped and not
    /// summoning sick.
    fn can_attack(&self, attacker: Entity, defender: Entity) -> bool;

    /// Whether a creature could block this attacker if it were untapped, leaving aside limits on
    /// the number of blockers.
    fn can_block(&self, blocker: Entity, attacker: Entity) -> bool;

    /// How much damage from `source` protection and prevention would keep from `to`;
    /// `EffectSummary::ALL` for all of it.
    fn prevented(&self, source: Entity, to: Entity, combat: bool) -> i32;

    /// The mana that a player could have now, from sources that the viewer can see.
    fn mana(&self, player: Player) -> ManaView;

    /// Appends what the effect at this index of the ability's summary could be done to now: the
    /// legal targets, everything that it sweeps, or the options of its choice. `targets` are those
    /// supposed to be chosen so far. Cards that the viewer can't see are left out.
    fn reach(&self, usage: &Use, targets: RSlice<'_, TargetView>, effect: u32, out: &mut RVec<Entity>);

    /// Appends the objects that could pay the part of the ability's cost that takes other objects.
    fn payers(&self, usage: &Use, out: &mut RVec<Entity>);

    /// The numbers of an effect if it were done to `subject` now. Where they depend on hidden
    /// cards, they are the summary's guess.
    #[sabi(last_prefix_field)]
    fn forecast(
        &self,
        usage: &Use,
        targets: RSlice<'_, TargetView>,
        effect: u32,
        subject: Entity,
    ) -> Forecast;
}

/// A borrowed [`MagicView`], as it crosses the ABI.
pub type MagicRef<'a> = MagicView_CTO<'a, 'a>;
