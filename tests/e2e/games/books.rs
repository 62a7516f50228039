//! Building books, and playing from them.

use crate::support::Sandbox;
use std::collections::BTreeSet;

const GAMES: &str = "1. e4 c5 2. Nf3 1-0\n\n1. d4 d5 0-1\n\n1. Nf3 c5 2. e4 d6 *\n";
const AFTER_NF3: &str = "rnbqkbnr/pp1ppppp/8/2p5/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";

#[test]
fn a_profile_plays_from_a_book_by_seed_and_searches_when_out_of_it() {
    let sandbox = Sandbox::new();
    sandbox.write("games.pgn", GAMES).write("ai/p.toml", "strategy = 'random'\nbook = 'b.book'");
    let built = sandbox.json(&["book", "games.pgn", "--out", "ai/b.book"]);
    assert_eq!([&built["games"], &built["positions"], &built["moves"]], [3, 7, 9]);
    // Books already written depend on the hash of a position staying what it is.
    assert!(
        sandbox.read("ai/b.book").contains("33ab452b87056e0f 3 70c e2e4\n"),
        "{}",
        sandbox.read("ai/b.book")
    );

    let solve = |more: &[&str]| sandbox.json(&[&["solve", "--profile", "ai/p.toml"], more].concat());
    let opening =
        |seed: u32| solve(&["chess", "--seed", &seed.to_string()])["move"].as_str().unwrap().to_owned();
    assert_eq!(BTreeSet::from_iter((0..10).map(opening)), ["d2d4", "e2e4", "g1f3"].map(String::from).into());
    assert_eq!(opening(5), opening(5));
    let transposed = solve(&["chess", "--position", AFTER_NF3]);
    assert_eq!([&transposed["move"], &transposed["note"]], ["d7d6", "book"]);
    assert_eq!(solve(&["chess", "--position", "4k3/8/8/8/8/8/8/Q3K3 w"])["note"], "");
    assert_eq!(solve(&["tictactoe"])["note"], "");
    assert_eq!(
        sandbox.json(&["book", "games.pgn", "--out", "b", "--plies", "1", "--min-weight", "2"])["moves"],
        2
    );
}

#[test]
fn self_play_makes_the_same_book_on_any_threads_and_random_then_plays_like_its_author() {
    let sandbox = Sandbox::new();
    for threads in ["1", "3"] {
        sandbox.json(&["book", "tictactoe", "--games", "8", "--threads", threads, "--out", threads]);
    }
    assert_eq!(sandbox.read("1"), sandbox.read("3"));
    sandbox.write("p.toml", "strategy = 'random'\nbook = '1'");
    let first = |profile| sandbox.json(&["solve", "tictactoe", "--profile", profile])["move"].clone();
    assert_eq!(first("p.toml"), first("tictactoe"));
}

#[test]
fn a_book_of_magic_replays_its_games_whether_or_not_the_seat_cheats() {
    let sandbox = Sandbox::new();
    sandbox.write("author.toml", "strategy = 'heuristic'");
    let deal =
        ["--position", "p1=elves,p2=merfolk,seed=7", "--games", "2", "--plies", "5000", "--explore", "0"];
    sandbox.json(&[&["book", "magic", "--profile", "author.toml", "--out", "m.book"][..], &deal].concat());
    let digest = |profile| {
        let seats = ["--p1", profile, "--p2", profile];
        sandbox.json(&[&["sim", "elves", "merfolk", "--games", "2", "--seed", "7"][..], &seats].concat())["digest"].clone()
    };
    for cheat in [false, true] {
        sandbox.write("reader.toml", format!("strategy = 'random'\nbook = 'm.book'\ncheat = {cheat}"));
        assert_eq!(digest("reader.toml"), digest("author.toml"));
    }
}

#[test]
fn a_damaged_book_is_refused_at_its_line() {
    let sandbox = Sandbox::new();
    sandbox.write("games.pgn", format!("{GAMES}\n1. e5 *"));
    sandbox
        .run(&["book", "games.pgn", "--out", "good"])
        .exits(1)
        .says(&["game 4: move 1. e5", "from 3 games"]);
    sandbox.run(&["book", "games.pgn", "--out", "games.pgn"]).exits(2).says(&["its own source"]);
    let good = sandbox.read("good");
    let solve = ["solve", "chess", "--profile", "p.toml"];
    sandbox.write("p.toml", "strategy = 'random'\ngames.chess.book = 'b'");
    sandbox.run(&solve).exits(2).says(&["p.toml:2", "can't read the file"]);
    for (text, message) in [
        (good.replace("book 1", "book 2"), "b:1: error: this book is in format 2"),
        (good.replace(" 3 70c", " many 70c"), "expected a hash, a weight"),
        (good.lines().take(4).collect::<Vec<_>>().join("\n"), "should have 9 moves, and has 3"),
        (good.replace("chess", "tictactoe"), "the book is for `tictactoe`"),
        (GAMES.to_owned(), "a book starts with"),
    ] {
        sandbox.write("b", text).run(&solve).exits(2).says(&[message]);
    }
}
