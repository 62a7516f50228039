//! One player's hand.

use crate::board::Supply;
use crate::cards::{Cards, Role, amount, body, evasion, keyword_worth};
use crate::combat::Fighter;
use crate::{Feature as F, Side, flag, up_to};
use hotcast_plugin_api::magic::*;

/// What a card that can't be seen adds: about the mean of the cards that players hold.
const UNSEEN: [(F, f32); 13] = [
    (F::HandLands, 0.3),
    (F::Spells, 0.7),
    (F::SpellCost, 2.2),
    (F::HandCreatures, 0.3),
    (F::HandBodies, 0.3),
    (F::HandRemoval, 0.08),
    (F::HandDisruption, 0.05),
    (F::HandCards, 0.05),
    (F::HandPump, 0.03),
    (F::HandCounters, 0.03),
    (F::Castable, 0.45),
    (F::TooDear, 0.15),
    (F::SpendNext, 0.4),
];

/// Counts the `seen` cards of a hand of `size`, and takes the rest as average.
#[inline]
pub fn count(seen: &[ObjectView], size: u32, side: &mut Side) {
    for card in seen {
        let is_spell = flag(!card.types.contains(Types::LAND));
        side[F::HandLands] += 1.0 - is_spell;
        side[F::Spells] += is_spell;
        side[F::SpellCost] += is_spell * up_to(card.mana_value, 6);
    }
    let unseen = (size as usize).saturating_sub(seen.len()) as f32;
    if unseen > 0.0 {
        UNSEEN.iter().for_each(|&(feature, mean)| side[feature] += unseen * mean);
    }
}

/// What the cards could do on this board.
pub struct Hand<'a> {
    pub cards: Cards<'a>,
    pub seen: &'a [ObjectView],
    pub supply: Supply,
    pub own: &'a [Fighter],
    pub theirs: &'a [Fighter],
    /// It is this player's turn, and not too late for a creature.
    pub is_own_turn: bool,
    pub has_played_land: bool,
}

