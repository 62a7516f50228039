//! The instructions that cast a spell, play a land or pay.

use super::{Frame, Then};
use crate::game::casting::{Draft, DraftKind, Grounds, Permit};
use crate::game::eval::{IT, PAID};
use crate::game::flow::{MOST_NUMBERS, Offer};
use crate::pool::Op;
use crate::prelude::*;
use hotcast_model::{Amount, CastEffect, Ref};

impl Game<'_> {
    pub(super) fn play_by_effect(
        &mut self,
        frame: &mut Frame,
        effect: &CastEffect,
        answer: Option<Choice>,
    ) -> Then {
        match effect {
            CastEffect::SpecialAction
            | CastEffect::NoteManaSpent
            | CastEffect::WhenSpent { .. }
            | CastEffect::LastingMana { .. } => Then::Next,
            CastEffect::Cast { what, .. }
            | CastEffect::Play { what, .. }
            | CastEffect::CastFree { what }
            | CastEffect::PlayLand { what } => {
                let grounds = Grounds::Instruction { ability: frame.ability, pc: frame.pc };
                let permit = Permit { grounds, scope: frame.scope.clone() };
                self.play_now(what, &[permit], None, &mut frame.scope)
            }
            CastEffect::CastAlternative { what } => {
                self.play_now(what, &[], Some(Zone::NOWHERE), &mut frame.scope)
            }
            CastEffect::ExileForetold { what } => self.foretell(what, &mut frame.scope),
            CastEffect::PayAny { at_most, .. } => self.pay_any(frame, at_most.as_ref(), answer),
        }
    }

    /// If the instruction plays the cards that are chosen into the slot, drops those that it couldn't.
    pub(super) fn keep_playable(
        &self,
        cards: &mut Entities,
        slot: u32,
        (ability, pc): (AbilityId, usize),
        scope: &Scope,
    ) {
        let instruction = self.pool.ability(ability).program.get(pc);
        if let Some(Op::Act(Act::Casting(CastEffect::Cast { what, .. } | CastEffect::Play { what, .. }))) =
            instruction
            && *what == Ref::Targeted(slot as i32)
        {
            let permits = [Permit { grounds: Grounds::Instruction { ability, pc }, scope: scope.clone() }];
            let player = scope.controller;
            cards.retain(|card| {
                self.draft_among(player, *card, self.options(player, *card, &permits, None)).is_some()
            });
        }
    }

    /// Rules 608.2g and 305.2a.
    fn play_now(
        &mut self,
        what: &Ref,
        permits: &[Permit],
        own_zone: Option<Zone>,
        scope: &mut Scope,
    ) -> Then {
        scope.report(0);
        let player = scope.controller;
        let drafts = self.objects_to_move(what, scope).into_iter().rev().filter_map(|card| {
            let is_away = matches!(self.object(card).zone, Zone::BATTLEFIELD | Zone::STACK);
            self.draft_among(player, card, self.options(player, card, permits, own_zone)).filter(|_| !is_away)
        });
        let drafts: Vec<Draft> = drafts.collect();
        drafts.iter().for_each(|draft| self.show(draft.scope.source, PlayerSet::ALL));
        Then::Start(drafts.into_iter().map(|draft| Task::Draft(Box::new(draft))).collect())
    }

    fn foretell(&mut self, what: &Ref, scope: &mut Scope) -> Then {
        let card =
            self.objects_to_move(what, scope).into_iter().find(|card| self.object(*card).zone == Zone::HAND);
        let Some(card) = card.map(|card| self.conceal_in_hand(card)) else { return Then::Next };
        let mut events = self.blank_events();
        events.push(Event { flags: EventFlags::FACE_DOWN, ..self.move_event(card, Zone::EXILE) });
        self.perform_unreplaced(events);
        let mut memory = crate::game::state::Memory { number: self.turn.number as i32, ..Default::default() };
        memory.cast.is_foretold = true;
        self.at_mut(card.slot).remember(memory);
        scope.bind(IT, [self.entity(card.slot)]);
        Then::Next
    }

    fn pay_any(&mut self, frame: &mut Frame, at_most: Option<&Amount>, answer: Option<Choice>) -> Then {
        frame.scope.report(0);
        let player = frame.scope.controller;
        let payment = |times| {
            let mut draft = Draft::new(
                DraftKind::Payment { pc: frame.pc, times },
                player,
                frame.ability,
                frame.scope.clone(),
            );
            draft.scope.unbind(PAID);
            draft
        };
        match answer.map(|choice| choice.number) {
            Some(0) => Then::Next,
            Some(times) => Then::Start(vec![Task::Draft(Box::new(payment(times)))]),
            None => {
                let limit =
                    at_most.map_or(MOST_NUMBERS, |most| self.quantity(most, &frame.scope).min(MOST_NUMBERS));
                let max = crate::game::casting::most_that(limit, |times| self.is_possible(payment(times)));
                let mut choices = self.blank_choices();
                choices.numbers(0, max);
                Then::Ask(
                    Decision { index: frame.pc as i32, max, ..frame.decision(DecisionKind::NUMBER, player) },
                    choices,
                )
            }
        }
    }
}
