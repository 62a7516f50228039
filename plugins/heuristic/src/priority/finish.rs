//! Looking for a sequence of plays that wins this turn, with or without an attack.

use super::Moment;
use super::budget::{after, is_ritual, with_unaffordable};
use super::play::Play;
use super::range::is_in_range;
use super::role::Role;
use crate::combat::{arm, attack, has_attack_trigger};
use crate::sketch::{Sketch, Unit};
use crate::table::{ME, THEM, Table, Targets};
use crate::what_if::aim::{Aim, effect_on};
use crate::what_if::{WhatIf, verdict};
use crate::worth;
use hotcast_plugin_api::Move;
use hotcast_plugin_api::magic::{
    AbilityKind, Choice, ChoiceKind, EffectKind, Entity, Intent, ManaView, ObjectView, Status, TargetView,
    Types, Use, Whom,
};
use smallvec::SmallVec;
use std::borrow::Cow;

/// The most positions to look at. One counts once more for each [`LARGE`] units in it.
const BUDGET: usize = 400;
const LARGE: usize = 16;

pub enum Finish {
    /// Make this play.
    Now(Move, Aim),
    /// Attack with everything; the rest is done once blockers are declared.
    Attack,
}

/// A play with its targets.
struct Shot<'a> {
    play: &'a Play,
    /// Which play, as its shots share one supply.
    group: usize,
    aim: Aim,
    /// The damage that it adds to an unblocked attacker, if it is to be held until blocks.
    ambush: i32,
}

/// The position part of the way along a line.
#[derive(Clone)]
struct Stage {
    sketch: Sketch,
    mana: ManaView,
    /// The damage that is being held until blocks.
    ambush: i32,
}

struct Hunt<'a> {
    what_if: &'a WhatIf<'a>,
    shots: Vec<Shot<'a>>,
    supply: SmallVec<[u32; 8]>,
    attacks: bool,
    budget: usize,
    /// The shots that are being tried, in order.
    line: Vec<usize>,
}

pub fn find(what_if: &WhatIf, plays: &[Play], moment: Moment) -> Option<Finish> {
    let attacks = moment == Moment::BeforeMyAttack;
    let fighting = moment == Moment::AfterBlocks && what_if.table.active == ME;
    let useful = match attacks || fighting {
        true => Role::BURN | Role::RITUAL | Role::PUMP | Role::SETUP | Role::REMOVAL,
        false => Role::BURN | Role::RITUAL,
    };
    let mut more =
        (moment.is_my_main() && plays.iter().any(is_ritual)).then(|| with_unaffordable(what_if.table, plays));
    if attacks && what_if.real.units.iter().any(|unit| unit.mine && unit.is_creature()) {
        for trick in tricks_for_attackers(what_if.table, plays) {
            more.get_or_insert_with(|| plays.to_vec()).push(trick);
        }
    }
    if !is_in_range(what_if, more.as_deref().unwrap_or(plays), useful, attacks, fighting) {
        return None;
    }
    let mut hunt = Hunt {
        what_if,
        shots: Vec::new(),
        supply: SmallVec::new(),
        attacks,
        budget: BUDGET.div_ceil(1 + what_if.real.units.len() / LARGE),
        line: Vec::new(),
    };
    let mut order: SmallVec<[&Play; 8]> =
        more.as_deref().unwrap_or(plays).iter().filter(|it| it.role.intersects(useful)).collect();
    // Mana comes first, and X last so that it takes what is left.
    order.sort_by_key(|play| (!is_ritual(play), play.mana.x, !play.role.contains(Role::SETUP)));
    order.into_iter().for_each(|play| hunt.add_shots(play));
    let start = Stage { sketch: what_if.real.clone(), mana: *what_if.table.mana(ME), ambush: 0 };
    if !hunt.wins(&start, 0) {
        return None;
    }
    hunt.trim(&start);
    let is_urgent = |shot: &&Shot| shot.ambush == 0 && !hunt.can_wait(shot.play);
    // With nothing to do yet, nothing is risked or spent before the attack.
    let Some(first) = hunt.line.iter().map(|&shot| &hunt.shots[shot]).find(is_urgent) else {
        return Some(Finish::Attack);
    };
    let offered = plays.iter().find(|play| play.choice == first.play.choice)?;
    let others: u32 = hunt.line.iter().map(|&shot| hunt.shots[shot].play.mana.total).sum();
    let x = start.mana.total.saturating_sub(others).checked_div(first.play.mana.x.into()).unwrap_or(0);
    let usage = Use { x: x.min(10_000) as i32, ..first.aim.usage };
    Some(Finish::Now(offered.choice.mv, Aim { usage, ..first.aim.clone() }))
}

