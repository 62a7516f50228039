//! `hotcast soak`, and the Worldwake plugin.

use crate::support::{Sandbox, checkout, each};
use std::fs;

const CARDS: &str = "\
card Dusk Tinker
  cost 1
  type Artifact Creature - Gnome
  size 1/1
  kicker({1})
  when enters(self) if kicked: create(1/1 Gnome artifact creature [{T}: gain_life(you, 1)])
  when beginning(upkeep) if life(you) > 9000: draw(you, 1)
";

#[test]
fn a_soak_lists_only_the_ability_that_is_never_used() {
    let sandbox = Sandbox::new();
    sandbox.write("tinker.cards", CARDS);
    let arguments = ["soak", "cards", "Dusk Tinker", "--cards", "tinker.cards", "--tries", "20", "--json"];
    let report = sandbox.run(&arguments).exits(1).json();
    assert_eq!(
        each(&report["unused"], "ability"),
        ["when beginning(upkeep) if life(you) > 9000: draw(you, 1)"]
    );
    assert_eq!((&report["abilities"], &report["games"]), (&4.into(), &20.into()));
}

#[test]
fn a_soak_of_decks_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("field/bears.dck", "20 Forest\n20 Grizzly Bears\n");
    let soak =
        |threads| sandbox.json(&["soak", "decks", "field", "slivers", "-n", "50", "--threads", threads]);
    let (one, two) = (soak("1"), soak("2"));
    assert_eq!((&one["decks"], &one["games"], &one["digest"]), (&2.into(), &50.into(), &two["digest"]));
}

#[test]
fn a_soak_refuses_a_field_with_a_deck_that_cannot_be_played() {
    let sandbox = Sandbox::new();
    sandbox.write("field/bad.dck", "20 Forest\n4 Nonesuch Drake\n").write("empty/notes.md", "");
    sandbox.run(&["soak", "decks", "field"]).exits(2).says(&["bad.dck:2", "Nonesuch Drake"]);
    sandbox.run(&["soak", "decks", "empty"]).exits(2).says(&["no decks"]);
}

#[test]
fn worldwake_is_playable_and_its_reprints_are_the_bundled_scripts() {
    let checked = Sandbox::new().json(&["check", &checkout("plugins/worldwake/cards")]);
    let cards = checked["cards"].as_array().unwrap();
    assert_eq!(cards.iter().filter(|card| card["playable"] == true).count(), 145);

    let files = fs::read_dir(checkout("cards/pool")).unwrap();
    let bundled: String =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap() + "\n").collect();
    let reprints = fs::read_to_string(checkout("plugins/worldwake/cards/reprints.cards")).unwrap();
    for script in reprints.split("\n\n").skip(1) {
        assert!(
            bundled.contains(&format!("{}\n\n", script.trim_end())),
            "cards/pool differs from:\n{script}"
        );
    }
}
