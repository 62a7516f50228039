//! A closed pipe, a full disk and Ctrl-C lose nothing that is stored, and never panic.
#![cfg(target_os = "linux")]

use crate::bad_input::run_after;
use crate::support::{Lines, Run, Sandbox, size_case};
use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// A limit on the size of files makes writes fail as a full disk does.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 0";

/// Every way to write a file, in an order in which each finds what it reads.
const WRITERS: [&str; 11] = [
    "cards import a.txt --force --out out/cards",
    "test a.toml --junit out/a.xml",
    "pgn a.pgn --force --out out/a.pgn",
    "book a.pgn --force --out out/a.book",
    "complexity --plot out/complexity.svg",
    "arena heuristic random --decks plain-red -n 2 --out out/a.jsonl",
    "gauntlet plain-red plain-green -n 2 --plot out/gauntlet.svg",
    "merge out/a.jsonl --out out/merged.jsonl",
    "play plain-red plain-green --opponent random --force --save out/a.replay",
    "train -n 10 --units 0 --epochs 1 --decks plain-red plain-green elves mill --force --out out/a.model",
    "tune alphabeta --nodes 1 -n 16 --confirm 2 --only life --decks plain-red --force --out out/tuned.toml",
];
const PRINTERS: [&str; 15] = [
    "--help",
    "sim plain-red plain-green -n 2 --log",
    "check a.txt",
    "check a.txt --watch",
    "test a.toml --watch",
    "cards list Forest",
    "cards show Forest",
    "decks elves",
    "plugin list",
    "soak decks plain-red plain-green -n 2",
    "perft tictactoe 2",
    "solve tictactoe --depth 2",
    "uci",
    "replay out/a.replay",
    "completions bash",
];

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "Moor Fire {R}\nInstant\nDraw a card.\n").write("a.pgn", "1. e4 e5 *");
    sandbox.write("a.toml", size_case("Grizzly Bears", "2/2")).write("typed", "uci\ngo depth 1\n");
    sandbox
}

/// Hidden files too, so that a draft that was left behind shows.
fn stored(sandbox: &Sandbox) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = walkdir::WalkDir::new(sandbox.path("out")).into_iter().map(|file| file.unwrap().into_path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
}

fn closed() -> Stdio {
    let (_, mut pipe) = std::io::pipe().unwrap();
    // A child that another test is starting may hold the other end for a moment.
    while pipe.write(b"\n").is_ok() {}
    pipe.into()
}

#[test]
fn output_that_is_closed_or_full_ends_every_command_cleanly() {
    let full = || Stdio::from(File::create("/dev/full").unwrap());
    for (output, expected) in [(&closed as &dyn Fn() -> Stdio, 0), (&full, 2)] {
        let sandbox = with_inputs();
        if expected != 0 {
            sandbox.run(&words(WRITERS[8])).exits(0);
        }
        for line in WRITERS.iter().chain(&PRINTERS) {
            let mut command = sandbox.command(&words(line));
            command.arg("--builtin").stdin(File::open(sandbox.path("typed")).unwrap());
            let status = command.stdout(output()).stderr(output()).status().unwrap();
            assert_eq!(status.code(), Some(expected), "{line}");
        }
    }
    run_after(&Sandbox::new(), "exec >/dev/full", &["decks", "elves"]).says(&["can't write the output"]);
}

#[test]
fn a_full_disk_leaves_every_file_as_it_was() {
    let sandbox = with_inputs();
    WRITERS.iter().for_each(|line| drop(sandbox.run(&words(line)).exits(0)));
    fs::remove_file(sandbox.path("out/merged.jsonl")).unwrap();
    let before = stored(&sandbox);
    sandbox.edit("a.txt", "a card", "two cards");
    for line in WRITERS.iter().chain(&["plugin new out/mine"]) {
        // An arena that is finished has nothing to add.
        let line = line.replace("-n 2 --out", "-n 4 --out");
        run_after(&sandbox, FULL_DISK, &words(&line)).exits(2).says(&["File too large"]);
        assert!(stored(&sandbox) == before, "{line} changed {:?}", stored(&sandbox).keys());
    }
}

