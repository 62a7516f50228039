//! A table whose plugin crashes comes back at the same decision, and no other table notices.
#![cfg(target_os = "linux")]

use super::*;
use crate::libraries::mishaps::{MISHAPS, PLACES, Trap, children_of, mend, signal};

fn serve(sandbox: Sandbox) -> Server {
    Server::start_in(sandbox, &Trap::FLAGS[1..])
}

/// A bot, which goes first, against the unlucky AI.
fn trapped<'a>(server: &'a Server, rules: &[String]) -> Seat<'a> {
    let deck = json!({ "text": "40 Trap" });
    let seats =
        json!([{ "kind": "bot", "deck": deck }, { "kind": "ai", "profile": "unlucky", "deck": deck }]);
    server.table(json!({ "seats": seats, "seed": 1, "first": 0, "rules": rules })).remove(0)
}

impl Seat<'_> {
    /// Keeps and passes until something crashes, or the turn has come.
    fn idle_until(&self, turn: u64) -> Value {
        loop {
            let state = self.until(|state| !state["decision"].is_null() || !state["fault"].is_null());
            if !state["fault"].is_null() || state["turn"].as_u64() >= Some(turn) {
                return state;
            }
            let reply =
                self.try_to(json!({ "do": "choose", "decision": state["decision"]["id"], "option": 0 }));
            if reply.status != 200 {
                reply.refuses(400, "plugin `rogue`");
                let held = self.until(|state| !state["fault"].is_null());
                assert_eq!((&held["decision"], &held["players"]), (&state["decision"], &state["players"]));
            }
        }
    }
}

#[test]
fn every_mishap_holds_its_own_table_still_until_it_is_dealt_with() {
    for place in PLACES {
        for (mishap, cause) in MISHAPS {
            let Trap { sandbox, rules, label } = Trap::new(place, mishap);
            let server = serve(sandbox);
            let bystander = server.table(against("random", ["plain-red", "plain-green"], 1)).remove(0);
            let (before, seat) = (bystander.asked(), trapped(&server, &rules));
            let fault = seat.idle_until(5)["fault"].clone();
            assert!(fault["plugin"] == "rogue" && text(&fault["text"]).contains(cause), "{place}: {fault}");
            assert_eq!(bystander.state(), before);
            bystander.choose("Keep");

            if ["card", "hook"].contains(&place) {
                // The name of a native part may give away a hidden card.
                assert!(!fault.to_string().contains(&format!("{place}_")), "{fault}");
                assert!(text(&seat.send(json!({ "do": "reveal" }))["fault"]["text"]).starts_with(&label));
                let generation = server.get("/api/status")["generation"].clone();
                mend(&server.sandbox);
                server.get(&format!("/api/status?after={generation}"));
                seat.send(json!({ "do": "retry" }));
            } else {
                assert!(text(&fault["text"]).starts_with(&label) && fault["seat"] == 1, "{fault}");
                assert!(fault["backtrace"].to_string().contains("rogue+0x"), "{fault}");
                seat.send(json!({ "do": "swap_ai", "profile": "random" }));
            }
            assert_eq!(seat.idle_until(5)["fault"], Value::Null, "{mishap} in a {place}");
        }
    }
}

#[test]
fn a_card_that_crashes_can_be_edited_and_carried_on_with() {
    let Trap { sandbox, .. } = Trap::new("card", "segfault");
    let server = serve(sandbox);
    let seat = server.position(json!({ "hand": [copies("Trap", 1)] }), json!({}));
    let decision = seat.asked()["decision"].clone();
    let cast = list(&decision["options"]).iter().find(|option| option["kind"] == "cast").unwrap();
    seat.try_to(json!({ "do": "choose", "decision": decision["id"], "option": cast["index"] }));
    let held = seat.until(|state| !state["fault"].is_null());
    assert!(text(&held["fault"]["text"]).contains("`card_segfault`"), "{held}");

    server.sandbox.edit("a.cards", "native(\"card_segfault\")", "3");
    seat.until(|state| state["changed_cards"] == json!(["Trap"]) && state["can"]["carry_over"] == true);
    assert_eq!(seat.send(json!({ "do": "undo" }))["fault"], Value::Null);
    seat.send(json!({ "do": "carry_over" }));
    seat.choose("Cast");
    seat.until(|state| state["players"][1]["life"] == 17);
}

#[test]
fn a_table_whose_worker_is_killed_goes_on_as_if_it_had_not_been() {
    let server = Server::start(&[]);
    let plan = against("heuristic", ["goblin-burn", "elves"], 3);
    let calm = server.table(plan.clone()).remove(0).play_out(1);
    let (seat, mut rng) = (server.table(plan).remove(0), Rng::new(1));
    for decision in 0.. {
        let state = seat.asked();
        if state["status"] != "playing" {
            assert_eq!((&state["log"], &state["players"]), (&calm["log"], &calm["players"]));
            break;
        }
        if decision % 5 == 0 {
            children_of(server._running.id()).into_iter().for_each(|worker| _ = signal(worker, "KILL"));
        }
        seat.choose_at_random(&state, &mut rng);
    }
}

#[test]
fn a_quick_match_outlasts_its_players() {
    let server = serve(Trap::new("strategy", "overflow").sandbox);
    let wanted = json!({ "a": "unlucky", "b": "random", "games": 4, "decks": [{ "text": "40 Trap" }] });
    let job = server.finished(&server.post("/api/matches", wanted));
    assert_eq!(
        (&job["status"], &job["result"]["games"], &job["result"]["errors"]),
        (&json!("done"), &json!(4), &json!(2))
    );
}

#[test]
fn the_terminal_offers_another_opponent() {
    let Trap { sandbox, label, .. } = Trap::new("strategy", "abort");
    sandbox.write("typed", format!("1\n{}ai random\n{}", "end\n".repeat(3), "end\n".repeat(3)));
    let line = ["play", "deck.txt", "deck.txt", "--opponent=p.toml", "--first=me", "--seed=1"];
    let mut play = sandbox.command(&[&line[..], &Trap::FLAGS].concat());
    let run = crate::support::Run::of(play.stdin(std::fs::File::open(sandbox.path("typed")).unwrap()));
    run.exits(0).says(&[&format!("nothing is lost: {label}: it aborted"), "now plays as random", "Turn 3"]);
}
