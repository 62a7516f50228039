//! Choosing attackers: predict the blocks, then weigh the swing back.

use super::{Battle, Effort, List, Outcome, arm, can_block, clash, harm_to_planeswalker, list, next_turn};
use crate::sketch::{NOBODY, Seat, Sketch, Unit, Units};
use crate::table::{Side, Table};
use crate::worth;
use hotcast_plugin_api::magic::{
    AbilityKind, CostFlags, EffectKind, Entity, Keywords, Rules, Status, Timing, Types,
};

use smallvec::SmallVec;

/// What a lethal attack is worth before it is made, when a trick could still stop it.
const LETHAL: i32 = 2000;

/// The lead in creatures that earns each attacker a point of initiative.
const LEAD_PER_POINT: i32 = 200;

pub struct Attack {
    pub attackers: List,
    /// What it gains over staying at home.
    pub gain: i32,
}

/// The creatures of `side` that can attack now and have a reason to.
pub fn ready(table: &Table, units: &[Unit], side: Side) -> List {
    let defender = Entity::player(table.seats[1 - side]);
    list(units, |unit| {
        unit.side() == side
            && unit.is_attacker()
            && (unit.is(Status::ATTACKING) || !(unit.is(Status::TAPPED) || unit.is_sick()))
            && (!unit.is(Status::SPECIAL) || unit.fleeting || table.view.can_attack(unit.entity, defender))
    })
}

pub fn blockers(units: &[Unit], side: Side) -> List {
    list(units, |unit| unit.side() == side && unit.is_blocker())
}

/// Whether `side` wins by attacking with everything, if it can add `ambush` damage to an attacker
/// that isn't blocked.
pub fn is_lethal(table: &Table, units: &[Unit], side: Side, defender: Seat, ambush: i32) -> bool {
    let (attackers, blockers) = (ready(table, units, side), blockers(units, 1 - side));
    let mut battle = Battle { table, units, attackers: &attackers, blockers: &blockers, defender };
    if ambush > 0 {
        battle.defender.life = (defender.life - ambush).max(1);
    }
    battle.is_lethal()
}

/// Whether `side` would win by attacking with everything in its next turn.
pub fn is_lethal_next_turn(table: &Table, sketch: &Sketch, real: &[Unit], side: Side) -> bool {
    let defender = Seat { shield: 0, ..sketch.seats[1 - side] };
    let (mut might, mut is_unclear) = (0, false);
    for unit in sketch.units.iter().filter(|unit| unit.types.contains(Types::CREATURE)) {
        might += if unit.side() == side { clash::punch(unit) } else { 0 };
        is_unclear |= unit.fleeting | unit.has(Keywords::INFECT);
    }
    (might >= defender.life || is_unclear)
        && is_lethal(table, &next_turn(&sketch.units, real, side), side, defender, 0)
}

struct Planner<'a> {
    table: &'a Table<'a>,
    effort: Effort,
    units: Units,
    blockers: List,
    /// The units in the defender's next turn.
    later: Units,
    /// The creatures that could attack back then.
    raiders: List,
    /// The creatures that could block then if they stay at home.
    guards: List,
    /// The power and toughness that a creature gets for attacking alone.
    alone: (i32, i32),
    /// A bonus for each attacker: the further ahead a player is, the better an exchange suits them.
    initiative: i32,
    attacker: Seat,
    defender: Seat,
}

/// The best attack for `side`. `real` is the position without what is being tried on it.
pub fn plan(table: &Table, sketch: &Sketch, real: &[Unit], side: Side, effort: Effort) -> Attack {
    let mut candidates = ready(table, &sketch.units, side);
    if candidates.is_empty() || sketch.fog {
        return Attack { attackers: List::new(), gain: 0 };
    }
    let mut units = sketch.units.to_vec();
    let alone = arm(table, &mut units, side);
    let later = next_turn(&sketch.units, real, 1 - side);
    let creatures = units.iter().filter(|unit| unit.is_creature());
    let lead: i32 = creatures.map(|unit| if unit.side() == side { unit.worth } else { -unit.worth }).sum();
    let planner = Planner {
        table,
        effort,
        blockers: blockers(&units, 1 - side),
        raiders: ready(table, &later, 1 - side),
        guards: blockers(&later, side),
        initiative: (lead / LEAD_PER_POINT).clamp(0, 24),
        units,
        later,
        alone,
        attacker: sketch.seats[side],
        defender: sketch.seats[1 - side],
    };
    if planner.battle(&candidates).is_lethal() {
        return Attack { attackers: candidates, gain: LETHAL };
    }
    let unit = |index: u32| &planner.units[index as usize];
    let bound =
        |index: &u32| unit(*index).is(Status::ATTACKING) || unit(*index).rules.contains(Rules::MUST_ATTACK);
    let committed: List = candidates.iter().copied().filter(bound).collect();
    candidates
        .retain(|index| !bound(index) && (unit(*index).power > 0 || attack_bonus(table, unit(*index)) > 0));
    candidates.sort_unstable_by_key(|&index| {
        (-unit(index).power - 2 * unit(index).keywords.bits().count_ones() as i32, unit(index).face, index)
    });
    planner.choose(&committed, &candidates)
}

