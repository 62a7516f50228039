//! Searching, editing and trying cards; decks and skins.

mod carry_on;
mod own_cards;
mod test_table;

use super::{Server, list, text};
use crate::support::{Sandbox, each, golem};
use serde_json::{Value, json};

impl Server {
    /// Saves a card in place of whatever the user has of it.
    fn save_card(&self, name: &str, script: &str) -> Value {
        let own = self.post("/api/workshop/check", json!({ "text": script }));
        let card = list(&own["cards"]).iter().find(|card| card["card"]["name"] == name).unwrap();
        self.post("/api/workshop/save", json!({ "text": script, "replaces": card["version"] }))
    }
}

#[test]
fn a_draft_has_its_faults_in_place_and_a_preview() {
    let server = Server::start(&[]);
    let check = |text: &str| server.post("/api/workshop/check", json!({ "text": text }));
    let faulty = check("card Hawk\r\n  cost 1W\r\n  type Creature - Bird\r\n  size 1/2\r\n  flyng\r\n");
    assert_eq!(
        (&faulty["diagnostics"][0]["line"], &faulty["cards"][0]["playable"]),
        (&json!(5), &json!(false))
    );
    assert!(text(&faulty["diagnostics"][0]["message"]).contains("flying"));
    server.send("POST", "/api/workshop/save", &json!({ "text": golem("Hawk", "1/") })).refuses(400, "line 4");

    let spoiler = "Marsh Hawk {1}{W}\nCreature — Bird\nFlying\nWhen Marsh Hawk enters, you gain 2 life.\n1/2";
    let read = check(spoiler);
    assert_eq!((&read["format"], &read["cards"][0]["playable"]), (&json!("rules_text"), &json!(true)));
    assert_eq!(
        read["cards"][0]["card"]["text"],
        json!(["Flying", "When Marsh Hawk enters, you gain 2 life."])
    );
    let unread = &check(&spoiler.replace("gain 2 life", "juggle twice"))["diagnostics"][0];
    assert_eq!(unread["line"], 4);
    assert!(text(&unread["message"]).contains("juggle twice.” isn't understood"), "{unread}");

    let found = server.get("/api/cards?q=lightning+b&colors=R&type=instant&mana_value=1&limit=1");
    assert_eq!(each(&found["cards"], "name"), ["Lightning Bolt"]);
    assert!(
        list(&server.get("/api/plugins")["plugins"])
            .iter()
            .any(|plugin| plugin["provides"]["strategies"] == json!(["heuristic"]))
    );
}

#[test]
fn files_saved_elsewhere_show_up_without_a_restart() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/a.cards", golem("Tin Man", "1/1"));
    let server = Server::start_in(sandbox, &["--cards", "mine"]);
    let after = |wanted: &dyn Fn(&Value) -> bool| {
        let mut status = server.get("/api/status");
        while !wanted(&status) {
            let next = server.get(&format!("/api/status?after={}", status["generation"]));
            assert_ne!(next["generation"], status["generation"]);
            status = next;
        }
    };
    server.sandbox.save("mine/a.cards", golem("Tin Man", "2/2"));
    after(&|_| server.get("/api/cards/Tin%20Man")["card"]["power"] == 2);
    server.sandbox.save("mine/a.cards", golem("Tin Man", "2/"));
    after(&|status| !list(&status["diagnostics"]).is_empty());
    assert_eq!(server.get("/api/plugins")["diagnostics"][0]["line"], 4);

    server.post("/api/workshop/save", json!({ "text": golem("Tin Man", "3/3") }));
    assert_eq!(server.get("/api/cards/Tin%20Man")["card"]["power"], 3);

    server.sandbox.write(".data/skins/My Skin.css", "\u{feff}body { color: red }");
    assert!(list(&server.get("/api/status")["skins"]).contains(&json!("My Skin")));
    assert_eq!(server.send("GET", "/skins/My%20Skin.css", &Value::Null).body, b"body { color: red }");
}

#[test]
fn a_deck_is_read_from_its_bytes_and_saved_for_every_command() {
    let server = Server::start(&[]);
    // "4 Shock\r\n1 Shok" in UTF-16, with its mark.
    let parsed =
        server.post("/api/decks/parse", json!({ "base64": "//40ACAAUwBoAG8AYwBrAA0ACgAxACAAUwBoAG8AawA=" }));
    assert_eq!((&parsed["main"][0]["count"], &parsed["main"][0]["card"]["cost"]), (&json!(4), &json!("{R}")));
    assert_eq!(
        (&parsed["missing"], &parsed["playable"], &parsed["diagnostics"][0]["line"]),
        (&json!(["Shok"]), &json!(false), &json!(2))
    );

    let list = "20 Mountain\n40 Shock\n\nSideboard\n2 Forest\n";
    server.send("POST", "/api/decks", &json!({ "name": "Elves", "text": list })).refuses(400, "another name");
    assert_eq!(server.post("/api/decks", json!({ "name": "Zap & Co", "text": list }))["name"], "zap-co");
    let saved = server.get("/api/decks/zap-co");
    assert_eq!((&saved["name"], &saved["text"]), (&json!("Zap & Co"), &json!(list)));
    server
        .sandbox
        .run(&["sim", "zap-co", "elves", "--games", "1", "--p1", "random", "--p2", "random", "--builtin"])
        .exits(0);
}
