//! Games that the first release saved still play to their ends.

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