/// What a creature's attack triggers are worth.
fn attack_bonus(table: &Table, unit: &Unit) -> i32 {
    let triggers = table.printed(unit.face).filter(|(_, ability)| ability.timing.contains(Timing::ATTACKS));
    triggers.map(|(_, ability)| worth::ability(table, unit, ability) / 2).sum()
}

/// What a creature could do instead by staying untapped.
fn idle_use(table: &Table, unit: &Unit) -> i32 {
    let taps = table.printed(unit.face).filter(|(_, ability)| {
        let pumps = ability.effects.iter().all(|effect| effect.kind == EffectKind::BOOST);
        ability.kind == AbilityKind::ACTIVATED && ability.cost.flags.contains(CostFlags::TAP_SELF) && !pumps
    });
    taps.map(|(_, ability)| worth::ability(table, unit, ability) / 2).max().unwrap_or(0)
}

impl Planner<'_> {
    fn battle<'a>(&'a self, attackers: &'a [u32]) -> Battle<'a> {
        Battle {
            table: self.table,
            units: &self.units,
            attackers,
            blockers: &self.blockers,
            defender: self.defender,
        }
    }

    /// Adds attackers while that helps; if sending all is better still, holds some of those back.
    fn choose(&self, committed: &[u32], candidates: &[u32]) -> Attack {
        let batches = candidates.chunks(candidates.len().div_ceil(self.effort.batches).max(1)).enumerate();
        // An attack is a bit for each batch that is sent. Both passes may come to the same one.
        let attackers = |sent: u32| {
            let mut attackers = List::new();
            let joining =
                batches.clone().filter(|(bit, _)| sent >> bit & 1 != 0).flat_map(|(_, batch)| batch);
            committed.iter().chain(joining).for_each(|attacker| attackers.push(*attacker));
            attackers
        };
        let mut known = SmallVec::<[(i32, u32); 16]>::new();
        let mut weigh = |sent: u32| {
            known.iter().copied().find(|(_, earlier)| *earlier == sent).unwrap_or_else(|| {
                known.push((self.value(&attackers(sent)), sent));
                known[known.len() - 1]
            })
        };
        let mut best = weigh(0);
        let at_home = if committed.is_empty() { best.0 } else { self.value(&[]) };
        best = self.climb(best, batches.clone(), &mut weigh);
        let all = (1 << batches.len()) - 1;
        let mut attack = Attack { attackers: attackers(best.1), gain: best.0 - at_home };
        if self.alone != (0, 0) && committed.is_empty() {
            for &lone in candidates.iter().take(Effort::FAIR.batches) {
                let gain = self.value(&[lone]) - at_home;
                if gain > attack.gain {
                    attack = Attack { attackers: List::from_slice(&[lone]), gain };
                }
            }
        }
        if candidates.len() > 1 && attack.attackers.len() < committed.len() + candidates.len() {
            let mut wave = weigh(all);
            // A wave that is nearly as good may be better without its weakest members.
            if wave.0 - at_home + worth::CARD > attack.gain {
                wave = self.climb(wave, batches.clone().rev(), &mut weigh);
            }
            if wave.0 - at_home > attack.gain {
                attack = Attack { attackers: attackers(wave.1), gain: wave.0 - at_home };
            }
        }
        attack
    }

    /// Moves each batch in turn into or out of the attack, if that raises its value.
    fn climb<'b>(
        &self,
        mut best: (i32, u32),
        batches: impl Iterator<Item = (usize, &'b [u32])>,
        weigh: &mut impl FnMut(u32) -> (i32, u32),
    ) -> (i32, u32) {
        let mut failed: Option<&Unit> = None;
        for (bit, batch) in batches {
            let first = &self.units[batch[0] as usize];
            // What is no use for one creature is no use for the next one like it.
            if batch.len() == 1 && failed.is_some_and(|failed| failed.fights_like(first)) {
                continue;
            }
            match weigh(best.1 ^ 1 << bit) {
                trial if trial.0 > best.0 => best = trial,
                _ => failed = Some(first),
            }
        }
        best
    }

    fn value(&self, attackers: &[u32]) -> i32 {
        let exalted;
        let mut battle = self.battle(attackers);
        if let ([only], (1.., _) | (_, 1..)) = (attackers, self.alone) {
            let mut units = self.units.to_vec();
            units[*only as usize].power += self.alone.0;
            units[*only as usize].toughness += self.alone.1;
            exalted = units;
            battle.units = &exalted;
            if battle.is_lethal() {
                return LETHAL + worth::DANGER;
            }
        }
        let mut fallen = List::new();
        let outcome = match attackers {
            [] => Outcome::default(),
            _ => battle.fight(&battle.best_blocks(self.effort), |unit| fallen.push(unit)),
        };
        let attacker = Seat { life: self.attacker.life + outcome.attacker_heals, shield: 0, ..self.attacker };
        let mut value =
            outcome.spoils + worth::vitality(&attacker) - worth::vitality(&outcome.leaves(self.defender));
        for unit in attackers.iter().map(|&index| &self.units[index as usize]) {
            value += self.initiative;
            if !self.table.face(unit.face).abilities.is_empty() {
                let idle = if unit.has(Keywords::VIGILANCE) { 0 } else { idle_use(self.table, unit) };
                value += attack_bonus(self.table, unit) - idle;
            }
        }
        value - self.swing_back(attackers, &fallen, attacker)
    }

    /// What the defender's next attack is likely to cost.
    fn swing_back(&self, attackers: &[u32], fallen: &[u32], seat: Seat) -> i32 {
        if self.raiders.is_empty() {
            return 0;
        }
        let unit = |index: u32| &self.later[index as usize];
        let stays = |it: &&u32| {
            !attackers.contains(it) || (unit(**it).has(Keywords::VIGILANCE) && !fallen.contains(it))
        };
        let mut guards = List::new();
        self.guards.iter().filter(stays).for_each(|guard| guards.push(*guard));
        // The defender needn't block, so all their creatures count towards a lethal swing.
        let (table, units) = (self.table, &self.later[..]);
        if (Battle { table, units, attackers: &self.raiders, blockers: &guards, defender: seat }).is_lethal()
        {
            return worth::DANGER;
        }
        let (mut damage, mut undeterred) = (0, None::<&Unit>);
        for raider in self.raiders.iter().filter(|it| !fallen.contains(it)).map(|&it| unit(it)) {
            let deters = |&guard: &u32| {
                let duel = clash::duel(table, raider, unit(guard));
                (duel.attacker_dies || !duel.kills(0)) && can_block(table, unit(guard), raider)
            };
            let is_repeat = undeterred.is_some_and(|last| last.fights_like(raider));
            match if is_repeat { None } else { guards.iter().position(deters) } {
                Some(position) => drop(guards.swap_remove(position)),
                None => (damage, undeterred) = (damage + clash::punch(raider), Some(raider)),
            }
        }
        (worth::life(seat.life) - worth::life((seat.life - damage).max(1))) / 2
    }
}

/// For each attacker, the planeswalker that it should go after, or [`NOBODY`] for the player.
pub fn aim_at_planeswalkers(table: &Table, sketch: &Sketch, attack: &Attack, side: Side) -> List {
    let mut aims = List::from_elem(NOBODY, attack.attackers.len());
    if attack.gain >= LETHAL {
        return aims;
    }
    let units = &sketch.units;
    let guards = blockers(units, 1 - side);
    for walker in list(units, |unit| unit.side() != side && unit.types.contains(Types::PLANESWALKER)) {
        let mut left = units[walker as usize];
        for only_evasive in [true, false] {
            for (aim, &attacker) in aims.iter_mut().zip(&attack.attackers).rev() {
                let unit = &units[attacker as usize];
                let evasive = !guards.iter().any(|&guard| can_block(table, &units[guard as usize], unit));
                let (damage, life) = (clash::punch(unit), sketch.seats[1 - side].life);
                let better =
                    harm_to_planeswalker(&left, damage) >= worth::life(life) - worth::life(life - damage);
                if *aim == NOBODY && left.loyalty > 0 && better && (evasive || !only_evasive) {
                    *aim = walker;
                    left.loyalty -= damage;
                }
            }
        }
    }
    aims
}
