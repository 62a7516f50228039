//! Two decks, linked and ready to play.

use hotcast_decks::Deck;
use hotcast_registry::{Registry, Unplayable};
use hotcast_rules::{FaceId, Pool};

/// The cards of a match. Games on any number of threads share it.
pub struct Matchup {
    pub pool: Pool,
    pub decks: [Vec<FaceId>; 2],
}

impl Matchup {
    /// `rules` names the hooks that are in force for whole games.
    pub fn new(registry: &Registry, decks: [&Deck; 2], rules: &[String]) -> Result<Matchup, Unplayable> {
        let [first, second] = decks.map(|deck| {
            let copies = deck
                .main
                .iter()
                .flat_map(|entry| std::iter::repeat_n(entry.name.as_str(), entry.count as usize));
            let mut names: Vec<&str> = copies.collect();
            // The order of a list is no part of the deck, so it mustn't change the shuffle.
            names.sort_unstable();
            names
        });
        Matchup::of_names(registry, [&first, &second], rules)
    }

    /// The same from each deck's cards, one name for each copy.
    pub fn of_names(
        registry: &Registry,
        decks: [&[&str]; 2],
        rules: &[String],
    ) -> Result<Matchup, Unplayable> {
        let (pool, mut first) = registry.pool(decks.concat(), rules)?;
        let second = first.split_off(decks[0].len());
        Ok(Matchup { pool, decks: [first, second] })
    }
}
