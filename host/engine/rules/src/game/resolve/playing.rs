//! The instructions that cast a spell or play a land.

use super::{Frame, Then};
use crate::game::casting::{Draft, DraftKind, Way};
use crate::prelude::*;
use hotcast_model::{CastEffect, Ref};

impl Game<'_> {
    pub(super) fn play_by_effect(&mut self, frame: &mut Frame, effect: &CastEffect) -> Then {
        let scope = &mut frame.scope;
        match effect {
            CastEffect::SpecialAction => Then::Next,
            CastEffect::PlayLand { what } => self.play_land_now(what, scope),
            CastEffect::CastFree { what } | CastEffect::CastAlternative { what } => {
                scope.report(0);
                let cards = self.objects_to_move(what, scope).into_iter().rev().filter(|card| {
                    let card = self.object(*card);
                    !card.is(Types::LAND)
                        && !card.is_token()
                        && !matches!(card.zone, Zone::BATTLEFIELD | Zone::STACK)
                });
                let drafts = cards.filter_map(|card| {
                    let way = match effect {
                        CastEffect::CastFree { .. } => Way::Free,
                        _ => Way::Alternative(self.cost_reserved_for_effects(card)?),
                    };
                    Some(self.new_draft(DraftKind::Spell(way), scope.controller, card, AbilityId::NONE))
                });
                let drafts: Vec<Draft> = drafts.filter(|draft| self.can_cast(draft.clone())).collect();
                drafts.iter().for_each(|draft| self.show(draft.scope.source, PlayerSet::ALL));
                Then::Start(drafts.into_iter().map(|draft| Task::Draft(Box::new(draft))).collect())
            }
        }
    }

    /// The alternative cost that is never on offer at priority, such as that of madness.
    fn cost_reserved_for_effects(&self, card: Entity) -> Option<AbilityId> {
        let is_it = |def: &AbilityDef| {
            matches!(def.passive(), Some(hotcast_model::Ability::AlternativeCost { from: Zone::NOWHERE, .. }))
        };
        self.object(card).abilities(self.pool).find(|(_, def)| is_it(def)).map(|(id, _)| id)
    }

    /// Rules 305.2a and 305.3.
    fn play_land_now(&mut self, what: &Ref, scope: &Scope) -> Then {
        let player = scope.controller;
        let may_play = self.turn.active == player && self.may_play_land(player);
        let land = self
            .objects_to_move(what, scope)
            .into_iter()
            .find(|card| may_play && self.object(*card).is(Types::LAND));
        self.player_mut(player).lands_played += i32::from(land.is_some());
        self.tallied(EventKind::MOVE, |game, events| {
            let play = |land| Event {
                player,
                flags: EventFlags::PLAYED,
                ..game.move_event(land, Zone::BATTLEFIELD)
            };
            events.extend(land.map(play));
        })
    }
}
