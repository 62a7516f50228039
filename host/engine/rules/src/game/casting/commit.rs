//! Carrying out a completed draft. Work is pushed in reverse: what happens last goes on first.

use super::options::{CastOption, Price};
use super::{Draft, DraftKind};
use crate::game::eval::{IT, Moment};
use crate::game::events::Triggered;
use crate::game::mana::Plan;
use crate::game::resolve::{Frame, Role, SPLICED, StackItem};
use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::{Ability, CastAbility, CastEffect, CastTerm, CostPart, Ref};

impl<'p> Game<'p> {
    pub(super) fn commit(&mut self, draft: &mut Draft, plan: &mut Plan) {
        if draft.origin.is_some() {
            self.turn.passes = 0;
            self.flow.dead_ends.clear();
        }
        if self.pool.is_recording_use() {
            self.note_cast_rules(draft, plan);
        }
        let payer = draft.player;
        if draft.option.price == Price::Land {
            self.report_played(draft.scope.source);
            return self.play_land(payer, draft.scope.source, &draft.option);
        }
        if matches!(draft.kind, DraftKind::Spell | DraftKind::Activation) {
            self.note_sources(draft, plan);
        }
        let assistance = draft
            .assistant
            .and_then(|player| Some((player, self.plan_assistance(draft, player, draft.assisted)?)));
        let deeds = self.cost_deeds(draft);
        let mut cost = self.cost_events(draft);
        cost.extend((plan.life > 0).then(|| self.life_payment(payer, plan.life)));
        cost.extend(plan.helpers.iter().map(|helper| self.helper_event(*helper)));
        if draft.kind == DraftKind::Spell {
            // The card will be a spell by the time that its cost is paid (rule 601.2a).
            let spell = Entity { generation: draft.scope.source.generation + 1, ..draft.scope.source };
            cost.iter_mut().filter(|event| event.to == Zone::EXILE).for_each(|event| event.source = spell);
        }
        if self.pool.index.past.asks_mana_sources && draft.kind == DraftKind::Activation {
            draft.scope.note_mana_sources(plan.sources());
        }
        if self.pool.index.casting.notes_mana && draft.kind == DraftKind::Activation {
            self.note_mana_spent(draft.scope.source, draft.ability, plan.spent());
        }
        if self.produces_before(&cost) {
            self.queue(std::mem::take(&mut cost));
        }
        match draft.kind {
            DraftKind::Spell => self.commit_spell(draft, plan),
            DraftKind::Activation => self.commit_activation(draft),
            DraftKind::Trigger => self.put_ability_on_stack(draft, Status::TRIGGERED_ABILITY, None),
            DraftKind::TurnFaceUp => self.queue(self.turning_up_by(draft.scope.source, draft.ability)),
            DraftKind::Retarget => self.finish_stack_item(draft.scope.source, draft, None),
            DraftKind::Payment { pc, times } => {
                let is_counted = matches!(
                    self.pool.ability(draft.ability).cast_instruction(pc),
                    Some(CastEffect::PayAny { .. })
                );
                self.note(|game| {
                    format!(
                        "{} pays for {}",
                        game.label(Entity::player(payer)),
                        game.label(draft.scope.source)
                    )
                });
                if let Some(frame) = self.innermost_frame() {
                    frame.scope.report(if is_counted { times } else { 1 });
                    frame.scope.bind(crate::game::eval::PAID, draft.scope.bound(crate::game::eval::PAID));
                }
            }
        }
        self.queue(cost);
        self.flow.tasks.extend(deeds);
        self.pay_mana(payer, plan);
        if let Some((assistant, mut plan)) = assistance {
            self.pay_mana(assistant, &mut plan);
        }
    }

