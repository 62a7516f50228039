//! What a person is asked, and in which words.

use super::{Seat, Server, copies, list};
use crate::support::each;
use serde_json::{Value, json};

fn idle() -> Value {
    json!({ "library": [copies("Forest", 10)] })
}

fn prompt(seat: &Seat) -> Value {
    seat.asked()["decision"]["prompt"].clone()
}

#[test]
fn a_question_about_a_card_that_was_found_names_and_shows_it() {
    let server = Server::start(&[]);
    let own = json!({
        "hand": ["Bloodbraid Elf"], "battlefield": [copies("Taiga", 4)], "library": ["Forest", "Lightning Bolt", "Forest"],
    });
    let seat = server.position(own, idle());
    seat.choose("Cast Bloodbraid Elf");
    let asked = &seat.asked()["decision"];
    assert_eq!(asked["prompt"], "Bloodbraid Elf: cast Lightning Bolt without paying its mana cost?");
    assert_eq!(each(&asked["shown"], "name"), ["Lightning Bolt"]);
    assert_eq!(asked["subject"], asked["shown"][0]["id"]);
}

#[test]
fn each_offer_of_an_ability_has_its_own_words_and_names_no_unseen_card() {
    let server = Server::start(&[]);
    let own = json!({ "battlefield": ["Leaf-Crowned Elder"], "library": ["Timber Protector", "Forest"] });
    let seats = json!([{ "kind": "person" }, { "kind": "ai", "profile": "heuristic" }]);
    let position = json!({ "turn": 3, "step": "untap", "players": [own, idle()] });
    let seat = server.table(json!({ "seats": seats, "seed": 1, "position": position })).remove(0);
    while seat.asked()["decision"]["kind"] == "priority" {
        seat.choose("Pass");
    }
    for words in [
        "look at the top card of your library",
        "reveal Timber Protector",
        "play Timber Protector without paying its mana cost",
    ] {
        assert_eq!(prompt(&seat), format!("Leaf-Crowned Elder: {words}?"));
        seat.choose("Yes");
    }
}

#[test]
fn alike_triggers_are_put_in_order_together_except_under_full_control() {
    let server = Server::start(&[]);
    let questions = |others: u32, full_control: bool| {
        let cards = [copies("Mountain", 1), copies("Soul Warden", 11), copies("Essence Warden", others)];
        let own =
            json!({ "hand": ["Ornithopter", "Shock"], "battlefield": cards[..2 + usize::from(others > 0)] });
        let seat = server.position(own, idle());
        seat.send(json!({ "do": "settings", "full_control": full_control, "stops": { "own_spell": true } }));
        seat.choose("Cast Ornithopter");
        let mut count = 0;
        loop {
            let state = seat.asked();
            if state["decision"]["kind"] == "order_triggers" {
                count += 1;
                seat.choose("");
            } else if list(&state["stack"]).len() == 1 {
                seat.choose("Pass");
            } else {
                assert_eq!(list(&state["stack"]).len(), 11 + others as usize);
                assert_eq!(list(&state["stack"]).last().unwrap()["card"]["name"], "Soul Warden");
                return count;
            }
        }
    };
    assert_eq!([questions(0, true), questions(3, true)], [10, 13]);
    assert_eq!([questions(0, false), questions(3, false)], [0, 1]);
}

#[test]
fn the_prompt_warns_of_mana_that_passing_would_lose() {
    let server = Server::start(&[]);
    let seat = server.position(json!({ "hand": ["Shock"], "battlefield": ["Mountain"] }), idle());
    seat.choose("Mountain");
    assert_eq!(prompt(&seat), "Your first main phase: passing loses {R}");
}
