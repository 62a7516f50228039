//! What a card's abilities are worth, from their summaries. Nothing is cached: a reload may put
//! other cards behind the same ids.

use crate::{Feature, Side, up_to};
use hotcast_plugin_api::magic::*;

/// What an effect is good for, in the order of the `Board…` and `Hand…` features.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Removal,
    Sweep,
    Disruption,
    Cards,
    Tokens,
    Pump,
    Shield,
    Drain,
    Healing,
    Other,
    Drawback,
}

impl Role {
    /// Its feature in the group that starts at `first`.
    #[inline]
    pub fn among(self, first: Feature, side: &mut Side) -> &mut f32 {
        &mut side.0[first as usize + self as usize]
    }
}

/// The faces and abilities of a match.
#[derive(Clone, Copy)]
pub struct Cards<'a> {
    pub faces: &'a [FaceSummary],
    pub summaries: &'a [AbilitySummary],
}

impl<'a> Cards<'a> {
    #[inline]
    pub fn face(self, face: FaceId) -> &'a FaceSummary {
        self.faces.get(face.0 as usize).unwrap_or(&self.faces[0])
    }

    #[inline]
    pub fn abilities(self, ids: &[AbilityId]) -> impl Iterator<Item = &'a AbilitySummary> {
        ids.iter().filter_map(move |id| self.summaries.get(id.0 as usize))
    }

    /// An effect's role, and what doing it once is worth to its controller.
    pub fn appraise(self, effect: &EffectSummary) -> (Role, f32) {
        use EffectKind as K;
        let amount = amount(effect);
        let on_creatures = effect.aimed_at.contains(Types::CREATURE);
        let harms = effect.intent == Intent::HARMS;
        let (role, worth) = match effect.kind {
            K::MOVE if !harms => (Role::Cards, if effect.zone == Zone::BATTLEFIELD { 0.8 } else { 0.5 }),
            K::MOVE if effect.zone == Zone::HAND => (Role::Disruption, 0.35),
            K::DESTROY | K::SACRIFICE | K::MOVE | K::FIGHT if on_creatures => (Role::Removal, 0.8),
            K::DESTROY | K::SACRIFICE | K::MOVE => (Role::Disruption, 0.45),
            K::CONTROL if effect.lasting != Lasting::THIS_TURN => (Role::Removal, 1.4),
            K::DAMAGE if on_creatures => (Role::Removal, 0.3 + 0.13 * amount.min(5.0)),
            K::BOOST if effect.toughness < 0 => {
                (Role::Removal, 0.3 + 0.13 * up_to(effect.toughness.saturating_neg(), 5))
            }
            K::BOOST if harms && effect.lasting != Lasting::THIS_TURN => (Role::Removal, 0.6),
            K::BOOST => {
                let size = 0.08 * amount + 0.06 * up_to(effect.toughness, 6);
                (Role::Pump, 0.1 + if effect.lasting == Lasting::THIS_TURN { size } else { 2.0 * size })
            }
            K::GRANT | K::SET_SIZE => (Role::Pump, 0.15),
            K::COUNTER => (Role::Disruption, 0.6),
            K::DISCARD => (Role::Disruption, 0.35 * amount.min(3.0)),
            K::DRAW => (Role::Cards, 0.5 * amount.min(4.0)),
            K::SEARCH => (Role::Cards, if effect.types == Types::LAND { 0.3 } else { 0.6 }),
            K::TOKENS => {
                let token = self.face(effect.face);
                (Role::Tokens, amount.min(4.0) * body(token.power, token.toughness))
            }
            K::COPY | K::EXTRA_TURN => (Role::Tokens, 0.8),
            K::DAMAGE | K::LOSE_LIFE => (Role::Drain, 0.08 * amount),
            K::MILL => (Role::Drain, 0.02 * amount),
            K::GAIN_LIFE => (Role::Healing, 0.06 * amount),
            K::TAP | K::REGENERATE | K::DISARM => (Role::Shield, 0.35),
            K::PREVENT => (Role::Shield, 0.15 + 0.04 * amount),
            K::ATTACH | K::ENTER_TAPPED | K::COUNTERS => (Role::Other, 0.0),
            _ => (Role::Other, 0.15),
        };
        match effect.whom {
            Whom::SOURCE | Whom::YOU | Whom::CHOSEN if harms => (Role::Drawback, worth),
            Whom::OPPONENT if effect.intent == Intent::HELPS => (Role::Drawback, worth),
            Whom::EACH_PLAYER => (Role::Other, 0.1),
            Whom::EACH if role == Role::Removal => (Role::Sweep, worth),
            _ => (role, worth),
        }
    }

    /// Shows `add` the role and worth of each effect, `times` over. Modes are alternatives, so they share.
    #[inline]
    pub fn each_role(self, ability: &AbilitySummary, times: f32, mut add: impl FnMut(Role, f32)) {
        let times = if ability.modes > 1 { times * 1.2 / f32::from(ability.modes) } else { times };
        for effect in &ability.effects {
            let (role, worth) = self.appraise(effect);
            let is_doubtful = effect.flags.intersects(EffectFlags::CONDITIONAL | EffectFlags::IF_PAID);
            add(role, worth * if is_doubtful { 0.6 * times } else { times });
        }
    }
}

