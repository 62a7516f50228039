//! A plugin's suite passes only if the plugin works, and says how much of it was exercised.

use crate::support::{Sandbox, built, each, golem, size_case};
use serde_json::json;

const TEST: [&str; 5] = ["test", "--plugins", "tin", "--plugin", "tin"];

fn tin(cards: &str, cases: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tin/plugin.toml", "name = 'tin'\nversion = '0.1.0'\n");
    sandbox.write("tin/cards/tin.cards", cards).write("tin/cases/tin.toml", cases);
    sandbox
}

#[test]
fn a_fault_that_no_case_meets_fails_the_suite_and_is_in_its_report() {
    for (path, text, said) in [
        ("tin/cards/more.cards", golem("Tin Bird", "1/1") + "  flyng\n", "flyng"),
        ("tin/decks/tin.dck", "60 Tin Golm\n".to_owned(), "Tin Golm"),
        ("tin/profiles/tin.toml", "strategy = 'randm'".to_owned(), "randm"),
    ] {
        let sandbox = tin(&golem("Tin Golem", "2/2"), &size_case("Tin Golem", "2/2"));
        sandbox.run(&TEST).exits(0);
        sandbox.write(path, text);
        sandbox.run(&[&TEST[..], &["--junit", "test.xml"]].concat()).exits(1).says(&[path, said, "1 passed"]);
        sandbox.run(&["plugin", "check", "tin", "--junit", "check.xml"]).exits(1).says(&[path, said]);
        assert!(sandbox.read("test.xml").contains("errors=\"1\"") && sandbox.read("test.xml").contains(said));
        assert!(
            sandbox.read("check.xml").contains("failures=\"1\"") && sandbox.read("check.xml").contains(said)
        );
        if path.contains("cards") {
            sandbox.run(&["test", "tin"]).exits(1).says(&[said]);
        }
    }
}

#[test]
fn a_plugin_that_does_not_load_fails_the_list_and_replaces_the_last_report() {
    let sandbox = tin(&golem("Tin Golem", "2/2"), &size_case("Tin Golem", "2/2"));
    let test = [&TEST[..], &["--junit", "test.xml"]].concat();
    sandbox.run(&test).exits(0);
    sandbox.edit("tin/plugin.toml", "version", "verson");
    sandbox.run(&test).exits(2);
    assert!(sandbox.read("test.xml").contains("verson"));
    sandbox.run(&["plugin", "list", "--plugins", "tin"]).exits(1).says(&["verson", "heuristic"]);
}

#[test]
fn coverage_is_of_the_abilities_that_had_an_effect() {
    let abilities = "  when enters(self): gain_life(you, 2)\n  {1}: draw(you, 1)\n";
    let cards = golem("Tin Seer", "1/1") + abilities + &golem("Tin Twin", "1/1") + abilities;
    let case = "[[case]]\nname = 'It arrives'\np1.hand = ['Tin Seer']\np1.battlefield = ['Tin Twin', 'Island']\n\
                steps = [{ cast = 'Tin Seer' }, { resolve = 'all' }, { expect = { p1.life = 22 } }]\n";
    let sandbox = tin(&(cards + &golem("Tin Golem", "2/2")), case);
    let run = sandbox.json(&TEST);
    let coverage = &run["coverage"][0];
    assert_eq!(["covered", "total", "percent"].map(|key| coverage[key].as_f64().unwrap()), [1.0, 5.0, 20.0]);
    assert_eq!(
        coverage["gaps"][0],
        json!({ "kind": "ability", "card": "Tin Seer", "ability": "{1}: draw(you, 1)" })
    );
    assert_eq!(each(&coverage["gaps"], "card"), ["Tin Seer", "Tin Twin", "Tin Twin", "Tin Golem"]);
    assert_eq!(run["unexercised"][0]["cards"], json!(["Tin Golem"]));

    for command in [&TEST[..], &["plugin", "check", "tin"]] {
        sandbox.run(&[command, &["--min-coverage", "20"]].concat()).exits(0);
        let short = [command, &["--min-coverage", "21", "--junit", "out.xml"]].concat();
        sandbox.run(&short).exits(1).says(&["covers 20% of `tin`", "Tin Seer: {1}: draw(you, 1)"]);
        let report = sandbox.read("out.xml");
        assert!(
            report.contains("failures=\"1\"") && report.contains("name=\"coverage.percent\" value=\"20\"")
        );
    }
}

