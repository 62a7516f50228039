//! What things are worth, on a scale where a plain 2/2 is 90.

use crate::sketch::{LETHAL_POISON, Seat, Unit};
use crate::table::Table;
use hotcast_plugin_api::magic::{
    AbilityKind, AbilitySummary, CostFlags, EffectKind, EffectSummary, FaceId, Intent, Keywords, Rules,
    Status, Timing, Types, Use, Whom, Zone,
};

pub const WIN: i32 = 1_000_000;
/// An unknown card in hand.
pub const CARD: i32 = 50;
/// One loyalty counter.
pub const LOYALTY: i32 = 16;
/// A point of life, where the total is comfortable.
pub const LIFE: i32 = 6;
/// Facing an attack that can't be survived.
pub const DANGER: i32 = 600;
/// What an effect that the summary doesn't explain is taken to do.
pub const UNKNOWN: i32 = 30;

/// A life total. Each point counts for more as it falls.
#[inline]
pub fn life(life: i32) -> i32 {
    const LOW: [i32; 21] = {
        let (mut worth, mut life) = ([0; 21], 1);
        while life < worth.len() {
            worth[life] = worth[life - 1]
                + match life {
                    ..=5 => 20,
                    6..=10 => 11,
                    _ => LIFE,
                };
            life += 1;
        }
        worth
    };
    match LOW.get(life as usize) {
        Some(worth) => *worth,
        None if life < 0 => 0,
        None => LOW[20] + 3 * (life.min(5000) - 20),
    }
}

/// How well a player is doing, permanents and cards aside.
#[inline]
pub fn vitality(seat: &Seat) -> i32 {
    life(seat.life) + life(2 * (LETHAL_POISON - seat.poison))
}

/// One more land, to a player who has this many.
pub fn another_land(lands: i32) -> i32 {
    match lands {
        ..=2 => 70,
        3..=4 => 45,
        5..=6 => 22,
        _ => 8,
    }
}

/// What a creature's size, keywords and restrictions are worth.
#[inline]
pub fn body(unit: &Unit) -> i32 {
    let (power, toughness) = (unit.power.clamp(0, 30), unit.toughness.clamp(0, 30));
    let plain = 40 + 15 * power + 10 * toughness;
    if unit.keywords.is_empty() && unit.rules.is_empty() { plain } else { adjusted(unit, plain, power) }
}

fn adjusted(unit: &Unit, plain: i32, power: i32) -> i32 {
    use Keywords as K;
    // Each row: the keywords, what having one is worth, and what it adds to each point of power.
    const KEYWORDS: [(Keywords, i32, i32); 12] = [
        (K::FLYING.union(K::HORSEMANSHIP), 6, 8),
        (K::FEAR.union(K::INTIMIDATE).union(K::SHADOW), 2, 6),
        (K::MENACE.union(K::SKULK), 2, 3),
        (K::FIRST_STRIKE, 4, 4),
        (K::DOUBLE_STRIKE, 6, 14),
        (K::DEATHTOUCH, 25, 0),
        (K::LIFELINK, 2, 6),
        (K::TRAMPLE, 0, 3),
        (K::VIGILANCE, 4, 2),
        (K::REACH.union(K::WITHER).union(K::INFECT), 6, 1),
        (K::INDESTRUCTIBLE, 45, 2),
        (K::SHROUD.union(K::HEXPROOF), 12, 2),
    ];
    let rule = |rule| unit.rules.contains(rule);
    let mut worth = plain + i32::from(rule(Rules::UNBLOCKABLE)) * (4 + 10 * power);
    let mut left = unit.keywords;
    for (keywords, flat, per_power) in KEYWORDS {
        if left.intersects(keywords) {
            (worth, left) = (worth + flat + per_power * power, left - keywords);
            if left.is_empty() {
                break;
            }
        }
    }
    worth += i32::from(rule(Rules::LURE)) * 25 - i32::from(rule(Rules::MUST_ATTACK)) * 8;
    let attacks = !rule(Rules::CANT_ATTACK) && (!unit.has(K::DEFENDER) || rule(Rules::IGNORES_DEFENDER));
    let percent = match (attacks, !rule(Rules::CANT_BLOCK)) {
        _ if rule(Rules::DOESNT_UNTAP) => [35, 12][usize::from(unit.is(Status::TAPPED))],
        (true, true) => 100,
        (true, false) => 85,
        (false, true) => 55,
        (false, false) => 10,
    };
    worth * percent / 100
}

/// Works out what a permanent is worth to its controller, apart from being a land.
#[inline]
pub fn appraise(table: &Table, unit: &mut Unit) {
    let mut abilities = 0;
    if !table.face(unit.face).abilities.is_empty() || unit.is(Status::ALTERED) {
        (abilities, unit.legacy) = abilities_and_legacy(table, unit);
    }
    unit.worth = permanent(table, unit, abilities);
}

