//! A game goes on with an edited card from the very same position.

use crate::serve::{Seat, Server, copies, list, text};
use crate::support::{each, golem};
use serde_json::{Value, json};

const CARD: &str = "<i>Tin</i> Man";

fn start(server: &Server, own: Value, other: Value) -> Seat<'_> {
    server.save_card(CARD, &golem(CARD, "1/1"));
    let [own, other] = [own, other].map(|mut side| {
        side["library"] = json!([copies("Forest", 9)]);
        side
    });
    let seat = server.position(own, other);
    seat.send(json!({ "do": "settings", "full_control": true }));
    seat
}

/// Edits the card, and checks that nothing but the card and one more line of the log has changed.
fn carry_on(server: &Server, seat: &Seat, size: &str) -> Value {
    let before = seat.asked();
    server.save_card(CARD, &golem(CARD, size));
    seat.until(|state| state["changed_cards"] == json!([CARD]));
    seat.send(json!({ "do": "carry_over" }));
    let after = seat.asked();
    let without_sizes = |state: &Value| {
        let mut players = state["players"].clone();
        let permanents = players[0]["battlefield"].as_array_mut().unwrap().iter_mut();
        for card in permanents.filter(|card| card["name"] == CARD) {
            ["power", "toughness", "printed_size"].iter().for_each(|field| card[field] = Value::Null);
        }
        json!([players, state["stack"], state["turn"], state["step"], state["decision"]["options"]])
    };
    assert_eq!(without_sizes(&after), without_sizes(&before));
    assert_eq!(list(&after["log"]).split_last().unwrap().1, list(&before["log"]));
    assert_eq!(after["changed_cards"], json!([]));
    after
}

fn pass_until(seat: &Seat, wanted: impl Fn(&Value) -> bool) -> Value {
    loop {
        let state = seat.asked();
        if wanted(&state) {
            return state;
        }
        seat.send(json!({ "do": "choose", "decision": state["decision"]["id"], "option": 0 }));
    }
}

fn resolve(seat: &Seat) -> Value {
    pass_until(seat, |state| list(&state["stack"]).is_empty() && state["decision"]["kind"] == "priority")
}

fn permanent<'s>(state: &'s Value, name: &str) -> &'s Value {
    list(&state["players"][0]["battlefield"]).iter().find(|card| card["name"] == name).unwrap()
}

fn replays(server: &Server, seat: &Seat) {
    seat.send(json!({ "do": "concede" }));
    server.sandbox.write("carried.replay", seat.replay().body);
    server.sandbox.run(&["replay", "carried.replay", "--builtin"]).exits(0);
}

#[test]
fn an_attack_a_pump_and_the_stack_are_still_there() {
    let own = json!({ "hand": ["Giant Growth", "Giant Growth"], "battlefield": [CARD, copies("Forest", 2)] });
    let server = Server::start(&[]);
    let seat = start(&server, own, json!({}));
    seat.choose("Cast Giant Growth");
    resolve(&seat);
    let state = pass_until(&seat, |state| state["decision"]["kind"] == "attack");
    let attack = json!({ "creature": permanent(&state, CARD)["id"], "target": "p2" });
    seat.send(json!({ "do": "declare", "decision": state["decision"]["id"], "assignments": [attack] }));
    seat.choose("Cast Giant Growth");
    pass_until(&seat, |state| state["decision"]["kind"] == "priority");

    let after = carry_on(&server, &seat, "5/5");
    assert_eq!((&permanent(&after, CARD)["power"], list(&after["stack"]).len()), (&json!(8), 1));
    assert_eq!(pass_until(&seat, |state| state["step"] == "main2")["players"][1]["life"], 20 - 11);
    carry_on(&server, &seat, "2/2");
    replays(&server, &seat);
}

#[test]
fn an_edited_card_still_knows_what_it_exiled() {
    let jailer = |size| {
        golem(CARD, size)
            + "  {0}: exile(target(creature opponents))\n  when leaves(self): put(exiled, battlefield, under: owner_of(exiled))\n"
    };
    let server = Server::start(&[]);
    server.save_card(CARD, &jailer("1/1"));
    let own = json!({ "battlefield": [CARD], "library": ["Forest"] });
    let seat = server.position(own, json!({ "battlefield": ["Grizzly Bears"], "library": ["Forest"] }));
    seat.send(json!({ "do": "settings", "full_control": true }));
    seat.choose(CARD);
    assert_eq!(each(&resolve(&seat)["players"][1]["exile"], "name"), ["Grizzly Bears"]);

    server.save_card(CARD, &jailer("1/0"));
    seat.until(|state| state["changed_cards"] == json!([CARD]));
    seat.send(json!({ "do": "carry_over" }));
    assert_eq!(each(&resolve(&seat)["players"][1]["battlefield"], "name"), ["Grizzly Bears"]);
}

#[test]
fn a_step_does_not_begin_again() {
    let server = Server::start(&[]);
    let seat = start(&server, json!({ "battlefield": [CARD, "Ball Lightning"] }), json!({}));
    pass_until(&seat, |state| state["decision"]["kind"] == "attack");
    seat.send(json!({ "do": "declare", "decision": seat.asked()["decision"]["id"], "assignments": [] }));
    pass_until(&seat, |state| state["step"] == "end" && list(&state["stack"]).len() == 1);
    carry_on(&server, &seat, "2/2");
    let state = pass_until(&seat, |state| state["turn"] == 2);
    assert_eq!(list(&state["log"]).iter().filter(|line| text(&line["text"]).contains("triggers")).count(), 1);
    replays(&server, &seat);
}

#[test]
fn a_card_that_cannot_be_played_is_not_carried_in() {
    let server = Server::start(&[]);
    let seat = start(&server, json!({ "battlefield": [CARD] }), json!({}));
    server.save_card(CARD, &(golem(CARD, "2/2") + "  todo the rest\n"));
    seat.until(|state| state["changed_cards"] == json!([CARD]));
    seat.try_to(json!({ "do": "carry_over" })).refuses(400, "no playable version");
    assert_eq!(permanent(&seat.asked(), CARD)["power"], 1);
}
