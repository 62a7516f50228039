//! Reading, checking and writing PGN.

use super::registry;
use crate::support::Sandbox;
use hotcast_chess_io::pgn::Pgn;
use hotcast_registry::Registry;
use std::path::Path;

pub const LOOSE: &str = r#"% exported
{About this file}
[Event "A \"quoted\" name"] [Site "The "Old" Hall\Annex"]

[White "Åsa"]
{Before the first move} 1.e4!? e7-e5 (1...c5 $14 2 Nf3 (2. c3 {two

lines} (2.Nc3)) (2. --) d6 +=) 2. Ng1f3 ; to the end (of the line

2. ... Nc6 3.Bc4 Bc5 4.0-0?? ½-½ {After the result}
[FEN "4k3/8/8/8/3p4/8/4P3/4K3 b - - 0 40"]
[Result "0-1"]
40... Kd7 41. e4 dxe3 e.p.

1. d4

1. c4 *

{The end}
"#;

pub const STANDARD: &str = r#"% exported
{About this file}
[Event "A \"quoted\" name"]
[Site "The \"Old\" Hall\\Annex"]
[Date "????.??.??"]
[Round "?"]
[White "Åsa"]
[Black "?"]
[Result "1/2-1/2"]

{Before the first move} 1. e4 $5 e5 (1... c5 $14 2. Nf3 (2. c3 {two

lines} (2. Nc3)) (2. --) 2... d6 $14) 2. Nf3 ; to the end (of the line
2... Nc6 3. Bc4 Bc5 4. O-O $4 1/2-1/2 {After the result}

[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "0-1"]
[SetUp "1"]
[FEN "4k3/8/8/8/3p4/8/4P3/4K3 b - - 0 40"]

40... Kd7 41. e4 dxe3 0-1

[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "*"]

1. d4 *

[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "?"]
[Black "?"]
[Result "*"]

1. c4 *

{The end}
"#;

fn read(text: &str, registry: &Registry) -> Pgn {
    Pgn::read(Path::new("g.pgn"), text, registry).unwrap()
}

#[test]
fn loose_games_are_written_in_standard_form_with_nothing_lost() {
    let sandbox = Sandbox::new();
    let saved: Vec<u8> =
        format!("\u{feff}{LOOSE}").replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let games = &sandbox.write("g.pgn", saved).json(&["pgn", "g.pgn", "--out", "g.pgn"])["games"];
    assert_eq!(sandbox.read("g.pgn"), STANDARD);
    assert_eq!([0, 1, 2, 3].map(|game| games[game]["plies"].as_u64().unwrap()), [7, 3, 1, 1]);
    assert_eq!(games[0]["fen"], "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 5 4");
    assert_eq!(games[1]["fen"], "8/3k4/8/8/8/4p3/8/4K3 w - - 0 42");
    assert_eq!(sandbox.run(&["pgn", "g.pgn", "--out", "-"]).exits(0).stdout, STANDARD);
}

#[test]
fn a_game_goes_on_past_draws_that_nobody_claimed() {
    let pgn = read(&"Nf3 Nf6 Ng1 Ng8 ".repeat(40), &registry());
    assert_eq!(pgn.faults, []);
    assert_eq!(pgn.games[0].fen, "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 160 81");
}

#[test]
fn a_fault_is_told_once_with_its_game_line_and_move() {
    let registry = registry();
    for (second, message, plies) in [
        ("1. e4 e5 2. Ke3 Nc6 (2... d6) *", "move 2. Ke3: it is illegal for White", 2),
        ("1. e4 e5 (1... e4 2. d4 (2. c4)) 2. Nf3 *", "move 1... e4: it is illegal for Black", 3),
        ("1. Nf3 e5 2. d4 e4 3. Nd2 *", "move 3. Nd2: it is ambiguous", 4),
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", "move 3. a3: it is illegal, because the game is over", 4),
        ("1. e4 f6 2. Qh5+ -- *", "move 2... --: a player who is in check can't pass", 3),
        ("1. e4 brilliant *", "move 1... brilliant: it is not a move", 1),
        ("1. e4 (1. d4 d5", "this variation isn't closed", 1),
        ("1. e4 (1. d4 1-0) e5 *", "the result 1-0 is inside a variation", 2),
        ("1. e4) *", "this bracket closes no variation", 1),
        ("(1. e4) *", "a variation must follow the move", 0),
        ("[Round 1]\n1. e4 *", "a tag is written like", 1),
        ("[FEN \"8/8\"]\n1. e4 *", "its FEN tag", 0),
        ("[Variant \"Chess960\"]\n1. e4 *", "the variant `Chess960`", 0),
    ] {
        let pgn =
            read(&format!("1. d4 *\n\n[Event \"2\"]\n{second}\n\n[Event \"3\"]\n1. c4 c5 *"), &registry);
        let [fault] = &pgn.faults[..] else { panic!("{second}: {:?}", pgn.faults) };
        assert!(fault.line == 4 && fault.message.starts_with(&format!("game 2: {message}")), "{fault}");
        let games: Vec<_> = pgn.games.iter().map(|game| (game.ok, game.moves.len())).collect();
        assert_eq!(games, [(true, 1), (false, plies), (true, 2)], "{second}");
    }
    let sandbox = Sandbox::new();
    let run = sandbox.write("g.pgn", "1. e4\n{never closed").run(&["pgn", "g.pgn", "--out", "g.pgn"]);
    run.exits(1).says(&["g.pgn:2:1: error: game 1: this comment isn't closed", "Nothing was written"]);
    sandbox.write("g.pgn", " \n").run(&["pgn", "g.pgn"]).exits(2).says(&["there is no game"]);
}

#[test]
fn nesting_and_length_have_stated_limits() {
    let registry = registry();
    let nested = |depth| format!("1. e4 {}{} e5 *", "(1. d4 ".repeat(depth), ")".repeat(depth));
    let deepest = read(&nested(1_000), &registry);
    assert_eq!((deepest.faults.len(), deepest.games[0].moves.len()), (0, 2));
    for (text, message) in [
        (nested(100_000), "nest at most 1000 deep"),
        ("(".repeat(100_000), "must follow the move"),
        ("-- ".repeat(100_000), "at most 20000 plies"),
        ("}".repeat(100_000), "the rest isn't read"),
    ] {
        let faults = read(&text, &registry).faults;
        assert!(faults.last().unwrap().message.contains(message), "{:?}", faults.last());
    }
}
