//! A card, token, player or ability on the stack.

use super::{Marks, Traits};
use crate::game::faces::Stage;
use crate::prelude::*;
use crate::{Pool, Role};
use hotcast_model::{Layout, subtypes};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Status: u32 {
        const TAPPED = 1 << 0;
        /// Not controlled continuously since its controller's turn began (rule 302.6).
        const SICK = 1 << 1;
        const FACE_DOWN = 1 << 2;
        /// A token, or a copy of a spell.
        const TOKEN = 1 << 3;
        const PLAYER = 1 << 4;
        const ACTIVATED_ABILITY = 1 << 5;
        const TRIGGERED_ABILITY = 1 << 6;
        const ATTACKING = 1 << 7;
        const BLOCKING = 1 << 8;
        const BLOCKED = 1 << 9;
        /// It had first or double strike as the first combat damage step began.
        const STRUCK_FIRST = 1 << 10;
        /// Dealt damage by a source with deathtouch since state-based actions were last checked.
        const DEATHTOUCHED = 1 << 11;
        const ENTERED_THIS_TURN = 1 << 12;
        /// Came under its controller's control since their current or latest turn began.
        const NEW = 1 << 13;
        /// It was `NEW` as that turn began.
        const WAS_NEW = 1 << 14;
        const SKIPS_UNTAP = 1 << 15;
        /// Chosen to go under the legend rule.
        const DOOMED = 1 << 16;
        const LOYALTY_USED = 1 << 17;
        const EXILE_FROM_STACK = 1 << 18;
        const NOT_TO_GRAVEYARD = 1 << 25;
        const BOUGHT_BACK = 1 << 24;
        /// It doesn't untap in the first player's next untap step. The other players' bits follow.
        const SKIPS_UNTAP_OF_FIRST = 1 << (u32::BITS as usize - PLAYERS);
        const ABILITY = Self::ACTIVATED_ABILITY.bits() | Self::TRIGGERED_ABILITY.bits();
        const IN_COMBAT = Self::ATTACKING.bits() | Self::BLOCKING.bits();
        const SKIPS_ANY_UNTAP = Self::SKIPS_UNTAP.bits() | (Self::SKIPS_UNTAP_OF_FIRST.bits() * ((1 << PLAYERS) - 1));
        /// What may lapse as a turn begins.
        const RECENT = Self::SICK.bits() | Self::NEW.bits() | Self::WAS_NEW.bits()
            | Self::ENTERED_THIS_TURN.bits() | Self::LOYALTY_USED.bits();
    }
}

impl Status {
    #[inline]
    pub fn skips_untap_of(player: Player) -> Status {
        Status::from_bits_retain(Status::SKIPS_UNTAP_OF_FIRST.bits() << player.0)
    }

    /// These flags or none, without a branch: whose permanent is next is hard to predict.
    #[inline]
    pub fn only_if(self, applies: bool) -> Status {
        Status::from_bits_retain(self.bits() * u32::from(applies))
    }
}

#[derive(Debug)]
pub struct Object {
    pub traits: Traits,
    pub zone: Zone,
    pub owner: Player,
    /// Outside the battlefield and the stack, its owner.
    pub controller: Player,
    pub damage: i32,
    pub attached_to: Entity,
    /// The card that it really is, even while it is face down or a copy.
    pub card: FaceId,
    /// What it is before continuous effects: the side of its card that is up, or what it entered as a copy of.
    pub(crate) copied: FaceId,
    /// What it attacks or blocks; in exile, what put it there.
    pub(crate) partner: Entity,
    /// Who controls it before control effects.
    pub(crate) base_controller: Player,
    pub(crate) status: Status,
    /// Who knows which card it is.
    pub(crate) known: PlayerSet,
    pub(crate) tag: u16,
    /// The layers have changed it, and must reset it before they run again.
    pub(crate) modified: bool,
    pub(crate) generation: u32,
    pub(crate) timestamp: u32,
    /// Where in the game's list to look first for what this slot last held.
    pub(crate) last_known: u32,
    /// Where it is among the permanents, while it is one.
    pub(super) place: u32,
    more: Option<Box<More>>,
}

impl Clone for Object {
    #[inline]
    fn clone(&self) -> Object {
        Object { more: self.more.clone(), ..*self }
    }

    #[inline]
    fn clone_from(&mut self, source: &Object) {
        // With nothing to drop, the rest is a plain copy.
        let mut more = self.more.take();
        if more.is_some() || source.more.is_some() {
            more.clone_from(&source.more);
        }
        *self = Object { more, ..*source };
    }
}

