//! Blocking to let the least damage through, whatever it costs. This decides both whether an
//! attack is lethal and how to live through one.

use super::{Battle, Blocks, Effort, Gangs, List, clash, ranked};
use crate::sketch::{LETHAL_POISON, NOBODY, Seat, Unit};
use hotcast_plugin_api::magic::{Keywords, Rules};
use smallvec::SmallVec;

/// Without these, each block stops one whole attacker, and a matching is the best defence there is.
const TRICKY: Keywords = Keywords::TRAMPLE.union(Keywords::MENACE).union(Keywords::INFECT);

/// How far a player is from losing; zero or less if they have.
fn margin(seat: Seat) -> i32 {
    seat.life.min(2 * (LETHAL_POISON - seat.poison))
}

/// Whether this many may block the attacker.
fn allows(attacker: &Unit, blockers: usize) -> bool {
    match blockers {
        0 => true,
        1 => !attacker.has(Keywords::MENACE),
        _ => !attacker.rules.contains(Rules::ONE_BLOCKER_AT_MOST),
    }
}

/// More blockers for one attacker.
struct Reinforcement {
    /// The damage that each stops, and then what the block gains.
    merit: (i32, i32),
    attacker: u32,
    /// Positions in the list of blockers.
    added: SmallVec<[u32; 2]>,
}

