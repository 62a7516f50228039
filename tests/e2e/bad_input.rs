//! Input past the limits of `docs/limits.md` is refused within 1 GB.
#![cfg(target_os = "linux")]

use crate::support::{PROGRAM, Run, Sandbox, checkout, golem};
use std::io::Write;
use std::os::unix::fs::symlink;
use std::process::Command;

/// Runs the program after some shell commands, which may set limits.
pub fn run_after(sandbox: &Sandbox, setup: &str, arguments: &[&str]) -> Run {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), PROGRAM, "--builtin"]).args(arguments);
    Run::of(command.current_dir(sandbox.path("")).env("HOTCAST_DATA", sandbox.path(".data")))
}

fn run_capped(sandbox: &Sandbox, arguments: &[&str]) -> Run {
    run_after(sandbox, "ulimit -v 1000000", arguments)
}

#[track_caller]
fn assert_refused(command: &str, file: &str, contents: impl AsRef<[u8]>, reason: &str) {
    let sandbox = Sandbox::new();
    let run = run_capped(sandbox.write(file, contents), &[command, file]).says(&[file, reason]);
    assert!(matches!(run.status, Some(1 | 2)), "{run:?}");
}

#[test]
fn deck_lists() {
    assert_refused("check", "a.txt", "4000000000 Forest\n", "at most 10000 cards");
    assert_refused("check", "a.txt", "\n".repeat(3 << 20), "at most 2 MB");
    assert_refused("check", "a.txt", "Lightning Blot\n".repeat(100_000), "stopped after 50 faults");
    assert_refused("check", "a.dek", format!("<Deck>{}", "<a>".repeat(100_000)), "malformed XML");
}

#[test]
fn scripts() {
    let card = |ability: &str| format!("{}  {ability}\n", golem("A", "1/1"));
    let refused = |script: String, reason| assert_refused("check", "a.cards", script, reason);
    let doubling: String =
        (0..7).map(|n| format!("keyword k{n}\n{}", format!("  k{}\n", n + 1).repeat(30))).collect();
    let wide = format!("keyword wide\n{}", "  flying\n".repeat(4000));
    refused(format!("keyword again\n  again\n{}", card("again")), "expands to itself");
    refused(format!("{doubling}keyword k7\n  flying\n{}", card("k0")), "more than 5000 terms");
    refused(format!("{wide}{}", card(&["wide"; 10_000].join(", "))), "more than 5000 terms");
    refused(
        card(&format!("when dies(self): {}nothing{}", "may(".repeat(10_000), ")".repeat(10_000))),
        "at most 32 deep",
    );
    refused(card("when dies(self): draw(you, 99999999999)"), "2147483647");
    refused(card(&"what\n  ".repeat(5000)), "stopped after 50 faults");
    refused("x\n".repeat(1_000_001), "more than 1000000 lines");
    refused("card A\n".repeat(200_001), "more than 200000 cards");
}

#[test]
fn a_name_may_be_defined_very_often() {
    let sandbox = Sandbox::new();
    sandbox.write("a.cards", "card Fen\n  type Land\n".repeat(50_000));
    run_capped(&sandbox, &["cards", "show", "Fen", "--cards", "a.cards"]).exits(0);
}

#[test]
fn classic_records_and_spoilers() {
    assert_refused("check", "cards.txt", "x\n".repeat(1_000_001), "more than 1000000 lines");
    assert_refused(
        "check",
        "a.txt",
        "A {1}\nInstant\nDraw a card.\n\n".repeat(250_001),
        "more than 1000000 lines",
    );
    let nested = format!("A {{1}}\nInstant\n{}draw a card.\n", "You may ".repeat(190));
    assert_refused("check", "a.txt", nested, "not playable");
}

#[test]
fn card_data() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    packer.write_all(&vec![b' '; 1 << 20]).unwrap();
    assert_refused("check", "a.json.gz", packer.finish().unwrap().repeat(10_000), "500 times its size");
    assert_refused("check", "a.json", "[".repeat(100_000), "recursion limit");
    assert_refused(
        "check",
        "a.json",
        format!("{{\"name\":[{}", "{\"a\":0},".repeat(3 << 20)),
        "more than 1 MB",
    );
}

