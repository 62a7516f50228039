//! Carrying out a completed draft. Work is pushed in reverse: what happens last goes on first.

use super::{Draft, DraftKind, Way};
use crate::game::eval::IT;
use crate::game::mana::Plan;
use crate::game::resolve::{Frame, Role, StackItem};
use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::{Ability, Effect, Ref};

impl Game<'_> {
    pub(super) fn commit(&mut self, mut draft: Draft, plan: Plan) {
        if draft.origin.is_some() {
            self.turn.passes = 0;
            self.flow.dead_ends.clear();
        }
        if self.pool.is_recording_use() {
            self.note_cast_rules(&draft, &plan);
        }
        let payer = draft.player;
        let mut cost = self.cost_events(&mut draft);
        cost.extend((plan.life > 0).then(|| self.life_payment(payer, plan.life)));
        cost.extend(plan.helpers.iter().map(|helper| self.helper_event(*helper)));
        if matches!(draft.kind, DraftKind::Spell(_)) {
            // The card will be a spell by the time that its cost is paid (rule 601.2a).
            let spell = Entity { generation: draft.scope.source.generation + 1, ..draft.scope.source };
            cost.iter_mut().filter(|event| event.to == Zone::EXILE).for_each(|event| event.source = spell);
        }
        match draft.kind {
            DraftKind::Spell(way) => self.commit_spell(draft, way),
            DraftKind::Activation => self.commit_activation(draft),
            DraftKind::Trigger => self.put_ability_on_stack(draft, Status::TRIGGERED_ABILITY, None),
            DraftKind::TurnFaceUp => {
                self.queue(vec![self.event(EventKind::TURN_FACE_UP, draft.scope.source)])
            }
            DraftKind::Retarget => self.finish_stack_item(draft.scope.source, draft, None),
            DraftKind::Payment { .. } => {
                self.note(|game| {
                    format!(
                        "{} pays for {}",
                        game.label(Entity::player(payer)),
                        game.label(draft.scope.source)
                    )
                });
                if let Some(frame) = self.innermost_frame() {
                    frame.scope.report(1);
                    frame.scope.bind(crate::game::eval::PAID, draft.scope.bound(crate::game::eval::PAID));
                }
            }
        }
        self.queue(cost);
        self.pay_mana(payer, plan);
    }

    /// Records the passive abilities that have a part in this action.
    #[cold]
    fn note_cast_rules(&self, draft: &Draft, plan: &Plan) {
        if draft.kind == DraftKind::TurnFaceUp {
            self.pool.note_use(draft.ability);
        }
        for (id, rule) in self.cast_rules(draft) {
            let has_part = match rule {
                Ability::Kicker { .. } | Ability::Buyback { .. } => {
                    draft.kickers.iter().any(|(kicker, _)| *kicker == id)
                }
                Ability::AlternativeCost { .. } => draft.kind == DraftKind::Spell(Way::Alternative(id)),
                Ability::FreeWithFlash => draft.kind == DraftKind::Spell(Way::Free) && draft.origin.is_some(),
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

    /// Rules 601.2a and 601.2i.
    fn commit_spell(&mut self, mut draft: Draft, way: Way) {
        let mut card = draft.scope.source;
        let mut flags = EventFlags::empty();
        if way == Way::FaceDown {
            (card, flags) = (self.conceal_in_hand(card), EventFlags::FACE_DOWN);
        } else if let Some(frame) = self.innermost_frame().filter(|_| draft.origin.is_none()) {
            frame.scope.report(1);
            frame.scope.bind(IT, [Entity { generation: card.generation + 1, ..card }]);
        }
        let from = self.object(card).zone;
        let mut events = self.blank_events();
        events.push(Event { player: draft.player, flags, ..self.move_event(card, Zone::STACK) });
        self.perform_unreplaced(events);

        let spell = self.entity(card.slot);
        let then_exile = matches!(way, Way::Alternative(id)
            if matches!(self.pool.ability(id).passive(), Some(Ability::AlternativeCost { then_exile: true, .. })));
        let bought_back = draft.kickers.iter().any(|(cost, _)| self.is_buyback(*cost));
        let object = self.at_mut(spell.slot);
        object.status.set(Status::BOUGHT_BACK, bought_back);
        object.remember(draft.scope.memory);
        object.status.set(Status::EXILE_FROM_STACK, then_exile);
        draft.scope.source = spell;
        let cast = Event { from, ..self.event(EventKind::CAST, spell) };
        self.finish_stack_item(spell, draft, Some(cast));
    }

    fn commit_activation(&mut self, draft: Draft) {
        self.count_activation(&draft);
        let def = self.pool.ability(draft.ability);
        if def.is_mana_ability() || def.is_special_action() {
            // Rules 605.3b and 116.1.
            return self.push(Task::Run(Frame::new(draft.ability, draft.scope, Role::Plain)));
        }
        let event = Event {
            player: draft.player,
            detail: draft.ability.0,
            ..self.event(EventKind::ACTIVATE, draft.scope.source)
        };
        self.put_ability_on_stack(draft, Status::ACTIVATED_ABILITY, Some(event));
    }

    /// Records a use of an ability that has a limit (rules 602.5b and 606.3).
    pub(crate) fn count_activation(&mut self, draft: &Draft) {
        let Some(rules) = self.pool.ability(draft.ability).activation() else { return };
        if rules.once_each_turn {
            self.turn.used.push((draft.scope.source, draft.ability));
        }
        if rules.is_loyalty {
            self.edit(draft.scope.source.slot, |source| source.status.insert(Status::LOYALTY_USED));
        }
    }

    fn put_ability_on_stack(&mut self, draft: Draft, status: Status, event: Option<Event>) {
        let entity = self.put_on_stack(FaceId::BLANK, draft.player, status);
        self.finish_stack_item(entity, draft, event);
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
    fn finish_stack_item(&mut self, entity: Entity, draft: Draft, event: Option<Event>) {
        let mut events = Vec::new();
        events.extend(event.filter(|event| self.observes(Channels::of_event(event))));
        if self.observes(Channels::kind(EventKind::TARGETED)) {
            let specs = self.target_specs(draft.ability);
            let own = draft
                .scope
                .bindings
                .iter()
                .filter(|bound| bound.slot < IT && specs.iter().any(|spec| spec.slot == bound.slot));
            for target in own.map(|bound| bound.entity) {
                if !events.iter().any(|event| event.kind == EventKind::TARGETED && event.subject == target) {
                    events.push(Event { source: entity, ..self.event(EventKind::TARGETED, target) });
                }
            }
        }
        if !self.target_specs(draft.ability).is_empty()
            && let Some(Op::Act(Effect::Remember { what: what @ Ref::Targeted(_) })) =
                self.pool.ability(draft.ability).program.first()
        {
            self.remember(what, &draft.scope);
        }
        if let Some(item) = self.stack.iter_mut().rfind(|item| item.slot == entity.slot) {
            (item.ability, item.scope) = (draft.ability, draft.scope);
        }
        self.note(|game| game.describe_stack_item(entity));
        self.touch(Reads::STACK);
        self.refresh_layers();
        self.queue(events);
    }
}
