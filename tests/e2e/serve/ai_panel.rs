//! Swapping an AI's parts, and quick matches.

use super::{Server, list, text};
use crate::support::{Sandbox, checkout, each, golem};
use serde_json::{Value, json};

#[test]
fn every_profile_takes_every_strategy_and_evaluator_and_keeps_its_budget() {
    let sandbox = Sandbox::new();
    // The sandbox has a quicker `default` of its own.
    sandbox.write(".data/profiles/usual.toml", std::fs::read(checkout("profiles/default.toml")).unwrap());
    let server = Server::start_in(sandbox, &[]);
    let known = server.get("/api/profiles");
    assert!(list(&known["profiles"]).len() * list(&known["strategies"]).len() >= 45);
    let value = |profile: &Value, key: &str| {
        list(&profile["settings"]).iter().find(|setting| setting["key"] == key).map(|it| it["value"].clone())
    };
    let swapped = |base: &Value, part: &str, name: &Value| {
        let profile =
            server.post("/api/profiles/preview", json!({ "profile": { "base": base, part: name } }));
        assert_eq!(profile[part], *name);
        profile
    };
    for profile in list(&known["profiles"]) {
        for strategy in list(&known["strategies"]) {
            let new = swapped(&profile["name"], "strategy", strategy);
            for key in ["nodes", "millis", "depth"] {
                if let (Some(before), Some(after)) = (value(profile, key), value(&new, key)) {
                    assert_eq!(before, after, "{key} of {} as {strategy}", profile["name"]);
                }
            }
        }
        for evaluator in list(&known["evaluators"]) {
            swapped(&profile["name"], "evaluator", evaluator);
        }
    }
    assert_eq!(value(&swapped(&json!("usual"), "strategy", &json!("mcts")), "millis"), Some(json!(1000)));
}

#[test]
fn a_quick_match_is_listed_and_names_the_cards_that_were_overridden() {
    let sandbox = Sandbox::new();
    sandbox.write(".data/cards/mine.cards", golem("Grizzly Bears", "9/9"));
    let server = Server::start_in(sandbox, &[]);
    let deck = json!({ "text": "30 Grizzly Bears\n30 Forest" });
    let job =
        server.post("/api/matches", json!({ "a": "heuristic", "b": "random", "decks": [deck], "games": 2 }));
    assert_eq!(each(&server.get("/api/matches")["matches"], "id"), [text(&job["id"])]);
    let result = &server.finished(&job)["result"];
    assert_eq!(result["overrides"], json!(["Grizzly Bears"]));
    assert!(text(&result["notices"][0]).contains("Grizzly Bears"));
}
