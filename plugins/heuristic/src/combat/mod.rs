//! Fights, blocks and attacks.

mod arm;
pub mod attack;
mod block;
pub mod clash;
mod effort;
mod survive;

use crate::sketch::{LETHAL_POISON, NOBODY, Seat, Sketch, Unit, Units};
use crate::table::{Side, Table};
use crate::worth;
pub use arm::{arm, has_attack_trigger};
use clash::{Clash, clash};
pub use effort::Effort;
use hotcast_plugin_api::magic::{Keywords, Rules, Status, Timing};
use smallvec::SmallVec;

/// Indices of units.
pub type List = SmallVec<[u32; 12]>;
/// For each of a battle's blockers, the unit that it blocks or [`NOBODY`].
pub type Blocks = List;

/// With more than this on both sides, blocks are found by methods whose cost grows only with their number.
const CROWD: usize = 24;

/// The indices of the units that fit.
#[inline]
pub fn list(units: &[Unit], fits: impl Fn(&Unit) -> bool) -> List {
    let mut found = List::new();
    for (index, unit) in units.iter().enumerate() {
        if fits(unit) {
            found.push(index as u32);
        }
    }
    found
}

/// The indices in order of rank, and then of index.
#[inline]
fn ranked(indices: impl Iterator<Item = u32>, rank: impl Fn(u32) -> i32) -> List {
    // One word for each sorts quickest.
    let mut keys = SmallVec::<[i64; 12]>::new();
    indices.for_each(|index| keys.push(i64::from(rank(index)) << u32::BITS | i64::from(index)));
    keys.sort_unstable();
    let mut sorted = List::new();
    keys.iter().for_each(|key| sorted.push(*key as u32));
    sorted
}

/// Whether `blocker` can block `attacker`. The common cases need no call to the host.
#[inline(always)]
pub fn can_block(table: &Table, blocker: &Unit, attacker: &Unit) -> bool {
    use Keywords as K;
    const RARE: Keywords =
        K::FEAR.union(K::INTIMIDATE).union(K::SHADOW).union(K::HORSEMANSHIP).union(K::SKULK);
    if attacker.rules.contains(Rules::UNBLOCKABLE)
        || (attacker.has(K::FLYING) && !blocker.has(K::FLYING | K::REACH))
        || attacker.ward.intersects(blocker.colors)
    {
        return false;
    }
    let rare = attacker.has(RARE) || blocker.has(K::SHADOW);
    if rare && !clash::passes_rare_evasion(blocker, attacker) {
        return false;
    }
    // The host knows only real objects, and not what has been tried on them.
    let special = (attacker.status | blocker.status).contains(Status::SPECIAL);
    let imagined = attacker.entity.is_none() || blocker.entity.is_none() || blocker.fleeting;
    !special || imagined || table.can_block(blocker.entity, attacker.entity)
}

/// Some attackers, and the creatures that might block them.
pub struct Battle<'a> {
    pub table: &'a Table<'a>,
    pub units: &'a [Unit],
    pub attackers: &'a [u32],
    pub blockers: &'a [u32],
    pub defender: Seat,
}

/// Blocks, in order of attacker.
#[derive(Default)]
struct Gangs {
    attackers: List,
    blockers: List,
    /// A bit for each attacker that may be blocked, so that the others need no search.
    blocked: u64,
}

impl Gangs {
    #[inline]
    fn of(&self, attacker: u32) -> &[u32] {
        if self.blocked >> (attacker % u64::BITS) & 1 == 0 {
            return &[];
        }
        let first = self.attackers.partition_point(|it| *it < attacker);
        let size = self.attackers[first..].iter().take_while(|it| **it == attacker).count();
        &self.blockers[first..first + size]
    }
}

/// What comes of a battle.
#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// Damage to the defending player, without poison.
    pub damage: i32,
    pub poison: i32,
    pub attacker_heals: i32,
    pub defender_heals: i32,
    /// The worth of what the attacker wins besides, less what they lose.
    pub spoils: i32,
}