/// What few objects have, kept out of line so that the rest stay small and copy quickly.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct More {
    /// Sorted by kind.
    pub counters: SmallVec<[(Symbol, i32); 2]>,
    pub memory: Memory,
    pub regeneration_shields: i32,
    pub remembered: Entity,
    /// The "except" parts of the copy effect that it entered with (rule 707.9), each with its X.
    pub copy_changes: Vec<(u32, i32)>,
    pub stage: Stage,
    /// What was tapped to pay for it as a spell.
    pub helpers: Vec<Entity>,
    pub used_modes: Vec<crate::game::resolve::UsedModes>,
    /// The other cards of a melded or merged permanent.
    pub parts: Vec<(Slot, FaceId)>,
    /// When it last got each kind of keyword counter.
    pub keyword_times: Vec<(Keywords, u32)>,
    // The layers work out the rest.
    /// The power that an effect sets, kept only if some card asks.
    pub base_power: Option<i32>,
    /// The face and exceptions that a copy effect gives it.
    pub copying: Option<(FaceId, Vec<(u32, i32)>)>,
    pub grants: Vec<Grant>,
    pub subtypes: Vec<Symbol>,
    pub restrictions: Vec<Restriction>,
}

clone_fields!(More:
    counters, memory, regeneration_shields, remembered, copy_changes, grants, subtypes, restrictions,
    keyword_times, base_power, copying, stage, helpers, used_modes, parts,
);

/// Choices that a spell, and then the permanent that it becomes, remembers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Memory {
    pub x: i32,
    pub kicked: i32,
    pub number: i32,
    pub creature_type: Symbol,
    pub name: Symbol,
    pub color: Colors,
    pub paid_alternative: bool,
    pub cast: crate::game::casting::CastRecord,
}

/// An ability that an effect gave an object, with the colour chosen for that effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grant {
    pub ability: AbilityId,
    pub color: Colors,
    /// The timestamp of the effect that gave it (rule 613.7a).
    pub since: u32,
    /// For protection from what a permanent has chosen, that permanent.
    pub giver: Entity,
}

impl Grant {
    #[inline]
    pub fn plain(ability: AbilityId) -> Grant {
        Grant { ability, color: Colors::empty(), since: 0, giver: Entity::NONE }
    }
}

/// A modification with a filter, such as "can't be blocked by Walls", and whose effect it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Restriction {
    pub changes: u32,
    pub index: usize,
    pub source: Entity,
    pub controller: Player,
    pub memory: Memory,
    /// The timestamp of the ongoing effect, whose targets the filter may name, or 0.
    pub ongoing: u32,
}

impl Object {
    pub(crate) fn new(pool: &Pool, card: FaceId, owner: Player, zone: Zone) -> Object {
        Object {
            traits: pool.face(card).traits,
            zone,
            owner,
            controller: owner,
            damage: 0,
            attached_to: Entity::NONE,
            card,
            copied: card,
            partner: Entity::NONE,
            base_controller: owner,
            status: Status::empty(),
            known: PlayerSet::NONE,
            tag: 0,
            modified: false,
            generation: 1,
            timestamp: 0,
            last_known: u32::MAX,
            place: 0,
            more: None,
        }
    }

    #[inline]
    pub fn is(&self, types: Types) -> bool {
        self.traits.types.intersects(types)
    }

    #[inline]
    pub fn has_keyword(&self, keywords: Keywords) -> bool {
        self.traits.keywords.intersects(keywords)
    }

    #[inline]
    pub(crate) fn has(&self, has: Has) -> bool {
        self.traits.has.intersects(has)
    }

    #[inline]
    pub(crate) fn has_rule(&self, rules: Rules) -> bool {
        self.traits.rules.intersects(rules)
    }

    #[inline]
    pub(crate) fn has_status(&self, status: Status) -> bool {
        self.status.intersects(status)
    }

    /// Whether it can be cast whenever its owner has priority.
    #[inline]
    pub(crate) fn has_flash(&self) -> bool {
        self.is(Types::INSTANT) | self.has_keyword(Keywords::FLASH)
    }

    #[inline]
    pub(crate) fn is_restricted(&self) -> bool {
        self.traits.marks.contains(Marks::RESTRICTED)
    }

    #[inline]
    pub fn is_tapped(&self) -> bool {
        self.has_status(Status::TAPPED)
    }

    pub fn is_face_down(&self) -> bool {
        self.has_status(Status::FACE_DOWN)
    }

