//! Assigning and dealing combat damage (rule 510).

use crate::game::flow::Offer;
use crate::prelude::*;
use hotcast_model::{BoardRule, Modification};

const STRIKES_FIRST: Keywords = Keywords::FIRST_STRIKE.union(Keywords::DOUBLE_STRIKE);

/// Combat damage that is being assigned. All of it is dealt at once (rule 510.2).
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Assignment {
    events: Vec<Event>,
    /// Which attacker is assigning, or counting on from them, which blocker.
    attacker: usize,
    /// How many of its blockers have had their share, and how much that was in all.
    blocker: usize,
    spent: i32,
    /// One of them got less than lethal damage, so none can trample over.
    fell_short: bool,
    /// Whether it assigns as though it weren't blocked, once that is settled.
    as_unblocked: Option<bool>,
}

impl Game<'_> {
    fn combatants(&self) -> impl Iterator<Item = Slot> {
        self.combat.attackers.iter().chain(&self.combat.blockers).copied()
    }

    pub(crate) fn anyone_strikes_first(&self) -> bool {
        self.combatants().any(|slot| self.at(slot).has_keyword(STRIKES_FIRST))
    }

    /// The combat damage that the creature assigns in this step (rule 510.4).
    fn damage_of(&self, object: &Object) -> i32 {
        let struck_first = object.has_status(Status::STRUCK_FIRST);
        let strikes = match self.turn.step {
            Step::FIRST_STRIKE_DAMAGE => struck_first,
            _ => !struck_first || object.has_keyword(Keywords::DOUBLE_STRIKE),
        };
        let is_under =
            |wanted| object.is_restricted() && self.restrictions(object).any(|(change, _)| *change == wanted);
        let by_toughness = is_under(Modification::ToughnessDamage);
        let strikes = strikes && !is_under(Modification::Board(BoardRule::AssignsNoDamage));
        let amount = if by_toughness { object.traits.toughness } else { object.traits.power };
        if strikes { amount.max(0) } else { 0 }
    }

    pub(crate) fn begin_combat_damage(&mut self) {
        if self.turn.step == Step::FIRST_STRIKE_DAMAGE {
            let first: Vec<Slot> =
                self.combatants().filter(|slot| self.at(*slot).has_keyword(STRIKES_FIRST)).collect();
            first.into_iter().for_each(|slot| self.at_mut(slot).status.insert(Status::STRUCK_FIRST));
        }
        let assignment = Assignment { events: self.blank_events(), ..Assignment::default() };
        self.push(Task::AssignDamage(Box::new(assignment)));
    }

    fn hit(&self, source: Entity, subject: Entity, amount: i32, events: &mut Vec<Event>) {
        if amount > 0 {
            events.push(Event {
                source,
                amount,
                flags: EventFlags::COMBAT,
                ..self.event(EventKind::DAMAGE, subject)
            });
        }
    }

    pub(crate) fn assign_damage(&mut self, mut assignment: Box<Assignment>, mut answer: Option<Choice>) {
        while let Some(&slot) = self.combat.attackers.get(assignment.attacker) {
            let (attacker, object) = (self.entity(slot), self.at(slot));
            let (left, tramples) =
                (self.damage_of(object) - assignment.spent, object.has_keyword(Keywords::TRAMPLE));
            let mut is_blocked = object.has_status(Status::BLOCKED);
            if is_blocked && left > 0 && object.is_restricted() {
                let is_under =
                    |optional| self.has_board_rule(attacker, &BoardRule::AssignsAsUnblocked { optional });
                if assignment.as_unblocked.is_none() {
                    let said = answer.take().map(|choice| choice.kind == ChoiceKind::YES);
                    assignment.as_unblocked =
                        if is_under(true) && !is_under(false) { said } else { Some(is_under(false)) };
                }
                let Some(as_unblocked) = assignment.as_unblocked else {
                    let (kind, player, mut choices) =
                        (DecisionKind::MAY, object.controller, self.blank_choices());
                    [ChoiceKind::YES, ChoiceKind::NO].into_iter().for_each(|kind| choices.plain(kind));
                    self.push(Task::AssignDamage(assignment));
                    return self
                        .ask(Decision { kind, player, source: attacker, ..Decision::default() }, choices);
                };
                is_blocked = !as_unblocked;
            }
            let (blocker, is_last) = match is_blocked && left > 0 {
                true => {
                    let mut rest = self.blockers(attacker).skip(assignment.blocker);
                    (rest.next(), rest.next().is_none())
                }
                false => (None, true),
            };
            let Some(blocker) = blocker else {
                // Rules 510.1b, 510.1c and 702.19b.
                let defender = self.live(object.partner).filter(|defender| {
                    defender.controller != object.controller || defender.is(Types::BATTLE)
                });
                if (!is_blocked || tramples) && defender.is_some() {
                    self.hit(attacker, object.partner, left, &mut assignment.events);
                }
                *assignment = Assignment {
                    attacker: assignment.attacker + 1,
                    events: std::mem::take(&mut assignment.events),
                    ..Assignment::default()
                };
                continue;
            };
            let lethal = self.lethal_damage(attacker, blocker);
            let least = match is_last {
                true if tramples && !assignment.fell_short => lethal.min(left),
                true => left,
                false => 0,
            };
            let Some(amount) = answer.take().map(|choice| choice.number).or((least == left).then_some(left))
            else {
                let (kind, player) = (DecisionKind::DAMAGE, self.divider(attacker, self.blockers(attacker)));
                let decision = Decision {
                    kind,
                    player,
                    source: attacker,
                    subject: blocker,
                    index: lethal,
                    min: least,
                    max: left,
                    ..Decision::default()
                };
                self.push(Task::AssignDamage(assignment));
                return self.ask_damage(decision);
            };
            self.hit(attacker, blocker, amount, &mut assignment.events);
            assignment.blocker += 1;
            assignment.spent += amount;
            assignment.fell_short |= amount < lethal;
        }
        self.assign_blockers_damage(assignment, answer);
    }

    /// Rule 510.1d.
    fn assign_blockers_damage(&mut self, mut assignment: Box<Assignment>, mut answer: Option<Choice>) {
        while let Some(&slot) = self.combat.blockers.get(assignment.attacker - self.combat.attackers.len()) {
            let (source, object) = (self.entity(slot), self.at(slot));
            let further =
                self.combat.further_blocks.iter().filter(|(own, _)| *own == slot).map(|(_, other)| *other);
            let blocked = std::iter::once(object.partner)
                .chain(further)
                .filter(|attacker| self.live(*attacker).is_some_and(Object::is_attacking));
            let mut rest = blocked.clone().skip(assignment.blocker);
            let (next, is_last) = (rest.next(), rest.next().is_none());
            let left = self.damage_of(object) - assignment.spent;
            let Some(subject) = next.filter(|_| left > 0) else {
                (assignment.attacker, assignment.blocker, assignment.spent) = (assignment.attacker + 1, 0, 0);
                continue;
            };
            let Some(amount) = answer.take().map(|choice| choice.number).or(is_last.then_some(left)) else {
                let (kind, player, index) = (
                    DecisionKind::DAMAGE,
                    self.divider(source, blocked),
                    self.lethal_damage(source, subject),
                );
                self.push(Task::AssignDamage(assignment));
                return self.ask_damage(Decision {
                    kind,
                    player,
                    source,
                    subject,
                    index,
                    max: left,
                    ..Decision::default()
                });
            };
            self.hit(source, subject, amount, &mut assignment.events);
            (assignment.blocker, assignment.spent) = (assignment.blocker + 1, assignment.spent + amount);
        }
        self.propose(assignment.events);
    }

    /// Rules 702.2c and 702.19b.
    pub(crate) fn lethal_damage(&self, attacker: Entity, blocker: Entity) -> i32 {
        let blocker = self.object(blocker);
        let lethal = blocker.traits.toughness.saturating_sub(blocker.damage).max(0);
        if self.object(attacker).has_keyword(Keywords::DEATHTOUCH) { lethal.min(1) } else { lethal }
    }

    fn ask_damage(&mut self, decision: Decision) {
        let (mut choices, lethal) = (self.blank_choices(), decision.index.clamp(decision.min, decision.max));
        if !self.shortcuts[decision.player].merge_alike {
            choices.numbers(decision.min, decision.max);
        }
        for amount in [decision.min, lethal, decision.max] {
            if choices.iter().all(|choice| choice.number != amount) {
                choices.number(amount);
            }
        }
        self.ask(decision, choices);
    }
}
