//! `hotcast play` and `hotcast replay`.

use crate::support::{Lines, Run, Sandbox, each, golem};
use serde_json::{Value, json};
use std::fs::File;
use std::io::Write;
use std::process::Stdio;

fn typing(sandbox: &Sandbox, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    sandbox.write("input", input).quick_default();
    Run::of(sandbox.command(arguments).arg("--builtin").stdin(File::open(sandbox.path("input")).unwrap()))
}

/// Plays a deck of free 5/5s against one of lands, saving the game.
fn golems(sandbox: &Sandbox, flags: &[&str], input: impl AsRef<[u8]>) -> Run {
    sandbox
        .write("tin.cards", golem("Tin Man", "5/5"))
        .write("tin.txt", "60 Tin Man")
        .write("lands.txt", "60 Forest\n\nSideboard\n2 Island");
    let game = [
        "play",
        "tin.txt",
        "lands.txt",
        "--cards",
        "tin.cards",
        "--opponent",
        "heuristic",
        "--seed",
        "1",
        "--first",
        "me",
    ];
    typing(sandbox, &[&game[..], &["--save", "game.replay"], flags].concat(), input)
}

const WIN: &str = "keep\n2\n2\n2\n2\nend\n\nall\n";

#[test]
fn a_game_is_played_by_typing_and_replayed() {
    let sandbox = Sandbox::new();
    golems(&sandbox, &[], WIN).exits(0).says(&[
        "  2  Cast Tin Man {0}",
        "4 × Tin Man 5/5",
        "Computer draws a card",
        "Player wins.",
    ]);
    let replay = ["replay", "game.replay", "--cards", "tin.cards"];
    let report = sandbox.json(&replay);
    assert_eq!((&report["result"]["winner"], &report["changed_cards"]), (&json!(0), &json!([])));
    assert!(each(&report["log"], "text").contains(&"Computer draws Forest"));
    typing(&sandbox, &[&replay[..], &["--step"]].concat(), "\nb\njunk\nt\n3\nend\n\n")
        .exits(0)
        .says(&["turn 3", ": Player wins"]);

    sandbox.edit("tin.cards", "5/5", "6/6");
    sandbox.run(&replay).exits(0).says(&["Tin Man has changed"]);
    sandbox.edit("tin.cards", "cost 0", "cost 9");
    assert_eq!(sandbox.json(&replay)["log"], report["log"]);
    assert_eq!(sandbox.json(&["replay", "game.replay"])["log"], report["log"]);

    as_version_1(&sandbox);
    sandbox.run(&replay).exits(1).says(&["Tin Man has changed", "cast Tin Man", "is not possible"]);
    sandbox.run(&["replay", "game.replay"]).exits(2).says(&["Tin Man"]);
}

/// Leaves `game.replay` with only its moves, and returns it.
fn as_version_1(sandbox: &Sandbox) -> Value {
    let mut replay: Value = serde_json::from_str(&sandbox.read("game.replay")).unwrap();
    replay.as_object_mut().unwrap().retain(|field, _| field != "shown" && field != "script");
    replay["version"] = 1.into();
    sandbox.write("game.replay", replay.to_string());
    replay
}

#[test]
fn a_replay_is_watched_even_if_its_moves_no_longer_fit() {
    let sandbox = Sandbox::new();
    golems(&sandbox, &[], WIN).exits(0);
    let step =
        || typing(&sandbox, &["replay", "game.replay", "--step"], "end\nb\nb\n1\nend\n").exits(0).stdout;
    let before = step();
    sandbox.edit("game.replay", "\"do\":\"cast\"", "\"do\":\"play_land\"");
    assert_eq!(step(), before);
    assert!(before.contains("4 × Tin Man 5/5") && before.contains(": Player wins"), "{before}");
}

