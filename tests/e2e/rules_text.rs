//! Cards from rules text: `--cards`, `check`, `cards import` and `plugin new --from`.

mod fetch;
mod new_set;

use crate::support::{Sandbox, checkout};
use serde_json::{Value, json};

const SPOILER: &str = "\
Moor Hawk {1}{W}
Creature — Bird
Flying
2/1

Moor Fire {R}
Instant
Moor Fire deals 2 damage to any target.

Moor Juggler {U}
Creature — Human
When Moor Juggler enters, juggle target creature.
1/1
";

const DECK: &str = "20 Plains\n40 Moor Hawk\n";

fn playable(report: &Value) -> Vec<(&str, bool)> {
    let cards = report["cards"].as_array().unwrap().iter();
    cards.map(|card| (card["name"].as_str().unwrap(), card["playable"] == true)).collect()
}

const AS_READ: [(&str, bool); 3] = [("Moor Hawk", true), ("Moor Fire", true), ("Moor Juggler", false)];

fn record(name: &str, text: &str) -> String {
    let card = json!({ "object": "card", "name": name, "layout": "normal", "mana_cost": "{1}{W}",
        "type_line": "Creature — Bird", "oracle_text": text, "power": "2", "toughness": "1" });
    format!("{card}\n")
}

#[test]
fn check_ranks_what_is_missing_and_refuses_what_is_no_card_data() {
    let sandbox = Sandbox::new();
    sandbox.write("spoiler.txt", SPOILER).write("error.json", r#"{"object":"error","details":"No"}"#);
    let report = sandbox.run(&["check", "spoiler.txt", "--json"]).exits(1).json();
    assert_eq!(playable(&report), AS_READ);
    assert_eq!(
        (&report["missing"][0]["what"], &report["missing"][0]["cards"]),
        (&json!("\"juggle\""), &json!(1))
    );
    assert_eq!(report["diagnostics"][0]["line"], 10);
    sandbox.run(&["check", "error.json"]).exits(2).says(&["error.json", "not card data"]);
}

#[test]
fn rules_text_only_fills_gaps() {
    let sandbox = Sandbox::new();
    sandbox
        .write("cards.jsonl", record("Moor Hawk", "Flying") + &record("Plains", "Flying"))
        .write("deck.txt", DECK);
    let plains = sandbox.json(&["cards", "show", "Plains", "--cards", "cards.jsonl"]);
    assert!(plains["source"].as_str().unwrap().starts_with("<bundled>"));
    assert_eq!(
        sandbox.json(&["sim", "deck.txt", "elves", "--games", "2", "--cards", "cards.jsonl"])["errors"],
        0
    );
}

#[test]
fn import_updates_its_own_scripts_and_keeps_edited_ones() {
    let sandbox = Sandbox::new();
    let import = ["cards", "import", "set.txt", "--out", "out"];
    let actions =
        |report: Value| Vec::from_iter((0..3).map(|index| report["cards"][index]["action"].clone()));
    assert_eq!(playable(&sandbox.write("set.txt", SPOILER).json(&import)), AS_READ);
    assert!(sandbox.read("out/set-todo.cards").contains("enters, >>>juggle"));
    assert_eq!(actions(sandbox.json(&import)), ["unchanged"; 3]);

    sandbox.edit("out/set.cards", "size 2/1", "size 5/5");
    sandbox.edit("set.txt", "deals 2", "deals 3");
    assert_eq!(actions(sandbox.json(&import)), ["kept", "updated", "unchanged"]);
    let scripts = sandbox.read("out/set.cards");
    assert!(scripts.contains("size 5/5") && scripts.contains("damage(target(any), 3)"), "{scripts}");

    assert_eq!(actions(sandbox.json(&[&import[..], &["--force"]].concat()))[0], "updated");
    assert!(sandbox.read("out/set.cards").contains("size 2/1"));
    sandbox.run(&["cards", "import", "set.txt", "--out", "set.txt"]).exits(2).says(&["not a folder"]);
}

#[test]
fn a_spoiler_becomes_a_plugin_that_passes_its_check() {
    let sandbox = Sandbox::new();
    sandbox.write("set.txt", format!("{SPOILER}\nShock {{R}}\nInstant\nJuggle any target.\n"));
    let report = sandbox.json(&["plugin", "new", "moor", "--from", "set.txt"]);
    assert_eq!((playable(&report), &report["reprints"]), (AS_READ.to_vec(), &json!(["Shock"])));
    sandbox.run(&["plugin", "check", "moor"]).exits(0).says(&["2 of 3 are playable", "1 passed"]);

    sandbox.write("empty.txt", "").run(&["plugin", "new", "none", "--from", "empty.txt"]).exits(2);
    assert!(!sandbox.path("none").exists());
}

#[test]
fn a_list_with_mtgos_names_finds_the_paper_cards() {
    let names = std::fs::read_to_string(checkout("cards/digital.names")).unwrap();
    let (online, paper) = names.lines().find_map(|line| line.split_once(" = ")).unwrap();
    let sandbox = Sandbox::new();
    sandbox
        .write("cards.jsonl", record(paper, "Flying"))
        .write("deck.txt", format!("4 {online}\n1 {paper}\n"));
    assert_eq!(
        sandbox.json(&["check", "deck.txt", "--cards", "cards.jsonl"])["decks"][0]["main"],
        json!({ paper: 5 })
    );
}