    /// Records the passive abilities that have a part in this action.
    #[cold]
    fn note_cast_rules(&self, draft: &Draft, plan: &Plan) {
        if draft.kind == DraftKind::TurnFaceUp {
            self.pool.note_use(draft.ability);
        }
        for (id, def) in draft.scope.bound(SPLICED).flat_map(|card| self.object(card).abilities(self.pool)) {
            self.pool
                .note_use_if(id, matches!(def.passive(), Some(Ability::Casting(CastAbility::Splice { .. }))));
        }
        for (id, rule) in self.cast_rules(draft) {
            let has_part = match rule {
                Ability::Kicker { .. }
                | Ability::Buyback { .. }
                | Ability::Casting(CastAbility::OptionalCost { .. }) => {
                    draft.kickers.iter().any(|(kicker, _)| *kicker == id)
                }
                Ability::AlternativeCost { .. } | Ability::FreeWithFlash => draft.option.name().1 == id,
                Ability::Casting(CastAbility::Castable { from, .. }) => {
                    self.object(draft.scope.source).zone == *from
                }
                Ability::Casting(
                    CastAbility::ModeCost { .. }
                    | CastAbility::EscalateCost { .. }
                    | CastAbility::MoreModes { .. }
                    | CastAbility::ForDecks
                    | CastAbility::CantBeCopied
                    | CastAbility::Assist,
                ) => true,
                Ability::PayWith { .. } => !plan.helpers.is_empty(),
                Ability::CostsLess { amount } => self.quantity(amount, &draft.scope) > 0,
                Ability::AdditionalCost { .. } | Ability::CastOnlyIf { .. } | Ability::SpendOnly { .. } => {
                    true
                }
                _ => false,
            };
            self.pool.note_use_if(id, has_part);
        }
    }

    /// Tells the effect that has the card played that it is.
    fn report_played(&mut self, card: Entity) {
        if let Some(frame) = self.innermost_frame() {
            frame.scope.report(1);
            frame.scope.bind(IT, [Entity { generation: card.generation + 1, ..card }]);
        }
    }

    /// The terms of the option, with what they refer to. Those that are limited are used up.
    #[inline]
    fn use_terms(&mut self, player: Player, option: &CastOption) -> Vec<(&'p CastTerm, Scope)> {
        if option.permits.is_empty() {
            return Vec::new();
        }
        let terms: Vec<_> = self.terms(option, player).map(|(term, scope)| (term, scope.clone())).collect();
        for (_, scope) in terms.iter().filter(|(term, _)| **term == CastTerm::OnceEachTurn) {
            self.turn.used.push((scope.source, AbilityId::NONE));
        }
        if terms.iter().any(|(term, _)| **term == CastTerm::Once) {
            self.use_up_permissions(player, option);
        }
        terms
    }

    /// Rule 305.1.
    pub(super) fn play_land(&mut self, player: Player, land: Entity, option: &CastOption) {
        self.use_terms(player, option);
        self.player_mut(player).lands_played += 1;
        self.at_mut(land.slot).remember(Default::default());
        if self.at(land.slot).copied != option.face {
            self.turn_to(land.slot, option.face);
        }
        self.propose_one(Event {
            player,
            flags: EventFlags::PLAYED,
            ..self.move_event(land, Zone::BATTLEFIELD)
        });
    }