impl Battle<'_> {
    /// Whether the defender dies however they block.
    pub fn is_lethal(&self) -> bool {
        self.threatens_life() && !self.is_walled_off() && self.is_fatal(&self.safest_blocks(Effort::FAIR))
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
        let required = Blocks::from_slice(&blocks);
        self.match_biggest(&mut blocks);

        let tricky = self.attackers.iter().any(|&it| self.unit(it).has(TRICKY))
            || self.blockers.iter().any(|&it| self.unit(it).has(Keywords::LIFELINK));
        if tricky && !self.is_crowded() && self.is_fatal(&blocks) && self.has_hope() {
            self.add_blockers(&mut blocks);
            let (mut trial, mut budget) = (required, effort.tries);
            // A search of only a small part of the ways to block finds nothing.
            let ways = (self.attackers.len() as u32 + 1).saturating_pow(self.blockers.len() as u32);
            if ways <= 64 * budget && self.is_fatal(&blocks) && self.search(&mut trial, 0, &mut budget) {
                return trial;
            }
        }
        blocks
    }

    /// Turns fatal blocks into ones that aren't, as cheaply as it can.
    pub(super) fn block_to_survive(&self, blocks: &mut Blocks, effort: Effort) {
        if !self.is_crowded() && self.add_blockers(blocks) {
            return;
        }
        let mut safest = blocks.clone();
        if self.is_crowded() {
            self.match_biggest(&mut safest);
        }
        if !self.is_crowded() || self.is_fatal(&safest) {
            safest = self.safest_blocks(effort);
        }
        if !self.is_fatal(&safest) {
            self.spare_blockers(&mut safest);
            *blocks = safest;
        }
    }

    /// Takes back the losing blocks that the defender lives without.
    fn spare_blockers(&self, blocks: &mut [u32]) {
        let mut toll = self.toll(&self.gangs(blocks));
        for (position, &blocker) in self.blockers.iter().enumerate() {
            let attacker = blocks[position];
            if attacker == NOBODY || self.gain(attacker, &[blocker], self.defender.life).0 >= 0 {
                continue;
            }
            let (unit, mut gang, mut without) = (self.unit(attacker), self.gang(blocks, attacker), toll);
            without.add(unit, &self.clash(attacker, &gang), -1);
            gang.retain(|it| *it != blocker);
            without.add(unit, &self.clash(attacker, &gang), 1);
            if allows(unit, gang.len()) && !without.leaves(self.defender).is_dead() {
                (blocks[position], toll) = (NOBODY, without);
            }
        }
    }

    /// The positions of the blockers that are free, the cheapest first.
    fn free_blockers(&self, blocks: &[u32]) -> List {
        let free = (0..blocks.len() as u32).filter(|it| blocks[*it as usize] == NOBODY);
        ranked(free, |it| self.unit(self.blockers[it as usize]).worth)
    }

    /// Gives the hardest hitters one blocker each, moving earlier blockers aside where that helps.
    fn match_biggest(&self, blocks: &mut [u32]) {
        let free = self.free_blockers(blocks);
        if free.is_empty() {
            return;
        }
        let gangs = self.gangs(blocks);
        let open = self.attackers.iter().copied().filter(|&attacker| {
            let unit = self.unit(attacker);
            !unit.has(Keywords::MENACE) && unit.link == NOBODY && gangs.of(attacker).is_empty()
        });
        let order = ranked(open, |attacker| -clash::punch(self.unit(attacker)));
        let fixed: SmallVec<[bool; 16]> = blocks.iter().map(|&blocked| blocked != NOBODY).collect();
        let (mut tried, mut free, mut unblockable) =
            (SmallVec::<[bool; 16]>::from_slice(&fixed), &free[..], List::new());
        for &attacker in &order {
            if unblockable.iter().any(|&it| self.unit(it).fights_like(self.unit(attacker))) {
                continue;
            } else if self.find_blocker(attacker, blocks, free, &mut tried, 0) {
                tried.copy_from_slice(&fixed);
            } else {
                unblockable.push(attacker);
            }
            let Some(taken) = free.iter().position(|&it| blocks[it as usize] == NOBODY) else { return };
            free = &free[taken..];
        }
    }

    fn find_blocker(
        &self,
        attacker: u32,
        blocks: &mut [u32],
        free: &[u32],
        tried: &mut [bool],
        depth: u32,
    ) -> bool {
        const DEEPEST: u32 = 16;
        let able = |position: usize| self.can_block(self.blockers[position], attacker);
        if let Some(position) =
            free.iter().map(|&it| it as usize).find(|&it| blocks[it] == NOBODY && able(it))
        {
            blocks[position] = attacker;
            return true;
        }
        // In a crowd, moving one blocker aside is as far as it goes.
        let deepest = if self.is_crowded() { 1 } else { DEEPEST };
        let mut last = NOBODY;
        for position in (0..blocks.len()).filter(|_| depth < deepest) {
            if tried[position] || !able(position) {
                continue;
            }
            tried[position] = true;
            let other = blocks[position];
            let is_repeat =
                self.is_crowded() && last != NOBODY && self.unit(last).fights_like(self.unit(other));
            if !is_repeat && self.find_blocker(other, blocks, free, tried, depth + 1) {
                blocks[position] = attacker;
                return true;
            }
            last = other;
        }
        false
    }

    /// Adds free blockers where they stop the most for the least. Returns whether the defender then lives.
    fn add_blockers(&self, blocks: &mut [u32]) -> bool {
        let mut free = self.free_blockers(blocks);
        let may_heal = self.blockers.iter().any(|&it| self.unit(it).has(Keywords::LIFELINK));
        loop {
            let gangs = self.gangs(blocks);
            let seat = self.toll(&gangs).leaves(self.defender);
            if !seat.is_dead() || free.is_empty() {
                return !seat.is_dead();
            }
            let (mut best, mut last): (Option<Reinforcement>, Option<&Unit>) = (None, None);
            for &attacker in self.attackers.iter().filter(|&&it| self.unit(it).link == NOBODY) {
                let (unit, gang) = (self.unit(attacker), gangs.of(attacker));
                let matters =
                    if unit.has(Keywords::INFECT) { seat.poison >= LETHAL_POISON } else { seat.life <= 0 };
                let is_outdone =
                    !may_heal && best.as_ref().is_some_and(|best| clash::punch(unit) < best.merit.0);
                let is_repeat =
                    gang.is_empty() && last.replace(unit).is_some_and(|last| last.fights_like(unit));
                let is_full = !gang.is_empty() && unit.rules.contains(Rules::ONE_BLOCKER_AT_MOST);
                if matters && !is_outdone && !is_repeat && !is_full {
                    self.reinforce(attacker, gang, &free, &mut best);
                }
            }
            let Some(Reinforcement { attacker, added, .. }) = best else { return false };
            added.iter().for_each(|&position| blocks[position as usize] = attacker);
            free.retain(|position| !added.contains(position));
        }
    }

    /// Tries the cheapest of the `free` blockers against one attacker, and keeps any that beats `best`.
    fn reinforce(&self, attacker: u32, gang: &[u32], free: &[u32], best: &mut Option<Reinforcement>) {
        const MOST_TRIED: usize = 12;
        let before = self.clash(attacker, gang);
        if before.through == 0 {
            return;
        }
        let size = if gang.is_empty() && self.unit(attacker).has(Keywords::MENACE) { 2 } else { 1 };
        let blocker = |position: u32| self.blockers[position as usize];
        let (mut able, mut larger) = (List::new(), List::from_slice(gang));
        let candidates = free.iter().filter(|&&it| self.can_block(blocker(it), attacker));
        candidates.take(MOST_TRIED + size - 1).for_each(|&position| able.push(position));
        for (index, added) in able.windows(size).enumerate() {
            let is_like =
                |earlier: u32| self.unit(blocker(earlier)).fights_like(self.unit(blocker(added[size - 1])));
            if index > 0 && is_like(able[index - 1]) {
                continue;
            }
            larger.truncate(gang.len());
            added.iter().for_each(|&position| larger.push(blocker(position)));
            let after = self.clash(attacker, &larger);
            let stopped = before.through - after.through + after.defender_heals - before.defender_heals;
            let merit =
                (stopped / size as i32, self.gain_by(&after, attacker, &larger, self.defender.life).0);
            if stopped > 0 && best.as_ref().is_none_or(|known| merit > known.merit) {
                *best = Some(Reinforcement { merit, attacker, added: SmallVec::from_slice(added) });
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
        let unblocked = self.toll(&Gangs::default()).leaves(self.defender);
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
        let count = |attacker: u32| blocks.iter().filter(|&&blocked| blocked == attacker).count();
        self.attackers.iter().all(|&attacker| allows(self.unit(attacker), count(attacker)))
    }
}
