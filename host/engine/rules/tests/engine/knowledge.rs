//! What effects let a player see, which case files can't check.

use crate::support::*;
use hotcast_rules::*;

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
