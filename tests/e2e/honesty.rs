//! A strategy's view and choice don't depend on cards that its player can't see.

use hotcast_loader::Sources;
use hotcast_matches::sim::Matchup;
use hotcast_players::{Agent, SearchControl};
use hotcast_plugin_api::magic::{MagicView, ObjectView};
use hotcast_plugin_api::{Budget, Move, RVec, Report};
use hotcast_registry::{DeckFile, Registry};
use hotcast_rules::{Game, Player, Setup, Zone};
use std::path::Path;
use std::sync::Mutex;

fn everything_seen(game: &Game, viewer: Player) -> RVec<ObjectView> {
    let mut objects = RVec::new();
    for (zone, _) in Zone::NAMED {
        [Player(0), Player(1)]
            .into_iter()
            .for_each(|player| game.view(Some(viewer)).zone(player, *zone, &mut objects));
    }
    objects
}

/// The choice, and each score and node count on the way, which a leak would change long before it.
fn thoughts(agent: &mut Agent, game: &Game) -> (Move, Vec<(i32, u64)>) {
    let reports = Mutex::new(Vec::new());
    let note = |report: &Report| reports.lock().unwrap().push((report.score, report.nodes));
    let budget = Budget { nodes: Some(60).into(), ..Budget::default() };
    let control = SearchControl { budget, on_report: Some(&note), ..SearchControl::default() };
    (agent.search(game, &control).unwrap(), reports.into_inner().unwrap())
}

#[test]
fn dealing_hidden_cards_again_changes_neither_view_nor_choice() {
    let registry = Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, ..Sources::default() });
    let read = |(name, _)| DeckFile::open(Path::new(name), &registry).unwrap().read(&registry);
    let decks: Vec<_> = registry.decks().map(read).collect();
    let names: Vec<_> =
        registry.profile_names().filter(|name| !["chess", "tictactoe"].contains(name)).collect();
    assert!(names.contains(&"default") && decks.len() >= 2 * names.len());
    for (seed, deck) in (0..).zip(&decks) {
        let other = &decks[(seed as usize + 3) % decks.len()];
        let matchup = Matchup::new(&registry, [deck, other], &[]).unwrap();
        let profile = registry.profile(names[seed as usize % names.len()]).unwrap();
        // Each seat has a twin, which is shown the same game with the hidden cards changed.
        let mut seats = [(); 2].map(|()| [(); 2].map(|()| Agent::new(profile.clone()).unwrap()));
        seats.iter_mut().flatten().for_each(|agent| agent.new_game(seed));
        let setup = Setup { seed, shortcuts: [profile.shortcuts(); 2], ..Setup::default() };
        let mut game = Game::new(&matchup.pool, [&matchup.decks[0], &matchup.decks[1]], setup);
        let mut other_deals = 0;
        while let Some(player) = game.decision().map(|it| it.player).filter(|_| game.turn() <= 24) {
            let changed = game.sample(player, game.hash(None));
            other_deals += u32::from(changed.hash(None) != game.hash(None));
            assert_eq!(everything_seen(&game, player), everything_seen(&changed, player), "{}", deck.name);
            let [agent, twin] = &mut seats[player.index()];
            let thought = thoughts(agent, &game);
            assert_eq!(thought, thoughts(twin, &changed), "{}: {}", deck.name, game.question());
            game.apply(thought.0).unwrap();
        }
        assert!(other_deals > 5, "{}", deck.name);
    }
}
