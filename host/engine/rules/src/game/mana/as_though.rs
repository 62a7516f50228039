//! Mana that may be spent as though it were of another colour (rule 609.4b).

use super::{Due, Kinds};
use crate::prelude::*;
use hotcast_model::{CastRule, ManaType, Modification};

fn kinds_of(colors: Colors) -> Kinds {
    colors.iter().fold(0, |kinds, color| kinds | 1 << ManaType::of_color(color) as u8)
}

impl Game<'_> {
    /// Each kind of mana that the player may spend as another, and that other.
    pub(super) fn substitutes(&self, player: Player) -> impl Iterator<Item = (Kinds, Kinds)> {
        self.restrictions(self.at(player.0.into())).filter_map(|(change, _)| match change {
            Modification::Casting(CastRule::SpendsAs { mana, as_though }) => {
                Some((kinds_of(*mana), kinds_of(*as_though)))
            }
            _ => None,
        })
    }

    /// The cost with each symbol also taking its substitutes, if the player has any.
    #[inline]
    pub(super) fn widened(&self, player: Player, due: &Due) -> Option<Due> {
        self.substitutes(player).next()?;
        let mut due = due.clone();
        for (kinds, _) in &mut due.groups {
            let wanted = *kinds;
            let fitting = self.substitutes(player).filter(|(_, as_though)| as_though & wanted != 0);
            *kinds = fitting.fold(wanted, |all, (mana, _)| all | mana);
        }
        Some(due)
    }
}
