//! What cards can ask about mana, and about how something was cast.

use crate::prelude::*;
use hotcast_model::{CastAmount, CastFact};

impl Game<'_> {
    pub(crate) fn cast_amount(&self, amount: &CastAmount, scope: &Scope) -> i32 {
        match amount {
            CastAmount::TimesKicked => scope.memory.kicked,
            CastAmount::Kicks { of } => {
                let spells = self.find(of, scope).into_iter();
                spells.map(|spell| self.object(spell).memory().kicked).fold(0, i32::saturating_add)
            }
            CastAmount::UnspentMana { colors } => self.unspent(scope.controller, |mana| mana.is(*colors)),
        }
    }

    pub(crate) fn is_cast_fact(&self, fact: &CastFact, object: &Object) -> bool {
        match fact {
            CastFact::WasKicked => object.memory().kicked > 0,
        }
    }
}