/// What a permanent's abilities are worth, and how much of that its death gives back.
fn abilities_and_legacy(table: &Table, unit: &Unit) -> (i32, i32) {
    let (mut worth, mut legacy) = (0, 0);
    table.with_abilities(unit, |abilities| {
        for &id in abilities {
            let Some(summary) = table.summary(id) else { continue };
            let on_leaving = summary.timing.contains(Timing::LEAVES);
            let lapsed = || {
                let controller = table.seats[unit.side()];
                let usage = Use { source: unit.entity, ability: id, controller, ..Use::default() };
                !table.view.forecast(&usage, [][..].into(), 0, unit.entity).happens
            };
            if !(on_leaving && summary.timing.contains(Timing::CONDITIONAL) && lapsed()) {
                let value = ability(table, unit, summary);
                worth += value;
                legacy += if on_leaving { value } else { 0 };
            }
        }
    });
    (worth, legacy)
}

#[inline]
fn permanent(table: &Table, unit: &Unit, worth: i32) -> i32 {
    let face = table.face(unit.face);
    if unit.types.contains(Types::CREATURE) {
        (worth + body(unit) - 10 * i32::from(unit.is(Status::TOKEN))).max(5)
    } else if unit.types.contains(Types::PLANESWALKER) {
        110 + LOYALTY * unit.loyalty.min(30)
    } else if unit.types.contains(Types::LAND) {
        if face.mana_colors.is_empty() && worth == 0 { -10 } else { worth / 3 }
    } else {
        // A card that costs more is taken to do more.
        worth + 12 + 10 * face.cost.total.min(10) as i32
    }
}

/// A token or card of this face as it would be on the battlefield.
pub fn printed(table: &Table, id: FaceId) -> Unit {
    let face = table.face(id);
    let mut unit = Unit {
        face: id,
        types: face.types,
        keywords: face.keywords,
        colors: face.colors,
        power: crate::sketch::bounded(face.power),
        toughness: crate::sketch::bounded(face.toughness),
        loyalty: crate::sketch::bounded(face.loyalty),
        link: crate::sketch::NOBODY,
        ..Unit::default()
    };
    appraise(table, &mut unit);
    unit
}

/// What having an ability adds to a permanent.
pub fn ability(table: &Table, unit: &Unit, ability: &AbilitySummary) -> i32 {
    let benefit = || ability.effects.iter().map(|effect| benefit(table, effect)).sum::<i32>();
    match ability.kind {
        _ if ability.zone != Zone::BATTLEFIELD => 0,
        AbilityKind::MANA | AbilityKind::ACTIVATED if unit.rules.contains(Rules::CANT_ACTIVATE) => 0,
        AbilityKind::MANA if table.turn.number <= 10 => 25,
        AbilityKind::MANA => 10,
        AbilityKind::ACTIVATED if ability.cost.flags.contains(CostFlags::SPEND_SELF) => 8,
        AbilityKind::ACTIVATED => (benefit() - 4 * ability.cost.mana.total.min(20) as i32).clamp(4, 70),
        AbilityKind::TRIGGERED | AbilityKind::REPLACEMENT if ability.timing.contains(Timing::ENTERS) => 0,
        AbilityKind::TRIGGERED if ability.timing.contains(Timing::LEAVES) => benefit().clamp(-50, 70),
        AbilityKind::TRIGGERED | AbilityKind::REPLACEMENT => (benefit() * 2 / 3).clamp(-25, 70),
        // What it does to itself or to its host shows in their own characteristics.
        AbilityKind::STATIC => {
            let spreads = |effect: &EffectSummary| !matches!(effect.whom, Whom::SOURCE | Whom::ATTACHED);
            30 * i32::from(ability.effects.iter().any(spreads))
        }
        AbilityKind::PROTECTION => 12,
        AbilityKind::LANDWALK => 5,
        _ => 0,
    }
}

/// A rough value of an effect to its controller, whatever the position.
pub fn benefit(table: &Table, effect: &EffectSummary) -> i32 {
    let amount = effect.amount.clamp(-10, 10).abs();
    let size = match effect.kind {
        EffectKind::DESTROY | EffectKind::CONTROL | EffectKind::COUNTER | EffectKind::SACRIFICE => 70,
        EffectKind::MOVE | EffectKind::COPY => 55,
        EffectKind::DAMAGE if effect.whom == Whom::TARGET => 20 + 20 * amount,
        EffectKind::DRAW | EffectKind::DISCARD | EffectKind::SEARCH => CARD * amount,
        EffectKind::TOKENS => {
            let token = table.face(effect.face);
            amount * (30 + 15 * token.power.clamp(0, 10) + 10 * token.toughness.clamp(0, 10))
        }
        EffectKind::DAMAGE | EffectKind::GAIN_LIFE | EffectKind::LOSE_LIFE => LIFE * amount,
        EffectKind::TAP | EffectKind::REGENERATE => 35,
        EffectKind::BOOST => 10 + 8 * amount + 6 * effect.toughness.clamp(-10, 10).abs(),
        EffectKind::EXTRA_TURN | EffectKind::WIN | EffectKind::LOSE => 100,
        EffectKind::OTHER => UNKNOWN,
        _ => 15,
    };
    let own = matches!(effect.whom, Whom::SOURCE | Whom::YOU);
    match effect.intent {
        Intent::HARMS if own => -size,
        Intent::HELPS if effect.whom == Whom::OPPONENT => -size,
        _ if effect.whom == Whom::EACH_PLAYER => 0,
        Intent::NEUTRAL => size / 2,
        _ => size,
    }
}
