//! What creatures will have once combat is under way: bonuses from their triggers, and the
//! regeneration or pump that their controller has mana for.

use crate::sketch::Unit;
use crate::table::{Side, Table};
use hotcast_plugin_api::magic::{
    AbilityId, AbilityKind, AbilitySummary, EffectFlags, EffectKind, EffectSummary, Keywords, Lasting,
    Status, Timing, Whom,
};

/// The most that one effect is taken to add.
const LARGEST: i32 = 50;

/// Arms the units. Returns the power and toughness that a creature gets for attacking alone.
pub fn arm(table: &Table, units: &mut [Unit], attacking: Side) -> (i32, i32) {
    let (mut spent, mut alone) = ([0; 2], (0, 0));
    for unit in units.iter_mut().filter(|unit| !unit.is(Status::GONE)) {
        if table.face(unit.face).abilities.is_empty() && !unit.is(Status::ALTERED) {
            continue;
        }
        let side = unit.side();
        let moments = match side == attacking {
            true if unit.is(Status::ATTACKING) => Timing::BLOCKED,
            true => Timing::ATTACKS | Timing::BLOCKED,
            false => Timing::BLOCKS,
        };
        table.with_abilities(&unit.clone(), |abilities| {
            for &ability in abilities {
                let Some(ability) = table.summary(ability).filter(|it| matters(it)) else { continue };
                let unsure = EffectFlags::CONDITIONAL | EffectFlags::VARIABLE;
                let Some(effect) = ability.effects.first().filter(|it| !it.flags.intersects(unsure)) else {
                    continue;
                };
                let exalts = ability.timing.contains(Timing::LONE_ATTACK) && effect.kind == EffectKind::BOOST;
                match ability.kind {
                    AbilityKind::TRIGGERED if exalts && side == attacking => {
                        alone.0 += effect.amount.clamp(0, LARGEST);
                        alone.1 += effect.toughness.clamp(0, LARGEST);
                    }
                    AbilityKind::TRIGGERED if ability.timing.intersects(moments | Timing::HITS_CREATURE) => {
                        trigger(unit, effect, (ability.timing & moments).contains(Timing::ATTACKS));
                    }
                    AbilityKind::ACTIVATED if effect.whom == Whom::SOURCE && unit.is_creature() => {
                        spent[side] += activate(table, unit, ability, effect, spent[side]);
                    }
                    _ => {}
                }
            }
        });
    }
    alone
}

#[inline]
fn matters(ability: &AbilitySummary) -> bool {
    ability.kind == AbilityKind::TRIGGERED
        || (ability.kind == AbilityKind::ACTIVATED && ability.cost.flags.is_empty())
}

/// Whether a trigger may add to the damage of the unit's attack.
pub fn has_attack_trigger(table: &Table, unit: &Unit) -> bool {
    let triggers = |id: &AbilityId| table.summary(*id).is_some_and(|it| it.timing.contains(Timing::ATTACKS));
    table.with_abilities(unit, |abilities| abilities.iter().any(triggers))
}

fn trigger(unit: &mut Unit, effect: &EffectSummary, on_attack: bool) {
    let [amount, toughness] = [effect.amount, effect.toughness].map(|it| it.clamp(-LARGEST, LARGEST));
    match (effect.kind, effect.whom) {
        (EffectKind::DESTROY, Whom::EVENT) => unit.keywords |= Keywords::DEATHTOUCH,
        (EffectKind::LOSE_LIFE | EffectKind::DAMAGE, Whom::OPPONENT) if on_attack => unit.drain += amount,
        (EffectKind::BOOST, Whom::SOURCE) if on_attack => {
            unit.power += amount;
            unit.toughness += toughness;
            unit.keywords |= effect.keywords;
        }
        (EffectKind::BOOST, Whom::SOURCE) if effect.lasting == Lasting::THIS_TURN => {
            unit.edge += amount;
            unit.shield += toughness.max(0);
        }
        // Shrinking the other creature, as flanking does, is as good as growing.
        (EffectKind::BOOST, Whom::EVENT) => {
            unit.edge -= toughness.min(0);
            unit.shield -= amount.min(0);
        }
        _ => {}
    }
}

/// Uses an ability that costs only mana as often as it helps, and returns the mana that takes.
fn activate(
    table: &Table,
    unit: &mut Unit,
    ability: &AbilitySummary,
    effect: &EffectSummary,
    spent: u32,
) -> u32 {
    let cost = &ability.cost;
    let only_mana = cost.flags.is_empty() && cost.sacrifices + cost.discards == 0 && cost.counters == 0;
    if !only_mana || cost.mana.total == 0 || ability.timing.contains(Timing::AS_SORCERY) {
        return 0;
    }
    let mana = table.mana(unit.side());
    let by_color =
        cost.mana.pips.iter().zip(mana.most).filter_map(|(&need, have)| have.checked_div(need.into()));
    let most = if ability.timing.is_empty() { LARGEST as u32 } else { 1 };
    let times = by_color.fold((mana.total - spent) / cost.mana.total, u32::min).min(most);
    let times = match effect.kind {
        _ if times == 0 => 0,
        EffectKind::REGENERATE => {
            unit.status |= Status::REGENERATING;
            1
        }
        EffectKind::BOOST if effect.toughness >= 0 && effect.amount + effect.toughness > 0 => {
            let power = times as i32 * effect.amount.clamp(0, LARGEST);
            (unit.edge, unit.surge) = (unit.edge + power, unit.surge + power);
            unit.shield += times as i32 * effect.toughness.min(LARGEST);
            times
        }
        EffectKind::BOOST if effect.keywords.intersects(Keywords::FIRST_STRIKE | Keywords::DEATHTOUCH) => {
            unit.keywords |= effect.keywords;
            1
        }
        _ => 0,
    };
    times * cost.mana.total
}