impl Hand<'_> {
    /// Fills in the hand's features, and returns the damage that it could deal to the opponent.
    pub fn weigh(&self, side: &mut Side) -> f32 {
        let mut eventual = self.supply;
        for land in self.seen.iter().filter(|card| card.types.contains(Types::LAND)) {
            eventual.add(self.cards.face(land.face).mana_colors, false);
        }
        let lands = eventual.sources - self.supply.sources;
        let drop = i32::from(self.is_own_turn && !self.has_played_land && lands > 0);
        let next_turn = self.supply.sources + lands.min(drop + 1);
        let shortage = (5.0 - self.supply.sources as f32 - side[F::HandLands]).max(0.0);
        side[F::LandDrop] = drop as f32;
        side[F::LandShortage] = shortage * shortage / 5.0;
        side[F::Colors] = eventual.colors.iter().map(|count| flag(*count > 0)).sum();

        // How many permanents there are of each mana value.
        let mut curve = [0; 10];
        let (mut burn, mut answered) = (0.0, 0);
        for card in self.seen.iter().filter(|card| !card.types.contains(Types::LAND)) {
            let (face, cost) = (self.cards.face(card.face), card.mana_value);
            let has_colors =
                face.cost.pips.iter().zip(eventual.colors).all(|(&need, have)| i32::from(need) <= have);
            let is_castable = has_colors && cost <= next_turn;
            side[F::Castable] += flag(is_castable);
            side[F::TooDear] += flag(cost > eventual.sources);
            side[F::OffColor] += flag(!has_colors);
            let wait =
                (cost - next_turn).max(0) + (cost - eventual.sources).max(0) + 2 * i32::from(!has_colors);
            let share = 3.0 / (3.0 + wait as f32);
            self.add_roles(card, face, share, side);
            if has_colors && card.types.intersects(Types::PERMANENT) {
                curve[cost.clamp(0, 9) as usize] += 1;
            }
            if is_castable {
                burn += self.aim(face, next_turn - cost, &mut answered, side);
            }
        }
        let now = if self.is_own_turn { self.supply.untapped + drop } else { 0 };
        side[F::SpendNow] += spend(&mut curve, now);
        side[F::SpendNext] += spend(&mut curve, next_turn);
        burn
    }

    fn add_roles(&self, card: &ObjectView, face: &FaceSummary, share: f32, side: &mut Side) {
        if card.types.contains(Types::PLANESWALKER) {
            side[F::HandPlaneswalkers] += share;
            return;
        }
        if card.types.contains(Types::CREATURE) {
            let power = up_to(card.power, 20);
            let extras =
                keyword_worth(card.keywords, power) + 0.08 * power * evasion(card.keywords, card.rules);
            side[F::HandCreatures] += 1.0;
            side[F::HandBodies] += share * (body(card.power, card.toughness) + extras);
        }
        for ability in self.cards.abilities(&face.abilities) {
            let times = if acts_at_once(ability) { share } else { 0.6 * share };
            match ability.effects.first() {
                Some(effect) if effect.kind == EffectKind::COUNTER => side[F::HandCounters] += times,
                _ if ability.kind == AbilityKind::MANA => {}
                _ => self
                    .cards
                    .each_role(ability, times, |role, worth| *role.among(F::HandRemoval, side) += worth),
            }
        }
    }

    /// Gives a card's removal the best creature that no other card has taken, and returns its burn.
    fn aim(&self, face: &FaceSummary, spare_mana: i32, answered: &mut u64, side: &mut Side) -> f32 {
        let mut burn = 0.0f32;
        let abilities = self.cards.abilities(&face.abilities).filter(|ability| acts_at_once(ability));
        for effect in abilities.flat_map(|ability| &ability.effects) {
            let uses_x = effect.flags.contains(EffectFlags::USES_X);
            let size = if uses_x { spare_mana as f32 } else { amount(effect) };
            let kills = |victim: &Fighter| match effect.kind {
                EffectKind::DAMAGE | EffectKind::DESTROY
                    if victim.keywords.contains(Keywords::INDESTRUCTIBLE) =>
                {
                    false
                }
                EffectKind::DAMAGE => size >= victim.toughness as f32,
                EffectKind::BOOST if effect.toughness < 0 => effect.toughness <= -victim.toughness,
                _ => true,
            };
            match self.cards.appraise(effect).0 {
                Role::Removal => {
                    let is_open = |(index, it): &(usize, &Fighter)| {
                        *answered >> index & 1 == 0
                            && !it.keywords.intersects(Keywords::SHROUD | Keywords::HEXPROOF)
                    };
                    let victims = self.theirs.iter().take(64).enumerate().filter(is_open);
                    let best =
                        victims.filter(|(_, it)| kills(it)).max_by(|a, b| a.1.worth.total_cmp(&b.1.worth));
                    if let Some((index, victim)) = best {
                        *answered |= 1 << index;
                        side[F::Answers] += victim.worth;
                    }
                    // Only "any target" names both of these.
                    let hits_players = effect.aimed_at.contains(Types::CREATURE | Types::PLANESWALKER);
                    burn = burn.max(size * flag(effect.kind == EffectKind::DAMAGE && hits_players));
                }
                Role::Sweep => {
                    let lost =
                        |all: &[Fighter]| all.iter().filter(|it| kills(it)).map(|it| it.worth).sum::<f32>();
                    side[F::SweepGain] = side[F::SweepGain].max(lost(self.theirs) - lost(self.own));
                }
                Role::Drain if effect.kind != EffectKind::MILL => burn = burn.max(size),
                _ => {}
            }
        }
        burn
    }
}

/// Whether casting the card is enough to make the ability act, as with a spell or an Aura.
fn acts_at_once(ability: &AbilitySummary) -> bool {
    let is_on_host = |effect: &EffectSummary| effect.whom == Whom::ATTACHED;
    ability.kind == AbilityKind::SPELL
        || ability.timing.contains(Timing::ENTERS)
        || ability.kind == AbilityKind::STATIC && ability.effects.iter().any(is_on_host)
}

/// Takes from the curve what this much mana pays for, dearest first, and returns its cost.
fn spend(curve: &mut [i32; 10], mana: i32) -> f32 {
    let mut left = mana;
    for (cost, count) in (1..10i32).zip(&mut curve[1..]).rev() {
        while *count > 0 && cost <= left {
            *count -= 1;
            left -= cost;
        }
    }
    (mana - left) as f32
}
