//! The readers of game records, positions, books, UCI and results files.

use super::{REGISTRY, fuzz};
use crate::games::pgn::{LOOSE, STANDARD};
use crate::support::Sandbox;
use hotcast_chess_io::pgn::{Pgn, PgnGame};
use hotcast_chess_io::uci;
use hotcast_games::Suite;
use hotcast_matches::arena::{MergeOptions, merge};
use hotcast_players::Book;
use hotcast_plugin_api::Budget;
use std::sync::Mutex;

const FENS: [&str; 3] = [
    "r3k2r/pP3ppp/2n5/3pP3/8/5N2/P4PPP/R3K2R w KQkq d6 0 12",
    "6k1/5ppp/8/8/8/8/8/3R2K1 b - - 99 70",
    "4k3/8/8/8/3p4/8/4P3/4K3 w",
];

#[test]
fn pgn() {
    fuzz(2000, vec![LOOSE.to_owned(), STANDARD.to_owned()], |bytes| {
        let read = |text: &str| Pgn::read("mutant.pgn".as_ref(), text, &REGISTRY).ok();
        let pgn = hotcast_text::decode(bytes).ok().and_then(|text| read(&text));
        let Some(pgn) = pgn.filter(|pgn| pgn.faults.is_empty()) else { return false };
        let again = read(&pgn.text()).unwrap();
        assert_eq!(again.faults, []);
        // The text has the tags, with those that writing adds.
        let unwrapped = |pgn: Pgn| {
            Vec::from_iter(pgn.games.into_iter().map(|game| PgnGame {
                text: game.text.replace('\n', " "),
                tags: Vec::new(),
                ..game
            }))
        };
        assert_eq!(unwrapped(again), unwrapped(pgn));
        true
    });
}

#[test]
fn positions() {
    for (game, samples) in [("chess", FENS), ("tictactoe", ["x.o/.x./...", "xo- ___ ...", "xxx/oo./..."])] {
        fuzz(1000, samples.map(str::to_owned).to_vec(), |bytes| {
            let start = |text: &str| REGISTRY.start_game(game, Some(text));
            let mut position = match start(&String::from_utf8_lossy(bytes)) {
                Ok(position) => position,
                Err(refusal) => {
                    assert!(!refusal.to_string().contains("panicked"), "{refusal}");
                    return false;
                }
            };
            assert_eq!(start(&position.text()).unwrap().text(), position.text());
            for mv in position.moves().to_vec() {
                position.play(mv).unwrap();
                position.undo();
            }
            true
        });
    }
}

#[test]
fn suites() {
    let (sandbox, profile) = (Sandbox::new(), REGISTRY.profile("random").unwrap());
    let sample =
        format!("# Two.\n{} bm O-O exd6; id \"a; b\"; D1 9\n{} am Kh8 ;D1 8 ;D2 1\n", FENS[0], FENS[1]);
    fuzz(300, vec![sample], |bytes| {
        let path = sandbox.write("one.epd", bytes).path("one.epd");
        let Ok(suite) = Suite::read(&path, &REGISTRY, "chess") else { return false };
        suite.count(2, 1).is_ok() & suite.solve(&profile, Budget::default(), 0, 1, None).is_ok()
    });
}

#[test]
fn books() {
    let sandbox = Sandbox::new();
    sandbox.write("g.pgn", "1. e4 c5 1-0\n\n1. d4 d5 0-1").json(&["book", "g.pgn", "--out", "a.book"]);
    let start = REGISTRY.start_game("chess", None).unwrap();
    fuzz(500, vec![sandbox.read("a.book")], |bytes| {
        let read = |bytes: &[u8]| Book::read(&sandbox.write("a.book", bytes).path("a.book"));
        let Ok(book) = read(bytes) else { return false };
        assert!(book.pick(&start.as_position(), 0).is_none_or(|mv| start.moves().contains(&mv)));
        assert_eq!(read(book.to_string().as_bytes()).unwrap(), book);
        true
    });
}

/// `random` answers at once, whatever limits a mutation asks for.
#[test]
fn uci() {
    let sample = format!(
        "uci\nsetoption name Move Overhead value 10\nucinewgame\nposition startpos moves e2e4 e7e5\n\
         go wtime 900 btime 800 winc 5 binc 5 movestogo 3\nposition fen {} moves e5d6\ngo mate 2 nodes 9\nstop\n",
        FENS[0]
    );
    fuzz(300, vec![sample], |bytes| {
        let said = Mutex::new(String::new());
        let say = |line: &str| *said.lock().unwrap() += &format!("{line}\n");
        let input = [bytes, b"\nisready\n"].concat();
        uci::serve(&REGISTRY, ("random", REGISTRY.profile("random").unwrap()), 0, &input[..], &say).unwrap();
        let said = said.into_inner().unwrap();
        assert!(said.contains("readyok\n"), "{said}");
        !said.contains("info string")
    });
}

#[test]
fn results_files() {
    let sandbox = Sandbox::new();
    let arena = ["arena", "heuristic", "random", "--decks", "plain-red", "plain-green", "-n", "8", "--sprt"];
    sandbox.json(&[&arena[..], &["--out", "a.jsonl"]].concat());
    fuzz(1000, vec![sandbox.read("a.jsonl")], |bytes| {
        let path = sandbox.write("a.jsonl", bytes).path("a.jsonl");
        merge(&path, &[], MergeOptions { partial: true, ..MergeOptions::default() }).is_ok()
    });
}
