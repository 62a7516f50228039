//! Looking for a sequence of plays that wins this turn, with or without an attack.

use super::Moment;
use super::budget::{after, is_ritual, with_unaffordable};
use super::play::Play;
use super::role::Role;
use crate::combat::{attack, clash};
use crate::sketch::{LETHAL_POISON, Sketch, Unit};
use crate::table::{ME, THEM, Table, Targets};
use crate::what_if::WhatIf;
use crate::what_if::aim::{Aim, effect_on};
use crate::worth;
use hotcast_plugin_api::Move;
use hotcast_plugin_api::magic::{
    AbilityKind, Choice, ChoiceKind, EffectFlags, EffectKind, Entity, Intent, Keywords, ManaView, ObjectView,
    Status, TargetView, Timing, Types, Use, Whom,
};
use smallvec::SmallVec;

/// The most positions to look at.
const BUDGET: u32 = 400;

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

struct Hunt<'a> {
    what_if: &'a WhatIf<'a>,
    shots: Vec<Shot<'a>>,
    supply: SmallVec<[u32; 8]>,
    attacks: bool,
    budget: u32,
    /// The first play of the line that was found, other than those held until blocks.
    first: Option<(usize, Use)>,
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
    if !is_in_range(what_if, more.as_deref().unwrap_or(plays), useful, attacks || fighting) {
        return None;
    }
    let mut hunt =
        Hunt { what_if, shots: Vec::new(), supply: SmallVec::new(), attacks, budget: BUDGET, first: None };
    let mut order: SmallVec<[&Play; 8]> =
        more.as_deref().unwrap_or(plays).iter().filter(|it| it.role.intersects(useful)).collect();
    // Mana comes first, and X last so that it takes what is left.
    order.sort_by_key(|play| (!is_ritual(play), play.mana.x, !play.role.contains(Role::SETUP)));
    order.into_iter().for_each(|play| hunt.add_shots(play));
    if !hunt.wins(&what_if.real, what_if.table.mana(ME), 0, 0) {
        return None;
    }
    match hunt.first {
        Some((shot, usage)) => {
            let Shot { play, aim, .. } = &hunt.shots[shot];
            let offered = plays.iter().find(|it| it.choice == play.choice)?;
            Some(Finish::Now(offered.choice.mv, Aim { usage, ..aim.clone() }))
        }
        // The game is won as it stands, so nothing is risked or spent.
        None => Some(Finish::Attack),
    }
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

/// A quick and generous test of whether there could be a win.
fn is_in_range(what_if: &WhatIf, plays: &[Play], useful: Role, with_creatures: bool) -> bool {
    let (table, real) = (what_if.table, &what_if.real);
    let army = || real.units.iter().filter(|unit| with_creatures && unit.mine && unit.is_creature());
    let triggers = |unit: &Unit| {
        table.printed(unit.face).filter(|(_, it)| it.timing.contains(Timing::ATTACKS)).count() as i32
    };
    let mut damage: i32 = army().map(|unit| clash::punch(unit) + 3 * triggers(unit)).sum();
    let width = army().count() as i32;
    for play in plays.iter().filter(|play| play.role.intersects(useful)) {
        let mut once = if play.role.contains(Role::SETUP) && play.is_spell() {
            play.object.power.clamp(0, 100)
        } else {
            0
        };
        let own = table.summary(play.usage.ability).into_iter();
        let printed =
            table.printed(play.object.face).filter(|(id, _)| *id != play.usage.ability).map(|(_, it)| it);
        for effect in own.chain(printed).flat_map(|ability| &ability.effects) {
            let amount = effect.amount.clamp(0, 1000);
            once += match effect.kind {
                _ if effect.flags.contains(EffectFlags::VARIABLE) => 20,
                EffectKind::DAMAGE | EffectKind::LOSE_LIFE | EffectKind::SET_SIZE => amount,
                EffectKind::BOOST if effect.keywords.contains(Keywords::DOUBLE_STRIKE) => 20,
                EffectKind::BOOST if effect.whom == Whom::EACH => amount * (width + 1) + 5,
                EffectKind::BOOST => 2 * amount,
                EffectKind::ADD_MANA | EffectKind::CONTROL | EffectKind::TOKENS | EffectKind::SET_LIFE => 10,
                _ => 0,
            };
        }
        if play.choice.kind == ChoiceKind::TURN_FACE_UP {
            once += 10;
        }
        let affordable = table.mana(ME).total.checked_div(play.mana.total).unwrap_or(20).clamp(1, 100);
        let few = affordable == 1 || once == 0;
        damage += once * if few { 1 } else { affordable.min(play.supply(what_if)) as i32 };
    }
    let them = &real.seats[THEM];
    damage >= them.life
        || (damage + them.poison >= LETHAL_POISON && army().any(|unit| unit.has(Keywords::INFECT)))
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
    fn wins(&mut self, sketch: &Sketch, mana: &ManaView, ambush: i32, next: usize) -> bool {
        if self.is_won(sketch, mana, ambush) {
            return true;
        }
        for index in next..self.shots.len() {
            let Shot { play, group, aim, ambush: held } = &self.shots[index];
            let (play, group, held) = (*play, *group, *held);
            let mut cost = play.mana;
            if self.supply[group] == 0 || self.budget == 0 || !mana.covers(&cost) {
                continue;
            }
            self.budget -= 1;
            let x = (mana.total - cost.total).checked_div(cost.x.into()).unwrap_or(0);
            cost.total += x * u32::from(cost.x);
            let usage = Use { x: x.min(10_000) as i32, ..aim.usage };
            let mut changed = sketch.clone();
            if held == 0 {
                let mut targets = aim.targets.clone();
                targets.iter_mut().for_each(|target| target.share = target.share.max(usage.x));
                play.perform(self.what_if, &mut changed, &usage, &targets);
                self.rally(play, &mut changed);
            }
            self.supply[group] -= 1;
            let won = !changed.seats[ME].is_dead()
                && self.wins(&changed, &after(mana, &cost, &play.yields), ambush + held, index);
            self.supply[group] += 1;
            if won {
                if held == 0 && !self.can_wait(play) {
                    self.first = Some((index, usage));
                }
                return true;
            }
        }
        false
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

    fn is_won(&self, sketch: &Sketch, mana: &ManaView, ambush: i32) -> bool {
        let (table, mut sketch) = (self.what_if.table, sketch.clone());
        if let Some(verdict) = self.what_if.settle(&mut sketch) {
            return verdict == worth::WIN;
        }
        if !self.attacks {
            return false;
        }
        // Creatures that make mana are tapped for it last, but then they can't attack.
        let makes_mana = |unit: &Unit| {
            let untapped = unit.mine && unit.is_creature() && !unit.is(Status::TAPPED) && !unit.is_sick();
            untapped
                && !unit.types.contains(Types::LAND)
                && table.printed(unit.face).any(|(_, it)| it.kind == AbilityKind::MANA)
        };
        let makers = sketch.units.iter_mut().filter(|unit| makes_mana(unit));
        makers.skip(mana.total as usize).for_each(|unit| unit.status |= Status::TAPPED);
        // The mana that arming counts on is this search's to spend, so only its triggers are kept.
        let mut armed = sketch.clone();
        crate::combat::arm(table, &mut armed.units, ME);
        for (unit, armed) in sketch.units.iter_mut().zip(&armed.units).filter(|(unit, _)| unit.mine) {
            (unit.power, unit.drain) = (armed.power, armed.drain);
        }
        attack::is_lethal(table, &sketch.units, ME, sketch.seats[THEM], ambush)
    }
}
