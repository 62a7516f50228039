//! Which creatures can attack and block, each taken alone (rules 508.1c and 509.1b).

use crate::prelude::*;
use hotcast_model::{Ability, BoardRule, Modification};

const EVASION: Keywords = Keywords::FLYING
    .union(Keywords::FEAR)
    .union(Keywords::INTIMIDATE)
    .union(Keywords::SHADOW)
    .union(Keywords::HORSEMANSHIP)
    .union(Keywords::SKULK);

impl Game<'_> {
    #[inline]
    pub(crate) fn is_able_to_attack(&self, creature: Entity, defender: Entity) -> bool {
        let object = self.object(creature);
        let is_wall = object.has_keyword(Keywords::DEFENDER) && !object.has_rule(Rules::IGNORES_DEFENDER);
        let forbids = |(change, scope): (&Modification, Scope)| matches!(change, Modification::CantAttackAt { defender: filter } if self.fits(filter, defender, &scope.about(creature)));
        let is_forbidden = (object.is_restricted() && self.restrictions(object).any(forbids))
            || self.has_board_rule(defender, &BoardRule::CantBeAttacked);
        !is_wall && !object.has_rule(Rules::CANT_ATTACK) && !is_forbidden
    }

    #[inline]
    pub(crate) fn is_able_to_block(&self, blocker: Entity, attacker: Entity) -> bool {
        let (guard, foe) = (self.object(blocker), self.object(attacker));
        if guard.has_rule(Rules::CANT_BLOCK) || foe.has_rule(Rules::UNBLOCKABLE) {
            return false;
        }
        let is_plain = !foe.has_keyword(EVASION) && !guard.has_keyword(Keywords::SHADOW);
        let has_filters =
            foe.has(Has::PROTECTION | Has::LANDWALK) || foe.is_restricted() || guard.is_restricted();
        (is_plain || !evades(foe, guard)) && !(has_filters && self.slips_past(attacker, blocker))
    }

    /// Landwalk (rule 702.14c), protection (rule 702.16f), and restrictions with filters.
    fn slips_past(&self, attacker: Entity, blocker: Entity) -> bool {
        let (guard, foe) = (self.object(blocker), self.object(attacker));
        let walks = foe.has(Has::LANDWALK)
            && foe.abilities(self.pool).any(|(id, ability)| {
                let Some(Ability::Landwalk { land }) = ability.passive() else { return false };
                let is_ignored = self.board_rules(attacker).any(|(rule, _)| {
                    matches!(rule, BoardRule::IgnoresLandwalk { land: such } if such.as_ref().is_none_or(|such| such == land))
                });
                if is_ignored {
                    return false;
                }
                let scope = Scope::of(attacker, foe);
                let mut lands = self.battlefield.select(|row| row.of(guard.controller) & row[Group::Land]);
                lands.any(|slot| self.pool.note_use_if(id, self.fits(land, self.entity(slot), &scope)))
            });
        walks
            || self.is_protected(attacker, blocker)
            || foe.is_restricted() && self.restrictions(foe).any(|(change, scope)| {
                matches!(change, Modification::CantBeBlockedBy { blocker: filter } if self.fits(filter, blocker, &scope.about(attacker)))
            })
            || guard.is_restricted() && self.restrictions(guard).any(|(change, scope)| {
                matches!(change, Modification::CantBlockAny { attacker: filter } if self.fits(filter, attacker, &scope.about(blocker)))
            })
    }
}

/// Rules 702.9b, 702.13b, 702.28b, 702.31b, 702.36b and 702.118b.
fn evades(attacker: &Object, blocker: &Object) -> bool {
    let has = |keyword| attacker.has_keyword(keyword);
    let is_artifact_or = |colors| blocker.is(Types::ARTIFACT) || blocker.traits.colors.intersects(colors);
    // To a blocker that ignores its shadow it has none, so one that has shadow itself can't block it.
    let shadow_differs = (has(Keywords::SHADOW) && !blocker.has_rule(Rules::BLOCKS_SHADOW))
        != blocker.has_keyword(Keywords::SHADOW);
    (has(Keywords::FLYING) && !blocker.has_keyword(Keywords::FLYING | Keywords::REACH))
        || (has(Keywords::HORSEMANSHIP) && !blocker.has_keyword(Keywords::HORSEMANSHIP))
        || (has(Keywords::FEAR) && !is_artifact_or(Colors::BLACK))
        || (has(Keywords::INTIMIDATE) && !is_artifact_or(attacker.traits.colors))
        || (has(Keywords::SKULK) && blocker.traits.power > attacker.traits.power)
        || shadow_differs
}
