//! Blocking to let the least damage through, whatever it costs. This decides both whether an
//! attack is lethal and how to live through one.

use super::{Battle, Blocks, List, clash};
use crate::sketch::{LETHAL_POISON, NOBODY, Seat, Unit};
use hotcast_plugin_api::magic::{Keywords, Rules};
use smallvec::SmallVec;

/// The most ways of blocking to try one by one.
#[derive(Clone, Copy)]
pub struct Effort(u32);

impl Effort {
    pub const GLANCE: Effort = Effort(100);
    pub const THOROUGH: Effort = Effort(5_000);
}

/// Without these, each block stops one whole attacker, and a matching is the best defence there is.
const TRICKY: Keywords = Keywords::TRAMPLE.union(Keywords::MENACE).union(Keywords::INFECT);

/// How far a player is from losing; zero or less if they have.
fn margin(seat: Seat) -> i32 {
    seat.life.min(2 * (LETHAL_POISON - seat.poison))
}

impl Battle<'_> {
    /// Whether the defender dies however they block.
    pub fn is_lethal(&self) -> bool {
        self.threatens_life() && !self.is_walled_off() && self.is_fatal(&self.safest_blocks(Effort::GLANCE))
    }

    /// A quick proof of safety, for the common case: each attacker meets the next blocker that is able.
    fn is_walled_off(&self) -> bool {
        let (mut free, mut damage) = (self.blockers, 0);
        for &attacker in self.attackers {
            let unit = self.unit(attacker);
            if unit.has(Keywords::INFECT) || unit.rules.contains(Rules::LURE) {
                return false;
            }
            damage += unit.drain;
            match free {
                [blocker, rest @ ..] if !unit.has(TRICKY) && self.can_block(*blocker, attacker) => {
                    free = rest
                }
                _ => damage += clash::punch(unit),
            }
        }
        damage < self.defender.life
    }

    /// Blocks that the defender survives if there are any, and else the best that were found.
    fn safest_blocks(&self, effort: Effort) -> Blocks {
        let mut blocks = self.no_blocks();
        self.obey_lures(&mut blocks);
        let required = blocks.clone();
        self.match_biggest(&mut blocks);

        let tricky = self.attackers.iter().any(|&it| self.unit(it).has(TRICKY))
            || self.blockers.iter().any(|&it| self.unit(it).has(Keywords::LIFELINK));
        if tricky && self.is_fatal(&blocks) && self.has_hope() {
            self.add_blockers(&mut blocks);
            let (mut trial, mut budget) = (required, effort.0);
            if self.is_fatal(&blocks) && self.search(&mut trial, 0, &mut budget) {
                return trial;
            }
        }
        blocks
    }

    /// Turns fatal blocks into ones that aren't, as cheaply as it can.
    pub(super) fn block_to_survive(&self, blocks: &mut Blocks, effort: Effort) {
        self.add_blockers(blocks);
        if !self.is_fatal(blocks) {
            return;
        }
        let mut safest = self.safest_blocks(effort);
        if self.is_fatal(&safest) {
            return;
        }
        for position in 0..safest.len() {
            let (blocker, attacker) = (self.blockers[position], safest[position]);
            if attacker != NOBODY && self.gain(attacker, &[blocker], self.defender.life).0 < 0 {
                safest[position] = NOBODY;
                if !self.is_legal(&safest) || self.is_fatal(&safest) {
                    safest[position] = attacker;
                }
            }
        }
        *blocks = safest;
    }

    /// Gives the hardest hitters one blocker each, moving earlier blockers aside where that helps.
    fn match_biggest(&self, blocks: &mut Blocks) {
        let mut order = List::from_slice(self.attackers);
        order.retain(|it| !self.unit(*it).has(Keywords::MENACE) && self.unit(*it).link == NOBODY);
        order.sort_unstable_by_key(|&attacker| (-clash::punch(self.unit(attacker)), attacker));
        let required: SmallVec<[bool; 16]> = blocks.iter().map(|&blocked| blocked != NOBODY).collect();
        let mut tried = required.clone();
        for attacker in order {
            if !blocks.contains(&NOBODY) {
                return;
            }
            if !blocks.contains(&attacker) && self.find_blocker(attacker, blocks, &mut tried, 0) {
                tried.copy_from_slice(&required);
            }
        }
    }

    fn find_blocker(&self, attacker: u32, blocks: &mut Blocks, tried: &mut [bool], depth: u32) -> bool {
        const DEEPEST: u32 = 16;
        let able = |position: &usize| self.can_block(self.blockers[*position], attacker);
        let free = (0..blocks.len()).filter(|&position| blocks[position] == NOBODY).filter(able);
        if let Some(position) = free.min_by_key(|&position| self.unit(self.blockers[position]).worth) {
            blocks[position] = attacker;
            return true;
        }
        for position in (0..blocks.len()).filter(able) {
            if depth < DEEPEST
                && !std::mem::replace(&mut tried[position], true)
                && self.find_blocker(blocks[position], blocks, tried, depth + 1)
            {
                blocks[position] = attacker;
                return true;
            }
        }
        false
    }

    /// Adds free blockers where they stop the most for the least, until the defender lives.
    fn add_blockers(&self, blocks: &mut Blocks) {
        loop {
            let seat = self.fight(blocks, |_| {}).leaves(self.defender);
            if !seat.is_dead() {
                return;
            }
            let mut best: Option<((i32, i32), u32, List)> = None;
            for &attacker in self.attackers.iter().filter(|&&it| self.unit(it).link == NOBODY) {
                let unit = self.unit(attacker);
                let gang = self.gang(blocks, attacker);
                let before = self.clash(attacker, &gang);
                let full = !gang.is_empty() && unit.rules.contains(Rules::ONE_BLOCKER_AT_MOST);
                let matters =
                    if unit.has(Keywords::INFECT) { seat.poison >= LETHAL_POISON } else { seat.life <= 0 };
                if before.through == 0 || full || !matters {
                    continue;
                }
                let mut free: List = (0..blocks.len() as u32).collect();
                free.retain(|it| {
                    blocks[*it as usize] == NOBODY && self.can_block(self.blockers[*it as usize], attacker)
                });
                free.sort_unstable_by_key(|&it| (self.unit(self.blockers[it as usize]).worth, it));
                let size = if gang.is_empty() && unit.has(Keywords::MENACE) { 2 } else { 1 };
                for added in free.windows(size).take(12) {
                    let mut larger = gang.clone();
                    larger.extend(added.iter().map(|&it| self.blockers[it as usize]));
                    let after = self.clash(attacker, &larger);
                    let stopped =
                        before.through - after.through + after.defender_heals - before.defender_heals;
                    let merit = (stopped / size as i32, self.gain(attacker, &larger, self.defender.life).0);
                    if stopped > 0 && best.as_ref().is_none_or(|(known, ..)| merit > *known) {
                        best = Some((merit, attacker, List::from_slice(added)));
                    }
                }
            }
            let Some((_, attacker, added)) = best else { return };
            for position in added {
                blocks[position as usize] = attacker;
            }
        }
    }

    /// Whether the defender would live if the blockers did the most that can be hoped of them.
    fn has_hope(&self) -> bool {
        let blockable =
            |attacker: &&u32| self.blockers.iter().any(|&blocker| self.can_block(blocker, **attacker));
        let mut stopped = SmallVec::<[i32; 12]>::new();
        stopped.extend(self.attackers.iter().filter(blockable).map(|&attacker| -self.most_stopped(attacker)));
        stopped.sort_unstable();
        let lifelinkers =
            self.blockers.iter().map(|&it| self.unit(it)).filter(|it| it.has(Keywords::LIFELINK));
        let healed: i32 = lifelinkers.map(|unit| clash::punch(unit) + unit.edge).sum();
        let unblocked = self.fight(&[], |_| {}).leaves(self.defender);
        unblocked.poison > self.defender.poison
            || margin(unblocked) + healed - stopped.iter().take(self.blockers.len()).sum::<i32>() > 0
    }

    /// The most of an attacker's damage that blocks could stop. A trampler loses only what its
    /// blockers can soak up, unless they strike first.
    fn most_stopped(&self, attacker: u32) -> i32 {
        let unit = self.unit(attacker);
        let able = self
            .blockers
            .iter()
            .filter(|&&blocker| self.can_block(blocker, attacker))
            .map(|&it| self.unit(it));
        let soaks = |blocker: &Unit| match blocker.has(Keywords::FIRST_STRIKE | Keywords::DOUBLE_STRIKE) {
            true => clash::punch(unit),
            false => blocker.health().max(0),
        };
        let soaked =
            if unit.has(Keywords::TRAMPLE) { able.map(soaks).fold(0, i32::saturating_add) } else { i32::MAX };
        clash::punch(unit).min(soaked)
    }

    /// Tries every way for the free blockers from `next` on to block, until the defender lives.
    fn search(&self, blocks: &mut Blocks, next: usize, budget: &mut u32) -> bool {
        const MOST_BLOCKERS: usize = 24;
        if next == blocks.len().min(MOST_BLOCKERS) {
            *budget = budget.saturating_sub(1 + self.attackers.len() as u32 / 8);
            return self.is_legal(blocks) && !self.is_fatal(blocks);
        }
        if blocks[next] != NOBODY {
            return self.search(blocks, next + 1, budget);
        }
        for &attacker in self.attackers {
            if *budget > 0 && self.can_block(self.blockers[next], attacker) {
                blocks[next] = attacker;
                if self.search(blocks, next + 1, budget) {
                    return true;
                }
            }
        }
        blocks[next] = NOBODY;
        *budget > 0 && self.search(blocks, next + 1, budget)
    }

    fn is_legal(&self, blocks: &[u32]) -> bool {
        self.attackers.iter().all(|&attacker| {
            let unit = self.unit(attacker);
            match blocks.iter().filter(|&&blocked| blocked == attacker).count() {
                0 => true,
                1 => !unit.has(Keywords::MENACE),
                _ => !unit.rules.contains(Rules::ONE_BLOCKER_AT_MOST),
            }
        })
    }
}
