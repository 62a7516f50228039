//! Carrying out a plan to pay mana.

use super::{Mana, Plan};
use crate::game::casting::DraftKind;
use crate::game::resolve::{Frame, Role};
use crate::prelude::*;
use hotcast_model::ManaType;

impl Game<'_> {
    /// Pays now if nothing could tell the difference, and otherwise leaves tasks that do.
    pub(crate) fn pay_mana(&mut self, payer: Player, mut plan: Plan) {
        let observed = self.observes(Channels::kind(EventKind::TAP) | Channels::kind(EventKind::ADD_MANA));
        if plan.activations.is_empty() {
            if !observed {
                plan.taps.iter().for_each(|(source, _)| self.set_tapped(source.slot, true));
                return self.spend(payer, &plan.spending);
            }
            plan.spending.extend(plan.taps.iter().map(|&(source, kind)| Mana {
                kind,
                count: 1,
                source,
                only_for: None,
            }));
        }
        self.push(Task::Spend(payer, plan.spending));
        for (activation, spending) in plan.activations.into_iter().rev() {
            let mut draft =
                self.new_draft(DraftKind::Activation, payer, activation.source, activation.ability);
            let cost = self.cost_events(&mut draft);
            self.count_activation(&draft);
            let mut frame = Frame::new(activation.ability, draft.scope, Role::AddingMana(activation.output));
            if let Some(slot) =
                self.pool.ability(activation.ability).automatic_mana().and_then(|mana| mana.recipient)
            {
                frame.scope.bind(slot, [Entity::player(payer)]);
                frame.pc = 1;
            }
            self.push(Task::Run(frame));
            self.queue(cost);
            self.push(Task::Spend(payer, spending));
        }
        let events = plan.taps.iter().flat_map(|&(source, kind)| {
            let tap = Event {
                flags: EventFlags::COST | EventFlags::FOR_MANA,
                ..self.event(EventKind::TAP, source)
            };
            [tap, self.mana_event(source, payer, kind, 1)]
        });
        self.queue(events.collect());
    }

    pub(crate) fn mana_event(&self, source: Entity, player: Player, kind: ManaType, amount: i32) -> Event {
        Event {
            player,
            amount,
            detail: kind.color().bits().into(),
            ..self.event(EventKind::ADD_MANA, source)
        }
    }
}