/// The pumps in hand that aren't on offer only because nothing is attacking yet.
fn tricks_for_attackers(table: &Table, plays: &[Play]) -> Vec<Play> {
    let offered = |card: &ObjectView| plays.iter().any(|play| play.object.face == card.face);
    let instants = table.hand().iter().filter(|card| card.types.contains(Types::INSTANT) && !offered(card));
    let choices =
        instants.map(|card| Choice { kind: ChoiceKind::CAST, entity: card.entity, ..Choice::default() });
    choices
        .filter_map(|choice| Play::new(table, &choice))
        .filter(|play| play.role == Role::TRICK | Role::PUMP)
        .collect()
}

impl<'a> Hunt<'a> {
    fn add_shots(&mut self, play: &'a Play) {
        let (what_if, group) = (self.what_if, self.supply.len());
        let table = what_if.table;
        self.supply.push(play.supply(what_if));
        let ability = table.summary(play.usage.ability);
        let mut add = |usage: Use, targets: Targets, ambush: i32| {
            self.shots.push(Shot { play, group, aim: Aim { usage, targets, value: worth::WIN }, ambush });
        };
        let Some(ability) = ability else { return add(play.usage, Targets::new(), 0) };
        for mode in 0..ability.modes.clamp(1, 32) {
            let usage = Use { modes: if ability.modes == 0 { 0 } else { 1 << mode }, ..play.usage };
            let mut declared = (0..ability.targets).filter_map(|index| effect_on(ability, index));
            let Some((place, effect)) = declared.find(|(_, it)| it.mode == 0 || it.mode == mode + 1) else {
                add(usage, Targets::new(), 0);
                continue;
            };
            let options = what_if.distinct(&table.reach(&usage, &[], place));
            let pump = effect.kind == EffectKind::BOOST && effect.amount > 0 && play.mana.x == 0;
            let ready =
                |entity: &Entity| what_if.real.find(*entity).is_some_and(|it| what_if.real.units[it].mine);
            if self.attacks
                && pump
                && play.instant
                && play.flags().is_empty()
                && (options.is_empty() || options.iter().any(ready))
            {
                add(usage, Targets::new(), effect.amount.min(1000));
            }
            for entity in options {
                let unit = what_if.real.find(entity).map(|index| &what_if.real.units[index]);
                let mine = unit.map_or(entity.as_player() == Some(table.seats[ME]), |unit| unit.mine);
                let relevant = unit.map_or(entity.as_player().is_some(), Unit::is_creature);
                if relevant && (effect.intent == Intent::NEUTRAL || mine == (effect.intent == Intent::HELPS))
                {
                    let share = table.view.forecast(&usage, [][..].into(), place as u32, entity).amount;
                    add(usage, Targets::from_slice(&[TargetView { entity, share, index: effect.target }]), 0);
                }
            }
        }
    }

    /// Whether some line wins from here, using shots from `next` on.
    fn wins(&mut self, stage: &Stage, next: usize) -> bool {
        if self.is_won(stage) {
            return true;
        }
        for index in next..self.shots.len() {
            let group = self.shots[index].group;
            if self.supply[group] == 0 || self.budget == 0 {
                continue;
            }
            let Some(later) = self.fire(stage, &self.shots[index]) else { continue };
            self.budget -= 1;
            self.supply[group] -= 1;
            self.line.push(index);
            if self.wins(&later, index) {
                return true;
            }
            self.line.pop();
            self.supply[group] += 1;
        }
        false
    }