    /// Rules 601.2a and 601.2i.
    fn commit_spell(&mut self, draft: &mut Draft, plan: &Plan) {
        let terms = self.use_terms(draft.player, &draft.option);
        let has_term = |wanted: &CastTerm| terms.iter().any(|(term, _)| *term == wanted);
        let from = self.object(draft.scope.source).zone;
        let spell = match has_term(&CastTerm::Copy) {
            true => self.put_on_stack(draft.option.face, draft.player, Status::TOKEN),
            false => self.move_to_stack(draft),
        };
        if let Some(frame) = self.innermost_frame().filter(|_| draft.origin.is_none()) {
            frame.scope.report(1);
            frame.scope.bind(IT, [spell]);
        }
        let index = &self.pool.index.casting;
        self.player_mut(draft.player).spells_cast += i32::from(index.counts_spells);
        let record = &mut draft.scope.memory.cast;
        record.enters_attacking = has_term(&CastTerm::EntersAttacking);
        if index.keeps_records {
            let small = |count: usize| count.min(u8::MAX.into()) as u8;
            (record.spent, record.helpers) = (plan.spent().map(small), small(plan.helpers.len()));
            record.symbols_paid_with_life = small(plan.symbols_paid_with_life());
        }
        let passive = |id| self.pool.ability(id).passive();
        let then_exile = draft.option.then_exile
            || has_term(&CastTerm::ThenExile)
            || matches!(draft.option.price, Price::Alternative(id) if matches!(passive(id), Some(Ability::AlternativeCost { then_exile: true, .. })));
        let bought_back =
            draft.kickers.iter().any(|(id, _)| matches!(passive(*id), Some(Ability::Buyback { .. })));
        let recalls_helpers = self.pool.index.recalls_helpers;
        let object = self.at_mut(spell.slot);
        object.remember(draft.scope.memory);
        if recalls_helpers {
            object.more_mut().helpers = plan.helpers.to_vec();
        }
        object.status |= Status::BOUGHT_BACK.only_if(bought_back)
            | Status::EXILE_FROM_STACK.only_if(then_exile)
            | Status::NOT_TO_GRAVEYARD.only_if(has_term(&CastTerm::NotToGraveyard));
        draft.scope.bound(SPLICED).for_each(|card| self.show(card, PlayerSet::ALL));
        let deeds = terms.iter().filter_map(|(term, scope)| {
            if let CastTerm::Then { effect } = term {
                Some((AbilityId(effect.0.id), scope.clone()))
            } else {
                None
            }
        });
        if !terms.is_empty() || self.pool.index.casting.has_riders {
            for (deed, mut scope) in deeds.chain(self.riders(draft.player, plan)).collect::<Vec<_>>() {
                scope.bind(IT, [spell]);
                self.push(Task::Run(Frame::new(deed, scope, Role::Plain)));
            }
        }
        draft.scope.source = spell;
        self.note_as_cast(&mut draft.scope);
        if self.pool.index.past.asks_mana_sources {
            self.note_mana_for_spell(spell, plan.sources());
        }
        let is_recalled = self.pool.index.history.intersects(Channels::kind(EventKind::CAST));
        let amount = if is_recalled { plan.spent().iter().sum::<usize>() as i32 } else { 0 };
        let cast = Event { from, amount, ..self.event(EventKind::CAST, spell) };
        self.trigger_granted(draft, &cast);
        self.finish_stack_item(spell, draft, Some(cast));
    }

    /// The spell's triggers on being cast that it has only by an effect, such as a granted cascade.
    fn trigger_granted(&mut self, draft: &Draft, cast: &Event) {
        for &ability in &draft.option.rules {
            let Some(listener) = self.pool.ability(ability).listener() else { continue };
            let mut scope = Scope::of(cast.subject, self.object(cast.subject));
            let Some(found) = self.matches(&listener.event, cast, &scope, Moment::Proposed) else { continue };
            self.answer_event(&mut scope, cast, found, Moment::Proposed);
            if self.allows(&listener.condition, &scope) {
                self.triggered.push(Triggered { ability, scope });
            }
        }
    }

    fn move_to_stack(&mut self, draft: &Draft) -> Entity {
        let (mut card, mut flags) = (draft.scope.source, EventFlags::empty());
        if draft.option.is_face_down() {
            flags = EventFlags::FACE_DOWN;
            if self.object(card).zone == Zone::HAND {
                card = self.conceal_in_hand(card);
            }
        }
        self.move_unreplaced(Event { player: draft.player, flags, ..self.move_event(card, Zone::STACK) });
        if !draft.option.is_face_down() && self.at(card.slot).copied != draft.option.face {
            self.turn_to(card.slot, draft.option.face);
        }
        self.entity(card.slot)
    }

