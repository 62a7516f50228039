//! Playing: whole games, the commands, matches, AIs and replays.

use super::{Server, against, copies, list, text};
use crate::support::{Sandbox, each};
use hotcast_plugin_api::Rng;
use serde_json::{Value, json};

fn log(state: &Value) -> Vec<&str> {
    let events = list(&state["log"]).iter().filter(|line| line["kind"] != "table");
    events.map(|line| text(&line["text"])).collect()
}

fn library() -> Value {
    json!([copies("Forest", 10)])
}

#[test]
fn games_with_undos_and_swaps_replay_to_the_same_end() {
    let server = Server::start(&[]);
    for (seed, decks) in
        (1..).zip([["goblin-burn", "elves"], ["morphs", "faeries"], ["jund-cascade", "rebels"]])
    {
        let seat = server.table(against("heuristic", decks, seed)).remove(0);
        let mut rng = Rng::new(seed);
        for round in 0..30 {
            let state = seat.asked();
            match round {
                _ if state["status"] != "playing" => break,
                9 => seat.send(json!({ "do": "undo" })),
                12 => seat.send(json!({ "do": "swap_ai", "profile": "random" })),
                15 => seat.send(json!({ "do": "settings", "mana_abilities": true, "auto_order": true })),
                24 => seat.send(json!({ "do": "swap_ai", "profile": "heuristic" })),
                _ => seat.choose_at_random(&state, &mut rng),
            };
        }
        let end = seat.play_out(seed);
        assert_eq!(end["status"], "over");
        let file = seat.replay().json(200);
        assert!(list(&file["actions"]).iter().all(|action| action["do"].is_string()));

        let watcher =
            server.seats(&server.post("/api/replays/open", json!({ "text": file.to_string() }))).remove(0);
        watcher.send(json!({ "do": "seek", "position": 30 }));
        assert_eq!(watcher.send(json!({ "do": "seek", "position": 0 }))["turn"], 0);
        let replayed = watcher.send(json!({ "do": "seek", "position": 1_000_000 }));
        assert_eq!(replayed["replay"]["fault"], Value::Null);
        assert_eq!((&replayed["result"]["text"], &replayed["turn"]), (&end["result"]["text"], &end["turn"]));
        assert_eq!(log(&replayed).last(), log(&end).last());
        for (then, now) in list(&end["players"]).iter().zip(list(&replayed["players"])) {
            assert_eq!(
                (&then["life"], each(&then["graveyard"], "name")),
                (&now["life"], each(&now["graveyard"], "name"))
            );
        }
    }
}

#[test]
fn a_cast_can_be_cancelled_paid_by_hand_and_undone() {
    let server = Server::start(&[]);
    let own = json!({ "hand": ["Lightning Bolt", "Forest"], "battlefield": ["Mountain", "Mountain"], "library": library() });
    let seat = server.position(own, json!({ "battlefield": ["Grizzly Bears"], "library": library() }));
    let before = seat.asked();
    assert_eq!(
        before["players"][0]["hand"][0]["text"],
        json!(["Lightning Bolt deals 3 damage to any target."])
    );

    let aiming = seat.choose("Cast Lightning Bolt");
    assert_eq!(aiming["decision"]["prompt"], "Lightning Bolt: choose any target");
    assert_eq!(aiming["decision"]["casting"]["card"]["name"], "Lightning Bolt");
    seat.try_to(json!({ "do": "choose", "decision": before["decision"]["id"], "option": 0 }))
        .refuses(409, "no longer open");
    seat.try_to(json!({ "do": "choose", "decision": aiming["decision"]["id"], "option": 99 }))
        .refuses(400, "no such option");
    let cancelled = seat.send(json!({ "do": "cancel" }));
    assert_eq!((&cancelled["players"], &cancelled["marks"]), (&before["players"], &json!(["seeded"])));

    let second_land = &before["players"][0]["battlefield"][1]["id"];
    let tap = list(&cancelled["decision"]["options"])
        .iter()
        .find(|option| option["object"] == *second_land)
        .unwrap();
    let tapped =
        seat.send(json!({ "do": "choose", "decision": cancelled["decision"]["id"], "option": tap["index"] }));
    assert_eq!(tapped["players"][0]["mana"], "{R}");
    seat.choose("Cast Lightning Bolt");
    seat.choose("Grizzly Bears");
    let after = seat.asked();
    assert_eq!(each(&after["players"][1]["graveyard"], "name"), ["Grizzly Bears"]);
    let lands: Vec<bool> =
        list(&after["players"][0]["battlefield"]).iter().map(|land| land["tapped"] == true).collect();
    assert_eq!(lands, [false, true]);

    let undone = seat.send(json!({ "do": "undo" }));
    assert_eq!((&undone["players"], log(&undone)), (&tapped["players"], log(&tapped)));
    assert_eq!(undone["marks"], json!(["seeded", "undone"]));
}