#[test]
fn saving_replaces_no_file_unasked() {
    let sandbox = Sandbox::new();
    sandbox.write("game.replay", "4 Lightning Bolt");
    assert_eq!(
        golems(&sandbox, &[], WIN).exits(2).says(&["game.replay is already there", "--force"]).stdout,
        ""
    );
    assert_eq!(sandbox.read("game.replay"), "4 Lightning Bolt");

    sandbox.write("notes.txt", "mine");
    let input = "keep\nsave tin.txt\nsave copy.replay\n2\nsave copy.replay\nsave! notes.txt\n";
    let run = golems(&sandbox, &["--force"], input).exits(0).says(&["tin.txt holds something else"]);
    assert_eq!(
        (&*sandbox.read("tin.txt"), run.stdout.matches("holds something else").count()),
        ("60 Tin Man", 1)
    );
    for file in ["game.replay", "copy.replay", "notes.txt"] {
        assert!(sandbox.read(file).contains("\"do\":\"cast\""), "{file}");
    }
}

#[test]
fn a_resumed_file_gets_the_new_moves_and_keeps_its_cards() {
    let sandbox = Sandbox::new();
    golems(&sandbox, &[], "keep\n2\nquit\n").exits(0).says(&["play --resume game.replay"]);
    sandbox.edit("tin.cards", "cost 0", "cost 9");
    let resume = ["play", "--resume", "game.replay", "--cards", "tin.cards", "--opponent", "heuristic"];
    typing(&sandbox, &resume, "2\nquit\n").exits(0).says(&["Tin Man has changed"]);
    let again = [&resume[..], &["--save", "./game.replay"]].concat();
    typing(&sandbox, &again, "2\nquit\n").exits(0).says(&["2 × Tin Man 5/5", "3 × Tin Man 5/5"]);
    assert_eq!(sandbox.read("game.replay").matches("\"do\":\"cast\"").count(), 3);
}

