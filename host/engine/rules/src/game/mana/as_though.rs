//! Mana that may be spent as though it were of another colour (rule 609.4b).

use super::{Bill, Due, Kinds};
use crate::prelude::*;
use hotcast_model::{CastRule, ManaType};

fn kinds_of(colors: Colors) -> Kinds {
    colors.iter().fold(0, |kinds, color| kinds | 1 << ManaType::of_color(color) as u8)
}

impl Game<'_> {
    #[inline(always)]
    pub(super) fn has_substitutes(&self, player: Player) -> bool {
        let is_one =
            |rule: &CastRule| matches!(rule, CastRule::SpendsAs { .. } | CastRule::SpendsAnyColor { .. });
        self.at(player.0.into()).is_restricted()
            && rarely(|| self.rules_for(player).any(|(_, rule, _)| is_one(rule)))
    }

    /// The cost with each symbol also taking its substitutes, if the payer has any.
    #[inline]
    pub(super) fn widened(&self, bill: &Bill, due: &Due) -> Option<Due> {
        let mut wide = self.has_substitutes(bill.payer).then(|| due.clone())?;
        for (_, rule, scope) in self.rules_for(bill.payer) {
            let (mana, as_though) = match rule {
                CastRule::SpendsAs { mana, as_though } => (kinds_of(*mana), kinds_of(*as_though)),
                CastRule::SpendsAnyColor { only_for, any_type }
                    if only_for.as_ref().is_none_or(|it| self.is_for(bill, it, &scope)) =>
                {
                    (super::ANY_TYPE, if *any_type { super::ANY_TYPE } else { kinds_of(Colors::all()) })
                }
                _ => continue,
            };
            let groups = wide.groups.iter_mut().zip(&due.groups);
            groups
                .filter(|(_, (wanted, _))| wanted & as_though != 0)
                .for_each(|((kinds, _), _)| *kinds |= mana);
        }
        Some(wide)
    }
}
