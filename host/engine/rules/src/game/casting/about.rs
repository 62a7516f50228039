//! What the options of a cast are, for those who word them or pick among them by name.

use super::Stage;
use super::options::{CastOption, Price};
use super::parts::open_branch;
use crate::pool::Role;
use crate::prelude::*;
use hotcast_model::{CastTerm, Cost};

/// One way to play a card.
#[derive(Clone, Debug)]
pub struct Playing<'p> {
    pub card: Entity,
    pub face: FaceId,
    /// The keywords by which it is cast.
    pub ways: Vec<Symbol>,
    /// It isn't cast for the mana cost that is printed on one of its faces.
    pub is_alternative: bool,
    /// The ability that gives it that other cost.
    pub ability: Option<AbilityId>,
    /// The terms of the permissions that it uses.
    pub terms: Vec<&'p CastTerm>,
}

impl<'p> Game<'p> {
    pub(crate) fn how_played(&self, choice: &Choice) -> Option<Playing<'p>> {
        let player = self.decision()?.player;
        let describe = |card, option: &CastOption| Playing {
            card,
            face: option.face,
            ways: self.ways_of(player, option).collect(),
            is_alternative: !matches!(option.price, Price::Printed | Price::Land)
                || matches!(self.pool.face(option.face).sides.role, Role::Prototype | Role::Fused),
            ability: match option.price {
                Price::Alternative(id) | Price::ByTerms(id) | Price::FaceDown(id) => {
                    Some(id).filter(|id| *id != AbilityId::NONE)
                }
                Price::Printed | Price::Land => None,
            },
            terms: self.terms(option, player).map(|(term, _)| term).collect(),
        };
        match choice.kind {
            ChoiceKind::CAST | ChoiceKind::CAST_FACE_DOWN | ChoiceKind::PLAY_LAND => {
                self.option_chosen(player, choice).map(|option| describe(choice.entity, &option))
            }
            ChoiceKind::NUMBER => {
                let draft = self.draft().filter(|draft| draft.stage == Stage::Option)?;
                Some(describe(draft.scope.source, draft.rivals.get(choice.number as usize)?))
            }
            _ => None,
        }
    }

    pub(crate) fn offered_costs(&self) -> Option<&'p [Cost]> {
        open_branch(&self.cost_parts(self.draft().filter(|draft| draft.stage == Stage::Branch)?))
    }

    pub(crate) fn asks_for_splice(&self) -> bool {
        self.draft().is_some_and(|draft| draft.stage == Stage::Splice)
    }
}