    fn commit_activation(&mut self, draft: &mut Draft) {
        self.count_activation(draft);
        let def = self.pool.ability(draft.ability);
        if def.is_mana_ability() || def.is_special_action() {
            // Rules 605.3b and 116.1.
            return self.push(Task::Run(Frame::new(draft.ability, draft.scope.clone(), Role::Plain)));
        }
        let event = Event {
            player: draft.player,
            detail: draft.ability.0,
            amount: draft.scope.memory.x,
            ..self.event(EventKind::ACTIVATE, draft.scope.source)
        };
        self.put_ability_on_stack(draft, Status::ACTIVATED_ABILITY, Some(event));
    }

    /// Records a use of an ability that has a limit (rules 602.5b and 606.3).
    pub(crate) fn count_activation(&mut self, draft: &Draft) {
        let Some(rules) = self.pool.ability(draft.ability).activation() else { return };
        if rules.once_each_turn
            || rules.cost.0.iter().any(|part| matches!(part, CostPart::UsesEachTurn { .. }))
        {
            self.turn.used.push((draft.scope.source, draft.ability));
        }
        if rules.once {
            let bit = self.exhaustion_bit(draft.scope.source, draft.ability);
            self.edit(draft.scope.source.slot, |source| source.more_mut().memory.cast.exhausted |= bit);
        }
        if rules.is_loyalty {
            self.edit(draft.scope.source.slot, |source| source.status.insert(Status::LOYALTY_USED));
        }
    }

    fn put_ability_on_stack(&mut self, draft: &mut Draft, status: Status, event: Option<Event>) {
        let entity = self.put_on_stack(FaceId::BLANK, draft.player, status);
        self.finish_stack_item(entity, draft, event.map(|event| Event { source: entity, ..event }));
    }

    /// Makes an ability, or a copy of a spell, on top of the stack.
    pub(crate) fn put_on_stack(&mut self, face: FaceId, controller: Player, status: Status) -> Entity {
        let entity = self.allocate(face, controller, status);
        self.at_mut(entity.slot).zone = Zone::STACK;
        self.stack.push(StackItem {
            slot: entity.slot,
            ability: AbilityId::NONE,
            scope: Scope::new(entity, controller),
        });
        self.touch(Reads::STACK);
        entity
    }

    /// Gives the object on the stack the draft's choices, and queues the announcement of them.
    fn finish_stack_item(&mut self, entity: Entity, draft: &mut Draft, event: Option<Event>) {
        let mut events = Vec::new();
        events.extend(event.filter(|event| self.observes(Channels::of_event(event))));
        if self.observes(Channels::kind(EventKind::TARGETED) | Channels::kind(crate::pool::inner_kind::CRIME))
        {
            let specs = || self.all_target_specs(draft.ability, &draft.scope);
            let own = draft
                .scope
                .bindings
                .iter()
                .filter(|bound| bound.slot < IT && specs().any(|(slot, _)| slot == bound.slot));
            for target in own.map(|bound| bound.entity) {
                if !events.iter().any(|event| event.kind == EventKind::TARGETED && event.subject == target) {
                    events.push(Event { source: entity, ..self.event(EventKind::TARGETED, target) });
                }
            }
            events.extend(
                self.crime_among(&events, draft.player).filter(|_| draft.kind != DraftKind::Retarget),
            );
        }
        if !self.target_specs(draft.ability).is_empty()
            && let Some(Op::Act(Act::Remember { what: what @ Ref::Targeted(_) })) =
                self.pool.ability(draft.ability).program.first()
        {
            self.remember(what, &draft.scope);
        }
        self.use_up_modes(draft.ability, &draft.scope);
        if let Some(item) = self.stack.iter_mut().rfind(|item| item.slot == entity.slot) {
            item.ability = draft.ability;
            std::mem::swap(&mut item.scope, &mut draft.scope);
        }
        self.note(|game| game.describe_stack_item(entity));
        self.touch(Reads::STACK);
        self.refresh_layers();
        self.queue(events);
    }
}
