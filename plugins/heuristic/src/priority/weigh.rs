//! The best way to make one play, and what it gains over keeping it.

use super::Moment;
use super::play::Play;
use super::role::Role;
use crate::table::{ME, THEM};
use crate::what_if::WhatIf;
use crate::what_if::aim::Aim;
use hotcast_plugin_api::magic::{
    ChoiceKind, CostFlags, ManaSummary, ManaView, Status, TargetView, Timing, Types, Use, Zone,
};

/// The most times in a row that a play is tried, as when two small effects kill one creature.
const MOST_REPEATS: u32 = 12;
/// The values of X that are tried, besides the greatest.
const SMALL_X: i32 = 8;

#[derive(Clone)]
pub struct Weighed {
    pub aim: Aim,
    /// The mana for all of it.
    pub mana: ManaSummary,
}

fn generic(total: u32) -> ManaSummary {
    ManaSummary { total, ..ManaSummary::default() }
}

/// What keeping a card for a better moment is worth.
fn patience(what_if: &WhatIf, play: &Play) -> i32 {
    let table = what_if.table;
    let hits_creatures = || {
        let effects = table.summary(play.usage.ability).map_or(&[][..], |ability| &ability.effects);
        effects.iter().any(|effect| effect.aimed_at.contains(Types::CREATURE))
    };
    let value = match play.role {
        _ if play.object.types.contains(Types::CREATURE) => 4,
        role if role.contains(Role::REMOVAL) && hits_creatures() => 62,
        role if role.contains(Role::COUNTER) => 55,
        role if role.contains(Role::REMOVAL) => 15,
        role if role.contains(Role::TRICK) && !role.contains(Role::BUILD) => 45,
        role if role.contains(Role::SETUP) && !role.contains(Role::BUILD) => 30,
        _ => 4,
    };
    if what_if.real.seats[ME].hand > 7 || play.object.zone != Zone::HAND { value / 2 } else { value }
}

/// What making the play now gives up, beyond what the sketch shows.
fn reluctance(what_if: &WhatIf, play: &Play, moment: Moment, mana: u32) -> i32 {
    let table = what_if.table;
    let per_mana = match moment {
        Moment::TheirEnd => 0,
        // Mana that a main phase could still use.
        _ if table.active == ME && !moment.is_my_main() => {
            let hand = table.hand();
            let castable = |card| {
                !table.face(card).types.intersects(Types::LAND | Types::INSTANT)
                    && table.mana(ME).covers(&table.face(card).cost)
            };
            if hand.iter().any(|card| castable(card.face)) { 14 } else { 1 }
        }
        Moment::BeforeMyAttack if play.choice.kind == ChoiceKind::ACTIVATE && play.instant => 3,
        _ => 1,
    };
    let mut cost = 1 + per_mana * mana.min(1000) as i32;
    let spends_counters =
        play.paying.is_some_and(|(_, it)| it.counters < 0 && !it.flags.contains(CostFlags::LOYALTY));
    if play.is_spell() || (spends_counters && play.role.contains(Role::REMOVAL)) {
        cost += patience(what_if, play);
    } else if play.flags().contains(CostFlags::TAP_SELF) && play.instant && moment != Moment::TheirEnd {
        // It could wait for a better target, and still be used at the end of their turn.
        cost += if play.role.intersects(Role::REMOVAL | Role::BURN | Role::SETUP) { 8 } else { 2 };
        cost += if play.role.contains(Role::REMOVAL) { 24 } else { 0 };
        if play.object.types.contains(Types::CREATURE) && moment == Moment::BeforeMyAttack {
            cost += 8 * play.object.power.clamp(0, 10);
        }
    }
    cost
}

/// Whether a play should be judged by the attack that follows it.
fn shapes_attack(play: &Play, moment: Moment) -> bool {
    let creature_spell = play.is_spell() && play.object.types.contains(Types::CREATURE);
    match moment {
        Moment::BeforeTheirAttack => true,
        Moment::BeforeMyAttack if !creature_spell => {
            play.role.contains(Role::SETUP) || (play.role.contains(Role::TRICK) && !play.instant)
        }
        _ => false,
    }
}

/// The best way to make a play with this mana, if any way gains something.
pub fn weigh(what_if: &WhatIf, play: &Play, moment: Moment, mana: &ManaView) -> Option<Weighed> {
    let table = what_if.table;
    let calm = what_if.stack.is_empty() && !matches!(moment, Moment::AfterBlocks | Moment::BeforeMyBlocks);
    let with_attack = shapes_attack(play, moment);
    if calm && !with_attack && (Role::TRICK | Role::PUMP | Role::COUNTER | Role::RITUAL).contains(play.role) {
        return None;
    }
    if moment == Moment::BeforeMyBlocks && !what_if.real.units.iter().any(|unit| unit.is(Status::ATTACKING)) {
        return None;
    }
    let mut best: Option<Weighed> = None;
    let mut consider = |usage: Use, cost: ManaSummary, times: u32| {
        let reluctance = times as i32 * reluctance(what_if, play, moment, cost.total / times);
        let judge = |usage: &Use, targets: &[TargetView]| {
            what_if.trial(|sketch| {
                for _ in 0..times {
                    play.perform(what_if, sketch, usage, targets);
                }
                what_if.gain(sketch, with_attack) - reluctance
            })
        };
        let aim = what_if.best_modes(&usage, &judge);
        if let Some(aim) = aim.filter(|aim| aim.value > best.as_ref().map_or(0, |known| known.aim.value)) {
            best = Some(Weighed { aim, mana: cost });
        }
        best.is_some()
    };
    // The host offers only what can be paid, so a cost that seems too high has been reduced.
    let base = if mana.covers(&play.mana) { play.mana } else { generic(mana.total.min(play.mana.total)) };
    let spare = mana.total - base.total;
    if base.x > 0 {
        let most = (spare / u32::from(base.x)).min(10_000) as i32;
        for x in (1..most.min(SMALL_X + 1)).chain([most]) {
            consider(Use { x, ..play.usage }, base + generic(x as u32 * u32::from(base.x)), 1);
        }
        return best;
    }
    let found = consider(play.usage, base, 1);
    if let Some(kicker) = play.kicker(table) {
        let mut cost = base;
        for kicked in 1..=if kicker.timing.contains(Timing::ONCE_EACH_TURN) { 1 } else { SMALL_X } {
            cost = cost + kicker.cost.mana;
            if mana.covers(&cost) {
                consider(Use { kicked, ..play.usage }, cost, 1);
            }
        }
    } else if !found && stacks_up(what_if, play, calm) && mana.covers(&(base + base)) {
        let mut cost = base;
        for times in
            2..=play.supply(what_if).min(if play.is_spell() { 2 } else { MOST_REPEATS / what_if.crowding() })
        {
            cost = cost + base;
            if !mana.covers(&cost) || consider(play.usage, cost, times) {
                break;
            }
        }
    }
    best
}

/// Whether doing a play several times might gain what doing it once doesn't.
fn stacks_up(what_if: &WhatIf, play: &Play, calm: bool) -> bool {
    let prey = || what_if.real.units.iter().any(|unit| unit.side() == THEM && unit.is_creature());
    (play.role.contains(Role::REMOVAL) && prey()) || (play.role.contains(Role::TRICK) && !calm)
}
