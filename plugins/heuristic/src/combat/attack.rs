//! Choosing attackers: predict the blocks, then weigh the swing back.

use super::{Battle, List, arm, can_block, clash, harm_to_planeswalker, list, next_turn};
use crate::sketch::{NOBODY, Seat, Sketch, Unit, Units};
use crate::table::{Side, Table};
use crate::worth;
use hotcast_plugin_api::magic::{
    AbilityKind, CostFlags, EffectKind, Entity, Keywords, Rules, Status, Timing, Types,
};

/// What a lethal attack is worth before it is made, when a trick could still stop it.
const LETHAL: i32 = 2000;

/// The lead in creatures that earns each attacker a point of initiative.
const LEAD_PER_POINT: i32 = 200;
/// With more candidates than this, they are added in batches.
const ONE_BY_ONE: usize = 12;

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
    let creatures = || sketch.units.iter().filter(|unit| unit.types.contains(Types::CREATURE));
    let might: i32 = creatures().filter(|unit| unit.side() == side).map(clash::punch).sum();
    (might >= defender.life || creatures().any(|unit| unit.fleeting || unit.has(Keywords::INFECT)))
        && is_lethal(table, &next_turn(&sketch.units, real, side), side, defender, 0)
}

struct Planner<'a> {
    table: &'a Table<'a>,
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
pub fn plan(table: &Table, sketch: &Sketch, real: &[Unit], side: Side) -> Attack {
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
    planner.choose(committed, &candidates)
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
    fn choose(&self, committed: List, candidates: &[u32]) -> Attack {
        let at_home = self.value(&[]);
        let mut best =
            (if committed.is_empty() { at_home } else { self.value(&committed) }, committed.clone());
        let batches = || candidates.chunks(candidates.len().div_ceil(ONE_BY_ONE).max(1));
        let unit = |index: u32| &self.units[index as usize];
        // What is no use for one creature is no use for the next one like it.
        let is_repeat = |batch: &[u32], failed: Option<u32>| matches!((batch, failed), ([one], Some(failed)) if unit(*one).fights_like(unit(failed)));
        let mut failed = None;
        for batch in batches() {
            if is_repeat(batch, failed) {
                continue;
            }
            let before = best.1.len();
            best.1.extend_from_slice(batch);
            let value = self.value(&best.1);
            if value > best.0 {
                best.0 = value;
            } else {
                best.1.truncate(before);
                failed = Some(batch[0]);
            }
        }
        if self.alone != (0, 0) && committed.is_empty() {
            let lone =
                candidates.iter().take(ONE_BY_ONE).map(|&it| (self.value(&[it]), List::from_slice(&[it])));
            best = lone.fold(best, |best, lone| if lone.0 > best.0 { lone } else { best });
        }
        if candidates.len() > 1 && best.1.len() < committed.len() + candidates.len() {
            let mut all = committed;
            all.extend_from_slice(candidates);
            let mut wave = (self.value(&all), all);
            // A wave that is nearly as good may be better without its weakest members.
            if wave.0 + worth::CARD > best.0 {
                failed = None;
                for batch in batches().rev() {
                    if is_repeat(batch, failed) {
                        continue;
                    }
                    let fewer: List = wave.1.iter().copied().filter(|it| !batch.contains(it)).collect();
                    let value = self.value(&fewer);
                    if value > wave.0 {
                        wave = (value, fewer);
                    } else {
                        failed = Some(batch[0]);
                    }
                }
            }
            if wave.0 > best.0 {
                best = wave;
            }
        }
        Attack { attackers: best.1, gain: best.0 - at_home }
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
        let blocks = if attackers.is_empty() { List::new() } else { battle.likely_blocks() };
        let outcome = battle.fight(&blocks, |unit| fallen.push(unit));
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
        let mut guards = List::from_slice(&self.guards);
        guards.retain(|it| {
            !attackers.contains(it) || (unit(*it).has(Keywords::VIGILANCE) && !fallen.contains(it))
        });
        // The defender needn't block, so all their creatures count towards a lethal swing.
        let (table, units) = (self.table, &self.later[..]);
        if (Battle { table, units, attackers: &self.raiders, blockers: &guards, defender: seat }).is_lethal()
        {
            return worth::DANGER;
        }
        let mut damage = 0;
        for raider in self.raiders.iter().filter(|it| !fallen.contains(it)).map(|&it| unit(it)) {
            let deters = |&guard: &u32| {
                let duel = clash::duel(table, raider, unit(guard));
                (duel.attacker_dies || !duel.kills(0)) && can_block(table, unit(guard), raider)
            };
            match guards.iter().position(deters) {
                Some(position) => drop(guards.swap_remove(position)),
                None => damage += clash::punch(raider),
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
