//! What every game promises its strategies, checked in random play.

use super::registry;
use hotcast_games::Start;
use hotcast_plugin_api::{Move, Outcome, Playable, Player, Rng};
use hotcast_registry::Registry;
use hotcast_rules::Shortcuts;
use std::collections::BTreeSet;

fn state(position: &Playable) -> (u64, Player, Vec<Move>, Option<Outcome>, String, Vec<u64>) {
    let (moves, data) = (position.moves().to_vec(), position.data().to_vec());
    (position.hash(), position.to_move(), moves, position.outcome(), position.text(), data)
}

fn check_position(position: &mut Playable, rng: &mut Rng, registry: &Registry) {
    let (before, moves) = (state(position), position.moves().to_vec());
    assert!(position.to_move().0 < 2);
    assert_eq!(BTreeSet::from_iter(&moves).len(), moves.len(), "a move is offered twice");
    let absent = (0..).map(Move).find(|mv| !moves.contains(mv)).unwrap();
    assert!(position.play(absent).is_err() && position.play(Move(u64::MAX)).is_err());
    assert_eq!(state(position), before, "an illegal move changed it");

    let mv = *rng.pick(&moves).unwrap();
    let text = position.move_text(mv);
    assert_eq!(position.find_move(&text).map(|found| position.move_text(found)), Some(text.clone()));
    position.play(mv).unwrap();
    let after = state(position);
    assert!(position.undo() && !position.undo());
    assert_eq!(state(position), before, "undoing {text} changed it");

    let mut copy = position.sample(rng.next_u64());
    assert_eq!((copy.to_move(), BTreeSet::from_iter(copy.moves())), (before.1, BTreeSet::from_iter(&moves)));
    if position.has_secrets() {
        return;
    }
    copy.advance(mv).unwrap();
    assert_eq!(state(&copy), after, "a copy plays {text} differently");
    let mut reread = registry.start_game(position.game(), Some(&position.text())).unwrap();
    assert_eq!((reread.text(), reread.moves()), (position.text(), &moves[..]));
    let written = reread.play_written(&text).unwrap();
    reread.undo();
    assert_eq!((written.mv, reread.play_written(&written.text).unwrap().mv), (mv, mv));
    assert_eq!(reread.text(), copy.text());
}

#[test]
fn every_game_keeps_the_interfaces_promises_in_random_play() {
    let registry = registry();
    let games: Vec<&str> =
        registry.plugins().iter().flat_map(|plugin| plugin.games()).chain(["magic"]).collect();
    assert_eq!(games.len(), 3);
    for (game, seed) in games.into_iter().flat_map(|game| (0..6).map(move |seed| (game, seed))) {
        let outcome = Start::new(&registry, game, None).unwrap().with_board(seed, Shortcuts::FAST, |board| {
            Ok(board.show(false, |start| {
                let (mut position, mut rng) = (start.sample(seed), Rng::new(seed));
                while position.outcome().is_none() {
                    check_position(&mut position, &mut rng, &registry);
                    position.advance(*rng.pick(position.moves()).unwrap()).unwrap();
                }
                assert_eq!((position.moves(), position.fault()), (&[][..], None));
                position.outcome()
            }))
        });
        assert!(matches!(outcome, Ok(Some(Outcome::Win(_) | Outcome::Draw))), "{game}, {seed}: {outcome:?}");
    }
}