    /// Drops the shots that the winning line can do without.
    fn trim(&mut self, start: &Stage) {
        for skipped in (0..self.line.len()).rev() {
            let mut rest = self.line.iter().enumerate().filter(|(position, _)| *position != skipped);
            let end = rest.try_fold(start.clone(), |stage, (_, &shot)| self.fire(&stage, &self.shots[shot]));
            if end.is_some_and(|end| self.is_won(&end)) {
                self.line.remove(skipped);
            }
        }
    }

    /// The position after a shot, unless it can't be paid for, is suicidal or changes nothing.
    fn fire(&self, stage: &Stage, shot: &Shot) -> Option<Stage> {
        let (play, mut cost) = (shot.play, shot.play.mana);
        if !stage.mana.covers(&cost) {
            return None;
        }
        let x = (stage.mana.total - cost.total).checked_div(cost.x.into()).unwrap_or(0);
        cost.total += x * u32::from(cost.x);
        let mut sketch = stage.sketch.clone();
        if shot.ambush == 0 {
            let usage = Use { x: x.min(10_000) as i32, ..shot.aim.usage };
            let mut targets = shot.aim.targets.clone();
            targets.iter_mut().for_each(|target| target.share = target.share.max(usage.x));
            play.perform(self.what_if, &mut sketch, &usage, &targets);
            self.rally(play, &mut sketch);
            let is_same =
                || sketch.seats[THEM] == stage.sketch.seats[THEM] && sketch.units == stage.sketch.units;
            if sketch.seats[ME].is_dead() || (!is_ritual(play) && is_same()) {
                return None;
            }
        }
        Some(Stage {
            sketch,
            mana: after(&stage.mana, &cost, &play.yields),
            ambush: stage.ambush + shot.ambush,
        })
    }

    /// Applies a bonus for all attackers, which reaches nobody until they are declared.
    fn rally(&self, play: &Play, sketch: &mut Sketch) {
        let table = self.what_if.table;
        let Some(ability) = table.summary(play.usage.ability).filter(|_| self.can_wait(play)) else { return };
        for (index, effect) in ability.effects.iter().enumerate() {
            let for_all =
                effect.kind == EffectKind::BOOST && effect.whom == Whom::EACH && effect.flags.is_empty();
            if for_all && table.reach(&play.usage, &[], index).is_empty() {
                for unit in sketch.units.iter_mut().filter(|unit| unit.mine && unit.is_creature()) {
                    unit.power += effect.amount.clamp(0, 100);
                }
            }
        }
    }

    /// Whether a play is as good once blockers are declared.
    fn can_wait(&self, play: &Play) -> bool {
        self.attacks && play.instant && (Role::TRICK | Role::PUMP).contains(play.role)
    }

    fn is_won(&self, Stage { sketch, mana, ambush }: &Stage) -> bool {
        let (table, mut sketch) = (self.what_if.table, Cow::Borrowed(sketch));
        let verdict =
            if self.what_if.is_unsettled() { self.what_if.settle(sketch.to_mut()) } else { verdict(&sketch) };
        if verdict.is_some() || !self.attacks {
            return verdict == Some(worth::WIN);
        }
        // Creatures that make mana are tapped for it last, but then they can't attack.
        let makes_mana = |unit: &Unit| {
            let untapped = unit.mine && unit.is_creature() && !unit.is(Status::TAPPED) && !unit.is_sick();
            untapped
                && !unit.types.contains(Types::LAND)
                && table.printed(unit.face).any(|(_, it)| it.kind == AbilityKind::MANA)
        };
        if sketch.units.iter().filter(|unit| makes_mana(unit)).count() > mana.total as usize {
            let makers = sketch.to_mut().units.iter_mut().filter(|unit| makes_mana(unit));
            makers.skip(mana.total as usize).for_each(|unit| unit.status |= Status::TAPPED);
        }
        // The mana that arming counts on is this search's to spend, so only its triggers are kept.
        for index in 0..sketch.units.len() {
            if sketch.units[index].mine && has_attack_trigger(table, &sketch.units[index]) {
                let (unit, mut armed) = (&mut sketch.to_mut().units[index], [Unit::default()]);
                armed[0] = *unit;
                arm(table, &mut armed, ME);
                (unit.power, unit.drain) = (armed[0].power, armed[0].drain);
            }
        }
        attack::is_lethal(table, &sketch.units, ME, sketch.seats[THEM], *ambush)
    }
}