#[test]
fn a_seat_is_asked_only_when_it_can_do_something() {
    let server = Server::start(&[]);
    let own = json!({ "hand": ["Giant Growth"], "battlefield": ["Forest", "Llanowar Elves"], "library": library() });
    let seat = server.position(own.clone(), json!({ "library": library() }));
    let mut stops = Vec::new();
    for label in ["Pass", "Don't attack", "Pass", "Pass"] {
        let state = seat.asked();
        stops.push(format!("{} {}", state["turn"], text(&state["step"])));
        seat.choose(label);
    }
    assert_eq!(stops, ["1 main1", "1 attackers", "1 main2", "2 end"]);

    let seat = server.position(own, json!({ "library": library() }));
    seat.send(json!({ "do": "pass_turn" }));
    assert_eq!((&seat.asked()["turn"], &seat.asked()["passing"]), (&json!(2), &json!(false)));

    let seat = server.position(
        json!({ "battlefield": ["Forest"], "library": library() }),
        json!({ "library": library() }),
    );
    seat.choose("Pass");
    assert_eq!((&seat.asked()["turn"], &seat.asked()["step"]), (&json!(3), &json!("main1")));
}

#[test]
fn a_declaration_is_taken_or_refused_whole() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "c.cards",
        "card Zealot\n  cost 1\n  type Creature - Human\n  size 1/1\n  static self: must_attack\n",
    );
    let server = Server::start_in(sandbox, &["--cards", "c.cards"]);
    let own = json!({ "battlefield": ["Grizzly Bears", "Zealot", "Grizzly Bears"], "library": library() });
    let seat = server.position(own, json!({ "library": library() }));
    seat.choose("Pass");
    let asked = seat.asked();
    let creatures = list(&asked["decision"]["combat"]["creatures"]);
    assert_eq!(
        (creatures.len(), &creatures[1]["must"], &creatures[0]["targets"]),
        (3, &json!(true), &json!(["p2"]))
    );
    let declare = |picks: &[(usize, &str)]| {
        let assignments: Vec<Value> = picks
            .iter()
            .map(|(at, target)| json!({ "creature": creatures[*at]["id"], "target": target }))
            .collect();
        seat.try_to(
            json!({ "do": "declare", "decision": asked["decision"]["id"], "assignments": assignments }),
        )
    };
    declare(&[(0, "p2")]).refuses(400, "Zealot has to attack");
    declare(&[(1, "p2"), (2, "p1")]).refuses(400, "Grizzly Bears can't attack like that");
    declare(&[(1, "p2"), (1, "p2")]).refuses(400, "listed twice");
    assert_eq!(seat.state(), asked);
    declare(&[(2, "p2"), (1, "p2")]).json(200);
    assert_eq!(seat.asked()["players"][1]["life"], 17);
}

#[test]
fn a_hint_names_a_whole_attack() {
    let server = Server::start(&["--think-limit", "300"]);
    let own = json!({ "battlefield": [copies("Grizzly Bears", 2)], "library": library() });
    let seat = server.position(own, json!({ "life": 4, "library": library() }));
    seat.choose("Pass");
    seat.asked();
    seat.send(json!({ "do": "hint" }));
    let hinted = seat.until(|state| state["hint"]["thinking"] == false);
    seat.send(json!({ "do": "declare", "decision": hinted["decision"]["id"], "assignments": hinted["hint"]["assignments"] }));
    let end = seat.asked();
    assert_eq!((&end["result"]["winner"], &end["marks"]), (&json!(0), &json!(["hinted", "seeded"])));
    assert_eq!(each(&server.get("/api/replays")["replays"], "name"), [text(&end["result"]["replay"])]);
}

