//! Choosing blocks for value. The attacker uses the same code to predict them.

use super::clash::Clash;

use super::{Battle, Blocks, Effort, List, clash, harm_to_planeswalker};
use crate::sketch::NOBODY;
use crate::worth;
use hotcast_plugin_api::magic::{Keywords, Rules};
use smallvec::SmallVec;

/// Gang blocks are sought among this many of the free blockers.
const GANG_CANDIDATES: usize = 6;
/// What a gang block must gain over a single one, as a trick punishes it more.
const GANG_RISK: i32 = 8;

/// The best block found for one attacker.
#[derive(Clone, Copy, Default)]
struct Offer {
    gain: i32,
    /// Positions in the list of blockers.
    gang: [u32; 3],
    size: u8,
}

impl Offer {
    fn members(&self) -> &[u32] {
        &self.gang[..usize::from(self.size)]
    }
}

impl Battle<'_> {
    /// The blocks that gain the most, with whatever more it takes to survive.
    pub(super) fn best_blocks(&self, effort: Effort) -> Blocks {
        let mut blocks = self.no_blocks();
        if blocks.is_empty() {
            return blocks;
        }
        self.obey_lures(&mut blocks);
        let incoming: i32 = self.attackers.iter().map(|&attacker| clash::punch(self.unit(attacker))).sum();
        let life = &mut (self.defender.life - incoming);
        match self.attackers.len().min(self.blockers.len()).div_ceil(effort.skirmish) {
            0 | 1 => self.block_for_value(&mut blocks, life),
            count => self.block_in_skirmishes(count, &mut blocks, life),
        }
        if self.threatens_life() && self.is_fatal(&blocks) {
            self.block_to_survive(&mut blocks, effort);
        }
        blocks
    }

    /// The best blocks, or others if those lose to attackers that are pumped once they get through.
    pub fn wary_blocks(&self) -> Blocks {
        let blocks = self.best_blocks(Effort::THOROUGH);
        if self.attackers.iter().all(|&attacker| self.unit(attacker).surge == 0) {
            return blocks;
        }
        let mut units = self.units.to_vec();
        for &attacker in self.attackers {
            let unit = &mut units[attacker as usize];
            (unit.power, unit.edge) = (unit.power + unit.surge, unit.edge - unit.surge);
        }
        let pumped = Battle { units: &units, ..*self };
        let safer = pumped.is_fatal(&blocks).then(|| pumped.best_blocks(Effort::THOROUGH));
        safer.filter(|safer| !pumped.is_fatal(safer)).unwrap_or(blocks)
    }

    pub(super) fn obey_lures(&self, blocks: &mut Blocks) {
        for &attacker in self.attackers.iter().filter(|&&it| self.unit(it).rules.contains(Rules::LURE)) {
            for (blocked, &blocker) in blocks.iter_mut().zip(self.blockers) {
                if *blocked == NOBODY && self.can_block(blocker, attacker) {
                    *blocked = attacker;
                }
            }
        }
    }

    /// Deals both sides out into small battles, each with a share of every kind of creature.
    fn block_in_skirmishes(&self, count: usize, blocks: &mut [u32], life: &mut i32) {
        for first in 0..count {
            let share = |all: &[u32]| all[first..].iter().copied().step_by(count).collect::<List>();
            let (attackers, blockers, mut own) = (share(self.attackers), share(self.blockers), share(blocks));
            Battle { attackers: &attackers, blockers: &blockers, ..*self }.block_for_value(&mut own, life);
            blocks[first..].iter_mut().step_by(count).zip(own).for_each(|(block, own)| *block = own);
        }
    }

    /// `life` is what the defender will have left if nothing more is blocked.
    fn block_for_value(&self, blocks: &mut [u32], life: &mut i32) {
        let mut offers = SmallVec::<[Offer; 12]>::new();
        for (position, &attacker) in self.attackers.iter().enumerate() {
            let twin = self.attackers[..position]
                .iter()
                .position(|&it| self.unit(it).fights_like(self.unit(attacker)));
            offers.push(twin.map_or_else(|| self.best_offer(attacker, blocks, *life), |twin| offers[twin]));
        }
        let offers = &mut offers[..];
        loop {
            let best = offers.iter().enumerate().max_by_key(|(_, offer)| offer.gain);
            let Some((position, &offer)) = best.filter(|(_, offer)| offer.gain > 0) else { return };
            let attacker = self.attackers[position];
            if offer.members().iter().any(|&member| blocks[member as usize] != NOBODY) {
                let fresh = self.best_offer(attacker, blocks, *life);
                for (other, &twin) in offers.iter_mut().zip(self.attackers) {
                    if twin == attacker
                        || (other.gain > 0 && self.unit(twin).fights_like(self.unit(attacker)))
                    {
                        *other = fresh;
                    }
                }
                continue;
            }
            for &member in offer.members() {
                blocks[member as usize] = attacker;
            }
            *life += clash::punch(self.unit(attacker));
            if !blocks.contains(&NOBODY) {
                return;
            }
            offers[position].gain = 0;
        }
    }

    fn best_offer(&self, attacker: u32, blocks: &[u32], life: i32) -> Offer {
        let unit = self.unit(attacker);
        let mut best = Offer::default();
        let mut able = [0; GANG_CANDIDATES];
        let (mut count, mut muscle, mut settled, mut last) = (0, 0, false, None);
        for (position, &blocker) in self.blockers.iter().enumerate() {
            if blocks[position] != NOBODY || !self.can_block(blocker, attacker) {
                continue;
            }
            // Once the candidates are in, one like the last that was tried has nothing to add.
            if count == GANG_CANDIDATES
                && last.is_some_and(|last| self.unit(last).fights_like(self.unit(blocker)))
            {
                continue;
            }
            last = Some(blocker);
            let known = able[..count].iter().map(|&it| self.unit(self.blockers[it as usize]));
            let twins = known.filter(|known| known.fights_like(self.unit(blocker))).count();
            if count < GANG_CANDIDATES
                && twins < 2 + usize::from(2 * self.unit(blocker).power < unit.health())
            {
                able[count] = position as u32;
                count += 1;
                muscle += clash::punch(self.unit(blocker)) + self.unit(blocker).edge;
            }
            if twins == 0 && !unit.has(Keywords::MENACE) {
                let (gain, clean_kill) = self.gain(attacker, &[blocker], life);
                settled |= clean_kill;
                if gain > best.gain {
                    best = Offer { gain, gang: [position as u32, 0, 0], size: 1 };
                }
            }
        }
        let pointless = settled || (muscle < unit.health() && !unit.has(Keywords::MENACE));
        if count >= 2 && !pointless && !unit.rules.contains(Rules::ONE_BLOCKER_AT_MOST) {
            self.try_gangs(attacker, &able[..count], life, &mut best);
        }
        best
    }

    fn try_gangs(&self, attacker: u32, able: &[u32], life: i32, best: &mut Offer) {
        let unit = self.unit(attacker);
        let blocker = |position: u32| self.blockers[position as usize];
        let muscle =
            |position: u32| clash::punch(self.unit(blocker(position))) + self.unit(blocker(position)).edge;
        let mut consider = |gang: [u32; 3], size: usize| {
            let mut members = gang.map(blocker);
            for (first, second) in [(0, 1), (1, 2), (0, 1)] {
                if second < size && self.unit(members[first]).worth < self.unit(members[second]).worth {
                    members.swap(first, second);
                }
            }
            let gain = self.gain(attacker, &members[..size], life).0 - GANG_RISK * (size as i32 - 1);
            if gain > best.gain {
                *best = Offer { gain, gang, size: size as u8 };
            }
        };
        let repeats = |earlier: &[u32], position| {
            earlier.iter().any(|&it| self.unit(blocker(it)).fights_like(self.unit(blocker(position))))
        };
        for (skip, &first) in
            able.iter().enumerate().filter(|(skip, first)| !repeats(&able[..*skip], **first))
        {
            let rest = &able[skip + 1..];
            for (more, &second) in
                rest.iter().enumerate().filter(|(more, second)| !repeats(&rest[..*more], **second))
            {
                let pair = muscle(first) + muscle(second);
                if pair >= unit.health() || unit.has(Keywords::MENACE) {
                    consider([first, second, 0], 2);
                }
                if pair < unit.health() {
                    let third =
                        able[skip + more + 2..].iter().find(|&&it| pair + muscle(it) >= unit.health());
                    third.inspect(|&&third| consider([first, second, third], 3));
                }
            }
        }
    }

    /// What the defender gains by this block, and whether it kills the attacker at no loss.
    #[inline]
    pub(super) fn gain(&self, attacker: u32, gang: &[u32], life: i32) -> (i32, bool) {
        self.gain_by(&self.clash(attacker, gang), attacker, gang, life)
    }

    /// The same, given how the block turns out.
    #[inline]
    pub(super) fn gain_by(&self, clash: &Clash, attacker: u32, gang: &[u32], life: i32) -> (i32, bool) {
        let unit = self.unit(attacker);
        let free = clash::punch(unit);
        let mut lost = 0;
        for (position, &blocker) in gang.iter().enumerate() {
            lost += if clash.kills(position) { self.unit(blocker).loss().max(1) } else { 0 };
        }
        let mut saved = if unit.link == NOBODY {
            let stopped = (free - clash.through) << u32::from(unit.has(Keywords::INFECT));
            let sting = if clash.through == 0 && free > 0 { self.sting(unit) } else { 0 };
            worth::life(life.max(1) + stopped + clash.defender_heals) - worth::life(life.max(1)) + sting
        } else {
            let walker = self.unit(unit.link);
            harm_to_planeswalker(walker, free) - harm_to_planeswalker(walker, clash.through)
        };
        if lost > 0 && !clash.attacker_dies {
            // A creature thrown away now could have stopped as much later, when it matters more.
            saved /= 2;
        }
        let won = if clash.attacker_dies { unit.loss() } else { 0 };
        (won + saved - lost, clash.attacker_dies && lost == 0)
    }
}