impl Outcome {
    /// Counts what one attacker does to the players, or with `times` of -1 takes it back.
    #[inline]
    fn add(&mut self, attacker: &Unit, clash: &Clash, times: i32) {
        let through = if attacker.link == NOBODY { clash.through } else { 0 };
        let (damage, poison) = if attacker.has(Keywords::INFECT) { (0, through) } else { (through, 0) };
        self.damage += times * (damage + attacker.drain);
        self.poison += times * poison;
        self.attacker_heals += times * clash.attacker_heals;
        self.defender_heals += times * clash.defender_heals;
    }

    /// The defending player afterwards.
    #[inline]
    pub fn leaves(&self, mut defender: Seat) -> Seat {
        defender.life += self.defender_heals - (self.damage - defender.shield).max(0);
        defender.poison += self.poison;
        defender
    }
}

impl<'a> Battle<'a> {
    #[inline]
    fn unit(&self, index: u32) -> &'a Unit {
        &self.units[index as usize]
    }

    pub fn no_blocks(&self) -> Blocks {
        Blocks::from_elem(NOBODY, self.blockers.len())
    }

    #[inline]
    fn can_block(&self, blocker: u32, attacker: u32) -> bool {
        can_block(self.table, self.unit(blocker), self.unit(attacker))
    }

    fn is_crowded(&self) -> bool {
        self.attackers.len().min(self.blockers.len()) > CROWD
    }

    /// The blockers of each attacker, the most valuable first.
    #[inline]
    fn gangs(&self, blocks: &[u32]) -> Gangs {
        let mut gangs = Gangs::default();
        let mut pairs = SmallVec::<[(u32, i32, u32); 12]>::new();
        for (&attacker, &blocker) in blocks.iter().zip(self.blockers).filter(|(it, _)| **it != NOBODY) {
            pairs.push((attacker, -self.unit(blocker).worth, blocker));
        }
        pairs.sort_unstable();
        for &(attacker, _, blocker) in &pairs {
            gangs.attackers.push(attacker);
            gangs.blockers.push(blocker);
            gangs.blocked |= 1 << (attacker % u64::BITS);
        }
        gangs
    }

    /// The blockers of one attacker, the most valuable first.
    #[inline]
    fn gang(&self, blocks: &[u32], attacker: u32) -> List {
        let mut gang = List::new();
        for (&blocked, &blocker) in blocks.iter().zip(self.blockers) {
            if blocked == attacker {
                gang.push(blocker);
            }
        }
        if gang.len() > 1 {
            gang.sort_unstable_by_key(|&blocker| (-self.unit(blocker).worth, blocker));
        }
        gang
    }

    #[inline(always)]
    fn clash(&self, attacker: u32, gang: &[u32]) -> Clash {
        match gang {
            [] => clash::unopposed(self.unit(attacker)),
            [only] => clash::duel(self.table, self.unit(attacker), self.unit(*only)),
            _ => clash(self.table, self.unit(attacker), gang.iter().map(|&blocker| self.unit(blocker))),
        }
    }

    /// Fights it out, and tells `falls` of each creature that dies.
    pub fn fight(&self, blocks: &[u32], mut falls: impl FnMut(u32)) -> Outcome {
        let mut outcome = Outcome::default();
        let gangs = self.gangs(blocks);
        for &attacker in self.attackers {
            let (unit, gang) = (self.unit(attacker), gangs.of(attacker));
            let clash = self.clash(attacker, gang);
            if clash.attacker_dies {
                outcome.spoils -= unit.loss();
                falls(attacker);
            }
            for (position, &blocker) in gang.iter().enumerate() {
                if clash.kills(position) {
                    outcome.spoils += self.unit(blocker).loss();
                    falls(blocker);
                }
            }
            outcome.add(unit, &clash, 1);
            if clash.through > 0 && unit.link != NOBODY {
                outcome.spoils += harm_to_planeswalker(self.unit(unit.link), clash.through);
            } else if clash.through > 0 && !unit.has(Keywords::INFECT) {
                outcome.spoils += self.sting(unit);
            }
        }
        outcome
    }

    /// What the battle does to the players alone.
    fn toll(&self, gangs: &Gangs) -> Outcome {
        let mut outcome = Outcome::default();
        for &attacker in self.attackers {
            outcome.add(self.unit(attacker), &self.clash(attacker, gangs.of(attacker)), 1);
        }
        outcome
    }

    /// What a creature gains for its controller by damaging a player.
    #[inline]
    fn sting(&self, unit: &Unit) -> i32 {
        let stings = self.table.printed(unit.face).filter(|(_, it)| it.timing.contains(Timing::HITS_PLAYER));
        stings.map(|(_, ability)| worth::ability(self.table, unit, ability)).sum()
    }

    pub fn is_fatal(&self, blocks: &[u32]) -> bool {
        self.toll(&self.gangs(blocks)).leaves(self.defender).is_dead()
    }

    /// Whether the defender would die if nothing were blocked.
    #[inline]
    pub fn threatens_life(&self) -> bool {
        let (mut damage, mut poison) = (0, 0);
        for unit in self.attackers.iter().map(|&attacker| self.unit(attacker)) {
            *(if unit.has(Keywords::INFECT) { &mut poison } else { &mut damage }) += clash::punch(unit);
            damage += unit.drain;
        }
        (damage >= self.defender.life || self.defender.poison + poison >= LETHAL_POISON)
            && !self.defender.cant_lose
    }
}

