//! Bonuses that are added without running the layers again give what running them would.

use crate::support::*;
use hotcast_rules::*;

const CARDS: &str = "
card Banner
  type Artifact
  static each(Rat yours): +2/+0
card Mirror
  type Artifact
  static each(Rat): switch_size
card Wings
  type Artifact
  static each(creature power >= 4): +0/+10
card Nest
  type Artifact
  {T}: create(1/1 Rat creature); create(1/1 Bat creature); give(each(creature), +1/+0)
";

/// The size of each creature once the Nest has been used beside these permanents.
fn sizes_with(others: &[(&str, usize)]) -> Vec<(i32, i32)> {
    let (pool, position) = table(CARDS, &[others, &[("Nest", 1)]].concat());
    let mut game =
        Game::from_position(&pool, &position, Setup { shortcuts: [Shortcuts::NONE; 2], ..Setup::default() });
    assert!(take(&mut game, ChoiceKind::ACTIVATE));
    while game.stack().len() > 0 {
        assert!(take(&mut game, ChoiceKind::PASS));
    }
    assert!(game.cache_is_fresh());
    let traits = game.zone(P1, Zone::BATTLEFIELD).map(|it| game.object(it).traits);
    traits.filter(|it| it.toughness > 0).map(|it| (it.power, it.toughness)).collect()
}

#[test]
fn anthems_reach_the_arrivals_that_fit_them() {
    assert_eq!(sizes_with(&[("Banner", 2)]), [(6, 1), (2, 1)]);
}

#[test]
fn a_later_bonus_applies_before_a_switch() {
    assert_eq!(sizes_with(&[("Banner", 1), ("Mirror", 1)]), [(1, 4), (2, 1)]);
}

#[test]
fn an_effect_that_reads_sizes_sees_a_later_bonus() {
    assert_eq!(sizes_with(&[("Banner", 1), ("Wings", 1)]), [(4, 11), (2, 1)]);
}
