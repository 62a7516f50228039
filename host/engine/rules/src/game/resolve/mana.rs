//! The instruction that adds mana.

use super::{Frame, Role, Then};
use crate::game::events::Batch;
use crate::game::flow::Offer;
use crate::game::mana::MANA_PICKS;
use crate::prelude::*;
use hotcast_model::{ManaOutput, ManaType};

/// Of mana in any combination, the player picks this many one by one, and the rest is like the last.
const MOST_PICKS: i32 = 200;

impl Game<'_> {
    pub(super) fn add_mana(&mut self, frame: &mut Frame, effect: &Act, answer: Option<Choice>) -> Then {
        let Act::AddMana { mana, times, who, only_for } = effect else { return Then::Next };
        let (options, times) = (self.outputs(mana, &frame.scope), self.quantity(times, &frame.scope));
        let Some(player) = self.players_in(who, &frame.scope).next().filter(|_| !options.is_empty()) else {
            return Then::Next;
        };
        let picks = if matches!(mana, ManaOutput::Combination(_)) { times.clamp(1, MOST_PICKS) } else { 1 };
        let scope = &mut frame.scope;
        answer.into_iter().for_each(|choice| scope.add(MANA_PICKS, Entity::NONE, choice.number >> 8));
        let picked = scope.bindings.iter().filter(|bound| bound.slot == MANA_PICKS);
        let mut picked: SmallVec<[usize; 4]> = picked.map(|bound| bound.number as usize).collect();
        match frame.role {
            Role::AddingMana(output) if picked.is_empty() => {
                picked.push(if frame.pc == 0 { output } else { 0 })
            }
            Role::AddingMana(_) => {}
            _ if (picked.len() as i32) < picks => {
                let mut choices = self.blank_choices();
                for (index, kinds) in (0..).zip(options.iter()) {
                    let colors: Colors = kinds.iter().map(|kind| kind.color()).collect();
                    choices.value(ChoiceKind::MANA_OUTPUT, index << 8 | i32::from(colors.bits()));
                }
                return Then::Ask(
                    Decision { index: frame.pc as i32, ..frame.decision(DecisionKind::MANA, player) },
                    choices,
                );
            }
            _ => {}
        }
        scope.unbind(MANA_PICKS);
        let mut counts = SmallVec::<[(ManaType, i32); 2]>::new();
        for (place, index) in (1..).zip(&picked) {
            let share = if place == picked.len() { times - (place as i32 - 1) } else { 1 };
            for &kind in options.get(*index).into_iter().flatten() {
                match counts.iter_mut().find(|(known, _)| *known == kind) {
                    Some((_, count)) => *count = count.saturating_add(share),
                    None => counts.push((kind, share)),
                }
            }
        }
        if self.pool.ability(frame.ability).activation().is_some_and(|it| it.taps && it.is_mana)
            && let total = counts.iter().map(|(_, count)| *count).fold(0, i32::saturating_add)
            && let Some(kind) = self.mana_instead(scope.source, total)
        {
            counts = SmallVec::from_slice(&[(kind, 1)]);
        }
        let mut batch = Batch::new(self.blank_events());
        batch.events.extend(
            counts.into_iter().map(|(kind, count)| self.mana_event(scope.source, player, kind, count)),
        );
        (batch.tally, batch.rider) = (EventKind::ADD_MANA, only_for.as_ref().map(|filter| filter.id));
        Then::Perform(batch)
    }
}
