//! What each player's next attack would come to.

use crate::{Feature as F, Side, flag};
use hotcast_plugin_api::magic::*;

/// Only so many creatures a side, the strongest, are matched one against another.
const MATCHED: usize = 32;
const LARGEST: i32 = 1000;

#[derive(Clone, Copy)]
pub struct Fighter {
    entity: Entity,
    pub keywords: Keywords,
    rules: Rules,
    status: Status,
    power: i32,
    pub toughness: i32,
    pub worth: f32,
    colors: Colors,
    is_artifact: bool,
    attacks: bool,
    blocks: bool,
}

impl Fighter {
    #[inline]
    pub fn new(object: &ObjectView, attacks: bool, blocks: bool, worth: f32) -> Fighter {
        Fighter {
            entity: object.entity,
            keywords: object.keywords,
            rules: object.rules,
            status: object.status,
            power: object.power.clamp(0, LARGEST),
            toughness: object.toughness.clamp(0, LARGEST),
            worth,
            colors: object.colors,
            is_artifact: object.types.contains(Types::ARTIFACT),
            attacks,
            blocks,
        }
    }

    fn has(&self, keywords: Keywords) -> bool {
        self.keywords.intersects(keywords)
    }

    fn is_tapped(&self) -> bool {
        self.status.contains(Status::TAPPED)
    }

    fn can_attack_now(&self) -> bool {
        !self.is_tapped() && (!self.status.contains(Status::SICK) || self.has(Keywords::HASTE))
    }

    fn damage(&self) -> i32 {
        self.power << i32::from(self.has(Keywords::DOUBLE_STRIKE))
    }

    #[inline]
    fn can_block(&self, attacker: &Fighter, view: &MagicRef) -> bool {
        use Keywords as K;
        if (self.status | attacker.status).contains(Status::SPECIAL) {
            return view.can_block(self.entity, attacker.entity);
        }
        let evades = |keyword, is_met: bool| attacker.has(keyword) && !is_met;
        !(attacker.rules.contains(Rules::UNBLOCKABLE)
            || evades(K::FLYING, self.has(K::FLYING | K::REACH))
            || evades(K::HORSEMANSHIP, self.has(K::HORSEMANSHIP))
            || evades(K::FEAR, self.is_artifact || self.colors.contains(Colors::BLACK))
            || evades(K::INTIMIDATE, self.is_artifact || self.colors.intersects(attacker.colors))
            || evades(K::SKULK, self.power <= attacker.power)
            || attacker.has(K::SHADOW) != self.has(K::SHADOW))
    }

    /// Whether it destroys `other` in combat, one against one.
    fn kills(&self, other: &Fighter) -> bool {
        let is_fatal = |from: &Fighter, damage: i32, to: &Fighter| {
            let needed = if from.has(Keywords::DEATHTOUCH) { 1 } else { to.toughness };
            damage >= needed && !to.has(Keywords::INDESTRUCTIBLE)
        };
        let is_quick = |fighter: &Fighter| fighter.has(Keywords::FIRST_STRIKE | Keywords::DOUBLE_STRIKE);
        let dies_first = is_quick(other) && !is_quick(self) && is_fatal(other, other.power, self);
        !dies_first && is_fatal(self, self.damage(), other)
    }
}

/// When a player next attacks.
#[derive(Clone, Copy, PartialEq)]
pub enum When {
    ThisTurn,
    /// Before the defender untaps.
    Next,
    /// After the defender has untapped and attacked.
    Later,
}

/// Puts the strongest first.
#[inline]
pub fn rank(fighters: &mut [Fighter]) {
    fighters.sort_unstable_by_key(|it| (-it.damage(), -it.toughness, it.entity));
}

pub struct Attack<'a> {
    /// Both as [`rank`] leaves them.
    pub attackers: &'a [Fighter],
    pub defenders: &'a [Fighter],
    pub when: When,
    /// The defender's, at least 1.
    pub life: f32,
}

impl Attack<'_> {
    fn ready(&self) -> impl Iterator<Item = &Fighter> {
        self.attackers.iter().filter(|it| it.attacks && (self.when != When::ThisTurn || it.can_attack_now()))
    }

    /// A bit for each defender that can block.
    fn blockers(&self) -> u32 {
        let is_free = |it: &Fighter| it.blocks && (self.when == When::Later || !it.is_tapped());
        let matched = self.defenders.iter().take(MATCHED).enumerate();
        matched.fold(0, |bits, (index, it)| bits | u32::from(is_free(it)) << index)
    }

    /// Fills in the attacker's clock, and returns the damage that gets through.
    #[inline]
    pub fn all_out(&self, view: &MagicRef, side: &mut Side) -> f32 {
        let (mut free, mut through) = (self.blockers(), 0i32);
        let mut spare = self.defenders.len().saturating_sub(MATCHED);
        for attacker in self.ready() {
            // The weakest blocker goes first, and a flier only if no other will do.
            let able = bits(free).filter(|&index| self.defenders[index].can_block(attacker, view));
            let guards_air = |index: &usize| self.defenders[*index].has(Keywords::FLYING | Keywords::REACH);
            through += match able.min_by_key(guards_air) {
                Some(index) => {
                    free &= !(1 << index);
                    let excess = attacker.damage() - self.defenders[index].toughness;
                    if attacker.has(Keywords::TRAMPLE) { excess.max(0) } else { 0 }
                }
                None if spare > 0 && !attacker.has(Keywords::FLYING) => {
                    spare -= 1;
                    0
                }
                None => attacker.damage(),
            };
        }
        let through = through as f32;
        side[F::Clock] = (through / self.life).min(1.0);
        side[if self.when == When::Later { F::Threat } else { F::Lethal }] = flag(through >= self.life);
        through
    }

    /// Fills in how the attackers fare against single blockers.
    pub fn duels(&self, view: &MagicRef, side: &mut Side, defender: &mut Side) {
        let blockers = self.blockers();
        for attacker in self.ready() {
            let (mut is_blockable, mut is_killed, mut is_outclassed) = (false, false, false);
            for blocker in bits(blockers).map(|index| &self.defenders[index]) {
                if blocker.can_block(attacker, view) {
                    let kills = blocker.kills(attacker);
                    is_blockable = true;
                    is_killed |= kills;
                    is_outclassed |= kills && !attacker.kills(blocker);
                }
            }
            let damage = attacker.damage().min(20) as f32;
            side[F::Ready] += damage;
            side[F::Unblockable] += damage * flag(!is_blockable);
            side[F::Safe] += damage * flag(!is_killed);
            side[F::Outclassed] += damage * flag(is_outclassed);
        }
        side[F::Pressure] = (side[F::Ready] / self.life).min(1.0);
        side[F::SafeClock] = (side[F::Safe] / self.life).min(1.0);
        defender[F::Blockers] = blockers.count_ones() as f32;
    }
}

/// The indices of the bits that are set, from the highest.
fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = set.checked_ilog2()?;
        set &= !(1 << index);
        Some(index as usize)
    })
}
