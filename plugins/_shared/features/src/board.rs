//! One player's permanents.

use crate::cards::{Cards, Role, body, evasion, frequency, keyword_worth};
use crate::combat::Fighter;
use crate::{Feature as F, Side, flag, up_to};
use hotcast_plugin_api::RVec;
use hotcast_plugin_api::magic::*;

/// The most that one permanent's abilities count for, either way.
const MOST_ABILITIES: f32 = 1.5;

/// What the hand needs to know of a player's mana.
#[derive(Clone, Copy, Default)]
pub struct Supply {
    pub sources: i32,
    pub untapped: i32,
    /// How many sources make each colour.
    pub colors: [i32; 5],
}

impl Supply {
    #[inline]
    pub fn add(&mut self, colors: Colors, is_ready: bool) {
        self.sources += 1;
        self.untapped += i32::from(is_ready);
        for (bit, count) in self.colors.iter_mut().enumerate() {
            *count += i32::from(colors.bits() >> bit & 1);
        }
    }
}

pub struct Board<'a, 'v> {
    pub view: &'a MagicRef<'v>,
    pub cards: Cards<'a>,
    pub side: &'a mut Side,
    pub fighters: &'a mut Vec<Fighter>,
    pub ability_ids: &'a mut RVec<AbilityId>,
    pub supply: Supply,
}

impl Board<'_, '_> {
    /// `everything` is both players' permanents.
    #[inline]
    pub fn add(&mut self, object: &ObjectView, everything: &[ObjectView]) {
        let face = self.cards.face(object.face);
        let is_land = object.types.contains(Types::LAND);
        let (abilities, makes_mana) = match face.abilities.is_empty() {
            true if !object.status.contains(Status::ALTERED) => (0.0, false),
            _ => self.add_abilities(object, face),
        };
        if is_land || makes_mana {
            self.supply.add(face.mana_colors, !object.status.contains(Status::TAPPED));
            self.side[F::ManaPermanents] += flag(!is_land);
        }
        if object.types.contains(Types::CREATURE) {
            self.add_creature(object, abilities, everything);
        } else if object.types.contains(Types::PLANESWALKER) {
            self.side[F::Planeswalkers] += 1.0;
            self.side[F::Loyalty] += up_to(object.loyalty, 12);
        } else if !object.attached_to.is_none() {
            let is_on_theirs =
                |host: &ObjectView| host.entity == object.attached_to && host.controller != object.controller;
            self.side[F::Attachments] += 1.0;
            self.side[F::Curses] += flag(everything.iter().any(is_on_theirs));
        } else if !is_land {
            self.side[F::Permanents] += 1.0;
            self.side[F::PermanentCost] += up_to(object.mana_value, 7);
        }
    }

    /// Returns their worth, and whether one makes mana.
    fn add_abilities(&mut self, object: &ObjectView, face: &FaceSummary) -> (f32, bool) {
        let mut ids = face.abilities.as_slice();
        if object.status.contains(Status::ALTERED) {
            self.ability_ids.clear();
            self.view.abilities(object.entity, self.ability_ids);
            ids = self.ability_ids;
        }
        let (cards, side) = (self.cards, &mut *self.side);
        let (mut total, mut makes_mana) = (0.0, false);
        let is_plain_land = object.types & (Types::LAND | Types::CREATURE) == Types::LAND;
        for ability in cards.abilities(ids).filter(|ability| ability.zone == Zone::BATTLEFIELD) {
            let is_final =
                ability.timing.contains(Timing::LEAVES) || ability.cost.flags.contains(CostFlags::SPEND_SELF);
            match ability.kind {
                AbilityKind::MANA | AbilityKind::ACTIVATED if object.rules.contains(Rules::CANT_ACTIVATE) => {
                }
                AbilityKind::MANA => makes_mana = true,
                AbilityKind::PROTECTION => {
                    side[F::Keywords] += 0.12;
                    side[F::Resilient] += 0.5;
                }
                AbilityKind::LANDWALK => side[F::Keywords] += 0.06,
                // What it does to itself or to its host shows in their own characteristics.
                AbilityKind::STATIC => {
                    let spreads = |it: &EffectSummary| !matches!(it.whom, Whom::SOURCE | Whom::ATTACHED);
                    let spreads = flag(ability.effects.iter().any(spreads));
                    side[F::Statics] += spreads;
                    total += 0.25 * spreads;
                }
                AbilityKind::ACTIVATED | AbilityKind::TRIGGERED | AbilityKind::REPLACEMENT => {
                    if ability.timing.intersects(Timing::ENTERS | Timing::TURNED_UP) && !is_final {
                        continue;
                    }
                    if ability.effects.first().is_some_and(|effect| effect.kind == EffectKind::ATTACH) {
                        side[F::Equipment] += 1.0;
                    }
                    let times = if is_final { 0.4 } else { frequency(ability) };
                    cards.each_role(ability, times, |role, worth| {
                        let gain = if role == Role::Drawback { -0.5 * worth } else { worth };
                        total += gain;
                        if is_final {
                            side[F::Legacy] += gain;
                        } else if !is_plain_land {
                            *role.among(F::BoardRemoval, side) += worth;
                        }
                    });
                }
                _ => {}
            }
        }
        let total = total.clamp(-MOST_ABILITIES, MOST_ABILITIES);
        side[if is_plain_land { F::LandAbilities } else { F::Abilities }] += total;
        (total, makes_mana)
    }