#[test]
fn a_match_has_sideboarding_between_its_games() {
    let server = Server::start(&[]);
    let mut plan = against("heuristic", ["elves", "elves"], 3);
    plan["best_of"] = 3.into();
    plan["seats"][0]["deck"] = json!({ "name": "<b>Lands</b>", "text": "60 Forest\n\nSideboard\n60 Island" });
    let seat = server.table(plan).remove(0);
    seat.try_to(json!({ "do": "sideboard" })).refuses(400, "isn't time");
    let between = seat.send(json!({ "do": "concede" }));
    assert_eq!((&between["status"], &between["match"]["wins"]), (&json!("sideboarding"), &json!([0, 1])));
    assert_eq!(
        (&between["sideboarding"]["chooses_first"], &between["players"][0]["deck"]),
        (&json!(true), &json!("<b>Lands</b>"))
    );
    seat.try_to(json!({ "do": "sideboard", "main": { "Island": 59 } })).refuses(400, "at least 60");
    seat.try_to(json!({ "do": "sideboard", "main": { "Island": 59, "Swamp": 1 } }))
        .refuses(400, "only 0 of Swamp");
    seat.send(json!({ "do": "sideboard", "main": { "Island": 60 }, "play_first": false }));
    let second = seat.asked();
    assert_eq!((&second["match"]["game"], &second["active"]), (&json!(2), &json!(1)));
    assert_eq!(each(&second["players"][0]["hand"], "name"), ["Island"; 7]);
    let end = seat.send(json!({ "do": "concede" }));
    assert_eq!((&end["status"], &end["match"]["winner"]), (&json!("over"), &json!(1)));
}

#[test]
fn two_ais_can_be_paused_stepped_and_let_go() {
    let server = Server::start(&[]);
    let ai = |deck| json!({ "kind": "ai", "profile": "heuristic", "deck": deck });
    let watcher =
        server.table(json!({ "seats": [ai("elves"), ai("plain-red")], "seed": 5, "paused": true })).remove(0);
    let mut state = watcher.state();
    assert_eq!((&state["turn"], list(&state["players"][1]["hand"]).len()), (&json!(0), 7));
    for _ in 0..5 {
        let lines = list(&state["log"]).len();
        watcher.send(json!({ "do": "step" }));
        state = watcher.until(|state| list(&state["log"]).len() > lines);
        assert!(list(&state["log"]).len() < lines + 5 && state["ai"]["thinking"] == false, "{state}");
    }
    watcher.try_to(json!({ "do": "concede" })).refuses(400, "no game to concede");
    watcher.send(json!({ "do": "pace", "paused": false }));
    let end = watcher.until(|state| state["status"] == "over");
    assert!(end["result"]["winner"].is_u64() && end["ai"]["minds"][0]["thought"]["choice"].is_string());
}

#[test]
fn an_endless_search_blocks_no_request_and_is_cut_short() {
    let server = Server::start(&["--think-limit", "3600000"]);
    let endless = json!({ "base": "mcts", "settings": { "nodes": 1_000_000_000_000_u64 } });
    let other = json!({ "hand": ["Forest", "Grizzly Bears", "Llanowar Elves"], "battlefield": ["Forest"], "library": library() });
    let plan = json!({
        "seats": [{ "kind": "person" }, { "kind": "ai", "profile": endless }],
        "position": { "active": 1, "players": [{ "library": library() }, other] },
    });
    let seat = server.table(plan.clone()).remove(0);
    assert_eq!(seat.state()["ai"]["thinking"], true);
    assert_eq!(seat.send(json!({ "do": "reveal" }))["ai"]["minds"][0]["thought"], Value::Null);
    seat.send(json!({ "do": "swap_ai", "profile": "heuristic" }));
    assert_eq!(seat.asked()["players"][1]["profile"], "heuristic");

    let hurried = Server::start(&["--think-limit", "30"]);
    let seat = hurried.table(plan).remove(0);
    assert_eq!(seat.asked()["turn"], 2);
}

