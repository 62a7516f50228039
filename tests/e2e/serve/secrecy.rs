//! A seat is sent nothing that it can't see.

use super::{Seat, Server, against, copies, list, text};
use crate::support::{Sandbox, each, golem};
use hotcast_plugin_api::Rng;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Everything that the seat is sent while it plays some turns against an AI that has these cards.
fn transcript(server: &Server, hand: [&str; 2], library: [&str; 3], own_depths: [&str; 2]) -> Vec<Value> {
    let own_library = json!([copies("Forest", 4), own_depths[0], own_depths[1]]);
    let own =
        json!({ "hand": ["Forest", "Forest"], "battlefield": ["Grizzly Bears"], "library": own_library });
    let lands = json!([copies("Mountain", 2), "Forest"]);
    let face_down = json!({ "card": library[2], "face_down": true });
    let other = json!({ "hand": hand, "battlefield": lands, "exile": [face_down], "library": [library[0], library[1], "Island"] });
    let seats = json!([{ "kind": "person" }, { "kind": "ai", "profile": "default" }]);
    let seat =
        server.table(json!({ "seats": seats, "seed": 1, "position": { "players": [own, other] } })).remove(0);
    let mut sent = Vec::new();
    for label in ["Play Forest", "Don't attack", "Play Forest"] {
        sent.push(seat.asked());
        sent.push(seat.send(json!({ "do": "hint" })));
        sent.push(seat.until(|state| state["hint"]["thinking"] == false));
        sent.push(seat.try_to(json!({ "do": "choose", "decision": 0, "option": 0 })).json(409));
        sent.push(seat.replay().json(409));
        sent.push(seat.choose(label));
    }
    sent.push(seat.asked());
    sent
}

#[test]
fn what_a_seat_is_sent_does_not_depend_on_hidden_cards() {
    let server = Server::start(&[]);
    // With the first hand the AI could act at every priority, and with the second it never can.
    let first = transcript(
        &server,
        ["Giant Growth", "Serra Angel"],
        ["Air Elemental", "Counterspell", "Doom Blade"],
        ["Plains", "Swamp"],
    );
    let second = transcript(
        &server,
        ["Counterspell", "Air Elemental"],
        ["Doom Blade", "Serra Angel", "Giant Growth"],
        ["Swamp", "Plains"],
    );
    for (first, second) in first.iter().zip(&second) {
        assert_eq!(first, second);
        assert!(
            ["Serra Angel", "Counterspell", "Doom Blade"]
                .iter()
                .all(|name| !first.to_string().contains(name))
        );
    }
    let last = first.last().unwrap();
    assert!(each(&last["log"], "text").contains(&"Computer draws a card"), "{last}");
    assert!(each(&last["log"], "text").contains(&"Player draws Forest"));
    assert!(!list(&last["ai"]["curve"]).is_empty());
}

#[test]
fn what_a_rival_does_with_hidden_cards_shows_none_of_them() {
    let sandbox = Sandbox::new();
    let effects = "search(anything, hand); draw(you, 1); put(choose(card in(hand) yours), library); scry(1); \
                   look(top(2)); put(choose(seen), hand); put(seen, library, bottom); exile_face_down(top(1))";
    let morphs = (0..14).map(|number| golem(&format!("Secret {number}"), "1/1") + "  morph({9})\n");
    let script = format!("card Scheme\n  cost 0\n  type Sorcery\n  spell: {effects}\n");
    sandbox.write("c.cards", script + &morphs.collect::<String>());
    let server = Server::start_in(sandbox, &["--cards", "c.cards"]);
    let transcript = |first: usize, takes_last: bool| {
        let library: Value = (first..first + 7).map(|number| format!("Secret {number}")).collect();
        let rival = json!({ "hand": ["Scheme"], "battlefield": [copies("Island", 3)], "library": library });
        let position = json!({ "active": 1, "players": [{ "library": ["Forest"] }, rival] });
        let seats = server.table(json!({ "seats": [{}, {}], "seed": 1, "position": position }));
        seats[1].choose("Cast Scheme");
        let mut sent = Vec::new();
        loop {
            let decision = &seats[1].asked()["decision"];
            sent.push(seats[0].state());
            let mut options = list(&decision["options"]).iter();
            let is_wanted = |option: &&Value| matches!(text(&option["kind"]), "entity" | "cast_face_down");
            let option = if takes_last { options.rfind(is_wanted) } else { options.find(is_wanted) };
            let Some(option) = option else { return sent };
            seats[1].send(json!({ "do": "choose", "decision": decision["id"], "option": option["index"] }));
        }
    };
    let sent = transcript(0, false);
    assert_eq!(sent, transcript(7, true));
    assert!(!json!(sent).to_string().contains("Secret"));
    let rival = &sent.last().unwrap()["players"][1];
    assert_eq!([&rival["battlefield"][3]["face_down"], &rival["exile"][0]["face_down"]], [true; 2]);
}

