//! No small caps, and no endless games.

use crate::support::*;
use hotcast_rules::*;

fn pass_until_over(script: &str, battlefield: &[(&str, usize)]) -> (Outcome, u32) {
    let (pool, position) = table(script, battlefield);
    let mut game = Game::from_position(&pool, &position, Setup::default());
    while game.outcome().is_none() {
        game.apply(game.moves()[0]).unwrap();
    }
    (game.outcome().unwrap(), game.turn())
}

#[test]
fn a_loop_of_mandatory_actions_is_a_draw() {
    let script = "card Revolving Door\n  type Artifact\n  when enters(self) or beginning(upkeep): exile(self); put(it, battlefield)";
    assert_eq!(pass_until_over(script, &[("Revolving Door", 1)]), (Outcome::Draw, 1));
}

/// A Door that arrives must send an artifact out and back, and a Bell begins that in each upkeep.
const DOORS: &str = "card Door\n  type Artifact\n  when enters(self): exile(target(artifact)); put(it, battlefield)\n\
card Bell\n  type Enchantment\n  when beginning(upkeep): exile(target(artifact)); put(it, battlefield)\n\
card Idol\n  type Artifact\n\
card Axe\n  type Enchantment\n  sacrifice(self): destroy(each(artifact))";

/// Plays one turn, passing and always aiming at a Door while one is offered.
fn circle_among_doors(others: &[(&str, usize)], shortcuts: Shortcuts) -> Option<Outcome> {
    let (pool, position) = table(DOORS, &[&[("Bell", 1), ("Door", 4)], others].concat());
    let mut game =
        Game::from_position(&pool, &position, Setup { shortcuts: [shortcuts; 2], ..Setup::default() });
    while game.turn() == 1 && game.outcome().is_none() {
        let is_door =
            |choice: &&Choice| choice.kind == ChoiceKind::ENTITY && game.name(choice.entity) == "Door";
        game.apply(game.choices().iter().find(is_door).map_or(game.moves()[0], |door| door.mv)).unwrap();
    }
    game.outcome()
}

#[test]
fn a_loop_whose_every_choice_continues_it_is_a_draw() {
    for shortcuts in [Shortcuts::FAST, Shortcuts::NONE] {
        assert_eq!(circle_among_doors(&[], shortcuts), Some(Outcome::Draw));
    }
}

#[test]
fn nobody_is_made_to_end_a_loop_with_a_card_that_is_no_part_of_it() {
    assert_eq!(circle_among_doors(&[("Axe", 1)], Shortcuts::FAST), Some(Outcome::Draw));
}

#[test]
fn an_ai_is_led_out_of_a_loop_that_one_of_its_choices_ends() {
    assert_eq!(circle_among_doors(&[("Idol", 1)], Shortcuts::FAST), None);
}

#[test]
fn a_loop_that_only_grows_is_unfinished() {
    let script = "card Spring\n  type Artifact\n  when gets_counters(self) or beginning(upkeep): add_counters(self, charge, 1)";
    assert_eq!(pass_until_over(script, &[("Spring", 1)]), (Outcome::Unfinished, 1));
}

#[test]
fn a_loop_that_only_gains_life_is_a_draw_unless_something_waits_for_a_total() {
    let spring =
        "card Spring\n  type Artifact\n  when gains_life(you) or beginning(upkeep): gain_life(you, 1)\n";
    assert_eq!(pass_until_over(spring, &[("Spring", 1)]), (Outcome::Draw, 1));
    let script = format!(
        "{spring}card Goal\n  type Artifact\n  replace gains_life(you) if life(you) >= 900: win(you)"
    );
    assert_eq!(pass_until_over(&script, &[("Goal", 1), ("Spring", 1)]).0, Outcome::Win(P1));
}

#[test]
fn a_long_loop_that_ends_is_played_out() {
    let script = "card Siphon\n  type Artifact\n  when gains_life(you) or beginning(upkeep) if life(you) < 5000: gain_life(you, 1)\n  when state(life(you) >= 5000): win(you)";
    assert_eq!(pass_until_over(script, &[("Siphon", 1)]), (Outcome::Win(P1), 1));
}

#[test]
fn a_game_that_nobody_can_lose_is_unfinished() {
    let script = "card Truce\n  type Artifact\n  static each_player: cant_lose";
    assert_eq!(pass_until_over(script, &[("Truce", 1)]), (Outcome::Unfinished, limits::TURNS));
}

#[test]
fn thousands_of_tokens_attack_and_billions_are_unfinished() {
    let horde = |count| {
        format!(
            "card Horde\n  type Artifact\n  when beginning(upkeep): create(1/1 Rat creature haste, count: {count})"
        )
    };
    assert_eq!(pass_until_over(&horde(3_000), &[("Horde", 1)]), (Outcome::Win(P1), 1));
    assert_eq!(pass_until_over(&horde(2_000_000_000), &[("Horde", 1)]), (Outcome::Unfinished, 1));
}

