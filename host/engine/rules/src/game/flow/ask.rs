//! Stopping at a decision, and naming its options as moves.

use crate::prelude::*;

/// Of a longer range of numbers, this many and the last are offered.
pub(crate) const MOST_NUMBERS: i32 = 10_000;

/// Ways to add an option to a list.
pub(crate) trait Offer {
    fn offer(&mut self, kind: ChoiceKind, entity: Entity, ability: AbilityId, number: i32);

    #[inline]
    fn plain(&mut self, kind: ChoiceKind) {
        self.offer(kind, Entity::NONE, AbilityId::NONE, 0);
    }

    #[inline]
    fn entity(&mut self, entity: Entity) {
        self.offer(ChoiceKind::ENTITY, entity, AbilityId::NONE, 0);
    }

    fn value(&mut self, kind: ChoiceKind, number: i32) {
        self.offer(kind, Entity::NONE, AbilityId::NONE, number);
    }

    fn number(&mut self, number: i32) {
        self.value(ChoiceKind::NUMBER, number);
    }

    fn numbers(&mut self, low: i32, high: i32) {
        let listed = high.min(low.saturating_add(MOST_NUMBERS));
        (low..=listed).chain((listed < high).then_some(high)).for_each(|number| self.number(number));
    }
}

impl Offer for Vec<Choice> {
    #[inline]
    fn offer(&mut self, kind: ChoiceKind, entity: Entity, ability: AbilityId, number: i32) {
        self.push(Choice { mv: Move(0), entity, ability, number, kind });
    }
}

const KIND_SHIFT: u32 = 58;
const ABILITY_SHIFT: u32 = 36;
const ABILITY_MASK: u64 = (1 << (KIND_SHIFT - ABILITY_SHIFT)) - 1;
const HIDDEN_CARD: u64 = 1 << 35;
// A hidden card's move has two bits for its owner.
const _: () = assert!(PLAYERS <= 4);
/// The low bits of a hidden card's move say which copy it is.
const COPY_MASK: u64 = (1 << 12) - 1;

impl Game<'_> {
    /// An empty list to fill and hand to [`Self::ask`].
    #[inline]
    pub(crate) fn blank_choices(&mut self) -> Vec<Choice> {
        let mut choices = std::mem::take(&mut self.flow.choices);
        choices.clear();
        choices
    }

    /// Gives back a list that wasn't needed.
    #[inline]
    pub(crate) fn recycle_choices(&mut self, choices: Vec<Choice>) {
        self.flow.choices = choices;
    }

    /// Stops at the decision, unless the seat's policy settles it. The task that asks must already
    /// be back on top; it is run again with the answer.
    pub(crate) fn ask(&mut self, mut decision: Decision, mut choices: Vec<Choice>) {
        debug_assert!(!choices.is_empty(), "a {:?} decision has no options", decision.kind);
        if self.turn.schedule.pilot.is_some() {
            decision.player = self.hand_to_pilot(decision.player);
        }
        let shortcuts = self.shortcuts[decision.player];
        self.name_moves(&mut choices, shortcuts.merge_alike);
        if shortcuts.avoid_loops {
            self.withhold_repetitions(&decision, &mut choices);
        }
        if decision.kind == DecisionKind::PRIORITY && !self.flow.dead_ends.is_empty() {
            choices.retain(|choice| !self.flow.dead_ends.contains(&choice.mv));
        }
        let is_forced = shortcuts.skip_forced
            && choices.len() == 1
            && !(decision.kind == DecisionKind::PRIORITY && self.is_pause());
        let flow = &mut self.flow;
        if is_forced {
            flow.answer = Some(choices[0]);
        } else {
            flow.moves.clear();
            flow.moves.extend(choices.iter().map(|choice| choice.mv));
            (flow.decision, flow.waiting) = (decision, true);
        }
        flow.choices = choices;
    }

    /// Gives each option a move that means the same in every deal: a card in a hand or library goes
    /// by its face, and any other object by its timestamp, which depends only on public events.
    fn name_moves(&self, choices: &mut Vec<Choice>, merge_alike: bool) {
        // A bit for each card that may have come up already, so that most lists need no search for twins.
        let (mut seen, mut repeated) = (0u64, 0);
        for choice in choices.iter_mut() {
            let mut code = u64::from(choice.kind.0) << KIND_SHIFT;
            if choice.entity.is_none() || choice.kind == ChoiceKind::ABILITY {
                code |= u64::from(choice.number as u32);
            } else {
                let object = self.object(choice.entity);
                // A number tells apart the ways to play a card that one ability names.
                code |= (u64::from(choice.ability.0 ^ (choice.number as u32) << 16) & ABILITY_MASK)
                    << ABILITY_SHIFT;
                if object.zone == Zone::HAND || object.zone == Zone::LIBRARY {
                    let place = u64::from(object.zone == Zone::HAND) << 2 | u64::from(object.owner.0);
                    code |= HIDDEN_CARD | place << 32 | u64::from(object.card.0) << 12;
                    let bit = 1 << (object.card.0 % u64::BITS);
                    (repeated, seen) = (repeated | seen & bit, seen | bit);
                } else {
                    code |= u64::from(object.timestamp);
                }
            }
            choice.mv = Move(code);
        }
        if repeated != 0 {
            tell_twins_apart(choices, merge_alike);
        }
    }
}

/// Numbers the copies of each hidden card, or keeps only the first.
fn tell_twins_apart(choices: &mut Vec<Choice>, merge_alike: bool) {
    let (list, mut kept) = (&mut choices[..], 0);
    for index in 0..list.len() {
        let mut choice = list[index];
        if choice.mv.0 & HIDDEN_CARD != 0
            && let Some(twin) = list[..kept].iter().rfind(|earlier| earlier.mv.0 & !COPY_MASK == choice.mv.0)
        {
            if merge_alike || twin.mv.0 & COPY_MASK == COPY_MASK {
                continue;
            }
            choice.mv = Move(twin.mv.0 + 1);
        }
        list[kept] = choice;
        kept += 1;
    }
    choices.truncate(kept);
}