#[test]
fn a_tweaked_profile_plays_is_judged_and_is_saved() {
    let server = Server::start(&[]);
    let base = server.post("/api/profiles/preview", json!({ "profile": "alphabeta" }));
    let weight = list(&base["evaluator_settings"]).iter().find(|setting| setting["type"] != "text").unwrap();
    let zero = weight["value"].as_array().map_or(json!(0), |items| json!(vec![0; items.len()]));
    let tweak = json!({ "base": "alphabeta", "settings": { "nodes": 20 }, "evaluator_settings": { text(&weight["key"]): zero } });

    let own = json!({ "battlefield": [copies("Grizzly Bears", 3)], "library": library() });
    let seat = server.position(own, json!({ "life": 5, "library": library() }));
    let state = seat.send(json!({ "do": "swap_ai", "profile": tweak }));
    assert_eq!(state["players"][1]["profile"], "alphabeta (tweaked)");
    assert!(
        state["ai"]["curve"][0]["win"].as_f64().unwrap() > 0.6 && !list(&state["ai"]["terms"]).is_empty()
    );

    let job = server.post(
        "/api/matches",
        json!({ "a": tweak, "b": "random", "games": 2, "decks": ["plain-red"], "seed": 1 }),
    );
    let job = server.finished(&job);
    assert_eq!((&job["status"], &job["result"]["games"]), (&json!("done"), &json!(2)));

    server
        .send("POST", "/api/profiles", &json!({ "name": "Heuristic", "profile": tweak }))
        .refuses(400, "another name");
    assert_eq!(
        server.post("/api/profiles", json!({ "name": "My Idea", "profile": tweak }))["name"],
        "my-idea"
    );
    let saved = server.post("/api/profiles/preview", json!({ "profile": "my-idea" }));
    assert_eq!(
        (&saved["own"], &saved["settings"]),
        (&json!(true), &state["ai"]["minds"][0]["profile"]["settings"])
    );
    server
        .sandbox
        .run(&["sim", "plain-red", "plain-red", "--games", "1", "--p1", "my-idea", "--builtin"])
        .exits(0);
}

#[test]
fn questions_and_the_log_are_in_words() {
    let sandbox = Sandbox::new();
    let script = "card Toll\n  cost 0\n  type Sorcery\n  spell: give(each(creature), +1/+1 and flying); \
                  unless_paid(life(2), discard(you, 1)); may(draw(you, 2))\n";
    sandbox.write("c.cards", script);
    let server = Server::start_in(sandbox, &["--cards", "c.cards"]);
    let own = json!({ "hand": ["Toll"], "battlefield": ["Grizzly Bears"], "library": library() });
    let seat = server.position(own, json!({ "library": library() }));
    seat.choose("Cast Toll");
    assert_eq!(seat.asked()["decision"]["prompt"], "Toll: pay 2 life?");
    seat.choose("Pay");
    let state = seat.asked();
    assert_eq!(state["decision"]["prompt"], "Toll: draw two cards?");
    assert!(log(&state).contains(&"Grizzly Bears gets +1/+1 and gains flying"), "{state}");

    let listed = server.get("/api/profiles");
    assert!(!each(&listed["profiles"], "name").contains(&"chess"));
    assert!(!list(&listed["evaluators"]).contains(&json!("chess")));
}

#[test]
fn every_replay_is_kept_and_listed_and_each_of_its_moments_has_a_heading() {
    let server = Server::start(&[]);
    let finish = || {
        let seat = server.position(json!({ "library": library() }), json!({ "library": ["Forest"] }));
        seat.play_out(1);
        seat.replay().body
    };
    let file = finish();
    for number in 1..=501 {
        server.sandbox.write(&format!(".data/replays/game-{number}.replay"), &file);
    }
    finish();
    assert_eq!(list(&server.get("/api/replays")["replays"]).len(), 503);

    let watcher = server.seats(&server.post("/api/replays/open", json!({ "name": "game-1" }))).remove(0);
    let length = watcher.state()["replay"]["length"].as_u64().unwrap();
    let seek = |position| watcher.send(json!({ "do": "seek", "position": position }));
    let headings: Vec<String> =
        (1..=length).map(|at| text(&seek(at)["replay"]["action"]).to_owned()).collect();
    assert!(headings.iter().any(|heading| heading.contains("Turn 2")), "{headings:?}");
    seek(1);
    assert!(
        text(&watcher.send(json!({ "do": "save_case", "name": "Then" }))["notice"]).contains("then.toml")
    );
}
