//! A plugin that is built against the frozen copy of API 1.0, in today's host.

/// Compiling this shows that source for 1.0 fits today's SDK.
#[path = "../../fixtures/plugin-1.0/src/code/mod.rs"]
mod code;

use crate::support::{Sandbox, built, checkout, each};
use fixture_api_1_0 as then;
use hotcast_plugin_api as now;
use serde_json::{Value, json};

/// Runs a command with the plugin's library, which carries its own files. It must warn of nothing.
fn with_veteran(sandbox: &Sandbox, command: &str) -> Value {
    let library = built("fixture_plugin_1_0");
    let flags = ["--builtin", "--json", "--plugins", library.to_str().unwrap()];
    let run = sandbox.run(&command.split(' ').chain(flags).collect::<Vec<_>>()).exits(0);
    assert_eq!(run.stderr, "");
    run.json()
}

#[test]
fn its_cards_parts_and_hooks_pass_its_suite() {
    let suite = with_veteran(&Sandbox::new(), "test --plugin veteran");
    assert_eq!((&suite["passed"], &suite["failed"]), (&5.into(), &0.into()));
    assert_eq!(suite["unexercised"], json!([{ "plugin": "veteran", "cards": [], "parts": [] }]));
}

#[test]
fn its_strategy_and_evaluator_play_magic_with_todays() {
    let sandbox = Sandbox::new();
    let cards = ["Field", "Golem", "Bargain", "Feast", "Banner", "Horn"];
    sandbox.write("deck.txt", cards.map(|card| format!("4 Veteran's {card}\n")).concat());
    sandbox.write("mixed.toml", "strategy = \"alphabeta\"\nevaluator = \"veteran\"\nsettings.nodes = 20");
    for players in ["--p1 veteran --p2 heuristic", "--p1 veteran+weighted --p2 mixed.toml"] {
        let result =
            with_veteran(&sandbox, &format!("sim deck.txt deck.txt -n 2 --rule veteran-toll {players}"));
        assert_eq!([&result["games"], &result["errors"], &result["unfinished"]], [2, 0, 0], "{result}");
    }
}

#[test]
fn its_game_is_played_by_its_own_strategy_and_by_todays() {
    let sandbox = Sandbox::new();
    // The ways to sum to 7 with ones and twos.
    assert_eq!(with_veteran(&sandbox, "perft sticks 7")["games"], 21);

    let own = with_veteran(&sandbox, "solve sticks --position 8 --profile veteran --explain");
    assert_eq!([&own["move"], &own["note"]], ["take2", "since 1.0"]);
    assert_eq!([&own["score"], &own["nodes"], &own["weighed"][1]["score"]], [25, 2, -25]);
    assert_eq!(each(&own["terms"], "name"), ["parity"]);
    assert_eq!(
        with_veteran(&sandbox, "solve sticks --position 8 --profile veteran --nodes 1")["move"],
        "take1"
    );

    sandbox.write("today.toml", "strategy = \"alphabeta\"\nevaluator = \"veteran\"");
    let todays = with_veteran(&sandbox, "solve sticks --position 8 --profile today.toml --depth 9");
    assert_eq!((&todays["move"], &todays["score"]), (&"take2".into(), &(then::Report::WIN - 5).into()));
}

#[test]
fn its_source_provides_the_same_with_todays_sdk() {
    let mut plugin = now::Plugin::default();
    code::register(&mut plugin);
    let root = plugin.into_root("veteran", "1.0.0");
    let list = with_veteran(&Sandbox::new(), "plugin list");
    let listed = list["plugins"].as_array().unwrap().iter().find(|it| it["name"] == "veteran").unwrap();
    let names = |kind: &str| listed[kind].as_array().unwrap().clone();
    let parts: Vec<&str> = root.parts().iter().map(|part| part.name.as_str()).collect();
    assert_eq!([names("parts"), names("hooks")].concat(), parts);
    assert_eq!(names("strategies"), [root.strategies()[0].name.as_str()]);
    assert_eq!(names("evaluators"), [root.evaluators()[0].name.as_str()]);
    assert_eq!(names("games"), [root.games().unwrap()[0].name.as_str()]);
}

/// The check of layouts sees types, not what their numbers mean.
#[test]
fn every_number_means_what_it_did() {
    macro_rules! same_ids {
        ($($module:ident::{$($id:ident),*}),*) => {$($(
            for (id, name) in then::$module::$id::NAMED {
                assert_eq!(now::$module::$id(id.0).name(), *name, stringify!($id));
            }
        )*)*};
    }
    macro_rules! same_bits {
        ($($set:ident),*) => {$(
            for (name, flag) in then::magic::$set::all().iter_names() {
                assert_eq!(now::magic::$set::from_name(name).map(|flag| flag.bits()), Some(flag.bits()), "{name}");
            }
        )*};
    }
    macro_rules! same_values {
        ($($($path:ident)::+ $(($argument:expr))? $(.$field:tt)?),*) => {$(
            assert_eq!(now::$($path)::+ $(($argument))? $(.$field)?, then::$($path)::+ $(($argument))? $(.$field)?);
        )*};
    }
    same_ids!(
        abi::{PartKind},
        magic::{AbilityKind, ChoiceKind, DecisionKind, EffectKind, EventKind, HookMode, Intent},
        magic::{Lasting, Layer, NextKind, Purpose, Step, Whom, Zone}
    );
    same_bits!(Colors, CostFlags, EffectFlags, EventFlags, Keywords, Rules, Status, Timing, Types);
    same_values!(Report::WIN, Scorer::LIMIT, Symbol::of("First Strike").0, magic::EffectSummary::ALL);
    same_values!(magic::FaceId::BLANK.0, magic::FaceId::FACE_DOWN.0, magic::AbilityId::NONE.0);
    same_values!(magic::Entity::NONE.slot, magic::Entity::NONE.generation);
    assert_eq!(now::Rng::new(7).next_u64(), then::Rng::new(7).next_u64());
}

/// A rename across the checkout would otherwise keep these tests passing.
#[test]
fn the_frozen_copy_has_not_been_edited() {
    let files = walkdir::WalkDir::new(checkout("tests/fixtures/api-1.0/src")).sort_by_file_name();
    let texts = files.into_iter().flatten().filter_map(|file| std::fs::read_to_string(file.path()).ok());
    assert_eq!(then::Symbol::of(&texts.collect::<String>().replace('\r', "")).0, 4_168_582_977);
}
