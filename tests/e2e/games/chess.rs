//! The `chess` plugin: its draws, hints, notation and evaluator.

use super::{registry, with_random_position};
use hotcast_plugin_api::{Outcome, Playable, Player};
use hotcast_registry::Registry;

fn after(registry: &Registry, fen: &str, moves: &str) -> Playable<'static> {
    let mut position = registry.start_game("chess", Some(fen)).unwrap();
    for text in moves.split_whitespace() {
        position.advance(position.find_move(text).unwrap_or_else(|| panic!("{text} in {fen}"))).unwrap();
    }
    position
}

#[test]
fn games_end_by_the_rules() {
    let (registry, draw) = (registry(), Some(Outcome::Draw));
    for (fen, moves, outcome) in [
        ("startpos", "f2f3 e7e5 g2g4 d8h4", Some(Outcome::Win(Player(1)))),
        ("7k/8/8/8/8/8/8/K5Q1 w", "g1g6", draw),
        ("startpos", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1", None),
        ("startpos", "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", draw),
        // A pawn's double step makes a new position only if it can be taken.
        ("startpos", "e2e4 g8f6 g1f3 f6g8 f3g1 g8f6 g1f3 f6g8 f3g1", draw),
        ("4k3/8/8/8/3p4/8/4P3/4K3 w", "e2e4 e8e7 e1e2 e7e8 e2e1 e8e7 e1e2 e7e8 e2e1", None),
        ("4k3/8/8/8/8/8/8/4K2R w K", "h1h2 e8e7 h2h1 e7e8 h1h2 e8e7 h2h1 e7e8", None),
        ("7k/8/6K1/8/8/8/P7/1R6 w - - 98 90", "b1b2", None),
        ("7k/8/6K1/8/8/8/P7/1R6 w - - 99 90", "b1b2", draw),
        ("7k/8/6K1/8/8/8/P7/1R6 w - - 99 90", "a2a3", None),
        ("7k/8/6K1/8/8/8/P7/1R6 w - - 99 90", "b1b8", Some(Outcome::Win(Player(0)))),
        ("7k/8/8/8/8/8/p7/KN6 w", "a1a2", draw),
        ("6bk/8/8/8/8/8/p7/KB6 w", "b1a2", draw),
        ("5b1k/8/8/8/8/8/p7/KB6 w", "a1a2", None),
        ("7k/8/8/8/8/8/p7/KNN5 w", "a1a2", None),
    ] {
        let position = after(&registry, fen, moves);
        assert_eq!(
            (position.outcome(), position.moves().is_empty()),
            (outcome, outcome.is_some()),
            "{fen} {moves}"
        );
    }
}

#[test]
fn captures_are_ranked_by_victim_attacker_and_exchange() {
    let registry = registry();
    let position = after(&registry, "3rk3/1P1r4/6p1/1q1p3n/2P2N2/8/3R4/3RK3 w", "");
    let hint = |text| position.hint(position.find_move(text).unwrap());
    let ranked = ["c4b5", "b7b8q", "f4h5", "c4d5", "f4d5", "e1f2", "b7b8r"].map(hint);
    assert!(ranked.is_sorted_by(|a, b| a.priority > b.priority), "{ranked:?}");
    assert_eq!(ranked.map(|hint| hint.forcing), [true, true, true, true, true, false, false]);
    assert_eq!(hint("e1f2").priority, 0);
    // The rook behind each rook counts.
    for (fen, loses) in [("3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", true), ("4k3/3r4/8/3p4/8/8/3R4/3RK3 w", false)] {
        let position = after(&registry, fen, "");
        let hint = position.hint(position.find_move("d2d5").unwrap());
        assert_eq!((hint.priority < 0, hint.forcing), (loses, !loses), "{fen}");
    }
    let checked = after(&registry, "startpos", "e2e4 f7f6 d1h5");
    assert!(position.is_quiet() && !checked.is_quiet() && checked.hint(checked.moves()[0]).forcing);
}

#[test]
fn loose_notation_is_read_and_written_strictly() {
    let registry = registry();
    let mut position = after(&registry, "r3k3/1P6/8/3pP3/8/8/1N3N2/R3K2R w KQ d6 0 1", "");
    for (loose, strict) in [
        ("0-0 O-O+ o-o e1g1 e1h1 OO", Ok("O-O")),
        ("0-0-0 e1c1", Ok("O-O-O")),
        ("exd6 ed6 e5d6 e5xd6 Pexd6 e:d6", Ok("exd6")),
        ("bxa8=Q bxa8Q ba8q b7a8q", Ok("bxa8=Q+")),
        ("b8=N b8n", Ok("b8=N")),
        ("Nbd3 Nb2d3 Nb2-d3 ♘bd3 b2d3 Nbxd3#", Ok("Nbd3")),
        ("Z0 0000 --", Ok("--")),
        ("Nd3 N2d3", Err("ambiguous: Nbd3 or Nfd3")),
        ("b8 b7b8", Err("what the pawn becomes")),
        ("d6 Kg1 b8=K Bb8", Err("illegal")),
        ("e9 Zf3 Nf3f3f3 =Q", Err("not a move")),
    ] {
        for text in loose.split(' ') {
            match (position.play_written(text), strict) {
                (Ok(written), Ok(strict)) => {
                    assert_eq!((written.text.as_str(), position.undo()), (strict, true))
                }
                (Err(error), Err(why)) => assert!(error.to_string().contains(why), "{text}: {error}"),
                (read, _) => panic!("{text}: {read:?}"),
            }
        }
    }
    for (mv, strict) in [("a1b2", "Qa1b2"), ("a3b2", "Q3b2"), ("c1b2", "Qcb2")] {
        let mut queens = after(&registry, "6k1/8/8/8/8/Q7/8/Q1Q4K w", "");
        assert_eq!(queens.play_written(mv).unwrap().text, strict);
    }
}

#[test]
fn a_fen_is_completed_or_refused_with_the_cause() {
    let registry = registry();
    for (text, read) in [
        ("4k3/8/8/8/8/8/8/R3K3", Ok("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")),
        (" 4k3/8/8/8/8/8/8/R3K3\tb KQkq - 120 0", Ok("4k3/8/8/8/8/8/8/R3K3 b Q - 120 1")),
        ("4k3/8/8/8/8/8/8/R3K3 w - - bm Ra8; id \"x\";", Ok("4k3/8/8/8/8/8/8/R3K3 w - - 0 1")),
        ("4k3/8/8/8/4P3/8/8/4K3 b - e3 0 7 ;D1 5", Ok("4k3/8/8/8/4P3/8/8/4K3 b - - 0 7")),
        ("", Err("is empty")),
        ("4k3/8/8/8/8/8/4K3 w", Err("this has 7")),
        ("4k3/8/8/8/8/9/8/4K3 w", Err("rank 3 has 9 squares")),
        ("4k3/8/8/8/8/7x/8/4K3 w", Err("`x` on rank 3")),
        ("8/8/8/8/8/8/8/4K3 w", Err("Black has no king")),
        ("4k3/8/8/8/8/8/8/P3K3 w", Err("a pawn on rank 1")),
        ("8/8/8/8/8/8/4k3/4K3 w", Err("next to each other")),
        ("4k3/8/8/8/8/8/4R3/4K3 w", Err("isn't to move is in check")),
        ("4k3/8/8/8/8/8/8/4K3 x", Err("not `x`")),
        ("4k3/8/8/8/8/8/8/4K3 w HA", Err("not `HA`")),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", Err("no pawn can just have passed")),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", Err("halfmove clock")),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 moves e1e2", Err("`moves` comes after")),
    ] {
        match (registry.start_game("chess", Some(text)).map(|position| position.text()), read) {
            (Ok(fen), Ok(expected)) => assert_eq!(fen, expected),
            (Err(error), Err(why)) => assert!(error.to_string().contains(why), "{text}: {error}"),
            (found, _) => panic!("{text}: {found:?}"),
        }
    }
}

