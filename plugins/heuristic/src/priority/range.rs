//! A quick and generous test of whether there could be a win this turn, before searching for one.

use super::play::Play;
use super::role::{Role, role_of};
use crate::combat::{attack, clash};
use crate::sketch::{LETHAL_POISON, Unit};
use crate::table::{ME, THEM, Table};
use crate::what_if::WhatIf;
use hotcast_plugin_api::magic::{ChoiceKind, EffectFlags, EffectKind, Keywords, Timing, Whom};

/// What some plays might add to an attack.
#[derive(Default)]
struct Potential {
    damage: i32,
    /// How many more creatures they might get through: by removal, evasion, haste or trample.
    openings: i32,
}

/// `attacks` says that my attack is still to come, and `fighting` that it has been blocked.
pub fn is_in_range(what_if: &WhatIf, plays: &[Play], useful: Role, attacks: bool, fighting: bool) -> bool {
    let (table, real, them) = (what_if.table, &what_if.real, what_if.real.seats[THEM]);
    let army = || real.units.iter().filter(|unit| (attacks || fighting) && unit.mine && unit.is_creature());
    let triggers = |unit: &Unit| {
        table.printed(unit.face).filter(|(_, it)| it.timing.contains(Timing::ATTACKS)).count() as i32
    };
    let (mut extra, mut width, mut might, mut biggest) = (Potential::default(), 0, 0, 0);
    for unit in army() {
        (width, might, biggest) = (width + 1, might + clash::punch(unit), biggest.max(clash::punch(unit)));
        extra.damage += 3 * triggers(unit);
    }
    for play in plays.iter().filter(|play| play.role.intersects(useful)) {
        let once = potential(table, play, width);
        let affordable = table.mana(ME).total.checked_div(play.mana.total).unwrap_or(20).clamp(1, 100);
        let is_single = affordable == 1 || once.damage + once.openings == 0;
        let times = if is_single { 1 } else { affordable.min(play.supply(what_if)) as i32 };
        extra.damage = extra.damage.saturating_add(once.damage.saturating_mul(times));
        extra.openings = width.min(extra.openings + once.openings * times);
    }
    let most = might.saturating_add(extra.damage);
    if army().any(|unit| unit.has(Keywords::INFECT)) {
        return most >= them.life.min(LETHAL_POISON - them.poison);
    }
    // Their blockers stop the rest.
    let surprise = extra.damage.saturating_add(extra.openings * biggest);
    most >= them.life
        && (surprise >= them.life
            || (attacks && attack::is_lethal(table, &real.units, ME, them, surprise))
            || (fighting && surprise >= what_if.aftermath().seats[THEM].life))
}

/// Of one use of a play, with `width` creatures of mine on the battlefield.
fn potential(table: &Table, play: &Play, width: i32) -> Potential {
    let mut once = Potential::default();
    if play.role.contains(Role::SETUP) && play.is_spell() {
        once.damage = play.object.power.clamp(0, 100);
    }
    if play.choice.kind == ChoiceKind::TURN_FACE_UP {
        (once.damage, once.openings) = (once.damage + 10, 1);
    }
    let own = table.summary(play.usage.ability).into_iter();
    let printed =
        table.printed(play.object.face).filter(|(id, _)| *id != play.usage.ability).map(|(_, it)| it);
    for effect in own.chain(printed).flat_map(|ability| &ability.effects) {
        let amount = effect.amount.clamp(0, 1000);
        once.damage += match effect.kind {
            _ if effect.flags.contains(EffectFlags::VARIABLE) => 20,
            EffectKind::DAMAGE | EffectKind::LOSE_LIFE | EffectKind::SET_SIZE => amount,
            EffectKind::BOOST if effect.keywords.contains(Keywords::DOUBLE_STRIKE) => 20,
            EffectKind::BOOST if effect.whom == Whom::EACH => amount * (width + 1) + 5,
            EffectKind::BOOST => 2 * amount,
            EffectKind::ADD_MANA | EffectKind::CONTROL | EffectKind::TOKENS | EffectKind::SET_LIFE => 10,
            _ => 0,
        };
        let opens = role_of(effect).intersects(Role::REMOVAL | Role::SETUP)
            || effect.keywords.contains(Keywords::TRAMPLE)
            || effect.kind == EffectKind::GRANT;
        // A lure or a sweeper may open the way for all.
        let is_broad = effect.whom == Whom::EACH || !effect.rules.is_empty() || effect.count < 0;
        once.openings += if !opens {
            0
        } else if is_broad {
            width
        } else {
            effect.count.clamp(1, 100)
        };
    }
    once
}
