//! Dealing a position in which to try one card.

use crate::position::{Placed, PositionPlan};
use crate::request::DeckPlan;
use crate::series::Series;
use hotcast_decks::{Deck, Entry};
use hotcast_model::{Colors, Types, subtypes};
use hotcast_plugin_api::Rng;
use hotcast_registry::Registry;

impl Series {
    /// Two of the card in the first seat's hand, mana for it, and things to use it on.
    pub(super) fn test_position(&mut self, name: &str) -> Result<PositionPlan, String> {
        let registry = self.house.registry.clone();
        let entry = registry.card(name).map_err(|unknown| unknown.to_string())?;
        let (cost, mut position) =
            (entry.card().front.cost.clone().unwrap_or_default(), PositionPlan::default());
        let mut rng = Rng::new(self.seed());
        for (holdings, seat) in position.players.iter_mut().zip(&self.seats) {
            let creatures = seat.entrant.cards.keys().filter(|name| plain_creature(&registry, name));
            let creatures: Vec<Placed> = creatures.take(2).map(|name| Placed::named(name)).collect();
            holdings.graveyard.extend(creatures.first().cloned());
            holdings.battlefield = creatures;
            for (name, count) in &seat.entrant.cards {
                for _ in 0..*count {
                    holdings.library.insert(rng.below(holdings.library.len() + 1), Placed::named(name));
                }
            }
            holdings.hand = holdings.library.split_off(holdings.library.len().saturating_sub(3));
        }
        // A basic land is named after its land type.
        for (color, land_type) in Colors::all().iter().zip(subtypes::BASIC_LAND_TYPES) {
            let Some(land) = subtypes::known_name(land_type).and_then(|name| registry.card(name).ok()) else {
                continue;
            };
            let pips = cost.pips.iter().filter(|pip| pip.colors().contains(color)).count() as u32;
            let count = pips.max(cost.value().div_ceil(5) + 1).clamp(2, 50) as u16;
            position.players[0].battlefield.push(Placed { count: Some(count), ..Placed::named(land.name()) });
            position.players[1].battlefield.push(Placed::named(land.name()));
        }
        position.players[0].hand.insert(0, Placed { count: Some(2), ..Placed::named(entry.name()) });
        Ok(position)
    }
}

/// A creature that stays alive when it is simply put on the battlefield.
fn plain_creature(registry: &Registry, name: &str) -> bool {
    let face = registry.card(name).ok().map(|entry| &entry.card().front);
    face.is_some_and(|face| {
        face.types.contains(Types::CREATURE) && face.size.is_some_and(|(_, toughness)| toughness > 0)
    })
}

/// The deck with creatures whose cards do least, so that what happens is the tested card's doing.
pub(super) fn plainest_deck(registry: &Registry) -> Result<Deck, String> {
    let decks =
        registry.decks().filter_map(|(name, _)| DeckPlan::Named(name.to_owned()).playable(registry).ok());
    let abilities =
        |entry: &Entry| registry.card(&entry.name).map_or(0, |card| card.card().front.abilities.len());
    decks
        .filter(|deck| deck.main.iter().any(|entry| plain_creature(registry, &entry.name)))
        .min_by_key(|deck| deck.main.iter().map(abilities).sum::<usize>())
        .ok_or_else(|| "there is no deck with creatures to test against; give each seat one".to_owned())
}