    fn add_creature(&mut self, object: &ObjectView, abilities: f32, everything: &[ObjectView]) {
        use Keywords as K;
        let (keywords, rules) = (object.keywords, object.rules);
        let is_stuck = rules.contains(Rules::DOESNT_UNTAP) && object.status.contains(Status::TAPPED);
        let is_wall = keywords.contains(K::DEFENDER) && !rules.contains(Rules::IGNORES_DEFENDER);
        let attacks = !(is_stuck || is_wall || rules.contains(Rules::CANT_ATTACK));
        let blocks = !(is_stuck || rules.contains(Rules::CANT_BLOCK));
        let (offence, defence) = match (attacks, blocks) {
            (true, true) => (1.0, 1.0),
            (true, false) => (1.0, 0.6),
            (false, true) => (0.4, 0.7),
            (false, false) => (0.0, 0.1),
        };
        let mut worth = abilities;
        if let Some((power, toughness)) = self.lasting_size(object, everything) {
            let side = &mut *self.side;
            let strength = offence * up_to(power, 20);
            let evasive = flag(attacks) * strength * evasion(keywords, rules);
            let extras = defence * keyword_worth(keywords, strength);
            worth += (offence + defence) / 2.0 * body(power, toughness) + 0.08 * evasive + extras;
            side[F::Creatures] += defence;
            side[F::Power] += strength;
            side[F::Toughness] += defence * up_to(toughness, 12);
            side[F::Evasion] += evasive;
            side[F::Keywords] += extras;
            side[F::CreatureCost] += defence * up_to(object.mana_value, 8);
            side[F::BestCreature] = side[F::BestCreature].max(worth);
            side[F::Tokens] += flag(object.status.contains(Status::TOKEN));
            side[F::FaceDown] += flag(object.status.contains(Status::FACE_DOWN));
            side[F::Fragile] += flag(toughness <= 1);
            side[F::Walls] += flag(blocks && !attacks);
            side[F::AirDefence] +=
                flag(blocks && keywords.intersects(K::FLYING | K::REACH)) * up_to(toughness, 6);
            side[F::Resilient] += flag(keywords.intersects(K::SHROUD | K::HEXPROOF | K::INDESTRUCTIBLE));
        }
        self.fighters.push(Fighter::new(object, attacks, blocks, worth));
    }

    /// A creature's size once this turn is over; none if it won't be a creature. The view doesn't
    /// say how long an effect lasts, so a change that nothing on the battlefield explains is taken to end.
    #[inline]
    fn lasting_size(&self, object: &ObjectView, everything: &[ObjectView]) -> Option<(i32, i32)> {
        let (face, size) = (self.cards.face(object.face), (object.power, object.toughness));
        let could_explain = |other: &ObjectView| {
            let resizes = |effect: &EffectSummary| {
                matches!(effect.kind, EffectKind::BOOST | EffectKind::SET_SIZE)
                    && effect.lasting != Lasting::THIS_TURN
                    && ![counters::PLUS_ONE, counters::MINUS_ONE].contains(&effect.symbol)
                    && (other.entity == object.entity
                        || !matches!(effect.whom, Whom::SOURCE | Whom::ATTACHED))
            };
            let mut abilities = self.cards.abilities(&self.cards.face(other.face).abilities);
            other.attached_to == object.entity || abilities.any(|it| it.effects.iter().any(resizes))
        };
        let is_printed = face.types.contains(Types::CREATURE);
        // A size of `*` is printed as 0.
        let is_defined = is_printed && (face.toughness == 0 || self.has_defined_power(face));
        if size == (face.power, face.toughness) || is_defined || everything.iter().any(could_explain) {
            return Some(size);
        }
        let counters = |kind| self.view.counters(object.entity, kind);
        let change = counters(counters::PLUS_ONE).saturating_sub(counters(counters::MINUS_ONE));
        is_printed.then(|| (face.power.saturating_add(change), face.toughness.saturating_add(change)))
    }

    #[inline]
    fn has_defined_power(&self, face: &FaceSummary) -> bool {
        face.power == 0 && self.cards.abilities(&face.abilities).any(|it| it.kind == AbilityKind::OTHER)
    }
}