#[test]
fn cases() {
    let refused = |body: String, reason| {
        assert_refused("test", "a.toml", format!("[[case]]\nname = 'A'\n{body}\n"), reason)
    };
    refused("p1.hand = ['4000000000 Forest']".to_owned(), "at most 10000");
    refused(format!("p1.hand = {}", "[".repeat(100_000)), "recursion depth");
    refused(format!("p1.hand = [{}]", "1,".repeat(3 << 20)), "larger than 4 MB");
    refused(format!("steps = [{}]", "{ attack = ['9000 Forest'] },".repeat(5000)), "at most 100000 objects");
    refused("[[case]]\n".repeat(10_000), "at most 10000 cases");
}

#[test]
fn chess_games() {
    let refused = |text: String, reason| assert_refused("pgn", "a.pgn", text, reason);
    refused(
        format!("1. e4 {}{} *", "(1. d4 ".repeat(100_000), ")".repeat(100_000)),
        "nest at most 1000 deep",
    );
    refused("[A \"\"]\n".repeat(2_000_001), "more than 2000000 tags");
}

#[test]
fn books() {
    let moves = String::from_iter((0..100_000).map(|number| format!("0000000000000001 1 {number:x} a1\n")));
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", "strategy = 'random'\nbook = 'a.book'");
    sandbox.write("a.book", format!("hotcast-book 1 chess 100000\n{moves}"));
    run_capped(&sandbox, &["solve", "chess", "--profile", "p.toml"]).exits(2).says(&["at most 1000 moves"]);
}

#[test]
fn an_endless_file() {
    for command in [
        &["check"][..],
        &["test"],
        &["sim", "elves"],
        &["sim", "elves", "elves", "--p1"],
        &["pgn"],
        &["perft", "chess", "1", "--suite"],
    ] {
        run_capped(&Sandbox::new(), &[command, &["/dev/zero"]].concat()).exits(2).says(&["larger than"]);
    }
}

#[test]
fn a_folder_of_links_and_pipes() {
    let sandbox = Sandbox::new();
    sandbox.write("40/a.cards", golem("A", "1/1"));
    for level in 0..40 {
        std::fs::create_dir(sandbox.path(&level.to_string())).unwrap();
        for (name, target) in [("left", level + 1), ("right", level + 1), ("back", 0)] {
            symlink(sandbox.path(&target.to_string()), sandbox.path(&format!("{level}/{name}"))).unwrap();
        }
    }
    symlink("/dev/zero", sandbox.path("39/zero.cards")).unwrap();
    run_after(&sandbox, "mkfifo 39/pipe.cards", &["check", "10"]).says(&["1 of 1 card"]);
}

#[test]
fn numbers_never_overflow() {
    let (sandbox, folder) = (Sandbox::new(), checkout("tests/e2e/extremes"));
    sandbox.run(&["test", &folder, "--cards", &folder]).exits(0);
    let script = std::fs::read_to_string(format!("{folder}/invented.cards")).unwrap();
    let names = script.lines().filter_map(|line| line.strip_prefix("card ")).filter(|name| *name != "Swarm");
    sandbox.write("a.txt", String::from_iter(names.map(|name| format!("3 {name}\n"))));
    let games = sandbox.json(&["sim", "a.txt", "a.txt", "-n", "60", "--p2", "random", "--cards", &folder]);
    assert_eq!(games["errors"], 0, "{games}");
}

#[test]
fn tokens_that_keep_doubling_leave_the_game_unfinished() {
    let sandbox = Sandbox::new();
    let cards = checkout("tests/e2e/extremes");
    let arguments =
        ["sim", "a.txt", "a.txt", "-n", "1", "--p1", "random", "--p2", "random", "--cards", &cards, "--json"];
    assert_eq!(run_capped(sandbox.write("a.txt", "40 Swarm\n"), &arguments).json()["unfinished"], 1);
}
