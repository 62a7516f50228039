//! `perft` and `solve`, and the profiles' tables for games.

use crate::support::{Sandbox, each};
use serde_json::json;

#[test]
fn perft_gives_the_known_counts() {
    let sandbox = Sandbox::new();
    for (depth, nodes) in [1, 20, 400, 8_902, 197_281].into_iter().enumerate() {
        assert_eq!(sandbox.json(&["perft", "chess", &depth.to_string()])["nodes"], nodes);
    }
    let all = sandbox.json(&["perft", "tictactoe", "9"]);
    assert_eq!((&all["nodes"], &all["games"]), (&json!(127_872), &json!(255_168)));
    let castling = sandbox.json(&["perft", "chess", "1", "--position", "4k3/8/8/8/8/8/8/R3K2R w KQ"]);
    assert!(["e1g1", "e1c1"].iter().all(|mv| each(&castling["split"], "move").contains(mv)), "{castling}");
    // Bare kings, a hundred plies without progress: published counts go on all the same.
    assert_eq!(
        sandbox.json(&["perft", "chess", "2", "--position", "7k/8/8/8/8/8/8/K7 w - - 99 1"])["nodes"],
        9
    );
}

#[test]
fn perft_of_magic_depends_on_the_deal_and_not_on_threads() {
    let sandbox = Sandbox::new();
    let count = |position, threads| {
        let counted = sandbox.json(&["perft", "magic", "6", "--position", position, "--threads", threads]);
        let split =
            counted["split"].as_array().unwrap().iter().map(|branch| branch["nodes"].as_u64().unwrap());
        assert_eq!(counted["nodes"], split.sum::<u64>());
        counted["split"].clone()
    };
    let deal = "p1=elves, p2=merfolk, seed=3, turn=5";
    assert_eq!(count(deal, "1"), count(deal, "3"));
    assert_ne!(count(deal, "1"), count("p1=elves, p2=merfolk, seed=4, turn=5", "1"));
}

#[test]
fn solve_works_in_every_game_with_every_search() {
    let sandbox = Sandbox::new();
    let drawn = sandbox.json(&["solve", "tictactoe"]);
    assert_eq!((&drawn["score"], &drawn["depth"]), (&json!(0), &json!(9)));
    let won = sandbox.json(&["solve", "tictactoe", "--position", "xo-/---/---"]);
    assert_eq!(won["score"], 2_000_000 - 5);
    for game in ["chess", "tictactoe", "magic"] {
        for profile in ["minimax", "alphabeta", "mcts"] {
            let solved = sandbox.json(&["solve", game, "--profile", profile, "--nodes", "300"]);
            let legal = sandbox.json(&["perft", game, "1"]);
            assert!(each(&legal["split"], "move").contains(&solved["move"].as_str().unwrap()), "{solved}");
            assert!(solved["nodes"].as_u64().unwrap() <= 300 && solved["score"].is_i64(), "{solved}");
        }
    }
    sandbox.run(&["solve", "chess", "--depth", "1", "--explain"]).exits(0).says(&["initiative.tempo"]);
}

#[test]
fn an_unusable_position_or_setting_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    for (arguments, message) in [
        (&["perft", "ches", "1"][..], "did you mean `chess`?"),
        (&["perft", "tictactoe", "1", "--position", "xx./.../..."], "2 of x and 0 of o"),
        (&["perft", "tictactoe", "1", "--position", "xxx/oo./o.."], "after the game was won"),
        (&["perft", "magic", "1", "--position", "sede=3"], "did you mean `seed`?"),
        (&["perft", "magic", "1", "--position", "p1=elvs"], "did you mean `elves`?"),
        (&["perft", "magic", "1", "--position", "turn=900"], "the game ends before that"),
        (&["solve", "tictactoe", "--position", "xxx/oo./..."], "the first player has won"),
        (&["solve", "chess", "--set", "tabel=false"], "did you mean `table`?"),
        (&["solve", "chess", "--set", "material.pawn=100"], "[opening, ending]"),
        (&["solve", "chess", "--profile", "heuristic"], "plays only Magic"),
    ] {
        sandbox.run(arguments).exits(2).says(&[message]);
    }
}

#[test]
fn a_suite_reports_each_wrong_answer_and_each_fault_at_its_line() {
    let sandbox = Sandbox::new();
    let (mate, kings) = ("6k1/5ppp/8/8/8/8/8/3R2K1 w - -", "7k/8/8/8/8/8/8/K7 w - - 0 1");
    let suite = format!("# mates\n{mate} c0 \"a; b\"; bm Rd7 Rd8#;\n{mate} am Rd8; id \"no mate\";\n");
    sandbox.write("moves.epd", suite).write("counts.epd", format!("{kings} ;D1 3 ;D2 10 ;D9 1\n"));
    let solve = ["solve", "chess", "--depth", "2", "--suite", "moves.epd"];
    sandbox.run(&solve).exits(1).says(&["line 3, no mate: expected am Rd8, found Rd8#", "1 of 2 passed"]);
    let perft = ["perft", "chess", "2", "--suite", "counts.epd"];
    sandbox.run(&perft).exits(1).says(&["depth 2: expected 10, found 9", "1 of 2 passed"]);
    for (line, message) in [("bm Qd8;", "`bm Qd8`: it is illegal"), ("id \"x\";", "no `bm` or `am`")] {
        sandbox
            .write("moves.epd", format!("\n{mate} {line}"))
            .run(&solve)
            .exits(2)
            .says(&["moves.epd:2", message]);
    }
}

#[test]
fn a_games_table_replaces_what_the_top_level_names() {
    let sandbox = Sandbox::new();
    let top = "strategy = 'alphabeta'\nevaluator = 'weighted'\nguide = 'heuristic'\nsettings.depth = 1\n";
    let solve = ["solve", "chess", "--profile", "p.toml", "--position", "4k3/8/8/8/8/8/8/QQ2K3 w"];
    // Magic's evaluator and guide refuse chess, and are left out.
    let bare = sandbox.write("p.toml", top).json(&solve);
    assert_eq!((&bare["score"], &bare["depth"]), (&json!(0), &json!(1)));
    let table = "[games.go]\n[games.chess]\nevaluator = 'chess'\nsettings.depth = 2\n";
    let own = sandbox.write("p.toml", format!("{top}{table}")).json(&solve);
    assert!(own["score"].as_i64().unwrap() > 1500 && own["depth"] == 2, "{own}");
    for (table, message) in [
        ("[games.chess]\nevaluator = 'weighted'", "Magic"),
        ("[games.chess]\nsettings.dept = 2", "p.toml:6:10: error: plugin `alphabeta`"),
        ("[games.chess]\nstrategy = 'mcts'", "p.toml:6:1: error: unknown key `strategy`"),
        ("[games.ches]", "did you mean `chess`?"),
        ("[games.magic]", "top level"),
    ] {
        sandbox.write("p.toml", format!("{top}{table}")).run(&solve).exits(2).says(&[message]);
    }
}
