//! A closed pipe, a full disk and Ctrl-C lose nothing that is stored, and never panic.
#![cfg(target_os = "linux")]

use crate::bad_input::run_after;
use crate::support::{Run, Sandbox, size_case};
use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// A limit on the size of files makes writes fail as a full disk does.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 0";

/// Every way to write a file, in an order in which each finds what it reads.
const WRITERS: [&str; 11] = [
    "cards import a.txt --force --out out/cards",
    "test a.toml --junit out/a.xml",
    "pgn a.pgn --out out/a.pgn",
    "book a.pgn --out out/a.book",
    "complexity --plot out/complexity.svg",
    "arena heuristic random --decks plain-red -n 2 --out out/a.jsonl",
    "gauntlet plain-red plain-green -n 2 --plot out/gauntlet.svg",
    "merge out/a.jsonl --out out/merged.jsonl",
    "play plain-red plain-green --opponent random --save out/a.replay",
    "train -n 10 --units 0 --epochs 1 --decks plain-red plain-green elves mill --out out/a.model",
    "tune alphabeta --nodes 1 -n 16 --confirm 2 --only life --decks plain-red --out out/tuned.toml",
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
    assert_eq!(sandbox.read("own.pgn"), "1. e4 e5 *\n");
    assert_eq!(sandbox.path("own.pgn").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

/// `tests/e2e/arena.rs` has the one file that grows as a command runs.
#[test]
fn ctrl_c_in_a_long_job_leaves_the_file_that_it_would_replace() {
    let sandbox = Sandbox::new();
    let before = stored(sandbox.write("out/old", "from an earlier run"));
    for line in ["book chess -n 1000000", "train -n 1000000", "tune alphabeta -n 1000000"] {
        let job = sandbox.command(&[&words(line)[..], &["--threads", "1", "--out", "out/old"]].concat());
        let mut command = Command::new("timeout");
        command.args(["--signal=INT", "--kill-after=60", "1"]).arg(job.get_program()).args(job.get_args());
        let run = Run::of(command.current_dir(sandbox.path("")).env("HOTCAST_DATA", sandbox.path(".data")));
        assert!(!run.exits(124).stderr.contains("panicked") && stored(&sandbox) == before, "{line}");
    }
}
