//! What effects let a player see, which case files can't check.

use crate::support::*;
use hotcast_rules::*;
use std::collections::BTreeSet;

/// Whether each player knows a card in p1's zone, once p1's upkeep trigger has resolved.
fn known_in(zone: Zone, ability: &str) -> [bool; 2] {
    let (pool, position) = table(&format!("card Lens\n  type Artifact\n  {ability}"), &[("Lens", 1)]);
    let mut game = Game::from_position(&pool, &position, Setup::default());
    while game.step() != Step::MAIN1 {
        assert!(take(&mut game, ChoiceKind::PASS));
    }
    let cards: Vec<_> = game.zone(P1, zone).collect();
    let known = |player| cards.iter().filter(|card| game.object(**card).is_known_to(player)).count();
    assert!(!cards.is_empty() && known(P1) <= 1);
    [P1, P2].map(|player| known(player) == 1)
}

#[test]
fn only_its_owner_sees_the_top_card() {
    assert_eq!(known_in(Zone::LIBRARY, "static you: sees_top_card"), [true, false]);
}

#[test]
fn nobody_sees_a_card_exiled_face_down() {
    assert_eq!(known_in(Zone::EXILE, "when beginning(upkeep): exile_face_down(top(1))"), [false, false]);
}

#[test]
fn a_sample_deals_the_other_sideboard_again_and_keeps_it_out_of_the_deck() {
    let script = "card Lens\n  type Artifact\n  when beginning(upkeep): put(choose(card in(outside) yours), hand)\n\
                  card Left\n  type Land\ncard Right\n  type Land";
    let (pool, mut position) = table(script, &[("Lens", 1), ("Left", 1), ("Right", 1)]);
    let sideboard = &mut position.players[0].cards[11..];
    sideboard.iter_mut().for_each(|card| card.zone = Zone::OUTSIDE);
    let listed: BTreeSet<_> = sideboard.iter().map(|card| card.face).collect();
    let mut game = Game::from_position(&pool, &position, Setup::default());
    while game.step() != Step::MAIN1 {
        assert!(take(&mut game, ChoiceKind::PASS) || take(&mut game, ChoiceKind::ENTITY));
    }
    let left_outside = |viewer| {
        let samples = (0..20).map(|seed| game.sample(viewer, seed));
        let left = |game: Game| game.object(game.zone(P1, Zone::OUTSIDE).next().unwrap()).card;
        samples.map(left).collect::<BTreeSet<_>>()
    };
    assert_eq!(game.zone(P1, Zone::OUTSIDE).count(), 1);
    assert_eq!((left_outside(P1).len(), left_outside(P2)), (1, listed));
    assert_eq!(game.sample(P2, 5).hash(None), game.sample(P2, 1).sample(P2, 5).hash(None));
}
