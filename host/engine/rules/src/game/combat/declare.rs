//! Declaring attackers and blockers, one creature at a time (rules 508.1 and 509.1).

use super::constraints::{Constraints, Party};
use crate::game::flow::Offer;
use crate::prelude::*;
use hotcast_model::Modification;

/// A declaration in the making. Nothing attacks or blocks until it is whole.
#[derive(Debug, Default, Hash)]
pub(super) struct Declaration {
    /// The creatures that have something to attack or block, in the order in which they are asked.
    creatures: Vec<Entity>,
    /// What there is to attack or block.
    opposing: Vec<Entity>,
    /// For each creature asked so far, its index in `opposing`.
    picks: Vec<Option<usize>>,
    /// Present if some rule concerns more than one creature, or requires one to fight.
    constraints: Option<Box<Constraints>>,
}

clone_fields!(Declaration: creatures, opposing, picks, constraints);

impl Game<'_> {
    pub(crate) fn still_to_declare(&self) -> &[Entity] {
        &self.combat.declaration.creatures[self.combat.declaration.picks.len()..]
    }

    pub(crate) fn declared_so_far(&self) -> impl Iterator<Item = (Entity, Entity)> {
        let Declaration { creatures, opposing, picks, .. } = &self.combat.declaration;
        creatures.iter().zip(picks).filter_map(|(creature, pick)| Some((*creature, opposing[(*pick)?])))
    }

    fn is_blocking_step(&self) -> bool {
        self.turn.step == Step::BLOCKERS
    }

    #[inline]
    fn can_fight(&self, creature: Entity, other: Entity) -> bool {
        if self.is_blocking_step() {
            self.could_block(creature, other)
        } else {
            self.could_attack(creature, other)
        }
    }

    pub(crate) fn begin_declaring_attackers(&mut self) {
        let (defender, objects) = (self.defending_player(), &self.objects);
        let entity = |slot: Slot| Entity { slot, generation: objects[slot as usize].generation };
        let Declaration { creatures, opposing, .. } = &mut self.combat.declaration;
        for slot in
            self.battlefield.select(|row| !row.of(defender) & row[Group::Creature] & !row[Group::Tapped])
        {
            if !objects[slot as usize].is_summoning_sick() {
                creatures.push(entity(slot));
            }
        }
        if !creatures.is_empty() {
            opposing.push(Entity::player(defender));
            let planeswalkers = self.battlefield.select(|row| row.of(defender) & row[Group::Planeswalker]);
            planeswalkers.for_each(|slot| opposing.push(entity(slot)));
            if self.pool.layouts.has_stages {
                let battles = self.battles_protected_by(defender);
                self.combat.declaration.opposing.extend(battles);
            }
            self.begin_declaring();
        }
    }

    pub(crate) fn begin_declaring_blockers(&mut self) {
        let (defender, objects) = (self.defending_player(), &self.objects);
        let entity = |slot: Slot| Entity { slot, generation: objects[slot as usize].generation };
        let Declaration { creatures, opposing, .. } = &mut self.combat.declaration;
        let ready =
            self.battlefield.select(|row| row.of(defender) & row[Group::Creature] & !row[Group::Tapped]);
        ready.for_each(|slot| creatures.push(entity(slot)));
        if creatures.is_empty() {
            return self.finish_blocks();
        }
        opposing.extend(self.combat.attackers.iter().map(|slot| entity(*slot)));
        self.begin_declaring();
    }

    fn begin_declaring(&mut self) {
        let mut declaration = std::mem::take(&mut self.combat.declaration);
        let Declaration { creatures, opposing, .. } = &mut declaration;
        creatures.retain(|creature| opposing.iter().any(|other| self.can_fight(*creature, *other)));
        // Nobody has to pay a cost to obey a requirement (rule 508.1d).
        let is_optional = opposing.len() == 1 && self.is_attack_taxed();
        let party = |entity: &Entity| {
            Party::of(self.object(*entity), self.is_blocking_step()).excused_if(is_optional)
        };
        let duties = self.duties_to_block(creatures, opposing);
        let is_constrained = !duties.is_empty()
            || creatures.iter().map(party).any(|party| party.constrains_itself())
            || (!creatures.is_empty() && opposing.iter().map(party).any(|party| party.constrains_others()));
        if is_constrained {
            let options = |creature: &Entity| {
                (0..opposing.len()).filter(|other| self.can_fight(*creature, opposing[*other])).collect()
            };
            let own = creatures.iter().map(|creature| (party(creature), options(creature))).collect();
            declaration.constraints =
                Some(Box::new(Constraints::new(own, opposing.iter().map(party).collect(), duties)));
        }
        self.combat.declaration = declaration;
        if self.combat.declaration.creatures.is_empty() {
            self.declare(None)
        } else {
            self.push(Task::Declare)
        }
    }

    /// The requirements that a creature block a certain attacker, as indices into the two lists.
    #[inline]
    fn duties_to_block(&self, creatures: &[Entity], attackers: &[Entity]) -> Vec<(usize, usize)> {
        let mut duties = Vec::new();
        for (index, creature) in creatures.iter().enumerate().filter(|_| self.is_blocking_step()) {
            for (change, scope) in self.restrictions(self.object(*creature)) {
                if let Modification::MustBlockAny { attacker } = change {
                    let named =
                        (0..attackers.len()).filter(|other| self.fits(attacker, attackers[*other], &scope));
                    duties.extend(named.map(|other| (index, other)));
                }
            }
        }
        duties
    }

    pub(crate) fn declare(&mut self, answer: Option<Choice>) {
        let declaration = &mut self.combat.declaration;
        if let Some(choice) = answer {
            declaration.picks.push(declaration.opposing.iter().position(|other| *other == choice.entity));
            if let Some(constraints) = &mut declaration.constraints {
                constraints.commit(&declaration.picks);
            }
        }
        let Some(&subject) = self.undeclared().first() else {
            return if self.is_blocking_step() { self.finish_blocks() } else { self.finish_attack() };
        };
        let mut choices = self.blank_choices();
        let Declaration { creatures, opposing, picks, constraints } = &self.combat.declaration;
        let can_be_completed =
            |pick| constraints.as_ref().is_none_or(|constraints| constraints.allows(picks, pick));
        let is_taxed = self.is_attack_taxed();
        for (index, other) in opposing.iter().enumerate() {
            let is_affordable = || !is_taxed || self.plan_attack_tax(Some((subject, *other))).is_some();
            if self.can_fight(subject, *other) && can_be_completed(Some(index)) && is_affordable() {
                choices.entity(*other);
            }
        }
        if can_be_completed(None) {
            choices.plain(ChoiceKind::NO);
        }
        if is_taxed && choices.is_empty() {
            // The company that an attacker needs can't be paid for, so the attack is taken back.
            self.recycle_choices(choices);
            return self.finish_declaration(Vec::new());
        }
        let kind = if self.is_blocking_step() { DecisionKind::BLOCK } else { DecisionKind::ATTACK };
        let (player, index, max) =
            (self.object(subject).controller, picks.len() as i32, creatures.len() as i32);
        self.push(Task::Declare);
        self.ask(
            Decision { kind, player, subject, index, picked: index, max, ..Decision::default() },
            choices,
        );
    }

    fn finish_attack(&mut self) {
        let mut events = self.blank_events();
        let (amount, player) = (self.declared().count() as i32, self.defending_player());
        for (attacker, source) in self.declared() {
            // Rules 508.1f and 702.20b.
            if !self.object(attacker).has_keyword(Keywords::VIGILANCE) {
                events.push(self.event(EventKind::TAP, attacker));
            }
            events.push(Event { source, amount, player, ..self.event(EventKind::ATTACK, attacker) });
        }
        if self.is_attack_taxed()
            && let Some(plan) = self.plan_attack_tax(None)
        {
            self.finish_declaration(Vec::new());
            self.queue(events);
            return self.pay_mana(self.turn.active, plan);
        }
        self.finish_declaration(events);
    }

    fn finish_blocks(&mut self) {
        let mut events = self.blank_events();
        events.extend(
            self.declared()
                .map(|(blocker, source)| Event { source, ..self.event(EventKind::BLOCK, blocker) }),
        );
        let preferred = &self.combat.preferred_order;
        if !preferred.is_empty() {
            events.sort_by_key(|event| {
                preferred.iter().position(|blocker| *blocker == event.subject).unwrap_or(usize::MAX)
            });
        }
        if self.observes(Channels::kind(EventKind::BLOCKED) | Channels::kind(EventKind::UNBLOCKED)) {
            let blocks = events.len();
            for attacker in self.attackers() {
                let amount = events[..blocks].iter().filter(|block| block.source == attacker).count() as i32;
                let kind = if amount > 0 { EventKind::BLOCKED } else { EventKind::UNBLOCKED };
                events.push(Event { amount, player: self.defending_player(), ..self.event(kind, attacker) });
            }
        }
        self.combat.blocks_declared = true;
        self.touch(Reads::COMBAT);
        self.finish_declaration(events);
    }

    fn finish_declaration(&mut self, events: Vec<Event>) {
        let declaration = &mut self.combat.declaration;
        declaration.creatures.clear();
        declaration.opposing.clear();
        declaration.picks.clear();
        declaration.constraints = None;
        self.propose(events);
    }
}
