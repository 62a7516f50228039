//! The bundle's index, and how its generated cards stand to card data and to users' scripts.

use crate::support::{Sandbox, checkout};
use hotcast_loader::{Sources, files_under};
use hotcast_registry::{CardEntry, Registry};
use hotcast_script::ScriptFile;
use serde_json::{Value, json};

fn registry() -> Registry {
    Registry::load(Sources { bundle: hotcast_bundle::BUNDLE, ..Sources::default() })
}

#[test]
fn the_index_has_each_script_as_its_file_does() {
    let (registry, mut compared) = (registry(), 0);
    let paths = files_under(checkout("cards").as_ref()).into_iter().map(Result::unwrap);
    for path in paths.filter(|path| path.extension().is_some_and(|it| it == "cards")) {
        let file = ScriptFile::read(&path).unwrap();
        for block in file.cards() {
            let entry = registry.find_card(&block.name).unwrap();
            assert_eq!(entry.name(), block.name);
            if entry.source().path.strip_prefix("<bundled>").is_ok_and(|inner| path.ends_with(inner)) {
                assert_eq!(
                    (entry.written_script(), entry.source().line),
                    (Some(file.source(block)), block.line)
                );
                assert_eq!(entry.is_generated(), path.parent().unwrap().ends_with("today"));
                compared += 1;
            }
        }
    }
    assert!(compared > 30_000, "{compared}");
    assert_eq!(registry.card("Ice").unwrap().name(), "Fire // Ice");
}

#[test]
fn an_unplayable_generated_card_quotes_no_rules_text_and_most_can_play_in_part() {
    let registry = registry();
    let unplayable: Vec<&CardEntry> = registry.cards().filter(|card| !card.is_playable()).collect();
    for card in &unplayable {
        assert!(card.is_generated() && !card.diagnostics().iter().any(|it| it.is_error()), "{}", card.name());
        assert!(!card.problem().unwrap().contains(">>>"), "{}", card.name());
    }
    let tried: Vec<_> = unplayable.iter().step_by(20).map(|card| card.partial_card().is_some()).collect();
    assert!(tried.iter().filter(|plays| **plays).count() * 10 > tried.len() * 9);
}

/// A bear, under any name.
fn record(name: &str, power: &str, text: &str) -> String {
    let card = json!({ "object": "card", "name": name, "layout": "normal", "mana_cost": "{2}{G}",
        "type_line": "Creature — Bear", "oracle_text": text, "power": power, "toughness": "2",
        "legalities": { "standard": "banned", "vintage": "restricted" } });
    card.to_string()
}

fn shown(sandbox: &Sandbox, name: &str, data: &str) -> Value {
    sandbox.write("data.json", data).json(&["cards", "show", name, "--cards", "data.json"])
}

#[test]
fn card_data_adds_only_what_is_newer() {
    const BEAR: &str = "Alpine Grizzly";
    let sandbox = Sandbox::new();
    let is_bundled = |card: &Value| card["source"].as_str().unwrap().starts_with("<bundled>/cards/today/");
    let alone = sandbox.json(&["cards", "show", BEAR]);
    assert!(is_bundled(&alone) && alone["text"].is_null(), "{alone}");
    assert_eq!(alone["legalities"]["legacy"], "legal");

    let same = shown(&sandbox, BEAR, &record(BEAR, "4", "(It is a bear.)"));
    assert!(is_bundled(&same));
    assert_eq!(
        (&same["text"], &same["legalities"]["standard"]),
        (&json!("(It is a bear.)"), &json!("banned"))
    );
    let reworded = shown(&sandbox, BEAR, &record(BEAR, "4", "Juggle as of old."));
    assert!(is_bundled(&reworded) && reworded["playable"] == true);
    let namesake = shown(&sandbox, BEAR, &record(BEAR, "7", "Juggle as of old."));
    assert!(!is_bundled(&namesake) && namesake["playable"] == false);
    let corrected = shown(&sandbox, BEAR, &record(BEAR, "4", "Trample"));
    assert!(!is_bundled(&corrected) && corrected["script"].as_str().unwrap().contains("trample"));
    sandbox.write("deck.txt", format!("30 {BEAR}\n30 Forest"));
    assert_eq!(
        sandbox.json(&["sim", "deck.txt", "deck.txt", "-n", "1", "--cards", "data.json"])["overrides"],
        json!([])
    );
}

#[test]
fn an_unplayable_generated_card_gives_way_and_is_not_overridden() {
    let (registry, sandbox) = (registry(), Sandbox::new());
    let is_half_read = |card: &&CardEntry| {
        !card.is_playable() && card.card().back.is_none() && card.partial_card().is_some()
    };
    let name = registry.cards().find(is_half_read).unwrap().name();
    let sim = ["sim", "deck.txt", "deck.txt", "-n", "1"];
    sandbox
        .write("deck.txt", format!("4 {name}\n56 Forest"))
        .run(&sim)
        .exits(2)
        .says(&["isn't read", "--partial"]);
    assert_eq!(sandbox.json(&[&sim[..], &["--partial"]].concat())["partial"], json!([name]));
    assert_eq!(shown(&sandbox, name, &record(name, "2", "Trample"))["playable"], true);
    let result = sandbox.write(".data/cards/mine.cards", crate::support::golem(name, "1/1")).json(&sim);
    assert_eq!((&result["overrides"], &result["partial"]), (&json!([]), &json!([])));
}

#[test]
fn a_download_keeps_its_legalities() {
    let sandbox = Sandbox::new();
    sandbox.write(
        ".data/oracle-cards.store",
        std::fs::read(checkout("tests/samples/oracle-cards-4.store")).unwrap(),
    );
    let hawk = sandbox.json(&["cards", "show", "Heath Hawk"]);
    let legalities = &hawk["legalities"];
    assert_eq!((&legalities["standard"], &legalities["vintage"]), (&json!("banned"), &json!("restricted")));
}
