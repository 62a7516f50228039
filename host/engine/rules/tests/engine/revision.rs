//! A game goes on from the same position after its cards are edited.

use crate::support::*;
use hotcast_model::Card;
use hotcast_rules::*;
use hotcast_script::ScriptFile;

const SETUP: Setup = Setup { seed: 0, first: P1, shortcuts: [Shortcuts::NONE; 2], log: true };

/// The pool with the script's cards added, and the old and new face of each.
fn edited(pool: &Pool, script: &str) -> (Pool, Vec<(FaceId, FaceId)>) {
    let mut builder = PoolBuilder::extending(pool, &NoNatives);
    let edit = |card: &Card| {
        let old = pool.faces().iter().position(|face| face.name == card.name()).unwrap();
        (FaceId(old as u32), builder.add(card).unwrap())
    };
    let cards = compile(&[ScriptFile::split("edit.cards", script.to_owned())], &BUNDLED.0);
    let edits = cards.iter().map(edit).collect();
    (builder.finish(), edits)
}

/// The bundled card with this face, its other sides included.
fn whole_card(pool: &Pool, face: FaceId) -> &'static Card {
    let front = pool.face(pool.face(face).sides.get(Role::Front).unwrap_or(face));
    // A card that has a correction is bundled twice.
    let namesakes = BUNDLED.1.iter().filter(|card| card.front.name == front.name);
    namesakes.min_by_key(|card| card.front != front.written).unwrap()
}

fn powers(game: &Game) -> Vec<i32> {
    game.zone(P1, Zone::BATTLEFIELD).map(|entity| game.object(entity).traits.power).collect()
}

fn options(game: &Game) -> (String, Vec<String>) {
    (game.question(), game.choices().iter().map(|choice| game.describe(choice)).collect())
}

fn resolve_all(game: &mut Game) {
    while game.stack().len() > 0 {
        assert!(take(game, ChoiceKind::PASS));
    }
}

#[test]
fn exchanging_every_card_for_its_like_changes_no_game() {
    let mut revisions = 0;
    for seed in 0..30 {
        let mut dice = Dice(seed);
        let (pool, decks) = random_match(&mut dice);
        let mut builder = PoolBuilder::extending(&pool, &NoNatives);
        let faces: std::collections::BTreeSet<u32> = decks.iter().flatten().map(|face| face.0).collect();
        let relink = |old| (old, builder.add(whole_card(&pool, old)).unwrap());
        let mut edits: Vec<(FaceId, FaceId)> = faces.into_iter().map(FaceId).map(relink).collect();
        let extended = builder.finish();

        // Two versions of a card aren't alike, as triggers to put in order or in positions that repeat.
        let shortcuts = [Shortcuts { auto_order: true, avoid_loops: false, ..Shortcuts::FAST }; 2];
        let mut plain = Game::new(&pool, [&decks[0], &decks[1]], Setup { seed, shortcuts, ..SETUP });
        let mut revised = plain.clone();
        // With loops allowed, a free ability can keep random players busy for very long.
        for _ in 0..5_000 {
            if plain.outcome().is_some() {
                break;
            }
            if dice.below(4) == 0 && revised.revise(&extended, &edits).is_ok() {
                assert!(revised.cache_is_fresh(), "seed {seed}");
                edits.iter_mut().for_each(|(old, new)| std::mem::swap(old, new));
                revisions += 1;
            }
            assert_eq!(options(&plain), options(&revised), "seed {seed}");
            let option = dice.below(plain.moves().len());
            plain.apply(plain.moves()[option]).unwrap();
            revised.apply(revised.moves()[option]).unwrap();
        }
        assert_eq!(plain.log(), revised.log(), "seed {seed}");
    }
    assert!(revisions > 300, "{revisions}");
}

#[test]
fn an_edited_card_keeps_its_effects_and_what_it_has_used_up() {
    let script = |size: i32| {
        format!(
            "card Toad\n  type Creature\n  size {size}/1\n  {{0}} only once_each_turn: give(self, +{size}/+0)\n"
        )
    };
    let (pool, position) = table(&script(1), &[("Toad", 1)]);
    let (next, edits) = edited(&pool, &script(5));
    let mut game = Game::from_position(&pool, &Position { start: Step::MAIN1, ..position }, SETUP);
    assert!(take(&mut game, ChoiceKind::ACTIVATE));

    game.revise(&next, &edits).unwrap();
    assert_eq!((powers(&game), game.stack().len()), (vec![5], 1));
    resolve_all(&mut game);
    assert_eq!(powers(&game), [6], "the ability on the stack keeps its text");
    assert!(!take(&mut game, ChoiceKind::ACTIVATE));
}

#[test]
fn a_new_kind_of_ability_works_at_once_and_on_copies() {
    let toad = "card Toad\n  type Creature\n  size 1/1\n";
    let mimic = "card Mimic\n  type Creature\n  size 0/1\n  {0}: give(self, copy_of(each(other creature)))\n";
    let (pool, position) = table(&format!("{toad}{mimic}"), &[("Toad", 1), ("Mimic", 1)]);
    let (next, edits) = edited(&pool, &format!("{toad}  static each(creature): +2/+0\n"));
    let mut game = Game::from_position(&pool, &Position { start: Step::MAIN1, ..position }, SETUP);
    assert!(take(&mut game, ChoiceKind::ACTIVATE));
    resolve_all(&mut game);
    assert_eq!(powers(&game), [1, 1]);

    game.revise(&next, &edits).unwrap();
    assert_eq!(powers(&game), [5, 5]);
}

#[test]
fn cards_are_not_changed_in_the_middle_of_an_action() {
    let (pool, decks) = random_match(&mut Dice(1));
    let mut game = Game::new(&pool, [&decks[0], &decks[1]], SETUP);
    assert_eq!(game.revise(&pool, &[]), Err(NotAtPriority));
}
