//! Which cards of a sideboard take part in a game.

use crate::Registry;
use hotcast_model::syntax::Node;
use hotcast_model::{CastAbility, Filter, Zone};

impl Registry {
    /// The whole sideboard if a card of the deck can get at it, and otherwise just its companions.
    pub fn outside_cards<'a>(
        &self,
        mut deck: impl Iterator<Item = &'a str>,
        sideboard: impl Iterator<Item = &'a str>,
    ) -> Vec<&'a str> {
        let faces = |name| self.find_card(name).into_iter().flat_map(|entry| entry.card().faces());
        let mut outside: Vec<&str> = sideboard.collect();
        let is_wish = |filter: &Filter| *filter == Filter::In { zone: Zone::OUTSIDE };
        if !outside.is_empty() && !deck.any(|name| faces(name).any(|face| face.abilities.any_node(is_wish))) {
            let is_companion = |ability: &CastAbility| matches!(ability, CastAbility::CompanionIf { .. });
            outside.retain(|name| faces(name).any(|face| face.abilities.any_node(is_companion)));
        }
        outside
    }
}