/// The same position with the colours exchanged.
fn mirrored(fen: &str) -> String {
    let fields: Vec<&str> = fen.split(' ').collect();
    let other = |c: char| if c.is_lowercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
    let ranks: Vec<String> = fields[0].rsplit('/').map(|rank| rank.chars().map(other).collect()).collect();
    format!("{} {}", ranks.join("/"), if fields[1] == "w" { "b" } else { "w" })
}

#[test]
fn the_evaluator_is_fair_to_both_colours_and_explains_its_score() {
    let (registry, [white, black]) = (registry(), [Player(0), Player(1)]);
    let start = after(&registry, "startpos", "");
    let [spelled_out, usual] = ["chess", "alphabeta"]
        .map(|name| registry.profile(name).unwrap().scorer_for(&start.as_position()).unwrap().unwrap());
    for seed in 0..60 {
        with_random_position(&registry, "chess", seed, 300, |board| {
            board.show(false, |position| {
                let (score, fen) = (usual.score(position, white).unwrap(), position.text());
                assert_eq!(usual.score(position, black).unwrap(), -score, "{fen}");
                assert_eq!(
                    usual.score(&after(&registry, &mirrored(&fen), ""), black).unwrap(),
                    score,
                    "{fen}"
                );
                let terms = spelled_out.explain(position, white).unwrap();
                assert_eq!(terms.iter().map(|term| term.score).sum::<i32>(), score, "{fen}");
            });
        });
    }
}

#[test]
fn weights_shift_from_the_opening_to_the_ending() {
    let registry = registry();
    let profile =
        registry.profile("chess").unwrap().with_setting("chess", "initiative.tempo", "[240, 0]").unwrap();
    let tempo = |fen| {
        let position = after(&registry, fen, "");
        let scorer = profile.scorer_for(&position.as_position()).unwrap().unwrap();
        let terms = scorer.explain(&position, Player(0)).unwrap();
        terms.iter().find(|term| term.name == "initiative.tempo").map(|term| term.score)
    };
    let tempos = ["startpos", "r3k3/8/8/8/8/8/8/R3K3 w", "4k3/p7/8/8/8/8/P7/4K3 w"].map(tempo);
    assert_eq!(tempos, [Some(240), Some(40), None]);
}