#[test]
fn what_a_search_only_imagines_is_not_covered() {
    let case = "[[case]]\nname = 'It keeps its life'\np1.battlefield = ['Tin Idol']\np1.life = 5\n\
                steps = [{ ai = 'p1', profile = 'minimax', to = 'end' }, { expect = { p1.life = 5 } }]\n";
    let sandbox = tin(&(golem("Tin Idol", "0/1") + "  {T}: lose_life(you, 9)\n"), case);
    assert_eq!(sandbox.json(&TEST)["coverage"][0]["covered"], 0);
}

#[test]
fn a_check_that_tries_nothing_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("tin/plugin.toml", "name = 'tin'\nversion = '0.1.0'\n");
    sandbox.run(&["plugin", "check", "tin"]).exits(1).says(&["nothing of it was tried"]);
}

#[test]
fn a_manifest_over_a_library_of_another_version_fails_but_still_plays() {
    let sandbox = Sandbox::new();
    let library = built("fixture_plugin_1_0");
    sandbox
        .write(&format!("old/{}", library.file_name().unwrap().display()), std::fs::read(&library).unwrap());
    sandbox.write("old/plugin.toml", "name = 'veteran'\nversion = '1.1.0'\nlibrary = 'fixture_plugin_1_0'\n");
    let said = ["is 1.1.0 in plugin.toml, but its library was built as 1.0.0", "no playable card of it uses"];
    sandbox.run(&["plugin", "check", "old"]).exits(1).says(&said);
    assert_eq!(sandbox.json(&["perft", "sticks", "7", "--plugins", "old"])["games"], 21);
}

#[test]
fn a_wrong_size_or_keyword_shows_the_effects_behind_it() {
    let cards = golem("Tin Golem", "2/2")
        + "  flying\n"
        + &golem("Tin Banner", "0/1")
        + "  static each(other creature): +1/+0\n\
           card Tin Curse\n  cost 0\n  type Instant\n  spell: give(target(creature), 0/1 and loses(flying))\n";
    let case = "[[case]]\nname = 'Wrong'\np1.hand = ['Tin Curse']\n\
                p1.battlefield = [{ card = 'Tin Golem', counters = { '+1/+1' = 2 } }, 'Tin Banner']\n\
                steps = [{ cast = 'Tin Curse', targets = ['Tin Golem'] }, { resolve = 'all' },\n\
                { expect = { card = 'Tin Golem', pt = '9/9', has = ['flying'] } }]\n";
    let run = tin(&cards, case).run(&[&TEST[..], &["--json"]].concat()).exits(1).json();
    let lines: Vec<&str> = run["cases"][0]["details"].as_str().unwrap().lines().map(str::trim).collect();
    let size = [
        "found:    3/3",
        "because:  as printed => 2/2",
        "layer 6, abilities: Tin Curse: loses(flying) => 2/2",
        "layer 7b, set size: Tin Curse: 0/1 => 0/1",
        "layer 7c, changed size: its counters => 2/3",
        "layer 7c, changed size: Tin Banner: +1/+0 => 3/3",
    ];
    assert_eq!(lines[2..8], size);
    assert_eq!(
        lines[10..12],
        ["because:  as printed => flying", "layer 6, abilities: Tin Curse: loses(flying)"]
    );
}

#[test]
fn every_first_party_plugin_has_a_suite() {
    let list = Sandbox::new().run(&["plugin", "list", "--builtin"]).exits(0).stdout;
    assert!(list.contains("tictactoe") && !list.contains(" 0 case files"), "{list}");
}

#[test]
fn a_case_in_another_game_fails_where_the_game_differs() {
    for (keys, status, said) in [
        ("steps = [{ play = ['e5'] }, { expect = { moves = 20 } }]", 1, "the move e5"),
        ("steps = [{ play = ['e5', 'e4'], illegal = true }]", 1, "the game to refuse e4"),
        ("steps = [{ play = ['e4'] }, { expect = { active = 'p1' } }]", 1, "p1 plays e2e4"),
        ("steps = [{ expect = { moves = ['e4'] } }]", 1, "g1f3"),
        ("steps = [{ expect = { paths = [20, 401] } }]", 1, "401 paths of 2 moves"),
        ("steps = [{ expect = { winner = 'draw', position = 'x' } }]", 1, "rnbqkbnr"),
        ("position = 'x'\nsteps = [{ expect = { moves = 1 } }]", 1, "a position of the game"),
        ("steps = [{ play = ['e4'] }]", 2, "checks nothing"),
        ("steps = [{ expect = { move = 3 } }]", 2, "did you mean `moves`"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.toml", format!("[[case]]\nname = 'A'\ngame = 'chess'\n{keys}\n"));
        sandbox.run(&["test", "a.toml"]).exits(status).says(&[said]);
    }
}