    pub fn is_token(&self) -> bool {
        self.has_status(Status::TOKEN)
    }

    /// An activated or triggered ability on the stack.
    pub fn is_ability(&self) -> bool {
        self.has_status(Status::ABILITY)
    }

    pub fn is_attacking(&self) -> bool {
        self.has_status(Status::ATTACKING)
    }

    pub fn is_blocking(&self) -> bool {
        self.has_status(Status::BLOCKING)
    }

    /// Whether the summoning sickness rule stops it attacking or using {T} (rule 302.6).
    #[inline]
    pub fn is_summoning_sick(&self) -> bool {
        self.has_status(Status::SICK) & self.is(Types::CREATURE) & !self.has_keyword(Keywords::HASTE)
    }

    #[inline]
    pub fn is_known_to(&self, player: Player) -> bool {
        self.known.contains(player)
    }

    pub fn all_counters(&self) -> &[(Symbol, i32)] {
        self.more().map_or(&[], |more| &more.counters)
    }

    pub fn counters(&self, kind: Symbol) -> i32 {
        self.all_counters().iter().find(|(known, _)| *known == kind).map_or(0, |(_, count)| *count)
    }

    pub(crate) fn change_counters(&mut self, kind: Symbol, change: i32) {
        let count = self.counters(kind).saturating_add(change);
        let counters = &mut self.more_mut().counters;
        counters.retain(|(known, _)| *known != kind);
        if count > 0 {
            counters.insert(counters.partition_point(|(known, _)| *known < kind), (kind, count));
        }
    }

    #[inline]
    pub(crate) fn more(&self) -> Option<&More> {
        self.more.as_deref()
    }

    pub(crate) fn more_mut(&mut self) -> &mut More {
        self.more.get_or_insert_default()
    }

    #[inline]
    pub(crate) fn memory(&self) -> Memory {
        self.more().map_or_else(Memory::default, |more| more.memory)
    }

    pub(crate) fn remember(&mut self, memory: Memory) {
        if memory != self.memory() {
            self.more_mut().memory = memory;
        }
    }

    /// Drops what a new object doesn't inherit (rule 400.7). One entering the battlefield keeps
    /// the choices made for it as a spell and as it enters.
    pub(crate) fn start_afresh(&mut self, entering: bool) {
        match &mut self.more {
            Some(more) if entering => {
                let copy_changes = std::mem::take(&mut more.copy_changes);
                **more = More {
                    memory: more.memory,
                    remembered: more.remembered,
                    copy_changes,
                    stage: more.stage,
                    helpers: std::mem::take(&mut more.helpers),
                    parts: std::mem::take(&mut more.parts),
                    ..More::default()
                };
            }
            more => *more = None,
        }
        if !entering {
            (self.copied, self.attached_to) = (self.card, Entity::NONE);
        }
        (self.damage, self.partner) = (0, Entity::NONE);
        self.status &= Status::TOKEN;
    }

    /// Puts its characteristics back to what they are before continuous effects.
    #[inline]
    pub(crate) fn reset_traits(&mut self, pool: &Pool) {
        self.traits = pool.face(if self.is_face_down() { self.cover(pool) } else { self.copied }).traits;
        self.controller = self.base_controller;
        if let Some(more) = &mut self.more {
            (more.base_power, more.copying) = (None, None);
            more.grants.clear();
            more.subtypes.clear();
            more.restrictions.clear();
        }
    }

    /// What it is while it is face down.
    #[cold]
    fn cover(&self, pool: &Pool) -> FaceId {
        pool.layouts.warded.filter(|_| self.stage().warded).unwrap_or(FaceId::FACE_DOWN)
    }

    pub(crate) fn stage(&self) -> Stage {
        self.more().map_or_else(Stage::default, |more| more.stage)
    }

    pub(crate) fn parts(&self) -> &[(Slot, FaceId)] {
        self.more().map_or(&[], |more| &more.parts)
    }

    /// The other cards that a melded or merged permanent is made of.
    pub fn other_cards(&self) -> impl Iterator<Item = FaceId> {
        self.parts().iter().map(|(_, card)| *card)
    }

    /// Rule 716.2d.
    pub fn level(&self) -> i32 {
        self.stage().levels_gained.saturating_add(1)
    }

    pub fn is_solved(&self) -> bool {
        self.stage().solved
    }

    pub fn is_prepared(&self) -> bool {
        self.stage().prepared
    }