#[test]
fn a_search_does_not_show_the_order_of_the_library() {
    let server = Server::start(&[]);
    let search = |library: [&str; 4]| {
        let seat = server.position(
            json!({ "battlefield": ["Windswept Heath"], "library": library }),
            json!({ "library": ["Island"] }),
        );
        seat.choose("Windswept Heath");
        seat.asked()
    };
    let first = search(["Forest", "Shock", "Plains", "Savannah"]);
    assert_eq!(first["decision"]["kind"], "search");
    assert_eq!(first, search(["Savannah", "Plains", "Forest", "Shock"]));
}

#[test]
fn a_rival_never_reads_a_card_that_has_not_been_shown() {
    let server = Server::start(&[]);
    let bot = |deck| json!({ "kind": "bot", "deck": deck });
    let seats = server.table(json!({ "seats": [bot("plain-green"), bot("morphs")], "seed": 4 }));
    let (mut rng, mut shown, mut kept_secret) = (Rng::new(4), BTreeSet::new(), BTreeSet::new());
    for refused in ["undo", "reveal", "carry_over"] {
        seats[0].try_to(json!({ "do": refused })).json(400);
    }
    for _ in 0..120 {
        let states = [seats[0].state(), seats[1].state()];
        let Some(asked) = states[0]["waiting_for"].as_u64() else { break };
        let own = &states[1]["players"][1];
        let on_stack = list(&states[1]["stack"])
            .iter()
            .chain([&states[1]["decision"]["casting"]])
            .map(|item| &item["card"]);
        let public = ["battlefield", "graveyard", "exile"]
            .into_iter()
            .flat_map(|zone| list(&own[zone]))
            .chain(on_stack);
        shown.extend(public.filter_map(|card| card["name"].as_str().map(str::to_owned)));
        let face_down =
            list(&own["battlefield"]).iter().map(|card| &card["hidden_face"]).filter(|face| !face.is_null());
        let hidden = list(&own["hand"])
            .iter()
            .chain(face_down)
            .filter(|card| card["types"] != json!(["basic", "land"]));
        for name in hidden.map(|card| text(&card["name"])).filter(|name| !shown.contains(*name)) {
            assert!(!states[0].to_string().contains(name), "{name} is in {}", states[0]);
            kept_secret.insert(name.to_owned());
        }
        let other = 1 - asked as usize;
        assert_eq!(states[other]["decision"], Value::Null);
        let theirs = &states[asked as usize]["decision"]["id"];
        seats[other].try_to(json!({ "do": "choose", "decision": theirs, "option": 0 })).json(409);
        seats[asked as usize].choose_at_random(&states[asked as usize], &mut rng);
    }
    assert!(kept_secret.len() > 3, "{kept_secret:?}");
}

