//! Tables and quick matches with cards that lack their unread lines.

use super::Server;
use crate::partial::HALF_READ;
use crate::support::Sandbox;
use serde_json::json;

#[test]
fn a_request_must_ask_for_them_and_its_result_names_them() {
    let sandbox = Sandbox::new();
    sandbox.write(".data/cards/tin.cards", HALF_READ).write(".data/decks/tin.dck", "60 Tin Juggler");
    let server = Server::start_in(sandbox, &[]);
    let deck = server.get("/api/decks/tin");
    assert_eq!((&deck["playable"], &deck["plays_partly"]), (&json!(false), &json!(true)));

    let seats = json!([{ "kind": "person", "deck": "elves" }, { "kind": "ai", "profile": "heuristic", "deck": "tin" }]);
    let mut plan = json!({ "seats": seats, "best_of": 3 });
    server.send("POST", "/api/tables", &plan).refuses(400, "Tin Juggler");
    plan["partial"] = true.into();
    let seat = server.table(plan).remove(0);
    assert!(!seat.asked().to_string().contains("Tin Juggler"), "the opponent's deck is given away");
    // The next game is dealt from a reloaded registry.
    server.sandbox.edit(".data/cards/tin.cards", "5/5", "4/4");
    seat.until(|state| state["changed_cards"] != json!([]));
    assert_eq!(seat.send(json!({ "do": "concede" }))["result"]["partial"], json!(["Tin Juggler"]));
    seat.send(json!({ "do": "sideboard" }));
    seat.until(|state| state["status"] == "playing");
    assert_eq!(seat.send(json!({ "do": "concede" }))["result"]["partial"], json!(["Tin Juggler"]));

    let mut wanted = json!({ "a": "heuristic", "b": "random", "decks": ["tin"], "games": 2 });
    server.send("POST", "/api/matches", &wanted).refuses(400, "Tin Juggler");
    wanted["partial"] = true.into();
    assert_eq!(
        server.finished(&server.post("/api/matches", wanted))["result"]["partial"],
        json!(["Tin Juggler"])
    );
}
