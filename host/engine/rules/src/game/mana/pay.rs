//! Carrying out a plan to pay mana.

use super::{MANA_PICKS, Mana, Plan};
use crate::game::casting::DraftKind;
use crate::game::resolve::{Frame, Role};
use crate::prelude::*;
use hotcast_model::{ManaOutput, ManaType};

impl Game<'_> {
    /// Pays now if nothing could tell the difference, and otherwise leaves tasks that do.
    pub(crate) fn pay_mana(&mut self, payer: Player, plan: &mut Plan) {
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
        let all_spent = plan.activations.iter().flat_map(|(_, spending)| spending).chain(&plan.spending);
        let mut all_spent: Vec<Mana> = all_spent.filter(|_| !plan.activations.is_empty()).copied().collect();
        self.push(Task::Spend(payer, std::mem::take(&mut plan.spending)));
        for (activation, spending) in plan.activations.drain(..).rev() {
            let mut draft =
                self.new_draft(DraftKind::Activation, payer, activation.source, activation.ability);
            activation.paid.iter().for_each(|paid| {
                draft.scope.add(crate::game::eval::PAID, *paid, activation.payment_part as i32)
            });
            let (deeds, cost) = (self.cost_deeds(&draft), self.cost_events(&mut draft));
            self.count_activation(&draft);
            let mut frame = Frame::new(activation.ability, draft.scope, Role::AddingMana(activation.output));
            if let Some(slot) =
                self.pool.ability(activation.ability).automatic_mana().and_then(|mana| mana.recipient)
            {
                frame.scope.bind(slot, [Entity::player(payer)]);
                frame.pc = 1;
            }
            if let Some(ManaOutput::Combination(kinds)) =
                self.pool.ability(activation.ability).automatic_mana().map(|mana| &mana.output)
            {
                let own = all_spent
                    .extract_if(.., |mana| mana.source == activation.source)
                    .take(activation.units.len());
                for index in own.filter_map(|mana| kinds.iter().position(|kind| *kind == mana.kind)) {
                    frame.scope.add(MANA_PICKS, Entity::NONE, index as i32);
                }
            }
            if self.produces_before(&cost) {
                self.queue(cost);
                self.push(Task::Run(frame));
            } else {
                self.push(Task::Run(frame));
                self.queue(cost);
            }
            self.flow.tasks.extend(deeds);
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