#[test]
fn a_file_that_is_replaced_keeps_its_permissions_and_links() {
    let sandbox = with_inputs();
    fs::set_permissions(sandbox.write("own.pgn", "").path("own.pgn"), Permissions::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink("own.pgn", sandbox.path("link.pgn")).unwrap();
    sandbox.run(&["pgn", "a.pgn", "--out", "link.pgn"]).exits(0);
    assert_eq!(sandbox.read("own.pgn"), sandbox.run(&["pgn", "a.pgn", "--out", "-"]).stdout);
    assert_eq!(sandbox.path("own.pgn").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

/// Sends the signal twice, as `timeout` does, once the command has logged a line with `cue`.
fn interrupted(sandbox: &Sandbox, line: &str, signal: &str, cue: &str) -> Run {
    let mut command = sandbox.command(&words(line));
    let mut child = command.arg("-v").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let log = Lines::of(child.stderr.take().unwrap());
    let stderr = log.until(|line| line.contains(cue));
    // Nobody reads the rest of the log, which must not hold the command up.
    drop(log);
    let script = format!("kill -{signal} {0}; kill -{signal} {0}", child.id());
    Command::new("sh").args(["-c", &script]).status().unwrap();
    let mut stdout = String::new();
    child.stdout.take().unwrap().read_to_string(&mut stdout).unwrap();
    Run { status: child.wait().unwrap().code(), stdout, stderr }
}

const IS_CATCHING: &str = "Ctrl-C now gives the result so far";

#[test]
fn ctrl_c_on_sim_prints_the_games_so_far() {
    let (sandbox, endless) = (Sandbox::new(), "sim plain-red plain-green -n 1000000000 --log");
    let result = interrupted(&sandbox, &format!("{endless} --json"), "INT", "Game 3,").exits(130).json();
    let games = result["games"].as_u64().unwrap();
    assert!(games >= 3 && result["interrupted"] == true, "{result}");
    let whole = sandbox.json(&words(&format!("sim plain-red plain-green -n {games}")));
    assert_eq!((&whole["digest"], &whole["interrupted"]), (&result["digest"], &false.into()));
    interrupted(&sandbox, endless, "TERM", "Game 3,").exits(130).says(&["win rate", "was interrupted"]);
}

#[test]
fn ctrl_c_ends_every_long_command_with_a_marked_result() {
    for line in [
        "sim elves mill --p1 deep.toml",
        "arena heuristic random -n 1000000000",
        "gauntlet elves -n 1000000000",
        "soak decks -n 1000000",
        "soak cards Forest -n 1000000000",
        "solve chess --depth 90",
        "complexity elves mill -n 1000000000",
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("deep.toml", "strategy = 'mcts'\nevaluator = 'weighted'\nsettings.nodes = 1000000");
        let run = interrupted(&sandbox, &format!("{line} --json"), "INT", IS_CATCHING);
        assert_eq!(run.exits(130).json()["interrupted"], true, "{line}");
    }
}

/// `tests/e2e/arena` has the one file that grows as a command runs.
#[test]
fn ctrl_c_in_a_long_job_saves_its_work_beside_the_file_that_it_would_replace() {
    let sandbox = Sandbox::new();
    sandbox.write("old.txt", "from an earlier run");
    for (line, cue, field, written) in [
        ("book tictactoe -n 1000000", "played a game", "path", "old-interrupted.txt"),
        ("train -n 1000000 --decks elves mill", "played a pairing", "model", "old-interrupted-2.txt"),
        ("tune alphabeta -n 1000000", IS_CATCHING, "profile", "old-interrupted-3.txt"),
    ] {
        let run = interrupted(&sandbox, &format!("{line} --out old.txt --force --json"), "INT", cue);
        assert_eq!(run.exits(130).json()[field], written, "{line}");
        assert!(!sandbox.read(written).is_empty() && sandbox.read("old.txt") == "from an earlier run");
    }
    assert!(sandbox.read("old-interrupted-2.txt").contains("# The run was interrupted"));
}
