//! `hotcast play` and `hotcast replay`.

use crate::support::{Run, Sandbox, each, golem};
use hotcast_lab::table::{Command, House, Replay, Table, Viewer};
use hotcast_loader::{Registry, Sources};
use hotcast_plugin_api::Rng;
use serde_json::{Value, json};
use std::fs::File;
use std::sync::Arc;
use std::time::Duration;

fn typing(sandbox: &Sandbox, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    sandbox.write("input", input);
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
    sandbox.run(&replay).exits(1).says(&["Tin Man has changed", "cast Tin Man", "is not possible"]);
    sandbox.run(&["replay", "game.replay"]).exits(2).says(&["Tin Man"]);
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
fn a_damaged_replay_is_refused_or_followed_as_far_as_it_fits() {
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
        ("\"version\": 1", "\"version\": 2", "update Hotcast"),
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

    let sources = Sources {
        bundle: hotcast::BUNDLE,
        cards: vec![sandbox.path("tin.cards")],
        builtin: true,
        ..Sources::default()
    };
    let house = House { registry: Arc::new(Registry::load(sources)), think_limit: Duration::ZERO };
    let (original, mut rng, mut outcomes): (Value, _, _) =
        (serde_json::from_str(&text).unwrap(), Rng::new(8), [0; 3]);
    for _ in 0..300 {
        let mut mutant = original.clone();
        mutate(&mut mutant, &mut rng);
        let table = Replay::read("mutant".as_ref(), &mutant.to_string()).ok().and_then(|replay| {
            Table::replay(house.clone(), replay)
                .inspect_err(|why| assert!(!why.contains("closed"), "{mutant}"))
                .ok()
        });
        let end =
            table.map(|table| table.send(Viewer::Watcher, Command::Seek { position: usize::MAX }).unwrap());
        outcomes[end.map_or(0, |end| 1 + usize::from(end.replay.as_ref().unwrap().fault.is_some()))] += 1;
    }
    assert!(outcomes.iter().all(|count| *count > 5), "{outcomes:?}");
}

/// Changes one value somewhere inside.
fn mutate(value: &mut Value, rng: &mut Rng) {
    let odd = [
        json!(0),
        json!(1),
        json!(3),
        json!(-1),
        json!(u32::MAX),
        json!(""),
        json!("end"),
        json!("pass"),
        json!(null),
        json!([]),
    ];
    match value {
        Value::Array(items) if items.len() > 1 && rng.below(3) == 0 => {
            let item = items.remove(rng.below(items.len()));
            (0..rng.below(3)).for_each(|_| items.insert(rng.below(items.len()), item.clone()));
        }
        Value::Array(items) if !items.is_empty() => {
            let at = rng.below(items.len());
            mutate(&mut items[at], rng);
        }
        Value::Object(fields) if fields.contains_key("actions") && rng.below(2) == 0 => {
            mutate(&mut fields["actions"], rng)
        }
        Value::Object(fields) => {
            let at = rng.below(fields.len());
            fields.values_mut().nth(at).into_iter().for_each(|field| mutate(field, rng));
        }
        _ => *value = rng.pick(&odd).unwrap().clone(),
    }
}