#[test]
fn an_ais_hand_and_thoughts_come_only_when_asked_for() {
    let server = Server::start(&[]);
    let seat = server.table(against("default", ["plain-red", "elves"], 2)).remove(0);
    seat.choose("Keep");
    seat.asked();
    seat.send(json!({ "do": "pass_turn" }));
    let before = seat.asked();
    assert_eq!(
        (&before["players"][1]["hand"], &before["ai"]["minds"][0]["thought"]),
        (&json!([]), &Value::Null)
    );
    let after = seat.send(json!({ "do": "reveal" }));
    assert_eq!(json!(list(&after["players"][1]["hand"]).len()), after["players"][1]["hand_size"]);
    assert!(after["ai"]["minds"][0]["thought"]["choice"].is_string());
    let hidden = seat.send(json!({ "do": "reveal", "on": false }));
    assert_eq!((&hidden["players"], &hidden["marks"]), (&before["players"], &json!(["revealed", "seeded"])));
}

#[test]
fn a_saved_case_runs_and_does_not_give_the_other_hand_away() {
    let server = Server::start(&[]);
    let bears =
        json!({ "card": "Grizzly Bears", "tag": 1, "tapped": true, "damage": 1, "counters": { "+1/+1": 2 } });
    let own = json!({ "life": 7, "hand": ["Shock"], "battlefield": [bears, { "card": "Rancor", "attached_to": 1 }], "library": ["Forest"] });
    let seat = server
        .position(own, json!({ "hand": [copies("Counterspell", 7)], "library": [copies("Island", 50)] }));
    for _ in 0..2 {
        assert!(
            text(&seat.send(json!({ "do": "save_case", "name": "A \"trick\"" }))["notice"])
                .contains("a-trick")
        );
    }
    let case = server.sandbox.read(".data/cases/a-trick.toml");
    assert!(case.contains("Rancor") && !case.contains("p2.hand = [\n  \"7 Counterspell\""), "{case}");
    assert_eq!(server.sandbox.json(&["test", ".data/cases", "--builtin"])["passed"], 2);
    let job = server.finished(&server.post("/api/workshop/cases", json!({ "card": "Rancor" })));
    assert!(each(&job["result"]["cases"], "name").contains(&"A \"trick\""), "{job}");
}

/// A server, and a plan with no seed in which a bot has 60 different cards that it can't cast.
fn unseeded() -> (Server, Value) {
    let sandbox = Sandbox::new();
    let names = || (0..60).map(|number| format!("Golem {number}"));
    sandbox.write(
        "c.cards",
        names().map(|name| golem(&name, "1/1").replace("cost 0", "cost 9")).collect::<String>(),
    );
    let deck = json!({ "text": names().map(|name| format!("1 {name}\n")).collect::<String>() });
    let seats = json!([
        { "kind": "bot", "deck": deck, "settings": { "full_control": true } },
        { "kind": "ai", "profile": "heuristic", "deck": { "text": "60 Island" } },
    ]);
    (Server::start_in(sandbox, &["--cards", "c.cards"]), json!({ "seats": seats, "first": 1 }))
}

/// Passes until the seat has drawn, and returns the card.
fn draw(seat: &Seat) -> String {
    loop {
        let state = seat.asked();
        if let Some(card) = list(&state["players"][0]["hand"]).get(7) {
            return text(&card["name"]).to_owned();
        }
        seat.send(json!({ "do": "choose", "decision": state["decision"]["id"], "option": 0 }));
    }
}

#[test]
fn an_undo_does_not_tell_what_will_be_drawn() {
    let (server, mut plan) = unseeded();
    let draws = |seat: &Seat, undos: usize| -> BTreeSet<String> {
        let again = |_| {
            let card = draw(seat);
            (0..undos).for_each(|_| drop(seat.send(json!({ "do": "undo" }))));
            card
        };
        (0..8).map(again).collect()
    };
    // Eight draws from 53 cards are all alike once in 10^12 times.
    for undos in [1, 2] {
        let seat = server.table(plan.clone()).remove(0);
        let hand = seat.asked()["players"][0]["hand"].clone();
        assert!(draws(&seat, undos).len() > 1);
        assert_eq!(seat.asked()["players"][0]["hand"], hand);

        let card = draw(&seat);
        seat.send(json!({ "do": "concede" }));
        let file = String::from_utf8(seat.replay().body).unwrap();
        let watcher = server.seats(&server.post("/api/replays/open", json!({ "text": file }))).remove(0);
        let end = watcher.send(json!({ "do": "seek", "position": 1000 }));
        assert_eq!(
            (&end["replay"]["fault"], &end["players"][0]["hand"][7]["name"]),
            (&Value::Null, &json!(card))
        );
    }
    plan["seed"] = 1.into();
    assert_eq!(draws(&server.table(plan)[0], 1).len(), 1);
}

