//! Two decks, linked and ready to play.

use hotcast_decks::{Deck, Entry};
use hotcast_registry::{Registry, Unplayable};
use hotcast_rules::{FaceId, Game, Pool, Setup};

/// The cards of a match. Games on any number of threads share it.
pub struct Matchup {
    pub pool: Pool,
    pub decks: [Vec<FaceId>; 2],
    /// The cards of each sideboard that can come into a game.
    pub outside: [Vec<FaceId>; 2],
}

impl Matchup {
    /// `rules` names the hooks that are in force for whole games.
    pub fn new(registry: &Registry, decks: [&Deck; 2], rules: &[String]) -> Result<Matchup, Unplayable> {
        let outside = decks.map(|deck| {
            registry.outside_cards(
                deck.main.iter().map(|entry| &*entry.name),
                copies(&deck.sideboard).into_iter(),
            )
        });
        let [first, second] = decks.map(|deck| copies(&deck.main));
        Matchup::link(registry, [&first, &second], [&outside[0], &outside[1]], rules)
    }

    /// The same from each deck's cards, one name for each copy.
    pub fn of_names(
        registry: &Registry,
        decks: [&[&str]; 2],
        rules: &[String],
    ) -> Result<Matchup, Unplayable> {
        Matchup::link(registry, decks, [&[], &[]], rules)
    }

    fn link(
        registry: &Registry,
        decks: [&[&str]; 2],
        outside: [&[&str]; 2],
        rules: &[String],
    ) -> Result<Matchup, Unplayable> {
        let (pool, faces) = registry.pool([decks, outside].concat().concat(), rules)?;
        let mut faces = faces.into_iter();
        let mut take = |names: &[&str]| faces.by_ref().take(names.len()).collect();
        Ok(Matchup { pool, decks: decks.map(&mut take), outside: outside.map(take) })
    }

    pub fn game(&self, setup: Setup) -> Game<'_> {
        Game::with_sideboards(
            &self.pool,
            self.decks.each_ref().map(Vec::as_slice),
            self.outside.each_ref().map(Vec::as_slice),
            setup,
        )
    }
}

/// One name for each copy. The order of a list is no part of the deck, so it mustn't change the shuffle.
fn copies(entries: &[Entry]) -> Vec<&str> {
    let mut names: Vec<&str> = entries
        .iter()
        .flat_map(|entry| std::iter::repeat_n(entry.name.as_str(), entry.count as usize))
        .collect();
    names.sort_unstable();
    names
}