#[test]
fn a_match_that_is_quit_or_killed_goes_on_with_no_file_named() {
    let sandbox = Sandbox::new();
    typing(&sandbox, &["play", "--resume"], "").exits(2).says(&["no unfinished game"]);
    sandbox.write("lands.txt", "60 Forest\n\nSideboard\n2 Island");
    let start = ["play", "lands.txt", "elves", "--best-of", "3", "--opponent", "random"];
    typing(&sandbox, &start, "concede\nin isl\n\nquit\n").exits(0).says(&["hotcast play --resume"]);

    let mut command = sandbox.command(&["play", "--resume", "--builtin"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = Lines::of(child.stdout.take().unwrap());
    lines.until(|line| line.contains("Keep this hand?"));
    typing(&sandbox, &["play", "--resume"], "").exits(2).says(&["no unfinished game"]);
    writeln!(child.stdin.as_ref().unwrap(), "keep").unwrap();
    lines.until(|line| line.contains("Turn 1"));
    child.kill().unwrap();
    child.wait().unwrap();

    let run = typing(&sandbox, &["play", "--resume", "--json"], "concede\n").exits(0);
    assert!(!run.stderr.contains("Keep this hand?"), "{run:?}");
    assert_eq!((&run.json()["wins"], &run.json()["resume"]), (&json!([0, 2]), &Value::Null));
    assert_eq!(sandbox.path(".data/tables").read_dir().unwrap().count(), 0);
}

#[test]
fn junk_is_explained_and_a_game_left_at_the_end_of_input_resumes() {
    let sandbox = Sandbox::new();
    let junk = [
        b"keep\r\n0\n99\n-1\n\xff\xfe\nsave\ncard Tin\ncard Nothing\nai nobody\ncancel\n".as_slice(),
        &[b'9'; 100_000],
    ]
    .concat();
    let input = [&junk[..], b"\nhelp\nhint\n2\n2\nundo\nai random\nai heuristic\nreveal\n"].concat();
    golems(&sandbox, &[], input).exits(0).says(&[
        "Type a number from 1 to 2",
        "Artifact Creature — Golem",
        "nothing to cancel",
        "Hint: ",
        "> undo\nTaken back.",
        "Computer now plays as random",
        "Forest",
        "left unfinished",
    ]);
    let resume =
        ["play", "--resume", "game.replay", "--cards", "tin.cards", "--opponent", "heuristic", "--json"];
    let end = typing(&sandbox, &resume, "2\n2\n2\nend\n\nall\n").exits(0).json();
    assert_eq!((&end["winner"], &end["turns"]), (&json!("Player"), &json!(3)));
    assert_eq!(end["marks"], json!(["hinted", "resumed", "revealed", "seeded", "undone"]));
}

#[test]
fn a_match_is_sideboarded_by_typing() {
    let sandbox = Sandbox::new();
    sandbox.write("lands.txt", "60 Forest\n\nSideboard\n2 Island");
    let arguments = ["play", "lands.txt", "elves", "--best-of", "3", "--opponent", "random", "--json"];
    let run = typing(&sandbox, &arguments, "concede\nin isl\nout swamp\ndraw\n\nconcede\n").exits(0);
    let run = run.says(&["Deck (61): 60 Forest · 1 Island", "no such card", "Computer goes first"]);
    assert_eq!(run.json()["wins"], json!([0, 2]));
}

#[test]
fn a_damaged_replay_is_refused_with_the_cause() {
    let sandbox = Sandbox::new();
    golems(&sandbox, &[], WIN).exits(0);
    let text = sandbox.read("game.replay");
    let utf16: Vec<u8> =
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox
        .write("windows.replay", utf16)
        .run(&["replay", "windows.replay", "--cards", "tin.cards"])
        .exits(0);
    for (old, new, why) in [
        ("\"version\": 2", "\"version\": 3", "update Hotcast"),
        ("\"shown\": \"H4sI", "\"shown\": \"AAAA", "`shown` is damaged"),
        ("\"first\": 0", "\"first\": 2", "0 or 1"),
        ("\"Forest\": 60", "\"Forest\": 4000000000", "at most 10000 cards"),
        ("\"do\":\"cast\"", "\"do\":\"juggle\"", "no action `juggle`"),
        ("\"rules\": []", "\"rules\": [", "bad.replay:"),
    ] {
        assert!(text.contains(old), "{old}");
        sandbox
            .write("bad.replay", text.replace(old, new))
            .run(&["replay", "bad.replay"])
            .exits(2)
            .says(&[why]);
    }
}

#[test]
fn a_replay_past_the_limits_is_refused_without_a_search_for_each_name() {
    let sandbox = Sandbox::new();
    golems(&sandbox, &[], WIN).exits(0);
    let original = as_version_1(&sandbox);
    let names =
        |count: u32, copies: u32| -> Value { (0..count).map(|n| (format!("Card {n}"), copies)).collect() };
    for (place, value, why) in [
        ("/seats/0/cards", names(10_000, 1), "unknown card `Card 0`"),
        ("/seats/0/cards", names(10_001, 0), "at most 10000 cards"),
        ("/rules", json!(vec!["mana-burn"; 33]), "at most 32"),
    ] {
        let mut replay = original.clone();
        *replay.pointer_mut(place).unwrap() = value;
        let run = sandbox.write("big.replay", replay.to_string()).run(&["replay", "big.replay"]);
        assert!(run.exits(2).says(&[why]).stderr.lines().count() < 20);
    }
}

#[test]
fn an_unfinished_game_is_replayed_from_the_players_seat() {
    let sandbox = Sandbox::new();
    golems(&sandbox, &[], "keep\n2\nend\n").exits(0);
    let replay = ["replay", "game.replay", "--cards", "tin.cards"];
    sandbox.run(&replay).exits(0).says(&["Computer draws a card", "left unfinished"]);
    let stepped = typing(&sandbox, &[&replay[..], &["--step"]].concat(), "end\n").exits(0);
    assert_eq!(
        stepped.stdout.lines().filter(|line| line.contains("Hand") && line.contains("Forest")).count(),
        0
    );
    sandbox.run(&[&replay[..], &["--reveal"]].concat()).exits(0).says(&["Computer draws Forest"]);
}

#[test]
fn a_game_that_is_killed_has_been_saved_and_a_bad_path_is_refused_at_once() {
    let sandbox = Sandbox::new();
    let arguments = ["play", "elves", "elves", "--opponent", "heuristic", "--builtin", "--save"];
    let mut command = sandbox.command(&[&arguments[..], &["game.replay"]].concat());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    Lines::of(child.stdout.take().unwrap()).until(|line| line.contains("Keep this hand?"));
    child.kill().unwrap();
    child.wait().unwrap();
    typing(&sandbox, &["play", "--resume", "game.replay", "--opponent", "heuristic"], "concede\n")
        .exits(0)
        .says(&["Keep this hand?", "Player concedes"]);
    assert_eq!(sandbox.run(&[&arguments[..], &["."]].concat()).exits(2).says(&["can't write"]).stdout, "");
}
