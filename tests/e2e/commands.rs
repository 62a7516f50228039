//! `check`, `cards`, `decks`, and what every command shares.

use crate::support::{Run, Sandbox, checkout, each, golem};
use serde_json::json;
use std::process::Stdio;

#[test]
fn check_reports_cards_decks_and_faults() {
    let sandbox = Sandbox::new();
    sandbox.write("set/golems.cards", golem("Tin Golem", "1/1") + &golem("Odd Golem", "1/1") + "  flyng\n");
    sandbox.write("set/deck.txt", "4 tin golem\n2 Forrest\n1 Odd Golem\n\nSideboard\n3 Island\n");
    sandbox.run(&["check", "set"]).exits(1).says(&[
        "golems.cards:9:3: error:",
        "did you mean `flying`?",
        "|   flyng\n    |   ^",
        "1 of 2 cards",
    ]);

    let report = sandbox.run(&["check", "set", "--json"]).exits(1).json();
    let playable = |name: &str| {
        report["cards"].as_array().unwrap().iter().find(|card| card["name"] == name).unwrap()["playable"]
            .clone()
    };
    assert_eq!([playable("Tin Golem"), playable("Odd Golem")], [true, false]);
    let deck = &report["decks"][0];
    assert_eq!((&deck["path"], &deck["sideboard"]), (&json!("set/deck.txt"), &json!({ "Island": 3 })));
    assert_eq!((&deck["main"]["Tin Golem"], &deck["missing"]), (&json!(4), &json!(["Forrest", "Odd Golem"])));
    let fault = &report["diagnostics"][0];
    assert_eq!(
        [&fault["path"], &fault["line"], &fault["severity"]],
        [&json!("set/deck.txt"), &json!(2), &json!("error")]
    );
    assert!(fault["message"].as_str().unwrap().contains("`Forest`"));
}

#[test]
fn check_tells_files_apart_by_what_is_in_them() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", golem("Tin Golem", "1/1")).write("b.txt", "4 Tin Golem\n");
    sandbox.write("c.txt", "Zinc Golem\n2\nArtifact Creature Golem\nno text\n2/2\nFlying\n");
    let report = sandbox.json(&["check", "a.txt", "b.txt", "c.txt"]);
    assert_eq!(
        (each(&report["cards"], "name"), each(&report["decks"], "path")),
        (vec!["Tin Golem", "Zinc Golem"], vec!["b.txt"])
    );
}

#[test]
fn every_bundled_deck_and_every_card_that_is_not_generated_is_playable() {
    let sandbox = Sandbox::new();
    let [keywords, pool, written, decks] =
        ["keywords", "pool", "written", "decks"].map(|folder| checkout(&format!("cards/{folder}")));
    sandbox.run(&["check", &keywords, &pool, &written, &decks]).exits(0);
    let is_generated = |item: &&serde_json::Value| {
        item["source"].as_str().is_some_and(|source| source.starts_with("<bundled>/cards/today/"))
    };
    for (arguments, key) in [(&["cards", "list"][..], "cards"), (&["decks"], "decks")] {
        let listed = sandbox.json(arguments)[key].as_array().unwrap().clone();
        let unplayable: Vec<_> =
            listed.iter().filter(|item| item["playable"] != true && !is_generated(item)).collect();
        assert!(listed.len() >= 4 && unplayable.is_empty(), "{unplayable:?}");
    }
}

#[test]
fn what_is_shown_can_be_read_back() {
    let sandbox = Sandbox::new();
    let card = sandbox
        .run(&["cards", "show", "lightning", "bolt"])
        .exits(0)
        .says(&["<bundled>/cards/", "card Lightning Bolt"]);
    let deck = sandbox.run(&["decks", "plain-red"]).exits(0);
    sandbox.write("bolt.cards", card.stdout).write("red.dck", deck.stdout);
    let report = sandbox.json(&["check", "bolt.cards", "red.dck"]);
    assert_eq!(each(&report["cards"], "name"), ["Lightning Bolt"]);
    assert_eq!(report["decks"][0]["main"], sandbox.json(&["decks", "plain-red"])["main"]);
}

