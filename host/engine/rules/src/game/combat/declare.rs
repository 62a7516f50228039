//! Declaring attackers and blockers, one creature at a time (rules 508.1 and 509.1).

use super::constraints::{Constraints, Party};
use crate::game::flow::Offer;
use crate::prelude::*;
use hotcast_model::{BoardRule, Modification};

/// A declaration in the making. Nothing attacks or blocks until it is whole.
#[derive(Debug, Default, Hash)]
pub(super) struct Declaration {
    /// The creatures that have something to attack or block, in the order in which they are asked. One that
    /// can block several attackers is listed that many times in a row.
    creatures: Vec<Entity>,
    /// What there is to attack or block.
    opposing: Vec<Entity>,
    /// For each creature asked so far, its index in `opposing`.
    picks: Vec<Option<usize>>,
    /// Present if some rule concerns more than one creature, or requires one to fight.
    constraints: Option<Box<Constraints>>,
    /// Some part of it may cost something.
    is_taxed: bool,
    /// How many of the attackers have had their chance to form a band.
    pub banded: usize,
}

clone_fields!(Declaration: creatures, opposing, picks, constraints, is_taxed, banded);

impl Game<'_> {
    pub(crate) fn still_to_declare(&self) -> &[Entity] {
        &self.combat.declaration.creatures[self.combat.declaration.picks.len()..]
    }

    pub(crate) fn declared_so_far(&self) -> impl Iterator<Item = (Entity, Entity)> {
        let Declaration { creatures, opposing, picks, .. } = &self.combat.declaration;
        creatures.iter().zip(picks).filter_map(|(creature, pick)| Some((*creature, opposing[(*pick)?])))
    }

    pub(super) fn is_blocking_step(&self) -> bool {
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
            let object = &objects[slot as usize];
            if !object.is_summoning_sick() || object.is_restricted() {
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
        let is_ready = |creature: Entity| {
            self.is_blocking_step()
                || !self.object(creature).is_summoning_sick()
                || self.has_board_rule(creature, &BoardRule::AttacksWithHaste)
        };
        creatures.retain(|creature| {
            is_ready(*creature) && opposing.iter().any(|other| self.can_fight(*creature, *other))
        });
        let is_restricted = |entity: &Entity| self.object(*entity).is_restricted();
        let has_rules = creatures.iter().chain(&*opposing).any(is_restricted);
        if has_rules && self.is_blocking_step() {
            let listed = |creature: &Entity| {
                std::iter::repeat_n(*creature, self.most_blocked(*creature, opposing.len()))
            };
            *creatures = creatures.iter().flat_map(listed).collect();
        }
        let costs = |creature: Entity, other: Entity| self.combat_tax(creature, other) > 0;
        let is_taxed =
            has_rules && creatures.iter().any(|own| opposing.iter().any(|other| costs(*own, *other)));
        let party = |entity: &Entity| self.party(*entity);
        let own_party = |index: usize| {
            let own = creatures[index];
            // Nobody has to pay a cost to obey a requirement (rule 508.1d).
            let is_optional =
                is_taxed && opposing.iter().all(|other| costs(own, *other) || !self.can_fight(own, *other));
            party(&own).excused_if(is_optional).repeated_if(index > 0 && creatures[index - 1] == own)
        };
        let duties = if has_rules { self.duties(creatures, opposing) } else { Vec::new() };
        let has_game_rules = self.objects[..PLAYERS].iter().any(Object::is_restricted);
        let most = if has_game_rules { self.most_fighters() } else { usize::MAX };
        let is_constrained = !duties.is_empty()
            || most < creatures.len()
            || (0..creatures.len()).map(own_party).any(|party| party.constrains_itself())
            || (!creatures.is_empty() && opposing.iter().map(party).any(|party| party.constrains_others()));
        if is_constrained {
            let options = |creature: &Entity| {
                (0..opposing.len()).filter(|other| self.can_fight(*creature, opposing[*other])).collect()
            };
            let own =
                creatures.iter().enumerate().map(|(index, own)| (own_party(index), options(own))).collect();
            declaration.constraints =
                Some(Box::new(Constraints::new(own, opposing.iter().map(party).collect(), duties, most)));
        }
        self.combat.declaration = Declaration { is_taxed, ..declaration };
        if self.combat.declaration.creatures.is_empty() {
            self.declare(None)
        } else {
            self.push(Task::Declare)
        }
    }

    #[inline]
    fn party(&self, entity: Entity) -> Party {
        let mut party = Party::of(self.object(entity), self.is_blocking_step());
        for (rule, scope) in self.board_rules(entity) {
            if let BoardRule::LeastBlockers { count } = rule {
                party.least_blockers = party.least_blockers.max(self.quantity(count, &scope) as u32);
            }
        }
        party
    }

    /// How many of this many attackers the creature can block.
    fn most_blocked(&self, creature: Entity, attackers: usize) -> usize {
        let more = self.board_rules(creature).filter_map(|(rule, scope)| {
            let BoardRule::ExtraBlocks { count } = rule else { return None };
            Some(count.as_ref().map_or(attackers, |count| self.quantity(count, &scope) as usize))
        });
        more.fold(1, usize::saturating_add).min(attackers)
    }

    /// How many creatures the declaration may have.
    fn most_fighters(&self) -> usize {
        let limits = self.game_rules().filter_map(|(rule, scope)| {
            let ((BoardRule::MostAttackers { count }, false) | (BoardRule::MostBlockers { count }, true)) =
                (rule, self.is_blocking_step())
            else {
                return None;
            };
            Some(self.quantity(count, &scope) as usize)
        });
        limits.min().unwrap_or(usize::MAX)
    }

    /// The requirements that a creature attack or block a certain party, as indices into the two lists.
    fn duties(&self, creatures: &[Entity], opposing: &[Entity]) -> Vec<(usize, usize)> {
        let mut duties = Vec::new();
        for (index, creature) in creatures.iter().enumerate() {
            // The same player's goading counts once (rule 701.15d).
            let goading = self
                .board_rules(*creature)
                .filter(|(rule, _)| **rule == BoardRule::IsGoaded && !self.is_blocking_step());
            for goader in goading.map(|(_, scope)| scope.controller).collect::<PlayerSet>().iter() {
                let is_due = |other: Entity| {
                    other.as_player().is_some_and(|player| player != goader)
                        && self.combat_tax(*creature, other) == 0
                };
                duties.extend(
                    (0..opposing.len()).filter(|other| is_due(opposing[*other])).map(|other| (index, other)),
                );
            }
            for (change, scope) in self.restrictions(self.object(*creature)) {
                let ((Modification::MustBlockAny { attacker: wanted }, true)
                | (Modification::Board(BoardRule::MustAttackAt { defender: wanted }), false)) =
                    (change, self.is_blocking_step())
                else {
                    continue;
                };
                let is_due = |other: Entity| {
                    self.fits(wanted, other, &scope) && self.combat_tax(*creature, other) == 0
                };
                duties.extend(
                    (0..opposing.len()).filter(|other| is_due(opposing[*other])).map(|other| (index, other)),
                );
            }
        }
        duties
    }

    pub(crate) fn declare(&mut self, answer: Option<Choice>) {
        let declaration = &mut self.combat.declaration;
        let is_whole = declaration.picks.len() == declaration.creatures.len();
        if let Some(choice) = answer.filter(|_| !is_whole) {
            declaration.picks.push(declaration.opposing.iter().position(|other| *other == choice.entity));
            if let Some(constraints) = &mut declaration.constraints {
                constraints.commit(&declaration.picks);
            }
        }
        let Some(&subject) = self.undeclared().first() else {
            if self.pool.index.board.has_banding
                && !self.is_blocking_step()
                && self.form_bands(answer.filter(|_| is_whole))
            {
                return;
            }
            return if self.is_blocking_step() { self.finish_blocks() } else { self.finish_attack() };
        };
        let mut choices = self.blank_choices();
        let Declaration { creatures, opposing, picks, constraints, is_taxed, .. } = &self.combat.declaration;
        let can_be_completed =
            |pick| constraints.as_ref().is_none_or(|constraints| constraints.allows(picks, pick));
        let is_taxed = *is_taxed;
        for (index, other) in opposing.iter().enumerate() {
            let is_affordable = || !is_taxed || self.plan_combat_tax(Some((subject, *other))).is_some();
            if self.can_fight(subject, *other) && can_be_completed(Some(index)) && is_affordable() {
                choices.entity(*other);
            }
        }
        if can_be_completed(None) {
            choices.plain(ChoiceKind::NO);
        }
        if is_taxed && choices.is_empty() {
            // The company that a creature needs can't be paid for, so the declaration is taken back.
            self.recycle_choices(choices);
            self.combat.declaration.picks.fill(None);
            return if self.is_blocking_step() { self.finish_blocks() } else { self.finish_attack() };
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
        self.finish_declaration(events);
    }

    fn finish_blocks(&mut self) {
        let mut events = self.blank_events();
        events.extend(
            self.declared()
                .map(|(blocker, source)| Event { source, ..self.event(EventKind::BLOCK, blocker) }),
        );
        if !self.combat.bands.is_empty() {
            self.extend_blocks_to_bands(&mut events);
        }
        let preferred = &self.combat.preferred_order;
        if !preferred.is_empty() {
            events.sort_by_key(|event| {
                preferred.iter().position(|blocker| *blocker == event.subject).unwrap_or(usize::MAX)
            });
        }
        if self.observes(Channels::kind(EventKind::BLOCKED) | Channels::kind(EventKind::UNBLOCKED)) {
            let blocks = events.len();
            for attacker in self.attackers().filter(|it| !self.object(*it).has_status(Status::BLOCKED)) {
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
        let payment = self.combat.declaration.is_taxed.then(|| self.plan_combat_tax(None)).flatten();
        let declaration = &mut self.combat.declaration;
        declaration.creatures.clear();
        declaration.opposing.clear();
        declaration.picks.clear();
        (declaration.constraints, declaration.is_taxed, declaration.banded) = (None, false, 0);
        let Some(plan) = payment else { return self.propose(events) };
        self.queue(events);
        self.pay_mana(self.declarer(), &mut { plan });
    }
}
