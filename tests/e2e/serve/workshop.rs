//! Searching, editing and trying cards; decks and skins.

use super::{Server, copies, list, text};
use crate::support::{Sandbox, each, golem};
use serde_json::{Value, json};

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
    assert_eq!(check(&spoiler.replace("gain 2 life", "juggle twice"))["diagnostics"][0]["line"], 4);

    let found = server.get("/api/cards?q=lightning+b&colors=R&type=instant&mana_value=1&limit=1");
    assert_eq!(each(&found["cards"], "name"), ["Lightning Bolt"]);
    assert!(
        list(&server.get("/api/plugins")["plugins"])
            .iter()
            .any(|plugin| plugin["provides"]["strategies"] == json!(["heuristic"]))
    );
}

#[test]
fn an_edited_card_is_carried_into_the_running_position() {
    let server = Server::start(&[]);
    let save =
        |size: &str| server.post("/api/workshop/save", json!({ "text": golem("<i>Tin</i> Man", size) }));
    save("1/1");
    let trial = server.table(json!({ "test": { "card": "<i>tin</i> man" } })).remove(0);
    assert!(each(&trial.asked()["decision"]["options"], "label").contains(&"Cast <i>Tin</i> Man {0}"));

    let permanents = json!([{ "card": "<i>Tin</i> Man", "tag": 1 }, { "card": "Rancor", "attached_to": 1 }, "Imperious Perfect", "Forest"]);
    let own = json!({ "life": 11, "hand": ["Forest", "Forest", "Llanowar Elves"], "battlefield": permanents, "library": [copies("Forest", 9)] });
    let seat = server.position(own, json!({ "hand": ["Counterspell"], "library": [copies("Island", 9)] }));
    seat.choose("Play Forest");
    seat.choose("Imperious Perfect");
    let before = seat.asked();
    let paths = save("5/5")["paths"].clone();
    assert_eq!(server.sandbox.path(".data/cards").read_dir().unwrap().count(), 1, "{paths}");
    let edited = seat.until(|state| state["changed_cards"] == json!(["<i>Tin</i> Man"]));
    assert_eq!(edited["players"], before["players"]);

    seat.send(json!({ "do": "carry_over" }));
    let after = seat.asked();
    let (old, new) = (&before["players"][0], &after["players"][0]);
    assert_eq!((&old["battlefield"][0]["power"], &new["battlefield"][0]["power"]), (&json!(3), &json!(7)));
    assert_eq!(each(&new["battlefield"], "name"), each(&old["battlefield"], "name"));
    assert_eq!(
        (&new["life"], &list(&new["battlefield"]).last().unwrap()["token"]),
        (&json!(11), &json!(true))
    );
    assert_eq!((&after["changed_cards"], &after["players"][1]["hand"]), (&json!([]), &json!([])));
    assert!(!each(&after["decision"]["options"], "label").contains(&"Play Forest"));

    seat.send(json!({ "do": "concede" }));
    server.sandbox.write("carried.replay", seat.replay().body);
    server.sandbox.run(&["replay", "carried.replay", "--builtin"]).exits(0);
    server.send("DELETE", "/api/workshop/cards/%3Ci%3ETin%3C%2Fi%3E%20Man", &Value::Null).json(200);
    assert_eq!(server.get("/api/cards?q=%3Ci%3E")["total"], 0);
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
