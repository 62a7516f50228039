//! A result names its overrides, the decks that it left out, and the games that its rates don't count.

use super::{result, run};
use crate::support::{Sandbox, each, golem};
use serde_json::json;

const BEARS: &str = "24 Forest\n32 Grizzly Bears\n4 Clay Doll\n";

fn with_an_override() -> Sandbox {
    let sandbox = Sandbox::new();
    let cards = [golem("Grizzly Bears", "9/9"), golem("Clay Doll", "1/1"), golem("Storm Crow", "9/9")];
    sandbox.write("mine.cards", cards.concat()).write("bears.txt", BEARS).write("lands.txt", "40 Forest");
    sandbox
}

#[test]
fn every_result_names_the_overrides_that_played_in_it() {
    let sandbox = with_an_override();
    for line in [
        "sim bears.txt lands.txt -n 2",
        "gauntlet bears.txt lands.txt -n 2 --out results --plot plot.svg",
        "arena heuristic random --decks bears.txt -n 2",
        "merge results",
        "soak decks bears.txt -n 2",
        "tune alphabeta --nodes 1 -n 16 --confirm 2 --only life --decks bears.txt --force",
        "train -n 8 --units 0 --epochs 1 --decks bears.txt lands.txt --force",
        "complexity bears.txt lands.txt -n 1",
        "solve magic --position p1=bears.txt,p2=lands.txt --depth 1",
    ] {
        let line =
            if line.starts_with("merge") { line.to_owned() } else { format!("{line} --cards mine.cards") };
        assert_eq!(result(&sandbox, &line)["overrides"], json!(["Grizzly Bears"]), "{line}");
        run(&sandbox, &line).exits(0).says(&["in place of the bundled cards: Grizzly Bears\n"]);
    }
    for file in ["plot.svg", "learned.model"] {
        assert!(sandbox.read(file).contains("bundled cards: Grizzly Bears"), "{file}");
    }
    let soaked = sandbox.json(&["soak", "cards", "Storm Crow", "--cards", "mine.cards"]);
    assert!(soaked["overrides"].as_array().unwrap().contains(&json!("Storm Crow")), "{soaked}");
}

#[test]
fn a_plugins_card_and_a_redefined_keyword_are_overrides_but_a_copy_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write("deck.txt", "24 Forest\n32 Grizzly Bears\n4 Noble Hierarch\n");
    let overrides =
        |more: &str| result(&sandbox, &format!("sim deck.txt deck.txt -n 1{more}"))["overrides"].clone();
    assert_eq!(overrides(""), json!([]));
    sandbox
        .write("copy.cards", sandbox.json(&["cards", "show", "Grizzly Bears"])["script"].as_str().unwrap());
    assert_eq!(overrides(" --cards copy.cards"), json!([]));
    sandbox.write("words.cards", "keyword exalted\n  flying\n");
    assert_eq!(overrides(" --cards words.cards"), json!(["Noble Hierarch"]));
    sandbox.write("set/plugin.toml", "name = 'set'\nversion = '1.0.0'\n");
    sandbox.write("set/cards/a.cards", golem("Grizzly Bears", "9/9"));
    assert_eq!(overrides(" --plugins set"), json!(["Grizzly Bears"]));
}

#[test]
fn a_gauntlet_leaves_its_mirror_out_of_the_field_and_lists_what_it_left_out() {
    let sandbox = Sandbox::new();
    sandbox
        .write("field/mine.txt", "20 Forest\n20 Grizzly Bears")
        .write("field/twin.txt", "20 Grizzly Bears\n20 Forest");
    sandbox.write("field/lands.txt", "40 Forest").write("field/odd.txt", "40 Nonesuch");
    let played = result(&sandbox, "gauntlet field/mine.txt field -n 2 --out results");
    assert_eq!((each(&played["pairs"], "b"), &played["field"]["games"]), (vec!["lands"], &json!(2)));
    assert_eq!(each(&played["left_out"], "name"), ["mine", "odd", "twin"]);
    let reasons = each(&played["left_out"], "reason");
    assert!(reasons[0].contains("mirror") && reasons[1].contains("Nonesuch"), "{reasons:?}");
    assert_eq!(result(&sandbox, "merge results"), played);
    run(&sandbox, "merge results").says(&["Decks left out: mine, odd, twin."]);
    for (field, opponent) in [("elves mill", "mill"), ("elves", "elves")] {
        let played = result(&sandbox, &format!("gauntlet elves {field} -n 2"));
        assert_eq!(each(&played["pairs"], "b"), [opponent]);
    }
}

#[test]
fn a_rate_says_how_many_games_it_leaves_out() {
    let sandbox = Sandbox::new();
    let endless = "card Endless Hall\n  type Land\n  static you: cant_lose\n";
    sandbox.write("mine.cards", endless).write("halls.txt", "40 Endless Hall");
    for line in ["sim halls.txt halls.txt -n 2", "gauntlet halls.txt halls.txt -n 2"] {
        let line = format!("{line} --cards mine.cards");
        run(&sandbox, &line).exits(0).says(&["none", "leave out 2 of 2 games"]);
    }
    result(&sandbox, "gauntlet elves mill -n 4 --threads 1 --out results");
    let text = sandbox.read("results");
    let (before, after) = text.split_once("\"result\":\"").unwrap();
    sandbox
        .write("results", format!("{before}\"result\":\"unfinished{}", &after[after.find('"').unwrap()..]));
    run(&sandbox, "merge results --plot p.svg").exits(0).says(&["% of 2 games", "leave out 2 of 4 games"]);
    assert!(sandbox.read("p.svg").contains("leave out 2 of 4 games"));
    assert!(!run(&sandbox, "sim elves mill -n 2").stdout.contains("leave out"));
}

#[test]
fn games_in_which_a_limit_stopped_an_ai_are_counted() {
    let sandbox = Sandbox::new();
    sandbox
        .write("mine.cards", "card Well\n  type Land\n  {0}: gain_life(you, 1)\n")
        .write("wells.txt", "9 Well");
    for line in [
        "sim wells.txt wells.txt -n 2 --cards mine.cards",
        "arena heuristic heuristic --decks wells.txt -n 2 --cards mine.cards --out results",
        "merge results",
    ] {
        assert_eq!(result(&sandbox, line)["curtailed"], 2, "{line}");
        run(&sandbox, line).says(&["In 2 of the games, an AI was stopped after"]);
    }
    assert_eq!(result(&sandbox, "sim elves mill -n 2")["curtailed"], 0);
}
