//! The test table deals what a card needs.

use crate::serve::{Server, list, text};
use crate::support::{each, golem};
use serde_json::{Value, json};

fn can_cast(state: &Value, name: &str) -> bool {
    each(&state["decision"]["options"], "label")
        .iter()
        .any(|label| label.starts_with(&format!("Cast {name}")))
}

#[test]
fn there_is_mana_for_any_cost_and_a_target_for_any_filter() {
    let server = Server::start(&[]);
    let costs = ["CCC", "SS", "{W/U}{W/U}{2/B}{G/P}", "XXRRRRRRR", "16"];
    let targets = [
        "target(artifact)",
        "target(enchantment opponents)",
        "target(planeswalker)",
        "target(nonbasic land)",
        "target(Aura)",
        "target(Equipment yours)",
        "target(tapped creature)",
        "target(creature token)",
        "target(face_down creature)",
        "target(creature with(flying) power >= 5)",
        "target(legendary multicolored creature)",
        "target(creature with_counter(-1/-1))",
        "target(Goblin, 4)",
        "target(instant card in(graveyard) yours)",
        "target(card in(exile))",
    ];
    let spells = costs.map(|cost| (cost, "spell: draw(you, 1)".to_owned())).into_iter();
    let spells = spells.chain(targets.map(|target| ("1", format!("spell: exile({target})"))));
    let paid =
        ("1", "additional_cost(sacrifice(artifact) and discard(Dragon))\n  spell: draw(you, 1)".to_owned());
    for (cost, line) in spells.chain([paid]) {
        server.save_card("Trial", &format!("card Trial\n  cost {cost}\n  type Sorcery\n  {line}\n"));
        let seat = server.table(json!({ "test": { "card": "trial" } })).remove(0);
        assert!(can_cast(&seat.asked(), "Trial"), "{cost} {line}");
        seat.send(json!({ "do": "concede" }));
    }
}

#[test]
fn a_counterspell_gets_a_spell_to_answer() {
    let server = Server::start(&[]);
    server.save_card(
        "Trial",
        "card Trial\n  cost U\n  type Instant\n  spell: counter(target(artifact spell))\n",
    );
    let seat = server.table(json!({ "test": { "card": "Trial" } })).remove(0);
    let state = seat.asked();
    let hand = list(&state["players"][0]["hand"]);
    let artifact = hand.iter().find(|card| text(&card["type_line"]).contains("Artifact")).unwrap();
    seat.choose(&format!("Cast {}", text(&artifact["name"])));
    assert!(can_cast(&seat.asked(), "Trial"));
}

#[test]
fn it_says_what_it_could_not_deal() {
    let server = Server::start(&[]);
    server.save_card("Tinman", &golem("Tinman", "1/1"));
    server.sandbox.save(".data/cards/tinman.cards", golem("Tinman", "2/"));
    let mut status = server.get("/api/status");
    while server.get("/api/cards/Tinman")["stale"] != true {
        status = server.get(&format!("/api/status?after={}", status["generation"]));
    }
    let seat = server.table(json!({ "test": { "card": "Tinman" } })).remove(0);
    assert!(text(&seat.asked()["notice"]).contains("last good version"));

    server.save_card("Juggler", "Juggler {1}\nArtifact\nWhen Juggler enters, juggle twice.\n");
    let refusal = server.send("POST", "/api/tables", &json!({ "test": { "card": "Juggler" } })).json(400);
    let error = text(&refusal["error"]);
    assert!(error.contains("juggle twice") && !error.contains(['/', '>']), "{error}");
}