#[test]
fn global_flags_add_up_wherever_they_stand() {
    let sandbox = Sandbox::new();
    for metal in ["Iron", "Tin", "Zinc"] {
        sandbox.write(&format!("{metal}.cards"), golem(&format!("{metal} Gizmo"), "1/1"));
    }
    let arguments = [
        "--cards",
        "Iron.cards",
        "cards",
        "--json",
        "--cards",
        "Tin.cards",
        "list",
        " gizmo",
        "--cards=Zinc.cards",
    ];
    let listed = sandbox.run(&arguments).exits(0).json();
    assert_eq!(each(&listed["cards"], "source"), ["Iron.cards:1", "Tin.cards:1", "Zinc.cards:1"]);
}

#[test]
fn unusable_input_is_status_2_with_a_json_document() {
    let sandbox = Sandbox::new();
    sandbox.write("cut.json", "{\"data\": [").write("binary.cards", "card A\0");
    for (arguments, said) in [
        (&["cards", "show", "Lightnig Bolt"][..], "did you mean `Lightning Bolt`?"),
        (&["cards", "list", "--cards", "nowhere"], "nowhere"),
        (&["cards", "list", "--cards", "cut.json"], "cut short"),
        (&["sim", "elves", "elves", "--cards", "binary.cards"], "not a text file"),
        (&["plugin", "list", "--plugins", "nowhere"], "nowhere"),
        (&["plugin", "check", "nowhere"], "nowhere"),
        (&["test", "nowhere"], "nowhere"),
        (&["check", "nowhere.cards"], "nowhere"),
        (&["check", "nowhere.dck"], "nowhere"),
        (&["check", "cases.toml"], "`hotcast test` runs cases"),
        (&["sim", "elves", "elves", "--games", "0"], "--games"),
        (&["simm"], "'sim'"),
    ] {
        sandbox.run(arguments).exits(2).says(&[said]);
        let document = sandbox.run(&[arguments, &["--json"]].concat()).exits(2).json();
        assert!(document["error"].as_str().unwrap().contains(said), "{document}");
    }
    sandbox
        .write("picture.dck", b"\x89PNG\0\0\0")
        .run(&["check", "picture.dck"])
        .exits(2)
        .says(&["not a text file"]);
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "4 Forest\n");
    for arguments in
        [&["cards", "list"][..], &["cards", "list", "--json"], &["check", "a.txt", "--watch"], &["--help"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(sandbox.command(arguments).stdout(Stdio::from(writer))).exits(0).stderr, "");
    }
}

#[test]
fn the_manual_names_every_flag() {
    let read = |page| std::fs::read_to_string(checkout(page)).unwrap();
    let general = read("docs/cli.md");
    let general = general.split("## Matches").next().unwrap();
    let pages = [
        ("docs/cli.md", "sim,arena,gauntlet,merge,play,serve,replay,check,test,train,tune,decks"),
        ("docs/cli.md", "cards list,cards import,cards fetch,soak cards,soak decks,plugin new,plugin check"),
        ("docs/cli.md", "plugin pack,plugin install,plugin remove"),
        ("host/running/games/README.md", "perft,solve,book"),
        ("host/running/complexity/README.md", "complexity"),
        ("plugins/chess/README.md", "uci,pgn"),
    ];
    for (path, command) in pages.iter().flat_map(|(path, list)| list.split(',').map(move |it| (path, it))) {
        let page = read(path) + general;
        let help = Sandbox::new().run(&command.split(' ').chain(["-h"]).collect::<Vec<_>>()).exits(0).stdout;
        let flags = help.split_whitespace().filter(|word| word.starts_with("--") && *word != "--help");
        for flag in flags.map(|flag| flag.trim_end_matches(|c: char| !c.is_alphanumeric())) {
            assert!(page.contains(flag), "{path} doesn't have `{command} {flag}`");
        }
    }
}
