//! `--partial`: cards that play without their unread lines, and the results that name them.

use crate::support::Sandbox;
use serde_json::json;

pub const HALF_READ: &str = "\
card Tin Juggler
  cost 0
  type Artifact Creature - Golem
  size 5/5
  haste
  todo it juggles
";

fn with_juggler() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write(".data/cards/tin.cards", HALF_READ)
        .write("tin.txt", "60 Tin Juggler")
        .write("lands.txt", "60 Forest");
    sandbox
}

#[test]
fn a_deck_is_refused_without_it_and_named_with_it() {
    let sandbox = with_juggler();
    let lines = [
        ("sim tin.txt lands.txt -n 2", 2),
        ("gauntlet tin.txt lands.txt --games 2", 2),
        ("arena heuristic random --decks tin.txt --games 2", 2),
        ("check tin.txt", 1),
    ];
    for (line, refusal) in lines {
        let mut arguments: Vec<&str> = line.split(' ').collect();
        sandbox
            .run(&arguments)
            .exits(refusal)
            .says(&["`Tin Juggler` is not playable: it juggles", "--partial"]);
        arguments.push("--partial");
        sandbox.run(&arguments).exits(0).says(&["without their unread lines: Tin Juggler"]);
        assert_eq!(sandbox.json(&arguments)["partial"], json!(["Tin Juggler"]), "{line}");
    }
    assert_eq!(sandbox.json(&["sim", "tin.txt", "lands.txt", "-n", "2", "--partial"])["wins"], json!([2, 0]));
    assert_eq!(sandbox.json(&["sim", "lands.txt", "elves", "-n", "1", "--partial"])["partial"], json!([]));
    sandbox.run(&["test", "--partial"]).exits(2).says(&["whole"]);
}

#[test]
fn saved_results_and_replays_go_on_naming_them() {
    let sandbox = with_juggler();
    sandbox.json(&["gauntlet", "tin.txt", "lands.txt", "--games", "2", "--partial", "--out", "run.jsonl"]);
    assert_eq!(sandbox.json(&["merge", "run.jsonl"])["partial"], json!(["Tin Juggler"]));

    let play = ["play", "tin.txt", "lands.txt", "--opponent", "heuristic", "--save", "game.replay"];
    sandbox.run(&play).exits(2).says(&["--partial"]);
    assert_eq!(sandbox.json(&[&play[..], &["--partial"]].concat())["partial"], json!(["Tin Juggler"]));
    let watched = sandbox.json(&["replay", "game.replay"]);
    assert_eq!((&watched["partial"], &watched["changed_cards"]), (&json!(["Tin Juggler"]), &json!([])));
    assert_eq!(sandbox.json(&["play", "--resume", "game.replay"])["partial"], json!(["Tin Juggler"]));
}

#[test]
fn what_needs_an_unread_line_goes_with_it() {
    let cards = "\
card Stray X\n  cost 0\n  type Sorcery\n  spell: damage(opponent, 20 + x)\n  todo it says what X is\n
card Stray Target\n  cost 0\n  type Sorcery\n  spell: tap(target1); damage(opponent, 20)\n  todo it has a target\n
card Kept X\n  cost X\n  type Sorcery\n  spell: damage(opponent, 20 + x)\n  todo it juggles\n
card Loose Aura\n  cost 0\n  type Enchantment - Aura\n  todo it says what it enchants\n
card Misspelt\n  cost 0\n  type Artifact\n  flyng\n  todo it juggles\n";
    let sandbox = Sandbox::new();
    sandbox.write(".data/cards/odd.cards", cards).write("lands.txt", "60 Forest");
    let sim = ["sim", "deck.txt", "lands.txt", "-n", "1", "--p1", "random", "--partial", "--log"];
    for (name, does_harm) in [("Stray X", false), ("Stray Target", false), ("Kept X", true)] {
        let log = sandbox
            .write("deck.txt", format!("60 {name}"))
            .run(&sim)
            .exits(0)
            .says(&[&format!("casts {name}")]);
        assert_eq!(log.stderr.contains("damage"), does_harm, "{}", log.stderr);
    }
    for name in ["Loose Aura", "Misspelt"] {
        sandbox.write("deck.txt", format!("60 {name}")).run(&sim).exits(2).says(&["even under --partial"]);
    }
}
