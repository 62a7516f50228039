//! One attacker against its blockers.

use crate::sketch::Unit;
use crate::table::Table;
use hotcast_plugin_api::magic::{EffectSummary, Keywords as K, Rules, Status, Types};
use smallvec::SmallVec;

/// The keywords that make a fight more than an exchange of blows.
const FIGHTING: K = K::FIRST_STRIKE
    .union(K::DOUBLE_STRIKE)
    .union(K::DEATHTOUCH)
    .union(K::LIFELINK)
    .union(K::TRAMPLE)
    .union(K::INDESTRUCTIBLE);

#[derive(Clone, Copy, Default)]
pub struct Clash {
    pub attacker_dies: bool,
    /// A bit for each of the first blockers that dies.
    killed: u64,
    /// Damage to whoever is attacked.
    pub through: i32,
    pub attacker_heals: i32,
    pub defender_heals: i32,
}

impl Clash {
    #[inline]
    pub fn kills(&self, position: usize) -> bool {
        position < 64 && self.killed >> position & 1 != 0
    }
}

#[inline]
fn blow(unit: &Unit) -> i32 {
    if unit.disarmed { 0 } else { (unit.power + unit.edge).max(0) }
}

/// The damage that an attacker deals if it isn't blocked.
#[inline]
pub fn punch(unit: &Unit) -> i32 {
    if unit.disarmed { 0 } else { unit.power.max(0) << u32::from(unit.has(K::DOUBLE_STRIKE)) }
}

/// An attacker with no blockers, though it may have had some.
#[inline]
pub fn unopposed(attacker: &Unit) -> Clash {
    let stopped = attacker.is(Status::BLOCKED) && !attacker.has(K::TRAMPLE);
    let through = if stopped { 0 } else { punch(attacker) };
    Clash { through, attacker_heals: if attacker.has(K::LIFELINK) { through } else { 0 }, ..Clash::default() }
}

/// Whether a creature only gives and takes ordinary damage.
#[inline]
fn is_plain(unit: &Unit) -> bool {
    !unit.has(FIGHTING) && !unit.is(Status::SPECIAL | Status::REGENERATING) && unit.ward.is_empty()
}

/// An attacker with one blocker.
#[inline(always)]
pub fn duel(table: &Table, attacker: &Unit, blocker: &Unit) -> Clash {
    if !(is_plain(attacker) & is_plain(blocker)) {
        return duel_with_keywords(table, attacker, blocker);
    }
    let kills = |unit: &Unit, other: &Unit| blow(unit) >= other.health() + other.shield;
    Clash {
        attacker_dies: kills(blocker, attacker),
        killed: kills(attacker, blocker).into(),
        ..Clash::default()
    }
}

/// The attacker kills the blockers that it can, in the order given (rule 510).
#[inline(never)]
pub fn clash<'a>(table: &Table, attacker: &Unit, gang: impl Iterator<Item = &'a Unit> + Clone) -> Clash {
    let (mut plain, mut left, mut hurt, mut killed) = (is_plain(attacker), blow(attacker), 0, 0);
    for (position, blocker) in gang.clone().enumerate().take(64) {
        plain &= is_plain(blocker);
        hurt += blow(blocker);
        if blocker.health() + blocker.shield <= left {
            left -= blocker.health() + blocker.shield;
            killed |= 1 << position;
        }
    }
    if plain {
        return Clash {
            attacker_dies: hurt >= attacker.health() + attacker.shield,
            killed,
            ..Clash::default()
        };
    }
    let (mut members, mut health) = (SmallVec::<[&Unit; 4]>::new(), SmallVec::<[i32; 4]>::new());
    for blocker in gang {
        members.push(blocker);
        health.push(blocker.health());
    }
    clash_with_keywords(table, attacker, &members, &mut health)
}

/// With one blocker the loops fold away.
#[inline(never)]
fn duel_with_keywords(table: &Table, attacker: &Unit, blocker: &Unit) -> Clash {
    clash_with_keywords(table, attacker, &[blocker], &mut [blocker.health()])
}