    /// With X as 0. A back face has that of its card's front, and a copy of one has none (rules 202.3b and 202.3c).
    #[inline]
    pub fn mana_value(&self, pool: &Pool) -> i32 {
        let face = pool.face(self.traits.face);
        if self.more.is_none() & (face.sides.role != Role::Back) {
            face.mana_value
        } else {
            self.altered_mana_value(pool)
        }
    }

    #[inline(never)]
    fn altered_mana_value(&self, pool: &Pool) -> i32 {
        let face = pool.face(self.traits.face);
        if self.has_no_mana_cost(pool) {
            0
        } else if face.sides.role != Role::Back
            || !matches!(face.sides.layout, Layout::Transform | Layout::Meld)
        {
            face.mana_value
        } else if self.is_token() || self.card != pool.card_of(self.traits.face) {
            0
        } else {
            let partner = self.other_cards().next().filter(|_| face.sides.layout == Layout::Meld);
            face.mana_value + partner.map_or(0, |card| pool.face(card).mana_value)
        }
    }

    /// Whether an effect has taken its mana cost away.
    #[inline]
    pub(crate) fn has_no_mana_cost(&self, pool: &Pool) -> bool {
        let is_it = |it: &Restriction| {
            matches!(pool.changes(it.changes).list[it.index].1, hotcast_model::Modification::NoManaCost)
        };
        self.more().is_some_and(|more| more.restrictions.iter().any(is_it))
    }

    /// Becomes as the layers left `other`, while staying where it is.
    pub(crate) fn take_characteristics_of(&mut self, other: &Object) {
        self.traits = other.traits;
        self.more.clone_from(&other.more);
    }

    /// Its subtypes, apart from those that it has by having every creature type.
    #[inline]
    pub fn subtypes<'a>(&'a self, pool: &'a Pool) -> &'a [Symbol] {
        match self.more() {
            Some(more) if self.traits.marks.contains(Marks::OWN_SUBTYPES) => &more.subtypes,
            _ => &pool.face(self.traits.face).subtypes,
        }
    }

    #[inline]
    pub fn has_subtype(&self, pool: &Pool, subtype: Symbol) -> bool {
        self.subtypes(pool).contains(&subtype) || (self.has_all_creature_types() && is_creature_type(subtype))
    }

    pub fn has_all_creature_types(&self) -> bool {
        self.traits.marks.contains(Marks::ALL_CREATURE_TYPES)
    }

    pub(crate) fn shares_creature_type(&self, other: &Object, pool: &Pool) -> bool {
        let (mine, theirs) = (self.subtypes(pool), other.subtypes(pool));
        let any_of = |subtypes: &[Symbol]| subtypes.iter().any(|subtype| pool.is_creature_type(*subtype));
        match (self.has_all_creature_types(), other.has_all_creature_types()) {
            (true, true) => true,
            (true, false) => any_of(theirs),
            (false, true) => any_of(mine),
            _ => mine.iter().any(|subtype| theirs.contains(subtype) && pool.is_creature_type(*subtype)),
        }
    }

    /// Its abilities, printed ones first, apart from built-in keywords and basic land types' mana.
    #[inline]
    pub(crate) fn grants<'a>(&'a self, pool: &'a Pool) -> impl Iterator<Item = Grant> + 'a {
        let own = self.traits.marks.contains(Marks::OWN_ABILITIES);
        let printed = if own { &[][..] } else { &pool.face(self.traits.face).abilities };
        let printed = printed.iter().map(|&ability| Grant::plain(ability));
        printed.chain(self.more().map_or(&[][..], |more| &more.grants).iter().copied())
    }

    #[inline]
    pub(crate) fn abilities<'a, 'p: 'a>(
        &'a self,
        pool: &'p Pool,
    ) -> impl Iterator<Item = (AbilityId, &'p AbilityDef)> + 'a {
        self.grants(pool).map(|grant| (grant.ability, pool.ability(grant.ability)))
    }

    /// Whether it has the script-defined keyword.
    pub fn has_scripted_keyword(&self, pool: &Pool, keyword: Symbol) -> bool {
        self.abilities(pool).any(|(_, ability)| ability.keywords.contains(&keyword))
    }
}

fn is_creature_type(subtype: Symbol) -> bool {
    subtypes::card_types_of(subtype).contains(Types::CREATURE)
}

impl Pool {
    fn is_creature_type(&self, subtype: Symbol) -> bool {
        self.creature_types.binary_search(&subtype).is_ok() || is_creature_type(subtype)
    }
}
