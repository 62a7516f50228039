//! Declaring attackers and blockers, and assigning combat damage. The whole declaration is planned
//! at its first question, and the later ones read the plan.

use super::Question;
use crate::combat::{self, Battle, Effort, attack, clash};
use crate::priority::Memory;
use crate::sketch::{NOBODY, Sketch, Unit};
use crate::table::{ME, THEM};
use hotcast_plugin_api::Move;
use hotcast_plugin_api::magic::{ChoiceKind, Entity, Keywords, Status, Step};

/// Whom each of my creatures attacks or blocks.
#[derive(Default)]
pub struct Plan {
    made: Option<(u32, Step)>,
    pairs: Vec<(Entity, Entity)>,
}

impl Plan {
    pub fn forget(&mut self) {
        self.made = None;
    }

    /// Empties the plan if it isn't for this step, and says so.
    fn restart(&mut self, now: (u32, Step)) -> bool {
        let stale = self.made.replace(now) != Some(now);
        if stale {
            self.pairs.clear();
        }
        stale
    }

    fn of(&self, creature: Entity) -> Option<Entity> {
        self.pairs.iter().find(|(mine, _)| *mine == creature).map(|(_, other)| *other)
    }
}

impl Question<'_> {
    fn entity(&self, entity: Entity) -> Option<Move> {
        self.choices.iter().find(|it| it.kind == ChoiceKind::ENTITY && it.entity == entity).map(|it| it.mv)
    }

    pub(super) fn attack(&self, memory: &Memory, plan: &mut Plan) -> Option<Move> {
        let table = self.table;
        let opponent = Entity::player(table.seats[THEM]);
        if memory.all_in == table.turn.number {
            return self.entity(opponent).or(self.of_kind(ChoiceKind::NO));
        }
        if plan.restart((table.turn.number, table.turn.step)) {
            let mut sketch = Sketch::read(table);
            sketch.units.iter_mut().filter(|unit| unit.is_creature()).for_each(|unit| unit.link = NOBODY);
            let attack = attack::plan(table, &sketch, &sketch.units, ME, Effort::FAIR);
            let aims = attack::aim_at_planeswalkers(table, &sketch, &attack, ME);
            let entity = |index: u32| sketch.units.get(index as usize).map_or(opponent, |unit| unit.entity);
            plan.pairs.extend(
                attack.attackers.iter().zip(aims).map(|(&attacker, aim)| (entity(attacker), entity(aim))),
            );
        }
        let planned =
            plan.of(self.decision.subject).and_then(|aim| self.entity(aim).or(self.entity(opponent)));
        planned.or(self.of_kind(ChoiceKind::NO)).or(self.entity(opponent))
    }

    pub(super) fn block(&self, plan: &mut Plan) -> Option<Move> {
        let table = self.table;
        if plan.restart((table.turn.number, table.turn.step)) {
            let mut sketch = Sketch::read(table);
            combat::arm(table, &mut sketch.units, THEM);
            let units = &sketch.units[..];
            let attackers = combat::list(units, |unit| unit.is(Status::ATTACKING));
            let blockers = attack::blockers(units, ME);
            let battle = Battle {
                table,
                units,
                attackers: &attackers,
                blockers: &blockers,
                defender: sketch.seats[ME],
            };
            let blocks =
                blockers.iter().zip(battle.wary_blocks()).filter(|(_, attacker)| *attacker != NOBODY);
            plan.pairs.extend(
                blocks.map(|(&it, attacker)| (units[it as usize].entity, units[attacker as usize].entity)),
            );
        }
        let planned = plan.of(self.decision.subject).and_then(|attacker| self.entity(attacker));
        planned.or(self.of_kind(ChoiceKind::NO)).or_else(|| self.least_bad_block())
    }

    /// For a creature that has to block.
    fn least_bad_block(&self) -> Option<Move> {
        let unit = |entity| Unit::new(self.table, &self.table.view.object(entity));
        let blocker = unit(self.decision.subject);
        self.best(|choice| {
            let attacker = unit(choice.entity);
            let duel = clash::duel(self.table, &attacker, &blocker);
            i32::from(duel.attacker_dies) * attacker.worth - i32::from(duel.kills(0)) * blocker.worth
                + attacker.power
        })
    }

    /// Kills this blocker if that is part of the best set that the damage left can kill.
    pub(super) fn assign_damage(&self) -> Option<Move> {
        let (decision, sketch) = (self.decision, Sketch::read(self.table));
        let (left, lethal) = (decision.max, decision.index);
        let (Some(attacker), Some(blocker)) = (sketch.find(decision.source), sketch.find(decision.subject))
        else {
            return self.number(lethal);
        };
        let deathtouch = sketch.units[attacker].has(Keywords::DEATHTOUCH);
        let need = |unit: &Unit| if deathtouch { 1 } else { unit.health().max(0) };
        let prize = |unit: &Unit| {
            let shielded = clash::prevented(self.table, &sketch.units[attacker], unit, true) > 0;
            if shielded || unit.has(Keywords::INDESTRUCTIBLE) || unit.is(Status::REGENERATING) {
                0
            } else {
                unit.worth
            }
        };
        // Blockers are asked about in the order of the battlefield.
        let later = sketch.units[blocker + 1..]
            .iter()
            .filter(|it| it.is(Status::BLOCKING) && it.link == attacker as u32);
        let later: smallvec::SmallVec<[(i32, i32); 8]> =
            later.take(10).map(|unit| (need(unit), prize(unit))).collect();
        let everyone = lethal + later.iter().map(|(need, _)| need).sum::<i32>();
        let kill = lethal <= left
            && prize(&sketch.units[blocker]) + most_killed(&later, left - lethal)
                >= most_killed(&later, left);
        self.number(if kill || everyone <= left { lethal } else { 0 })
    }
}

/// The greatest worth among blockers, given as damage needed and worth, that this damage can kill.
fn most_killed(blockers: &[(i32, i32)], damage: i32) -> i32 {
    let [(need, worth), rest @ ..] = blockers else { return 0 };
    let spared = most_killed(rest, damage);
    if *need <= damage { spared.max(worth + most_killed(rest, damage - need)) } else { spared }
}
