//! Games that were stored earlier can still be watched to their ends, or gone on with.

use crate::support::{Sandbox, checkout, each};
use serde_json::{Map, Value};

#[test]
fn version_1_replays_end_as_they_did() {
    let folder = checkout("tests/samples/played");
    let expected = std::fs::read_to_string(format!("{folder}/expected.json")).unwrap();
    let expected: Map<String, Value> = serde_json::from_str(&expected).unwrap();
    assert_eq!(expected.len(), 26);
    let sandbox = Sandbox::new();
    for (name, expected) in expected {
        let run = sandbox.run(&["replay", &format!("{folder}/{name}"), "--json"]);
        let replay = run.json();
        assert!(run.status == Some(0) && replay["ok"] == true, "{name}: {}", replay["diagnostics"]);
        for field in ["turns", "actions", "result"] {
            assert_eq!(replay[field], expected[field], "{name}: {field}");
        }
        // Those fields are read from the file, but the log comes from playing it.
        let log = &replay["log"];
        assert_eq!(each(log, "text").last().copied(), expected["result"]["text"].as_str(), "{name}");
        assert_eq!(log.as_array().unwrap().last().unwrap()["turn"], expected["turns"], "{name}");
    }
}

#[test]
fn a_version_2_replay_is_watched_without_its_cards() {
    let replay = Sandbox::new().json(&["replay", &checkout("tests/samples/game-2.replay")]);
    let log = each(&replay["log"], "text");
    assert!(log.contains(&"Player casts Tin Man") && log.last() == Some(&"Player wins"), "{log:?}");
}

#[test]
fn a_journal_is_gone_on_with_without_its_cards() {
    let sandbox = Sandbox::new();
    sandbox.write("left.journal", std::fs::read(checkout("tests/samples/left.journal")).unwrap());
    let resume = ["play", "--resume", "left.journal", "--builtin"];
    sandbox.run(&resume).exits(0).says(&["2 × Tin Man 5/5", "Cast Tin Man"]);
    sandbox.edit("left.journal", "\"version\":1}", "\"version\":99}");
    sandbox.run(&resume).exits(2).says(&["left.journal", "of version 99"]);
}