/// How much of each blow from `source` never reaches `to`.
#[inline]
pub fn prevented(table: &Table, source: &Unit, to: &Unit, combat: bool) -> i32 {
    if to.ward.intersects(source.colors) {
        EffectSummary::ALL
    } else if (source.status | to.status).contains(Status::SPECIAL) {
        table.prevented(source.entity, to.entity, combat).min(EffectSummary::ALL)
    } else {
        0
    }
}

fn strikes(unit: &Unit, first: bool) -> bool {
    unit.has(K::DOUBLE_STRIKE) || unit.has(K::FIRST_STRIKE) == first
}

/// Whether lethal damage from `source` puts `unit` in the graveyard.
fn is_mortal(unit: &Unit, source: &Unit) -> bool {
    source.has(K::WITHER | K::INFECT) || !(unit.has(K::INDESTRUCTIBLE) || unit.is(Status::REGENERATING))
}

#[inline(always)]
fn clash_with_keywords(table: &Table, attacker: &Unit, gang: &[&Unit], health: &mut [i32]) -> Clash {
    let mut clash = Clash::default();
    let (mut own_health, mut own_shield) = (attacker.health(), attacker.shield);
    for first in [true, false] {
        let attacker_stands = own_health > 0 || attacker.has(K::INDESTRUCTIBLE);
        if !attacker_stands {
            break;
        }
        for (blocker, _) in
            gang.iter().zip(&*health).filter(|(it, health)| **health > 0 && strikes(it, first))
        {
            let raw = (blow(blocker) - prevented(table, blocker, attacker, true)).max(0);
            let dealt = (raw - own_shield).max(0);
            own_shield -= raw - dealt;
            own_health -= if dealt > 0 && blocker.has(K::DEATHTOUCH) { dealt.max(own_health) } else { dealt };
            clash.attacker_dies |= dealt > 0 && own_health <= 0 && is_mortal(attacker, blocker);
            clash.defender_heals += if blocker.has(K::LIFELINK) { dealt } else { 0 };
        }
        if !strikes(attacker, first) {
            continue;
        }
        let power = blow(attacker);
        let lethal = |health: i32| if attacker.has(K::DEATHTOUCH) { health.min(1) } else { health };
        let in_the_way: i32 = health.iter().map(|&health| lethal(health.max(0))).sum();
        let through = if attacker.has(K::TRAMPLE) { (power - attacker.edge - in_the_way).max(0) } else { 0 };
        let mut left = power - through;
        let mut lands = false;
        for (position, blocker) in gang.iter().enumerate() {
            if health[position] <= 0 {
                continue;
            }
            let lost = prevented(table, attacker, blocker, true) + blocker.shield;
            lands |= lost < power;
            let needed = lethal(health[position]) + lost;
            if needed <= left && (is_mortal(blocker, attacker) || !blocker.has(K::INDESTRUCTIBLE)) {
                left -= needed;
                health[position] = 0;
                clash.killed |= u64::from(position < 64 && is_mortal(blocker, attacker)) << (position % 64);
            } else if position + 1 == gang.len() && !blocker.has(K::INDESTRUCTIBLE) {
                health[position] -= (left - lost).max(0);
            }
        }
        clash.through += through;
        if attacker.has(K::LIFELINK) {
            clash.attacker_heals += if lands { power } else { through };
        }
    }
    clash
}

/// Fear, intimidate, shadow, horsemanship and skulk (rule 702).
pub fn passes_rare_evasion(blocker: &Unit, attacker: &Unit) -> bool {
    use hotcast_plugin_api::magic::Colors;
    let artifact = blocker.types.contains(Types::ARTIFACT);
    let shadow_fits = attacker.has(K::SHADOW) == blocker.has(K::SHADOW)
        || (attacker.has(K::SHADOW) && blocker.rules.contains(Rules::BLOCKS_SHADOW));
    shadow_fits
        && (!attacker.has(K::FEAR) || artifact || blocker.colors.contains(Colors::BLACK))
        && (!attacker.has(K::INTIMIDATE) || artifact || blocker.colors.intersects(attacker.colors))
        && (!attacker.has(K::HORSEMANSHIP) || blocker.has(K::HORSEMANSHIP))
        && (!attacker.has(K::SKULK) || blocker.power <= attacker.power)
}