fn harm_to_planeswalker(walker: &Unit, damage: i32) -> i32 {
    if damage >= walker.loyalty { walker.worth } else { worth::LOYALTY * damage }
}

/// The units as they will be in the next turn of `side`.
pub fn next_turn(now: &[Unit], real: &[Unit], side: Side) -> Units {
    let mut units = now.to_vec();
    for (index, unit) in units.iter_mut().enumerate() {
        if unit.fleeting {
            let kept = unit.status & (Status::GONE | Status::TAPPED);
            *unit = real.get(index).copied().unwrap_or(Unit { types: Default::default(), ..*unit });
            unit.status = (unit.status - Status::TAPPED) | kept;
        }
        (unit.damage, unit.shield, unit.edge, unit.link) = (0, 0, 0, NOBODY);
        unit.status -= Status::ATTACKING | Status::BLOCKING | Status::BLOCKED | Status::REGENERATING;
        if unit.side() == side && !unit.rules.contains(Rules::DOESNT_UNTAP) {
            unit.status -= Status::TAPPED | Status::SICK;
        }
    }
    units
}

/// Plays out the combat that has begun, blocking for the defender if they have yet to.
pub fn conclude(table: &Table, sketch: &mut Sketch, blocks_declared: bool) {
    let attackers = list(&sketch.units, |unit| unit.is_creature() && unit.is(Status::ATTACKING));
    if attackers.is_empty() || sketch.fog {
        return;
    }
    let (attacking, defending) = (table.active, 1 - table.active);
    let blockers = list(&sketch.units, |unit| match blocks_declared {
        true => unit.is_creature() && unit.is(Status::BLOCKING),
        false => unit.side() == defending && unit.is_blocker(),
    });
    let defender = sketch.seats[defending];
    let battle = Battle { table, units: &sketch.units, attackers: &attackers, blockers: &blockers, defender };
    let blocks = match blocks_declared {
        true => blockers.iter().map(|&blocker| battle.unit(blocker).link).collect(),
        false => battle.best_blocks(Effort::FAIR),
    };
    let mut fallen = List::new();
    let outcome = battle.fight(&blocks, |unit| fallen.push(unit));
    sketch.seats[defending] = outcome.leaves(defender);
    sketch.seats[attacking].life += outcome.attacker_heals;
    sketch.award(attacking, outcome.spoils);
    for unit in fallen {
        sketch.units[unit as usize].status |= Status::GONE;
    }
}
