//! A strategy's view and choice don't depend on cards that its player can't see.

use hotcast_lab::DeckFile;
use hotcast_lab::sim::Matchup;
use hotcast_loader::{Agent, Registry, Sources};
use hotcast_plugin_api::RVec;
use hotcast_plugin_api::magic::{MagicView, ObjectView};
use hotcast_rules::{Game, Player, Setup, Zone};
use std::path::Path;

fn everything_seen(game: &Game, viewer: Player) -> RVec<ObjectView> {
    let mut objects = RVec::new();
    for (zone, _) in Zone::NAMED {
        [Player(0), Player(1)]
            .into_iter()
            .for_each(|player| game.view(Some(viewer)).zone(player, *zone, &mut objects));
    }
    objects
}

#[test]
fn dealing_hidden_cards_again_changes_neither_view_nor_choice() {
    let registry = Registry::load(Sources { bundle: hotcast::BUNDLE, ..Sources::default() });
    let read = |(name, _)| DeckFile::open(Path::new(name), &registry).unwrap().read(&registry);
    let decks: Vec<_> = registry.decks().map(read).collect();
    for (seed, deck) in (0..).zip(&decks) {
        let other = &decks[(seed as usize + 3) % decks.len()];
        let matchup = Matchup::new(&registry, [deck, other], &[]).unwrap();
        let profile = registry.profile(["heuristic", "heuristic", "random"][seed as usize % 3]).unwrap();
        // Each seat has a twin, which is shown the same game with the hidden cards changed.
        let mut seats = [(); 2].map(|()| [(); 2].map(|()| Agent::new(profile.clone()).unwrap()));
        seats.iter_mut().flatten().for_each(|agent| agent.new_game(seed));
        let setup = Setup { seed, shortcuts: [profile.shortcuts(); 2], ..Setup::default() };
        let mut game = Game::new(&matchup.pool, [&matchup.decks[0], &matchup.decks[1]], setup);
        let mut other_deals = 0;
        while let Some(player) = game.decision().map(|decision| decision.player) {
            let changed = game.sample(player, game.hash(None));
            other_deals += u32::from(changed.hash(None) != game.hash(None));
            assert_eq!(everything_seen(&game, player), everything_seen(&changed, player), "{}", deck.name);
            let [agent, twin] = &mut seats[player.index()];
            let chosen = agent.choose(&game).unwrap();
            assert_eq!(chosen, twin.choose(&changed).unwrap(), "{}: {}", deck.name, game.question());
            game.apply(chosen).unwrap();
        }
        assert!(other_deals > 5, "{}", deck.name);
    }
}