/// An effect's amount, with a guess for X.
#[inline]
pub fn amount(effect: &EffectSummary) -> f32 {
    if effect.flags.contains(EffectFlags::USES_X) { 4.0 } else { up_to(effect.amount, 8) }
}

/// What a plain creature of this size is worth.
#[inline]
pub fn body(power: i32, toughness: i32) -> f32 {
    0.4 + 0.15 * up_to(power, 20) + 0.1 * up_to(toughness, 20)
}

/// How often a permanent's ability is used, where 1 is a tap ability that costs nothing else.
#[inline]
pub fn frequency(ability: &AbilitySummary) -> f32 {
    let cost = &ability.cost;
    let mut frequency = match ability.kind {
        AbilityKind::ACTIVATED => 4.0 / (4.0 + cost.mana.total as f32),
        _ if ability.timing.contains(Timing::EACH_TURN) => 1.0,
        _ => 0.6,
    };
    let is_limited = cost.counters < 0 || cost.life > 0 || cost.taps > 0;
    if is_limited || ability.timing.contains(Timing::CONDITIONAL) {
        frequency *= 0.5;
    }
    if cost.sacrifices > 0 || cost.discards > 0 || cost.returns > 0 {
        frequency *= 0.35;
    }
    frequency
}

/// The share of a creature's power that counts as evasive.
#[inline]
pub fn evasion(keywords: Keywords, rules: Rules) -> f32 {
    use Keywords as K;
    if rules.contains(Rules::UNBLOCKABLE) {
        1.2
    } else if keywords.intersects(K::FLYING | K::HORSEMANSHIP | K::SHADOW) {
        1.0
    } else if keywords.intersects(K::FEAR | K::INTIMIDATE) {
        0.7
    } else if keywords.intersects(K::MENACE | K::SKULK | K::TRAMPLE) {
        0.35
    } else {
        0.0
    }
}

/// What keywords other than evasion add to a creature of this power.
#[inline]
pub fn keyword_worth(keywords: Keywords, power: f32) -> f32 {
    use Keywords as K;
    // The keywords, what having one is worth, and what it adds to each point of power.
    const WORTH: [(Keywords, f32, f32); 8] = [
        (K::FIRST_STRIKE, 0.04, 0.05),
        (K::DOUBLE_STRIKE, 0.06, 0.16),
        (K::DEATHTOUCH, 0.25, 0.0),
        (K::LIFELINK, 0.02, 0.08),
        (K::VIGILANCE, 0.04, 0.03),
        (K::REACH.union(K::WITHER).union(K::INFECT), 0.06, 0.01),
        (K::INDESTRUCTIBLE, 0.45, 0.02),
        (K::SHROUD.union(K::HEXPROOF), 0.1, 0.02),
    ];
    if (keywords - K::FLYING).is_empty() {
        return 0.0;
    }
    WORTH.iter().filter(|row| keywords.intersects(row.0)).map(|(_, flat, each)| flat + each * power).sum()
}