#[test]
fn cancel_takes_back_nothing_that_has_happened() {
    let server = Server::start(&[]);
    let own = json!({ "hand": ["Bloodbraid Elf"], "battlefield": [copies("Taiga", 4)], "library": ["Lightning Bolt", "Forest"] });
    let seat = server.position(own, json!({ "library": ["Island"] }));
    seat.choose("Cast Bloodbraid Elf");
    let offered = seat.asked();
    assert_eq!((&offered["decision"]["kind"], &offered["can"]["cancel"]), (&json!("may"), &json!(false)));
    seat.choose("Yes");
    assert_eq!(seat.asked()["decision"]["kind"], "target");
    seat.try_to(json!({ "do": "cancel" })).refuses(400, "nothing to cancel");
}

#[test]
fn a_running_game_is_in_no_replay_that_the_server_gives() {
    let server = Server::start(&[]);
    let mut plan = against("heuristic", ["plain-red", "elves"], 1);
    (plan["seats"][0]["kind"], plan["best_of"]) = ("person".into(), 3.into());
    let seat = server.table(plan).remove(0);
    seat.choose("Keep");
    seat.replay().refuses(409, "hidden cards");
    assert_eq!(server.get("/api/replays")["replays"], json!([]));
    seat.send(json!({ "do": "concede" }));
    seat.send(json!({ "do": "sideboard" }));
    let mut first = seat.replay().json(200);
    server.send("GET", &format!("{}/replay?game=2", seat.path), &Value::Null).json(409);

    // As `play --save` leaves one.
    first["result"] = Value::Null;
    server.sandbox.write(".data/replays/paused.replay", first.to_string());
    assert_eq!(list(&server.get("/api/replays")["replays"]).len(), 1);
    server.send("POST", "/api/replays/open", &json!({ "name": "paused" })).json(404);
    let viewer =
        server.seats(&server.post("/api/replays/open", json!({ "text": first.to_string() }))).remove(0);
    let end = viewer.send(json!({ "do": "seek", "position": 1000 }));
    assert_eq!([0, 1].map(|seat| list(&end["players"][seat]["hand"]).is_empty()), [false, true]);
}

#[test]
fn a_persons_stops_tell_a_rival_nothing() {
    let server = Server::start(&[]);
    // All that the first seat is sent while it casts a spell, attacks and then waits out its rival's turn.
    let transcript = |held: &str, settings: Value| {
        let own = json!({ "hand": ["Shock"], "battlefield": ["Mountain", "Grizzly Bears"], "library": [copies("Forest", 5)] });
        let rival =
            json!({ "hand": [held], "battlefield": ["Mountain"], "library": [copies("Serra Angel", 5)] });
        let plan =
            json!({ "seats": [{}, { "settings": settings }], "position": { "players": [own, rival] } });
        let seats = server.table(plan);
        seats[0].choose("Cast Shock");
        let mut sent = vec![seats[0].choose("Player 2")];
        while sent.last().unwrap()["turn"] != 3 {
            let seat = &seats[sent.last().unwrap()["waiting_for"].as_u64().unwrap() as usize];
            seat.send(json!({ "do": "choose", "decision": seat.state()["decision"]["id"], "option": 0 }));
            sent.push(seats[0].state());
        }
        sent
    };
    assert_eq!(transcript("Lightning Bolt", json!({})), transcript("Serra Angel", json!({})));
    let quick = json!({ "quick_stops": true });
    assert!(transcript("Lightning Bolt", quick.clone()).len() > transcript("Serra Angel", quick).len());
}
