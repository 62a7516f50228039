//! Copying spells and abilities, taking them over, and changing their targets.

use super::{Frame, Then};
use crate::game::casting::{Draft, DraftKind};
use crate::game::eval::IT;
use crate::prelude::*;
use hotcast_model::{Ability, CastAbility, Ref};

impl Game<'_> {
    /// Rule 707.10.
    pub(super) fn copy_spells(
        &mut self,
        frame: &mut Frame,
        what: &Ref,
        new_targets: bool,
        answer: Option<Choice>,
    ) -> Then {
        let controller = frame.scope.controller;
        // A spell that has left the stack is copied as it last was (rule 608.2h).
        let originals = self.find(what, &frame.scope).into_iter().filter_map(|spell| {
            let departed =
                || self.departed_spells.iter().find(|(was, _)| *was == spell).map(|(_, item)| item);
            Some((spell, self.stack_item(spell).or_else(departed)?.clone()))
        });
        let resists =
            |def: &AbilityDef| matches!(def.passive(), Some(Ability::Casting(CastAbility::CantBeCopied)));
        let can_be_copied =
            |spell: Entity| !self.object(spell).abilities(self.pool).any(|(_, def)| resists(def));
        let originals: Vec<_> = originals.filter(|(spell, _)| can_be_copied(*spell)).collect();
        // The copy of an ability gets its targets from the next instruction.
        let is_aimed = |(spell, item): &(Entity, super::StackItem)| {
            !self.object(*spell).is_ability() && item.scope.targets().next().is_some()
        };
        if new_targets && answer.is_none() && originals.iter().any(is_aimed) {
            let decision =
                Decision { index: frame.pc as i32, ..frame.decision(DecisionKind::MAY, controller) };
            return self.ask_yes_or_no(decision, true);
        }
        let retargets = answer.is_some_and(|choice| choice.kind == ChoiceKind::YES);
        let (mut copies, mut drafts, mut events) = (Entities::new(), Vec::new(), Vec::new());
        for (spell, mut item) in originals {
            let original = self.object(spell);
            let (kind, memory) = (original.status & Status::ABILITY, original.memory());
            let is_spell = kind.is_empty();
            let copy = self.put_on_stack(
                original.traits.face,
                controller,
                if is_spell { Status::TOKEN } else { kind },
            );
            let cast = memory.cast.of_copy();
            self.at_mut(copy.slot).remember(crate::game::state::Memory { cast, ..memory });
            (item.slot, item.scope.controller, item.scope.chooser) = (copy.slot, controller, controller);
            if is_spell {
                (item.scope.source, item.scope.memory.cast) = (copy, item.scope.memory.cast.of_copy());
                events.push(self.announcing(hotcast_model::COPY, copy, frame.scope.source));
            }
            if is_spell && retargets {
                let mut scope = item.scope.clone();
                scope.bindings.retain(|bound| bound.slot >= IT);
                drafts.push(Task::Draft(Box::new(Draft::new(
                    DraftKind::Retarget,
                    controller,
                    item.ability,
                    scope,
                ))));
            } else if is_spell || !new_targets {
                events.extend(self.targeting(copy, item.scope.targets()));
            }
            self.stack.pop();
            self.stack.push(item);
            self.note(|game| format!("{} is copied", game.label(copy)));
            copies.push(copy);
        }
        self.refresh_layers();
        self.acted_on(copies, &mut frame.scope);
        self.announce_later(events);
        Then::Start(drafts)
    }

    fn targeting(&self, spell: Entity, targets: impl Iterator<Item = Entity>) -> Vec<Event> {
        let targets: std::collections::BTreeSet<Entity> =
            targets.filter(|it| self.live(*it).is_some()).collect();
        targets.into_iter().map(|it| Event { source: spell, ..self.event(EventKind::TARGETED, it) }).collect()
    }

    /// Triggers hear of these once the running program is over, which is before any could go on the stack.
    fn announce_later(&mut self, mut events: Vec<Event>) {
        events.retain(|event| self.observes(Channels::of_event(event)));
        self.queue(events);
    }

    /// The spell's target with this number, where it is among the bindings, and what else it could be.
    fn other_targets(&self, spell: Entity, number: usize) -> Option<(usize, Entity, Entities)> {
        let item = self.stack_item(spell)?;
        let spec_of = |slot| self.all_target_specs(item.ability, &item.scope).find(|(own, _)| *own == slot);
        let bindings = item.scope.bindings.iter().enumerate();
        let (index, bound, spec) =
            bindings.filter_map(|(index, bound)| Some((index, bound, spec_of(bound.slot)?.1))).nth(number)?;
        let mut others = Entities::new();
        self.for_each_target(&spec.filter, &item.scope, !self.object(spell).is_ability(), |option| {
            others.extend(item.scope.bound(bound.slot).all(|taken| taken != option).then_some(option))
        });
        Some((index, bound.entity, others))
    }

    fn set_target(&mut self, spell: Entity, index: usize, new: Entity) {
        if let Some(item) = self.stack.iter_mut().rfind(|item| item.slot == spell.slot) {
            item.scope.bindings[index].entity = new;
        }
        self.note(|game| format!("{} now targets {}", game.label(spell), game.label(new)));
        self.touch(Reads::STACK);
    }

    fn ask_new_target(&mut self, frame: &Frame, spell: Entity, options: Entities, may_keep: bool) -> Then {
        let decision = frame.decision(DecisionKind::OBJECT, frame.scope.controller);
        let decision = Decision {
            min: i32::from(!may_keep),
            max: 1,
            index: frame.pc as i32,
            subject: spell,
            ..decision
        };
        self.ask_among(decision, options, may_keep)
    }

    /// Rule 115.7a.
    pub(super) fn change_target(
        &mut self,
        frame: &mut Frame,
        of: &Ref,
        to: Option<&Ref>,
        answer: Option<Choice>,
    ) -> Then {
        frame.scope.report(0);
        let Some(spell) = self.find(of, &frame.scope).first().copied() else { return Then::Next };
        let (Some((index, _, mut options)), None) =
            (self.other_targets(spell, 0), self.other_targets(spell, 1))
        else {
            return Then::Next;
        };
        options.retain(|option| to.is_none_or(|to| self.names(to, &frame.scope, *option)));
        let new = match (answer, &options[..]) {
            (Some(choice), _) => choice.entity,
            (None, []) => return Then::Next,
            (None, [only]) if to.is_some() => *only,
            (None, _) => return self.ask_new_target(frame, spell, options, false),
        };
        self.set_target(spell, index, new);
        self.tallied(EventKind::TARGETED, |game, events| {
            events.extend(game.targeting(spell, [new].into_iter()))
        })
    }

    /// Rule 115.7d. Progress is one more than the number of the target being asked about.
    pub(super) fn choose_new_targets(&mut self, frame: &mut Frame, of: &Ref, answer: Option<Choice>) -> Then {
        let Some(spell) = self.find(of, &frame.scope).first().copied() else { return Then::Next };
        match (frame.progress.checked_sub(1), answer) {
            (None, None) if self.other_targets(spell, 0).is_some() => {
                let decision = frame.decision(DecisionKind::MAY, frame.scope.controller);
                return self
                    .ask_yes_or_no(Decision { index: frame.pc as i32, subject: spell, ..decision }, true);
            }
            (None, Some(choice)) if choice.kind == ChoiceKind::YES => frame.progress = 1,
            (None, _) => return Then::Next,
            (Some(number), Some(choice)) => {
                let changed =
                    self.other_targets(spell, number).filter(|(.., others)| others.contains(&choice.entity));
                if let Some((index, ..)) = changed {
                    let is_new = self.targets_of(spell).all(|target| target != choice.entity);
                    self.set_target(spell, index, choice.entity);
                    // All the targets of a copy are announced once they are settled.
                    if is_new && !frame.is_aiming_copy(self.pool) {
                        self.announce_later(self.targeting(spell, [choice.entity].into_iter()));
                    }
                }
                frame.progress += 1;
            }
            (Some(_), None) => {}
        }
        let Some((_, old, mut options)) = self.other_targets(spell, frame.progress - 1) else {
            return Then::Next;
        };
        options.extend(self.live(old).map(|_| old));
        self.ask_new_target(frame, spell, options, true)
    }

    /// Lets triggers know of the targets that the copy of an ability has ended up with.
    pub(super) fn announce_targets(&mut self, slot: u32, scope: &Scope) {
        for copy in scope.bound(slot) {
            self.announce_later(self.targeting(copy, self.targets_of(copy)));
        }
    }

    pub(super) fn take_spells(&mut self, what: &Ref, scope: &mut Scope) {
        let (mut spells, player) = (self.find(what, scope), scope.controller);
        spells.retain(|spell| self.stack_item(*spell).is_some());
        for spell in self.acted_on(spells, scope) {
            let object = self.at_mut(spell.slot);
            (object.controller, object.base_controller) = (player, player);
            if let Some(item) = self.stack.iter_mut().rfind(|item| item.slot == spell.slot) {
                (item.scope.controller, item.scope.chooser) = (player, player);
            }
            self.note(|game| {
                format!("{} gains control of {}", game.label(Entity::player(player)), game.label(spell))
            });
        }
        self.touch(Reads::STACK | Reads::CONTROL);
        self.refresh_layers();
    }
}

impl Frame {
    fn is_aiming_copy(&self, pool: &crate::Pool) -> bool {
        matches!(pool.ability(self.ability).program.get(self.pc + 1), Some(crate::pool::Op::Aimed(_)))
    }
}