#[test]
fn life_and_power_stop_at_the_largest_number() {
    let script = "card Titan\n  type Creature\n  size 2/2\n  lifelink\n  when beginning(upkeep): repeat(40, give(self, +power(self)/+0))";
    let (pool, position) = table(script, &[("Titan", 2)]);
    let mut game = Game::from_position(&pool, &position, Setup::default());
    while game.outcome().is_none() {
        game.apply(game.moves()[0]).unwrap();
    }
    assert_eq!((game.outcome(), game.life(P1)), (Some(Outcome::Win(P1)), i32::MAX));
}

#[test]
fn an_ai_that_always_acts_isnt_led_round_a_loop() {
    let engines = [
        "card Engine\n  type Artifact\n  {T}: add_mana({C}{C})\n  {2}: untap(self)",
        "card Engine\n  type Artifact\n  {0}: untap(self)",
    ];
    for script in engines {
        let (pool, position) = table(script, &[("Engine", 1)]);
        let mut game = Game::from_position(&pool, &position, Setup::default());
        let mut activations = 0;
        while game.turn() == 1 && game.outcome().is_none() {
            match take(&mut game, ChoiceKind::ACTIVATE) {
                true => activations += 1,
                false => assert!(take(&mut game, ChoiceKind::PASS)),
            }
        }
        assert_eq!(game.outcome(), None);
        assert!((1..200).contains(&activations), "{activations}");
    }
}

#[test]
fn an_ai_is_made_to_stop_an_endless_combo_and_may_go_on_next_turn() {
    let script = "card Nest\n  type Artifact\n  {0}: create(0/1 Rat creature defender)";
    let (pool, position) = table(script, &[("Nest", 1)]);
    let mut game = Game::from_position(&pool, &position, Setup::default());
    let mut activations = [0; 2];
    while game.turn() < 3 {
        let turn = game.turn() as usize;
        match take(&mut game, ChoiceKind::ACTIVATE) {
            true => activations[turn - 1] += 1,
            false => assert!(take(&mut game, ChoiceKind::PASS)),
        }
    }
    assert_eq!((game.outcome(), activations), (None, [limits::ACTIONS_PER_TURN; 2]));
    assert_eq!(game.curtailed(), Some(limits::Curtailed::Actions));
}

#[test]
fn alike_and_unlike_creatures_each_get_their_own_count() {
    let script = "card Banner\n  type Artifact\n  static each(creature): +count(creature not(affected) shares_creature_type(affected))/+0\n\
card Rat\n  type Creature - Rat\n  size 1/1\ncard Bat\n  type Creature - Bat\n  size 1/1\n\
card Shape\n  type Creature - Shapeshifter\n  size 1/1\n  changeling";
    let (pool, position) = table(script, &[("Rat", 6), ("Bat", 3), ("Shape", 1), ("Rat", 1), ("Banner", 1)]);
    let game =
        Game::from_position(&pool, &position, Setup { shortcuts: [Shortcuts::NONE; 2], ..Setup::default() });
    let powers: Vec<_> = game.zone(P1, Zone::BATTLEFIELD).map(|it| game.object(it).traits.power).collect();
    assert_eq!(powers, [8, 8, 8, 8, 8, 8, 4, 4, 4, 11, 8, 0]);
}

#[test]
fn permanents_keep_their_order_however_many_come_and_go() {
    let script = "card Rat\n  type Creature\n  size 1/1\n  defender\ncard Nest\n  type Artifact\n  \
when beginning(upkeep): create(0/0 Germ creature, count: 50); create(0/1 Egg creature defender)";
    let (pool, position) = table(script, &[("Rat", 2), ("Nest", 1)]);
    let mut game =
        Game::from_position(&pool, &position, Setup { shortcuts: [Shortcuts::NONE; 2], ..Setup::default() });
    while game.turn() < 9 {
        assert!(game.cache_is_fresh());
        game.apply(game.moves()[0]).unwrap();
    }
    let names: Vec<_> = game.zone(P1, Zone::BATTLEFIELD).map(|it| game.name(it)).collect();
    assert_eq!(names[..3], ["Rat", "Rat", "Nest"]);
    assert_eq!(names.len(), 3 + 8);
}

#[test]
fn an_endless_combo_on_a_large_board_is_unfinished_long_before_the_decision_limit() {
    let script = "card Nest\n  type Artifact\n  {0}: create(1/1 Rat creature, count: 8)";
    let (pool, position) = table(script, &[("Nest", 1)]);
    let shortcuts = [Shortcuts {
        avoid_loops: false,
        stops: Stops { own_spell: false, ..Stops::EVERYWHERE },
        ..Shortcuts::FAST
    }; 2];
    let mut game = Game::from_position(&pool, &position, Setup { shortcuts, ..Setup::default() });
    let mut decisions = 0;
    while take(&mut game, ChoiceKind::ACTIVATE) || take(&mut game, ChoiceKind::PASS) {
        decisions += 1;
    }
    assert_eq!(game.outcome(), Some(Outcome::Unfinished));
    assert!((1_000..5_000).contains(&decisions), "{decisions}");
}

#[test]
fn an_illegal_move_changes_nothing() {
    let (pool, decks) = random_match(&mut Dice(3));
    let mut game = Game::new(&pool, [&decks[0], &decks[1]], Setup::default());
    let before = game.hash(None);
    assert_eq!(game.apply(Move(12_345)), Err(IllegalMove(Move(12_345))));
    assert_eq!(game.hash(None), before);
}
